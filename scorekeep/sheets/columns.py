"""Which of a sheet's columns are players, and what the others are."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scorekeep.names import folded
from scorekeep.notation.values import whole_number
from scorekeep.sheets.grid import Row
from scorekeep.words import quoted

_ROUND_TITLE = re.compile(r"(?:round|rounds|rnd|rd|hand|deal)? ?(?:#|no|nr|n°|number)?")
_NOTE_TITLES = {"note", "notes", "comment", "comments", "remark", "remarks"}
_OTHER_TITLES = {"dealer", "date", "time", "winner"}


class Columns(NamedTuple):
    players: list[int]
    round: int | None
    note: int | None
    passed_over: list[int]


def round_number(cell: str) -> int | None:
    found = re.fullmatch(r"(?i)(?:round|rnd|rd|r|hand|deal|#)?\s*(\d{1,9})(?:[.):]|[.,]0+)?", cell)
    return int(found[1]) if found else None


def find_columns(header: Row, body: Sequence[Row], total: Row | None, seats: range) -> Columns:
    players: list[int] = []
    passed_over: list[int] = []
    round_column = note = None
    for column in range(max(len(row.cells) for row in (header, *body))):
        title = folded(header.cell(column)).rstrip(".:")
        cells = [row.cell(column) for row in body]
        with_total = [*cells, total.cell(column)] if total else cells
        if not header.cell(column) and not any(with_total):
            continue
        # Someone may be called Round or Note, and then their column holds scores.
        all_scores = bool(with_total) and all(whole_number(cell) is not None for cell in with_total)
        if (
            round_column is None
            and _ROUND_TITLE.fullmatch(title)
            and (not players or _counts_up(cells))
        ):
            round_column = column
        elif title in _NOTE_TITLES and not all_scores and note is None:
            note = column
        elif (title in _OTHER_TITLES and not all_scores) or (
            title == "total" and _sums(column, players, body)
        ):
            passed_over.append(column)
        elif header.cell(column):
            players.append(column)
        elif row := next((row for row in body if row.cell(column)), None):
            cause = f"{quoted(row.cell(column))} has no name above it."
            raise row.fault(column, cause, "Name the column, or empty it.")

    if round_column is None and players and _is_numbering(players, header, body, seats):
        round_column = players.pop(0)
    return Columns(players, round_column, note, passed_over)


def _counts_up(cells: Sequence[str]) -> bool:
    return bool(cells) and [round_number(cell) for cell in cells] == list(range(1, len(cells) + 1))


def _sums(column: int, players: Sequence[int], body: Sequence[Row]) -> bool:
    return (len(players) > 1 and bool(body)) and all(
        whole_number(row.cell(column))
        == sum(whole_number(row.cell(player)) or 0 for player in players)
        for row in body
    )


def _is_numbering(players: Sequence[int], header: Row, body: Sequence[Row], seats: range) -> bool:
    """Whether a first column of 1, 2, 3, under a title that is not known, numbers the rounds."""
    if not _counts_up([row.cell(players[0]) for row in body]) or len(players) - 1 not in seats:
        return False
    if len(players) not in seats:
        return True
    cause = f"The column {quoted(header.cell(players[0]))} could be a player, or the round numbers."
    remedy = 'Title it "Round" if it numbers the rounds; if not, add a Round column before it.'
    raise header.fault(players[0], cause, remedy)
