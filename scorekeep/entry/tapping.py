"""Who is tapping cards just now. It is held in memory only, and lapses unless it is said again."""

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
    """Threads share it with no lock, so each use of the dict is a single operation."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self._heard: dict[str, tuple[Tapper, float]] = {}  # by phone

    def hear(self, tapper: Tapper) -> None:
        self._heard[tapper.phone] = tapper, self.clock()
        for oldest in list(self._heard)[:-_MOST_PHONES]:
            self.forget(oldest)

    def forget(self, phone: str) -> None:
        self._heard.pop(phone, None)

    def in_game(self, game: str) -> list[Tapper]:
        """Sorted, so that hearing the same again changes no view."""
        since = self.clock() - LAPSES_AFTER
        heard = list(self._heard.values())
        return sorted(tapper for tapper, when in heard if tapper.game == game and when > since)


# One for all of a server's addresses, so that the organiser sees the players' phones.
TAPPERS = Tappers()
