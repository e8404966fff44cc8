"""What happened in a game, as it is stored. Everything else is worked out from this."""

import datetime
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from scorekeep.games.game import Game
from scorekeep.model.melds import Entry, Unreadable
from scorekeep.model.names import find_player
from scorekeep.model.problems import Problem, unreadable
from scorekeep.referee.identity import Identity
from scorekeep.referee.seats import NO_POINTS, Seating, Table, seat_players

T = TypeVar("T")


class Round(NamedTuple):
    cards: Mapping[str, Entry | Unreadable] | None = None  # None if everyone was given as points
    points: Mapping[str, int] = NO_POINTS  # for those whose cards are gone; before adjustments
    marks: Mapping[str, tuple[str, ...]] = MappingProxyType({})  # for those same players
    adjust: Mapping[str, int] = NO_POINTS
    scores: Mapping[str, int] = NO_POINTS  # as written in the ledger, for its reader
    dealer: str | None = None
    note: str = ""
    stalled: bool = False
    misdeal: bool = False
    # Kept with the round, not raised, so that the other rounds can still be corrected.
    faults: tuple[Problem, ...] = ()

    def renamed(self, names: Mapping[str, str]) -> "Round":
        return self._replace(
            cards=None if self.cards is None else rekeyed(self.cards, names),
            points=rekeyed(self.points, names),
            marks=rekeyed(self.marks, names),
            adjust=rekeyed(self.adjust, names),
            scores=rekeyed(self.scores, names),
            dealer=None if self.dealer is None else names.get(self.dealer, self.dealer),
        )


class Deal(NamedTuple):
    number: int
    dealer: str
    table: Table


@dataclass(frozen=True)
class Ledger:
    """Two ledgers are equal if they hold the same game, wherever they were read from."""

    game: Game
    starters: tuple[str, ...]  # at the table until the first seating
    first_dealer: str
    date: datetime.date | None = None
    time: datetime.time | None = None  # when the game was started
    rounds: tuple[Round, ...] = ()
    seatings: tuple[Seating, ...] = ()
    ended: bool = False  # by agreement, before anyone reached the target
    source: str | None = field(default=None, compare=False)  # the file's name, for messages
    warnings: tuple[Problem, ...] = field(default=(), compare=False)
    imported: bool = False  # from a sheet, so it is no part of tonight
    totals_only: bool = False  # its one round holds the final totals, and is no real round
    identity: Identity | None = field(default=None, compare=False)  # as its file states it

    @property
    def rules(self) -> dict[str, int | str]:
        return self.game.rules.in_force

    @cached_property
    def players(self) -> tuple[str, ...]:
        """Everyone who has had a seat, in the order that they came."""
        names = list(self.starters)
        for seating in self.seatings:
            names += seating.players
        return tuple(dict.fromkeys(names))

    @property
    def seated(self) -> tuple[str, ...]:
        return self.seatings[-1].players if self.seatings else self.starters

    @cached_property
    def deals(self) -> list[Deal]:
        """Who sat and dealt in each round, and last of all in the next."""
        deals: list[Deal] = []
        table = Table(seated=self.starters, chairs=self.starters)
        waiting = deque(self.seatings)
        dealer = self.first_dealer
        stays = self.game.rules["deal"] == "fixed"
        for number, round_ in enumerate((*self.rounds, Round()), start=1):
            while waiting and waiting[0].from_round <= number:
                table = table.reseated(waiting.popleft().players)
            # A round may name a dealer who is not there. The referee reports that.
            if round_.dealer and round_.dealer in table.chairs:
                dealer = round_.dealer
            else:
                dealer = table.next_seated(dealer, or_same=stays or number == 1)
            deals.append(Deal(number, dealer, table))
        return deals

    def with_dealers_stated(self) -> "Ledger":
        dealt = zip(self.rounds, self.deals, strict=False)
        rounds = tuple(round_._replace(dealer=deal.dealer) for round_, deal in dealt)
        return replace(self, rounds=rounds)

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            last = len(self.rounds)
            remedy = f"The last is round {last}." if last else "No round has been recorded yet."
            raise unreadable("no-such-round", f"There is no round {number}.", remedy)
        return self.rounds[number - 1]

    def with_round(self, number: int, *new: Round) -> "Ledger":
        """Replace a round, add one after the last, or with no new round remove one."""
        return replace(self, rounds=(*self.rounds[: number - 1], *new, *self.rounds[number:]))

    def renamed(self, names: Mapping[str, str]) -> "Ledger":
        def swapped(players: Iterable[str]) -> tuple[str, ...]:
            return tuple(names.get(name, name) for name in players)

        if not names:
            return self
        return replace(
            self,
            starters=swapped(self.starters),
            first_dealer=names.get(self.first_dealer, self.first_dealer),
            rounds=tuple(round_.renamed(names) for round_ in self.rounds),
            seatings=tuple(
                Seating(start, swapped(players), rekeyed(head_start, names))
                for start, players, head_start in self.seatings
            ),
        )


def rekeyed(values: Mapping[str, T], names: Mapping[str, str]) -> dict[str, T]:
    return {names.get(name, name): value for name, value in values.items()}


def new_ledger(game: Game, names: Iterable[str], dealer: str | None = None) -> Ledger:
    players = seat_players(game, names)
    first_dealer = players[0] if dealer is None else find_player(dealer, players)
    return Ledger(game, players, first_dealer)
