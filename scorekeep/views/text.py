"""Lines for the terminal. They hold no escape codes: the terminal cleans them, then styles them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeep.model.problems import Problem, Wording
from scorekeep.views.remedies import on_the_command_line


class Styled(NamedTuple):
    text: str
    style: str = ""  # bold, dim, good, bad or warning
    wraps: bool = True


Text = list[str | Styled]  # a plain string is prose, and wraps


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
        lines += [f"  {advice}"] if (advice := problem.advice(wording)) else []
    return lines


def figures(rows: Sequence[tuple[str, object]], least_width: int = 0) -> list[str]:
    """Plain labels with a figure to the right of each. For names, use views.tables."""
    width = max(least_width, *(len(label) + len(str(figure)) + 2 for label, figure in rows))
    return [f"  {label}{figure!s:>{width - len(label)}}".rstrip() for label, figure in rows]
