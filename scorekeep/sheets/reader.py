"""A sheet's text to its players and rounds. Whatever could be read two ways is refused."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from scorekeep.model import limits
from scorekeep.model.english import quoted
from scorekeep.model.problems import Faults, Refusal, unreadable
from scorekeep.notation.values import read_note, read_points
from scorekeep.sheets.cells import RULES_PREFIX, name_of, text_of
from scorekeep.sheets.columns import Columns, find_columns, round_number
from scorekeep.sheets.grid import Row, header_index, read_rows

Scores = list[int]
_MOST_FAULTS = 20


class Sheet(NamedTuple):
    players: list[str]
    rounds: list[Scores]
    notes: list[str]
    house_rules: list[str]  # KEY=VALUE, from a sheet that scorekeep exported
    remarks: list[str]  # how the sheet was read


def read_sheet(text: str, seats: range, *, running: bool = False) -> Sheet:
    rows, delimiter = read_rows(text)
    at = header_index(rows)
    header, body = rows[at], rows[at + 1 :]
    words = [*rows[:at], *_pop_footer(body)]
    remarks = [
        f"Row {row.number}, {quoted(' '.join(row.filled))}, was skipped."
        for row in words[:_MOST_FAULTS]
    ]
    total = body.pop() if body and body[-1].is_total else None
    columns = find_columns(header, body, seats)
    remarks += [
        f"The column {quoted(header.cell(column))} was skipped." for column in columns.skipped
    ]
    while body and not any(body[-1].cell(column) for column in columns.players):
        body.pop()  # a printed sheet numbers more rows than were played

    # Where semicolons separate the cells, 1,200 is more likely one and a fifth.
    reader = _ScoreReader(header, columns, commas_group=delimiter != ";", running=running)
    rounds = reader.scores(body)
    if not total and reader.ends_with_bare_total(body, rounds):
        total = body.pop()
        rounds.pop()
    _check_numbering(body, columns.round)
    if running:
        rounds = _differences(rounds, body, columns)
    if total:
        reader.check_total(total, rounds)
        remarks.append(f"Row {total.number} is the total: it agrees, and is not counted.")
    elif not rounds:
        cause = "There are no scores under the names."
        raise unreadable("bad-sheet", cause, "Give a row for each round.")

    rules = total.cell(columns.note) if total else ""
    return Sheet(
        players=[name_of(header.cell(column)) for column in columns.players],
        rounds=rounds,
        notes=[_note(row, columns) for row in body],
        house_rules=rules.removeprefix(RULES_PREFIX).split()
        if rules.startswith(RULES_PREFIX)
        else [],
        remarks=remarks,
    )


class _ScoreReader:
    def __init__(self, header: Row, columns: Columns, *, commas_group: bool, running: bool) -> None:
        self._header = header
        self._columns = columns
        self._commas_group = commas_group
        self._running = running

    def scores(self, rows: Sequence[Row]) -> list[Scores]:
        faults = Faults()
        rounds: list[Scores] = []
        for row in rows:
            rounds.append([])
            for column in self._columns.players:
                with faults:
                    rounds[-1].append(self._score(row, column))
            if len(faults) >= _MOST_FAULTS:
                break
        faults.refuse()
        return rounds

    def ends_with_bare_total(self, body: Sequence[Row], rounds: Sequence[Scores]) -> bool:
        """Whether the last row is a total that does not say so."""
        if len(rounds) < 2 or body[-1].cell(self._columns.round):
            return False
        adds_up = rounds[-1] == (rounds[-2] if self._running else _sums(rounds[:-1]))
        if body[0].cell(self._columns.round):  # every round has a number, and this row has none
            return adds_up
        if adds_up and (self._running or len(rounds) > 2):
            cause = "This row equals the total of those above, so it could be the total or a round."
            raise body[-1].fault(None, cause, "Start it with the word Total, or number the rounds.")
        return False

    def check_total(self, total: Row, rounds: Sequence[Scores]) -> None:
        players = self._columns.players
        if players and total.is_total and total.cell(players[0])[:1].isalpha():
            # With no column of its own, the label pushes the totals to the right.
            total = Row(total.number, total.cells[: players[0]] + total.cells[players[0] + 1 :])
        (stated,) = self.scores([total])
        sums = _sums(rounds) if rounds else [0] * len(players)
        looks_running = not self._running and bool(rounds) and stated == rounds[-1]
        remedy = (
            "If the rows are running totals, add --running."
            if looks_running
            else "Correct the sheet."
        )
        faults = Faults()
        for column, said, found in zip(players, stated, sums, strict=True):
            if said != found:
                cause = f"The total is {said}, but the rounds make {found}."
                faults += total.fault(column, cause, remedy).of(self._name(column)).problems
        faults.refuse()

    def _score(self, row: Row, column: int) -> int:
        cell = row.cell(column)
        try:
            if not cell:
                remedy = "Write the score, even if it is 0."
                raise unreadable("bad-sheet", "The cell is empty.", remedy)
            if re.search(r"\d\.\d{3}$" if self._commas_group else r"\d[.,]\d{3}$", cell):
                cause = f"{quoted(cell)} could be thousands or a fraction."
                raise unreadable("bad-sheet", cause, "Write it in digits alone.")
            return read_points(cell)
        except Refusal as refusal:
            raise row.located(refusal.of(self._name(column)), column) from None

    def _name(self, column: int) -> str:
        return name_of(self._header.cell(column))[: limits.NAME_LENGTH]


def _pop_footer(body: list[Row]) -> list[Row]:
    """Take off the closing rows that are one cell of words, such as who kept the sheet."""
    footer: list[Row] = []
    while body and len(cells := body[-1].filled) == 1 and not body[-1].is_total:
        if len(re.findall(r"[^\W\d]{2,}", cells[0])) < 2:
            break
        footer.insert(0, body.pop())
    return footer


def _sums(rounds: Sequence[Scores]) -> Scores:
    return [sum(column) for column in zip(*rounds, strict=True)]


def _check_numbering(body: Sequence[Row], column: int | None) -> None:
    if not any(row.cell(column) for row in body):
        return
    for due, row in enumerate(body, start=1):
        if round_number(row.cell(column)) != due:
            cause = f"Round {due} is due here, not {quoted(row.cell(column))}."
            raise row.fault(
                column, cause, "Look for a row that is missing, repeated or out of order."
            )


def _differences(totals: Sequence[Scores], body: Sequence[Row], columns: Columns) -> list[Scores]:
    start = [0] * len(columns.players)
    rounds = [
        [now - was for was, now in zip(*pair, strict=True)] for pair in pairwise([start, *totals])
    ]
    for row, scores in zip(body, rounds, strict=True):
        for column, score in zip(columns.players, scores, strict=True):
            if abs(score) > limits.SCORE:
                cause = f"That makes a score past the limit of ±{limits.SCORE:,}."
                raise row.fault(column, cause, "Correct the cell.")
    return rounds


def _note(row: Row, columns: Columns) -> str:
    try:
        return read_note(text_of(row.cell(columns.note)))
    except Refusal as refusal:
        raise row.located(refusal, columns.note) from None
