"""Questions that come up in the middle of a round and change nothing."""

from collections.abc import Callable

from scorekeep.cli import terminal
from scorekeep.cli.play.commands import COMMANDS
from scorekeep.cli.play.prompt import Prompt
from scorekeep.games.game import Game
from scorekeep.games.turn import Position
from scorekeep.model.cards import Cards
from scorekeep.model.moves import Move
from scorekeep.model.problems import Place, Refusal
from scorekeep.notation.melds import example_melds, read_hand
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.rulings import best_layout, check_melds
from scorekeep.referee.standings import get_standings
from scorekeep.views.rules import rules_view
from scorekeep.views.score_sheet import sheet_view
from scorekeep.views.text import Styled, Text, bold, fixed, problem_lines
from scorekeep.views.working import best_view, check_view


def _help(game: Game) -> Text:
    return [
        "A card is its rank, then its suit where that matters: K, 10H, QS.",
        f"Put a comma between melds: {example_melds(game)}. Or type one of these:",
        *(fixed(f"  {usage:<15}{meaning}") for usage, meaning in COMMANDS.items()),
    ]


def _check(prompt: Prompt, game: Game, melds: str) -> Text:
    melds = melds or prompt.ask_until_read("Melds to check:", str, f"Like {example_melds(game)}.")
    return check_view(game, check_melds(game, melds))


def _best(prompt: Prompt, game: Game, cards: str) -> Text:
    cards = cards or prompt.ask_until_read("Cards to lay:", str, "In any order.")
    return best_view(game, best_layout(game, cards))


def _pile(prompt: Prompt, game: Game) -> Text:
    pile = game.deck.cards[-4:-2]
    if _may_take(game, Position(pile=pile)):  # with no hand at all
        any_card = _may_take(game, Position(pile=pile), pile[:1])
        allowed = "any one card of the discard pile" if any_card else "the top discard"
        return [Styled(f"A player may always take {allowed}, without melding it.", "good")]
    top = prompt.ask_until_read(
        "The top discard:", lambda text: read_hand(text, game), "One card is enough."
    )
    hint = "All of it, or at least its cards of that rank."
    hand = prompt.ask_until_read("The player's hand:", lambda text: read_hand(text, game), hint)
    position = Position(hand=hand, pile=top)
    if _may_take(game, position._replace(first=True)) and not _may_take(game, position):
        position = position._replace(
            first=prompt.confirm("Is this the round's first turn?", default=False)
        )
    turn = game.start_turn(position)
    try:
        turn.play([Move("take")])
    except Refusal as refusal:
        problems = (problem._replace(place=Place(), action=None) for problem in refusal.problems)
        return [bold("No."), *problem_lines(problems)]
    return [Styled(f"Yes. Then {turn.still_to_do}.", "good")]


def _may_take(game: Game, position: Position, card: Cards = ()) -> bool:
    try:
        game.start_turn(position).play([Move("take", card)])
    except Refusal:
        return False
    return True


ASIDES: dict[str, Callable[[Prompt, Ledger, str], Text]] = {
    "help": lambda prompt, ledger, text: _help(ledger.game),
    "standings": lambda prompt, ledger, text: sheet_view(get_standings(ledger), terminal.width()),
    "rules": lambda prompt, ledger, text: rules_view(ledger.game),
    "check": lambda prompt, ledger, text: _check(prompt, ledger.game, text),
    "best": lambda prompt, ledger, text: _best(prompt, ledger.game, text),
    "pile": lambda prompt, ledger, text: _pile(prompt, ledger.game),
}
