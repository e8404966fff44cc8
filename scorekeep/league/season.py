"""Which of a season's games the records have already."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeep.league.results import GameResult
from scorekeep.model.names import folded


class Comparison(NamedTuple):
    """Each game of the season is given by its place in it."""

    new: list[int]
    changed: dict[int, GameResult]  # with the saved game that has other scores


def compare(season: Sequence[GameResult], saved: Iterable[GameResult]) -> Comparison:
    """A game is known by its date, its players, and its position among games like that.

    Equal totals are paired first, so that a row put in above another is still the new one.
    """
    unpaired = defaultdict[object, list[GameResult]](list)
    for game in sorted(saved, key=lambda game: game.started):
        unpaired[_occasion(game)].append(game)
    unmatched = []
    for at, game in enumerate(season):
        alike = unpaired[_occasion(game)]
        if twin := next((each for each in alike if _totals(each) == _totals(game)), None):
            alike.remove(twin)
        else:
            unmatched.append(at)
    found = Comparison([], {})
    for at in unmatched:
        alike = unpaired[_occasion(season[at])]
        # With other totals, a game that was scored live is simply another game.
        if old := next((each for each in alike if each.totals_only), None):
            alike.remove(found.changed.setdefault(at, old))
        else:
            found.new.append(at)
    return found


def _occasion(game: GameResult) -> object:
    return game.game, game.date, frozenset(map(folded, game.shares))


def _totals(game: GameResult) -> dict[str, int]:
    return {folded(name): share.total for name, share in game.shares.items()}
