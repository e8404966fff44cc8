"""A sheet's rows to its players and rounds. Whatever could be read two ways is refused."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Literal, NamedTuple

from scorekeep.model.english import listed, quoted, seats_in_words
from scorekeep.model.problems import Faults, Refusal, unreadable
from scorekeep.notation.values import dates_in, read_note
from scorekeep.sheets import cells
from scorekeep.sheets.cells import NOTE, ROUND, TOTAL, is_figures, text_of
from scorekeep.sheets.columns import (
    Columns,
    ask_for_players,
    check_independent,
    check_no_text,
    find_columns,
)
from scorekeep.sheets.figures import Figures
from scorekeep.sheets.grid import Row
from scorekeep.sheets.rounds import sort_rows, without_totals
from scorekeep.sheets.shape import arrange

Blank = Literal["zero", "away"]
_MOST_LISTED = 20


class Sheet(NamedTuple):
    players: list[str]
    rounds: list[dict[str, int]]  # without those who were away
    notes: list[str]
    head_starts: dict[str, int]
    date: datetime.date | None
    house_rules: list[str]  # KEY=VALUE, from a sheet that scorekeep exported
    ended: bool
    remarks: list[str]  # how the sheet was read


def read_sheet(
    rows: list[Row],
    seats: range,
    *,
    players: Sequence[str] = (),
    blank: Blank | None = None,
    running: bool = False,
) -> Sheet:
    titles, header, body = arrange(rows, players)
    columns = find_columns(header, body, seats, players)
    played, totals, head_start, skipped = sort_rows(header, body, columns)
    if not (played or totals):
        cause = "There are no scores under the names."
        raise unreadable("bad-sheet", cause, "Give a row for each round.")
    is_export = (header.cells[0], header.cells[-1], body[-1].cells[0]) == (ROUND, NOTE, TOTAL)
    facts = body[-1].cell(columns.note) if is_export else ""
    blank = blank or ("away" if cells.BLANK_IS_AWAY in facts else None)
    if not players:
        check_no_text(header, played, columns)
    figures = Figures(header, columns, head_start, running=running)
    if len(figures.names) not in seats and not ((blank == "away" or is_export) and len(seats) > 1):
        found = listed(list(map(quoted, figures.names[:_MOST_LISTED])) or ["none"])
        cause = f"The game is for {seats_in_words(seats)} players, and the sheet has {found}."
        raise ask_for_players(header, None, cause)

    rounds, unlabelled = without_totals(played, figures.read(played), columns, running=running)
    played, totals = [row for row, _ in rounds], sorted(totals + unlabelled)
    scores = figures.each_round(rounds)
    questions = Faults()  # asked together, so that one more try is enough
    if not (players or is_export) and len(figures.names) in seats:
        by_column = dict(zip(columns.players, zip(*scores, strict=True), strict=False))
        with questions:
            check_independent(header, by_column)
    if not blank:
        with questions:
            figures.check_no_blanks(played)
    questions.refuse()
    figures.check_totals(played, scores, totals)

    labels = (row.cell(column) for row in played for column in columns.labels[:9])
    date, about_date = _first_date(chain(*(row.filled for row in titles), labels))
    pairs = zip(played, scores, strict=True)
    return Sheet(
        players=figures.names,
        rounds=[figures.by_name(*each, seats, away=blank == "away") for each in pairs],
        notes=[_note(row, columns) for row in played],
        head_starts={name: n for name, n in zip(figures.names, figures.start, strict=True) if n},
        date=date,
        house_rules=facts.partition(cells.RULES_PREFIX)[2].split(),
        ended=cells.ENDED_EARLY in facts,
        remarks=[*_remarks(header, columns, titles + skipped, totals), *about_date],
    )


def _remarks(header: Row, columns: Columns, skipped: list[Row], totals: list[Row]) -> Iterator[str]:
    unused = sorted({*columns.skipped, *columns.labels}.difference(columns.numberings))
    titles = [quoted(header.cell(at)) for at in unused if header.cell(at)]
    checked = [quoted(header.cell(at)) for at in columns.running_totals]
    checked += [row.name for row in totals]
    for remarks in (
        ["The players are in rows."] if header.is_column else [],
        [f"{row.name}, {quoted(' '.join(row.filled))}, was skipped." for row in skipped],
        [f"{title} was skipped: it is no player." for title in titles],
        [f"{name} is a total: it agrees, and is not counted." for name in checked],
    ):
        yield from remarks[:_MOST_LISTED]
        if more := len(remarks[_MOST_LISTED:]):
            yield f"And {more:,} more like that."


def _first_date(texts: Iterable[str]) -> tuple[datetime.date | None, list[str]]:
    for cell in islice((cell for cell in texts if is_figures(cell) and not cell.isdigit()), 9):
        if len(readings := dates_in(cell)) == 1:
            return readings.pop(), []
        if readings:
            days = listed(map(str, sorted(readings)), "or")
            remark = f"The date {quoted(cell)} could be {days}, so it is not used. See --date."
            return None, [remark]
    return None, []


def _note(row: Row, columns: Columns) -> str:
    try:
        return read_note(text_of(row.cell(columns.note)))
    except Refusal as refusal:
        raise row.located(refusal, columns.note) from None
