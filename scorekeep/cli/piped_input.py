"""Standard input, a line at a time, as it arrives."""

import io
import sys
from collections.abc import Iterator
from typing import cast

from scorekeep.model import limits
from scorekeep.model.english import quoted
from scorekeep.model.problems import unreadable


def input_lines() -> Iterator[str]:
    """Lines of UTF-8, or of UTF-16 with a byte-order mark. A long one is cut past the limit."""
    if sys.stdin is None or not (start := cast(io.BufferedReader, sys.stdin.buffer).peek()):
        return
    import webencodings

    _, encoding = webencodings.decode(start, "utf-8")
    text = cast(io.TextIOWrapper, sys.stdin)
    text.reconfigure(encoding=encoding.name, errors="replace", newline=None)
    most = limits.TEXT_LENGTH + 2  # enough to be too long, even after a byte-order mark
    while line := text.readline(most):
        yield line.removeprefix("\N{BYTE ORDER MARK}").removesuffix("\n")
        while line and not line.endswith("\n"):
            line = text.readline(most)


def checked(line: str) -> str:
    if "\N{REPLACEMENT CHARACTER}" in line:
        cause = f"The line {quoted(line)} is neither UTF-8 nor UTF-16."
        raise unreadable("bad-encoding", cause, "Save the input as UTF-8.")
    return line
