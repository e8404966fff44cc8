"""How a sheet was read: what was skipped, what was checked, and what looks doubtful."""

from collections.abc import Iterator

from scorekeep.model.english import quoted
from scorekeep.model.problems import Problem
from scorekeep.sheets.cells import is_game, is_hand, is_name
from scorekeep.sheets.grid import Row
from scorekeep.sheets.overview import Column
from scorekeep.sheets.reader import Sheet

_MOST_LISTED = 20
_VERDICTS = {True: "it agrees, and is not counted", False: "it was neither checked nor counted"}


def remarks_on(sheet: Sheet) -> Iterator[str]:
    table, rows, header = sheet.table, sheet.rows, sheet.table.header
    unused = {*table.skipped, *table.labels}.difference(table.numberings, [rows.date_column])
    summed = {"", *(column.title for column in sheet.left_out)}
    # With a row for each player, the only labels are those that the user named.
    titles = (header.cell(at) for at in sorted(unused) if header.kind != "group")
    no_players = [quoted(title) for title in titles if title not in summed]
    totals = [(quoted(header.cell(at)), at in sheet.checked) for at in table.running_totals]
    totals += [(row.name, row in sheet.checked) for row in rows.totals]
    skipped = sorted([*table.titles, *rows.skipped])
    with_scores = set(filter(table.has_scores_in, rows.skipped))
    undated = [row for row in rows.rounds if is_name(row.cell(rows.date_column))]
    for remarks in (
        ["The players are in rows."] if header.kind == "column" else [],
        [] if sheet.side_table is None else [_side_table(sheet.side_table)],
        ["The newest date is first, so the rows were reversed."] if rows.dates == "fall" else [],
        [_skipped(row, has_scores=row in with_scores) for row in skipped],
        [f"{Row(n, (), header.kind).name} is empty, and was skipped." for n in _empty(sheet)],
        [f"{row.name} has a word for its date, and was counted." for row in undated],
        [f"{title} was skipped: it is no player." for title in no_players],
        [f"{name} is a total: {_VERDICTS[is_checked]}." for name, is_checked in totals],
    ):
        yield from remarks[:_MOST_LISTED]
        if more := len(remarks[_MOST_LISTED:]):
            yield f"And {more:,} more like that."
    # However many there are, since any of them may be a player.
    yield from (_left_out(column, header, sheet.players) for column in sheet.left_out)


def warnings_on(sheet: Sheet) -> Iterator[Problem]:
    if sheet.rows.dates == "mixed":
        cause = "The dates are in mixed order, and the rows were read as they stand."
        yield Problem("mixed-dates", cause, "Check their order.")
    # A last row after an empty one is often a total, even when it does not add up.
    empty, rounds = set(_empty(sheet)), sorted(sheet.rows.rounds)
    spaced = [row.number - 1 in empty for row in rounds[1:]]
    if spaced and spaced[-1] and not (spaced[1:] and all(spaced)):
        cause = f"{rounds[-1].name} stands apart from the others, and was counted like them."
        yield Problem("row-apart", cause, "If it is a total, label it Total or delete it.")


def warnings_on_season(sheet: Sheet) -> Iterator[Problem]:
    yield from warnings_on(sheet)
    titles = [sheet.table.header.cell(at) for at in sheet.table.labels]
    if any(map(is_game, titles)) and any(map(is_hand, titles)):
        cause = "The sheet numbers both games and rounds, and each row was read as a whole game."
        yield Problem("rounds-as-games", cause, "A season needs each game's final totals.")


def _skipped(row: Row, *, has_scores: bool) -> str:
    advice = " If it was played, number or date it like the others." if has_scores else ""
    return f"{row.name}, {quoted(' '.join(row.filled))}, was skipped.{advice}"


def _side_table(empty_column: int) -> str:
    return f"Everything to the right of column {empty_column + 1}, which is empty, was skipped."


def _left_out(column: Column, header: Row, players: list[str]) -> str:
    place = f"{'Row' if header.kind == 'column' else 'Column'} {column.number}"
    name = quoted(column.title) if column.title else place
    if column.title in players:
        name = f"{place}, which is also titled {name},"
    return f"{name} was left out. Its figures add up to {column.sum}."


def _empty(sheet: Sheet) -> list[int]:
    """The empty rows between the rounds."""
    numbers = [row.number for row in sheet.rows.rounds if row.kind != "group"] or [0]
    filled = {row.number for row in sheet.table.body}
    return [number for number in range(min(numbers), max(numbers)) if number not in filled]
