"""Which of a sheet's columns are players, and what the others are."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, combinations, permutations
from operator import add, sub
from typing import NamedTuple

from scorekeep.model import limits
from scorekeep.model.english import counted, listed, quoted
from scorekeep.model.names import folded
from scorekeep.model.problems import Refusal
from scorekeep.sheets.cells import (
    TOTAL_WORDS,
    is_blank,
    is_date,
    kind_of_column,
    name_of,
    round_number,
    says_total,
    words_in,
)
from scorekeep.sheets.grid import Row
from scorekeep.sheets.shape import COLUMN_FOR_EACH
from scorekeep.sheets.sums import added

_ROUNDS_COMPARED = 100
_TOO_MANY_FOR_CHANCE = 3  # rounds with no zero in them


class Columns(NamedTuple):
    players: list[int]
    labels: list[int]  # of round numbers or dates
    numberings: list[int]  # those of them that should run 1, 2, 3
    note: int | None
    running_totals: dict[int, int]  # each with its player's column
    skipped: list[int]


def find_columns(header: Row, body: Sequence[Row], seats: range, named: Sequence[str]) -> Columns:
    """From the titles, and from the figures where a title does not say."""
    found = defaultdict[str, list[int]](list)
    cells = defaultdict[int, list[str]](list)
    for row in body:
        for column, cell in enumerate(row.cells):
            if cell:
                cells[column].append(cell)
    chosen = _chosen(header, named)
    for column in sorted({*cells, *(at for at, title in enumerate(header.cells) if title)}):
        kind = kind_of_column(header.cell(column))
        if column in chosen:
            kind = "player"
        elif kind in ("player", "round") and _mostly(is_date, cells[column]):
            kind = "date"
        elif not header.cell(column):  # round numbers often have no title
            kind = "untitled" if found["player"] else "round"
        elif kind == "player" and (chosen or _mostly(_is_label, cells[column])):
            kind = "other" if found["player"] else "date" if chosen else "round"
        found[kind].append(column)

    players, totals = found["player"], found["total"]
    if len(players) > 2 * limits.PLAYERS:
        raise ask_for_players(header, None, f"There are {len(players)} columns of scores.")
    running = {} if chosen else _running_totals(header, players, totals)
    players = [column for column in players if column not in running]
    unnumbered = players and not (chosen or found["round"])
    if unnumbered and _numbers_the_rounds(header, players, cells[players[0]], seats):
        found["round"].append(players.pop(0))
    other_totals = [at for at in totals if at not in running]
    skipped = found["other"] + found["untitled"] + found["note"][1:] + other_totals
    labels, note = sorted(found["round"] + found["date"]), next(iter(found["note"]), None)
    numberings = [at for at in found["round"] if not chosen or _counts_up(cells[at])]
    return Columns(players, labels, numberings, note, running, sorted(skipped))


def ask_for_players(row: Row, column: int | None, cause: str) -> Refusal:
    remedy = f"{COLUMN_FOR_EACH}. Name them with --players, as in --players North,South."
    return row.fault(column, cause, remedy)


def check_no_text(header: Row, rounds: Sequence[Row], columns: Columns) -> None:
    untitled = {column for column in columns.skipped if not header.cell(column)}
    for row in rounds if untitled else ():
        for column, cell in enumerate(row.cells):
            if cell and column in untitled:
                raise ask_for_players(row, column, f"{quoted(cell)} has no name above it.")
    for column in columns.players:
        cells = [row.cell(column) for row in rounds if not is_blank(row.cell(column))]
        if not _mostly(lambda cell: not re.search(r"\d", cell), cells):
            continue
        labels = [[row.cell(at) for at in columns.labels[:3]] for row in rounds[:2]]
        title = quoted(header.cell(column))
        repeats = len(set(cells)) < len(cells) and columns.numberings and labels[:1] == labels[1:]
        if len(columns.players) < 3 or repeats:
            cause = f"{title} holds words, as in a row for each player and round."
            raise header.fault(column, cause, f"{COLUMN_FOR_EACH}, and a row for each round.")
        raise ask_for_players(header, column, f"{title} holds words, not scores.")


def check_independent(header: Row, scores: Mapping[int, Sequence[int]]) -> None:
    """No player's scores follow from the others'."""
    for column in sorted(scores, reverse=True):
        others = {at: figures for at, figures in scores.items() if at != column}
        for what, sources, figures in _combinations(others):
            rounds = zip(scores[column], *(scores[at] for at in sources), strict=True)
            relation = _relation(scores[column], figures, what)
            if relation and sum(map(all, rounds)) >= _TOO_MANY_FOR_CHANCE:
                names = listed(quoted(header.cell(at)) for at in sources)
                cause = f"{quoted(header.cell(column))} is the {relation} of {names}."
                raise ask_for_players(header, column, cause)


def _combinations(
    scores: Mapping[int, Sequence[int]],
) -> Iterator[tuple[str, Sequence[int], list[int]]]:
    first = {at: figures[:_ROUNDS_COMPARED] for at, figures in scores.items()}
    for size in range(1, len(first) + 1):
        for group in combinations(first, size):
            yield "sum" if size > 1 else "", group, added(first[at] for at in group)
    for one, other in permutations(first, 2):
        yield "difference", (one, other), list(map(sub, first[one], first[other]))


def _relation(column: Sequence[int], figures: list[int], what: str) -> str | None:
    own = list(column[: len(figures)])
    if what and own in (figures, list(map(abs, figures))):
        return what
    totals = list(accumulate(figures))
    # It may count up from 0, or down from the target.
    starts = set(map(add, own, totals))
    counts_down = len(starts) == 1 and starts.pop() % 100 == 0
    is_running = counts_down or own in (totals, list(map(abs, totals)))
    return f"running {what or 'total'}" if is_running else None


def _chosen(header: Row, named: Sequence[str]) -> set[int]:
    titles = [folded(name_of(cell)) for cell in header.cells]
    for name in named:
        if (count := titles.count(folded(name))) != 1:
            cause = f"{quoted(name)} is the title of {counted(count, 'column')}."
            remedy = f"The titles are {listed(map(quoted, header.filled[:20]))}."
            raise header.fault(None, cause, remedy)
    return {titles.index(folded(name)) for name in named}


def _running_totals(header: Row, players: list[int], totals: list[int]) -> dict[int, int]:
    """By title: "North Tot" anywhere, or "Total" after every player."""
    titles = {column: words_in(header.cell(column)) for column in (*players, *totals)}
    names = {at: titles[at] for at in players if not re.search(TOTAL_WORDS, titles[at])}
    owners, bare = {}, set()
    for column, title in titles.items():
        rest = words_in(re.sub(TOTAL_WORDS, "", title))
        if rest == title or header.cell(column).startswith("'"):
            continue
        if not rest:
            bare.add(column)
            continue
        fitting = [at for at, name in names.items() if at != column and name.startswith(rest)]
        fitting = [at for at in fitting if names[at] == rest] or fitting
        if len(fitting) == 1:
            owners[column] = fitting[0]
    real = [column for column in players if column not in bare and column not in owners]
    if len(real) > 1 and all(column + 1 in bare for column in real):
        owners |= {column + 1: column for column in real}
    return owners


def _numbers_the_rounds(
    header: Row, players: Sequence[int], cells: Sequence[str], seats: range
) -> bool:
    """Whether a first column like 1, 2, 3, under a title that is not known, numbers the rounds."""
    if not _counts_up(cells) or len(players) - 1 not in seats:
        return False
    if len(players) not in seats:
        return True
    cause = f"{quoted(header.cell(players[0]))} could be a player, or the round numbers."
    raise ask_for_players(header, players[0], cause)


def _counts_up(cells: Sequence[str]) -> bool:
    """Like 1, 2, 3, allowing for a slip."""
    numbers = [number for number in map(round_number, cells) if number is not None]
    rises_from_one = numbers[:1] == [1] and numbers == sorted(numbers)
    return rises_from_one and len(numbers) / 2 < numbers[-1] < 2 * len(numbers)


def _mostly(test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    sample = [cell for cell in cells[:50] if not says_total(cell)]
    return 2 * sum(map(test, sample)) > len(sample)


def _is_label(cell: str) -> bool:
    return round_number(cell) is not None and not cell[0].isdigit()
