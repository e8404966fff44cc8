"""Where a sheet's names are. A sheet with its players in rows is turned on its side."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from scorekeep.model import limits
from scorekeep.model.english import counted, quoted
from scorekeep.model.names import folded
from scorekeep.model.problems import unreadable
from scorekeep.sheets import cells
from scorekeep.sheets.cells import is_name, is_number_or_date, looks_like_score, name_of
from scorekeep.sheets.grid import Row, rows_of, too_large

COLUMN_FOR_EACH = "A sheet needs a column for each player"
_ROWS_SEEN = 60  # among which the titles are looked for


class Arranged(NamedTuple):
    titles: list[Row]
    header: Row
    body: list[Row]


def arrange(rows: list[Row], players: Sequence[str]) -> Arranged:
    wide = [row for row in rows if len(row.filled) > 1]
    if not wide:
        cause = "No row has two cells. Spaces do not separate cells."
        remedy = f"{COLUMN_FOR_EACH}, between commas, semicolons or tabs."
        raise unreadable("bad-sheet", cause, remedy)
    if any(column_number(name) is not None for name in players):
        return under_titles(rows)
    # A title's second line may hold a number too ("Year, 2026"), but it is narrower than the sheet.
    first = next((row for row in wide if len(row.filled) > 2), wide[0])
    top = next((row for row in wide if len(row.cells) > 2), wide[0])  # its corner may be empty
    titles = []
    if _has_players_in_rows([row for row in wide if row.number >= top.number]):
        titles = [row for row in rows if not top.number <= row.number <= wide[-1].number]
        rows = _turned([row for row in rows if top.number <= row.number <= wide[-1].number])
        wide = [row for row in rows if len(row.filled) > 1] or rows
    elif not any(map(looks_like_score, first.cells)) and len(wide[-1].filled) > 2:
        wide = [row for row in wide if row.number >= first.number]
    wanted = set(map(folded, players))
    named = (
        row for row in wide if wanted and wanted <= {folded(name_of(cell)) for cell in row.cells}
    )
    at = rows.index(header := next(named, None) or _header(wide))
    if at and _repeats_a_name(header):
        return Arranged([*titles, *rows[: at - 1]], _merged(rows[at - 1], header), rows[at + 1 :])
    return Arranged([*titles, *rows[:at]], header, rows[at + 1 :])


def under_titles(rows: list[Row]) -> Arranged:
    """The sheet as it lies. Its titles are just above its first figures, or else are all empty."""
    wide = [row for row in rows[:_ROWS_SEEN] if len(row.filled) > 1] or rows[:1]
    if len(wide[-1].cells) > 2:  # "Year, 2026" is narrower than the table
        wide = wide[next(at for at, row in enumerate(wide) if len(row.cells) > 2) :]
    with_figures = (at for at, row in enumerate(wide) if any(map(cells.is_figures, row.cells)))
    with_scores = (at for at, row in enumerate(wide) if any(map(looks_like_score, row.cells)))
    start = next(with_scores, None)
    start = next(with_figures, 1) if start is None else start
    top = rows.index(wide[max(0, start - 1)])
    if start or (_has_players_in_rows(wide) and _labels_rounds(wide[0].filled[1:])):
        return Arranged(rows[:top], rows[top], rows[top + 1 :])
    return Arranged(rows[:top], without_titles(rows[top]), rows[top:])


def without_titles(first: Row) -> Row:
    """The header of a sheet that starts with its scores."""
    return first._replace(cells=("",) * len(first.cells))


def column_number(name: str) -> int | None:
    """The place, from 0, of a column that is called "column 3" for want of a title of its own."""
    found = re.fullmatch(r"column ([1-9]\d{0,4})", folded(name))
    return int(found[1]) - 1 if found else None


def columns_called(header: Row, named: Sequence[str], rows: Sequence[Row]) -> list[int]:
    """By title or by number."""
    titles = [folded(name_of(cell)) for cell in header.cells]
    width = max(len(row.cells) for row in (header, *rows))
    columns = []
    for name in named:
        count, number = titles.count(folded(name)), column_number(name)
        if count == 1:
            columns.append(titles.index(folded(name)))
        elif number is None:
            cause = f"{quoted(name)} is the title of {counted(count, 'column')}."
            raise header.doubt(None, cause)
        elif number >= width:
            raise header.doubt(None, f"There is no column {number + 1}.")
        else:
            columns.append(number)
    return columns


def side_table(rows: Sequence[Row], players: Sequence[str]) -> int | None:
    """The first empty column to the right of these players, if none beyond it is the rounds'."""
    numbers = [at for at in map(column_number, players) if at is not None]
    wanted = {folded(name) for name in players if column_number(name) is None}
    for row in rows[:_ROWS_SEEN]:
        titles = [folded(name_of(cell)) for cell in row.cells]
        if len(row.filled) > 1 and wanted.issubset(titles):
            last = max([*numbers, *map(titles.index, wanted)])
            used = {at for each in rows for at, cell in enumerate(each.cells) if cell}
            gap = next((at for at in range(last + 1, max(used)) if at not in used), None)
            beyond = filter(None, row.cells[gap:])
            is_ours = any(cells.kind_of_column(title) in ("note", "date") for title in beyond)
            return None if is_ours or cells.ROUND in row.cells[gap:] else gap
    return None


def left_of(rows: Sequence[Row], column: int) -> list[Row]:
    cut = (row._replace(cells=row.cells[:column]) for row in rows)
    return [row for row in cut if row.filled]


def _repeats_a_name(header: Row) -> bool:
    names = list(filter(is_name, header.filled))
    return len(set(names)) < len(names)


def _merged(above: Row, header: Row) -> Row:
    """Each name stands over a score and a total, and only the first of its cells holds it."""
    titles, owner = [], ""
    for at, title in enumerate(header.cells):
        owner = above.cell(at) or owner
        if title and header.cells.count(title) > 1 and is_name(owner):
            title = f"{owner} total" if cells.kind_of_column(title) == "total" else owner
        titles.append(title or above.cell(at))
    return header._replace(cells=tuple(titles))


def _is_scores(row: Row) -> bool:
    """Dates count towards it, so that one bad cell does not make a round look like names."""
    scores = sum(looks_like_score(cell) or cells.is_blank(cell) for cell in row.filled)
    dates = sum(map(cells.is_date, row.filled[:2]))
    return scores > 0 and scores + dates >= min(2, len(row.filled) / 2)


def _has_players_in_rows(rows: Sequence[Row]) -> bool:
    """Whether the top row has figures, and the other rows start with words."""
    starts = (row.filled[0] for row in rows if any(map(looks_like_score, row.filled[1:])))
    return (
        any(map(is_number_or_date, rows[0].filled))
        and (
            len(rows[0].cells) > 2 or cells.round_number(rows[0].cell(1)) == 1
        )  # not "Mille, 2026"
        and not any(is_number_or_date(row.filled[0]) for row in rows[1:])
        and len(set(filter(is_name, starts))) > 1
    )


def _turned(rows: list[Row]) -> list[Row]:
    top = rows[0]
    if max(len(row.cells) for row in rows) * rows[-1].number > limits.SHEET_CELLS:
        raise too_large(f"{limits.SHEET_CELLS:,} cells")
    # Before a row of round numbers, "Player" is a heading and not a name.
    corner, *labels = top.filled
    if is_name(corner) and _labels_rounds(labels):
        top = top._replace(cells=tuple("" if cell == corner else cell for cell in top.cells))
    by_number = {row.number: row.cells for row in (top, *rows[1:])}
    grid = (by_number.get(number, ()) for number in range(1, rows[-1].number + 1))
    return rows_of(zip_longest(*grid, fillvalue=""), are_columns=True)


def _labels_rounds(labels: Sequence[str]) -> bool:
    counts_up = list(filter(None, map(cells.round_number, labels)))[:2] in ([1], [1, 2])
    return counts_up or not any(map(looks_like_score, labels))


def _header(rows: Sequence[Row]) -> Row:
    """The names are in the last row of several cells before the scores begin."""
    scores_begin = next((at for at, row in enumerate(rows) if at and _is_scores(row)), len(rows))
    *above, header = rows[:scores_begin]
    if all(map(looks_like_score, header.filled[1:])) and _is_scores(header):
        remedy = f"{COLUMN_FOR_EACH}, with their name at the top."
        raise header.doubt(None, "The scores have no names above them.", remedy)
    has_rival = above and len(above[-1].filled) >= len(header.filled)
    if has_rival and not (_is_title_over(above[-1], header) or _repeats_a_name(header)):
        cause = f"The names could be in {above[-1].name.lower()} or in this one."
        raise header.doubt(None, cause, "If these are scores, correct them.")
    return header


def _is_title_over(above: Row, header: Row) -> bool:
    """Whether a row as wide as the names is plainly a title with a comma in it."""
    prose = any(" " in cell or cell[0].isdigit() for cell in above.filled)
    return prose and all(cell[0].isalpha() and cell[-1].isalpha() for cell in header.filled)
