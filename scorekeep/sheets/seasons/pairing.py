"""Which earlier row each row of a sheet is, though it may have been moved or corrected.

A likeness gives a row some keys, and two rows are alike if they have a key in common.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache

from scorekeep.league.season import SeasonRow
from scorekeep.model.names import folded

Likeness = Callable[[SeasonRow, int], Sequence[Hashable]]  # given the row and its place
_Scores = frozenset[tuple[str, int]]

_MOST_FOR_A_PLACING = 20  # a sheet of wins or places has no figure above this
_folded = lru_cache(maxsize=1024)(folded)


def paired(
    new: Mapping[int, SeasonRow], old: Mapping[int, SeasonRow], likenesses: Iterable[Likeness]
) -> dict[int, int]:
    """From new places to old ones, one to one. The likenesses are tried in turn, surest first."""
    pairs: dict[int, int] = {}
    new, old = dict(new), dict(old)
    for likeness in likenesses:
        if not (new and old):
            break
        waiting = defaultdict[Hashable, deque[int]](deque)
        for place, row in old.items():
            for key in likeness(row, place):
                waiting[key].append(place)
        for place, row in list(new.items()):
            for key in likeness(row, place):
                queue = waiting[key]
                while queue and queue[0] not in old:
                    queue.popleft()
                if queue:
                    old_place = queue.popleft()
                    pairs[place] = old_place
                    del new[place], old[old_place]
                    break
    return pairs


def is_telling(scores: Iterable[int]) -> bool:
    """Whether equal scores suggest the same game. Ones and zeros come again every week."""
    return any(abs(score) > _MOST_FOR_A_PLACING for score in scores)


def scores_of(row: SeasonRow) -> _Scores:
    return frozenset((_folded(name), score) for name, score in row.totals.items())


def _players_of(row: SeasonRow) -> frozenset[str]:
    return frozenset(map(_folded, row.totals))


def _when(row: SeasonRow, place: int) -> Hashable:
    """A row with no date of its own goes by its place in the sheet."""
    return row.own_date if row.own_date else place


def _all_but_one(row: SeasonRow) -> list[_Scores]:
    """The whole is among them, for a row that has gained or lost a player."""
    scores = scores_of(row)
    return [scores, *(scores - {each} for each in sorted(scores))]


def same_text(row: SeasonRow, _: int) -> Sequence[Hashable]:
    return [(row.own_date, scores_of(row), row.note)]


def same_text_in_place(row: SeasonRow, place: int) -> Sequence[Hashable]:
    return [(place, *same_text(row, place))]


def same_game(row: SeasonRow, _: int) -> Sequence[Hashable]:
    return [(row.date, scores_of(row))]


def same_scores(row: SeasonRow, _: int) -> Sequence[Hashable]:
    return [scores_of(row)]


def same_telling_scores(row: SeasonRow, _: int) -> Sequence[Hashable]:
    return [scores_of(row)] if is_telling(row.totals.values()) else []


def other_names(row: SeasonRow, _: int) -> Sequence[Hashable]:
    scores = tuple(sorted(row.totals.values()))
    return [(row.own_date, scores)] if is_telling(scores) else []


def one_other_score(row: SeasonRow, _: int) -> Sequence[Hashable]:
    return [(row.own_date, _players_of(row), part) for part in _all_but_one(row)]


def same_occasion(row: SeasonRow, _: int) -> Sequence[Hashable]:
    return [(row.date, _players_of(row))]


def same_players_in_place(row: SeasonRow, place: int) -> Sequence[Hashable]:
    return [(_when(row, place), _players_of(row))]


def one_other_player(row: SeasonRow, place: int) -> Sequence[Hashable]:
    return [(_when(row, place), part) for part in _all_but_one(row)]


def most_telling_scores(row: SeasonRow, _: int) -> Sequence[Hashable]:
    parts = (part for part in _all_but_one(row) if len(part) > 1)
    return [part for part in parts if is_telling(score for _, score in part)]


# Scores like these do not come twice by chance.
BY_TELLING_SCORES = (same_telling_scores, other_names)
WITHIN_A_SHEET = (
    same_text_in_place,
    same_text,
    same_game,
    *BY_TELLING_SCORES,
    one_other_score,
    same_players_in_place,
    one_other_player,
    same_scores,
    most_telling_scores,
)
# Another file may overlap a sheet and go on from it, so ones and zeros need their dates.
WITHIN_A_COPY = tuple(likeness for likeness in WITHIN_A_SHEET if likeness is not same_scores)
