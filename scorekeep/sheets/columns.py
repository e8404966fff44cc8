"""Which of a sheet's columns are players, and what the others are."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scorekeep.model.english import quoted
from scorekeep.sheets.cells import kind_of_column
from scorekeep.sheets.grid import Row


class Columns(NamedTuple):
    players: list[int]
    round: int | None
    note: int | None
    skipped: list[int]


def round_number(cell: str) -> int | None:
    found = re.fullmatch(r"(?i)(?:round|rnd|rd|r|hand|deal|#)?\s*(\d{1,9})(?:[.):]|[.,]0+)?", cell)
    return int(found[1]) if found else None


def find_columns(header: Row, body: Sequence[Row], seats: range) -> Columns:
    found: dict[str, list[int]] = {"player": [], "round": [], "note": [], "other": []}
    for column in range(max(len(row.cells) for row in (header, *body))):
        used = next((row for row in body if row.cell(column)), None)
        if title := header.cell(column):
            found[kind_of_column(title)].append(column)
        elif used and not (found["player"] or found["round"]):  # round numbers often have no title
            found["round"].append(column)
        elif used:
            cause = f"{quoted(used.cell(column))} has no name above it."
            raise used.fault(column, cause, "Name the column, or empty it.")

    players, rounds, notes = found["player"], found["round"], found["note"]
    if players and not rounds and _is_numbering(players, header, body, seats):
        rounds.append(players.pop(0))
    skipped = sorted(found["other"] + rounds[1:] + notes[1:])
    return Columns(players, next(iter(rounds), None), next(iter(notes), None), skipped)


def _is_numbering(players: Sequence[int], header: Row, body: Sequence[Row], seats: range) -> bool:
    """Whether a first column like 1, 2, 3, under a title that is not known, numbers the rounds."""
    numbers = [round_number(row.cell(players[0])) or 0 for row in body]
    counts_up = numbers[:1] == [1] and numbers == sorted(numbers) and numbers[-1] < 2 * len(body)
    if not counts_up or len(players) - 1 not in seats:
        return False
    if len(players) not in seats:
        return True
    cause = f"The column {quoted(header.cell(players[0]))} could be a player, or the round numbers."
    remedy = 'Title it "Round" if it numbers the rounds; if not, add a Round column before it.'
    raise header.fault(players[0], cause, remedy)
