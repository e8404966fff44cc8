"""A sheet with a row for each player: telling that it is one, and making it the usual grid."""

import re
from collections.abc import Sequence

from scorekeep.model.english import listed, quoted
from scorekeep.model.names import folded
from scorekeep.model.problems import Action, unreadable
from scorekeep.sheets import cells
from scorekeep.sheets.cells import as_title, is_name, kind_of_column, looks_like_score, mostly
from scorekeep.sheets.figures import number_in
from scorekeep.sheets.grid import Row
from scorekeep.sheets.shape import AS_SEASON, Arranged, columns_titled


def check_not_long(arranged: Arranged) -> None:
    """Refuse a column of names beside one of scores, with the titles that would read it."""
    header, rows = arranged.header, [row for row in arranged.body[:50] if len(row.filled) > 1]
    columns = [[row.cell(at) for row in rows if row.cell(at)] for at in range(len(header.cells))]
    kinds = {at: kind_of_column(title) for at, title in enumerate(header.cells) if title}
    names = [at for at in kinds if kinds[at] == "player" and mostly(is_name, columns[at])]
    # The rows of one round lie together, so they agree on what says which round it is.
    repeats = [at for at in kinds if len(columns[at]) > 1 and columns[at][0] == columns[at][1]]
    name = next((at for at in names if at not in repeats), names[0] if names else len(columns))
    keys = [at for at in kinds if kinds[at] in ("round", "date") or (at in repeats and at < name)]
    scores = [at for at in kinds if at not in keys and mostly(looks_like_score, columns[at])]
    titled = [at for at in scores if re.search("(?i)score|points|pts|total", header.cell(at))]
    if not names or not (titled or len(scores) == 1):
        return
    cause = f"{quoted(header.cell(name))} holds names, so this sheet has a row for each player."
    if not keys:
        raise header.fault(name, cause, "That is read only with a column for the round or game.")
    titles = [header.cell(at) for at in (*keys, name, (titled or scores)[0])]
    typed = ",".join(f'"{title}"' if "," in title else title for title in titles)
    raise header.fault(name, cause, "", Action("option", "long", typed, also=AS_SEASON))


def gathered(rows: list[Row], titles: Sequence[str], season: bool) -> tuple[Arranged, list[str]]:
    """The usual grid, and its players."""
    if len(titles) < 3:
        remedy = "Give the titles for the round, the name and the score, as in Round,Player,Score."
        raise unreadable("usage", "A sheet with a row for each player needs three titles.", remedy)
    wanted = set(map(folded, titles))
    top = max(rows or [Row(1, ["-"])], key=lambda row: len(wanted & set(map(folded, row.cells))))
    *keys, name_at, score_at = columns_titled(top, titles)
    dated = (at for at, title in enumerate(top.cells) if kind_of_column(title) == "date")
    labels, others = list(dict.fromkeys([*keys, *dated])), rows[: rows.index(top)]
    names: dict[str, str] = {}
    groups: dict[tuple[str, ...], tuple[Row, dict[str, str]]] = {}
    for row in rows[len(others) + 1 :]:
        name, key = row.cell(name_at), tuple(folded(row.cell(at)) for at in keys)
        if len(row.filled) < 2 or not (name or row.cell(score_at)):
            others.append(row)
            continue
        for at in (at for at in (*keys, name_at) if not row.cell(at)):
            raise row.fault(at, "This cell is empty.", "Fill it in, or delete the row.")
        number_in(row, score_at, name)  # while a fault can still be given its place
        _, scores = groups.setdefault(key, (row, {}))
        if folded(name) in scores:
            cause = f"{quoted(name)} is there twice for {listed(map(quoted, key))}."
            remedy = "Correct it, or give more titles. A season's single rounds are not read."
            raise row.fault(name_at, cause, remedy)
        names.setdefault(folded(name), cells.name_of(name))
        scores[folded(name)] = row.cell(score_at)
    grid = [
        Row(r.number, (*map(r.cell, labels), *(scores.get(n, "") for n in names)), "group", r.order)
        for r, scores in groups.values()
    ]
    header = Row(top.number, (*map(top.cell, labels), *map(as_title, names.values())), "group")
    body = grid if season else _in_order(grid, len(keys) - 1)
    return Arranged(others, header, body), list(names.values())


def _in_order(grid: list[Row], column: int) -> list[Row]:
    """By round number, since the rows may have been sorted by player."""
    numbers = [cells.round_number(row.cell(column)) for row in grid]
    first = {number: at for at, number in reversed(list(enumerate(numbers)))}
    for at, number in enumerate(numbers):
        if number is not None and first[number] < at:
            cause = f"Number {number} comes again here, so the sheet holds several games."
            remedy = "The rounds of several games are not read: keep one game to a sheet."
            raise grid[at].fault(None, cause, remedy, AS_SEASON)
    if None in numbers:
        return grid
    in_order = sorted(grid, key=lambda row: cells.round_number(row.cell(column)) or 0)
    return [row._replace(order=at) for at, row in enumerate(in_order, start=1)]
