"""Text to phrases, by a closed set of forms. Typed cards have one set, and ledgers another."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.model.problems import Faults
from scorekeep.notation.phrases import (
    ONLY_DIGIT_COUNTS,
    SUIT,
    SUIT_WORD,
    Found,
    Phrase,
    Place,
    Sentence,
)

_AFTER_A_RANK = rf"(?i)(?<=[\dajqkt])(w|wild|joker)({SUIT})"
_SAID_JOKER = " (?:(?:and|with) )?(?:(?:a|the) )?(?:w|wild|joker|jk)"
_AFTER_A_WORD = rf"(?i)([^\s,])({_SAID_JOKER})({SUIT_WORD}|{SUIT})(?!\S)"


class Form(NamedTuple):
    pattern: str
    meaning: Callable[..., Phrase]  # of the phrase's place, and the pattern's groups
    is_speech: bool = False  # if so, it changes what "a" and "3 9s" mean in the rest of the entry


class Grammar(NamedTuple):
    forms: dict[str, Form]  # the first that fits is taken, and the last, "cards", fits any word
    # The forms are slow to compile. Text that fits one of these patterns needs only its few.
    shortcuts: dict[str, tuple[str, ...]]
    speech_words: frozenset[str] = frozenset()  # these are speech in whatever form they stand

    def scan(self, text: str) -> Iterator[Found]:
        """The phrases of a meld or a hand, placed in the text as it is with single spaces."""
        text = " ".join(text.split())
        few = (names for kind, names in self.shortcuts.items() if re.fullmatch(kind, text))
        names = next(few, tuple(self.forms))
        at = 0
        while at < len(text):
            for name in names:
                if match := _whole_words(self.forms[name].pattern).match(text, at):
                    yield Found(name, match)
                    at = match.end() + 1
                    break

    def scan_entry(self, text: str) -> Iterator[Found]:
        for piece in re.split("[,;/]", text):
            yield from self.scan(piece)

    def read(self, game: Game, melds: str, hand: str) -> Sentence:
        """All that each phrase of an entry could mean."""
        texts = pieces(melds, hand)
        *laid, _slash, _held = texts
        is_spoken = self.is_spoken(f"{melds}/{hand}") or any(map(_is_one_digit_count, laid))
        sentence: Sentence = []
        faults = Faults()
        for index, text in enumerate(texts):
            with faults:
                sentence += self._phrases(game, text, index < len(laid), is_spoken)
        faults.refuse()
        return sentence

    def _phrases(self, game: Game, text: str, is_meld: bool, is_spoken: bool) -> Iterator[Phrase]:
        found = list(self.scan(_with_suit_before_joker(text, game)))
        is_spoken_here = is_spoken and self.is_spoken(text)
        for at, (name, match) in enumerate(found):
            place = Place(game, found, at, is_meld, is_spoken, is_spoken_here)
            phrase = self.forms[name].meaning(place, *match.groups())
            yield phrase._replace(typed=phrase.typed or match[0])

    def is_spoken(self, text: str) -> bool:
        return any(
            self.forms[name].is_speech or self.speech_words.intersection(match[0].lower().split())
            for name, match in self.scan_entry(text)
        )


def pieces(melds: str, hand: str) -> list[str]:
    """An entry's melds, the signs between them, a / and the hand."""
    # In a hand, a comma only keeps words apart.
    return [*re.split("([,;])", melds), "/", re.sub("[,;]", " , ", hand)]


def _is_one_digit_count(text: str) -> bool:
    return len(text.split()) == 2 and bool(re.fullmatch(ONLY_DIGIT_COUNTS, text))


def _with_suit_before_joker(text: str, game: Game) -> str:
    """The joker has no suit, so in "9 8 joker hearts" the suit goes with the 8."""
    if not game.deck.jokers:
        return text

    def swapped(found: re.Match[str]) -> str:
        last, wild, suit = found.groups()
        suit_word = suit.split()[-1].lower()
        repeats = last.lower() == suit_word[0]  # as in "9H 8H joker hearts"
        return last + wild if repeats else f"{last} {suit}{wild}"

    text = re.sub(_AFTER_A_RANK, r"\2\1", " ".join(text.split()))
    return re.sub(_AFTER_A_WORD, swapped, text)


@cache
def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?:{pattern})(?!\S)")
