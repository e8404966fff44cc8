"""The one way out for every command: its answer as text or JSON, then its warnings."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scorekeep.cli import terminal
from scorekeep.cli.folder import about_its_copies
from scorekeep.model.problems import Problem, Refusal
from scorekeep.referee.changes import Change
from scorekeep.referee.standings import Standings
from scorekeep.views.as_json import Json, problems_json, standings_json
from scorekeep.views.corrections import change_view
from scorekeep.views.score_sheet import closing, saved, totals_view
from scorekeep.views.text import Text
from scorekeep.views.working import round_view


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


def about_game(
    standings: Standings, text: Callable[[], Text], warnings: Sequence[Problem] = (), **keys: object
) -> Answer:
    warnings = [*standings.warnings, *warnings, *about_its_copies(standings.ledger.source)]
    keys["warnings"] = problems_json(warnings)
    return Answer(text, lambda: standings_json(standings) | keys, warnings)


def about_change(verb: str, change: Change, working_of: int | None = None) -> Answer:
    def text() -> Text:
        verdict = closing(change.standings) if change.standings else []
        return [*change_view(verb, change, working_of), *verdict, saved(change.after)]

    headline = f"{verb}: {change.label}."
    if change.standings:
        return about_game(change.standings, text, change.warnings, change=headline)
    problems = problems_json(change.problems)
    keys = {"file": change.after.source, "change": headline, "problems": problems}
    return Answer(text, lambda: keys, change.problems)


def about_round(change: Change) -> Answer:
    standings = change.standings
    assert standings  # a round is added only to a sound game
    working = round_view(change.after.game, standings.rounds[-1])
    text = [*working, "", *totals_view(standings), saved(change.after)]
    return about_game(standings, lambda: text, change.warnings)
