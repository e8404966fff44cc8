"""The games folder of a command, and the ledger that it is to work on."""

import os
from functools import cache
from pathlib import Path

from scorekeep.cli.progress import scan
from scorekeep.model.problems import Problem, Refusal, unreadable
from scorekeep.records.finding import current_ledger
from scorekeep.records.folder import GamesFolder
from scorekeep.storage.paths import expanded


@cache  # until the command is over
def games_folder() -> GamesFolder:
    return GamesFolder.of_the_user(scan)


def named_ledger(file: Path | None) -> Path | None:
    """The ledger that --file or SCOREKEEP_FILE names."""
    named = file or os.environ.get("SCOREKEEP_FILE")
    return expanded(named) if named else None


def ledger_in_use(file: Path | None, *, may_be_gone: bool = False) -> Path:
    if named := named_ledger(file):
        return named
    current = current_ledger(games_folder())
    if current and (may_be_gone or os.path.exists(current)):
        return current
    cause = f"The current game, {current}, is gone." if current else "No game is under way."
    remedy = "Start one with scorekeep play or new, pick one with use, or name one with --file."
    raise unreadable("no-game", cause, remedy)


def about_its_copies(source: str | None) -> list[Problem]:
    """Warnings, if this file does not count, or its game was changed in two places."""
    folder = games_folder()
    if not (source and folder.holds(source)):
        return []
    catalog = folder.catalog()
    copy = catalog.copy_at(Path(source))
    if not (copy and copy.result):
        return []
    game = catalog.games[copy.identity.id]
    warnings = list(catalog.people.seated_twice(copy.result.totals))
    if copy in game.older:
        from scorekeep.records.catalog import passed_over

        warnings.append(passed_over(copy, game))
    if len(game.sides) > 1:
        from scorekeep.records.disagreements import disagreements

        warnings += [each.problem for each in disagreements(folder, catalog, [game.id])]
    return warnings


def explained(refusal: Refusal) -> Refusal:
    """With a word on any name that was not found because it was renamed."""
    if any(problem.typed for problem in refusal.problems):
        return games_folder().people().explained(refusal)
    return refusal
