"""Which of a sheet's columns are players, and what the others are."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from scorekeep.model import limits
from scorekeep.model.english import listed, one_line, quoted, seats_in_words
from scorekeep.model.names import folded
from scorekeep.notation.values import WEEKDAY
from scorekeep.sheets import cells
from scorekeep.sheets.cells import NOTE, ROUND, TOTAL, mostly, round_number
from scorekeep.sheets.grid import Columns, Row, cells_by_column
from scorekeep.sheets.shape import Arranged, columns_called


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

    @property
    def is_export(self) -> bool:
        last = self.body[-1].cell(0) if self.body else ""
        return (self.header.cells[0], self.header.cells[-1], last) == (ROUND, NOTE, TOTAL)

    @property
    def export_facts(self) -> str:
        return self.body[-1].cell(self.note) if self.is_export else ""

    def has_scores_in(self, row: Row) -> bool:
        return any(cells.looks_like_score(row.cell(at)) for at in self.players)


def find_columns(arranged: Arranged, seats: range, named: Sequence[str], *, season: bool) -> Table:
    """From the titles, and from the figures where a title does not say."""
    header, under = arranged.header, cells_by_column(arranged.body)
    chosen = columns_called(header, named, arranged.body)
    header = _with_a_name_for_each(header, chosen)
    found = _columns_by_kind(header, under, chosen, season)
    players, totals, notes = found["player"], found["total"], found["note"]
    _check_titles(header, players, season)
    if not (named or found["round"]) and _first_is_rounds(header, players, under, seats, season):
        found["round"].append(players.pop(0))
    running = {} if named else _running_totals(header, players, totals)
    skipped = {*found["other"], *found["untitled"], *notes[1:], *totals} - running.keys()
    numberings = [at for at in found["round"] if not named or _counts_up(under[at])]
    return Table(
        *arranged._replace(header=header),
        players=players,
        labels=sorted(found["round"] + found["date"]),
        numberings=[] if season else numberings,
        note=notes[0] if notes else None,
        running_totals=running,
        skipped=sorted(skipped),
    )


def _with_a_name_for_each(header: Row, chosen: Sequence[int]) -> Row:
    """A player whose column has no title, or another player's, is called by its number."""
    counts = Counter(folded(header.cell(at)) for at in set(chosen))
    titles = [header.cell(at) for at in range(max([len(header.cells) - 1, *chosen]) + 1)]
    for at in chosen:
        if not titles[at] or counts[folded(titles[at])] > 1:
            titles[at] = f"Column {at + 1}"
    return header._replace(cells=tuple(titles))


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
        raise header.doubt(None, f"There are {len(players)} columns of scores.")
    seen = set()
    for at in players:
        if folded(header.cell(at)) in seen:
            raise header.doubt(at, f"{quoted(header.cell(at))} is there twice.")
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
        raise header.doubt(players[0], cause)
    return others_can_play


def check_all_are_players(table: Table, rounds: Sequence[Row]) -> None:
    """Where no players were named, the sheet must be one table with nothing but scores in it."""
    header = table.header

    def filled(column: int) -> list[str]:
        under = (row.cell(column) for row in rounds)
        return list(islice((cell for cell in under if not cells.is_blank(cell)), 50))

    untitled = {column for column in table.skipped if not header.cell(column)}
    for row in rounds if untitled else ():
        for column, cell in enumerate(row.cells):
            if column in untitled and cell.strip(cells.NO_VALUE):
                raise row.doubt(column, f"{quoted(cell)} has no name above it.")
    for at in table.players:
        if mostly(_is_word, filled(at)):
            raise header.doubt(
                at, f"{quoted(cells.name_of(header.cell(at)))} holds words, not scores."
            )
    # Names that are not the titles may be the players', with a row for each.
    titles = set(map(folded, header.cells))
    for at in (at for at in table.labels if not header.cell(at)):
        if mostly(lambda cell: _is_only_a_name(cell) and folded(cell) not in titles, filled(at)):
            raise header.doubt(at, "This column holds words, and has no title.")
    # An empty column after every player only spaces them out.
    used = {*table.players, *table.labels, *table.skipped, *table.running_totals, table.note}
    has_neighbours = False
    for left, right in pairwise(table.players):
        gap = next((at for at in range(left, right) if at not in used), None)
        if gap is not None and has_neighbours:
            raise header.doubt(gap, "This column is empty, with figures on both sides of it.")
        has_neighbours = has_neighbours or gap is None


def _is_word(cell: str) -> bool:
    """P1 is one. A mistyped 4OO is not, and nor is an error such as #VALUE!."""
    return not re.search(r"\d|^#", cell) or (cell[0].isalpha() and not re.search(r"\d\d", cell))


def _is_only_a_name(cell: str) -> bool:
    return cells.is_name(cell) and not re.search(rf"(?i)\d|^(?:{WEEKDAY})\W*$", cell)


def check_count(table: Table, seats: range) -> None:
    if len(table.players) in seats:
        return
    found = listed(list(map(quoted, table.names[:20])) or ["none"])
    cause = f"The game is for {seats_in_words(seats)} players, and the sheet has {found}."
    raise table.header.doubt(None, cause)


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
