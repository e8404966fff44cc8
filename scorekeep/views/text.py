"""Lines for the terminal. They hold no escape codes: the terminal cleans them, then styles them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeep.model.problems import Problem, Wording
from scorekeep.views.remedies import on_the_command_line

NARROW = 60  # columns; a terminal with fewer is likely a phone's, and short too


class Styled(NamedTuple):
    text: str
    style: str = ""  # bold, dim, good, bad or warning
    wraps: bool = True


class Figure(NamedTuple):
    """A label with a figure at the right. On a narrow terminal only the label wraps."""

    label: str
    figure: int
    width: int
    style: str = ""


Text = list[str | Styled | Figure]  # a plain string is prose, and wraps


def bold(text: str) -> Styled:
    return Styled(text, "bold")


def dim(text: str) -> Styled:
    return Styled(text, "dim")


def fixed(text: str, style: str = "") -> Styled:
    return Styled(text, style, wraps=False)


def problem_lines(problems: Iterable[Problem], wording: Wording = on_the_command_line) -> Text:
    lines: Text = []
    for problem in problems:
        lines.append(Styled(problem.finding, "bad"))
        if advice := problem.advice(wording):
            lines.append(f"  {advice}")
    return lines


def figures(rows: Sequence[tuple[str, int]], least_width: int = 0) -> list[Figure]:
    """Figures that line up."""
    width = max(least_width, *(len(f"{label}  {figure}") for label, figure in rows))
    return [Figure(label, figure, width) for label, figure in rows]
