"""What the user says about a sheet."""

import csv
import io
from collections.abc import Sequence
from typing import Literal, NamedTuple

from scorekeep.model.english import one_line

Blank = Literal["zero", "away"]

# The codes of the refusals that a choice may answer. Any other is a fault in the sheet itself.
UNCLEAR = "unclear-sheet"
EMPTY_CELLS = "empty-cells"
MAYBE_RUNNING = "maybe-running"
DOUBTS = (UNCLEAR, EMPTY_CELLS, MAYBE_RUNNING)


class Choices(NamedTuple):
    long_titles: Sequence[str] = ()
    players: Sequence[str] = ()
    blank: Blank | None = None
    running: bool | None = None  # None if it was not said
    season: bool = False


def titles_in(typed: str | None) -> tuple[str, ...]:
    titles = next(csv.reader([one_line(typed or "")], skipinitialspace=True))
    return tuple(filter(None, titles))


def as_typed(titles: Sequence[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(map(one_line, titles))
    return line.getvalue()
