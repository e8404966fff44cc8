"""Names for places with little room. Every page shortens them here, and nowhere else.

Widths are in ems of a font as wide as DejaVu Sans Bold, since an exported page has no script
that could measure them.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count

_DOTS = "…"
_COLUMN_WIDTH = 8.3  # two such columns fit the narrowest phone
_ROW_WIDTH = 11.5  # what a league table's figures leave on A4
_MOST_LINES = 3
_WIDTHS = {
    **dict.fromkeys("ijlIJ .,'", 0.38),
    **dict.fromkeys("frt-", 0.5),
    **dict.fromkeys("csz", 0.6),
    **dict.fromkeys("aekovxy", 0.69),
    **dict.fromkeys(f"mwM@%{_DOTS}", 1.05),
    **dict.fromkeys("WÆŒæœЖШЩЮжшщю", 1.11),
}


def short_names(names: Iterable[str], room: float, lines: int = 1) -> dict[str, str]:
    """What to show for each name, in so many lines of so many ems.

    A name that fits stays whole. Any other keeps what tells it from the rest.
    """
    everyone = list(dict.fromkeys(names))
    shown = {name: name for name in everyone if _fits(name, room, lines)}
    for name in everyone:
        if name in shown:
            continue
        rivals = [other for other in everyone if other != name and other[0] == name[0]]
        taken = set(shown.values())
        for form in _shorter_forms(name, room, lines):
            if form not in taken and not _could_mean(form, rivals):
                shown[name] = form
                break
        else:
            shown[name] = _numbered(name, room, taken)
    return {name: shown[name] for name in everyone}


def column_names(names: Iterable[str]) -> dict[str, str]:
    """For names that stand over their figures, as on a score sheet."""
    return short_names(names, _COLUMN_WIDTH, _MOST_LINES)


def row_names(names: Iterable[str]) -> dict[str, str]:
    """For names that stand before their figures, as in a league table."""
    return short_names(names, _ROW_WIDTH, _MOST_LINES)


def width(text: str) -> float:
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in _WIDTHS:
        return _WIDTHS[letter]
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in ("W", "F"):
        return 1.2
    return 0.85 if letter.isupper() else 0.72


def _fits(text: str, room: float, lines: int) -> bool:
    """Whether it can be wrapped without breaking a word."""
    wrapped: list[str] = []
    for word in text.split():
        if wrapped and width(f"{wrapped[-1]} {word}") <= room:
            wrapped[-1] += f" {word}"
        else:
            wrapped.append(word)
    return len(wrapped) <= lines and all(width(line) <= room for line in wrapped)


def _shorter_forms(name: str, room: float, lines: int) -> Iterator[str]:
    """Those that fit, the most natural first."""
    for form in _with_initials(name.split()):
        if _fits(form, room, lines):
            yield form
    for ending in _endings(name):
        if start := _start_of(name, room - width(ending)):
            yield start + ending


def _with_initials(words: list[str]) -> Iterator[str]:
    """Mary Ann T., then Mary A. T., and then M. Ann Thompson and M. A. Thompson."""
    # An initial would save nothing in a word such as Sr.
    initials = [f"{word[0]}." if len(word) > 2 else word for word in words]
    for whole in reversed(range(1, len(words))):
        yield " ".join(words[:whole] + initials[whole:])
    if len(words[-1]) > 2:  # or else no whole name would be left
        for cut in range(1, len(words)):
            yield " ".join(initials[:cut] + words[cut:])


def _endings(name: str) -> Iterator[str]:
    """What may follow the first letters: dots alone, the last letters, or some from the middle."""
    yield _DOTS
    for start in reversed(range(1, len(name) - 1)):
        yield _DOTS + name[start:].lstrip()
    for start in range(1, len(name) - 2):
        yield _DOTS + name[start : start + 2].strip() + _DOTS


def _start_of(name: str, room: float) -> str:
    start = ""
    for letter in name:
        room -= _letter_width(letter)
        if room < 0:
            break
        start += letter
    return start.rstrip()


def _could_mean(form: str, names: list[str]) -> bool:
    """Dots stand for any letters, and a full stop for the rest of a word."""
    pattern = re.escape(form).replace(r"\.", r"\S*")
    pattern = re.sub(f"{_DOTS}+", ".*", pattern)
    return any(re.fullmatch(pattern, name) for name in names)


def _numbered(name: str, room: float, taken: set[str]) -> str:
    """For names that no few letters tell apart."""
    endings = (f"{_DOTS}({number})" for number in count(1))
    forms = (_start_of(name, room - width(ending)) + ending for ending in endings)
    return next(form for form in forms if form not in taken)
