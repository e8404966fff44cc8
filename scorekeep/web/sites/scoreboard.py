"""The pages as they are now. However many people look, each is made once for each change."""

import os
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from scorekeep.club.one_table import game_at
from scorekeep.league.night import Night
from scorekeep.league.people import People
from scorekeep.model.problems import Refusal
from scorekeep.records.open_ledger import with_present_names
from scorekeep.records.trash import was_deleted
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.storage.reader import parse_ledger
from scorekeep.storage.text import read_bytes
from scorekeep.views import league
from scorekeep.views.night import payments_in_brief
from scorekeep.views.page import game_facts
from scorekeep.web.pages import tv_layout
from scorekeep.web.pages.html import html
from scorekeep.web.pages.night_view import HOW_TO_MEND, room_facts
from scorekeep.web.sites.exchange import Reply
from scorekeep.web.sites.following import NO_GAME
from scorekeep.web.sites.room import Room

_BROKEN = "The game cannot be read just now."


class _OnlyRead:
    def post(self, path: str, query: Mapping[str, str], body: bytes) -> None:
        return None


class Scoreboard(_OnlyRead):
    """One game's scoreboard."""

    def __init__(self, game: Callable[[], Path | None], room: Room) -> None:
        self.table = ""  # its title, on a club night
        self._game = game
        self._room = room
        self._lock = threading.Lock()
        self._seen: tuple[Path | None, bytes, People] | None = None
        self._last_good: Standings | None = None
        self._notice = ""
        self._tally: list[str] = []
        self._shown: object = None
        self._page = Reply.page("")

    def get(self, home: str, path: str, query: Mapping[str, str]) -> Reply | None:
        return None if path else self.now(home)

    def now(self, home: str) -> Reply:
        with self._lock:
            path = self._game()
            data = b""
            with suppress(Refusal):
                data = read_bytes(path) if path else b""
            people = self._room.folder.people()
            if (path, data, people) != self._seen:
                if self._seen and self._seen[0] != path:
                    self._last_good = None  # those scores are another game's
                self._seen = path, data, people
                self._notice = self._read(path, data)
                self._room.look_soon()
            night = self._room.night()
            if (self._seen, night, self.table) != self._shown:
                self._shown = self._seen, night, self.table
                self._page = Reply.page(self._render(home, night))
            return self._page

    def _read(self, path: Path | None, data: bytes) -> str:
        """Gives a notice, if there is cause. The problem itself would show the file's path."""
        try:
            ledger = parse_ledger(data, "")
            self._last_good = get_standings(
                with_present_names(self._room.folder, path or Path(), ledger)
            )
        except Refusal:
            if not path or was_deleted(self._room.folder, path):
                self._last_good = None
                return ""
            if self._last_good:
                return f"{_BROKEN} These are the last good scores. {HOW_TO_MEND}"
            is_yet_to_start = not os.path.exists(path)
            return "" if is_yet_to_start else f"{_BROKEN} {HOW_TO_MEND}"
        if path and not self.table:
            self._room.include(path)
        return ""

    def _render(self, home: str, night: Night) -> str:
        page = {"notice": self._notice, "home": home, "table": self.table}
        standings = self._last_good
        if not standings:
            return html("board.html", standings=None, no_game=NO_GAME, **page)
        game_id = game_at(night, self._game() or Path())
        is_club_night = bool(self.table) or (bool(night.id) and game_id in night.games)
        if not self._notice:  # or else the lines under the last good scores would move the page
            self._tally = self._tally_lines(night, standings.ledger.players, is_club_night)
        return html(
            "board.html",
            tally=self._tally,
            is_club_night=is_club_night,
            layout=tv_layout.one_game(standings, has_tally=bool(self._tally)),
            **game_facts(standings),
            **page,
        )

    def _tally_lines(self, night: Night, players: tuple[str, ...], is_club: bool) -> list[str]:
        if is_club:
            lines = payments_in_brief(night, players)
        else:
            lines = league.tally_lines(night.tally(players))
        # The night may not have seen yet that this game was mended.
        unread = [path for path in night.unread if path != str(self._game())]
        return lines + league.left_out(len(unread)) + night.warnings


class ClubScoreboard(_OnlyRead):
    """All the tables of a club night, each of which has its own page too."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._shown: tuple[Night, Reply] | None = None
        self._tables: dict[str, Scoreboard] = {}

    def get(self, home: str, path: str, query: Mapping[str, str]) -> Reply | None:
        if path.startswith("/table/"):
            return self._table(home, path.removeprefix("/table/")) or Reply.redirect(home)
        return None if path else self._all_tables(home)

    def _all_tables(self, home: str) -> Reply:
        night = self._room.night(wait=True)
        shown = self._shown  # another thread may replace it meanwhile
        if shown and shown[0] is night:
            return shown[1]
        page = Reply.page(html("room.html", home=home, **room_facts(night)))
        self._shown = night, page
        return page

    def _table(self, home: str, key: str) -> Reply | None:
        """None once the game has left its table."""
        night = self._room.night(wait=True)
        if key not in night.tables.values():
            return None
        board = self._tables.setdefault(key, Scoreboard(partial(self._file_of, key), self._room))
        board.table = night.title_of(key)
        return board.now(home)

    def _file_of(self, game_id: str) -> Path | None:
        night = self._room.night()
        return Path(night.file_of(game_id)) if game_id in night.games else None
