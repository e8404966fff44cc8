"""Scores that are kept like a diary, in blocks under dates, and not as one table."""

import re
from collections.abc import Sequence
from itertools import pairwise

from scorekeep.sheets.dates import is_day
from scorekeep.sheets.grid import Row

_ROWS_SEEN = 200
_WORDS_SEEN = 12


def block_headings(grid: Sequence[Row]) -> list[Row]:
    """The rows that hold a date and head some undated scores, if there are several."""
    rows = grid[:_ROWS_SEEN]
    dated = [at for at, row in enumerate(rows) if _has_a_date(row)]
    headings = [
        rows[start]
        for start, end in pairwise([*dated, len(rows)])
        if not _has_scores(rows[start]) and any(map(_has_scores, rows[start + 1 : end]))
    ]
    # In a table with a column of dates, a week with no game is a date alone too.
    in_a_table = any(_has_scores(rows[at]) for at in dated)
    return headings if len(headings) > 1 and not in_a_table else []


def _words(row: Row) -> list[str]:
    return [word.strip(":=#*()[]") for word in " ".join(row.filled).split()[:_WORDS_SEEN]]


def _has_a_date(row: Row) -> bool:
    words = _words(row)
    return any(
        is_day(word) or is_day(" ".join(words[at : at + 2])) for at, word in enumerate(words)
    )


def _has_scores(row: Row) -> bool:
    """Whether it has figures besides a date's. Where there is a date, those are later cells."""
    if not _has_a_date(row):
        return bool(re.search(r"\d", " ".join(row.filled)))
    return sum(bool(re.fullmatch(r"-?\d+", cell)) for cell in row.filled[1:]) > 1
