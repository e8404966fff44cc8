"""The page as it is now. However many people look, it is made once for each change."""

import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from scorekeep.archive import tonight
from scorekeep.model.problems import Refusal
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.storage.history import was_deleted
from scorekeep.storage.reader import parse_ledger
from scorekeep.storage.text import read_bytes
from scorekeep.views.documents import html
from scorekeep.views.league import tally_lines
from scorekeep.views.page import game_page

_LOOK_AT_THE_LEDGER = 0.2  # seconds between looks
_LOOK_AT_OTHER_GAMES = 15
_NO_GAME = "No game is under way."
_BROKEN = "The game cannot be read just now."


class LivePage:
    def __init__(self, ledger_to_show: Callable[[], Path | None]) -> None:
        self._ledger_to_show = ledger_to_show
        self._nonce = secrets.token_urlsafe()
        self._next_look = 0.0
        self._seen: object = None
        self._played: set[Path] = set()
        self._last_good: tuple[Standings, list[str]] | None = None
        self._page = b""
        self._lock = threading.Lock()

    def now(self) -> bytes:
        with self._lock:
            if time.monotonic() >= self._next_look:
                self._look()
                self._next_look = time.monotonic() + _LOOK_AT_THE_LEDGER
            return self._page

    def _look(self) -> None:
        path, data = self._ledger_to_show(), b""
        with suppress(Refusal):
            data = read_bytes(path) if path else b""
        seen = path, data, time.monotonic() // _LOOK_AT_OTHER_GAMES
        if seen != self._seen:
            self._page = self._render(self._read(path, data) if path else _NO_GAME).encode()
            self._seen = seen

    def _read(self, path: Path, data: bytes) -> str:
        """Gives a notice, if there is cause. The problem itself would show the file's path."""
        try:
            standings = get_standings(parse_ledger(data, ""))
        except Refusal:
            if was_deleted(path):
                self._last_good = None
                return _NO_GAME
            return f"{_BROKEN} These are the last good scores." if self._last_good else _BROKEN
        if not standings.over:
            self._played.add(path)
        night = tonight(standings.ledger.players, self._played, path)
        self._last_good = standings, tally_lines(night)
        return ""

    def _render(self, notice: str) -> str:
        if not self._last_good:
            return html("board.html", standings=None, notice=notice, nonce=self._nonce)
        standings, tally = self._last_good
        return game_page(standings, "board.html", tally=tally, notice=notice, nonce=self._nonce)
