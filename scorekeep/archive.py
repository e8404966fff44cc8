"""Many ledgers on disk at once: their results, and changes that are made to all or none."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from scorekeep.game_file import GameFile
from scorekeep.league.doubles import without_copies
from scorekeep.league.results import GameResult, result_of
from scorekeep.model.english import quoted
from scorekeep.model.names import folded, matching_players
from scorekeep.model.problems import Faults, Problem, Refusal, unreadable
from scorekeep.referee.changes import Change
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.storage.folder import (
    current_ledger,
    ledgers_in,
    saved_games,
)
from scorekeep.storage.reader import load_ledger
from scorekeep.storage.text import decode, read_bytes


class Archive(NamedTuple):
    results: list[GameResult]
    skipped: list[Problem]  # the worst fault of each ledger that is not sound
    copies: list[Problem]
    warnings: list[Problem]  # the first of each ledger


def read_archive(
    paths: Iterable[Path], is_wanted: Callable[[Ledger], bool] = lambda _: True
) -> Archive:
    results, skipped = [], []
    warnings: list[Problem] = []
    for path in paths:
        try:
            if is_wanted(ledger := load_ledger(path)):
                standings = get_standings(ledger)
                warnings += standings.warnings[:1]
                results.append(result_of(standings))
        except Refusal as refusal:
            skipped.append(max(refusal.problems, key=lambda problem: problem.status))
    results, copies = without_copies(results, lambda result: last_saved(result.source or ""))
    return Archive(results, skipped, copies, warnings)


def rename_everywhere(old: str, new: str) -> list[Change]:
    """Change a whole name in every game of the games folder that has it, or else in none."""
    files, faults = [], Faults()
    for path in saved_games():
        try:
            if _has_player(path, old):
                files.append(GameFile(path))
                files[-1].rename(old, new, dry_run=True)
        except Refusal as refusal:
            faults += refusal.at(file=str(path)).problems
    faults.refuse()
    if not files:
        cause = f"No game in the games folder has a player called {quoted(old)}."
        remedy = "Give the whole name, as scorekeep stats shows it."
        raise unreadable("unknown-player", cause, remedy)
    changes = []
    with ExitStack() as on_failure:
        for file in files:
            changes.append(change := file.rename(old, new))
            if change.before != change.after:
                on_failure.callback(file.undo)
        on_failure.pop_all()
    return changes


def _has_player(path: Path, name: str) -> bool:
    """A broken ledger stands in the way only if the name is somewhere in it."""
    try:
        return bool(matching_players(name, load_ledger(path).players, prefix=False))
    except Refusal:
        return os.path.isfile(path) and folded(name) in folded(decode(read_bytes(path)).text)


def last_saved(path: str | Path) -> float:
    with suppress(OSError):
        return os.path.getmtime(path)
    return 0


def holding_the_same_rounds(standings: Standings) -> list[GameResult]:
    """Saved games with these players and scores, or with the first of these rounds."""

    def scores(result: GameResult) -> dict[str, tuple[int, ...]]:
        return {folded(name): share.scores for name, share in result.shares.items()}

    new = scores(result_of(standings))
    paths = ledgers_in([*saved_games(), *filter(None, [current_ledger()])])
    saved = read_archive(paths, lambda ledger: set(map(folded, ledger.players)) == new.keys())

    def leads_to_new(result: GameResult) -> bool:
        return all(new[name][: len(old)] == old for name, old in scores(result).items())

    return [result for result in saved.results if result.rounds and leads_to_new(result)]
