"""What the forms are made of: their words, a phrase's place among them, and its meanings."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.model.cards import Card
from scorekeep.model.problems import Refusal
from scorekeep.notation.cards import RANK_WORDS, read_cards

_NUMBERS = {word.lower(): rank for rank, word in enumerate(RANK_WORDS[1:10], start=2)}
NAME = f"(?:{'|'.join(RANK_WORDS)}|deuce|joker|wild)"
RANK = "(?:10|[2-9atjqk])"
SYMBOL = "[♠♤♥♡♦♢♣♧]\ufe0f?"
SUIT = f"(?:[shdc]|{SYMBOL})"
SUIT_NAME = "(?:spade|heart|diamond|club)"
SUIT_WORD = f"(?: of)? (?:{SUIT_NAME}s?|{SUIT})"
PLURAL = f"(?:{NAME}(?:e?s|['’]s)|(?:{RANK}|w)['’]s|ws)"
CARD = f"(?:{NAME}|{RANK}{SUIT}?|jk|w)"
NUMBER = f"(?:{'|'.join(_NUMBERS)}|(?:(?:a|one) )?pair of)"
DIGITS = "(?:1[0-6]|[1-9])"
COUNT = f"(?:{NUMBER}|{DIGITS})"
JOINER = "(?:and|with|&)"
NO_COUNT = rf"(?!{NUMBER} {RANK}s(?!\S)|{COUNT} {PLURAL}(?!\S))"
ONLY_DIGIT_COUNTS = rf"(?i)(?:\s*[3-8]\s+{RANK}s(?!\S))+\s*"


class Caution(NamedTuple):
    """The warning that plain notation gets, where words would get a question."""

    read_as: str  # what was taken: "an ace and another card"
    code: str = "other-reading"
    insists: bool = False  # if so, it is given even where the other meaning would be illegal


class Phrase(NamedTuple):
    meanings: tuple[str, ...]  # in the plain notation, and all equally likely
    doubts: tuple[str, ...] = ()  # fair meanings that are offered, but never taken unasked
    caution: Caution | None = None
    rather: str | None = None  # what it means first, if that can be laid
    otherwise: str | None = None  # what it means if nothing else can be laid
    typed: str = ""


Sentence = list[Phrase]  # a whole entry, in which each , ; and / is a phrase too


class Found(NamedTuple):
    form: str
    match: re.Match[str]


class Place(NamedTuple):
    """Where a phrase stands in one meld or one hand."""

    game: Game
    found: Sequence[Found]
    at: int
    is_meld: bool
    is_spoken: bool  # true of the whole entry
    is_spoken_here: bool

    @property
    def typed(self) -> str:
        return self.found[self.at].match[0]

    @property
    def text(self) -> str:
        return self.found[self.at].match.string

    def form(self, step: int) -> str | None:
        """The form of a phrase before or after this one."""
        return self.found[self.at + step].form if self.words(step) else None

    def words(self, step: int) -> str:
        at = self.at + step
        return self.found[at].match[0] if 0 <= at < len(self.found) else ""

    def followed_by(self, pattern: str) -> re.Match[str] | None:
        end = self.found[self.at].match.end()
        return re.compile(rf"(?i){pattern}(?!\S)").match(self.text, end)


def number(word: str) -> int:
    return int(word) if word.isdigit() else _NUMBERS.get(word.lower(), 2)  # or "a pair of"


def plain(word: str, game: Game) -> str:
    """The word with its wild cards spelt out, unless it would still not be cards."""
    spelt = re.sub("(?i)deuce", "2", word)
    spelt = re.sub("(?i)wilds?|w", game.rulebook.wild.ascii, spelt)
    if spelt != word and word.upper() != "TWO":
        with suppress(Refusal):
            read_cards(spelt)
            return spelt
    return word


def one_card(text: str, game: Game) -> Card:
    """The card that is named, in the singular or the plural."""
    word, *suit = text.split()
    if found := re.fullmatch(rf"(?i)({NAME})(?:e?s|['’]s)|(.+)['’]s|(w)s", word):
        word = next(singular for singular in found.groups() if singular)
    (card,) = read_cards(" ".join([plain(word, game), *suit]), has_joker=True)
    return card
