"""The entry page on a club night: each phone is taken to its player's table."""

from contextlib import suppress

from scorekeep.entry.shared import SharedTable, Snapshot
from scorekeep.model.names import folded
from scorekeep.model.problems import Refusal, illegal
from scorekeep.tonight import Night
from scorekeep.views.as_json import Json
from scorekeep.web.entry_desk import EntryDesk
from scorekeep.web.live_page import room_facts
from scorekeep.web.pages import html
from scorekeep.web.requests import Body
from scorekeep.web.room import Room


class ClubDesk(EntryDesk):
    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room

    def state(self, player: str) -> Json:
        night = self._room.night(wait=True)
        seats = [
            (not standings.over, standings.ledger.time, number, path)
            for number, path in night.tables().items()
            if folded(player) in map(folded, (standings := night.standings[path]).ledger.seated)
        ]
        if seats:  # a game under way comes before one that is over
            *_, number, path = max(seats, key=lambda seat: (seat[0], str(seat[1])))
            return self._state_at(path, number)
        everyone = {folded(n): n for each in night.standings.values() for n in each.ledger.players}
        names = [everyone[person] for person in sorted(everyone)]
        open_tables = {table.key: now for table, now in self._at_the_tables(night)}
        page = {"player": player, "names": names, "open_tables": open_tables}
        return {"seats": {}, "html": html("entry_room.html", **page, **room_facts(night))}

    def act(self, action: str, body: Body) -> Json:
        if action == "join":
            self._check_is_free(body.one("player", str), body.one("game", str))
        answer = super().act(action, body)
        if action not in ("join", "leave"):
            return answer
        self._room.look_again()
        return {"state": self.state(body.chosen_player)}

    def _check_is_free(self, player: str, game: str) -> None:
        for _, now in self._at_the_tables(self._room.night(wait=True)):
            is_under_way = now.game != game and not now.standings.over
            if is_under_way and folded(player.strip()) in map(folded, now.round.players):
                cause = f"{player} is playing at another table, and has to leave it first."
                raise illegal("still-playing", cause)

    def _table_for(self, body: Body) -> SharedTable:
        game = body.one("game", str)
        for table, now in self._at_the_tables(self._room.night(wait=True)):
            if now.game == game:
                return table
        raise illegal("round-gone", "That game is no longer at a table.")

    def _rematch(self, table: SharedTable, now: Snapshot) -> None:
        raise illegal("usage", "There is no rematch on a club night. Wait for the next draw.")

    def _at_the_tables(self, night: Night) -> list[tuple[SharedTable, Snapshot]]:
        found = []
        for table in map(self._table, night.tables().values()):
            with suppress(Refusal, OSError):
                found.append((table, table.now()))
        return found
