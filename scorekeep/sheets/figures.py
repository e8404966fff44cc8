"""The numbers in a sheet's cells, and whether its totals agree with them."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, combinations, permutations
from operator import add, sub

from scorekeep.model import limits
from scorekeep.model.english import counted, listed, quoted, seats_in_words
from scorekeep.model.problems import Faults, Refusal, unreadable
from scorekeep.notation.values import read_points
from scorekeep.sheets import cells
from scorekeep.sheets.cells import is_blank
from scorekeep.sheets.choices import EMPTY_CELLS, MAYBE_RUNNING
from scorekeep.sheets.columns import Table
from scorekeep.sheets.grid import Row

Scores = list[int]
_MOST_FAULTS = 20
_ROUNDS_COMPARED = 100
_TOO_MANY_FOR_CHANCE = 3  # rounds with no zero in them
_FEWEST_RISING = 4  # rounds; fewer often rise by chance
_MOST_COMPARED = 9  # columns; every group of them is added up


def added(rounds: Iterable[Sequence[int]]) -> Scores:
    return [sum(column) for column in zip(*rounds, strict=True)]


def running_sums(rounds: Iterable[Scores]) -> list[Scores]:
    return list(accumulate(rounds, lambda total, round_: added([total, round_])))


def number_in(row: Row, column: int, title: str) -> int:
    """A blank counts as 0 here."""
    try:
        return _number(row.cell(column))
    except Refusal as refusal:
        raise row.located(refusal, column, title) from None


@lru_cache(maxsize=4096)  # a sheet has few different scores
def _number(cell: str) -> int:
    if re.search(r"(?:\d\.\d{3}|\d\d,000)\)?$", cell):
        cause = f"{quoted(cell)} could be thousands or a fraction."
        raise unreadable("bad-sheet", cause, "Write it in digits alone.")
    return 0 if is_blank(cell) else read_points(cells.signed(cell))


def head_starts(table: Table, row: Row | None) -> Scores:
    return each_round(table, [row or Row(0, ())])[0]


def each_round(table: Table, rows: Sequence[Row], totals: Scores | None = None) -> list[Scores]:
    """Given the `totals` at the start, the rows are running totals, and these are their steps."""
    faults, rounds = Faults(), list[Scores]()
    for row in rows:
        rounds.append(scores := [0] * len(table.players))
        for seat, at in enumerate(table.players):
            if len(faults) < _MOST_FAULTS and not is_blank(row.cell(at)):
                with faults:
                    before = totals[seat] if totals else 0
                    scores[seat] = number_in(row, at, table.header.cell(at)) - before
        totals = totals and added([totals, scores])
        if max(map(abs, scores), default=0) > limits.SCORE:
            cause = f"That makes a score past the limit of ±{limits.SCORE:,}."
            raise row.fault(None, cause, "Correct it.")
    faults.refuse()
    return rounds


def by_name(
    table: Table, rows: list[Row], rounds: list[Scores], seats: range, away: bool
) -> Iterator[dict[str, int]]:
    names = table.names
    for row, scores in zip(rows, rounds, strict=True):
        everyone = zip(names, table.players, scores, strict=True)
        present = {name: n for name, at, n in everyone if not (away and is_blank(row.cell(at)))}
        if len(present) not in seats:
            found = counted(len(present), "score")
            cause = f"The game is for {seats_in_words(seats)} players, and this row has {found}."
            raise row.doubt(None, cause, "Correct it, or say what the sheet holds.")
        yield present


def check_blanks(table: Table, rows: Sequence[Row], *, are_allowed: bool) -> None:
    blanks = [(row, at) for row in rows for at in table.players if is_blank(row.cell(at))]
    for row, at in blanks:
        if row.cell(at) == cells.NO_VALUE:
            cause = "The cell has a formula, but the workbook does not hold its value."
            raise row.fault(at, cause, "Open the workbook in a spreadsheet, and save it.")
    if blanks and not are_allowed:
        row, at = blanks[0]
        others = f", like {counted(len(blanks) - 1, 'other')}" if blanks[1:] else ""
        fault = "The score is missing" if row.kind == "group" else "The cell is empty or a dash"
        cause = f"{fault}{others}."
        remedy = "Fill it in, or say what that means."
        raise row.fault(at, cause, remedy, table.header.cell(at), EMPTY_CELLS)


def check_not_running(
    table: Table, rows: Sequence[Row], scores: Sequence[Scores], checked: set[Row | int]
) -> None:
    """Figures that never fall may be running totals, unless a total shows that they add up."""
    if len(rows) < _FEWEST_RISING:
        return
    # A total of the first round alone agrees with both readings.
    first_round = range(rows[0].order, rows[1].order)
    if any(isinstance(total, int) or total.order not in first_round for total in checked):
        return
    for at, column in zip(table.players, zip(*scores, strict=True), strict=True):
        stated = [n for row, n in zip(rows, column, strict=True) if not is_blank(row.cell(at))]
        if stated != sorted(stated):
            return
    cause = "Nobody's figures ever fall, so they may be running totals."
    remedy = "If they are, add --running. If they are each round's scores, add --no-running."
    raise unreadable(MAYBE_RUNNING, cause, remedy)


def check_totals(
    table: Table, rows: list[Row], scores: list[Scores], totals: list[Row], running: bool
) -> set[Row | int]:
    """Gives the rows and columns that had a total to check. `scores` has the head starts first."""
    so_far = running_sums(scores)
    checked: set[Row | int] = set()
    if not running:
        checked.update(_check_totals_beside(table, rows, so_far[1:]))
    order, last = [row.order for row in rows], [0] * len(table.players)
    for row in totals:
        count = bisect(order, row.order)
        if 0 < count < len(rows):
            _check_is_total(table, row)
        # It may be of the rounds above it, of those since the last total, or of them all.
        said, above = _stated(table, row, table.players), so_far[count or -1]
        readings = above, list(map(sub, above, last)), so_far[-1]
        by_column = [dict(zip(table.players, sums, strict=True)) for sums in readings]
        if not any(said.items() <= sums.items() for sums in by_column):
            remedy = "Correct the sheet, or give the row a number if it is a round."
            is_running = not running and count and list(said.values()) == scores[count]
            if is_running:
                cause = "This total repeats the row above, and is not the sum of the rounds."
                remedy = "If the rows are running totals, add --running. If not, correct it."
                raise row.fault(None, cause, remedy, code=MAYBE_RUNNING)
            _check_sums(table, row, by_column[0], remedy)
        if said:
            checked.add(row)
        if count:
            last = above
    return checked


def _check_totals_beside(table: Table, rows: list[Row], so_far: list[Scores]) -> set[int]:
    """Gives the columns of running totals that had something to check."""
    seats = {at: seat for seat, at in enumerate(table.players)}
    checked: set[int] = set()
    for row, sums in zip(rows, so_far, strict=True):
        beside = {at: sums[seats[player]] for at, player in table.running_totals.items()}
        _check_sums(table, row, beside, "Correct the sheet.")
        checked.update(_stated(table, row, beside))
    return checked


def _check_is_total(table: Table, row: Row) -> None:
    filled = [row.cell(at) for at in table.players if not is_blank(row.cell(at))]
    has_scores = filled and all(map(cells.looks_like_score, filled))
    if not (has_scores or any(map(cells.says_total, row.cells))):
        cause = "This is between the rounds, and is no round or total."
        raise row.doubt(None, cause, "Delete it.")


def _check_sums(table: Table, row: Row, sums: dict[int, int], remedy: str) -> None:
    faults = Faults()
    for at, said in _stated(table, row, sums).items():
        if said != sums[at]:
            cause = f"The total is {said}, but the rounds make {sums[at]}."
            faults += row.fault(at, cause, remedy, table.header.cell(at)).problems
    faults.refuse()


def _stated(table: Table, row: Row, among: Iterable[int]) -> dict[int, int]:
    filled = (at for at in among if not is_blank(row.cell(at)))
    return {at: number_in(row, at, table.header.cell(at)) for at in filled}


def check_independent(table: Table, rounds: Sequence[Scores]) -> None:
    """No player's scores follow from the others'."""
    if len(table.players) > _MOST_COMPARED:
        return
    scores = dict(zip(table.players, zip(*rounds[:_ROUNDS_COMPARED], strict=True), strict=False))
    for column in sorted(scores, reverse=True):
        others = [at for at in scores if at != column]
        sums = (group for size in range(len(others)) for group in combinations(others, size + 1))
        ways = [
            ("sum" if each[1:] else "", each, added(scores[at] for at in each)) for each in sums
        ]
        for one, other in permutations(others, 2):
            ways.append(("difference", (one, other), list(map(sub, scores[one], scores[other]))))
        for what, sources, figures in ways:
            relation = _relation(list(scores[column]), figures, what)
            together = zip(*(scores[at] for at in (column, *sources)), strict=True)
            if relation and sum(map(all, together)) >= _TOO_MANY_FOR_CHANCE:
                name, *names = (quoted(table.header.cell(at)) for at in (column, *sources))
                cause = f"{name} is the {relation} of {listed(names)}."
                raise table.header.doubt(column, cause)


def _relation(own: Scores, figures: Scores, what: str) -> str | None:
    if what and own in (figures, list(map(abs, figures))):
        return what
    totals = list(accumulate(figures))
    # It may count up from 0, or down from the target.
    starts = set(map(add, own, totals))
    counts_down = len(starts) == 1 and starts.pop() % 100 == 0
    is_running = counts_down or own in (totals, list(map(abs, totals)))
    return f"running {what or 'total'}" if is_running else None
