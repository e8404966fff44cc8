"""A second table, such as one of statistics, to the right of the scores."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeep.model.names import folded
from scorekeep.sheets import cells
from scorekeep.sheets.cells import is_figures, is_name, kind_of_column, looks_like_score, mostly
from scorekeep.sheets.grid import Columns, Row, cells_by_column

_ROWS_SEEN = 60
_COLUMNS_SEEN = 300


class SideTable(NamedTuple):
    column: int  # its first
    has_labels: bool  # without them, it could also be a player who missed most rounds


def side_table(grid: Sequence[Row]) -> SideTable | None:
    """It starts after two players or more: at a column of labels, or at a short one after a gap."""
    columns = cells_by_column(grid[:_ROWS_SEEN])
    heights: list[int] = []  # of the players' columns so far
    for at in sorted(columns)[:_COLUMNS_SEEN]:
        if len(heights) > 1:
            has_labels = _is_labels(columns[at]) and _is_figures(columns[at + 1])
            is_apart = not columns[at - 1] and 2 * len(columns[at]) <= max(heights)
            if (has_labels or is_apart) and not _belongs_to_the_rounds(columns, at):
                return SideTable(at, has_labels)
        if _is_a_player(columns[at]):
            heights.append(len(columns[at]))
    return None


def left_of(grid: Sequence[Row], column: int) -> list[Row]:
    rows = []
    for row in grid:
        kept = list(row.cells[:column])
        while kept and not kept[-1]:
            kept.pop()
        if kept:
            rows.append(Row(row.number, tuple(kept), row.kind, row.order))
    return rows


def without_side_table(grid: list[Row], players: Sequence[str]) -> tuple[list[Row], int | None]:
    """The grid without any table beside these players, and the column where that started."""
    if side := side_table(grid):
        rest = left_of(grid, side.column)
        titles = {folded(cells.name_of(cell)) for row in rest[:_ROWS_SEEN] for cell in row.cells}
        if titles.issuperset(map(folded, players)):
            return rest, side.column
    return grid, None


def _is_a_player(filled: Sequence[str]) -> bool:
    first_score = next((at for at, cell in enumerate(filled) if looks_like_score(cell)), 0)
    title = filled[first_score - 1] if first_score else ""
    return is_name(title) and not cells.is_occasion(title) and _is_figures(filled[first_score:])


def _is_labels(filled: Sequence[str]) -> bool:
    """Words that are each there once, as a dealer's name would not be."""
    are_words = not any(map(is_figures, filled))
    return are_words and len(set(filled)) == len(filled) and kind_of_column(filled[0]) != "other"


def _is_figures(filled: Sequence[str]) -> bool:
    return mostly(is_figures, filled[1:] or filled)


def _belongs_to_the_rounds(columns: Columns, start: int) -> bool:
    """Whether their numbers, dates or notes are in this column or a later one."""
    titles = (filled[0] for at, filled in columns.items() if at >= start and filled)
    return any(
        kind_of_column(title) in ("note", "date") or folded(title) == folded(cells.ROUND)
        for title in titles
    )
