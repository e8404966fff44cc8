"""A game's figures and choices: their defaults, and the house rules that change them."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

from scorekeep.model import limits
from scorekeep.model.cards import EVERY_CARD, JOKER, Card, Cards, Deck
from scorekeep.model.english import listed

NO_STAKES = "none"


class Stakes(NamedTuple):
    small: Decimal
    large: Decimal
    written: str  # 0.50-1.50 keeps its zeros

    def __str__(self) -> str:
        return self.written


Setting = int | str | Stakes


class Number(NamedTuple):
    default: int
    meaning: str
    least: int
    most: int

    @property
    def takes(self) -> str:
        return f"a whole number from {self.least} to {self.most:,}"


class Choice(NamedTuple):
    default: str
    meaning: str
    others: tuple[str, ...]

    @property
    def takes(self) -> str:
        return listed((self.default, *self.others), "or")


class Money(NamedTuple):
    meaning: str
    default: str = NO_STAKES
    takes: str = "the small stake then the large, as in 1-3 or 0.25-0.75, or none"


Option = Number | Choice | Money
CARD_VALUE = Number(
    0, "a rank's or one card's points, as in value.7=7 or value.QS=50", 0, limits.CARD_VALUE
)


class Rulebook(NamedTuple):
    """A game's defaults. Ledgers rely on them, so they never change."""

    deck: Deck
    wild: Card
    seats: range
    hand_size: int
    options: Mapping[str, Option]
    values: Mapping[Card, int]  # a plain card stands for its rank


def common_options(target: int) -> dict[str, Option]:
    return {
        "target": Number(target, "points to win", 1, limits.TARGET),
        "deal": Choice(
            "rotate", "whether the deal passes to the left after each round", ("fixed",)
        ),
    }


class Rules:
    """One table's rules: a rulebook with its house rules applied."""

    def __init__(self, book: Rulebook, house: Mapping[str, Setting]) -> None:
        defaults: dict[str, Setting] = {key: option.default for key, option in book.options.items()}
        defaults |= {value_key(card): points for card, points in book.values.items()}
        self.book = book
        self._settings = defaults | dict(house)
        # What differs from the defaults, in the form that ledgers and JSON hold.
        self.house = {key: _stored(new) for key, new in house.items() if new != defaults.get(key)}
        self.deck = Deck(self.number("packs"), book.deck.jokers) if "packs" in house else book.deck
        self.target = self.number("target")

        stated: dict[Card, int] = {}
        self.values: dict[Card, int] = {}
        for card in EVERY_CARD:
            key = value_key(card)
            if key in self._settings:
                stated[card] = self.number(key)
        for card in EVERY_CARD:
            of_its_rank = stated.get(Card(card.rank), 0)
            self.values[card] = stated.get(card, of_its_rank)
        # A named card has a value of its own, so a plain card is never taken for it.
        self.named_cards: Cards = tuple(card for card in stated if card.suit)
        self._plain_twins = {Card(card.rank) for card in self.named_cards}

    def __getitem__(self, key: str) -> Setting:
        return self._settings[key]

    def stored(self, key: str) -> int | str:
        return _stored(self[key])

    @property
    def in_force(self) -> dict[str, int | str]:
        return {key: self.stored(key) for key in self.book.options} | self.house

    @property
    def house_as_typed(self) -> list[str]:
        return [f"{key}={value}" for key, value in self.house.items()]

    @property
    def stakes(self) -> Stakes | None:
        stakes = self._settings.get("stakes")
        return stakes if isinstance(stakes, Stakes) else None

    def number(self, key: str) -> int:
        number = self._settings[key]
        assert isinstance(number, int)
        return number

    def points(self, cards: Iterable[Card]) -> int:
        return sum(map(self.values.__getitem__, cards))

    def with_suits_inferred(self, cards: Cards) -> Cards:
        """If all eight queens are among the cards, two of them must be Q♠."""
        if len(cards) < self.deck.of_a_rank or self._plain_twins.isdisjoint(cards):
            return cards
        ranks = [card.rank for card in cards]
        for named in self.named_cards:
            if ranks.count(named.rank) == self.deck.of_a_rank:
                plain = Card(named.rank)
                while cards.count(named) < self.deck.packs and plain in cards:
                    at = cards.index(plain)
                    cards = (*cards[:at], named, *cards[at + 1 :])
        return cards


def value_key(card: Card) -> str:
    return "value.joker" if card == JOKER else f"value.{card.ascii}"


def _stored(setting: Setting) -> int | str:
    return str(setting) if isinstance(setting, Stakes) else setting
