"""Where the tables and comments of a valid TOML text lie.

tomlkit keeps a table's comments and spacing, but it is slow, and it moves a table that stands
between two rounds. So it is handed only the stretch of text that has to change.
"""

from functools import lru_cache
from typing import NamedTuple

import tomli

from scorekeep.storage.syntax import STRING_OR_COMMENT, key_name, without_escapes

Spans = list[tuple[int, int]]


class Section(NamedTuple):
    """A header and its keys, without the comments and blank lines that follow the last of them."""

    path: tuple[str, ...]  # empty for the keys above the first header
    start: int
    end: int


def sections(text: str) -> list[Section]:
    found = [Section((), 0, 0)]
    start = depth = 0
    for line in _masked(text).split("\n"):
        end = min(start + len(line) + 1, len(text))
        if depth == 0 and line.lstrip().startswith("["):
            header = text[start : start + len(line.rstrip())]
            found.append(Section(_header_path(header), start, end))
        elif line.strip():
            found[-1] = found[-1]._replace(end=end)
            depth += line.count("[") + line.count("{") - line.count("]") - line.count("}")
        start = end
    return found


def spans_of(name: str, text: str) -> list[Spans]:
    """Each [[name]] as spans of the text: one, unless another table interrupts it."""
    tables: list[Spans] = []
    interrupted = False
    for path, start, end in sections(text):
        if path == (name,):
            tables.append([(start, end)])
        elif path[:1] == (name,):
            spans = tables[-1]
            if interrupted:
                spans.append((start, end))
            else:
                earlier_start, _ = spans.pop()
                spans.append((earlier_start, end))
        interrupted = path[:1] != (name,)
    return tables


def end_of_head(text: str) -> int:
    """Where the keys above the first header end."""
    # The rounds can be long, and no key of the head comes after a header.
    first_round = _masked(text).find("\n[[rounds]]")
    return sections(text if first_round < 0 else text[: first_round + 1])[0].end


def start_of_keys(text: str) -> int:
    """Where the first line starts that is neither blank nor a comment."""
    masked = _masked(text)
    first_key = len(masked) - len(masked.lstrip())
    return masked.rfind("\n", 0, first_key) + 1


def comments(text: str) -> list[str]:
    found = STRING_OR_COMMENT.finditer(without_escapes(text))
    return [text[match.start() : match.end()] for match in found if match[0].startswith("#")]


def _masked(text: str) -> str:
    """Text of the same length, with comments blanked and strings filled in."""
    return STRING_OR_COMMENT.sub(
        lambda match: (" " if match[0].startswith("#") else "_") * len(match[0]),
        without_escapes(text),
    )


@lru_cache(maxsize=64)
def _header_path(header: str) -> tuple[str, ...]:
    path = []
    table = tomli.loads(header)
    while isinstance(table, dict) and table:
        key, table = table.popitem()
        path.append(key_name(key))
    return tuple(path)
