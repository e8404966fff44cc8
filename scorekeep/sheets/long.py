"""A sheet with a row for each player, made into the usual grid."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from scorekeep.model.english import listed, quoted
from scorekeep.model.names import folded
from scorekeep.model.problems import unreadable
from scorekeep.sheets import cells, dates
from scorekeep.sheets.cells import as_title, kind_of_column, mostly
from scorekeep.sheets.figures import number_in
from scorekeep.sheets.grid import Row
from scorekeep.sheets.overview import Column, figures_among
from scorekeep.sheets.shape import Arranged, column_number, columns_called, without_titles

ONE_GAME_ONLY = "The rounds of several games are not read: keep one game to a sheet."


class _Columns(NamedTuple):
    keys: list[int]
    name: int
    score: int
    day: int | None  # if it too tells games apart


class _Group(NamedTuple):
    """The rows of one round or game."""

    first: Row
    scores: dict[str, str]  # by folded name


class Gathered(NamedTuple):
    arranged: Arranged
    players: list[str]
    left_out: list[Column]


def gathered(rows: list[Row], titles: Sequence[str], season: bool) -> Gathered:
    if len(titles) < 3:
        cause = "A sheet with a row for each player needs three titles."
        remedy = "Give the titles for the round, the name and the score, as in Round,Player,Score."
        raise unreadable("usage", cause, remedy)
    top = _header(rows, titles)
    *keys, name, score = columns_called(top, titles, rows)
    if cells.looks_like_score(top.cell(score)) and column_number(titles[-1]) is not None:
        top = without_titles(top)
    above = [row for row in rows if row.number < top.number]
    below = [row for row in rows[len(above) :] if row is not top]
    day = _day_column(top, below, [*keys, name, score])
    columns = _Columns(keys, name, score, day if season else None)
    filled = [row.cell(score) for row in below[:50] if not cells.is_blank(row.cell(score))]
    if mostly(cells.is_name, filled):
        raise top.doubt(score, f"{quoted(titles[-1])} holds words, not scores.")
    groups, names, skipped = _grouped(top, below, columns)

    dated = (at for at, title in enumerate(top.cells) if kind_of_column(title) == "date")
    labels = list(dict.fromkeys([*keys, *dated, *([] if day is None else [day])]))
    header = Row(top.number, (*map(top.cell, labels), *map(as_title, names.values())), "group")
    grid = []
    for first, scores in groups:
        figures = (scores.get(name, "") for name in names)
        grid.append(Row(first.number, (*map(first.cell, labels), *figures), "group", first.order))
    body = grid if season else _in_order(grid, len(keys) - 1)
    unread = set(skipped)
    scored = [row for row in below if row not in unread]
    left_out = figures_among(top, scored, used={*labels, name, score})
    return Gathered(Arranged([*above, *skipped], header, body), list(names.values()), left_out)


def _header(rows: Sequence[Row], titles: Sequence[str]) -> Row:
    """The first row that has the most of these titles."""
    wanted = {folded(title) for title in titles if column_number(title) is None}
    for row in rows:
        if len(row.filled) > 1 and wanted <= set(map(folded, row.cells)):
            return row
    return max(rows, key=lambda row: len(wanted & set(map(folded, row.cells))))


def _day_column(header: Row, rows: Sequence[Row], taken: Sequence[int]) -> int | None:
    for at in range(len(header.cells)):
        filled = [row.cell(at) for row in rows[:50] if row.cell(at)]
        is_free = at not in taken and kind_of_column(header.cell(at)) != "note"
        if is_free and (folded(header.cell(at)) == "date" or mostly(dates.is_day, filled)):
            return at
    return None


def _grouped(
    header: Row, rows: Sequence[Row], columns: _Columns
) -> tuple[list[_Group], dict[str, str], list[Row]]:
    """The groups, the players by their folded names, and the rows that are nobody's score."""
    groups: dict[Hashable, _Group] = {}
    names: dict[str, str] = {}
    skipped = []
    days: dict[tuple[str, ...], Hashable] = {}  # a date may be in a game's first row alone
    for row in rows:
        name, score = row.cell(columns.name), row.cell(columns.score)
        is_heading = len(row.filled) < 2 or row.cells == header.cells
        if is_heading or _is_sum(row, name) or not (name or score):
            skipped.append(row)
            continue
        for at in (*columns.keys, columns.name):
            if not row.cell(at):
                remedy = "Every row needs its own round or game, and its own name, so fill it in."
                raise row.doubt(at, "This cell is empty.", remedy)
        number_in(row, columns.score, name)  # while a fault can still be given its place
        key = tuple(folded(row.cell(at)) for at in columns.keys)
        if dates.may_be_day(day := row.cell(columns.day)):
            days[key] = dates.days_in(day) or folded(day)
        group = groups.setdefault((days.get(key), key), _Group(row, {}))
        if folded(name) in group.scores:
            cause = f"{quoted(name)} is there twice for {listed(map(quoted, key))}."
            remedy = f"Correct it, or give each round or game its own number. {ONE_GAME_ONLY}"
            raise row.doubt(columns.name, cause, remedy)
        names.setdefault(folded(name), cells.name_of(name))
        group.scores[folded(name)] = score
    return list(groups.values()), names, skipped


def _is_sum(row: Row, name: str) -> bool:
    """Whether it says Total in place of a name, or anywhere if it has no name."""
    totals = filter(cells.says_total, [name] if name else row.filled)
    return any(not (label.startswith("'") or cells.without_total(label)) for label in totals)


def _in_order(grid: list[Row], column: int) -> list[Row]:
    """By round number, since the rows may have been sorted by player."""
    numbers = [cells.round_number(row.cell(column)) for row in grid]
    first = {number: at for at, number in reversed(list(enumerate(numbers)))}
    for at, number in enumerate(numbers):
        if number is not None and first[number] < at:
            cause = f"Number {number} comes again here, so the sheet holds several games."
            raise grid[at].doubt(None, cause, ONE_GAME_ONLY)
    if None in numbers:
        return grid
    in_order = sorted(grid, key=lambda row: cells.round_number(row.cell(column)) or 0)
    return [row._replace(order=at) for at, row in enumerate(in_order, start=1)]
