"""Whether a sheet is one that was imported before, going by the rows that they share."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from scorekeep.league.season import SeasonRow
from scorekeep.seasons import pairing
from scorekeep.seasons.pairing import Likeness, is_telling, paired, scores_of

_Rows = Sequence[SeasonRow]
_ROWS_FOR_EACH_CORRECTION = 10  # in a sheet that only the order of its rows can identify


def share_of_namesake(new: _Rows, old: _Rows) -> float:
    """How much of an earlier sheet of the same name this one has; 0 if it is another sheet."""
    if not (_has_dates(new) and _has_dates(old)):
        return _share(_undated(new), _undated(old), ())
    corrections = pairing.same_players_in_place, pairing.one_other_player
    return _share(new, old, corrections)


def is_copy(new: _Rows, old: _Rows) -> bool:
    """Under another name, a date and players are not enough: it may be a second game's sheet."""
    return _share(_as_dated(new), _as_dated(old), ()) > 0


def _share(new: _Rows, old: _Rows, corrections: Sequence[Likeness]) -> float:
    if not (new and old):
        return 0
    # A row with a date is good evidence, so a sheet may have lost most of its other rows.
    same_day = _count(_dated(new), _dated(old), [pairing.same_game, *corrections])
    any_day = _count(new, old, [*pairing.BY_TELLING_SCORES, pairing.most_telling_scores])
    if 2 * same_day >= min(len(new), len(old)) or 2 * any_day >= len(old):
        return max(same_day, any_day) / len(old)
    if not (_has_dates(new) or _has_dates(old)):
        return _share_in_order(new, old)
    return 0


def _share_in_order(new: _Rows, old: _Rows) -> float:
    """With no dates, any two sheets of ones and zeros share rows. Only their order tells."""
    if any(is_telling(row.totals.values()) for row in old):
        telling = _count(new, old, pairing.BY_TELLING_SCORES)
        return telling / len(old) if 2 * telling >= min(len(new), len(old)) else 0
    if Counter(map(scores_of, new)) == Counter(map(scores_of, old)):  # it was only sorted
        return 1
    if _have_a_player_in_common(new, old) and _figures(new[: len(old)]) == _figures(old):
        return 1  # a name was corrected throughout
    corrections = max(1, len(old) // _ROWS_FOR_EACH_CORRECTION) if len(old) > 2 else 0
    start = new[: len(old) + corrections]
    kept = _longest_in_common(list(map(scores_of, start)), list(map(scores_of, old)))
    return kept / len(old) if kept >= len(old) - corrections else 0


def _longest_in_common(one: Sequence[Hashable], other: Sequence[Hashable]) -> int:
    """The length of the longest common subsequence, with a row of the usual table as bits.

    difflib takes seconds over 2,000 rows of two kinds, and does not find the longest.
    """
    places = defaultdict[Hashable, int](int)
    for place, item in enumerate(one):
        places[item] |= 1 << place
    everywhere = unmatched = (1 << len(one)) - 1
    for item in other:
        matches = unmatched & places[item]
        unmatched = ((unmatched + matches) | (unmatched - matches)) & everywhere
    return len(one) - unmatched.bit_count()


def _count(new: _Rows, old: _Rows, likenesses: Sequence[Likeness]) -> int:
    return len(paired(dict(enumerate(new)), dict(enumerate(old)), likenesses))


def _figures(rows: _Rows) -> list[list[int]]:
    return [list(row.totals.values()) for row in rows]


def _have_a_player_in_common(new: _Rows, old: _Rows) -> bool:
    known = {name for row in old for name in row.totals}
    return any(name in known for row in new for name in row.totals)


def _has_dates(rows: _Rows) -> bool:
    return any(row.own_date for row in rows)


def _dated(rows: _Rows) -> _Rows:
    return [row for row in rows if row.own_date]


def _undated(rows: _Rows) -> _Rows:
    return [row._replace(date=None) for row in rows]


def _as_dated(rows: _Rows) -> _Rows:
    return [row._replace(date_was_given=False) for row in rows]
