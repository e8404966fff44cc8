"""Who is at the table in each round, and how the deal passes."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.model import limits
from scorekeep.model.english import seats_in_words
from scorekeep.model.names import clean_names
from scorekeep.model.problems import Action, Problem, unreadable

NO_POINTS: Mapping[str, int] = MappingProxyType({})


class Seating(NamedTuple):
    """The players at the table, in playing order, from one round until the next seating."""

    from_round: int
    players: tuple[str, ...]
    head_start: Mapping[str, int] = NO_POINTS


class Table(NamedTuple):
    seated: tuple[str, ...]
    chairs: tuple[str, ...]  # the same order, with those who are away still in their places

    def reseated(self, seated: tuple[str, ...]) -> "Table":
        """An empty chair stays to the left of the chair that it followed."""
        chairs = list(seated)
        for at, name in enumerate(self.chairs):
            if name in seated:
                continue
            if at == 0:
                chairs.insert(0, name)
            else:
                followed = self.chairs[at - 1]
                chairs.insert(chairs.index(followed) + 1, name)
        return Table(seated, tuple(chairs))

    def next_seated(self, name: str, *, or_same: bool = False) -> str:
        """The first player at the table to the left of this one's chair."""
        own = self.chairs.index(name)
        start = own if or_same else own + 1
        round_the_table = self.chairs[start:] + self.chairs[:start]
        return next(other for other in round_the_table if other in self.seated)


def seat_players(game: Game, names: Iterable[str]) -> tuple[str, ...]:
    typed = list(names)
    check_count(game, len(typed))
    return clean_names(typed)


def check_count(
    game: Game, count: int, remedy: str = "Name each player once, in playing order."
) -> None:
    if count not in game.seats:
        cause = f"{game.title} is for {seats_in_words(game.seats)} players, not {count}."
        raise unreadable("player-count", cause, remedy)


def check_newcomers(game: Game, everyone: int) -> None:
    """A game for a fixed number of players is settled between those who began it."""
    if len(game.seats) == 1:
        check_count(game, everyone, "Nobody joins or takes over in this game.")
    if everyone > limits.PLAYERS:
        cause = f"A game is limited to {limits.PLAYERS} players, counting those who have left."
        raise unreadable("player-count", cause, "Start another game.")


def away(name: str) -> Problem:
    action = Action("command", "join", name, "To seat them for the next round")
    return Problem("player-away", "This player is not at the table.", "", action).of(name)
