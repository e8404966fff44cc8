"""The closed set of forms in which words are read. The manual lists them one for one."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.model.english import quoted
from scorekeep.model.problems import Faults, unreadable
from scorekeep.notation import counts, spoken
from scorekeep.notation.phrases import (
    CARD,
    COUNT,
    DIGITS,
    JOINER,
    NAME,
    NO_COUNT,
    NUMBER,
    ONLY_DIGIT_COUNTS,
    PLURAL,
    RANK,
    SUIT,
    SUIT_NAME,
    SUIT_WORD,
    SYMBOL,
    Found,
    Phrase,
    Place,
    Sentence,
)
from scorekeep.notation.values import DASHES


class Form(NamedTuple):
    pattern: str
    meaning: Callable[..., Phrase]  # of the phrase's place, and the pattern's groups
    is_speech: bool = False  # if so, it changes what "a" and "3 9s" mean in the rest of the entry


_FACTOR = f"({DIGITS}|{PLURAL}|{CARD})"
_SUITED = f"({RANK}(?:[hdc]|{SYMBOL}))"  # not a spade, since its s may be a plural
_BEFORE_A_CARD = rf"(?= (?:{SUIT_NAME} )?({CARD})(?!\S))"
_WILD_AS = rf"2|two|deuce|joker|card|(?!wild)(?:{NAME}|{RANK})(?=$| {JOINER} )"
_SIGN = f"[{DASHES}+]"
_SIGNED_NUMBER = rf"(?:(?<!\S){_SIGN}|^\s*{_SIGN}\s*)\d+(?!\S)"

# The first that fits a whole word or words is taken.
FORMS = {
    "wild count": Form(f"({COUNT}) wild (?:{PLURAL}|2s|card['’]?s)", counts.wilds, is_speech=True),
    "count": Form(f"({COUNT})[ -]*({PLURAL}(?:{SUIT_WORD})?)", counts.count, is_speech=True),
    "short count": Form(f"({NUMBER}) ({RANK}s)", counts.short_count, is_speech=True),
    "times": Form(f"{_FACTOR} ?[x×] ?{_FACTOR}", counts.times, is_speech=True),
    "range": Form(f"({CARD})( ?[{DASHES}] ?| to | through )({CARD})", counts.range_),
    "digit count": Form(f"([2-9]|10) ({RANK}s)", counts.digit_count),
    "copies": Form(f"({NUMBER}) {_SUITED}", counts.copies),
    "two copies": Form(f"2 {_SUITED}", counts.two_copies),
    "wild": Form(f"wild {NO_COUNT}({_WILD_AS})", spoken.wild),
    "singular": Form(
        f"(two|three|four) ((?:jack|queen|king|ace|wild)(?:{SUIT_WORD})?)", counts.singular
    ),
    "one": Form(f"(?:one|1|an|the){_BEFORE_A_CARD}", spoken.one, is_speech=True),
    "a": Form(rf"a(?= {NO_COUNT}\S){_BEFORE_A_CARD}", spoken.a),
    "and": Form(JOINER, spoken.nothing, is_speech=True),
    "suit first": Form(f"({SUIT_NAME}s?) {NO_COUNT}({NAME}|{RANK})", spoken.suit_first),
    "cards": Form(r"\S+", spoken.cards),
}

# A ledger typed by hand must never change its meaning, so no form is ever added to these.
_LEDGER_FORMS = {
    "count": FORMS["count"],
    "short count": FORMS["short count"],
    "times": FORMS["times"],
    "range": FORMS["range"],
    "digit count": FORMS["digit count"],
    "copies": FORMS["copies"],
    "one": FORMS["one"]._replace(meaning=spoken.nothing),
    "a": FORMS["a"]._replace(meaning=spoken.a_in_a_ledger),
    "and": FORMS["and"],
    "cards": FORMS["cards"]._replace(meaning=spoken.cards_in_a_ledger),
}


def scan(text: str, *, stored: bool = False) -> Iterator[Found]:
    """The phrases of a meld or a hand. Their places are in the text as it is with single spaces."""
    words = text.split()
    text = " ".join(words)
    names = list(_LEDGER_FORMS if stored else FORMS)
    # Bare ranks are only cards, and the other patterns are slow to compile.
    if re.fullmatch(r"(?i)[ \datjqk,/]*", text) and (stored or "a" not in words):
        names = ["cards"]
    at = 0
    while at < len(text):
        for name in names:  # the last form fits any word
            if match := _pattern(name).match(text, at):
                yield Found(name, match)
                at = match.end() + 1
                break


def read_sentence(game: Game, melds: str, hand: str, *, stored: bool = False) -> Sentence:
    """All that each phrase of an entry could mean."""
    pieces = _pieces(melds, hand)
    *laid, _slash, _held = pieces
    is_spoken = _is_spoken(f"{melds}/{hand}", stored) or any(map(_is_one_digit_count, laid))
    forms = _LEDGER_FORMS if stored else FORMS
    sentence = []
    faults = Faults()
    for index, text in enumerate(pieces):
        with faults:
            if not stored:
                _refuse_points(text)
            found = list(scan(_with_suit_before_joker(text, game), stored=stored))
            is_meld = index < len(laid)
            is_spoken_here = is_spoken and _is_spoken(text, stored)
            for at, (name, match) in enumerate(found):
                place = Place(game, found, at, is_meld, is_spoken, is_spoken_here)
                phrase = forms[name].meaning(place, *match.groups())
                sentence.append(phrase if phrase.typed else phrase._replace(typed=match[0]))
    faults.refuse()
    return sentence


def plain_sentence(melds: str, hand: str) -> Sentence:
    """An entry with no word read as part of a form."""
    return [Phrase((text,), typed=text) for text in _pieces(melds, hand)]


def has_words(text: str) -> bool:
    """Whether the text has a count, a range or a word, and so may not mean what it seems to."""
    if re.search(rf"(?i){NAME}|{SUIT_NAME}|hand|\bw/", text):
        return True
    return any(found.form not in ("cards", "a") for found in _scan_entry(text, stored=False))


def _pieces(melds: str, hand: str) -> list[str]:
    # In a hand, a comma only keeps words apart.
    return [*re.split("([,;])", melds), "/", re.sub("[,;]", " , ", hand)]


def _is_one_digit_count(text: str) -> bool:
    return len(text.split()) == 2 and bool(re.fullmatch(ONLY_DIGIT_COUNTS, text))


def _is_spoken(text: str, stored: bool) -> bool:
    return any(
        FORMS[name].is_speech or (not stored and "of" in match[0].lower().split())
        for name, match in _scan_entry(text, stored)
    )


def _scan_entry(text: str, stored: bool) -> Iterator[Found]:
    for piece in re.split("[,;/]", text):
        yield from scan(piece, stored=stored)


def _refuse_points(text: str) -> None:
    if signed := re.search(_SIGNED_NUMBER, text):
        cause = f"{quoted(signed[0].strip())} is a number with a sign, not cards."
        raise unreadable("unknown-card", cause, "Give a player's cards or their points.")


def _with_suit_before_joker(text: str, game: Game) -> str:
    """The joker has no suit, so in "9 8 joker hearts" the suit goes with the 8."""
    if not game.deck.jokers:
        return text
    text = re.sub(rf"(?i)(?<=[\dajqkt])(w|wild|joker)({SUIT})", r"\2\1", " ".join(text.split()))
    joker = " (?:(?:and|with) )?(?:(?:a|the) )?(?:w|wild|joker|jk)"

    def swapped(found: re.Match[str]) -> str:
        last, wild, suit = found.groups()
        suit_word = suit.split()[-1].lower()
        repeats = last.lower() == suit_word[0]  # as in "9H 8H joker hearts"
        return last + wild if repeats else f"{last} {suit}{wild}"

    return re.sub(rf"(?i)([^\s,])({joker})({SUIT_WORD}|{SUIT})(?!\S)", swapped, text)


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?:{FORMS[name].pattern})(?!\S)")
