"""Telling that a sheet has a row for each player, and which of its columns say what."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from scorekeep.model.english import listed, quoted
from scorekeep.model.names import folded
from scorekeep.model.problems import Refusal
from scorekeep.notation.values import whole_number
from scorekeep.sheets import beside, cells, dates
from scorekeep.sheets.cells import is_name, kind_of_column, looks_like_score, mostly, words_in
from scorekeep.sheets.choices import naming
from scorekeep.sheets.grid import Row
from scorekeep.sheets.long import title_for, without_titles

_ROWS_ABOVE = 12  # among which the titles are looked for
_COLUMNS_SEEN = 40
_PLAYER = r"(?:player|member|name|who)s?(?: ?name)?"
# A column of names that is titled so holds somebody else than the player.
_SOMEBODY_ELSE = r"\b(?:to|from|by|with|against|vs|pass\w*|receiv\w*|partner|opponent|dealt?)\b"
_SCORE = r"score|points|pts"

Cells = dict[int, list[str]]  # by column, with one cell for every row


class LongLayout(NamedTuple):
    header: Row
    keys: list[int]  # which say what round or game a row is of; the finest is last
    name: int
    scores: list[int]  # each could be the score
    size: int  # in cells, once it has a column for each player

    def readings(self) -> list[tuple[str, ...]]:
        """The titles that might read it."""
        choices = ([*self.keys, self.name, score] for score in self.scores if self.keys)
        return [tuple(title_for(self.header, at) for at in columns) for columns in choices]

    def refusal(self) -> Refusal:
        title = self.header.cell(self.name)
        column = quoted(title) if title else "This column"
        cause = f"{column} holds names, so this sheet has a row for each player."
        needs = {"for the round or game": self.keys, "that holds the player's score": self.scores}
        missing = [f"one column {need}" for need, columns in needs.items() if not columns]
        remedy = f"That is read only with {listed(missing)}." if missing else ""
        return self.header.fault(self.name, cause, remedy, naming([]))


def find_layout(grid: list[Row]) -> LongLayout | None:
    """A column of names beside one of scores, where the rows of a round share a number or date."""
    if side := beside.side_table(grid):
        grid = beside.left_of(grid, side.column)
    header = _titles(grid)
    if not header:
        return None
    below = (row for row in grid if row.number >= header.number and row is not header)
    rows = [row for row in below if len(row.filled) > 1]
    width = min(_COLUMNS_SEEN, max(len(row.cells) for row in rows[:50]))
    names = [at for at in range(width) if _holds_names(header, at, rows[:50])]
    if not names:
        return None
    under = {at: [folded(row.cell(at)) for row in rows] for at in range(width)}
    known = [at for at in under if _says_which_round(header.cell(at), under[at])]
    name = max(names, key=lambda at: _likeness_to_player(header, under, known, at))
    keys = _keys(header, under, known, name)
    figures = [at for at in under if mostly(_is_amount, list(filter(None, under[at][:50])))]
    figures = [at for at in figures if at not in (*known, *keys)]
    scores = _scores(header, under, figures, name)
    size = _groups(under, keys) * _groups(under, [name])
    layout = LongLayout(header, keys, name, scores, size)
    return layout if _is_plainly_long(layout, under, figures) else None


def _titles(grid: Sequence[Row]) -> Row | None:
    """A row with no figures, above one that has both a name and a score. There may be none."""
    wide = [row for row in grid[:_ROWS_ABOVE] if len(row.filled) > 1]
    for row, below in pairwise(wide):
        if _has_name_and_score(below) and not any(map(cells.is_number_or_date, row.filled)):
            return row
    is_all_scores = wide[1:] and all(
        len(row.filled) > 2 and _has_name_and_score(row) for row in wide
    )
    return without_titles(wide[0]) if is_all_scores else None


def _has_name_and_score(row: Row) -> bool:
    seen = row.cells[:_COLUMNS_SEEN]
    return any(map(is_name, seen)) and any(map(_is_amount, seen))


def _is_amount(cell: str) -> bool:
    """40.5 is no score, but it shows where the scores are."""
    return looks_like_score(cell) or (cells.is_figures(cell) and not cells.is_date(cell))


def _is_titled_player(header: Row, column: int) -> bool:
    return bool(re.fullmatch(_PLAYER, words_in(header.cell(column))))


def _holds_names(header: Row, column: int, rows: Sequence[Row]) -> bool:
    title, under = header.cell(column), [row.cell(column) for row in rows]
    if title and kind_of_column(title) != "player":
        return False
    if _is_titled_player(header, column):
        under = list(filter(None, under))  # a name may be in the first of its rows alone
    # Names that are also titles say who dealt or went out, in a sheet with a column for each.
    titles = set(map(folded, header.cells))
    return mostly(lambda cell: is_name(cell) and folded(cell) not in titles, under)


def _says_which_round(title: str, under: Sequence[str]) -> bool:
    is_titled = kind_of_column(title) in ("round", "date") or cells.is_occasion(title)
    is_titled = is_titled or cells.is_hand(title) or cells.is_game(title)
    return (bool(title) and is_titled) or mostly(dates.is_day, under)


def _likeness_to_player(
    header: Row, under: Cells, known: Sequence[int], column: int
) -> tuple[bool, bool, int]:
    """By its title, and then by how well it tells a round's rows apart, as a venue does not."""
    shared = [at for at in known if _shares_rows(under, [at])]
    is_other = bool(re.search(_SOMEBODY_ELSE, words_in(header.cell(column))))
    return _is_titled_player(header, column), not is_other, _groups(under, [*shared, column])


def _keys(header: Row, under: Cells, known: Sequence[int], name: int) -> list[int]:
    """The columns that put the rows in groups where nobody is twice."""
    titles = {at: header.cell(at) for at in under}
    counters = [at for at in known if cells.is_hand(titles[at]) or cells.is_game(titles[at])]
    days = [at for at in known if mostly(dates.is_day, under[at])]
    # Under other titles, a round's number stands before the name, and is no score.
    unknown = [at for at in range(name) if not re.search(_SCORE, words_in(titles[at]))]
    keys: list[int] = []
    for at in dict.fromkeys([*counters, *days, *known, *unknown]):
        with_it = [*keys, at]
        is_filled = at in counters or all(under[at][:2])  # a gap in a counter is a fault to name
        if not (is_filled and _shares_rows(under, with_it)):
            continue
        splits = _groups(under, with_it) > _groups(under, keys)
        parts_namesakes = _groups(under, [*with_it, name]) > _groups(under, [*keys, name])
        is_sure = at in counters or at in days
        if splits if is_sure else parts_namesakes:
            keys = with_it
    if not keys:  # a single round, or a row only for whoever scored
        keys = [at for at in known if _shares_rows(under, [at])][-1:] or counters
    return sorted(keys, key=lambda at: (cells.is_hand(titles[at]), at not in days))


def _groups(under: Cells, columns: Sequence[int]) -> int:
    return len(set(zip(*(under[at] for at in columns), strict=True))) or 1


def _shares_rows(under: Cells, columns: Sequence[int]) -> bool:
    """Whether most of the groups that these columns make have several rows."""
    return 3 * _groups(under, columns) <= 2 * len(under[columns[0]])


def _scores(header: Row, under: Cells, figures: list[int], name: int) -> list[int]:
    """A round's own score is preferred to a total, which is often beside it."""
    totals = [at for at in figures if cells.says_total(header.cell(at))]
    others = [at for at in figures if at not in totals]
    numbered = [at for at in others if re.search(r"\d", header.cell(at))]
    if numbered[1:]:  # H1 and H2 are each only part of a score
        others = [at for at in others if at not in numbered]
    summed = [at for at in others if any(_adds_up(under, name, at, total) for total in figures)]
    titled = [at for at in others if re.search(_SCORE, words_in(header.cell(at)))]
    return summed[:1] or titled or totals or [at for at in others if at > name] or others


def _adds_up(under: Cells, name: int, scores: int, totals: int) -> bool:
    """Whether the first player's first two scores make their second total."""
    rows = [at for at, each in enumerate(under[name][:50]) if each == under[name][0]][:2]
    typed = [under[scores][at] for at in rows] + [under[totals][at] for at in rows]
    numbers = [whole_number(cells.signed(cell)) or 0 for cell in typed]
    if len(rows) < 2 or not all(numbers):
        return False
    first, second, first_total, second_total = numbers
    return (first_total, second_total) == (first, first + second)


def _is_plainly_long(layout: LongLayout, under: Cells, figures: Sequence[int]) -> bool:
    """A sheet with a column for each player may have a column of names too."""
    header = layout.header
    could_be_players = [at for at in figures if not cells.says_total(header.cell(at))]
    if layout.scores and len(could_be_players) < 2:
        return bool(layout.keys or header.filled)
    if not (layout.keys and _shares_rows(under, layout.keys)):
        return False
    if _is_titled_player(header, layout.name) or not layout.scores:
        return _is_titled_player(header, layout.name)
    titled = [at for at in figures if re.fullmatch(_SCORE, words_in(header.cell(at)))]
    is_once_each = _groups(under, [*layout.keys, layout.name]) == len(under[layout.name])
    return bool(titled or (words_in(header.cell(layout.name)) and is_once_each))
