"""Tables in which names stay as typed and line up."""

from collections.abc import Sequence

from scorekeep.views.text import Text, fixed

Grid = Sequence[Sequence[str]]
_GAP = 2


def table(grid: Grid, width: int, *, labels: int = 1) -> Text:
    """A grid under its first row. If too wide it goes in blocks, each with the labels.

    The first `labels` columns are aligned left, and the rest right.
    """
    import tabulate

    tabulate.MIN_PADDING = 0  # or else a league table would not fit in 80 columns
    lines: Text = []
    for block in _blocks(grid, width, labels):
        header, *rows = ([row[column] for column in block] for row in grid)
        align = ["left" if column < labels else "right" for column in block] if rows else None
        # Without disable_numparse, the names 007 and 1e5 would come out as numbers.
        text = tabulate.tabulate(rows, header, disable_numparse=True, colalign=align)
        first, rule, *rest = (line.rstrip() for line in text.split("\n"))
        lines += [""] if lines else []
        lines += [fixed(first, "bold"), fixed(rule, "dim"), *map(fixed, rest)]
    return lines


def _blocks(grid: Grid, width: int, labels: int) -> list[list[int]]:
    widths = [max(map(_width, column)) for column in zip(*grid, strict=True)]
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
