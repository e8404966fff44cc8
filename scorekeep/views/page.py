"""A game as a web page, which loads nothing from outside."""

import math
from typing import NamedTuple

from scorekeep.referee.standings import Standings
from scorekeep.views import score_sheet, working
from scorekeep.views.documents import html
from scorekeep.views.score_sheet import axis_range
from scorekeep.views.short_names import column_names, short_names, width

_WIDTH, _LEAST_LEFT, _TOP, _LEAST_HEIGHT = 440, 48, 18, 190
_FONT_SIZE, _LABEL_HEIGHT = 12, 14
_WIDEST_LABEL = 11.5  # ems
_MOST_TICKS = 6


class _Line(NamedTuple):
    points: list[tuple[float, float]]
    name: str
    label: str
    label_at: float


class _Chart(NamedTuple):
    lines: list[_Line]
    levels: list[tuple[int, float]]
    rounds: list[tuple[int, float]]
    target: float
    left: float
    right: float
    bottom: int
    height: int
    width: int = _WIDTH


def game_page(standings: Standings) -> str:
    return html("game.html", **game_facts(standings))


def game_facts(standings: Standings) -> dict[str, object]:
    """What the macros of parts.html need."""
    return {
        "standings": standings,
        "ledger": standings.ledger,
        "column_names": column_names(standings.ledger.players),
        "chart": _chart(standings),
        "sheet": score_sheet,
        "working": working,
    }


def _chart(standings: Standings) -> _Chart:
    """Each line ends in its player's name, so any number of them can be told apart."""
    low, high = axis_range(standings)
    totals = standings.totals
    last = max(1, len(standings.rounds))
    labels = _labels(standings)
    widest_level = max(width(str(points)) for points in _ticks(low, high))
    left = max(_LEAST_LEFT, round(_FONT_SIZE * widest_level + 6, 1))
    right = round(_WIDTH - 18 - _FONT_SIZE * max(map(width, labels.values())), 1)
    bottom = _TOP + max(_LEAST_HEIGHT, _LABEL_HEIGHT * len(totals))

    def x(number: int) -> float:
        return round(left + number / last * (right - left), 1)

    def y(points: int) -> float:
        return round(bottom - (points - low) / (high - low) * (bottom - _TOP), 1)

    label_heights = _spread({name: y(total) for name, total in totals.items()}, bottom)
    lines = []
    for name in totals:
        corners = [(x(n), y(total)) for n, total in standings.running_totals(name).items()]
        lines.append(_Line(corners, name, labels[name], label_heights[name]))
    levels = [(points, y(points)) for points in _ticks(low, high)]
    rounds = [(number, x(number)) for number in _ticks(1, last)]
    return _Chart(lines, levels, rounds, y(standings.target), left, right, bottom, bottom + 32)


def _labels(standings: Standings) -> dict[str, str]:
    names = short_names(standings.totals, _WIDEST_LABEL)
    seated = standings.ledger.seated
    return {name: short if name in seated else f"{short} (away)" for name, short in names.items()}


def _spread(wanted: dict[str, float], lowest: float) -> dict[str, float]:
    """Heights as near as can be to those wanted, with room for a label at each."""
    heights = {}
    highest = -math.inf
    for rank, name in enumerate(sorted(wanted, key=wanted.__getitem__), start=1):
        room_below = _LABEL_HEIGHT * (len(wanted) - rank)
        heights[name] = min(max(wanted[name], highest), lowest - room_below)
        highest = heights[name] + _LABEL_HEIGHT
    return heights


def _ticks(low: int, high: int) -> range:
    """A few round numbers from low to high."""
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= _MOST_TICKS + 1)
    return range(math.ceil(low / step) * step, high + 1, step)
