"""The entry page on a club night: each phone is taken to its player's table."""

from contextlib import suppress
from typing import NamedTuple

from scorekeep.entry.live_round import LiveRound
from scorekeep.entry.notes import Notes
from scorekeep.entry.shared import SharedGame
from scorekeep.entry.snapshot import Snapshot
from scorekeep.model.names import folded
from scorekeep.model.problems import Refusal, illegal
from scorekeep.tonight import Night
from scorekeep.views.as_json import Json
from scorekeep.web import game_requests
from scorekeep.web.body import Body
from scorekeep.web.entry_desk import QUICK_ACTIONS, EntryDesk, Query
from scorekeep.web.live_page import room_facts
from scorekeep.web.pages import macros
from scorekeep.web.room import Room


class _Table(NamedTuple):
    number: int
    game: SharedGame
    now: Snapshot


class ClubDesk(EntryDesk):
    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room
        self._allow(join=self._join)

    def view(self, query: Query) -> Json:
        player, night = query.get("player", ""), self._room.night(wait=True)
        own_tables = {
            number: path
            for number, path in night.tables().items()
            if folded(player) in map(folded, night.standings[path].ledger.seated)
        }
        if not own_tables:
            return {"lobby": self._lobby(night)}

        def under_way_and_latest(number: int) -> tuple[bool, str]:
            standings = night.standings[own_tables[number]]
            return not standings.over, str(standings.ledger.time)

        number = max(own_tables, key=under_way_and_latest)
        return self._view_of(own_tables[number], query, number)

    def _lobby(self, night: Night) -> Json:
        """For someone who is at no table, or who has not said who they are."""
        everyone = {folded(n): n for each in night.standings.values() for n in each.ledger.players}
        parts = macros("room_parts.html", **room_facts(night))
        tables = [
            {
                "number": number,
                "game": game.id_of(now),
                "round": LiveRound(now).key,
                "hasRoom": len(now.ledger.seated) + 1 in now.ledger.game.seats
                and not now.standings.over,
                "html": parts.table(number, now.standings, None),
            }
            for number, game, now in self._tables(night)
        ]
        names = [everyone[person] for person in sorted(everyone)]
        return {"names": names, "tables": tables, "html": parts.night()}

    def _carry_out(self, action: str, body: Body) -> None:
        super()._carry_out(action, body)
        if action not in QUICK_ACTIONS:
            self._room.look_now()

    def _join(self, game: SharedGame, live: LiveRound, body: Body) -> Notes:
        name = body.one("name", str)
        for other in self._tables(self._room.look_now()):
            is_under_way = other.game is not game and not other.now.standings.over
            if is_under_way and folded(name.strip()) in map(folded, other.now.ledger.seated):
                cause = f"{name} is playing at another table, and has to leave it first."
                raise illegal("still-playing", cause)
        return game_requests.join(game, live, body)

    def _game_for(self, body: Body) -> SharedGame:
        wanted = body.one("game", str)
        for table in self._tables(self._room.night(wait=True)):
            if table.game.id_of(table.now) == wanted:
                return table.game
        raise illegal("round-gone", "That game is no longer at a table.")

    def _tables(self, night: Night) -> list[_Table]:
        found = []
        for number, path in night.tables().items():
            with suppress(Refusal, OSError):
                game = self._game(path)
                found.append(_Table(number, game, game.now()))
        return found
