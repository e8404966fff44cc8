"""Tonight's games on disk. The tally, the draw, the board and stats all ask here."""

import datetime
import os
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from scorekeep.archive import last_saved
from scorekeep.club.by_times import LONGEST_GAP, at_the_tables, started_tonight
from scorekeep.league.doubles import without_copies
from scorekeep.league.records import Stats, gather_stats
from scorekeep.league.results import GameResult, result_of
from scorekeep.model.problems import Refusal
from scorekeep.night import _shared_by
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.storage.folder import (
    current_ledger,
    games_folder,
    latest_saved,
    ledgers_in,
    saved_at,
)
from scorekeep.storage.reader import load_ledger

_RECENT = datetime.timedelta(days=2)  # a file saved before that is not opened
_Read = tuple[GameResult, Standings] | None  # None for a game that cannot be tonight's


class Night(NamedTuple):
    results: list[GameResult]
    standings: dict[Path, Standings]
    unread: list[Path]  # broken ledgers that were saved tonight

    def tables(self) -> dict[int, Path]:
        return {n: Path(game.source or "") for n, game in at_the_tables(self.results).items()}

    def league(self) -> Stats:
        return gather_stats(self.results, rated=False)

    def tally(self, players: Sequence[str]) -> Stats:
        """The finished games in which any two of these players met."""
        finished = [each for each in _shared_by(players, self.results) if each.over]
        return gather_stats(finished, rated=False)


class Lookout:
    """Finds tonight's games. From one look to the next, it reads only the files that changed."""

    def __init__(self) -> None:
        self._read: dict[Path, tuple[object, _Read | Refusal]] = {}

    def look(
        self,
        paths: Sequence[Path] | None = None,
        also: Iterable[Path] = (),
        resumed: Collection[Path] = (),
    ) -> Night:
        """Among these ledgers, or else the saved ones. Older games may have been `resumed`."""
        now = datetime.datetime.now()
        since = (now - _RECENT).timestamp()
        if paths is None:
            try:
                paths = [*sorted(latest_saved(since)), *filter(None, [current_ledger()])]
            except Refusal:
                return Night([], {}, [games_folder()])
        recent = (path for path in [*paths, *also] if saved_at(path) >= since)
        games, broken = {}, []
        for path in ledgers_in([*resumed, *recent]):
            if isinstance(read := self._reading(path, now, path in resumed), Refusal):
                broken.append(path)
            elif read:
                games[path] = read
        results, _ = without_copies([result for result, _ in games.values()], last_saved)
        night = started_tonight(results, now)
        began = min([now - LONGEST_GAP, *(each.started for each in night)]).timestamp()
        night += [r for r in results if Path(r.source or "") in resumed and r not in night]
        standings = {(path := Path(each.source or "")): games[path][1] for each in night}
        return Night(night, standings, [path for path in broken if saved_at(path) >= began])

    def _reading(self, path: Path, now: datetime.datetime, is_resumed: bool) -> _Read | Refusal:
        with suppress(OSError):
            status = os.stat(path)
            version = status.st_mtime_ns, status.st_ctime_ns, status.st_size, is_resumed
            if path not in self._read or self._read[path][0] != version:
                first_day = None if is_resumed else (now - _RECENT).date()
                self._read[path] = version, _read(path, first_day)
            return self._read[path][1]
        return None


def _read(path: Path, first_day: datetime.date | None) -> _Read | Refusal:
    try:
        ledger = load_ledger(path)
        if first_day and (ledger.date or datetime.date.min) < first_day:
            return None
        return result_of(standings := get_standings(ledger)), standings
    except Refusal as refusal:
        return refusal
