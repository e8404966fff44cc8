"""In Militaire, a lone card after a contract of six is the hand: JJJ 666 K."""

from contextlib import suppress

from scorekeep.games.game import Game
from scorekeep.model.melds import SMALLEST_MELD, Entry, are_legal
from scorekeep.model.problems import Refusal
from scorekeep.notation.cards import read_cards
from scorekeep.notation.laying import Layer

_SMALLEST_CONTRACT = 2 * SMALLEST_MELD


def with_seventh_in_hand(game: Game, layer: Layer, refused: Entry, text: str) -> list[Entry]:
    """A card that fits a meld may have been laid on it, so it is never taken for the hand."""
    is_seven = len(refused.laid) == _SMALLEST_CONTRACT + 1 and not refused.hand
    if not game.has_runs or not is_seven or _ends_in_a_group_of_four(text):
        return []
    *pieces, last = (meld.cards for meld in refused.melds)
    seventh = last[-1:]
    return [
        entry
        for entry in layer.grouped(filter(None, [*pieces, last[:-1]]), seventh)
        if are_legal(entry.melds)
        and game.hand_counts(entry.melds)
        and not any(game.judge(meld.cards + seventh).kind for meld in entry.melds)
    ]


def _ends_in_a_group_of_four(text: str) -> bool:
    """The 8 of "JJJ 9998" is not alone, and is likelier to be a slip."""
    with suppress(Refusal):
        last_word = text.replace(",", " ").replace(";", " ").split()[-1]
        return len(read_cards(last_word, has_joker=True)) == SMALLEST_MELD + 1
    return False
