"""The wording of a round's questions, for guided play and the phones alike."""

from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.model.english import listed


class TableQuestion(NamedTuple):
    words: str
    agreement: str  # on the button that says yes


# By the kind of question that the open round asks.
ABOUT_THE_ENDING = {
    "stalled": TableQuestion("Did the stock run out?", "Yes, the round stalled"),
    "out": TableQuestion("Count them as out?", "Yes, they are out"),
}
MISDEAL = TableQuestion("Was it a misdeal?", "Yes, a misdeal")
NO_NAMED_CARDS = "No, nobody did"
NO_MARKS = "No marks"


def which_reading(player: str) -> str:
    return f"How did {player} lay these cards?"


def which_marks(player: str) -> str:
    return f"Which marks does {player} get?"


def any_named_cards(game: Game, *, on_a_keypad: bool) -> str:
    """It also says how to give them, since that is why they are forgotten."""
    cards = game.rules.named_cards[::-1]
    question = f"Did anyone have the {listed(map(str, cards), 'or')}"
    if on_a_keypad:
        return f"{question}? They have keys of their own."
    return f"{question}, which you type as {listed(card.ascii for card in cards)}?"
