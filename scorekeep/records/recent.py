"""The games that were played lately. They offer players and house rules for the next."""

from contextlib import suppress
from pathlib import Path

from scorekeep.model.problems import Refusal
from scorekeep.records.folder import current_ledger, latest_saved, ledgers_in, version_of
from scorekeep.records.game_file import GameFile
from scorekeep.referee.standings import Standings


class RecentGames:
    """From one look to the next, it reads only the files that changed."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._read: dict[tuple[Path, object], Standings] = {}

    def look(self) -> dict[Path, Standings]:
        """The current game, then the sound games that were saved last."""
        current = current_ledger()
        paths = [current] if current else []
        paths += latest_saved(most=self._most)
        read = {}
        for path in ledgers_in(paths):
            key = path, version_of(path)
            with suppress(Refusal):
                read[key] = self._read.get(key) or GameFile(path).standings()
        self._read = read
        return {path: standings for (path, _), standings in read.items()}
