"""Where an entry's melds end and its hand begins."""

import re
import unicodedata
from typing import NamedTuple

from scorekeep.model.problems import unreadable
from scorekeep.notation.forms import scan
from scorekeep.notation.phrases import JOINER
from scorekeep.notation.values import check_length

_WORD_START = "(?<![^ ,;])"
_WORD_END = "(?![^ ,;])"
_HAND_MARK = r"(?i)/|\b(?:in +)?hand\b"
_W_SLASH = f"(?i){_WORD_START}w/(?=.)"
_HAND_OPENING = r"(?i)[ ,;]*(?:/ ?)?\b(?:holding|(?:left|stuck|caught) with)\b"
_LAST_IN_HAND = r"(?i)(?<=\S) +in hand\W*$"
_FULL_STOP = r"\.(?!\d)"


class Halves(NamedTuple):
    melds: str
    hand: str = ""


def tidied(text: str) -> str:
    check_length(text, "entry")
    return text if text.isascii() else unicodedata.normalize("NFKC", text)


def without_full_stops(text: str) -> str:
    """Dictation puts one after a meld, where it does for a comma, and one at the end."""
    return re.sub(_FULL_STOP, ",", re.sub(r"(?<=\w)\.\s*$", "", tidied(text)))


def at_the_mark(text: str) -> Halves:
    """An entry split at its / or at the word "hand"."""
    text = tidied(text)
    parts = re.split(_HAND_MARK, text)
    if len(parts) > 2:
        remedy = "Separate the melds with commas, and put one / before the hand."
        raise unreadable("two-hands", "This entry has more than one hand.", remedy)
    return Halves(*parts)


def marks_a_hand(text: str) -> bool:
    """Whether typed text plainly has a hand. A "w/" may be only "with"."""
    return bool(re.search(_HAND_MARK, _with_sure_marks(text)))


def splits(text: str) -> list[Halves]:
    """Each way to split typed text, with the likeliest first."""
    wordings = _with_or_wild(_with_plain_marks(text))
    return [halves for wording in wordings for halves in _splits(wording)]


def as_typed(text: str) -> Halves:
    """The halves in the typist's own words. Joined by a /, they mean what the text did."""
    if opening := re.search(_HAND_OPENING, text):
        return Halves(text[: opening.start()], text[opening.start() :].lstrip(" ,;/"))
    return splits(text)[0]


def ends_with_in_hand(text: str) -> bool:
    """If so, nothing says where the hand begins."""
    plain = _with_sure_marks(text)
    cards = re.sub(_LAST_IN_HAND, "", plain)
    return cards != plain and not re.search(_HAND_MARK, cards)


def _with_sure_marks(text: str) -> str:
    """Without any "w/", which may mark no hand."""
    return re.sub(_W_SLASH, " ", _with_plain_marks(text))


def _with_plain_marks(text: str) -> str:
    # The "and" adds no card, but keeps the entry spoken: "holding a king" has no ace.
    return re.sub(_HAND_OPENING, ", and /", " ".join(without_full_stops(text).split()))


def _with_or_wild(text: str) -> list[str]:
    """The word "w/" is "with", unless it may be what marks the hand.

    Then it may also be a wild card before the /, or stand for "with these in hand".
    """
    parts = re.split(_W_SLASH, text)
    wordings = [" with ".join(parts)]
    if len(parts) > 1 and not marks_a_hand(text):
        melds, hand = " with ".join(parts[:-1]), parts[-1]
        wordings.append(f"{melds} w / {hand}")
        if hand.startswith(" "):
            wordings.append(f"{melds} / {hand}")
    return wordings


def _splits(text: str) -> list[Halves]:
    """With "in hand" after the cards, and no other mark, the hand may start anywhere."""
    cards = re.sub(_LAST_IN_HAND, "", text)
    if not ends_with_in_hand(text):
        return [at_the_mark(cards)]
    cards = _with_plain_marks(cards)
    starts = sorted({0, *_pauses(cards)}, reverse=True)
    return [Halves(cards[:start], cards[start:]) for start in starts]


def _pauses(cards: str) -> list[int]:
    """The places before "and" or after a comma. With none, those between the phrases."""
    pause = f"(?i){_WORD_START}(?={JOINER}{_WORD_END})|(?<=[,;])"
    if places := [found.start() for found in re.finditer(pause, cards)]:
        return places
    return [found.match.start() for found in scan(cards)]
