"""Who is tapping cards just now. It is held in memory only, and lapses unless it is said again."""

import threading
import time
from collections.abc import Callable
from typing import NamedTuple

LAPSES_AFTER = 15  # seconds; tapping.js says it again every 4
_MOST_PHONES = 1000


class Tapper(NamedTuple):
    """A phone, and the seat whose keypad it has open."""

    phone: str
    game: str
    round: str
    player: str  # their id


class Tappers:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self._lock = threading.Lock()
        self._heard: dict[str, tuple[Tapper, float]] = {}  # by phone, the latest last

    def hear(self, tapper: Tapper) -> None:
        with self._lock:
            self._heard.pop(tapper.phone, None)
            self._heard[tapper.phone] = tapper, self.clock()
            if len(self._heard) > _MOST_PHONES:
                del self._heard[next(iter(self._heard))]

    def forget(self, phone: str) -> None:
        with self._lock:
            self._heard.pop(phone, None)

    def in_game(self, game: str) -> list[Tapper]:
        """Sorted, so that hearing the same again changes no view."""
        since = self.clock() - LAPSES_AFTER
        with self._lock:
            heard = list(self._heard.values())
        return sorted(tapper for tapper, when in heard if tapper.game == game and when > since)


# One for all of a server's addresses, so that the organiser sees the players' phones.
TAPPERS = Tappers()
