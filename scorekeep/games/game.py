"""The questions that every game answers. Nothing outside this package asks which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from scorekeep.games.guide import Guide
from scorekeep.games.rules import Rulebook, Rules, Setting
from scorekeep.games.turn import Position, Turn
from scorekeep.model.cards import Card, Cards
from scorekeep.model.melds import Entry, Meld, Melds
from scorekeep.model.problems import Problem
from scorekeep.model.scores import Ending, Layout, Score


class Game(ABC):
    """A game under one table's house rules. Two are equal if their names and rules are."""

    name: ClassVar[str]
    title: ClassVar[str]
    rulebook: ClassVar[Rulebook]
    turn: ClassVar[type[Turn]]
    goal: ClassVar[str]  # how a player goes out; follows "by"
    marks: ClassVar[tuple[str, ...]] = ()
    has_runs: ClassVar[bool] = False
    has_contracts: ClassVar[bool] = False
    every_hand_counts: ClassVar[bool] = True  # if not, a player who laid nothing may be left out

    def __init__(self, house_rules: Mapping[str, Setting]) -> None:
        self.rules = Rules(self.rulebook, house_rules)
        self.deck = self.rules.deck
        self.seats = self.rulebook.seats
        self._identity = (self.name, frozenset(self.rules.house.items()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @abstractmethod
    def judge(self, cards: Cards) -> Meld:
        """Whether these cards are one meld. The deck is checked elsewhere."""

    @abstractmethod
    def is_out(self, entry: Entry) -> bool: ...

    @abstractmethod
    def score(self, entry: Entry) -> Score:
        """The working for an entry whose melds are legal."""

    @abstractmethod
    def best(self, cards: Cards) -> Layout:
        """The highest-scoring way to lay cards that the deck can hold."""

    @abstractmethod
    def guide(self) -> Guide: ...

    def crib(self) -> Guide:
        """What a player needs at the table, short enough for one screen."""
        return [section for section in self.guide() if section.figures]

    def start_turn(self, position: Position) -> Turn:
        return self.turn(self, position)

    def with_suits_inferred(self, entry: Entry) -> Entry:
        """A player who lays all eight queens has laid both Q♠, whether they say so or not."""
        laid = entry.laid
        known = self.rules.with_suits_inferred(laid)
        if known is laid:
            return entry
        melds = []
        for meld in entry.melds:
            size = len(meld.cards)
            melds.append(meld._replace(cards=known[:size]))
            known = known[size:]
        return entry._replace(melds=tuple(melds))

    def set_sizes(self) -> dict[int, range]:
        """For each rank, how many of it a set can hold. Empty unless every meld is a set."""
        return {}

    def contract(self, melds: Melds) -> str | None:
        return None

    def can_go_out(self, melds: Melds) -> bool:
        """Whether a player who has laid these still could."""
        return True

    def helpful_cards(self, entry: Entry, discard: Card) -> int:
        """How many of the unseen cards would, as the next draw, help the player to go out."""
        return 0

    def worths(self, melds: Melds) -> list[int]:
        """What each meld brings to the score, before any bonus for going out."""
        return [self.rules.points(meld.cards) for meld in melds]

    def caught(self, score: Score) -> Score:
        """A player's score, given that someone else went out."""
        return score

    def marked(
        self, score: Score, marks: Sequence[str], others: Sequence[str], *, may_be_caught: bool
    ) -> Score:
        """Points as given, with the marks that the table says go with them.

        `others` are the marks of the other players. One of them is out if `may_be_caught`.
        """
        return score._replace(marks=tuple(marks))

    def could_score(self, points: int) -> bool:
        """False only if no cards make these points."""
        return True

    def laying_fault(self, melds: Melds) -> Problem | None:
        """Why one player could not have laid all these melds, however the cards were dealt."""
        return None

    def round_faults(self, entries: Mapping[str, Entry]) -> list[Problem]:
        """Faults that only show across all the players' cards, apart from the deck's."""
        return []

    def too_many_cards(self, entry: Entry) -> Problem | None:
        return None

    def too_few_cards(self, entry: Entry) -> Problem | None:
        return None

    def hand_counts(self, melds: Melds) -> bool:
        """Whether the hand of a player who laid these could change the score."""
        return True

    def ending(
        self,
        winner: str,
        totals: Mapping[str, int],
        marks: Mapping[str, Sequence[str]],
        *,
        early: bool,
    ) -> Ending:
        return Ending()
