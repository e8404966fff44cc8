"""A sheet's dates. One column has one order of day and month."""

import datetime
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from scorekeep.model.english import listed, quoted
from scorekeep.model.problems import Action, Problem
from scorekeep.notation.values import dates_in
from scorekeep.sheets.cells import is_blank, is_date
from scorekeep.sheets.grid import Row

Days = list[datetime.date | None]

_TIME = r"(?i)[\s,T]*(?<![\d:])\d\d?:\d\d.*"
_ORDINAL = r"(?i)(?<=\d)(?:st|nd|rd|th)\b"
_SHORT_YEAR = r"(?<!\d)\d\d$"
_LAST_CENTURY_FROM = 69  # as in POSIX
_LEAP_YEAR = 2000  # in which any day and month make a date
_LONGEST_DATE = 80
_SET_IT = Action("option", "date", "DATE", "To set the day")


def day_part(cell: str) -> str:
    """The date without its time, and with a year of two digits, which comes last, in full."""
    text = _without_time(cell)
    short = None if re.search(r"\d{4}", text) else re.search(_SHORT_YEAR, text)
    if not short:
        return text
    century = 19 if int(short[0]) >= _LAST_CENTURY_FROM else 20
    before = text[: short.start()].rstrip("'’")
    return f"{before}{century}{short[0]}"


@lru_cache(maxsize=4096)
def days_in(cell: str) -> frozenset[datetime.date]:
    """Every day that the cell could mean."""
    return frozenset(dates_in(day_part(cell)))


def is_day(cell: str) -> bool:
    """Whether it is meant as a date, readable or not. A time of day is no date."""
    return is_date(cell) and may_be_day(cell)


def may_be_day(cell: str) -> bool:
    """In a column of dates, even 46030 or 8.1 tells one day from another."""
    return any(map(str.isdigit, cell)) and ":" not in cell[:3]


def date_column(header: Row, labels: Mapping[int, Sequence[str]]) -> int | None:
    """The column with the most dates, or else one titled so."""
    days = {at: sum(map(is_day, cells)) for at, cells in labels.items()}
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


def first_day(
    titles: Sequence[Row], rounds: Sequence[Row], column: int | None
) -> tuple[datetime.date | None, list[Problem]]:
    """The sheet's first date, and a warning if that or any other date cannot be used."""
    above = [cell for row in titles[:9] for cell in row.filled[:9] if is_day(cell)]
    beside = [row.cell(column) for row in rounds if not is_blank(row.cell(column))]
    # A ditto mark or a weekday goes unmentioned only where the sheet has a date as well.
    cells = [cell for cell in (*above, *beside) if re.search(r"\d", cell)] or beside
    meanings = [set(days) for days in zip(*_readings(cells), strict=True)]
    first = next((days for days in meanings if days != {None}), {None})
    day = next(iter(first)) if len(first) == 1 else None
    for cell, days in zip(cells, meanings, strict=True):
        if days == {None} or (len(days) > 1 and not day):
            cause = f"{_unclear(cell)}, so it is not used."
            remedy = "Write the dates like 2026-12-25."
            return day, [Problem("bad-date", cause, remedy, None if day else _SET_IT)]
    return day, []


def _readings(cells: Sequence[str]) -> list[Days]:
    """The dates with the day first, and with the month first, unless a cell rules that out."""
    found = {cell: days_in(cell) for cell in set(cells) if is_date(cell)}
    orders = [
        {cell: _with_first(part, cell, days) for cell, days in found.items() if days}
        for part in ("day", "month")
    ]
    possible = [order for order in orders if all(order.values())] or orders
    return [list(map(order.get, cells)) for order in possible]


def _unclear(cell: str) -> str:
    days = list(map(str, sorted(days_in(cell))))
    if len(days) > 1:
        fault = f"could be {listed(days, 'or')}"
    elif days:
        fault = "cannot be read like the others"
    elif is_day(cell) and dates_in(f"{_without_time(cell)} {_LEAP_YEAR}"):
        fault = "cannot be read without its year"
    else:
        fault = "cannot be read"
    return f"The date {quoted(cell)} {fault}"


def _without_time(cell: str) -> str:
    return re.sub(_ORDINAL, "", re.sub(_TIME, "", cell[:_LONGEST_DATE]))


def _with_first(part: str, cell: str, dates: frozenset[datetime.date]) -> datetime.date | None:
    first = re.search(r"(?<!\d)(\d\d?)\W+\d\d?\W+\d{4}", day_part(cell))
    return next((each for each in dates if not first or getattr(each, part) == int(first[1])), None)
