"""The games that a night is worked out from: those in the games folder, and some kept elsewhere."""

import datetime
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from scorekeep.league.results import GameResult
from scorekeep.league.tonight import Play, Tonight, tonight
from scorekeep.model.problems import Refusal
from scorekeep.records.catalog import Catalog
from scorekeep.records.folder import GamesFolder
from scorekeep.records.nights_file import StoredTable
from scorekeep.records.versions import history_of, ids_with_history, standings_of
from scorekeep.referee.standings import Standings
from scorekeep.referee.steps import PLAY
from scorekeep.storage.paths import saved_at

_RECENT = 2 * 24 * 3600  # seconds; the history of a ledger saved before that is not opened


class NightGame(NamedTuple):
    standings: Standings
    result: GameResult


class Evening:
    def __init__(self, folder: GamesFolder, catalogs: Iterable[Catalog]) -> None:
        """If two catalogs have a game, the first one's copy counts."""
        self._folder = folder
        self._catalogs = list(catalogs)

    def tonight(self, other_times: Iterable[float]) -> Tonight:
        return tonight(self._results.values(), self._plays, other_times, time.time())

    def game(self, game_id: str) -> NightGame | None:
        """None if it is gone or broken."""
        for catalog in self._catalogs:
            if copy := catalog.counted(game_id):
                with suppress(Refusal):
                    standings = standings_of(self._folder, catalog, copy)
                    return NightGame(standings, self._results[game_id])
        return None

    def file_of(self, table: StoredTable) -> str:
        """Where its game is now. One that is gone or broken goes by its path."""
        result = self._results.get(table.id)
        return (result and result.source) or str(self._folder.path / table.file)

    def id_of(self, table: StoredTable) -> str:
        """A table that was stored with no id, for a ledger kept elsewhere, goes by its path."""
        copies = (each.copies.get(self.file_of(table)) for each in self._catalogs[1:])
        return table.id or next((copy.identity.id for copy in copies if copy), "")

    def broken(self, since: float = 0) -> Iterator[str]:
        files = (file for catalog in self._catalogs for file in catalog.broken)
        return (file for file in files if saved_at(file) > since)

    @cached_property
    def _results(self) -> dict[str, GameResult]:
        results: dict[str, GameResult] = {}
        for catalog in self._catalogs:
            results |= {each.id: each for each in catalog.results if each.id not in results}
        return results

    @cached_property
    def _plays(self) -> dict[str, Play]:
        since = time.time() - _RECENT
        with_history = ids_with_history(self._folder)
        elsewhere = {each.id for catalog in self._catalogs[1:] for each in catalog.results}
        plays = {}
        for game in self._results.values():
            if (game.id in with_history or game.id in elsewhere) and saved_at(
                game.source or ""
            ) >= since:
                history = history_of(self._folder, Path(game.source or ""), game.id)
                times = [each.time for each in history.done if each.step.kind in PLAY and each.time]
                if times or history.started:
                    plays[game.id] = Play(_start_of(game, history.started), times)
        return plays


def _start_of(game: GameResult, noted: str) -> float:
    """0 if none was noted, or the ledger's date has been edited since."""
    with suppress(ValueError):
        moment = datetime.datetime.fromisoformat(noted)
        if moment.replace(tzinfo=None) == game.started:
            return moment.timestamp()
    return 0
