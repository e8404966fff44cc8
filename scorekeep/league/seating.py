"""The seating of least cost, given what it costs for each pair to share a table.

Players are numbers. The first table may be the bench, and `bench` says what each costs there.
"""

import random
from collections.abc import Sequence
from functools import cache
from itertools import combinations, islice

Costs = Sequence[Sequence[int]]
Tables = list[list[int]]

_BENCH = 0
_MOST_TO_TRY_ALL = 12
_SWAPS_TO_WEIGH = 3_000_000  # a count and not a time, so that every computer gives the same draw


def cheapest(sizes: Sequence[int], pairs: Costs, bench: Sequence[int]) -> Tables:
    """The true least for a few players, and for more the least that a search finds."""
    if len(pairs) <= _MOST_TO_TRY_ALL:
        return _by_trying_all(tuple(sizes), pairs, bench)
    return _by_swapping(sizes, pairs, bench)


def _by_trying_all(sizes: tuple[int, ...], pairs: Costs, bench: Sequence[int]) -> Tables:
    @cache
    def best(players: tuple[int, ...], table: int) -> tuple[int, Tables]:
        """For these players, at this table and the later ones."""
        if not players:
            return 0, []
        ways = []
        for seated in combinations(players, sizes[table]):
            cost, others = best(tuple(each for each in players if each not in seated), table + 1)
            cost += sum(pairs[one][other] for one, other in combinations(seated, 2))
            if table == _BENCH:
                cost += sum(bench[each] for each in seated)
            ways.append((cost, [list(seated), *others]))
        return min(ways)

    _, tables = best(tuple(range(len(pairs))), 0)
    return tables


def _by_swapping(sizes: Sequence[int], pairs: Costs, bench: Sequence[int]) -> Tables:
    """A tabu search: make the best swap, even a bad one, and let those two rest for a while."""
    players = range(len(pairs))
    dice = random.Random(0)
    chairs = (table for table, size in enumerate(sizes) for _ in range(size))
    at = list(islice(chairs, len(players)))
    costs = [[bench[one], *[0] * (len(sizes) - 1)] for one in players]  # of each, at each table
    for one in players:
        for other in players:
            costs[one][at[other]] += pairs[one][other]
    # Each pair is counted from both sides, so the bench is counted twice too before halving.
    on_the_bench = sum(bench[one] for one in players if at[one] == _BENCH)
    total = (sum(costs[one][at[one]] for one in players) + on_the_bench) // 2
    least = total
    best = at.copy()
    rests_until = [0] * len(players)
    for step in range(1, 2 * _SWAPS_TO_WEIGH // len(players) ** 2):
        if not least:
            break
        free = [one for one in players if rests_until[one] < step]
        dice.shuffle(free)
        now = [costs[one][at[one]] for one in players]
        swaps = (
            (costs[a][at[b]] + costs[b][at[a]] - now[a] - now[b] - 2 * pairs[a][b], a, b)
            for a, b in combinations(free, 2)
            if at[a] != at[b] and (now[a] or now[b])
        )
        # By the change in cost alone, so that the shuffle settles a tie.
        change, one, other = min(swaps, key=lambda swap: swap[0], default=(0, 0, 0))
        for each in players:
            difference = pairs[each][other] - pairs[each][one]
            costs[each][at[one]] += difference
            costs[each][at[other]] -= difference
        at[one], at[other] = at[other], at[one]
        total += change
        rests_until[one] = step + dice.randint(1, 3)
        rests_until[other] = step + dice.randint(1, 3)
        if total < least:
            least = total
            best = at.copy()
    return [[one for one in players if best[one] == table] for table in range(len(sizes))]
