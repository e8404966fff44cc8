"""Which of a sheet's columns are players, and what the others are."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from scorekeep.model import limits
from scorekeep.model.english import listed, one_line, quoted, seats_in_words
from scorekeep.model.names import folded
from scorekeep.model.problems import Refusal
from scorekeep.sheets import cells
from scorekeep.sheets.cells import NOTE, ROUND, TOTAL, mostly, round_number
from scorekeep.sheets.choices import AS_AWAY, AS_SEASON, WRONG_TITLES, any_of, naming
from scorekeep.sheets.grid import Columns, Row, cells_by_column
from scorekeep.sheets.shape import COLUMN_FOR_EACH, Arranged, columns_titled


class Table(NamedTuple):
    titles: list[Row]
    header: Row
    body: list[Row]
    players: list[int]
    labels: list[int]  # of round numbers or dates
    numberings: list[int]  # those of them that should run 1, 2, 3
    note: int | None
    running_totals: dict[int, int]  # each with its player's column
    skipped: list[int]

    @property
    def names(self) -> list[str]:
        return _names(self.header, self.players)

    def names_without(self, columns: Collection[int]) -> list[str]:
        return _names(self.header, [at for at in self.players if at not in columns])

    @property
    def is_export(self) -> bool:
        last = self.body[-1].cell(0) if self.body else ""
        return (self.header.cells[0], self.header.cells[-1], last) == (ROUND, NOTE, TOTAL)

    @property
    def export_facts(self) -> str:
        return self.body[-1].cell(self.note) if self.is_export else ""


def find_columns(arranged: Arranged, seats: range, named: Sequence[str], *, season: bool) -> Table:
    """From the titles, and from the figures where a title does not say."""
    header, under = arranged.header, cells_by_column(arranged.body)
    found = _columns_by_kind(header, under, columns_titled(header, named), season)
    players, totals, notes = found["player"], found["total"], found["note"]
    _check_titles(header, players, season)
    if not (named or found["round"]) and _first_is_rounds(header, players, under, seats, season):
        found["round"].append(players.pop(0))
    running = {} if named else _running_totals(header, players, totals)
    skipped = {*found["other"], *found["untitled"], *notes[1:], *totals} - running.keys()
    numberings = [at for at in found["round"] if not named or _counts_up(under[at])]
    return Table(
        *arranged,
        players=players,
        labels=sorted(found["round"] + found["date"]),
        numberings=[] if season else numberings,
        note=notes[0] if notes else None,
        running_totals=running,
        skipped=sorted(skipped),
    )


def _columns_by_kind(
    header: Row, under: Columns, chosen: Sequence[int], season: bool
) -> defaultdict[str, list[int]]:
    found = defaultdict[str, list[int]](list)
    titled = (at for at, title in enumerate(header.cells) if title)
    for column in sorted({*under, *titled}):
        kind = "player" if column in chosen else _kind(header.cell(column), under[column], season)
        is_before_players = not found["player"]
        if kind == "player" and chosen and column not in chosen:
            kind = "date" if is_before_players else "other"  # it may label rows, but not count them
        elif kind == "player" and not chosen and mostly(_is_label, under[column]):
            kind = "round" if is_before_players else "other"
        elif kind == "untitled" and is_before_players:
            kind = "round"  # round numbers often have no title
        found[kind].append(column)
    return found


def _kind(title: str, filled: Sequence[str], season: bool) -> str:
    """What a column seems to hold, wherever it stands."""
    kind = cells.kind_of_column(title)
    if kind in ("player", "round") and mostly(cells.is_date, filled):
        return "date"
    if season and cells.is_occasion(title):
        return "round"
    return kind if title else "untitled"


def _check_titles(header: Row, players: Sequence[int], season: bool) -> None:
    if len(players) > 2 * limits.PLAYERS and not season:
        raise header.fault(None, f"There are {len(players)} columns of scores.", "", AS_SEASON)
    seen = set()
    for at in players:
        if folded(header.cell(at)) in seen:
            remedy = "Give each player one column of scores, with their own name right above it."
            raise header.fault(at, f"{quoted(header.cell(at))} is there twice.", remedy)
        seen.add(folded(header.cell(at)))


def _first_is_rounds(
    header: Row, players: Sequence[int], under: Columns, seats: range, season: bool
) -> bool:
    """A first column like 1, 2, 3, under a title that is not known, may number the rounds."""
    if not (players and _counts_up(under[players[0]])):
        return False
    if season:
        return True
    others_can_play = len(players) - 1 in seats
    if others_can_play and len(players) in seats:
        cause = f"{quoted(header.cell(players[0]))} could be a player, or the round numbers."
        raise ask_for_players(header, players[0], cause, _names(header, players[1:]))
    return others_can_play


def ask_for_players(row: Row, column: int | None, cause: str, likely: Sequence[str]) -> Refusal:
    return row.fault(column, cause, "", naming(likely))


def holding_words(table: Table, rounds: Sequence[Row]) -> list[int]:
    """The columns that are titled like players, but have no scores."""

    def has_words(column: int) -> bool:
        filled = (row.cell(column) for row in rounds if not cells.is_blank(row.cell(column)))
        return mostly(lambda cell: not re.search(r"\d|^#", cell), list(islice(filled, 50)))

    return list(filter(has_words, table.players))


def check_no_text(table: Table, rounds: Sequence[Row]) -> None:
    wordy = holding_words(table, rounds)
    likely = table.names_without(set(wordy))
    untitled = {column for column in table.skipped if not table.header.cell(column)}
    for row in rounds if untitled else ():
        for column, cell in enumerate(row.cells):
            if column in untitled and cell.strip(cells.NO_VALUE):
                raise ask_for_players(row, column, f"{quoted(cell)} has no name above it.", likely)
    if wordy:
        cause = f"{quoted(_names(table.header, wordy)[0])} holds words, not scores."
        raise ask_for_players(table.header, wordy[0], cause, likely)


def check_count(table: Table, rounds: Sequence[Row], seats: range) -> None:
    if len(table.players) in seats:
        return
    found = listed(list(map(quoted, table.names[:20])) or ["none"])
    cause = f"The game is for {seats_in_words(seats)} players, and the sheet has {found}."
    if len(table.players) < seats[0]:
        raise table.header.fault(None, cause, f"{COLUMN_FOR_EACH}.", WRONG_TITLES)
    leads = [AS_SEASON, AS_AWAY] if len(seats) > 1 else [AS_SEASON]
    # If the first columns make a full table in every round, the rest may be something else.
    first = table.players[: seats[-1]]
    if table.header.kind != "group" and all(row.cell(at) for row in rounds for at in first):
        leads.append(naming(_names(table.header, first)))
    raise table.header.fault(None, cause, "", any_of(*leads))


def _names(header: Row, columns: Sequence[int]) -> list[str]:
    return [one_line(cells.name_of(header.cell(at))) for at in columns]


def _running_totals(header: Row, players: list[int], totals: list[int]) -> dict[int, int]:
    """By title: "North Tot" anywhere, or "Total" after every player."""
    names = {at: cells.words_in(header.cell(at)) for at in players}
    whose = {at: cells.without_total(header.cell(at)) for at in totals}
    owners: dict[int, int] = {}
    for column in filter(whose.get, totals):
        fitting = [at for at, name in names.items() if name.startswith(whose[column])]
        fitting = [at for at in fitting if names[at] == whose[column]] or fitting
        owners |= {column: fitting[0]} if len(fitting) == 1 else {}
    if len(players) > 1 and all(whose.get(column + 1) == "" for column in players):
        owners |= {column + 1: column for column in players}
    return owners


def _counts_up(column: Sequence[str]) -> bool:
    """Like 1, 2, 3, allowing for a slip."""
    numbers = [number for number in map(round_number, column) if number is not None]
    rises_from_one = numbers[:1] == [1] and numbers == sorted(numbers)
    return rises_from_one and len(numbers) / 2 < numbers[-1] < 2 * len(numbers)


def _is_label(cell: str) -> bool:
    return round_number(cell) is not None and not cell[0].isdigit()
