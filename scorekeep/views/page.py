"""A game as a web page, which loads nothing from outside."""

import math
from typing import NamedTuple

from scorekeep.referee.standings import Standings
from scorekeep.views import score_sheet, working
from scorekeep.views.documents import html
from scorekeep.views.score_sheet import axis_range

_WIDTH, _HEIGHT = 420, 240
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 408, 18, 208
_MOST_TICKS = 6


class _Chart(NamedTuple):
    lines: dict[str, list[tuple[float, float]]]
    levels: list[tuple[int, float]]
    rounds: list[tuple[int, float]]
    target: float


def game_page(standings: Standings, template: str = "game.html", **more: object) -> str:
    box = {"width": _WIDTH, "height": _HEIGHT, "left": _LEFT, "right": _RIGHT, "bottom": _BOTTOM}
    helpers = {"sheet": score_sheet, "working": working, "chart": _chart(standings), "box": box}
    return html(template, standings=standings, ledger=standings.ledger, **helpers, **more)


def _chart(standings: Standings) -> _Chart:
    low, high = axis_range(standings)
    last = max(1, len(standings.rounds))

    def x(number: int) -> float:
        return round(_LEFT + number / last * (_RIGHT - _LEFT), 1)

    def y(points: int) -> float:
        return round(_BOTTOM - (points - low) / (high - low) * (_BOTTOM - _TOP), 1)

    lines = {
        name: [(x(number), y(total)) for number, total in standings.running_totals(name).items()]
        for name in standings.totals
    }
    levels = [(points, y(points)) for points in _ticks(low, high)]
    rounds = [(number, x(number)) for number in _ticks(1, last)]
    return _Chart(lines, levels, rounds, target=y(standings.target))


def _ticks(low: int, high: int) -> range:
    """A few round numbers from low to high."""
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= _MOST_TICKS + 1)
    return range(math.ceil(low / step) * step, high + 1, step)
