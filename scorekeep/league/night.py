"""Which games belong to tonight. A night may run past midnight."""

import datetime
from collections.abc import Iterable, Sequence

from scorekeep.league.results import GameResult
from scorekeep.model.names import folded

_LONGEST_GAP = datetime.timedelta(hours=6)  # from the start of one game to the start of the next


def started_tonight(results: Sequence[GameResult], now: datetime.datetime) -> list[GameResult]:
    began = now
    for start in sorted((each.started for each in results if each.time), reverse=True):
        if start < began <= start + _LONGEST_GAP:
            began = start
    # A typed ledger may give only the day.
    return [
        each
        for each in results
        if (began <= each.started <= now if each.time else each.date == began.date())
    ]


def with_these_players(results: Iterable[GameResult], players: Iterable[str]) -> list[GameResult]:
    """The games in which any two of them met."""
    people = set(map(folded, players))
    return [each for each in results if len(people.intersection(map(folded, each.shares))) > 1]
