"""Many ledgers on disk at once: their results, and a new name in all of them."""

import datetime
import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from scorekeep.league.doubles import without_copies
from scorekeep.league.results import GameResult, result_of
from scorekeep.model.english import quoted
from scorekeep.model.names import folded, matching_players
from scorekeep.model.problems import Faults, Problem, Refusal, unreadable
from scorekeep.records import nights_file, payments_file
from scorekeep.records.folder import current_ledger, ledgers_in, saved_at, saved_games, version_of
from scorekeep.records.ledger_file import LedgerFile, LedgerText
from scorekeep.records.together import Rewrite
from scorekeep.referee.changes import checked_renaming
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.referee.steps import Kind
from scorekeep.storage.atomic import check_writable
from scorekeep.storage.reader import load_ledger
from scorekeep.storage.text import decode, read_bytes

T = TypeVar("T")


class Scan(Protocol):
    """Does the work on each ledger, and gives the results in order. `map` is one."""

    def __call__(self, work: Callable[[Path], T], paths: Sequence[Path], /) -> Iterable[T]: ...


class Wanted(NamedTuple):
    """Which games are read. The rounds of the others are not even refereed."""

    game: str | None = None
    period: tuple[datetime.date, datetime.date] | None = None
    players: frozenset[str] | None = None  # folded


class Archive(NamedTuple):
    results: list[GameResult]
    skipped: list[Problem]  # the worst fault of each ledger that is not sound
    copies: list[Problem]
    warnings: list[Problem]  # the first of each ledger


class _Read(NamedTuple):
    version: object  # of the file, when it was read
    part: Archive


_EVERY_GAME = Wanted()


def read_archive(paths: Sequence[Path], wanted: Wanted = _EVERY_GAME, scan: Scan = map) -> Archive:
    return combined(scan(partial(read_game, wanted=wanted), paths))


class SavedGames:
    """From one look to the next, it reads only the files that changed. Threads can share one."""

    def __init__(self, scan: Scan = map) -> None:
        self._scan = scan
        self._games: dict[Path, _Read] = {}

    def look(self, versions: dict[Path, object] | None = None) -> Archive:
        """The `versions` of the saved games are given if they are at hand."""
        if versions is None:
            versions = {path: version_of(path) for path in saved_games()}
        games = {
            path: read for path, read in self._games.items() if versions.get(path) == read.version
        }
        changed = [path for path in versions if path not in games]
        for path, part in zip(changed, self._scan(read_game, changed), strict=True):
            games[path] = _Read(versions[path], part)
        self._games = games
        return combined(games[path].part for path in versions)


def combined(parts: Iterable[Archive]) -> Archive:
    """With each game counted once."""
    whole = Archive([], [], [], [])
    for part in parts:
        whole.results.extend(part.results)
        whole.skipped.extend(part.skipped)
        whole.warnings.extend(part.warnings)
    results, copies = without_copies(whole.results, last_saved)
    return whole._replace(results=results, copies=copies)


def read_game(path: Path, wanted: Wanted = _EVERY_GAME) -> Archive:
    found = Archive([], [], [], [])
    try:
        ledger = load_ledger(path)
        if wanted.game not in (None, ledger.game.name):
            return found
        if wanted.players and wanted.players != set(map(folded, ledger.players)):
            return found
        if wanted.period:
            if not ledger.date:
                problem = Problem("no-date", "The game has no date, so it is left out.")
                return found._replace(warnings=[problem.at(file=ledger.source)])
            first_day, last_day = wanted.period
            if not first_day <= ledger.date <= last_day:
                return found
        standings = get_standings(ledger)
    except Refusal as refusal:
        return found._replace(skipped=[max(refusal.problems, key=lambda each: each.status)])
    return found._replace(results=[result_of(standings)], warnings=[*standings.warnings[:1]])


def last_saved(result: GameResult) -> float:
    return saved_at(result.source or "")


def holding_the_same_rounds(standings: Standings, scan: Scan = map) -> list[GameResult]:
    """Saved games with these players and scores, or with the first of these rounds."""

    def scores(result: GameResult) -> dict[str, tuple[int, ...]]:
        return {folded(name): share.scores for name, share in result.shares.items()}

    new = scores(result_of(standings))
    if not new:
        return []
    paths = saved_games()
    if current := current_ledger():
        paths.append(current)
    saved = read_archive(list(ledgers_in(paths)), Wanted(players=frozenset(new)), scan)

    def leads_to_new(result: GameResult) -> bool:
        return all(new[name][: len(old)] == old for name, old in scores(result).items())

    return [each for each in saved.results if each.rounds and leads_to_new(each)]


def renamings(old: str, new: str, scan: Scan = map) -> list[Rewrite]:
    """What it takes to change a whole name in the games folder: every game and record."""
    rewrites = []
    faults = Faults()
    for outcome in scan(partial(_renaming, old, new), saved_games()):
        if isinstance(outcome, Refusal):
            faults += outcome.problems
        elif outcome:
            rewrites.append(outcome)
    for renaming in (payments_file.renaming, nights_file.renaming):
        with faults:
            if rewrite := renaming(old, new):
                rewrites.append(rewrite)
    faults.refuse()
    if not rewrites:
        cause = f"No game in the games folder has a player called {quoted(old)}."
        remedy = "Give the whole name, as scorekeep stats shows it."
        raise unreadable("unknown-player", cause, remedy)
    return rewrites


def _renaming(old: str, new: str, path: Path) -> Rewrite | Refusal | None:
    """A broken ledger stands in the way only if the name may be somewhere in it."""
    if not os.path.isfile(path):
        return None
    try:
        data = read_bytes(path)
    except Refusal as refusal:
        return _in_the_way(path, refusal)
    try:
        text = LedgerText(LedgerFile(path), data)
    except Refusal as refusal:
        return _in_the_way(path, refusal) if _mentions(data, old) else None
    if not matching_players(old, text.ledger.players, prefix=False):
        return None
    try:
        check_writable(path)
        old, new = checked_renaming(text.ledger, old, new)
        after, _ = text.rewritten(text.rename(old, new))
    except Refusal as refusal:
        return refusal.at(file=str(path))
    return Rewrite(path, Kind.RENAMING.label(f"{old} to {new}"), data, after)


def _mentions(data: bytes, name: str) -> bool:
    try:
        text = decode(data).text
    except Refusal:
        # It may be a damaged ledger, or one in UTF-16 with no byte-order mark.
        text = data.replace(b"\0", b"").decode(errors="ignore")
    return folded(name) in folded(text)


def _in_the_way(path: Path, refusal: Refusal) -> Refusal:
    way_round = "Or move the file out of the games folder, and rename again."
    *others, last = refusal.problems
    last = last._replace(remedy=f"{last.remedy} {way_round}".lstrip())
    return Refusal(*others, last).at(file=str(path))
