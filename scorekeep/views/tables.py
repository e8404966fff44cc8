"""Tables in which names stay as typed and line up."""

from collections.abc import Sequence

from scorekeep.views.text import Text, fixed

Grid = Sequence[Sequence[str]]
_GAP = "  "


def table(grid: Grid, width: int, *, labels: int = 1) -> Text:
    """A grid under its first row. If too wide it goes in blocks, each with the labels.

    The first `labels` columns are aligned left, and the rest right.
    """
    # tabulate would do, but loading it takes a fifth of the time of standings.
    widths = [max(map(_width, column)) for column in zip(*grid, strict=True)]

    def padded(cell: str, column: int) -> str:
        spaces = " " * (widths[column] - _width(cell))
        return cell + spaces if column < labels else spaces + cell

    lines: Text = []
    rows = [grid[0], ["-" * each for each in widths], *grid[1:]]
    for block in _blocks(widths, width, labels):
        first, rule, *rest = (
            _GAP.join(padded(row[at], at) for at in block).rstrip() for row in rows
        )
        lines += [""] if lines else []
        lines += [fixed(first, "bold"), fixed(rule, "dim"), *map(fixed, rest)]
    return lines


def _blocks(widths: Sequence[int], width: int, labels: int) -> list[list[int]]:
    blocks = [[*range(labels)]]
    for column in range(labels, len(widths)):
        taken = sum(widths[other] + len(_GAP) for other in blocks[-1])
        if len(blocks[-1]) > labels and taken + widths[column] > width:
            blocks.append([*range(labels)])
        blocks[-1].append(column)
    return blocks


def _width(cell: str) -> int:
    if cell.isascii():
        return len(cell)
    from wcwidth import wcswidth

    return max(0, wcswidth(cell))
