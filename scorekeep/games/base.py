"""The questions that every game answers. Nothing outside this package asks which game it is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from scorekeep.games.house_rules import Rulebook, Rules
from scorekeep.model.cards import RANK_NAMES, Card, Cards, Deck
from scorekeep.model.english import counted, listed
from scorekeep.model.melds import Entry, Meld, Melds, cards_in
from scorekeep.model.problems import Problem
from scorekeep.model.scores import Layout, Score

if TYPE_CHECKING:
    from decimal import Decimal

    from scorekeep.games.guide import Guide
    from scorekeep.games.turn import Position, Turn


class Settlement(NamedTuple):
    payer: str
    payee: str
    items: tuple[tuple[str, Decimal], ...]
    amount: Decimal


class Ending(NamedTuple):
    """What a finished game brings besides its winner."""

    skunked: str | None = None
    settlement: Settlement | None = None


class Game(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    deck: Deck  # not a ClassVar, so that a house rule can change it
    hand_size: ClassVar[int]
    seats: ClassVar[range]
    rulebook: ClassVar[Rulebook]
    goal: ClassVar[str]  # how a player goes out; follows "by"
    example: ClassVar[str]  # melds, as someone would type them
    joker_words: ClassVar[tuple[str, ...]] = ()
    has_contracts: ClassVar[bool] = False
    every_hand_counts: ClassVar[bool] = True  # if not, a player who laid nothing may be left out

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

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
    def start_turn(self, position: Position) -> Turn: ...

    @abstractmethod
    def guide(self) -> Guide: ...

    def contract(self, melds: Melds) -> str | None:
        return None

    def worths(self, melds: Melds) -> list[int]:
        """What each meld brings to the score, before any bonus for going out."""
        return [self.rules.points(meld.cards) for meld in melds]

    def caught(self, score: Score) -> Score:
        """A player's score, given that someone else went out."""
        return score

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

    def needs_hand(self, melds: Melds) -> bool:
        """Whether the hand of a player who laid these could change the score."""
        return True

    def free_draw(self) -> str | None:
        """What may be taken from the discard pile, if that does not depend on the hand."""
        return None

    def caveat_on_best(self, layout: Layout) -> str | None:
        """What the search for the best layout did not try, where that could matter."""
        return None

    def regroup(self, cards: Cards) -> Layout | None:
        """A way to lay cards that were refused, to offer as a hint."""
        return self.best(cards)

    def ending(
        self, winner: str, totals: Mapping[str, int], marks: Mapping[str, Sequence[str]]
    ) -> Ending:
        return Ending()

    def identify(self, melds: Melds) -> Melds:
        """Name the named cards of any rank that was laid whole: eight queens hold both Q♠."""
        laid = cards_in(melds)
        known = self.identify_among(laid)
        if known is laid:
            return melds
        cards = iter(known)
        return tuple(meld._replace(cards=tuple(next(cards) for _ in meld.cards)) for meld in melds)

    def identify_among(self, cards: Cards) -> Cards:
        if len(cards) < self.deck.of_a_rank or not self.rules.named_cards:
            return cards
        ranks = [card.rank for card in cards]
        for named in self.rules.named_cards:
            if ranks.count(named.rank) == self.deck.of_a_rank:
                plain = Card(named.rank)
                while cards.count(named) < self.deck.packs and plain in cards:
                    at = cards.index(plain)
                    cards = (*cards[:at], named, *cards[at + 1 :])
        return cards

    def reminders(self, cards: Cards) -> list[str]:
        """One for each rank in which a forgotten suit would change the score."""
        notes = []
        for rank in dict.fromkeys(named.rank for named in self.rules.named_cards):
            if plain := cards.count(Card(rank)):
                named = [card for card in self.rules.named_cards if card.rank == rank]
                cards_meant = counted(plain, f"plain {RANK_NAMES[rank]}")
                symbols = listed(map(str, named), "or")
                spellings = listed((card.ascii for card in named), "or")
                all_there = all(cards.count(card) == self.deck.packs for card in named)
                advice = "" if all_there else f" (type {spellings} for that)"
                notes.append(f"{cards_meant} not counted as {symbols}{advice}.")
        return notes
