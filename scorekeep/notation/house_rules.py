"""A game's name and its house rules, as typed, to a Game."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from scorekeep.games import GAMES
from scorekeep.games.game import Game
from scorekeep.games.rules import (
    CARD_VALUE,
    Choice,
    Money,
    Number,
    Option,
    Rulebook,
    Setting,
    Stakes,
    value_key,
)
from scorekeep.model import limits
from scorekeep.model.cards import Card
from scorekeep.model.english import did_you_mean, listed, quoted
from scorekeep.model.names import folded
from scorekeep.model.problems import Faults, Refusal, unreadable
from scorekeep.notation.cards import read_cards
from scorekeep.notation.values import DASHES, described, whole_number

_AMOUNT = r"([0-9]{1,6}(?:\.[0-9]{1,4})?|\.[0-9]{1,4})"


def find_game(name: str, house_rules: Iterable[tuple[str, object]] = ()) -> Game:
    """The game of this name under these house rules. If a key comes twice, the later holds."""
    kind = GAMES.get(folded(name))
    if kind is None:
        remedy = f"{did_you_mean(name, GAMES)}The games are {listed(GAMES)}."
        raise unreadable("unknown-game", f"{quoted(name)} is not a game.", remedy)
    if not house_rules:
        return _game(kind, ())
    faults = Faults()
    settings = []
    for key, value in house_rules:
        with faults:
            settings.append(read_house_rule(kind.rulebook, key, value))
    faults.refuse()
    return _game(kind, tuple(settings))


@lru_cache(maxsize=64)  # only for speed: a folder of ledgers has few sets of rules
def _game(kind: type[Game], settings: tuple[tuple[str, Setting], ...]) -> Game:
    return kind(dict(settings))


def split_rule(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        remedy = "Write KEY=VALUE, as in target=1000."
        raise unreadable("bad-rule", f"{quoted(text)} is not a house rule.", remedy)
    return key, value


def read_house_rule(book: Rulebook, typed_key: str, value: object) -> tuple[str, Setting]:
    key, option = _find_option(book, typed_key)
    setting = _read_setting(option, value)
    if setting is None:
        cause = f"The house rule {key} cannot be {described(value)}."
        raise unreadable("bad-rule", cause, f"It takes {option.takes}.")
    return key, setting


def _read_setting(option: Option, value: object) -> Setting | None:
    if isinstance(option, Number):
        number = whole_number(value)
        return number if number is not None and option.least <= number <= option.most else None
    word = "".join(value.lower().split()) if isinstance(value, str) else ""
    stakes = _read_stakes(word) if isinstance(option, Money) else None
    if stakes:
        return stakes
    others = option.others if isinstance(option, Choice) else ()
    return word if word in (option.default, *others) else None


def _read_stakes(word: str) -> Stakes | None:
    signs = {sign for sign in word if unicodedata.category(sign) == "Sc"}  # such as $ or £
    amounts = word.replace(signs.pop(), "") if len(signs) == 1 else word
    found = re.fullmatch(f"{_AMOUNT}[{DASHES}]{_AMOUNT}", amounts)
    if not found:
        return None
    small, large = found.groups()
    stakes = Stakes(Decimal(small), Decimal(large), written=f"{small}-{large}")
    return stakes if stakes.small <= stakes.large else None


def _find_option(book: Rulebook, typed: str) -> tuple[str, Option]:
    key = "".join(typed.lower().replace("-", "_").split())
    if key in book.options:
        return key, book.options[key]
    if key.startswith("value.") and len(key) < limits.NAME_LENGTH:
        with suppress(Refusal):
            cards = read_cards(typed.partition(".")[2].replace("_", " "), has_joker=True)
            if len(cards) == 1 and Card(cards[0].rank) in book.values:
                return value_key(cards[0]), CARD_VALUE
    keys = [*book.options, "value.RANK", "value.CARD"]
    remedy = f"{did_you_mean(key, keys)}This game's are {listed(keys)}."
    raise unreadable("unknown-rule", f"{quoted(typed)} is not a house rule of this game.", remedy)
