"""A sheet's rows to its players and rounds. Whatever could be read two ways is refused."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeep.model.problems import unreadable
from scorekeep.sheets import columns, figures, long, rounds, shape
from scorekeep.sheets.cells import BLANK_IS_AWAY, NOT_AVAILABLE, round_number
from scorekeep.sheets.choices import UNCLEAR, Blank
from scorekeep.sheets.grid import Row
from scorekeep.sheets.overview import Column, figures_among, overview


class Sheet(NamedTuple):
    table: columns.Table
    rows: rounds.SortedRows
    players: list[str]
    rounds: list[dict[str, int]]  # or in a season, games; without those who were away
    checked: set[Row | int]  # the rows and columns of totals that were found to agree
    left_out: list[Column]  # the columns of figures that were not read
    side_table: int | None  # the empty column beyond which nothing was read


def read_sheet(
    grid: list[Row],
    seats: range,
    *,
    players: Sequence[str] = (),
    blank: Blank | None = None,
    running: bool | None = None,
    season: bool = False,
    long_titles: Sequence[str] = (),
) -> Sheet:
    # The shape: where the names are, and which columns are players.
    side_table = None
    left_out: list[Column] = []
    if long_titles and grid:
        arranged, everyone, left_out = long.gathered(grid, long_titles, season)
        players = players or everyone
    else:
        if players and (side_table := shape.side_table(grid, players)):
            beside = (column for column in overview(grid) if column.number > side_table)
            left_out = [column for column in beside if column.sum is not None]
            grid = shape.left_of(grid, side_table)
        arranged = shape.arrange(grid, players)
    table = _with_na_emptied(columns.find_columns(arranged, seats, players, season=season))
    blank = blank or ("away" if season or BLANK_IS_AWAY in table.export_facts else None)

    # The rounds: which rows they are, and in what order.
    rows = rounds.in_playing_order(table, season=season)
    if not (rows.rounds or rows.totals):
        cause = "There are no scores under the names."
        raise unreadable(UNCLEAR, cause, "Give a row for each round.")
    if not players:
        columns.check_all_are_players(table, rows.rounds)
    if not (season or ((blank == "away" or table.is_export) and len(seats) > 1)):
        columns.check_count(table, seats)
    rows = rounds.without_totals(table, rows, running=bool(running))

    # The figures: each round's scores, and whether all else agrees with them.
    start = figures.head_starts(table, rows.head_start)
    scores = figures.each_round(table, rows.rounds, start if running else None)
    if not (players or table.is_export or season) and len(table.players) in seats:
        figures.check_independent(table, scores)
    figures.check_blanks(table, rows.rounds, are_allowed=bool(blank))
    checked = figures.check_totals(table, rows.rounds, [start, *scores], rows.totals, bool(running))
    by_name = list(figures.by_name(table, rows.rounds, scores, seats, blank == "away"))
    if running is None and not (season or table.is_export):
        figures.check_not_running(table, rows.rounds, scores, checked)
    left_out = [*_left_out(table, rows, checked, long_titles), *left_out]
    return Sheet(table, rows, table.names, by_name, checked, left_out, side_table)


def _with_na_emptied(table: columns.Table) -> columns.Table:
    """Only under the titles, and not in a note, does NA stand for nothing."""

    def emptied(row: Row) -> Row:
        if NOT_AVAILABLE.isdisjoint(row.cells):
            return row
        kept = (
            "" if cell in NOT_AVAILABLE and at != table.note else cell
            for at, cell in enumerate(row.cells)
        )
        return row._replace(cells=tuple(kept))

    return table._replace(body=[row for row in map(emptied, table.body) if any(row.cells)])


def _left_out(
    table: columns.Table,
    rows: rounds.SortedRows,
    checked: set[Row | int],
    long_titles: Sequence[str],
) -> list[Column]:
    used = {*table.players, *(at for at in checked if isinstance(at, int))}
    used.update(at for at in (table.note, rows.date_column) if at is not None)
    if long_titles:
        used.update(range(len(long_titles) - 2))  # those that say which round a row is of
    numbers = list(range(1, len(rows.rounds) + 1))
    for at in table.numberings[:9]:
        if [round_number(row.cell(at)) for row in rows.rounds] == numbers:
            used.add(at)
    return figures_among(table.header, rows.rounds, used)
