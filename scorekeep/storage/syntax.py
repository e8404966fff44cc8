"""TOML text to plain data, with a place for each fault and a guard against absurd files."""

import re
from typing import Any

import tomli

from scorekeep.model import limits
from scorekeep.model.english import quoted
from scorekeep.model.problems import Refusal, unreadable

Table = dict[str, Any]

STRING_OR_COMMENT = re.compile(
    r'''(?s)""".*?(?:"{3,5}|\Z)|\'\'\'.*?(?:'{3,5}|\Z)|"[^"\n]*"?|'[^'\n]*'?|#[^\n]*'''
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
        raise _too_deep() from None
    except ValueError:
        line = _first_line_with(r"[0-9_]{100}", text)
        raise unreadable("bad-toml", "A number is far too long.", "Shorten it.").at(
            line=line
        ) from None


def line_of(key: str, text: str) -> int | None:
    """The line on which a key or a table is first written."""
    pattern = rf"""(?im)^[^#\n]{{0,200}}?(?<![\w-]){re.escape(key[:200])}["' \t]*[=.\]]"""
    return _first_line_with(pattern, text)


def _first_line_with(pattern: str, text: str) -> int | None:
    found = re.search(pattern, text)
    return text.count("\n", 0, found.start()) + 1 if found else None


def _check_shape(text: str) -> None:
    """The parser spends a kilobyte on each table, and far more on a key of many parts."""
    if text.count(".") < limits.NESTING and len(text) < limits.OTHER_TABLES:
        return
    bare = STRING_OR_COMMENT.sub("", without_escapes(text))
    if re.search(rf"(?:\.[^.=,\n]*){{{limits.NESTING - 1}}}\.", bare):
        raise _too_deep()
    bare = re.sub(
        r"(?im)^ *\[(?:\[rounds\]|rounds\.(?:cards|points|marks|scores|adjust|extra))\]", "", bare
    )
    if sum(map(bare.count, "[{.")) > limits.OTHER_TABLES:
        cause = f"The file is past the limit of {limits.OTHER_TABLES:,} tables and lists."
        raise unreadable("too-deep", cause, "Keep other data in another file.")


def _too_deep() -> Refusal:
    cause = "Tables or lists are nested too deeply."
    return unreadable("too-deep", cause, f"Keep to {limits.NESTING} levels.")


def _syntax_error(text: str, error: tomli.TOMLDecodeError) -> Refusal:
    start = text.rfind("\n", 0, error.pos) + 1
    line = text[start : start + 200].partition("\n")[0].strip()
    if any(mark in line for mark in "“”‘"):
        remedy = 'Use straight quotation marks ("), not curly ones.'
    elif "\u00a0" in text[start : error.pos + 1]:
        remedy = "The line holds a no-break space. Retype it as a plain one."
    elif line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        remedy = "Finish the merge that git began."
    elif not line.partition("=")[0].isascii():
        remedy = 'A name with an accent needs quotes, as in "Zoë" = 40.'
    else:
        remedy = 'Fix it in an editor. Text goes in quotes, as in North = "K K K".'
    where = f" in {quoted(line)}" if line else ""
    cause = f"This is not valid TOML: {error.msg[:80]}{where}."
    return unreadable("bad-toml", cause, remedy).at(line=error.lineno)
