"""A game's figures and choices: their defaults, and the house rules that change them."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from scorekeep.model import limits
from scorekeep.model.cards import JOKER, RANKS, SUIT_SYMBOLS, Card, Cards
from scorekeep.model.english import did_you_mean, listed, quoted
from scorekeep.model.problems import Faults, Refusal, unreadable
from scorekeep.notation.cards import read_cards
from scorekeep.notation.values import described, whole_number

Setting = int | str


class Option(NamedTuple):
    default: Setting
    meaning: str
    takes: str  # the valid values, in words
    read: Callable[[object], Setting | None]  # None for a value that is not valid


class Rulebook(NamedTuple):
    """A game's defaults. Ledgers rely on them, so they never change within a ledger format."""

    options: Mapping[str, Option]
    values: Mapping[Card, int]  # a plain card stands for its rank


def number(default: int, meaning: str, least: int, most: int) -> Option:
    def read(value: object) -> int | None:
        found = whole_number(value)
        return found if found is not None and least <= found <= most else None

    return Option(default, meaning, f"a whole number from {least} to {most:,}", read)


def choice(meaning: str, *choices: str) -> Option:
    """An option whose default is its first choice."""

    def read(value: object) -> str | None:
        word = value.strip().lower() if isinstance(value, str) else None
        return word if word in choices else None

    return Option(choices[0], meaning, listed(choices, "or"), read)


def common_options(target: int) -> dict[str, Option]:
    return {
        "target": number(target, "points to win", 1, limits.TARGET),
        "deal": choice("whether the deal passes to the left after each round", "rotate", "fixed"),
    }


CARD_VALUE = number(
    0, "a rank's or one card's points, as in value.7=7 or value.QS=50", 0, limits.CARD_VALUE
)


class Rules:
    """One table's rules: a rulebook with its house rules applied. The scoring is handed this."""

    def __init__(self, book: Rulebook, house: Mapping[str, Setting]) -> None:
        defaults = {key: option.default for key, option in book.options.items()}
        defaults |= {_value_key(card): points for card, points in book.values.items()}
        self._settings = defaults | dict(house)
        self.house = {key: value for key, value in house.items() if value != defaults.get(key)}
        self.target = self.number("target")

        cards = [JOKER, *(Card(rank, suit) for rank in RANKS for suit in ("", *SUIT_SYMBOLS))]
        stated = {
            card: self.number(key) for card in cards if (key := _value_key(card)) in self._settings
        }
        self.values = {card: stated.get(card, stated.get(Card(card.rank), 0)) for card in cards}
        # These have a value of their own, so a plain card is never taken for one of them.
        self.named_cards: Cards = tuple(card for card in stated if card.suit)

    def __getitem__(self, key: str) -> Setting:
        return self._settings[key]

    @property
    def house_as_typed(self) -> list[str]:
        return [f"{key}={value}" for key, value in self.house.items()]

    def number(self, key: str) -> int:
        return int(self._settings[key])

    def points(self, cards: Iterable[Card]) -> int:
        return sum(map(self.values.__getitem__, cards))


def split_rule(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise unreadable(
            "bad-rule",
            f"{quoted(text)} is not a house rule.",
            "Write KEY=VALUE, as in target=1000.",
        )
    return key, value


def read_house_rules(book: Rulebook, typed: Iterable[tuple[str, object]]) -> dict[str, Setting]:
    faults = Faults()
    settings = []
    for key, value in typed:
        with faults:
            settings.append(read_house_rule(book, key, value))
    faults.refuse()
    return dict(settings)


def read_house_rule(book: Rulebook, typed_key: str, value: object) -> tuple[str, Setting]:
    key, option = _find_option(book, typed_key)
    setting = option.read(value)
    if setting is None:
        cause = f"The house rule {key} cannot be {described(value)}."
        raise unreadable("bad-rule", cause, f"It takes {option.takes}.")
    return key, setting


def _find_option(book: Rulebook, typed: str) -> tuple[str, Option]:
    key = "".join(typed.lower().replace("-", "_").split())
    if key in book.options:
        return key, book.options[key]
    if key.startswith("value.") and len(key) < limits.NAME_LENGTH:
        try:
            cards = read_cards(typed.partition(".")[2].replace("_", " "), joker_words=("JK",))
        except Refusal:
            cards = ()
        if len(cards) == 1 and Card(cards[0].rank) in book.values:
            return _value_key(cards[0]), CARD_VALUE
    keys = [*book.options, "value.RANK", "value.CARD"]
    remedy = f"{did_you_mean(key, keys)}This game's are {listed(keys)}."
    raise unreadable("unknown-rule", f"{quoted(typed)} is not a house rule of this game.", remedy)


def _value_key(card: Card) -> str:
    return "value.joker" if card == JOKER else f"value.{card.ascii}"
