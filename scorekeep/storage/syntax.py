"""TOML text to plain data, with a place for each fault and a guard against absurd files."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

import tomli

from scorekeep.model import limits
from scorekeep.model.english import quoted
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.notation.values import DASHES

Table = dict[str, Any]

STRING_OR_COMMENT = re.compile(
    r'(?s)""".*?(?:"{3,5}|\Z)'  # a string that is never closed runs to the end of the text
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"[^"\n]*"?'  # and one of these, to the end of its line
    r"|'[^'\n]*'?"
    r"|#[^\n]*"
)

_CURLY_QUOTE = r"[“”„‘]|(?<!\w)’|’(?!\w)"  # but not an apostrophe within a word
_ODD_SPACE = r"[^\S \t]"
_DASH_FOR_A_MINUS = rf"[{DASHES[1:]}](?= ?\d)"
_KEY_THAT_NEEDS_QUOTES = (
    r"((?:^|[{,] *+)"  # where a key starts
    r"(?![A-Za-z0-9_.-]+ *=)"  # unless it is valid as it is
    r"(?:[a-z]+\.)?)"  # its table, as in cards.
    r'([^"=\[{,]+?) *='
)
_ODD_NUMBER_OF_QUOTES = r'^([^"]*"(?:[^"]*"[^"]*")*[^"]*)$'
_LOOSE_NUMBER = r"= *[-+(]?\d[-+\d.,/() ]*(?=#|$)"
_BARE_TEXT = r"""= *[^\s"'\[{][^"]*$"""
_LIST_OF_BARE_NAMES = r"""= *\[ *[^\s"'\[{].*"""

_AT_THE_START_OF_A_LINE = r"""[ \t\["']{0,200}"""
_AT_THE_START_OF_A_WORD = r".{0,200}?(?<![\w-])"
_END_OF_A_KEY = r"""["' \t]*[=.\]]"""


# What to look for, what to put in its place, and what to tell the owner.
_REPAIRS = (
    (_CURLY_QUOTE, '"', 'Use straight quotation marks ("), not curly ones.'),
    (_ODD_SPACE, " ", "The line holds a no-break space. Retype it as a plain one."),
    (_DASH_FOR_A_MINUS, "-", "Type a plain minus (-), not a dash."),
    (
        _KEY_THAT_NEEDS_QUOTES,
        r'\1"\2" =',
        'A name with a space, an accent or a sign needs quotes, as in "Big North" = 40.',
    ),
    (_ODD_NUMBER_OF_QUOTES, r'\1"', "Close the quotation marks."),
    (_LOOSE_NUMBER, "= 0", "Write a number as 1055 or -35, and a date as 2026-12-25."),
    (_BARE_TEXT, '= ""', 'Text goes in quotes, as in North = "K K K".'),
    (_LIST_OF_BARE_NAMES, "= []", 'Each name goes in quotes, as in ["North", "South"].'),
)


def without_escapes(text: str) -> str:
    """Text of the same length, in which every quotation mark opens or closes a string."""
    return text.replace("\\\\", "__").replace('\\"', "__")


def key_name(key: str) -> str:
    """The one spelling of a key that was typed as `First Dealer` or `first-dealer`."""
    return "_".join(key.lower().replace("-", " ").split())


def parse_toml(text: str) -> Table:
    _check_shape(text)
    try:
        return tomli.loads(text, parse_float=str)  # as typed, since 1.000 may mean a thousand
    except tomli.TOMLDecodeError as error:
        raise _syntax_error(text, error) from None
    except RecursionError:
        raise _too_deep("Lists or inline tables are nested", limits.NESTING) from None
    except ValueError:
        refusal = unreadable("bad-toml", "A number is far too long.", "Shorten it.")
        raise refusal.at(line=_first_line_with(r"[0-9_]{100}", text)) from None


def line_of(key: str, text: str) -> int | None:
    """The line on which a key or a table is first written: at the start of one, if it ever is."""
    spelt = "[-_ ]".join(map(re.escape, key[:200].split("_")))
    for before in (_AT_THE_START_OF_A_LINE, _AT_THE_START_OF_A_WORD):
        if line := _first_line_with(f"(?im)^{before}{spelt}{_END_OF_A_KEY}", _only_keys(text)):
            return line
    return None


@lru_cache(maxsize=1)
def _only_keys(text: str) -> str:
    """The same lines, without their comments or the text of their values."""
    text = without_escapes(text)

    def kept(found: re.Match[str]) -> str:
        start, end = found.span()
        before = text[max(0, start - 3) : start]
        after = text[end : end + 20].lstrip(" \t")
        is_key = after.startswith(("=", ".")) or "\n[" in before
        is_comment = found[0].startswith("#")
        return found[0] if is_key and not is_comment else "\n" * found[0].count("\n")

    return STRING_OR_COMMENT.sub(kept, text)


def _first_line_with(pattern: str, text: str) -> int | None:
    found = re.search(pattern, text)
    return text.count("\n", 0, found.start()) + 1 if found else None


def _check_shape(text: str) -> None:
    """The parser spends a kilobyte on each table, and far more on a key of many parts."""
    if text.count(".") < limits.KEY_PARTS and len(text) < limits.OTHER_TABLES:
        return
    bare = STRING_OR_COMMENT.sub("", without_escapes(text))
    too_many_parts = rf"(?:\.[^.=,\n]*){{{limits.KEY_PARTS - 1}}}\."
    if re.search(too_many_parts, bare):
        raise _too_deep("A dotted key goes", limits.KEY_PARTS)
    usual_headers = r"(?im)^ *\[(?:\[rounds\]|rounds\.(?:cards|points|marks|scores|adjust|extra))\]"
    rest = re.sub(usual_headers, "", bare)
    if rest.count("[") + rest.count("{") + rest.count(".") > limits.OTHER_TABLES:
        cause = f"The file is past the limit of {limits.OTHER_TABLES:,} tables and lists."
        raise unreadable("too-deep", cause, "Keep other data in another file.")


def _too_deep(what: str, limit: int) -> Refusal:
    return unreadable("too-deep", f"{what} past the limit of {limit} levels.", "Use fewer.")


def _syntax_error(text: str, error: tomli.TOMLDecodeError) -> Refusal:
    start = text.rfind("\n", 0, error.pos) + 1
    line = text[start : start + 200].partition("\n")[0].strip(" \t")
    where = f" in {quoted(line)}" if line else ""
    cause = f"This is not valid TOML: {error.msg[:80]}{where}."
    return unreadable("bad-toml", cause, _remedy(line)).at(line=error.lineno)


def _remedy(line: str) -> str:
    """Try the usual repairs in turn, and name those that it takes to make the line valid."""
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return "Finish the merge that git began."
    if _is_valid(line):
        return "Look for a key that is there twice, or a bracket or quote left open above."
    needed = []
    for pattern, replacement, remedy in _REPAIRS:
        line, repairs = re.subn(pattern, replacement, line)
        if repairs:
            needed.append(remedy)
        if _is_valid(line):
            return " ".join(needed)
    return "Fix it in an editor. Each line is KEY = VALUE, or a [heading]."


def _is_valid(line: str) -> bool:
    with suppress(ValueError, RecursionError):
        # A list may go on over the next lines.
        tomli.loads(line + "\n]" if line.endswith(("[", ",")) else line)
        return True
    return False
