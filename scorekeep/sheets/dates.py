"""A sheet's dates. One column has one order of day and month."""

import datetime
import re
from collections.abc import Mapping, Sequence

from scorekeep.model.english import listed, quoted
from scorekeep.model.problems import Action, Problem
from scorekeep.notation.values import dates_in
from scorekeep.sheets.cells import is_date
from scorekeep.sheets.grid import Row

Days = list[datetime.date | None]


def date_column(header: Row, labels: Mapping[int, Sequence[str]]) -> int | None:
    """The column with the most dates, or else one titled so. A time of day is no date."""
    days = {at: sum(is_date(c) and ":" not in c[:3] for c in cells) for at, cells in labels.items()}
    dated = [at for at in labels if days[at] or header.cell(at).lower() == "date"]
    return max(dated, key=days.__getitem__, default=None)


def trend(cells: Sequence[str]) -> str:
    """Whether the dates "rise", "fall" or are "mixed", in whichever order day and month are."""
    ways = [list(filter(None, days)) for days in _readings(cells)]
    if any(days == sorted(days) for days in ways):
        return "rise"
    return "fall" if any(days == sorted(days, reverse=True) for days in ways) else "mixed"


def days_of(rows: Sequence[Row], column: int | None) -> Days:
    """Each row's date. One that cannot be read, or could be read two ways, is refused."""
    cells = [row.cell(column) for row in rows]
    ways = _readings(cells)
    for row, cell, *days in zip(rows, cells, *ways, strict=True):
        if len(set(days)) > 1 or (cell and None in days):
            raise row.fault(column, f"{_unclear(cell)}.", "Write the dates like 2026-12-25.")
    return ways[0]


def first_day(cells: Sequence[str]) -> tuple[datetime.date | None, list[Problem]]:
    """The first date in these cells, or else why it is not used."""
    for cell, *days in zip(cells, *_readings(cells), strict=True):
        if len(set(days)) > 1:
            action = Action("option", "date", "DATE", "To set it")
            return None, [Problem("bad-date", f"{_unclear(cell)}, so it is not used.", "", action)]
        if days[0]:
            return days[0], []
    return None, []


def _readings(cells: Sequence[str]) -> list[Days]:
    """The dates with the day first, and with the month first, unless a cell rules that out."""
    found = {cell: dates_in(cell) for cell in set(cells) if is_date(cell)}
    orders = [
        {cell: _with_first(part, cell, days) for cell, days in found.items() if days}
        for part in ("day", "month")
    ]
    possible = [order for order in orders if all(order.values())] or orders
    return [list(map(order.get, cells)) for order in possible]


def _unclear(cell: str) -> str:
    days = list(map(str, sorted(dates_in(cell))))
    fault = f"could be {listed(days, 'or')}" if days[1:] else "cannot be read like the others"
    return f"The date {quoted(cell)} {fault if days else 'cannot be read'}"


def _with_first(part: str, cell: str, dates: set[datetime.date]) -> datetime.date | None:
    first = re.search(r"(?<!\d)(\d\d?)\W+\d\d?\W+\d{4}", cell)
    return next((each for each in dates if not first or getattr(each, part) == int(first[1])), None)
