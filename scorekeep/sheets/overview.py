"""What is in a sheet's columns, with no guess at what they mean."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from scorekeep.model.names import folded
from scorekeep.notation.values import whole_number
from scorekeep.sheets import cells
from scorekeep.sheets.grid import Row, cells_by_column
from scorekeep.sheets.shape import under_titles

_VALUES_SHOWN = 3


class Column(NamedTuple):
    number: int  # as a spreadsheet counts them
    title: str
    called: str  # in an option: its title if that is its own, or else "column 3"
    first_values: list[str]
    sum: int | Decimal | None  # if it is a column of figures


def overview(grid: list[Row]) -> list[Column]:
    if not grid:
        return []
    _, header, body = under_titles(grid)
    return _columns(header, [row for row in body if not cells.says_total(row.filled[0])])


def figures_among(header: Row, rows: Sequence[Row], used: Collection[int]) -> list[Column]:
    """The columns of figures, apart from those that are used."""
    return [column for column in _columns(header, rows, used) if column.sum is not None]


def _columns(header: Row, rows: Sequence[Row], but: Collection[int] = ()) -> list[Column]:
    under = cells_by_column(rows)
    titles = {at: cells.name_of(cell) for at, cell in enumerate(header.cells) if cell}
    counts = Counter(map(folded, titles.values()))
    columns = []
    for at in sorted({*under, *titles}.difference(but)):
        title = titles.get(at, "")
        called = title if counts[folded(title)] == 1 else f"column {at + 1}"
        first_values = [cell.replace(cells.NO_VALUE, "=") for cell in under[at][:_VALUES_SHOWN]]
        columns.append(Column(at + 1, title, called, first_values, _sum(under[at])))
    return columns


def _sum(column: Sequence[str]) -> int | Decimal | None:
    filled = [cell for cell in column if not cells.is_blank(cell)]
    figures = [figure for figure in map(_figure, filled) if figure is not None]
    return sum(figures) if figures and 2 * len(figures) >= len(filled) else None


@lru_cache(maxsize=4096)
def _figure(cell: str) -> int | Decimal | None:
    number = whole_number(cells.signed(cell))
    if number is None and re.fullmatch(r"-?[0-9]{1,15}\.[0-9]{1,20}", cell):
        return round(Decimal(cell), 2) if cell[-3:].isdigit() else Decimal(cell)
    return number
