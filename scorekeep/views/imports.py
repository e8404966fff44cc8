"""How a sheet was read: what was skipped, what was checked, and what looks doubtful."""

from collections.abc import Iterator

from scorekeep.model.english import quoted
from scorekeep.model.problems import Problem
from scorekeep.sheets.grid import Row
from scorekeep.sheets.reader import Sheet
from scorekeep.sheets.sense import has_games_as_one, has_hands_as_games

_MOST_LISTED = 20
_VERDICTS = {True: "it agrees, and is not counted", False: "it was neither checked nor counted"}


def remarks_on(sheet: Sheet) -> Iterator[str]:
    table, rows, header = sheet.table, sheet.rows, sheet.table.header
    unused = {*table.skipped, *table.labels}.difference(table.numberings, [rows.date_column])
    no_players = [quoted(header.cell(at)) for at in sorted(unused) if header.cell(at)]
    totals = [(quoted(header.cell(at)), at in sheet.checked) for at in table.running_totals]
    totals += [(row.name, row in sheet.checked) for row in rows.totals]
    skipped = sorted([*table.titles, *rows.skipped])
    for remarks in (
        ["The players are in rows."] if header.kind == "column" else [],
        [] if sheet.side_table is None else [_side_table(sheet.side_table)],
        ["The newest date is first, so the rows were reversed."] if rows.dates == "fall" else [],
        [f"{row.name}, {quoted(' '.join(row.filled))}, was skipped." for row in skipped],
        [f"{Row(n, (), header.kind).name} is empty, and was skipped." for n in _empty(sheet)],
        [f"{title} was skipped: it is no player." for title in no_players],
        [f"{name} is a total: {_VERDICTS[is_checked]}." for name, is_checked in totals],
    ):
        yield from remarks[:_MOST_LISTED]
        if more := len(remarks[_MOST_LISTED:]):
            yield f"And {more:,} more like that."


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


def warnings_on_season(sheet: Sheet, target: int) -> Iterator[Problem]:
    yield from warnings_on(sheet)
    if has_hands_as_games(sheet, target) and has_games_as_one(sheet):
        cause = "These look like the rounds of several games, but each round was read as a game."
        yield Problem("rounds-as-games", cause, "A season needs each game's final totals.")


def _side_table(column: int) -> str:
    return f"The table beside the scores, from column {column + 1} on, was skipped."


def _empty(sheet: Sheet) -> list[int]:
    """The empty rows between the rounds."""
    numbers = [row.number for row in sheet.rows.rounds if row.kind != "group"] or [0]
    filled = {row.number for row in sheet.table.body}
    return [number for number in range(min(numbers), max(numbers)) if number not in filled]
