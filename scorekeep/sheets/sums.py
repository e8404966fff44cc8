"""Adding up rows of scores."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

Scores = list[int]


def added(rounds: Iterable[Sequence[int]]) -> Scores:
    return [sum(column) for column in zip(*rounds, strict=True)]


def running_sums(rounds: Iterable[Scores]) -> list[Scores]:
    return list(accumulate(rounds, lambda total, round_: added([total, round_])))
