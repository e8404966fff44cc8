"""Tonight's games on disk, going by the times in the ledgers and their histories."""

import datetime
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from scorekeep.club.by_times import LONGEST_GAP, started_tonight
from scorekeep.league.doubles import without_copies
from scorekeep.league.results import GameResult, result_of
from scorekeep.model.problems import Refusal
from scorekeep.records.archive import last_saved
from scorekeep.records.folder import (
    current_ledger,
    games_folder,
    latest_saved,
    ledgers_in,
    saved_at,
    version_of,
)
from scorekeep.records.history import steps_of
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.referee.steps import PLAY
from scorekeep.storage.reader import load_ledger

_RECENT = datetime.timedelta(days=2)  # a file saved before that is not opened


class Seen(NamedTuple):
    """A sound game."""

    standings: Standings
    result: GameResult
    changed: list[datetime.datetime]  # each time that anything was done to it


class Tonight(NamedTuple):
    started: dict[Path, Seen]
    resumed: dict[Path, Seen]  # from an earlier day, but play went on tonight
    unread: list[Path]  # broken ledgers that were saved tonight

    @property
    def games(self) -> dict[Path, Seen]:
        return self.started | self.resumed


class _Reading(NamedTuple):
    version: object
    last_played: float
    seen: Seen | None = None  # None too for an old game, whose rounds were not even refereed
    is_broken: bool = False
    first_played: float = 0  # 0 if its history does not go back to its first round


class Lookout:
    """From one look to the next, it reads only the files that changed. Threads can share one."""

    def __init__(self) -> None:
        self._read: dict[Path, _Reading] = {}

    def look(self, paths: Sequence[Path] | None = None, also: Iterable[Path] = ()) -> Tonight:
        """Among these ledgers, or else the saved ones."""
        now = datetime.datetime.now()
        since = now - _RECENT
        if paths is None:
            try:
                paths = sorted(latest_saved(since.timestamp()))
            except Refusal:
                return Tonight({}, {}, [games_folder()])
            if current := current_ledger():
                paths = [*paths, current]
        recent = [path for path in [*paths, *also] if saved_at(path) >= since.timestamp()]
        readings = {path: self._reading(path, since) for path in ledgers_in(recent)}
        sound = {path: each.seen for path, each in readings.items() if each.seen}
        results, _ = without_copies([each.result for each in sound.values()], last_saved)
        tonight = started_tonight(results, now)
        began = min([now - LONGEST_GAP, *(each.started for each in tonight)])
        started = {path: sound[path] for path in _paths_of(tonight)}
        others = {path: readings[path] for path in _paths_of(results) if path not in started}
        last_played = max((each.last_played for each in readings.values()), default=0)
        resumed = {
            path: sound[path]
            for path, reading in others.items()
            if reading.last_played >= began.timestamp()
            and (reading.last_played == last_played or not _is_copied_in(reading, began))
        }
        broken = (path for path, each in readings.items() if each.is_broken)
        unread = [path for path in broken if saved_at(path) >= began.timestamp()]
        return Tonight(started, resumed, unread)

    def game(self, path: Path) -> Seen | None:
        """However old it is. None if it is gone or broken."""
        return self._reading(path, None).seen if os.path.lexists(path) else None

    def _reading(self, path: Path, since: datetime.datetime | None) -> _Reading:
        version = version_of(path)
        last = self._read.get(path)
        if last and last.version == version:
            was_passed_over = not last.seen and not last.is_broken
            if since or not was_passed_over:
                return last
        reading = _read(path, version, since)
        self._read[path] = reading
        return reading


def _read(path: Path, version: object, since: datetime.datetime | None) -> _Reading:
    steps = steps_of(path)
    plays = [step.time for step in steps if step.kind in PLAY]
    played = max(plays, default=0)
    try:
        ledger = load_ledger(path)
        day = ledger.date or datetime.date.min
        if since and day < since.date() and played < since.timestamp():
            return _Reading(version, played)
        standings = get_standings(ledger)
    except Refusal:
        return _Reading(version, played, is_broken=os.path.lexists(path))
    times = [saved_at(path), *(step.time for step in steps if step.time)]
    changed = list(map(datetime.datetime.fromtimestamp, times))
    first_played = plays[0] if plays and len(plays) >= len(ledger.rounds) else 0
    seen = Seen(standings, result_of(standings), changed)
    return _Reading(version, played, seen, first_played=first_played)


def _is_copied_in(reading: _Reading, began: datetime.datetime) -> bool:
    """A game from before yesterday, all of whose rounds were typed tonight, as from paper."""
    day = reading.seen.result.started.date() if reading.seen else datetime.date.min
    return (began.date() - day).days > 1 and reading.first_played >= began.timestamp()


def _paths_of(results: Iterable[GameResult]) -> list[Path]:
    return [Path(each.source or "") for each in results]
