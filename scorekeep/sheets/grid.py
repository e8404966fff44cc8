"""Rows of cells, and how to get them from CSV."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from scorekeep.model import limits
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.sheets.cells import is_blank, looks_like_score, name_of
from scorekeep.sheets.choices import UNCLEAR

_SAMPLE = 20_000  # characters; enough to tell the delimiter

Columns = defaultdict[int, list[str]]


class Row(NamedTuple):
    number: int  # as a spreadsheet counts them
    cells: Sequence[str]
    # A sheet may have its players in rows, or each round in a group of rows.
    kind: Literal["row", "column", "group"] = "row"
    order: int = 0  # in which they were played

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [*filter(None, self.cells)]

    @property
    def name(self) -> str:
        return f"{'Column' if self.kind == 'column' else 'Row'} {self.number}"

    def fault(
        self, at: int | None, cause: str, remedy: str, title: str = "", code: str = "bad-sheet"
    ) -> Refusal:
        return self.located(unreadable(code, cause, remedy), at, title)

    def doubt(
        self, at: int | None, cause: str, remedy: str = "Say what the sheet holds."
    ) -> Refusal:
        """What may be no fault, if the sheet has another shape than it was taken to have."""
        return self.fault(at, cause, remedy, code=UNCLEAR)

    def located(self, refusal: Refusal, column: int | None, title: str = "") -> Refusal:
        refusal = refusal.of(name_of(title)[: limits.NAME_LENGTH])
        along, across = self.number, None if column is None or self.kind == "group" else column + 1
        if self.kind == "column":
            return refusal.at(row=across, column=along)
        return refusal.at(row=along, column=across)


def rows_of(grid: Iterable[Sequence[str]], *, are_columns: bool = False) -> list[Row]:
    """The rows that are not empty."""
    rows = []
    cells_read = 0
    for number, typed in enumerate(grid, start=1):
        cells = [cell.strip().strip("\u200b\ufeff") for cell in typed]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells), "column" if are_columns else "row", number))
        cells_read += len(cells) or 1
        if cells_read > limits.SHEET_CELLS:
            raise too_large(f"{limits.SHEET_CELLS:,} cells")
    return rows


def cells_by_column(rows: Iterable[Row]) -> Columns:
    """Each column's filled cells, from the top."""
    columns = Columns(list)
    for row in rows:
        for column, cell in enumerate(row.cells):
            if cell:
                columns[column].append(cell)
    return columns


def too_large(limit: str) -> Refusal:
    cause = f"The sheet is past the limit of {limit}."
    return unreadable("too-large", cause, "Split it into smaller sheets.")


def read_csv(text: str) -> list[Row]:
    if stated := re.match(r'(?i)"?sep=([,;\t|])"?\n', text):  # Excel's own way to name it
        return _closed(_split(text, stated[1])[1:], stated[1])

    def evidence(delimiter: str) -> tuple[int, int]:
        wide = [row for row in _split(text[:_SAMPLE], delimiter) if len(row.cells) > 1]
        return sum(any(map(looks_like_score, row.cells)) for row in wide), len(wide)

    # A comma may be a decimal point, so a tie goes against it.
    delimiter = max("\t;,|", key=evidence)
    return _closed(_split(text, delimiter), delimiter)


def _split(text: str, delimiter: str) -> list[Row]:
    long_lines = (line for line in io.StringIO(text) if line[limits.SHEET_COLUMNS :])
    if any(line.count(delimiter) >= limits.SHEET_COLUMNS for line in long_lines):
        raise too_large(f"{limits.SHEET_COLUMNS:,} columns")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        return rows_of(reader)
    except csv.Error as error:
        refusal = unreadable("bad-sheet", f"This is not CSV: {error}.", "Save the sheet as CSV.")
        raise refusal.at(line=reader.line_num) from None


def _closed(rows: list[Row], delimiter: str) -> list[Row]:
    """The same rows, unless a quotation mark left open has swallowed some."""
    for row in rows:
        for column, cell in enumerate(row.cells):
            for cells in (line.split(delimiter) for line in cell.split("\n")[1:]):
                figures = sum(looks_like_score(each) or is_blank(each) for each in cells)
                if len(cells) >= column and figures > 1 and any(map(looks_like_score, cells)):
                    cause = "A quotation mark opens here, and takes in the scores below."
                    raise row.fault(column, cause, "Close it, or delete it.")
    return rows
