"""Which of a sheet's rows are rounds, which are totals, and which are neither."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from operator import sub
from typing import NamedTuple

from scorekeep.model.english import quoted
from scorekeep.model.names import folded
from scorekeep.model.problems import Refusal
from scorekeep.notation.values import WEEKDAY, whole_number
from scorekeep.sheets import cells, dates
from scorekeep.sheets.cells import HEAD_START, NO_VALUE, round_number, says_total
from scorekeep.sheets.columns import Table
from scorekeep.sheets.figures import added, each_round, running_sums
from scorekeep.sheets.grid import Row

_TARGETS = range(500, 10_001, 100)  # that a table might play to
_LETTER = re.compile(r"[^\W\d]")
_DIGITS = re.compile(r"\d+")
_NO_DATE_YET = re.compile(r"(?i)\W*(?:t\.?b\.?[acd]|unknown|undated|no date)\W*")
_SAYS_NOTHING = re.compile(rf"(?i)(?:ditto|idem|same|{WEEKDAY})\W*")


class SortedRows(NamedTuple):
    rounds: list[Row]
    totals: list[Row]
    head_start: Row | None
    skipped: list[Row]
    date_column: int | None = None
    dates: str = "rise"  # or "fall", and then the rows were reversed; or "mixed"


def in_playing_order(table: Table, *, season: bool) -> SortedRows:
    """A sheet with its newest date first is reversed, whole. Rows are never sorted by date."""
    found = _sort_rows(table, table.body, season)
    labels = {at: [row.cell(at) for row in found.rounds] for at in table.labels[:9]}
    column = dates.date_column(table.header, labels)
    trend = dates.trend([row.cell(column) for row in found.rounds])
    numbers = ([n for n in map(round_number, each) if n is not None] for each in labels.values())
    if trend == "fall" and any(len(set(each)) > 1 and each == sorted(each) for each in numbers):
        trend = "mixed"
    elif trend == "fall":
        from_below = [row._replace(order=-row.order) for row in table.body[::-1]]
        found = _sort_rows(table, from_below, season)
    return found._replace(date_column=column, dates=trend)


def _sort_rows(table: Table, body: Sequence[Row], season: bool) -> SortedRows:
    """By their labels."""
    labels = {row.number: _label(row, table) for row in body}
    marked = _marked_like_rounds(labels)
    rounds, totals, words, head_start = [], [], [], None
    usual = set(table.header.cells)  # words that rounds have, such as a dealer's name
    under_total = None  # the column in which the latest total had its label
    for row in body:
        label, (first, *others) = labels[row.number], row.filled
        is_remark = not others and len(re.findall(r"[^\W\d]{2,}", first)) > 1
        own_words = _has_words(row.cell(under_total)) and row.cell(under_total) not in usual
        if any(map(says_total, label)):
            totals.append(row)
        elif row.number in marked:
            rounds.append(row)
        elif _has_label_of_total(row, table) and not (is_remark or label):
            totals.append(_without_label(row, table))
            at = next(at for at, cell in enumerate(row.cells) if says_total(cell))
            under_total = None if at in table.players or not rounds else at
        elif not (head_start or (rounds and row.order > 0)) and folded(first) == folded(HEAD_START):
            head_start = row
        elif is_remark or own_words or (label and marked):
            words.append(row)
        else:
            rounds.append(row)
            usual.update(row.cells)
    found = _settled(table, SortedRows(rounds, totals, head_start, words))
    return _without_idle_weeks(table, found) if season else found


def _settled(table: Table, found: SortedRows) -> SortedRows:
    """Once it is known where the rounds end, a row of words between them is not just skipped."""
    rounds, words = list(found.rounds), list(found.skipped)
    # A printed sheet numbers more rows than were played.
    while rounds and not any(rounds[-1].cell(column) for column in table.players):
        words.append(rounds.pop())
    span = range(rounds[0].order, rounds[-1].order) if rounds else ()
    between = [row for row in words if row.order in span or _awaits_its_date(row, table)]
    outside = sorted(set(words).difference(between))
    undated = _undated_rounds(table, rounds, between, found.totals)
    rounds = sorted([*rounds, *undated], key=lambda row: row.order)
    totals = found.totals + [row for row in between if row not in undated]
    return found._replace(rounds=rounds, totals=totals, skipped=outside)


def _awaits_its_date(row: Row, table: Table) -> bool:
    """Any other words above or below the rounds are a label, such as Average."""
    return table.has_scores_in(row) and any(map(_NO_DATE_YET.fullmatch, _label(row, table)))


def _undated_rounds(
    table: Table, rounds: list[Row], between: list[Row], totals: list[Row]
) -> set[Row]:
    """Among dated rows, one with a word such as tbc for its date is a total only if it adds up."""

    def figures_in(row: Row) -> list[int]:
        return [whole_number(cells.signed(row.cell(at))) or 0 for at in table.players]

    labels = (cell for row in rounds for cell in _label(row, table))
    if not (between and any(map(dates.is_day, labels))):
        return set()
    so_far = at_last_total = [0] * len(table.players)
    whole = added(map(figures_in, rounds))
    doubtful, labelled, undated = set(between), set(totals), set()
    for row in sorted([*rounds, *between, *totals], key=lambda row: row.order):
        own = figures_in(row)
        if row in doubtful and not table.has_scores_in(row):
            continue
        sums = so_far, list(map(sub, so_far, at_last_total)), whole
        if row in labelled or (row in doubtful and own in sums):
            at_last_total = so_far
            continue
        so_far = added([so_far, own])
        if row in doubtful:
            undated.add(row)
    return undated


def _without_idle_weeks(table: Table, found: SortedRows) -> SortedRows:
    idle = [row for row in found.rounds if all(row.cell(at) in ("", "-") for at in table.players)]
    played = sorted(set(found.rounds).difference(idle), key=lambda row: row.order)
    return found._replace(rounds=played, skipped=found.skipped + idle)


def without_totals(table: Table, found: SortedRows, *, running: bool) -> SortedRows:
    """Some of the rounds may be totals, though no label says so."""
    rows, candidates = found.rounds, table.numberings[:9]
    # Of Game and Deal, the one that changes more often numbers the rounds.
    column = max(candidates, key=lambda at: len({row.cell(at) for row in rows}), default=None)
    if any(row.cell(column).strip(NO_VALUE) for row in rows):
        totals = {at for at, row in enumerate(rows) if not row.cell(column)}
        _check_numbering(table, [row for row in rows if row.cell(column)], column)
    else:
        totals = _totals_by_their_figures(table, rows, running)
    rounds = [row for at, row in enumerate(rows) if at not in totals]
    every_total = [*found.totals, *(rows[at] for at in totals)]
    return found._replace(rounds=rounds, totals=sorted(every_total, key=lambda row: row.order))


def _totals_by_their_figures(table: Table, rows: Sequence[Row], running: bool) -> set[int]:
    scores = each_round(table, rows)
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
        is_last, is_bare = at == len(rows) - 1, not _label(rows[at], table)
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


def _check_numbering(table: Table, rounds: Sequence[Row], column: int | None) -> None:
    for due, row in enumerate(rounds, start=1):
        if round_number(row.cell(column)) != due and row.cell(column) != NO_VALUE:
            cause = f"Round {due} is due here, not {quoted(row.cell(column))}."
            raise row.doubt(column, cause, "Look for a missing or repeated row.")


def _label(row: Row, table: Table) -> list[str]:
    labels = (row.cells[at] for at in takewhile(lambda at: at < len(row.cells), table.labels))
    return [cell for cell in labels if _has_words(cell) or _DIGITS.search(cell)]


def _has_label_of_total(row: Row, table: Table) -> bool:
    """In its first cell, or as the whole of its last. A note may well speak of a run or a sum."""
    first, last, note = row.filled[0], row.filled[-1], row.cell(table.note)
    ends = [first, last] if says_total(last) and not cells.without_total(last) else [first]
    return any(says_total(end) and (end != note or end.title() == cells.TOTAL) for end in ends)


def _has_words(cell: str) -> bool:
    """A ditto mark or the day of the week says no more than an empty cell would."""
    return bool(_LETTER.search(cell)) and not _SAYS_NOTHING.fullmatch(cell)


def _marked_like_rounds(labels: Mapping[int, list[str]]) -> set[int]:
    """The rows with a number or a date for a label, or with one like "Manche 2" that recurs."""
    forms = Counter(_DIGITS.sub("0", cell) for label in labels.values() for cell in label)

    def is_mark(cell: str) -> bool:
        recurs = "0" in (form := _DIGITS.sub("0", cell)) and forms[form] > 1
        return cell[0].isdigit() or recurs or cells.is_number_or_date(" ".join(cell.split()[:2]))

    return {number for number, label in labels.items() if label and is_mark(label[0])}


def _without_label(row: Row, table: Table) -> Row:
    """With no column of its own, the word Total pushes the totals to the right."""
    at = next((at for at in table.players[:1] if says_total(row.cell(at))), None)
    return row if at is None else row._replace(cells=(*row.cells[:at], *row.cells[at + 1 :]))
