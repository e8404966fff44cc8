"""A sheet's rows to its players and rounds. Whatever could be read two ways is refused."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeep.model.problems import Faults, unreadable
from scorekeep.sheets import beside, columns, figures, long, long_layout, rounds, shape
from scorekeep.sheets.cells import BLANK_IS_AWAY
from scorekeep.sheets.choices import Blank
from scorekeep.sheets.grid import Row


class Sheet(NamedTuple):
    table: columns.Table
    rows: rounds.SortedRows
    players: list[str]
    rounds: list[dict[str, int]]  # or in a season, games; without those who were away
    checked: set[Row | int]  # the rows and columns of totals that were found to agree
    side_table: int | None = None  # the first column of a second table, which was skipped
    is_whole: bool = True  # or else only its first rows were read


def read_sheet(
    grid: list[Row],
    seats: range,
    *,
    players: Sequence[str] = (),
    blank: Blank | None = None,
    running: bool = False,
    season: bool = False,
    long_titles: Sequence[str] = (),
    most_rows: int | None = None,
) -> Sheet:
    """With `most_rows`, a longer sheet is read only that far, and its totals are not checked."""
    # The shape: where the names are, and which columns are players.
    side_table = None
    if long_titles and grid:
        arranged, everyone = long.gathered(grid, long_titles, season)
        players = players or everyone
    elif players:
        grid, side_table = beside.without_side_table(grid, players)
        arranged = shape.arrange(grid, players)
    elif layout := long_layout.find_layout(grid):
        raise layout.refusal()
    else:
        arranged = shape.arrange(grid, players)
    table = columns.find_columns(arranged, seats, players, season=season)
    blank = blank or ("away" if season or BLANK_IS_AWAY in table.export_facts else None)

    # The rounds: which rows they are, and in what order.
    rows = rounds.in_playing_order(table, season=season, most_rows=most_rows)
    if not (rows.rounds or rows.totals):
        cause = "There are no scores under the names."
        raise unreadable("bad-sheet", cause, "Give a row for each round.")
    if not players:
        columns.check_no_text(table, rows.rounds)
    if not (season or ((blank == "away" or table.is_export) and len(seats) > 1)):
        if len(table.players) > seats[-1] and not players:
            figures.check_columns(table, rows.rounds)  # which may tell which is one too many
        columns.check_count(table, rows.rounds, seats)
    rows = rounds.without_totals(table, rows, running=running)
    is_whole = most_rows is None or len(table.body) <= most_rows
    totals = rows.totals if is_whole else []

    # The figures: each round's scores, and whether all else agrees with them.
    start = figures.head_starts(table, rows.head_start)
    scores = figures.each_round(table, rows.rounds, start if running else None)
    questions = Faults()  # asked together, so that one more try is enough
    with questions:
        if not (players or table.is_export or season) and len(table.players) in seats:
            figures.check_independent(table, scores)
    with questions:
        figures.check_blanks(table, rows.rounds, are_allowed=bool(blank))
    questions.refuse()
    checked = figures.check_totals(table, rows.rounds, [start, *scores], totals, running)
    by_name = figures.by_name(table, rows.rounds, scores, seats, blank == "away", season)
    return Sheet(table, rows, table.names, list(by_name), checked, side_table, is_whole)
