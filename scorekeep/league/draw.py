"""Who plays whom: the fewest repeats, like with like, or the leaders. And who deals, and rests."""

import math
import random
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, combinations, islice, permutations
from types import MappingProxyType
from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.league.night import BY_REPEATS, BY_STANDING, FINAL
from scorekeep.league.results import GameResult
from scorekeep.league.seating import cheapest
from scorekeep.model import limits
from scorekeep.model.english import counted, listed, seats_in_words
from scorekeep.model.names import clean_names, folded
from scorekeep.model.problems import unreadable

_USUAL_SIZE = 4
_NOBODY: Mapping[str, int] = MappingProxyType({})
_Meetings = Counter[tuple[str, str]]


class Seating(NamedTuple):
    tables: list[list[str]]
    sitting_out: list[str]
    repeats: int  # over all games
    repeats_tonight: int
    new_names: list[str]
    known_names: list[str]
    why_sitting_out: str = ""


def draw_tables(
    game: Game,
    names: Sequence[str],
    records: Sequence[GameResult],
    tonight: Sequence[GameResult],
    size: int | None = None,
    seed: int | None = None,
    *,
    by: str = BY_REPEATS,
    places: Mapping[str, int] = _NOBODY,
    sat_out: Mapping[str, int] = _NOBODY,
) -> Seating:
    """The night's `places`, and how often each `sat_out` on earlier nights, go by folded name."""
    size = usual_size(game) if size is None else size
    sizes = table_sizes(game, len(names), size)
    known = {folded(name): name for each in reversed(records) for name in each.shares}
    spelt = {folded(name): known.get(folded(name), name) for name in clean_names(names)}
    people = sorted(spelt)  # so that the order typed has no say
    random.Random(str(seed)).shuffle(people)

    ever = _meetings(records, game, spelt)
    lately = _meetings(tonight, game, spelt)
    ranked = sorted(people, key=lambda person: places.get(person, math.inf))
    due_a_rest = _due_a_rest(people, tonight, sat_out)
    if by == FINAL:
        tables = [ranked[:size]]
    elif by == BY_STANDING:
        resting = due_a_rest[: len(people) - sum(sizes)]
        playing = (person for person in ranked if person not in resting)
        tables = [list(islice(playing, each)) for each in sizes]
    else:
        tables = _fewest_repeats(people, sizes, due_a_rest, ever, lately)

    dealt = Counter(folded(each.first_dealer) for each in records if not each.imported)
    met = [pair for table in tables for pair in combinations(table, 2)]
    seated = set(chain(*tables))

    def as_spelt(group: Iterable[str]) -> list[str]:
        return [spelt[person] for person in group]

    return Seating(
        tables=[as_spelt(_from_the_dealer(table, dealt)) for table in tables],
        sitting_out=as_spelt(person for person in ranked if person not in seated),
        repeats=sum(ever[pair] for pair in met),
        repeats_tonight=sum(lately[pair] for pair in met),
        new_names=as_spelt(person for person in spelt if person not in known),
        known_names=list(known.values()),
        why_sitting_out=_why(
            as_spelt(p for p in ranked if p not in seated), people, due_a_rest, tonight, by
        ),
    )


def usual_size(game: Game) -> int:
    return min(_USUAL_SIZE, game.seats[-1])


def _due_a_rest(
    people: Sequence[str], tonight: Iterable[GameResult], sat_out: Mapping[str, int]
) -> list[str]:
    """Of those who have played most tonight, those who have sat out least before."""
    played = Counter(folded(name) for each in tonight for name in each.shares)
    claims = {person: (played[person], -sat_out.get(person, 0)) for person in people}
    strongest = max(claims.values())
    return [person for person in people if claims[person] == strongest]


def _why(
    resting: Sequence[str],
    people: Sequence[str],
    due_a_rest: Collection[str],
    tonight: Iterable[GameResult],
    by: str,
) -> str:
    if by == FINAL or not resting:
        return "Only the leaders play in the final." if resting else ""
    played = Counter(folded(name) for each in tonight for name in each.shares)
    if len(due_a_rest) == len(people):
        reason = "everyone was equally due, so the draw chose"
    elif len({played[person] for person in people}) > 1:
        reason = "nobody has played more games tonight"
    else:
        reason = "nobody has sat out less on earlier nights"
    return f"The tables leave one over, and {listed(resting)} sits out: {reason}."


def _fewest_repeats(
    people: Sequence[str],
    sizes: Sequence[int],
    may_rest: Collection[str],
    ever: _Meetings,
    lately: _Meetings,
) -> list[list[str]]:
    heavy = ever.total() + 1  # one meeting tonight outweighs all the others together
    pairs = [[heavy * lately[a, b] + ever[a, b] for b in people] for a in people]
    barred = sum(map(sum, pairs)) + 1
    bench = [0 if each in may_rest else barred for each in people]
    _, *tables = cheapest([len(people) - sum(sizes), *sizes], pairs, bench)
    return [[people[each] for each in table] for table in tables]


def _from_the_dealer(table: list[str], dealt: Counter[str]) -> list[str]:
    """Whoever has dealt first least often deals first."""
    at = table.index(min(table, key=dealt.__getitem__))
    return table[at:] + table[:at]


def table_sizes(game: Game, players: int, size: int) -> list[int]:
    if size not in game.seats:
        cause = f"A table of {game.title} has {seats_in_words(game.seats)} players, not {size}."
        raise unreadable("player-count", cause, "Give another size.")
    if not game.seats[0] <= players <= limits.DRAW:
        cause = f"That is {counted(players, 'player')}."
        raise unreadable("player-count", cause, f"Name from {game.seats[0]} to {limits.DRAW}.")
    tables = min(math.ceil(players / size), players // game.seats[0])
    fewest, with_one_more = divmod(min(players, tables * size), tables)
    return [fewest + 1] * with_one_more + [fewest] * (tables - with_one_more)


def _meetings(results: Iterable[GameResult], game: Game, people: Collection[str]) -> _Meetings:
    """How many games of this kind each pair has shared, under both orders of the pair."""
    meetings: _Meetings = Counter()
    for result in results:
        if result.game == game.name:
            present = set(map(folded, result.shares)).intersection(people)
            meetings.update(permutations(present, 2))
    return meetings
