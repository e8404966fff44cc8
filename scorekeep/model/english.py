"""Small pieces of English that messages share."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

# Control codes, line breaks, direction overrides, and the surrogates that a bad argument holds.
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_QUOTE = 44


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = items
    return f"{', '.join(first)} {joiner} {last}" if first else last


def seats_in_words(seats: range) -> str:
    return str(seats[0]) if len(seats) == 1 else f"{seats[0]} to {seats[-1]}"


def one_line(text: str) -> str:
    return " ".join(text.split())


def visible(text: str) -> str:
    """Spell out the characters that a terminal would obey rather than show."""
    if text.isprintable():
        return text
    return CONTROLS.sub(lambda found: ascii(found[0]).strip("'"), text)


def quoted(text: str) -> str:
    """Someone's own text, made short and harmless for a message."""
    short = text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."
    return f'"{visible(short)}"'


def did_you_mean(typed: str, choices: Iterable[str]) -> str:
    """A question that names the nearest choice and ends in a space; or nothing, if none is near."""
    by_lower_case = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(typed[:_LONGEST_QUOTE].casefold(), by_lower_case, n=1, cutoff=0.75)
    return f"Did you mean {by_lower_case[near[0]]}? " if near else ""
