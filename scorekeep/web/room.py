"""Tonight's games, kept up to date for the pages without ever keeping them waiting long."""

import threading
import time
from pathlib import Path

from scorekeep.tonight import Lookout, Night

_FRESH_FOR = 0.4  # seconds
_LONGEST_WAIT = 0.1  # after that, a page makes do with the last look


class Room:
    def __init__(self) -> None:
        self._lookout = Lookout()
        self._night = Night([], {}, [])
        self._others: dict[Path, bool] = {}
        self._lock = threading.Lock()
        self._looker: threading.Thread | None = None
        self._looked_at = self._stale_at = 0.0
        self._has_looked = False

    def night(self, *, wait: bool = False) -> Night:
        """The same object until something changes. It can `wait` for the very first look."""
        with self._lock:
            now = time.monotonic()
            if not self._looker or (now >= self._stale_at and not self._looker.is_alive()):
                self._looker = threading.Thread(target=self._look, daemon=True)
                self._looked_at, self._stale_at = now, now + _FRESH_FOR
                self._looker.start()
            looker, patience = self._looker, max(0, self._looked_at + _LONGEST_WAIT - now)
        looker.join(None if wait and not self._has_looked else patience)
        return self._night

    def look_again(self) -> None:
        self._stale_at = 0

    def include(self, path: Path, *, is_resumed: bool) -> None:
        """A game that was shown. It may lie outside the games folder, or be from another day."""
        self._others = self._others | {path: is_resumed or self._others.get(path, False)}

    def _look(self) -> None:
        resumed = [path for path, is_resumed in self._others.items() if is_resumed]
        night = self._lookout.look(also=self._others, resumed=resumed)
        if night != self._night:
            self._night = night
        self._has_looked = True
