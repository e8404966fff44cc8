"""A club night as a value. `club/` works it out, and the views show it."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.league.debts import Accounts
from scorekeep.league.results import GameResult
from scorekeep.league.table import Stats, gather_stats
from scorekeep.model.names import folded
from scorekeep.referee.standings import Standings

BY_REPEATS = "repeats"
BY_STANDING = "standing"
FINAL = "final"
KINDS = (BY_REPEATS, BY_STANDING, FINAL)
BY_HAND = "hand"  # one game that was started during the night, and not drawn


class Table(NamedTuple):
    number: int
    players: list[str]  # as drawn, with the first dealer first
    id: str  # of its game
    file: str
    standings: Standings | None  # None if its ledger is gone or broken


class Draw(NamedTuple):
    game: Game
    kind: str
    size: int  # the most that a table could have had
    tables: list[Table]
    sitting_out: list[str]


class Standing(NamedTuple):
    name: str
    place: int
    games: int
    wins: int
    stakes: Decimal | None
    # These two break a tie in wins, in this order.
    win_rate: float | None
    average_round: float | None
    in_final: bool = False


class NightDebt(NamedTuple):
    payer: str
    payee: str
    amount: Decimal
    left: Decimal
    token: str  # names it as seen: it differs after a payment, or the undoing of one
    payment_ids: tuple[str, ...] = ()


@dataclass(frozen=True)
class Night:
    """Its games go by their ids."""

    id: str = ""  # empty unless it is stored
    date: datetime.date = field(default_factory=datetime.date.today)
    token: str = ""  # differs after any draw is started or taken back
    present: list[str] = field(default_factory=list)  # in order of arrival
    at_the_door: list[str] = field(default_factory=list)  # they have asked to be checked in
    draws: list[Draw] = field(default_factory=list)
    tables: dict[int, str] = field(default_factory=dict)  # the games to show now
    games: dict[str, Standings] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)  # the files that are broken
    standings: list[Standing] = field(default_factory=list)
    champion: str | None = None
    payments: list[NightDebt] = field(default_factory=list)
    problem: str = ""  # why a record was not used; it holds no path
    # The unfinished games that keep people from another table, the night's own or not.
    under_way: dict[str, Standings] = field(default_factory=dict)
    results: list[GameResult] = field(default_factory=list)  # of `games`
    other_results: list[GameResult] = field(default_factory=list)  # tonight's, but not the club's
    accounts: Accounts = field(default_factory=Accounts)
    is_owed_in_all: bool = False  # the payments are then for every game, less what was paid
    warnings: list[str] = field(default_factory=list)  # about its games; they hold no path

    def file_of(self, game: str) -> str:
        return (self.games.get(game) or self.under_way[game]).ledger.source or ""

    @property
    def sitting_out(self) -> list[str]:
        """Those who are here, are not playing, and have had no table since the last draw."""
        last = self.last_draw()
        ids = list(self.games)  # in the order that they were given tables
        drawn = [ids.index(table.id) for table in last.tables if table.id in ids] if last else []
        earlier = ids[: min(drawn, default=0)]
        left_out = set(map(folded, last.sitting_out)) if last else set()
        at_a_table = {
            folded(name)
            for game in self.tables.values()
            for name in self.games[game].ledger.seated
            if game not in earlier or folded(name) not in left_out
        }
        return [name for name in self.free if folded(name) not in at_a_table]

    @property
    def free(self) -> list[str]:
        """Those whom the next draw would take."""
        return [name for name in self.present if not self.is_playing(name)]

    def is_playing(self, name: str) -> bool:
        return any(
            folded(name) in map(folded, game.ledger.seated) for game in self.under_way.values()
        )

    def is_final(self, game: str) -> bool:
        return any(each.id == game for d in self.draws if d.kind == FINAL for each in d.tables)

    def title_of(self, game: str) -> str:
        """What every screen calls that game's table."""
        if self.is_final(game):
            return "The final"
        drawn = {table.id: table.number for draw in self.draws for table in draw.tables}
        number = self.numbers[game]
        if drawn.get(game, number) == number:
            return f"Table {number}"
        return f"Table {number} (table {drawn[game]}'s earlier game, reopened)"

    def last_draw(self, game: str | None = None) -> Draw | None:
        """The latest of this game, or else of any."""
        return next((d for d in reversed(self.draws) if game in (None, d.game.name)), None)

    def tally(self, players: Sequence[str]) -> Stats:
        """The finished games in which any two of these players met."""
        games = _shared_by(players, self.results)
        if not games:  # a game at home has its tally too, while the club's night goes on
            games = _shared_by(players, self.other_results)
        finished = [each for each in games if each.over]
        return self.accounts.settled(gather_stats(finished, rated=False), finished)


def _shared_by(players: Iterable[str], results: Iterable[GameResult]) -> list[GameResult]:
    people = set(map(folded, players))
    return [each for each in results if len(people.intersection(map(folded, each.shares))) > 1]
