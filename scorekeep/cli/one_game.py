"""The game that a command works on, and the answers about it. A ruling loads none of this."""

from collections.abc import Callable, Sequence
from pathlib import Path

from scorekeep.cli.folder import about_its_copies, games_folder, ledger_in_use
from scorekeep.cli.output import Answer
from scorekeep.model.problems import Problem
from scorekeep.records.game_file import GameFile
from scorekeep.referee.changes import Change
from scorekeep.referee.standings import Standings
from scorekeep.views.as_json import problems_json, standings_json
from scorekeep.views.corrections import change_view
from scorekeep.views.score_sheet import closing, saved, totals_view
from scorekeep.views.text import Text
from scorekeep.views.working import round_view


def game_in_use(file: Path | None) -> GameFile:
    return GameFile(ledger_in_use(file), games_folder())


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
