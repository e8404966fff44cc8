"""The one way out for every command: its answer as text or JSON, then its warnings."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scorekeep.cli import terminal
from scorekeep.model.problems import Problem, Refusal
from scorekeep.views.as_json import Json, problems_json
from scorekeep.views.text import Text


class Answer(NamedTuple):
    """Only the form that is asked for gets built."""

    text: Callable[[], Text]
    json: Callable[[], Json]
    warnings: Sequence[Problem] = ()
    status: int = 0


def give(answer: Answer, json: bool) -> int:
    if json:
        terminal.say_json(answer.json())
    else:
        terminal.say(*answer.text())
    terminal.warn(answer.warnings)  # last, where a long answer cannot push them off the screen
    return answer.status


def refuse(refusal: Refusal, json: bool, keys: Json | None = None) -> int:
    if json:
        terminal.say_json({**(keys or {}), "problems": problems_json(refusal.problems)})
    else:
        terminal.report(refusal.problems)
    return refusal.status
