"""`Club`, which shows and changes the night for every front end."""

import datetime
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from scorekeep.club.evening import Evening
from scorekeep.club.night import stored_night, unstored_night
from scorekeep.club.one_table import game_at, still_playing
from scorekeep.club.proposal import Proposal, Wish, checked, numbers_for, proposed, size_of
from scorekeep.club.table_file import TableFile
from scorekeep.games.game import Game
from scorekeep.league.debts import Accounts
from scorekeep.league.night import BY_HAND, BY_REPEATS, FINAL, Draw, Night
from scorekeep.league.tonight import LONGEST_GAP, Tonight
from scorekeep.model import limits
from scorekeep.model.english import quoted
from scorekeep.model.names import (
    clean_name,
    find_player,
    folded,
    spellings_of,
    split_at_commas,
)
from scorekeep.model.problems import NOT_UNDERSTOOD, Faults, Refusal, illegal, unreadable
from scorekeep.records.adding import add_game
from scorekeep.records.catalog import Catalog
from scorekeep.records.debts import Bookkeeper, Receipt
from scorekeep.records.deleting import delete_games
from scorekeep.records.disagreements import disagreements
from scorekeep.records.finding import current_ledger
from scorekeep.records.folder import GamesFolder
from scorekeep.records.game_file import GameFile, started, started_together
from scorekeep.records.nights_file import (
    NIGHTS,
    Attendance,
    NightEntry,
    Nights,
    StoredDraw,
    StoredTable,
    night_record,
)
from scorekeep.records.record_file import Record
from scorekeep.referee.ledger import new_ledger
from scorekeep.storage.digests import random_name
from scorekeep.storage.last_reading import LastReading
from scorekeep.storage.store import real

_DOOR = "at-the-door"
_MOST_AT_THE_DOOR = 30
_NO_NIGHTS = "The record of club nights cannot be read, so tonight goes by the games' times."
_NO_PAYMENTS = "The record of payments cannot be read, so nothing is marked as paid."


class Club:
    """It remembers nothing but what it has read, so threads and programs can share a night."""

    def __init__(self, folder: GamesFolder) -> None:
        self.folder = folder
        self.books = Bookkeeper(folder)
        self._last_evening: LastReading[Evening] = LastReading()

    def look(self, also: Iterable[Path] = ()) -> Night:
        """The night now. It takes `also` some games that may lie outside the games folder."""
        try:
            self.folder.catalog()
        except Refusal:
            return Night(unread=[str(self.folder.path)])
        try:
            record = self._nights()
        except Refusal:
            return replace(self._night_now(Nights([], []), also), problem=_NO_NIGHTS)
        return self._night_now(record, also)

    def night(self) -> Night:
        """The night now. A broken record raises."""
        return self._night_now(self._nights())

    def nights_on(self, day: datetime.date) -> list[Night]:
        """Those that began on that day, in order."""
        record = self._nights()
        days = {night: began.date() for night, began in record.beginnings().items()}
        if day not in days.values():
            nearest = min(days.values(), key=lambda other: abs(other - day), default=None)
            remedy = f"The nearest began on {nearest}." if nearest else "None is stored yet."
            raise unreadable("no-night", f"No club night began on {day}.", remedy)
        accounts, problem = self._accounts()
        own = (record.of(night) for night in days if days[night] == day)
        nights = (stored_night(each, self._evening(each), None, accounts) for each in own)
        return [self._with_warnings(each, problem) for each in nights]

    def tonight(self, catalog: Catalog | None = None) -> Tonight:
        """Among the games of that catalog, or else among all."""
        record = Nights([], [])
        with suppress(Refusal):
            record = self._nights()
        evening = Evening(self.folder, [catalog]) if catalog else self._evening(Nights([], []))
        accounts, _ = self._accounts()
        return evening.tonight(_times_of(record, accounts))

    def night_of(self, path: Path) -> Night | None:
        """The stored night that is under way, if this is one of its games."""
        if not self.folder.copies_of(NIGHTS.name):  # then no game need be read
            return None
        night = self.look()
        return night if night.id and game_at(night, path) in night.games else None

    def is_a_final(self, path: Path) -> bool:
        """Of any night, since one may be finished on a later day."""
        with suppress(Refusal):
            game = self.folder.catalog().game_at(path)
            finals = (draw for draw in self._nights().draws if draw.by == FINAL and not draw.undone)
            return any(game and table.id == game.id for draw in finals for table in draw.tables)
        return False

    def known_players(self) -> list[str]:
        """Those who have played a round, latest first."""
        with suppress(Refusal):
            games = sorted(self.folder.catalog().results, key=lambda each: each.started)
            return _each_once(name for game in reversed(games) for name in game.shares)
        return []

    def check(self, *, arriving: Iterable[str] = (), leaving: Iterable[str] = ()) -> list[str]:
        """Check some in and others out. Gives those who were here already."""
        with self._changing() as (record, night):
            came = [
                name for each in self._nights().of(night.id).attendance for name in each.arrived
            ]
            names = self._as_known(arriving, came)
            arrived = _newcomers(names, night)
            here = [*night.present, *arrived]
            left = _leavers(self._as_known(leaving, came), here, came)
            if arrived or left:
                night_id = night.id or _new_id()
                entry = Attendance(
                    random_name(), record.next_order, night_id, _now(), arrived, left
                )
                record.save([entry])
                self._keep_at_the_door(n for n in night.at_the_door if n not in arrived)
            return [name for name in night.present if folded(name) in map(folded, names)]

    def knock(self, name: str) -> None:
        """A latecomer asks to be checked in. Only the organiser can do that."""
        with self._changing() as (_, night):
            (name,) = self._as_known([clean_name(name)], [name])
            self._keep_at_the_door([*night.at_the_door, *_newcomers([name], night)])

    def turn_away(self, name: str) -> None:
        """Forget that someone asked, as when they had mistyped their name."""
        with self._changing() as (_, night):
            self._keep_at_the_door(n for n in night.at_the_door if folded(n) != folded(name))

    def send_home(self, name: str) -> None:
        """Check someone out, and take them from their table too."""
        with self._changing() as (_, night):
            for game_id, game in night.under_way.items():
                if game_id in night.games and name in game.ledger.seated:
                    GameFile(night.file_of(game_id), self.folder).leave(name)
            self.check(leaving=[name])

    def propose(
        self,
        game: Game | None = None,
        *,
        names: Sequence[str] | None = None,
        by: str = BY_REPEATS,
        size: int | None = None,
        seed: int | None = None,
    ) -> Proposal:
        """With no names, it draws those who are here and free. Nothing is stored."""
        wish = Wish(game, names, by, size, seed)
        return proposed(wish, self.night(), self._nights(), self.folder.catalog())

    def start(self, proposal: Proposal, *, seen: str | None = None) -> Draw:
        """Start a game at each table, and check everyone in. `seen` is the night's token."""
        proposal = checked(proposal)
        with self._changing() as (record, night):
            _check_seen(night, seen)
            people = {folded(name): name for name in proposal.people}
            if seen is not None and people.keys() != set(map(folded, night.free)):
                cause = "Someone has come, gone or finished a game since this draw was made."
                raise illegal("draw-changed", cause, "Draw again.")
            busy = still_playing(night, people)
            Faults(each._replace(status=NOT_UNDERSTOOD) for each in busy).refuse()
            ledgers = [started(new_ledger(proposal.game, each), None) for each in proposal.tables]
            numbers = numbers_for(proposal.tables, proposal.by, night)
            tables = []
            for number, ledger in zip(numbers, started_together(ledgers), strict=True):
                path, game_id = add_game(self.folder, ledger)
                tables.append(StoredTable(number, list(ledger.players), path.name, game_id))
            night_id = night.id or _new_id()
            now = _now()
            draw = StoredDraw(
                id=random_name(),
                order=record.next_order,
                night=night_id,
                time=now,
                game=proposal.game,
                by=proposal.by,
                size=size_of(proposal, night),
                tables=tables,
                sitting_out=proposal.sitting_out,
            )
            in_order = [people[key] for key in map(folded, proposal.names) if key in people]
            arrived = _newcomers([*in_order, *people.values()], night)
            attendance = Attendance(random_name(), record.next_order, night_id, now, arrived, [])
            record.save([attendance, draw] if arrived else [draw])
            return self.night().draws[-1]

    def undo_draw(self, *, seen: str | None = None) -> Draw:
        """Take back the latest draw, and delete its games. Everyone stays checked in."""
        with self._changing() as (record, night):
            _check_seen(night, seen)
            draw = night.last_draw()
            if not draw:
                cause = "The night has no draw to take back."
                raise illegal("nothing-to-undo", cause, "Only a draw that was started is kept.")
            _check_unplayed(draw, night)
            stored = self._nights().of(night.id).draws
            standing = [each for each in stored if each.by != BY_HAND and not each.undone]
            record.save([standing[-1]._replace(undone=True)])
            games = self.folder.catalog().games
            delete_games(self.folder, [games[each.id] for each in draw.tables if each.standings])
            return draw

    def include(self, path: Path) -> None:
        """Give a table to a game that was just started, if all its players are checked in."""
        with self._changing([path]) as (record, night):
            game_id = game_at(night, path)
            if not night.id or game_id not in night.under_way or game_id in night.games:
                return
            ledger = night.under_way[game_id].ledger
            if not _newcomers(ledger.seated, night):
                players = list(ledger.seated)
                (number,) = numbers_for([players], BY_HAND, night)
                draw = StoredDraw(
                    id=random_name(),
                    order=record.next_order,
                    night=night.id,
                    time=_now(),
                    game=ledger.game,
                    by=BY_HAND,
                    size=len(players),
                    tables=[StoredTable(number, players, self.folder.name_of(path), game_id)],
                    sitting_out=[],
                )
                record.save([draw])

    def pay(
        self,
        payer: str,
        payee: str,
        amount: Decimal | int | str | None = None,
        *,
        seen: str | None = None,
        payment_id: str | None = None,
    ) -> Receipt:
        """During a night, it is the night's payment if that has one between these two."""
        self.look()  # the slow first reading keeps no other writer waiting
        with self.folder.changing():
            night = self.look()
            return self.books.pay(
                payer, payee, amount, night=night, seen=seen, payment_id=payment_id
            )

    def file_at_table(self, path: Path, *, only_warns: bool = False) -> GameFile:
        return TableFile(path, self, only_warns=only_warns)

    @contextmanager
    def _changing(self, also: Iterable[Path] = ()) -> Iterator[tuple[Record[NightEntry], Night]]:
        self.folder.catalog()  # the slow first reading keeps no other writer waiting
        with self.folder.changing():
            yield night_record(self.folder), self._night_now(self._nights(), also)

    def _as_known(self, typed: Iterable[str], tonight: Iterable[str]) -> list[str]:
        known = spellings_of([*tonight, *self.known_players()])
        names = map(clean_name, split_at_commas(typed, known.values()))
        return [known.get(folded(name), name) for name in map(self.folder.people().name_for, names)]

    def _at_the_door(self, night: Night) -> list[str]:
        try:
            asked = self.folder.recall(_DOOR)
            is_recent = time.time() - asked["time"] < LONGEST_GAP.total_seconds()
            names = [self.folder.people().name_for(name) for name in asked["names"] if is_recent]
        except (KeyError, TypeError, AttributeError):
            return []
        here = set(map(folded, night.present))
        return _each_once(name for name in names if folded(name) not in here)

    def _keep_at_the_door(self, names: Iterable[str]) -> None:
        latest = _each_once(names)[-_MOST_AT_THE_DOOR:]
        self.folder.remember(_DOOR, {"time": time.time(), "names": latest} if latest else None)

    def _nights(self) -> Nights:
        return Nights.holding(night_record(self.folder).entries, self.folder.people().name_for)

    def _night_now(self, record: Nights, also: Iterable[Path] = ()) -> Night:
        # The latest that has begun, so that one stored under a wrong clock hides no later night.
        limit = _now() + LONGEST_GAP
        begun = [night for night, began in record.beginnings().items() if began <= limit]
        own = record.of(begun[-1]) if begun else Nights([], [])
        evening = self._evening(own, also)
        accounts, problem = self._accounts()
        tonight = evening.tonight(_times_of(own, accounts))
        if any(when.timestamp() >= tonight.began for when, _ in own.times()):
            night = stored_night(own, evening, tonight, accounts)
        else:
            night = unstored_night(evening, tonight, accounts)
        return self._with_warnings(replace(night, at_the_door=self._at_the_door(night)), problem)

    def _evening(self, night: Nights, also: Iterable[Path] = ()) -> Evening:
        at_tables = (self.folder.path / each.file for draw in night.draws for each in draw.tables)
        paths = [*at_tables, *also, *filter(None, [current_ledger(self.folder)])]
        elsewhere = {real(path): path for path in paths if not self.folder.holds(path)}
        there = [path for path in elsewhere.values() if self.folder.store.exists(path)]
        catalogs = [self.folder.catalog(), *([self.folder.catalog_of(there)] if there else [])]
        return self._last_evening.of(catalogs, lambda: Evening(self.folder, catalogs))

    def _accounts(self) -> tuple[Accounts, str]:
        try:
            return self.books.look(), ""
        except Refusal:
            return Accounts(), _NO_PAYMENTS

    def _with_warnings(self, night: Night, problem: str) -> Night:
        found = disagreements(self.folder, self.folder.catalog(), night.games)
        has_money = bool(night.id or night.payments)
        warnings = [each.summary for each in found]
        return replace(night, problem=problem if has_money else "", warnings=warnings)


def _times_of(record: Nights, accounts: Accounts) -> list[float]:
    nights = {night for _, night in record.times()}
    payments = (each.time for each in accounts.recorded if each.night in nights)
    return [each.timestamp() for each in (*(when for when, _ in record.times()), *payments)]


def _now() -> datetime.datetime:
    return datetime.datetime.now().astimezone().replace(microsecond=0)


def _new_id() -> str:
    """The random part tells it from another club's night, if their payments are ever merged."""
    return f"{datetime.date.today()}-{random_name(6)}"


def _each_once(names: Iterable[str]) -> list[str]:
    return list(spellings_of(names).values())


def _newcomers(names: Iterable[str], night: Night) -> list[str]:
    here = set(map(folded, night.present))
    new = _each_once(name for name in names if folded(name) not in here)
    if new and len(here) + len(new) > limits.DRAW:
        cause = f"That would make {len(here) + len(new)} people, and a night takes {limits.DRAW}."
        raise unreadable("player-count", cause, "Check out those who have gone.")
    return new


def _leavers(typed: Iterable[str], here: Sequence[str], came: Iterable[str]) -> list[str]:
    gone = set(map(folded, came)) - set(map(folded, here))
    names = [name for name in typed if folded(name) not in gone]
    if names and not here:
        cause = f"{quoted(names[0])} is not here, and nor is anyone else."
        raise unreadable("unknown-player", cause, "Only someone who has checked in can check out.")
    return list(dict.fromkeys(find_player(name, here) for name in names))


def _check_seen(night: Night, seen: str | None) -> None:
    if seen not in (None, night.token):
        cause = "A draw has just been started or taken back, so nothing more was done."
        raise illegal("draw-changed", cause, "Look at the tables now.")


def _check_unplayed(draw: Draw, night: Night) -> None:
    for table in draw.tables:
        if table.file in night.unread:
            cause = f"The game at table {table.number} cannot be read, and it may have rounds."
            raise illegal("draw-played", cause, "Put it right or delete it first.")
        if table.standings and table.standings.ledger.rounds:
            cause = f"A round has been played at table {table.number}, so the draw stands."
            raise illegal("draw-played", cause, "End its games, or undo the round first.")
