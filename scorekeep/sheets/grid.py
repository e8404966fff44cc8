"""CSV text to rows of cells, and which row holds the names."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from scorekeep.model import limits
from scorekeep.model.names import folded
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.notation.values import whole_number

_TOTAL_LABELS = {"total", "totals", "sum", "final", "grand total", "final score", "total score"}
_SAMPLE = 20_000  # characters; enough to tell the delimiter


class Row(NamedTuple):
    number: int  # as a spreadsheet counts them
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_total(self) -> bool:
        first, last = (folded(self.filled[at]).rstrip(": ") for at in (0, -1))
        return first in _TOTAL_LABELS or last == "total"

    def fault(self, column: int | None, cause: str, remedy: str) -> Refusal:
        return self.located(unreadable("bad-sheet", cause, remedy), column)

    def located(self, refusal: Refusal, column: int | None) -> Refusal:
        return refusal.at(row=self.number, column=None if column is None else column + 1)


def read_rows(text: str) -> tuple[list[Row], str]:
    """The rows that are not empty, and the delimiter that separates their cells."""
    if stated := re.match(r'(?i)"?sep=([,;\t|])"?\n', text):  # Excel's own way to name it
        return _closed(_split(text, stated[1])[1:], stated[1]), stated[1]

    def evidence(delimiter: str) -> tuple[int, int]:
        wide = [row for row in _split(text[:_SAMPLE], delimiter) if len(row.cells) > 1]
        return sum(any(map(looks_like_score, row.cells)) for row in wide), len(wide)

    # A comma may be a decimal point, so a tie goes against it.
    delimiter = max("\t;,|", key=evidence)
    return _closed(_split(text, delimiter), delimiter), delimiter


def looks_like_score(cell: str) -> bool:
    return whole_number(cell) is not None and not re.fullmatch(r"0\d+", cell)  # 007 is a name


def header_index(rows: Sequence[Row]) -> int:
    """The names are in the last row of several cells before the scores begin."""
    wide = [at for at, row in enumerate(rows) if len(row.filled) > 1]
    if not wide:
        remedy = "Give each player a column, separated by commas, semicolons or tabs."
        raise unreadable("bad-sheet", "No row has two names in it.", remedy)

    def is_scores(row: Row) -> bool:
        return sum(map(looks_like_score, row.cells)) >= min(2, len(row.filled) / 2)

    # A title's second line may hold a number too ("Year, 2026"), but it is narrower than the sheet.
    if _has_narrow_title(rows, wide):
        wide = [at for at in wide if len(rows[at].filled) > 2]
    scores_begin = next((n for n, at in enumerate(wide) if n and is_scores(rows[at])), len(wide))
    header = rows[wide[scores_begin - 1]]
    if all(map(looks_like_score, header.filled[1:])) and is_scores(header):
        raise header.fault(
            None, "The scores have no names above them.", "Add a row with the players' names."
        )
    above = rows[wide[scores_begin - 2]] if scores_begin > 1 else None
    if above and len(above.filled) >= len(header.filled) and not _is_title_over(above, header):
        cause = f"The names could be in row {above.number} or in this one."
        raise header.fault(None, cause, "Correct this row's scores, or delete the title.")
    return wide[scores_begin - 1]


def _is_title_over(above: Row, header: Row) -> bool:
    """Whether a row as wide as the names is plainly a title with a comma in it."""
    prose = any(" " in cell or cell[0].isdigit() for cell in above.filled)
    return prose and all(cell[0].isalpha() and cell[-1].isalpha() for cell in header.filled)


def _has_narrow_title(rows: Sequence[Row], wide: Sequence[int]) -> bool:
    """Whether the first row of three cells or more is all words, as names are."""
    first = next((rows[at] for at in wide if len(rows[at].filled) > 2), None)
    later = [rows[at] for at in wide if first and rows[at].number > first.number]
    return bool(
        first
        and later
        and not any(map(looks_like_score, first.cells))
        and len(later[-1].filled) > 2
    )


def _split(text: str, delimiter: str) -> list[Row]:
    if any(
        line.count(delimiter) >= limits.SHEET_COLUMNS
        for line in io.StringIO(text)
        if line[limits.SHEET_COLUMNS :]
    ):
        raise _too_large(f"{limits.SHEET_COLUMNS:,} columns")
    rows: list[Row] = []
    cells_read = 0
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, typed in enumerate(reader, start=1):
            cells = [cell.strip().strip("\u200b\ufeff") for cell in typed]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(number, cells))
            cells_read += len(cells) or 1
            if cells_read > limits.SHEET_CELLS:
                raise _too_large(f"{limits.SHEET_CELLS:,} cells")
    except csv.Error as error:
        refusal = unreadable("bad-sheet", f"This is not CSV: {error}.", "Save the sheet as CSV.")
        raise refusal.at(line=reader.line_num) from None
    return rows


def _closed(rows: list[Row], delimiter: str) -> list[Row]:
    """The same rows, unless a quotation mark left open has swallowed some."""
    for row in rows:
        for column, cell in enumerate(row.cells):
            inner_rows = (line.split(delimiter) for line in cell.split("\n")[1:])
            if any(len(cells) > 1 and any(map(looks_like_score, cells)) for cells in inner_rows):
                cause = "A quotation mark opens here, and takes in the scores below."
                raise row.fault(column, cause, "Close it, or delete it.")
    return rows


def _too_large(limit: str) -> Refusal:
    cause = f"The sheet is past the limit of {limit}."
    return unreadable("too-large", cause, "Keep one game to a sheet.")
