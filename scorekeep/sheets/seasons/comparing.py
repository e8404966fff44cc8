"""Which rows of two sheets are one game, and whether the sheets are one season.

Unchanged rows match first. Of the rest, two rows are one game if they differ in only one of
date, players and scores. Give the rows under people's present names.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from scorekeep.league.season import Doubt, SeasonRow
from scorekeep.model.names import folded

# Rows pair up if their keys are equal. A row whose key is None pairs with nothing.
Key = Callable[[SeasonRow], Hashable]


def scores_of(row: SeasonRow) -> frozenset[tuple[str, int]]:
    return frozenset((folded(name), score) for name, score in row.totals.items())


def whole_row(row: SeasonRow) -> Hashable:
    return row.own_date, scores_of(row), row.note


def but_for_note(row: SeasonRow) -> Hashable:
    return row.own_date, scores_of(row)


def but_for_scores(row: SeasonRow) -> Hashable:
    return row.own_date, frozenset(map(folded, row.totals))


def but_for_players(row: SeasonRow) -> Hashable:
    return row.own_date, tuple(sorted(row.totals.values()))


but_for_date: Key = scores_of


class Pairing:
    """Rows are given by their places. Each is paired at most once, and equal rows in order."""

    def __init__(self, new: Mapping[int, SeasonRow], old: Mapping[int, SeasonRow]) -> None:
        self._new = dict(new)
        self._old = dict(old)
        self.pairs: dict[int, int] = {}  # from new places to old ones

    def by(self, *keys: Key) -> int:
        """Pair what is left by each key in turn, and count the new pairs."""
        before = len(self.pairs)
        for key in keys:
            waiting = defaultdict[Hashable, deque[int]](deque)
            for place, row in self._old.items():
                waiting[key(row)].append(place)
            waiting.pop(None, None)
            for place, row in list(self._new.items()):
                if queue := waiting.get(key(row)):
                    self._pair(place, queue.popleft())
        return len(self.pairs) - before

    def in_place(self, places: Iterable[int]) -> int:
        """Pair the rows at these places that have neither changed nor moved."""
        both = (place for place in places if place in self._new and place in self._old)
        kept = [at for at in both if whole_row(self._new[at]) == whole_row(self._old[at])]
        for place in kept:
            self._pair(place, place)
        return len(kept)

    def _pair(self, place: int, old_place: int) -> None:
        self.pairs[place] = old_place
        del self._new[place], self._old[old_place]


class Likeness(NamedTuple):
    """Of a sheet to an earlier one. With no pairs, it is a new season."""

    pairs: dict[int, int]  # from new places to old ones
    unchanged: int
    carries_on: bool  # all the old rows come first, in order
    doubt: Doubt | None


def compare(new: Sequence[SeasonRow], old: Mapping[int, SeasonRow]) -> Likeness:
    """Of equal old rows, those that are given first are paired first."""
    undated = [place for place, row in enumerate(new) if not row.own_date]
    pairing = Pairing(dict(enumerate(new)), old)
    # Only its place tells an undated win from the others, so that the right one is corrected.
    unchanged = pairing.in_place(undated) + pairing.by(whole_row, but_for_note)
    on_their_dates = unchanged + pairing.by(but_for_scores, but_for_players)
    pairing.by(but_for_date)
    carries_on = starts_with(new, [old[place] for place in sorted(old)])
    doubt: Doubt | None = None
    if pairing.pairs and not on_their_dates:
        doubt = "other-dates"
    elif pairing.pairs and len(undated) == len(new) and not carries_on:
        doubt = "no-dates"
    return Likeness(pairing.pairs, unchanged, carries_on, doubt)


def starts_with(new: Sequence[SeasonRow], old: Sequence[SeasonRow]) -> bool:
    return bool(old) and list(map(but_for_note, new[: len(old)])) == list(map(but_for_note, old))
