"""What happened in a game, as it is stored. Everything else is worked out from this."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from scorekeep.games.game import Game
from scorekeep.model.english import listed, quoted
from scorekeep.model.melds import Entry, Unreadable
from scorekeep.model.names import clean_names, find_player
from scorekeep.model.problems import Problem, unreadable

T = TypeVar("T")
_NONE: Mapping[str, int] = MappingProxyType({})


class Round(NamedTuple):
    cards: Mapping[str, Entry | Unreadable] | None = None  # None in an unchecked round
    scores: Mapping[str, int] = _NONE  # adjustments included; where there are cards, only a copy
    adjust: Mapping[str, int] = _NONE
    dealer: str | None = None
    note: str = ""
    stalled: bool = False
    misdeal: bool = False
    # Kept with the round, not raised, so that the other rounds can still be corrected.
    faults: tuple[Problem, ...] = ()

    @property
    def points(self) -> dict[str, int]:
        """The written scores, before their adjustments."""
        return {name: score - self.adjust.get(name, 0) for name, score in self.scores.items()}


@dataclass(frozen=True)
class Ledger:
    """Two ledgers are equal if they hold the same game, wherever they were read from."""

    game: Game
    players: tuple[str, ...]
    first_dealer: str
    date: datetime.date | None = None
    rounds: tuple[Round, ...] = ()
    source: str | None = field(default=None, compare=False)  # the file's name, for messages
    warnings: tuple[Problem, ...] = field(default=(), compare=False)

    @property
    def rules(self) -> dict[str, int | str]:
        return self.game.rules.in_force

    def dealers(self) -> list[str]:
        """Who dealt each round, and last of all who deals the next."""
        dealers = []
        due = self.first_dealer
        rotates = self.game.rules["deal"] == "rotate"
        for round_ in self.rounds:
            dealer = round_.dealer or due
            dealers.append(dealer)
            due = left_of(dealer, self.players) if rotates else dealer
        return [*dealers, due]

    def with_dealers_stated(self) -> "Ledger":
        dealt = zip(self.rounds, self.dealers(), strict=False)
        return replace(
            self, rounds=tuple(round_._replace(dealer=dealer) for round_, dealer in dealt)
        )

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            last = len(self.rounds)
            remedy = f"The last is round {last}." if last else "No round has been recorded yet."
            raise unreadable("no-such-round", f"There is no round {number}.", remedy)
        return self.rounds[number - 1]

    def with_round(self, number: int, *new: Round) -> "Ledger":
        """Replace a round, add one after the last, or with no new round remove one."""
        return replace(self, rounds=(*self.rounds[: number - 1], *new, *self.rounds[number:]))

    def renamed(self, old: str, new: str) -> "Ledger":
        def swap(name: str) -> str:
            return new if name == old else name

        def rekeyed(values: Mapping[str, T]) -> dict[str, T]:
            return {swap(name): value for name, value in values.items()}

        rounds = tuple(
            round_._replace(
                cards=round_.cards and rekeyed(round_.cards),
                scores=rekeyed(round_.scores),
                adjust=rekeyed(round_.adjust),
                dealer=round_.dealer and swap(round_.dealer),
            )
            for round_ in self.rounds
        )
        players = tuple(map(swap, self.players))
        return replace(self, players=players, first_dealer=swap(self.first_dealer), rounds=rounds)


def left_of(player: str, players: Sequence[str]) -> str:
    return players[(players.index(player) + 1) % len(players)]


def seat_players(game: Game, names: Iterable[str]) -> tuple[str, ...]:
    typed = list(names)
    if len(typed) not in game.seats:
        fewest, most = game.seats[0], game.seats[-1]
        seats = str(most) if fewest == most else f"{fewest} to {most}"
        cause = f"{game.title} is for {seats} players, not {len(typed)}."
        cause += (
            f" The names were read as {listed(map(quoted, typed))}." if 1 < len(typed) < 10 else ""
        )
        raise unreadable("player-count", cause, "Name each player once, in playing order.")
    return clean_names(typed)


def new_ledger(
    game: Game, names: Iterable[str], dealer: str | None = None, date: datetime.date | None = None
) -> Ledger:
    players = seat_players(game, names)
    return Ledger(
        game, players, players[0] if dealer is None else find_player(dealer, players), date
    )
