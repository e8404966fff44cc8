"""Typed words to phrases, such as "four kings" or "4 to 7". What they mean is in spoken.py."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from scorekeep.notation.cards import RANK_WORDS
from scorekeep.notation.values import DASHES

NUMBERS = {word.lower(): rank for rank, word in enumerate(RANK_WORDS[1:10], start=2)}
NAME = f"(?:{'|'.join(RANK_WORDS)}|deuce|joker|wild)"
RANK = "(?:10|[2-9atjqk])"
_SYMBOL = "[♠♤♥♡♦♢♣♧]\ufe0f?"
SUIT = f"(?:[shdc]|{_SYMBOL})"
_SUIT_NAME = "(?:spade|heart|diamond|club)"
SUIT_WORD = rf"(?:\s+of)?\s+(?:{_SUIT_NAME}s?|{SUIT})"
PLURAL = rf"(?:{NAME}(?:e?s|['’]s)|(?:{RANK}|w)['’]s|ws)"
CARD = rf"(?:{NAME}|{RANK}{SUIT}?|jk|w)"
_NUMBER = rf"(?:{'|'.join(NUMBERS)}|(?:(?:a|one)\s+)?pair\s+of)"
_DIGITS = "(?:1[0-6]|[1-9])"
COUNT = f"(?:{_NUMBER}|{_DIGITS})"
_OPERAND = rf"(?:{_DIGITS}|{PLURAL}|{CARD})"
_NO_COUNT = rf"(?!{_NUMBER}\s+{RANK}s(?!\S)|{COUNT}\s+{PLURAL}(?!\S))"
_NEXT_CARD = rf"(?=\s+(?:{_SUIT_NAME}\s+)?({CARD})(?!\S))"
ONLY_DIGIT_COUNTS = rf"(?i)(?:\s*[3-8]\s+{RANK}s(?!\S))+\s*"

# The first that fits a whole word or words is taken. Each has a method of spoken.Interpreter.
_KINDS = {
    "wilds": rf"({COUNT})\s+wild\s+((?:2|two|deuce|joker|card)['’]?s)",
    "count": rf"({COUNT})[\s-]*({PLURAL}(?:{SUIT_WORD})?)",
    "plural": rf"({_NUMBER})\s+({RANK}s)",
    "times": rf"({_OPERAND})\s*[x×]\s*({_OPERAND})",
    "range": rf"({CARD})(\s*[{DASHES}]\s*|\s+(?:to|through)\s+)({CARD})",
    "digit": rf"([2-9]|10)\s+({RANK}s)",
    "copies": rf"({_NUMBER})\s+({RANK}(?:[hdc]|{_SYMBOL}))",
    "two": rf"2\s+({RANK}(?:[hdc]|{_SYMBOL}))",
    "wild": rf"wild\s+{_NO_COUNT}(2|two|deuce|joker|card)",
    "singular": rf"(two|three|four)\s+((?:jack|queen|king|ace|wild)(?:{SUIT_WORD})?)",
    "one": rf"(?:one|1|an|the){_NEXT_CARD}",
    "a": rf"a(?=\s+{_NO_COUNT}\S){_NEXT_CARD}",
    "joiner": "and|with|&",
    "suit": rf"({_SUIT_NAME}s?)\s+{_NO_COUNT}({NAME}|{RANK})",
    "word": r"\S+",
}
# An entry in a ledger must never change its reading, so it is not searched for these.
_ONLY_WHEN_TYPED = ("wilds", "two", "wild", "singular", "suit")
_SIGNS_OF_SPEECH = ("wilds", "count", "plural", "times", "one", "joiner")


class Found(NamedTuple):
    kind: str
    match: re.Match[str]


def scan(text: str, *, stored: bool) -> Iterator[Found]:
    kinds = [kind for kind in _KINDS if not (stored and kind in _ONLY_WHEN_TYPED)]
    # Bare ranks are only words, and the other patterns are slow to compile.
    if re.fullmatch(r"(?i)[\s\datjqk,/]*", text) and (stored or "a" not in text.split()):
        kinds = ["word"]
    at = 0
    while word := re.compile(r"\S").search(text, at):
        matches = ((kind, _pattern(kind).match(text, word.start())) for kind in kinds)
        yield (found := next(Found(kind, match) for kind, match in matches if match))
        at = found.match.end()


def is_spoken(text: str, *, stored: bool) -> bool:
    """Whether the text has counts, "and", "with" or "of". That changes what "a" can mean."""
    return any(
        kind in _SIGNS_OF_SPEECH or (not stored and "of" in match[0].lower().split())
        for piece in re.split("[,;/]", text)
        for kind, match in scan(piece, stored=stored)
    )


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?:{_KINDS[kind]})(?!\S)")
