"""With no record to go by: which games are tonight's, and which are at the tables now."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from scorekeep.league.results import GameResult
from scorekeep.model.names import folded

LONGEST_GAP = datetime.timedelta(hours=6)  # from the start of one game to the start of the next
_ONE_DRAW = datetime.timedelta(milliseconds=1)  # a draw's games start microseconds apart


def started_tonight(results: Sequence[GameResult], now: datetime.datetime) -> list[GameResult]:
    """The games back to the last long gap, so a night may run past midnight."""
    live = [each for each in results if not each.imported]
    began = now
    for start in sorted((each.started for each in live if each.time), reverse=True):
        if start < began <= start + LONGEST_GAP:
            began = start

    def is_tonight(game: GameResult) -> bool:
        # A typed ledger may give only the day.
        if not game.time:
            return game.date == began.date()
        return began <= game.started <= now

    return list(filter(is_tonight, live))


def at_the_tables(night: Iterable[GameResult]) -> dict[int, GameResult]:
    """By table number. A finished game stays until one of its players starts another."""
    states = list(_after_each_draw(night))
    return states[-1] if states else {}


def table_numbers(night: Iterable[GameResult]) -> dict[str | None, int]:
    """By each game's file, the last number that it had."""
    return {game.source: n for tables in _after_each_draw(night) for n, game in tables.items()}


def _after_each_draw(night: Iterable[GameResult]) -> Iterator[dict[int, GameResult]]:
    tables: dict[int, GameResult] = {}
    for draw in _draws(night):
        moved = {folded(name) for game in draw for name in game.seated}
        for number, game in list(tables.items()):
            if game.over and not moved.isdisjoint(map(folded, game.seated)):
                del tables[number]
        # A draw takes the first numbers, even from finished games that stay.
        finished = [number for number in sorted(tables) if tables[number].over]
        put_last = [tables.pop(number) for number in finished] if len(draw) > 1 else []
        for game in draw + put_last:
            first_free = next(number for number in count(1) if number not in tables)
            tables[first_free] = game
        yield dict(sorted(tables.items()))


def _draws(night: Iterable[GameResult]) -> list[list[GameResult]]:
    draws: list[list[GameResult]] = []
    for game in sorted(night, key=lambda game: game.started):
        if draws and game.time and game.started - draws[-1][-1].started <= _ONE_DRAW:
            draws[-1].append(game)
        else:
            draws.append([game])
    return draws
