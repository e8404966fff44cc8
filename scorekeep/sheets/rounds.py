"""Which of a sheet's rows are rounds, which are totals, and which are neither."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from scorekeep.model.english import quoted
from scorekeep.model.names import folded
from scorekeep.model.problems import Refusal
from scorekeep.notation.values import WEEKDAY
from scorekeep.sheets.cells import HEAD_START, is_number_or_date, round_number, says_total
from scorekeep.sheets.columns import Columns
from scorekeep.sheets.grid import Row
from scorekeep.sheets.sums import Scores, added, running_sums

_TARGETS = range(500, 10_001, 100)  # that a table might play to


class SortedRows(NamedTuple):
    rounds: list[Row]
    totals: list[Row]
    head_start: Row | None
    skipped: list[Row]


def sort_rows(header: Row, body: Sequence[Row], columns: Columns) -> SortedRows:
    """By their labels. A row of words between the rounds can only be their total."""
    labels = {row.number: _label(row, columns) for row in body}
    marked = _marked_like_rounds(labels)
    rounds, totals, words, head_start = [], [], [], None
    usual = set(header.cells)  # words that rounds have, such as a dealer's name
    under_total = None  # the column in which the latest total had its label
    for row in body:
        label, first = labels[row.number], row.filled[0]
        is_remark = len(row.filled) == 1 and len(re.findall(r"[^\W\d]{2,}", first)) > 1
        own_words = _has_words(row.cell(under_total)) and row.cell(under_total) not in usual
        if any(map(says_total, label)):
            totals.append(row)
        elif row.number in marked:
            rounds.append(row)
        elif row.filled[-1].lower() == "total" or (says_total(first) and not is_remark):
            totals.append(_without_label(row, columns))
            at = next(at for at, cell in enumerate(row.cells) if says_total(cell))
            under_total = None if at in columns.players or not rounds else at
        elif not (rounds or head_start) and folded(first) == folded(HEAD_START):
            head_start = row
        elif is_remark or own_words or (label and marked):
            words.append(row)
        else:
            rounds.append(row)
            usual.update(row.cells)
    # A printed sheet numbers more rows than were played.
    while rounds and not any(rounds[-1].cell(column) for column in columns.players):
        words.append(rounds.pop())
    span = range(rounds[0].number, rounds[-1].number) if rounds else ()
    totals += [row for row in words if row.number in span]
    skipped = sorted(row for row in words if row.number not in span)
    return SortedRows(rounds, totals, head_start, skipped)


def without_totals(
    rows: Sequence[Row], figures: Sequence[Scores], columns: Columns, *, running: bool
) -> tuple[list[tuple[Row, Scores]], list[Row]]:
    """The rounds, and the rows that are totals though no label says so."""
    # Of Game and Deal, the one that changes more often numbers the rounds.
    candidates = columns.numberings[:9]
    numbering = max(candidates, key=lambda at: len({row.cell(at) for row in rows}), default=None)
    if any(row.cell(numbering) for row in rows):
        totals = {at for at, row in enumerate(rows) if not row.cell(numbering)}
        _check_numbering([row for row in rows if row.cell(numbering)], numbering)
    else:
        totals = _totals_by_their_figures(rows, figures, columns, running=running)
    rounds = [pair for at, pair in enumerate(zip(rows, figures, strict=True)) if at not in totals]
    return rounds, [rows[at] for at in totals]


def _totals_by_their_figures(
    rows: Sequence[Row], scores: Sequence[Scores], columns: Columns, *, running: bool
) -> set[int]:
    if running:
        if len(rows) > 1 and scores[-1] == scores[-2]:
            raise _doubtful(rows[-1], "equals the total of those above")
        return set()
    # Under every round, starting with either the second or the first.
    for places in (range(2, len(rows), 2), range(1, len(rows), 2)):
        scored = (at for at in places if any(scores[at]))
        adding_up = [at for at in scored if scores[at] == added(scores[max(0, at - 2) : at])]
        if len(adding_up) > max(1, len(places) / 2):
            return set(places)
    so_far = running_sums(scores)
    for at in range(2, len(rows)):
        is_last, is_bare = at == len(rows) - 1, not _label(rows[at], columns)
        # With zeros in it, a row may well add up by chance.
        is_telling = is_bare and all(scores[at])
        if scores[at] == so_far[at - 1] and (is_telling or (is_last and any(scores[at]))):
            raise _doubtful(rows[at], "equals the total of those above")
        if is_telling and scores[at] == added(scores[at - 2 : at]):
            raise _doubtful(rows[at], "equals the sum of the two above")
        if is_last and is_telling and len(set(so_far[at])) == 1 and so_far[at][0] in _TARGETS:
            raise _doubtful(rows[at], "could be the points to go")
    return set()


def _doubtful(row: Row, finding: str) -> Refusal:
    cause = f"This row {finding}, so it may not be a round."
    return row.fault(None, cause, "If it is one, number the rounds. If not, delete it.")


def _check_numbering(rounds: Sequence[Row], column: int | None) -> None:
    for due, row in enumerate(rounds, start=1):
        if round_number(row.cell(column)) != due:
            cause = f"Round {due} is due here, not {quoted(row.cell(column))}."
            remedy = "Look for a missing or repeated row. If these are not rounds, use --players."
            raise row.fault(column, cause, remedy)


def _label(row: Row, columns: Columns) -> list[str]:
    cells = (row.cells[at] for at in takewhile(lambda at: at < len(row.cells), columns.labels))
    return [cell for cell in cells if _has_words(cell) or re.search(r"\d", cell)]


def _has_words(cell: str) -> bool:
    """A ditto mark or the day of the week says no more than an empty cell would."""
    says_nothing = rf"(?i)(?:ditto|idem|same|{WEEKDAY})\W*"
    return bool(re.search(r"[^\W\d]", cell)) and not re.fullmatch(says_nothing, cell)


def _marked_like_rounds(labels: Mapping[int, list[str]]) -> set[int]:
    """The rows with a number or a date for a label, or with one like "Manche 2" that recurs."""
    forms = Counter(re.sub(r"\d+", "0", cell) for label in labels.values() for cell in label)

    def is_mark(cell: str) -> bool:
        recurs = "0" in (form := re.sub(r"\d+", "0", cell)) and forms[form] > 1
        return cell[0].isdigit() or recurs or is_number_or_date(" ".join(cell.split()[:2]))

    return {number for number, label in labels.items() if label and is_mark(label[0])}


def _without_label(row: Row, columns: Columns) -> Row:
    """With no column of its own, the word Total pushes the totals to the right."""
    at = next((at for at in columns.players[:1] if says_total(row.cell(at))), None)
    return row if at is None else row._replace(cells=row.cells[:at] + row.cells[at + 1 :])
