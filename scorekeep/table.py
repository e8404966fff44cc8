"""What lies on the table in front of one player, and what it scores."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeep.cards import Card, Cards, shown, written
from scorekeep.problems import Problem

SMALLEST_MELD = 3


class Meld(NamedTuple):
    """Cards laid together, as a game has judged them: with a kind, or else with a fault."""

    cards: Cards
    kind: str | None
    fault: Problem | None = None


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


class Line(NamedTuple):
    """One amount in a score, with the cards and the reason for it."""

    points: int
    reason: str = ""
    cards: Cards = ()
    in_hand: bool = False


class Score(NamedTuple):
    """A score as its working. The total, the screen and the JSON all come from these lines."""

    lines: tuple[Line, ...]
    outcome: str = ""  # follows the player's name: "is out with no wild 2s"
    marks: tuple[str, ...] = ()
    feats: tuple[str, ...] = ()  # what the records count, besides marks

    @property
    def total(self) -> int:
        return sum([line.points for line in self.lines])

    @property
    def lost_in_hand(self) -> int:
        return -sum([line.points for line in self.lines if line.in_hand])


class Layout(NamedTuple):
    """A way to lay some cards, and what it scores."""

    entry: Entry
    score: Score
    contract: str | None = None
    discard: Card | None = None


def cards_in(melds: Melds) -> Cards:
    cards: Cards = ()
    for meld in melds:
        cards += meld.cards
    return cards


def short_meld(cards: Cards) -> Meld:
    cause = f"{shown(cards)} is too short: a meld has {SMALLEST_MELD} cards or more."
    remedy = "Type a meld's cards together, and put cards still in hand after a /."
    return Meld(cards, None, Problem("short-meld", cause, remedy))
