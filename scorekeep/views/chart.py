"""Running totals against the target, drawn for the terminal."""

import math
from itertools import cycle, pairwise
from string import ascii_uppercase

import plotille

from scorekeep.referee.standings import Standings
from scorekeep.views.score_sheet import axis_range
from scorekeep.views.text import Text, dim, fixed

_ROWS = 16
_MARKERS_TO_A_LINE = 10


def chart_view(standings: Standings, width: int) -> Text:
    """Each player's line is marked with a letter, so the chart needs no colour."""
    low, high = axis_range(standings)
    last = max(1, len(standings.rounds))
    gutter = max(len(str(low)), len(str(high)))
    columns = max(10, min(width, 100) - gutter - 3)
    canvas = plotille.Canvas(columns, _ROWS, xmin=0, ymin=0, xmax=columns, ymax=_ROWS)

    def x(number: int) -> float:
        return 0.25 + number / last * (columns - 1)

    def y(points: int) -> float:
        return 0.3 + (points - low) / (high - low) * (_ROWS - 1)

    for column in range(0, columns, 2):
        canvas.point(column, y(standings.target))
    markers = _markers(standings.ledger.players)
    for name in markers:
        corners = [(x(n), y(total)) for n, total in standings.running_totals(name).items()]
        for (x0, y0), (x1, y1) in pairwise(corners):
            canvas.line(x0, y0, x1, y1)
    taken: set[tuple[int, int]] = set()
    every = math.ceil(last / _MARKERS_TO_A_LINE)
    for name, marker in markers.items():
        totals = standings.running_totals(name)
        played = [number for number in totals if number > 0]
        for number in played[::-every]:  # from the end, so that the last round is always marked
            column, row = int(x(number)), int(y(totals[number]))
            while (column, row) in taken and column:  # players who are level stand side by side
                column -= 1
            taken.add((column, row))
            canvas.text(column, row, marker)

    ticks = (low, high, 0, standings.target // 2, standings.target)
    labels = {int(y(points)): str(points) for points in ticks}
    rows = canvas.plot("\n").replace("\u2800", " ").split("\n")
    text: Text = []
    for n, line in enumerate(rows):
        text.append(fixed(f"{labels.get(_ROWS - 1 - n, ''):>{gutter}} |{line}".rstrip()))
    text.append(fixed(f"{'':>{gutter}} +{'-' * columns}"))
    text.append(fixed(f"{'':>{gutter}}  start{f'round {last}':>{columns - 5}}"))
    key = ", ".join(f"{marker} = {name}" for name, marker in markers.items())
    return [*text, dim(f"{key}. The level dots are the target.")]


def _markers(players: tuple[str, ...]) -> dict[str, str]:
    initials = [name[0].upper() for name in players]
    are_distinct_letters = len(set(initials) & set(ascii_uppercase)) == len(players)
    if are_distinct_letters:
        return dict(zip(players, initials, strict=True))
    return dict(zip(players, cycle(ascii_uppercase)))
