"""Standard input, a line at a time, as it arrives."""

import io
import sys
from collections.abc import Iterator
from typing import Any

import webencodings

from scorekeep.model import limits
from scorekeep.model.english import quoted
from scorekeep.model.problems import unreadable


def input_lines() -> Iterator[str]:
    """Lines of UTF-8, or of UTF-16 with a byte-order mark. A long one is cut past the limit."""
    if sys.stdin is None:
        return
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished = ""
    for text in _decoded(sys.stdin.buffer):
        *lines, rest = (unfinished + newlines.decode(text)).split("\n")
        unfinished = rest[: limits.TEXT_LENGTH + 1]
        yield from (line[: limits.TEXT_LENGTH + 1] for line in lines)
    if unfinished:
        yield unfinished


def checked(line: str) -> str:
    if "\N{REPLACEMENT CHARACTER}" in line:
        cause = f"The line {quoted(line)} is neither UTF-8 nor UTF-16."
        raise unreadable("bad-encoding", cause, "Save the input as UTF-8.")
    return line


def _decoded(source: Any) -> Iterator[str]:
    decoder = webencodings.IncrementalDecoder("utf-8")
    while chunk := source.read1():
        # The decoder waits for three bytes, which would leave a first answer of "y" unread.
        short_line = not decoder.encoding and len(chunk) < 3 and chunk.endswith(b"\n")
        yield decoder.decode(chunk, final=short_line)
    yield decoder.decode(b"", final=True)
