"""A game as a web page, which loads nothing from outside."""

import math
from typing import NamedTuple

from scorekeep.referee.standings import Standings
from scorekeep.views import score_sheet, working
from scorekeep.views.documents import html
from scorekeep.views.score_sheet import axis_range

_WIDTH, _LEFT, _TOP, _LEAST_HEIGHT = 440, 48, 18, 190
_LETTER, _LABEL_HEIGHT, _LONGEST_LABEL = 7.2, 14, 18
_MOST_TICKS = 6


class _Line(NamedTuple):
    points: list[tuple[float, float]]
    label: str
    label_at: float


class _Chart(NamedTuple):
    lines: list[_Line]
    levels: list[tuple[int, float]]
    rounds: list[tuple[int, float]]
    target: float
    right: float
    bottom: int
    height: int
    left: int = _LEFT
    width: int = _WIDTH


def game_page(standings: Standings) -> str:
    return html("game.html", **game_facts(standings))


def game_facts(standings: Standings) -> dict[str, object]:
    """What the macros of parts.html need."""
    return {
        "standings": standings,
        "ledger": standings.ledger,
        "chart": _chart(standings),
        "sheet": score_sheet,
        "working": working,
    }


def _chart(standings: Standings) -> _Chart:
    """Each line ends in its player's name, so any number of them can be told apart."""
    (low, high), totals = axis_range(standings), standings.totals
    last = max(1, len(standings.rounds))
    labels = {name: _label(name, is_away=name not in standings.ledger.seated) for name in totals}
    right = round(_WIDTH - 18 - _LETTER * max(map(len, labels.values())), 1)
    bottom = _TOP + max(_LEAST_HEIGHT, _LABEL_HEIGHT * len(totals))

    def x(number: int) -> float:
        return round(_LEFT + number / last * (right - _LEFT), 1)

    def y(points: int) -> float:
        return round(bottom - (points - low) / (high - low) * (bottom - _TOP), 1)

    at = _spread({name: y(total) for name, total in totals.items()}, bottom)
    running = {name: standings.running_totals(name).items() for name in totals}
    lines = [
        _Line([(x(n), y(t)) for n, t in running[name]], labels[name], at[name]) for name in totals
    ]
    levels = [(points, y(points)) for points in _ticks(low, high)]
    rounds = [(number, x(number)) for number in _ticks(1, last)]
    return _Chart(lines, levels, rounds, y(standings.target), right, bottom, bottom + 32)


def _label(name: str, *, is_away: bool) -> str:
    """A long name keeps its end, which may be all that tells it from another."""
    short = name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 4]}…{name[-3:]}"
    return f"{short} (away)" if is_away else short


def _spread(wanted: dict[str, float], lowest: float) -> dict[str, float]:
    """Heights as near as can be to those wanted, with room for a label at each."""
    heights, above = {}, -math.inf
    for rank, name in enumerate(sorted(wanted, key=wanted.__getitem__), start=1):
        room_below = _LABEL_HEIGHT * (len(wanted) - rank)
        above = heights[name] = min(max(wanted[name], above + _LABEL_HEIGHT), lowest - room_below)
    return heights


def _ticks(low: int, high: int) -> range:
    """A few round numbers from low to high."""
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= _MOST_TICKS + 1)
    return range(math.ceil(low / step) * step, high + 1, step)
