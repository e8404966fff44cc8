"""A card, a deck, and how cards are written."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

ACE, TWO, JACK, QUEEN, KING = 1, 2, 11, 12, 13
RANKS = range(ACE, KING + 1)
RANK_LETTERS = ("JOKER", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = ("joker", "ace", *RANK_LETTERS[TWO:JACK], "jack", "queen", "king")
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


class Card(NamedTuple):
    """A card. Its suit is empty for the joker, and for a *plain* card, whose suit was not given."""

    rank: int
    suit: str = ""

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank] + SUIT_SYMBOLS.get(self.suit, "")

    @property
    def ascii(self) -> str:
        return RANK_LETTERS[self.rank] + self.suit


Cards = tuple[Card, ...]
JOKER = Card(0)
EVERY_CARD = (JOKER, *(Card(rank, suit) for rank in RANKS for suit in ("", *SUIT_SYMBOLS)))


class Deck:
    def __init__(self, packs: int, jokers: int) -> None:
        self.packs = packs
        self.jokers = jokers
        pack = tuple(Card(rank, suit) for suit in SUIT_SYMBOLS for rank in RANKS)
        self.cards: Cards = pack * packs + (JOKER,) * jokers
        self.of_a_rank = packs * len(SUIT_SYMBOLS)
        self.faces = frozenset(self.cards)

    def plainly_holds(self, cards: Cards) -> bool:
        """A quick test, which fails for any card whose suit was not given."""
        faces = set(cards)
        if not faces <= self.faces:
            return False
        if len(faces) == len(cards):
            return True
        copies = Counter(cards)
        return max(copies.values()) <= self.packs and copies.get(JOKER, 0) <= self.jokers


def shown(cards: Iterable[Card]) -> str:
    """Cards for people to read: Q♠ Q Q."""
    return " ".join(map(str, cards))


def written(cards: Iterable[Card]) -> str:
    """Cards for files and programs: QS Q Q."""
    return " ".join(card.ascii for card in cards)
