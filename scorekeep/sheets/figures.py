"""The numbers in a sheet's cells, and whether its totals agree with them."""

import re
from bisect import bisect
from collections.abc import Mapping, Sequence

from scorekeep.model import limits
from scorekeep.model.english import counted, one_line, quoted, seats_in_words
from scorekeep.model.problems import Faults, Refusal, unreadable
from scorekeep.notation.values import read_points
from scorekeep.sheets.cells import is_blank, looks_like_score, name_of, says_total, signed
from scorekeep.sheets.columns import Columns
from scorekeep.sheets.grid import Row
from scorekeep.sheets.sums import Scores, added, running_sums

_MOST_FAULTS = 20


class Figures:
    def __init__(
        self, header: Row, columns: Columns, head_start: Row | None, *, running: bool
    ) -> None:
        self._header = header
        self._columns = columns
        self._running = running
        self.names = [one_line(name_of(header.cell(column))) for column in columns.players]
        self.start = self.read([head_start])[0] if head_start else [0] * len(self.names)

    def read(self, rows: Sequence[Row]) -> list[Scores]:
        """A blank counts as 0 here."""
        faults = Faults()
        figures: list[Scores] = []
        for row in rows:
            figures.append([])
            for column in self._columns.players:
                with faults:
                    figures[-1].append(self._number(row, column))
            if len(faults) >= _MOST_FAULTS:
                break
        faults.refuse()
        return figures

    def each_round(self, rounds: Sequence[tuple[Row, Scores]]) -> list[Scores]:
        """If the figures are running totals, the steps between them."""
        if not self._running:
            return [figures for _, figures in rounds]
        steps, totals = [], self.start
        for row, figures in rounds:
            pairs = zip(self._columns.players, figures, totals, strict=True)
            steps.append([0 if is_blank(row.cell(at)) else now - was for at, now, was in pairs])
            totals = added([totals, steps[-1]])
            if max(map(abs, steps[-1])) > limits.SCORE:
                cause = f"That makes a score past the limit of ±{limits.SCORE:,}."
                raise row.fault(None, cause, "Correct it.")
        return steps

    def by_name(self, row: Row, scores: Scores, seats: range, *, away: bool) -> dict[str, int]:
        cells = zip(self.names, self._columns.players, scores, strict=True)
        present = [(name, n) for name, at, n in cells if not (away and is_blank(row.cell(at)))]
        if len(present) not in seats:
            cause = f"A round is for {seats_in_words(seats)} players, and this has {len(present)}."
            raise row.fault(None, cause, "If an empty cell is a score of 0, use --blank zero.")
        return dict(present)

    def check_no_blanks(self, rounds: Sequence[Row]) -> None:
        players = self._columns.players
        if blanks := [(row, at) for row in rounds for at in players if is_blank(row.cell(at))]:
            row, column = blanks[0]
            others = f", like {counted(len(blanks) - 1, 'other')}" if blanks[1:] else ""
            cause = f"The cell is empty or a dash{others}."
            remedy = "Add --blank zero if that is a score of 0, or --blank away if they sat out."
            raise row.fault(column, cause, remedy).of(self._name(column))

    def check_totals(
        self, rounds: Sequence[Row], scores: Sequence[Scores], totals: Sequence[Row]
    ) -> None:
        """A total may be of the rounds above it, of those since the last total, or of them all."""
        so_far = running_sums([self.start, *scores])
        seats = {column: at for at, column in enumerate(self._columns.players)}
        if not self._running:
            beside = self._columns.running_totals.items()
            for row, sums in zip(rounds, so_far[1:], strict=True):
                self._check(row, {at: sums[seats[player]] for at, player in beside})
        numbers, last = [row.number for row in rounds], [0] * len(seats)
        for row in totals:
            count = bisect(numbers, row.number)
            above = so_far[count] if count else so_far[-1]
            since = [now - was for now, was in zip(above, last, strict=True)]
            is_between = 0 < count < len(rounds) and not any(map(says_total, row.cells))
            stated = {at: row.cell(at) for at in seats if not is_blank(row.cell(at))}
            if is_between and not (stated and all(map(looks_like_score, stated.values()))):
                cause = "This is between the rounds, and is no round or total."
                raise row.fault(None, cause, "Delete it.")
            said = {at: self._number(row, at) for at in stated}
            readings = above, since, so_far[-1]
            if not any(all(sums[seats[at]] == n for at, n in said.items()) for sums in readings):
                remedy = "Correct the sheet, or give the row a number if it is a round."
                if not self._running and count and list(said.values()) == scores[count - 1]:
                    remedy = "If the rows are running totals, add --running."
                self._check(row, dict(zip(seats, above, strict=True)), remedy)
            last = above if count else last

    def _check(self, row: Row, sums: Mapping[int, int], remedy: str = "Correct the sheet.") -> None:
        faults = Faults()
        for column, found in sums.items():
            if not is_blank(row.cell(column)) and (said := self._number(row, column)) != found:
                cause = f"The total is {said}, but the rounds make {found}."
                faults += row.fault(column, cause, remedy).of(self._name(column)).problems
        faults.refuse()

    def _number(self, row: Row, column: int) -> int:
        cell = row.cell(column)
        try:
            if re.search(r"(?:\d\.\d{3}|\d\d,000)\)?$", cell):
                cause = f"{quoted(cell)} could be thousands or a fraction."
                raise unreadable("bad-sheet", cause, "Write it in digits alone.")
            return 0 if is_blank(cell) else read_points(signed(cell))
        except Refusal as refusal:
            raise row.located(refusal.of(self._name(column)), column) from None

    def _name(self, column: int) -> str:
        return name_of(self._header.cell(column))[: limits.NAME_LENGTH]
