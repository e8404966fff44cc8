"""`Club`, which shows and changes the night for every front end."""

import datetime
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from scorekeep.club.by_times import LONGEST_GAP
from scorekeep.club.lookout import Lookout, Seen, Tonight
from scorekeep.club.night import goes_on, stored_night, unstored_night
from scorekeep.club.one_table import is_same_file, still_playing
from scorekeep.club.proposal import Proposal, Wish, checked, numbers_for, proposed, size_of
from scorekeep.club.table_file import TableFile
from scorekeep.games.game import Game
from scorekeep.league.debts import Paid, debt_changed
from scorekeep.league.night import BY_REPEATS, Draw, Night
from scorekeep.league.payments import find_debt
from scorekeep.model import limits
from scorekeep.model.english import quoted
from scorekeep.model.names import clean_name, find_player, folded, spellings_of, without_commas
from scorekeep.model.problems import NOT_UNDERSTOOD, Faults, Refusal, illegal, unreadable
from scorekeep.notation.values import read_amount
from scorekeep.records import nights_file, payments_file
from scorekeep.records.archive import SavedGames, Scan
from scorekeep.records.folder import within_games_folder
from scorekeep.records.game_file import GameFile, started, started_together
from scorekeep.records.new_games import starting_games, with_fresh_names
from scorekeep.records.nights_file import BY_HAND, Attendance, Nights, StoredDraw, StoredTable
from scorekeep.records.recent import RecentGames
from scorekeep.records.record_file import Record, Watched
from scorekeep.referee.ledger import new_ledger

_RECENT_GAMES = 30  # whose players are offered at the door
_NO_NIGHTS = "The record of club nights cannot be read, so tonight goes by the games' times."
_NO_PAYMENTS = "The record of payments cannot be read, so nothing is marked as paid."


class Club:
    """It remembers nothing but what it has read, so threads and programs can share a night."""

    def __init__(self, scan: Scan = map) -> None:
        self._lookout = Lookout()
        self._saved = SavedGames(scan)
        self._recent = RecentGames(_RECENT_GAMES)
        self._nights = Watched(nights_file.FILE)
        self._payments = Watched(payments_file.FILE)

    def look(self, also: Iterable[Path] = ()) -> Night:
        """The night now. It takes `also` some games that may lie outside the games folder."""
        tonight = self._lookout.look(also=also)
        try:
            record = self._nights.value()
        except Refusal:
            return replace(unstored_night(tonight), problem=_NO_NIGHTS)
        return self._night_now(record, tonight)

    def night(self, day: datetime.date | None = None) -> Night:
        """The last night that began on that day, or else the night now. A broken record raises."""
        record = self._nights.value()
        if day is None:
            return self._night_now(record, self._lookout.look())
        days = {began.date(): night for night, began in record.beginnings().items()}
        if day not in days:
            nearest = min(days, key=lambda other: abs(other - day), default=None)
            remedy = f"The nearest began on {nearest}." if nearest else "None is stored yet."
            raise unreadable("no-night", f"No club night began on {day}.", remedy)
        own = record.of(days[day])
        payments, problem = self._payments_for(days[day])
        night = stored_night(own, self._games_of(own), payments, Tonight({}, {}, []))
        return replace(night, problem=problem)

    def night_of(self, path: Path) -> Night | None:
        """The stored night that is under way, if this is one of its games."""
        if not os.path.exists(nights_file.FILE.path):  # then no game need be read
            return None
        night = self.look()
        return night if night.id and any(is_same_file(path, own) for own in night.games) else None

    def known_players(self) -> list[str]:
        """Those of stored nights and recent games, latest first."""
        met: list[tuple[datetime.datetime, Sequence[str]]] = []
        with suppress(Refusal):
            met += [(each.time, each.arrived) for each in self._nights.value().attendance]
        with suppress(Refusal):
            for ledger in (each.ledger for each in self._recent.look().values()):
                day = ledger.date or datetime.date.min
                time = ledger.time or datetime.time.min
                met.append((datetime.datetime.combine(day, time), ledger.players))
        met.sort(key=lambda each: each[0])
        return _each_once(name for _, names in reversed(met) for name in names)

    def check_in(self, names: Iterable[str]) -> None:
        self.check(names, ())

    def check_out(self, names: Iterable[str]) -> None:
        self.check((), names)

    def check(self, arriving: Iterable[str], leaving: Iterable[str]) -> None:
        """Check some in and others out. To do either twice is to do it once."""
        known = {folded(name): name for name in self.known_players()}
        typed = map(clean_name, without_commas(arriving, known.values()))
        names = [known.get(folded(name), name) for name in typed]
        with self._changing() as (record, night):
            came = [name for each in record.value.of(night.id).attendance for name in each.arrived]
            arrived = _newcomers(names, night)
            left = _leavers(leaving, [*night.present, *arrived], came)
            if arrived or left:
                entry = Attendance(night.id or _new_id(), _now(), arrived, left)
                nights_file.add(record, Nights([entry], []))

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
        return proposed(wish, self.night(), self._nights.value(), self._saved.look())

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
            games = dict(with_fresh_names(started_together(ledgers)))
            numbers = numbers_for(proposal.tables, proposal.by, night)
            seated = zip(numbers, proposal.tables, games, strict=True)
            tables = [StoredTable(number, players, path.name) for number, players, path in seated]
            night_id = night.id or _new_id()
            now = _now()
            draw = StoredDraw(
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
            attendance = [Attendance(night_id, now, arrived, [])] if arrived else []
            nights_file.add_with_games(record, Nights(attendance, [draw]), games)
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
            stored = record.value.of(night.id).draws
            standing = [each for each in stored if each.by != BY_HAND and not each.undone]
            games = [table.path for table in draw.tables if table.standings]
            nights_file.take_back(record, standing[-1], games)
            return draw

    def include(self, path: Path) -> None:
        """Give a table to a game that was just started, if all its players are checked in."""
        with self._changing() as (record, night):
            game = self._lookout.game(path)
            if not night.id or not game:
                return
            ledger = game.standings.ledger
            is_of_the_night = game.result.started >= record.value.beginnings()[night.id]
            if is_of_the_night and not _newcomers(ledger.seated, night):
                players = list(ledger.seated)
                (number,) = numbers_for([players], BY_HAND, night)
                file = within_games_folder(Path(os.path.realpath(path))).as_posix()
                draw = StoredDraw(
                    night=night.id,
                    time=_now(),
                    game=ledger.game,
                    by=BY_HAND,
                    size=len(players),
                    tables=[StoredTable(number, players, file)],
                    sitting_out=[],
                )
                nights_file.add(record, Nights([], [draw]))

    def pay(
        self,
        payer: str,
        payee: str,
        amount: Decimal | int | str | None = None,
        *,
        seen: str | None = None,
        payment_id: str | None = None,
    ) -> Paid:
        """Pay one of the night's debts: all that is left of it, unless an amount is given."""
        given = None if amount is None else read_amount(amount)
        new_id = payments_file.id_for(payment_id)
        with self._changing() as (_, night), payments_file.FILE.opened() as record:
            if earlier := payments_file.with_id(record.value, new_id):
                return earlier
            if not night.id:
                cause = "No club night is under way, so there is none to pay for."
                raise illegal("no-night", cause, "Look at what is owed in all.")
            debt = find_debt(night.payments, payer, payee)
            if not debt or not debt.left or seen not in (None, debt.token):
                raise debt_changed()
            due = read_amount(debt.left)
            payment = Paid(new_id, _now(), debt.payer, debt.payee, given or due, night=night.id)
            if payment.amount > due:  # the rest is for older debts
                payment = payment._replace(night_amount=due)
            payments_file.add(record, payment)
            return payment

    def file_at_table(self, path: Path, *, only_warns: bool = False) -> GameFile:
        return TableFile(path, self, only_warns=only_warns)

    @contextmanager
    def _changing(self) -> Iterator[tuple[Record[Nights], Night]]:
        self._lookout.look()  # the slow first reading keeps no other writer waiting
        with starting_games(), nights_file.FILE.opened() as record:
            yield record, self._night_now(record.value, self._lookout.look())

    def _night_now(self, record: Nights, tonight: Tonight) -> Night:
        # The latest that has begun, so that one stored under a wrong clock hides no later night.
        limit = datetime.datetime.now() + LONGEST_GAP
        if begun := [night for night, began in record.beginnings().items() if began <= limit]:
            own = record.of(begun[-1])
            games = self._games_of(own)
            payments, problem = self._payments_for(begun[-1])
            if goes_on(own, games.values(), payments):
                return replace(stored_night(own, games, payments, tonight), problem=problem)
        return unstored_night(tonight)

    def _games_of(self, night: Nights) -> dict[Path, Seen]:
        paths = (table.path for draw in night.draws if not draw.undone for table in draw.tables)
        games = {path: self._lookout.game(path) for path in paths}
        return {path: game for path, game in games.items() if game}

    def _payments_for(self, night: str) -> tuple[list[Paid], str]:
        try:
            return [each for each in self._payments.value() if each.night == night], ""
        except Refusal:
            return [], _NO_PAYMENTS


def _now() -> datetime.datetime:
    return datetime.datetime.now().replace(microsecond=0)


def _new_id() -> str:
    """The random part tells it from another club's night, if their payments are ever merged."""
    return f"{datetime.date.today()}-{os.urandom(3).hex()}"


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
    names = [name for name in without_commas(typed, here) if folded(name) not in gone]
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
        if table.path in night.unread:
            cause = f"The game at table {table.number} cannot be read, and it may have rounds."
            raise illegal("draw-played", cause, "Put it right or delete it first.")
        if table.standings and table.standings.ledger.rounds:
            cause = f"A round has been played at table {table.number}, so the draw stands."
            raise illegal("draw-played", cause, "End its games, or undo the round first.")
