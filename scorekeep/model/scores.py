"""A score as amounts with reasons."""

from decimal import Decimal
from typing import NamedTuple

from scorekeep.model.cards import Card, Cards
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Problem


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
    def cards(self) -> Cards:
        """The cards whose values count."""
        return tuple(card for line in self.lines if line.points for card in line.cards)

    @property
    def lost_in_hand(self) -> int:
        return -sum([line.points for line in self.lines if line.in_hand])


class Layout(NamedTuple):
    """A way to lay some cards, and what it scores."""

    entry: Entry
    score: Score
    contract: str | None = None
    discard: Card | None = None
    warnings: tuple[Problem, ...] = ()


class Settlement(NamedTuple):
    payer: str
    payee: str
    items: tuple[tuple[str, Decimal], ...]
    amount: Decimal


class Ending(NamedTuple):
    """What a finished game brings besides its winner."""

    skunked: str | None = None
    settlement: Settlement | None = None
