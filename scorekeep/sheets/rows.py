"""Which of a sheet's rows are rounds, which are totals, and which are neither."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from scorekeep.model.english import quoted
from scorekeep.model.names import folded
from scorekeep.sheets.cells import HEAD_START, is_number_or_date, round_number, says_total
from scorekeep.sheets.columns import Columns
from scorekeep.sheets.grid import Row

Scores = list[int]


class SortedRows(NamedTuple):
    rounds: list[Row]
    totals: list[Row]
    head_start: Row | None
    skipped: list[Row]


def sort_rows(body: Sequence[Row], columns: Columns) -> SortedRows:
    """By their labels. A row of words between the rounds can only be their total."""
    labels = {row.number: _label(row, columns) for row in body}
    marked = _marked_like_rounds(labels)
    rounds, totals, words, head_start = [], [], [], None
    for row in body:
        label, first = labels[row.number], row.filled[0]
        is_remark = len(row.filled) == 1 and len(re.findall(r"[^\W\d]{2,}", first)) > 1
        if any(map(says_total, label)):
            totals.append(row)
        elif row.number in marked:
            rounds.append(row)
        elif row.filled[-1].lower() == "total" or (says_total(first) and not is_remark):
            totals.append(_without_label(row, columns))
        elif not (rounds or head_start) and folded(first) == folded(HEAD_START):
            head_start = row
        elif is_remark or (label and marked):
            words.append(row)
        else:
            rounds.append(row)
    while rounds and not any(rounds[-1].cell(column) for column in columns.players):
        rounds.pop()  # a printed sheet numbers more rows than were played
    span = range(rounds[0].number, rounds[-1].number) if rounds else ()
    totals += [row for row in words if row.number in span]
    return SortedRows(rounds, totals, head_start, [row for row in words if row.number not in span])


def without_totals(
    rows: Sequence[Row], figures: Sequence[Scores], columns: Columns, *, running: bool
) -> tuple[list[tuple[Row, Scores]], list[Row]]:
    """The rounds, and the rows that are totals though no label says so."""
    # Of Game and Deal, the one that changes more often numbers the rounds.
    numbering = max(
        columns.numberings[:9], key=lambda at: len({row.cell(at) for row in rows}), default=None
    )
    if any(row.cell(numbering) for row in rows):
        totals = {at for at, row in enumerate(rows) if not row.cell(numbering)}
        _check_numbering([row for row in rows if row.cell(numbering)], numbering)
    else:
        totals = _totals_by_their_figures(rows, figures, running=running)
    rounds = [pair for at, pair in enumerate(zip(rows, figures, strict=True)) if at not in totals]
    return rounds, [rows[at] for at in totals]


def _totals_by_their_figures(
    rows: Sequence[Row], scores: Sequence[Scores], *, running: bool
) -> set[int]:
    if running:
        doubtful = [len(rows) - 1] * (len(rows) > 1 and scores[-1] == scores[-2])
    else:
        # Under every round, starting with either the second or the first.
        for places in (range(2, len(rows), 2), range(1, len(rows), 2)):
            adding_up = [
                at
                for at in places
                if any(scores[at]) and scores[at] == added(scores[max(0, at - 2) : at])
            ]
            if len(adding_up) > max(1, len(places) / 2):
                return set(places)
        so_far = list(accumulate(scores, lambda total, round_: added([total, round_])))
        doubtful = [
            at
            for at in range(2, len(rows))
            if (all(scores[at]) or (at == len(rows) - 1 and any(scores[at])))
            and scores[at] in (so_far[at - 1], added(scores[at - 2 : at]))
        ]
    for at in doubtful:
        cause = "This row equals the total of those above, so it could be a total or a round."
        raise rows[at].fault(None, cause, "Start it with the word Total, or number the rounds.")
    return set()


def _check_numbering(rounds: Sequence[Row], column: int | None) -> None:
    for due, row in enumerate(rounds, start=1):
        if round_number(row.cell(column)) != due:
            cause = f"Round {due} is due here, not {quoted(row.cell(column))}."
            remedy = "Look for a missing or repeated row. Or skip this column, with --players."
            raise row.fault(column, cause, remedy)


def added(rounds: Sequence[Scores]) -> Scores:
    return [sum(column) for column in zip(*rounds, strict=True)]


def _label(row: Row, columns: Columns) -> list[str]:
    return [
        row.cells[at]
        for at in takewhile(lambda at: at < len(row.cells), columns.labels)
        if row.cells[at]
    ]


def _marked_like_rounds(labels: Mapping[int, list[str]]) -> set[int]:
    """The rows with a number or a date for a label, or with one like "Manche 2" that recurs."""
    forms = Counter(re.sub(r"\d+", "0", cell) for label in labels.values() for cell in label)

    def is_mark(cell: str) -> bool:
        recurs = "0" in (form := re.sub(r"\d+", "0", cell)) and forms[form] > 1
        return cell[0].isdigit() or recurs or is_number_or_date(cell)

    return {number for number, label in labels.items() if label and is_mark(label[0])}


def _without_label(row: Row, columns: Columns) -> Row:
    """With no column of its own, the word Total pushes the totals to the right."""
    at = next((at for at in columns.players[:1] if says_total(row.cell(at))), None)
    return row if at is None else row._replace(cells=row.cells[:at] + row.cells[at + 1 :])
