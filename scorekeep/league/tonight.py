"""What "tonight" means: all that has happened since the last six hours in which nothing did.

Times are in seconds since 1970, so that a change of time zone moves none of them.
"""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from scorekeep.league.results import GameResult

LONGEST_GAP = datetime.timedelta(hours=6)
_GAP = LONGEST_GAP.total_seconds()


class Play(NamedTuple):
    """What a game's undo history knows of when it was played."""

    started: float = 0  # 0 unless it was started here, and for that very moment
    times: Sequence[float] = ()  # of each round that was added, and of its ending


class Tonight(NamedTuple):
    began: float
    games: list[GameResult]  # in the order that they came into it
    joined: Mapping[str, float]  # when each did, by its id


def tonight(
    games: Iterable[GameResult], plays: Mapping[str, Play], other_times: Iterable[float], now: float
) -> Tonight:
    """The plays go by id. The other times are those of check-ins, draws and a night's payments."""
    live = [each for each in games if not each.imported]
    recent = datetime.date.fromtimestamp(now) - datetime.timedelta(days=2)
    times = {
        game.id: _times_of(game, plays.get(game.id, Play()), now)
        for game in live
        if game.id in plays or game.started.date() >= recent
    }
    began = now
    every_time = [*other_times, *(time for each in times.values() for time in each)]
    for time in sorted(every_time, reverse=True):
        if time < began <= time + _GAP:
            began = time
    joined = {}
    for game in live:
        if since := [time for time in times.get(game.id, ()) if time >= began]:
            joined[game.id] = min(since)
        elif not game.time and game.date == datetime.date.fromtimestamp(began):
            joined[game.id] = began  # a typed ledger may give only the day
    own = sorted((each for each in live if each.id in joined), key=lambda each: joined[each.id])
    return Tonight(began, own, joined)


def _times_of(game: GameResult, play: Play, now: float) -> list[float]:
    if play.started:
        return [play.started, *play.times]
    started = []
    with suppress(ValueError, OverflowError, OSError):  # the system may not know such a year
        if game.time and game.started.timestamp() <= now:
            started = [game.started.timestamp()]
    if not _is_copied_from_paper(game, play.times, started):
        return [*started, *play.times]
    # It still counts on a night when it is played on.
    breaks = (at for at, (a, b) in enumerate(pairwise(play.times), start=1) if b - a > _GAP)
    return [*started, *play.times[next(breaks, len(play.times)) :]]


def _is_copied_from_paper(game: GameResult, times: Sequence[float], started: list[float]) -> bool:
    """Every round was typed in on a later day than the game's own."""
    if not (game.date and times) or len(times) < game.rounds:
        return False
    ran_past_midnight = bool(started) and times[0] - started[0] <= _GAP
    return game.date < datetime.date.fromtimestamp(times[0]) and not ran_past_midnight
