"""The entry page on a club night: each phone is taken to its player's table."""

from contextlib import suppress
from pathlib import Path

from scorekeep.entry.live_round import LiveRound
from scorekeep.entry.shared import SharedGame, carry_out_once
from scorekeep.league.night import Night
from scorekeep.model.names import alike, folded
from scorekeep.model.problems import Refusal, illegal
from scorekeep.records.finding import bookmark, bookmarked
from scorekeep.views.as_json import Json
from scorekeep.web.pages.night_view import at_its_table, night_parts
from scorekeep.web.sites.body import Body
from scorekeep.web.sites.entry import ENTERING, EntrySite, Query, refuse
from scorekeep.web.sites.room import Room

_THE_ORGANISERS = ("turn-away", "send-home", "rename", "totals")


class ClubSite(EntrySite):
    def __init__(self, room: Room) -> None:
        super().__init__(room.folder)
        self._room = room
        self._actions |= dict.fromkeys(_THE_ORGANISERS, refuse) | {"knock": self._knock}

    def view(self, query: Query) -> Json:
        night = self._room.night(wait=True)
        typed = self._room.people.name_for(query.get("player", ""))
        people = _people(night)
        player = next((name for name in people if folded(name) == folded(typed)), typed)
        number = _table_of(player, night)
        whose = {"player": player, "askedFor": query.get("player", "")}
        if number:
            return self._table_view(night, night.tables[number], query, player) | whose
        return {"lobby": self._lobby(night, people, player)} | whose

    def _knock(self, body: Body) -> None:
        """A name that may be a slip for one of tonight's waits until its owner insists."""
        name = self._room.people.name_for(body.one("name", str))
        if body.texts("agreed") or not _guesses(name, _people(self._room.night(wait=True))):
            carry_out_once(self._folder, body.request(), lambda: self._room.club.knock(name))

    def _lobby(self, night: Night, people: list[str], player: str) -> Json:
        """For someone who is at no table, or who has not said who they are."""
        parts = night_parts(night, player)
        tables = []
        for number, game_id in night.tables.items():
            with suppress(Refusal, OSError):
                now = self._game(Path(night.file_of(game_id))).now()
                has_a_chair = len(now.ledger.seated) + 1 in now.ledger.game.seats
                is_open = not now.standings.over and not night.is_final(game_id)
                tables.append(
                    {
                        "number": number,
                        "game": now.notes.game,
                        "round": LiveRound(now).key,
                        "hasRoom": has_a_chair and is_open,
                        "html": parts.table(number, now.standings, None),
                    }
                )
        return {
            "names": people,
            "guesses": _guesses(player, people),
            "isCheckedIn": player in night.present,
            "isAtTheDoor": folded(player) in map(folded, night.at_the_door),
            "isSittingOut": bool(night.tables) and player in night.present,
            "tables": tables,
            "html": parts.payments() + parts.standings(),
        }

    def _table_view(self, night: Night, game_id: str, query: Query, player: str = "") -> Json:
        """There is one answer to "whom do I pay?", and it is the night's."""
        view = self._view_of(self._file_now(night, game_id), query, night.numbers[game_id])
        if "game" in view:
            game = at_its_table(view["game"], night, game_id)
            view["game"] = game | {"payments": night_parts(night, player).payments()}
        return view

    def _carry_out(self, action: str, body: Body) -> Json | None:
        try:
            return super()._carry_out(action, body)
        finally:
            if action not in ENTERING:
                self._room.look_now()

    def _opened(self, path: Path) -> SharedGame:
        return SharedGame(self._room.club.file_at_table(path))

    def _file_now(self, night: Night, game_id: str) -> Path:
        """It may have been moved since the night was looked at."""
        path = Path(night.file_of(game_id))
        if self._folder.store.exists(path):
            return path
        return bookmarked(self._folder, bookmark(self._folder, path, game_id))

    def _about_its_versions(self, path: Path, game_id: str) -> list[str]:
        """From the room's last look, or else every phone would go through the whole folder."""
        return self._room.disagreements.get(game_id, [])

    def _within_reach(self, night: Night) -> list[str]:
        return list(night.tables.values())

    def _game_for(self, body: Body) -> SharedGame:
        wanted = body.one("game", str)
        night = self._room.night(wait=True)
        # What phones call a game is nearly always its id, so that one is tried first.
        for game_id in sorted(self._within_reach(night), key=wanted.__ne__):
            game = self._game(self._file_now(night, game_id))
            with suppress(Refusal, OSError):
                if game.now().notes.game == wanted:
                    return game
        raise illegal("round-gone", "That game is no longer at a table.")


def _people(night: Night) -> list[str]:
    """Everyone who is here, or who has played tonight."""
    played = (name for each in night.games.values() for name in each.ledger.players)
    people = {folded(name): name for name in (*played, *night.present)}
    return [people[person] for person in sorted(people)]


def _guesses(name: str, people: list[str]) -> list[str]:
    return alike(name, people) if name and folded(name) not in map(folded, people) else []


def _table_of(player: str, night: Night) -> int | None:
    """The game that they are in. Or else the last, unless a draw has since left them out."""
    own = {}
    for number, game_id in night.tables.items():
        standings = night.games.get(game_id)
        if standings and folded(player) in map(folded, standings.ledger.seated):
            own[number] = standings
    if player in night.sitting_out:
        return None

    def under_way_and_latest(number: int) -> tuple[bool, str]:
        ledger = own[number].ledger
        return not own[number].over, f"{ledger.date} {ledger.time}"

    return max(own, key=under_way_and_latest, default=None)
