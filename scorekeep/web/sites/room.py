"""Tonight's games, kept up to date for the pages without ever keeping them waiting long."""

import time
from concurrent import futures
from contextlib import suppress
from pathlib import Path

from scorekeep.club.keeper import Club
from scorekeep.league.night import Night
from scorekeep.league.people import People
from scorekeep.model.problems import Refusal
from scorekeep.records.disagreements import disagreements
from scorekeep.records.folder import GamesFolder

_FRESH_FOR = 0.4  # seconds
_LONGEST_WAIT = 0.1  # after that, a page makes do with the last look


class Room:
    def __init__(self, folder: GamesFolder, looker: futures.Executor) -> None:
        """A look through a large games folder is slow, so the `looker` does them, one by one."""
        self._looker = looker
        self.folder = folder
        self.club = Club(folder)
        self.people = People()  # these two are as they were at the last look
        self.disagreements: dict[str, list[str]] = {}  # in words, by the game's id
        self._night: Night | None = None
        self._others: frozenset[Path] = frozenset()
        self._look_under_way: futures.Future[Night] | None = None
        self._looked_at = 0.0

    def night(self, *, wait: bool = False) -> Night:
        """The same object until something changes. It can `wait` for the very first look."""
        look, age = self._look_under_way, time.monotonic() - self._looked_at
        if not look or (look.done() and age >= _FRESH_FOR):
            look, age = self._start_looking(), 0
        patience = None if wait and not self._night else max(0, _LONGEST_WAIT - age)
        futures.wait([look], patience)
        return self._night or Night()

    def look_now(self) -> Night:
        return self._start_looking().result()

    def look_soon(self) -> None:
        self._looked_at = 0

    def include(self, path: Path) -> None:
        """A game that was shown. It may lie outside the games folder."""
        self._others |= {path}

    def _start_looking(self) -> futures.Future[Night]:
        self._looked_at = time.monotonic()
        look = self._look_under_way = self._looker.submit(self._look)
        return look

    def _look(self) -> Night:
        night = self.club.look(also=self._others)
        with suppress(Refusal):  # the night says so, if the folder cannot be read
            catalog = self.folder.catalog()
            self.people = catalog.people
            found = disagreements(self.folder, catalog, night.games)
            self.disagreements = {each.id: [each.summary] for each in found}
        if not self._night or night != self._night:
            self._night = night
        return self._night
