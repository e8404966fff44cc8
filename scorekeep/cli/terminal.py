"""The only place that prints. Whatever it is given, no control character gets through."""

import codecs
import json
import os
import re
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TextIO

from scorekeep.cli import streams
from scorekeep.model.english import counted, visible
from scorekeep.model.problems import Problem, Wording
from scorekeep.views.remedies import on_the_command_line
from scorekeep.views.text import Figure, Styled, problem_lines

_STYLES = {
    "bold": "1",
    "dim": "2",
    "good": "32",
    "bad": "31",
    "warning": "33",
    "white on black": "97;40",
}
_STAND_INS = {"♠": "S", "♥": "H", "♦": "D", "♣": "C", "×": "x", "±": "+/-", "−": "-"}
_RED_CARD = r"(?:10|[2-9AJQK])[♥♦]"
_MOST_PROBLEMS = 20
_WIDEST_PROSE = 100


def prepare() -> None:
    """Make the streams take any text. On a cp1252 console, Q♠ prints as QS."""
    codecs.register_error("scorekeep", _stand_in)
    streams.guard(errors="scorekeep")


def width() -> int:
    known = sys.stdout.isatty() or "COLUMNS" in os.environ
    return max(20, shutil.get_terminal_size().columns) if known else 80


def interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def say(*lines: str | Styled | Figure) -> None:
    _write(sys.stdout, lines, wrap=True)


def complain(*lines: str | Styled | Figure) -> None:
    # In a log or a pipe, a message is easier to search for when it is on one line.
    _write(sys.stderr, lines, wrap=sys.stderr.isatty())


def say_json(value: object) -> None:
    sys.stdout.write(json.dumps(value) + "\n")
    sys.stdout.flush()


def say_document(text: str) -> None:
    """An export. Piped to a file, it is UTF-8 whatever the console's encoding."""
    if sys.stdout.isatty():
        sys.stdout.write(text)
    else:
        sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.flush()


def report(problems: Sequence[Problem], wording: Wording = on_the_command_line) -> None:
    more = len(problems) - _MOST_PROBLEMS
    lines = problem_lines(problems[:_MOST_PROBLEMS], wording)
    if more > 0:
        lines.append(f"And {more} more.")
    complain(*lines)


def warn(problems: Sequence[Problem], wording: Wording = on_the_command_line) -> None:
    for problem in problems[:_MOST_PROBLEMS]:
        complain(Styled(f"Warning: {problem.worded(wording)}", "warning"))
    more = len(problems) - _MOST_PROBLEMS
    if more > 0:
        complain(f"And {counted(more, 'more warning')}.")


def _write(stream: TextIO, lines: Iterable[str | Styled | Figure], *, wrap: bool) -> None:
    colour = wants_colour(stream)
    out = []
    for line in lines:
        line = Styled(line) if isinstance(line, str) else line
        if isinstance(line, Figure):
            parts = _with_figure(line)
        else:
            parts = fitted(line.text) if wrap and line.wraps else [visible(line.text)]
        out += [(_coloured(part, line.style) if colour else part) + "\n" for part in parts]
    stream.write("".join(out))
    stream.flush()


def fitted(text: str, most: int = _WIDEST_PROSE) -> list[str]:
    """Prose, made harmless and wrapped to the terminal."""
    text = visible(text)
    columns = min(width(), most)
    columns -= min(columns // 2, _wide_characters(text))  # textwrap counts them as one column
    if len(text) <= columns:
        return [text]
    hanging = " " * (len(text) - len(text.lstrip(" -+")))
    return textwrap.wrap(
        text, columns, subsequent_indent=hanging, break_long_words=False, break_on_hyphens=False
    )


def _with_figure(line: Figure) -> list[str]:
    columns = min(line.width + 2, width(), 72)
    figure = str(line.figure)
    *first, last = fitted(f"  {line.label}", columns - len(figure) - 2)
    return [*first, last + figure.rjust(columns - len(last) - _wide_characters(last))]


def _wide_characters(text: str) -> int:
    if text.isascii():
        return 0
    return sum(1 for character in text if _is_wide(character))


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F")


def wants_colour(stream: TextIO) -> bool:
    # The old Windows console prints escape codes as they are; Windows Terminal sets WT_SESSION.
    capable = os.environ.get("TERM") != "dumb" and (os.name != "nt" or "WT_SESSION" in os.environ)
    return capable and stream.isatty() and not os.environ.get("NO_COLOR")


def _coloured(text: str, style: str) -> str:
    if style in ("", "bold"):
        text = re.sub(_RED_CARD, "\x1b[31m\\g<0>\x1b[39m", text)
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if style else text


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    if "\u2800" <= character <= "\u28ff":  # the chart's braille dots
        return ".", error.start + 1
    bare = unicodedata.normalize("NFKD", character)[0]
    unknown = "??" if _is_wide(character) else "?"
    return _STAND_INS.get(character, bare if bare.isascii() else unknown), error.start + 1
