"""How large things are on a TV, in the unit of tv.css: the screen is 100 wide and 56 high."""

import math
from collections.abc import Collection, Iterable
from typing import NamedTuple

from scorekeep.referee.standings import Standings
from scorekeep.views.short_names import short_names, width

PAYMENTS_TO_A_PAGE = 12
_DIGIT = 0.7  # ems
_SMALLEST_ON_A_BOARD, _SMALLEST_ON_A_CARD = 1.9, 1.25  # a name is shortened before it gets smaller


class Layout(NamedTuple):
    sizes: dict[str, float]  # each is a variable of the style sheet
    names: dict[str, str]
    is_stacked: bool = False  # on a table's card, each name has a line to itself


def one_game(standings: Standings, *, has_tally: bool) -> Layout:
    """A box for each player, in what the lines above and below them leave."""
    ledger = standings.ledger
    rows = 1 if len(standings.on_show) < 5 else 2
    columns = math.ceil(len(standings.on_show) / rows)
    height = 47.0
    if len(standings.on_show) < len(ledger.players):
        height -= 3
    if standings.settlement:
        height -= 13
    if has_tally:
        height -= 7
    high, wide = height / rows, 94 / columns
    largest_name = min(high * 0.19, wide * 0.15)
    name, names = _names_in(ledger.players, wide - 2, largest_name, _SMALLEST_ON_A_BOARD)
    sizes = {
        "rows": rows,
        "columns": columns,
        "name": name,
        "total": min(high * 0.42, wide * 1.45 / _most_digits([standings])),
        "facts": min(high * 0.1, wide * 0.075),
    }
    return Layout(sizes, names)


def all_tables(games: Collection[Standings], *, payments: int, has_news: bool) -> Layout:
    """A card for each table, in what the news and the payments leave."""
    rows = len(games) // 3 + 1 if len(games) < 5 else round(math.sqrt(len(games) * 0.6))
    columns = max(1, math.ceil(len(games) / rows))
    height, owed = 54.0, 0.0
    if payments:
        lines_of_two = math.ceil(min(payments, PAYMENTS_TO_A_PAGE) / 2)
        owed = 2.3 * lines_of_two + 1
        height -= owed + 3.5
    if has_news:
        height -= 3.5
    seats = max((len(game.on_show) for game in games), default=1)
    line = min((height / rows - 4.4) / seats, 12)  # what each player has, under the card's heading
    wide = 67.6 / columns - 2.6
    total_in_ems = _DIGIT * _most_digits(games)

    is_stacked = (columns >= 2 and line >= 5.6) or (columns >= 4 and line >= 2.8)
    if is_stacked:
        total = min(line * 0.57, wide * 0.55 / total_in_ems)
        room_for_name, largest_name = wide, line * 0.34
    else:
        total = min(line * 0.42 + 1.9, line * 1.01, wide * 0.36 / total_in_ems)
        room_for_name, largest_name = wide - total * total_in_ems - 0.5, line * 0.46
    players = [name for game in games for name in game.ledger.players]
    name, names = _names_in(players, room_for_name, largest_name, _SMALLEST_ON_A_CARD)
    sizes = {
        "rows": rows,
        "columns": columns,
        "line": line,
        "owed": owed,
        "name": name,
        "total": total,
        "facts": min(line * 0.31, wide / 14),
    }
    return Layout(sizes, names, is_stacked)


def _names_in(
    players: Collection[str], room: float, largest: float, smallest: float
) -> tuple[float, dict[str, str]]:
    """One size for all the names, and what is shown of each at that size."""
    smallest = min(smallest, largest)
    names = short_names(players, room / smallest)
    widest = max(map(width, names.values()), default=1)
    return min(largest, room / max(widest, 1)), names


def _most_digits(games: Iterable[Standings]) -> int:
    """At least three, so that the figures keep their size through the first rounds."""
    totals = [total for game in games for total in game.totals.values()]
    return max(len(str(total)) for total in [*totals, 100])
