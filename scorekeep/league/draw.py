"""Who plays whom: the fewest tables, and the fewest pairs who have met before."""

import math
import random
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.league.results import GameResult
from scorekeep.league.seating import cheapest
from scorekeep.model import limits
from scorekeep.model.english import counted, seats_in_words
from scorekeep.model.names import clean_names, folded
from scorekeep.model.problems import unreadable

_USUAL_SIZE = 4


class Draw(NamedTuple):
    tables: list[list[str]]
    sitting_out: list[str]
    repeats: int  # over all games
    repeats_tonight: int
    new_names: list[str]
    known_names: list[str]


def draw_tables(
    game: Game,
    names: Sequence[str],
    records: Sequence[GameResult],
    tonight: Sequence[GameResult],
    size: int | None = None,
    seed: int | None = None,
) -> Draw:
    sizes = _table_sizes(
        game, len(names), min(_USUAL_SIZE, game.seats[-1]) if size is None else size
    )
    known = {folded(name): name for each in reversed(records) for name in each.shares}
    spelt = {folded(name): known.get(folded(name), name) for name in clean_names(names)}
    people = sorted(spelt)  # so that the order typed has no say
    random.Random(str(seed)).shuffle(people)

    ever, lately = (_meetings(each, game, spelt) for each in (records, tonight))
    heavy = ever.total() + 1  # one meeting tonight outweighs all the others together
    pairs = [[heavy * lately[a, b] + ever[a, b] for b in people] for a in people]
    played = Counter(folded(name) for each in tonight for name in each.shares)
    most, barred = max(played[each] for each in people), sum(map(sum, pairs)) + 1
    bench = [0 if played[each] == most else barred for each in people]
    seating = cheapest([len(people) - sum(sizes), *sizes], pairs, bench)

    out, *tables = ([people[each] for each in table] for table in seating)
    met = [pair for table in tables for pair in combinations(table, 2)]
    return Draw(
        [[spelt[each] for each in table] for table in tables],
        [spelt[each] for each in out],
        sum(ever[pair] for pair in met),
        sum(lately[pair] for pair in met),
        [name for person, name in spelt.items() if person not in known],
        list(known.values()),
    )


def _table_sizes(game: Game, players: int, size: int) -> list[int]:
    if size not in game.seats:
        cause = f"A table of {game.title} has {seats_in_words(game.seats)} players, not {size}."
        raise unreadable("player-count", cause, "Give another size.")
    if not game.seats[0] <= players <= limits.DRAW:
        cause = f"That is {counted(players, 'player')}."
        raise unreadable("player-count", cause, f"Name from {game.seats[0]} to {limits.DRAW}.")
    tables = min(math.ceil(players / size), players // game.seats[0])
    each, more = divmod(min(players, tables * size), tables)
    return [each + (table < more) for table in range(tables)]


def _meetings(
    results: Iterable[GameResult], game: Game, people: Collection[str]
) -> Counter[tuple[str, str]]:
    """How many games of this kind each pair has shared, under both orders of the pair."""
    tables = ({folded(name) for name in r.shares} for r in results if r.game == game.name)
    present = (table.intersection(people) for table in tables)
    return Counter((a, b) for table in present for a in table for b in table if a != b)
