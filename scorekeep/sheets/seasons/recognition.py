"""Whether a sheet is one that was imported before, going by the rows that they share."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from scorekeep.league.season import SeasonRow
from scorekeep.sheets.seasons import pairing
from scorekeep.sheets.seasons.pairing import Likeness, is_telling, paired, scores_of

_Rows = Sequence[SeasonRow]
_ROWS_FOR_EACH_CORRECTION = 10  # in a sheet that only the order of its rows can identify


def share_of_namesake(new: _Rows, old: _Rows) -> float:
    """How like an earlier sheet of the same name this one is, from 0 for another sheet to 1."""
    if not (_has_dates(new) and _has_dates(old)):
        return _share(_undated(new), _undated(old), ())
    corrections = pairing.same_players_in_place, pairing.one_other_player
    return _share(new, old, corrections)


def is_copy(new: _Rows, old: _Rows) -> bool:
    """Under another name, a date and players are not enough: it may be a second game's sheet."""
    return _share(_as_dated(new), _as_dated(old), ()) > 0


def repeats_scores(new: _Rows, old: _Rows, *, may_be_namesake: bool) -> bool:
    """Whether it starts with nine in ten of the earlier scores, in order, whatever their dates.

    That is too little to know a sheet of ones and zeros by, and short ones often do so by chance.
    """
    corrections = len(old) // _ROWS_FOR_EACH_CORRECTION
    return bool((may_be_namesake or corrections) and _kept_at_start(new, old, corrections))


def _share(new: _Rows, old: _Rows, corrections: Sequence[Likeness]) -> float:
    if not (new and old):
        return 0
    shorter, longer = sorted([len(new), len(old)])
    telling = _telling(old)
    same_day = _count(_dated(new), _dated(old), [pairing.same_game, *corrections])
    any_day = _count(new, telling, [*pairing.BY_TELLING_SCORES, pairing.most_telling_scores])
    # A row with its date is good evidence, so a sheet may have lost most of its other rows.
    if 2 * same_day >= shorter or 2 * any_day >= len(old):
        return (same_day + any_day) / (2 * longer)
    if _has_dates(new) or _has_dates(old):
        return 0
    if 2 * len(telling) < len(old):
        return _kept_in_order(new, old) / longer
    same_scores = _count(new, old, pairing.BY_TELLING_SCORES)
    return same_scores / longer if 2 * same_scores >= shorter else 0


def _telling(rows: _Rows) -> _Rows:
    """Scores that come again within a sheet, as when a win is written as 500, count once."""
    once = {scores_of(row): row for row in rows}
    return [row for row in once.values() if is_telling(row.totals.values())]


def _kept_in_order(new: _Rows, old: _Rows) -> int:
    """With no dates, any two sheets of ones and zeros share rows. Only their order tells."""
    was_sorted = Counter(map(scores_of, new)) == Counter(map(scores_of, old))
    has_its_figures = _figures(new[: len(old)]) == _figures(old)  # though a name was corrected
    if was_sorted or (has_its_figures and _have_a_player_in_common(new, old)):
        return len(old)
    corrections = max(1, len(old) // _ROWS_FOR_EACH_CORRECTION) if len(old) > 2 else 0
    return _kept_at_start(new, old, corrections)


def _kept_at_start(new: _Rows, old: _Rows, corrections: int) -> int:
    """How many of the old rows start the new ones, or 0 if that takes more corrections."""
    start = new[: len(old) + corrections]
    kept = _longest_in_common(list(map(scores_of, start)), list(map(scores_of, old)))
    return kept if kept >= len(old) - corrections else 0


def _longest_in_common(one: Sequence[Hashable], other: Sequence[Hashable]) -> int:
    """The length of the longest common subsequence, with a row of the usual table as bits.

    difflib takes seconds over 2,000 rows of two kinds, and does not find the longest.
    """
    places = defaultdict[Hashable, int](int)
    for place, item in enumerate(one):
        places[item] |= 1 << place
    everywhere = (1 << len(one)) - 1
    unmatched = everywhere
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
