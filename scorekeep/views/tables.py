"""Tables in which names stay as typed and line up."""

from collections.abc import Sequence

from scorekeep.views.text import Text, fixed

Grid = Sequence[Sequence[str]]
_GAP = 2  # the spaces that tabulate puts between columns


def table(grid: Grid, width: int, *, labels: int = 1) -> Text:
    """A grid under its first row. If too wide it goes in blocks, each with the labels.

    The first `labels` columns are aligned left, and the rest right.
    """
    from tabulate import tabulate

    widths = [max(map(_width, column)) for column in zip(*grid, strict=True)]
    # As a header, the first row would get extra padding, and a league would not fit in 80 columns.
    rows = [grid[0], ["-" * each for each in widths], *grid[1:]]
    lines: Text = []
    for block in _blocks(widths, width, labels):
        drawn = tabulate(
            [[row[column] for column in block] for row in rows],
            tablefmt="plain",
            colalign=["left" if column < labels else "right" for column in block],
            disable_numparse=True,  # 007 and 1e5 may be names
            preserve_whitespace=True,
        )
        first, rule, *rest = drawn.split("\n")
        if lines:
            lines.append("")
        lines += [fixed(first, "bold"), fixed(rule, "dim"), *map(fixed, rest)]
    return lines


def _blocks(widths: Sequence[int], width: int, labels: int) -> list[list[int]]:
    blocks = [[*range(labels)]]
    for column in range(labels, len(widths)):
        taken = sum(widths[other] + _GAP for other in blocks[-1])
        if len(blocks[-1]) > labels and taken + widths[column] > width:
            blocks.append([*range(labels)])
        blocks[-1].append(column)
    return blocks


def _width(cell: str) -> int:
    if cell.isascii():
        return len(cell)
    from wcwidth import wcswidth

    return max(0, wcswidth(cell))
