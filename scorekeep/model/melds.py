"""What lies on the table in front of one player: melds, and a hand."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeep.model.cards import Cards, shown, written
from scorekeep.model.problems import RULED_AGAINST, Problem

SMALLEST_MELD = 3


class Meld(NamedTuple):
    """Cards laid together, as a game has judged them: with a kind, or else with a fault."""

    cards: Cards
    kind: str | None
    fault: Problem | None = None
    is_jumble: bool = False  # the cards look like no one meld, not even a mistyped one


Melds = tuple[Meld, ...]


class Entry(NamedTuple):
    """One player's cards at the end of a round."""

    melds: Melds = ()
    hand: Cards = ()

    @property
    def laid(self) -> Cards:
        return cards_in(self.melds)

    @property
    def cards(self) -> Cards:
        return cards_in(self.melds) + self.hand

    def __str__(self) -> str:
        return self._spelt(shown)

    @property
    def ascii(self) -> str:
        return self._spelt(written)

    def _spelt(self, spell: Callable[[Cards], str]) -> str:
        melds = ", ".join(spell(meld.cards) for meld in self.melds)
        return f"{melds} / {spell(self.hand)}".lstrip() if self.hand else melds


class Unreadable(NamedTuple):
    """An entry that could not be read. It is kept, so that it can be reported and corrected."""

    ascii: str  # as it was typed
    problems: tuple[Problem, ...]


def are_legal(melds: Melds) -> bool:
    return None not in [meld.kind for meld in melds]


def cards_in(melds: Melds) -> Cards:
    cards: Cards = ()
    for meld in melds:
        cards += meld.cards
    return cards


def no_meld(cards: Cards, code: str, cause: str, remedy: str, status: int = RULED_AGAINST) -> Meld:
    return Meld(cards, None, Problem(code, cause, remedy, status=status))


def jumble(cards: Cards, cause: str, remedy: str) -> Meld:
    return no_meld(cards, "not-a-meld", cause, remedy)._replace(is_jumble=True)


def short_meld(cards: Cards) -> Meld:
    cause = f"{shown(cards)} is too short: a meld has {SMALLEST_MELD} cards or more."
    remedy = "Type a meld's cards together, and put cards still in hand after a /."
    return no_meld(cards, "short-meld", cause, remedy)
