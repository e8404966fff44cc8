"""Things that may be counted twice: copies of a game, and one name spelt in two ways."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from scorekeep.league.results import GameResult
from scorekeep.model.english import listed, quoted
from scorekeep.model.names import bare_letters, folded
from scorekeep.model.problems import Action, Problem

T = TypeVar("T")
_SHARE_OF_A_COPY = 0.5


def without_copies(
    results: Sequence[GameResult], last_saved: Callable[[GameResult], float]
) -> tuple[list[GameResult], list[Problem]]:
    """Each game once, in its fullest copy; and a warning for each copy, or likely copy."""
    dropped: set[str | None] = set()
    warnings = []
    for group in _groups(results, _moment):
        group.sort(key=lambda each: (each.rounds, each.over, last_saved(each)), reverse=True)
        fullest, *others = group
        for other in others:
            # A copy may also have been used as a form, for a game of its own.
            shared = _share_of(other, fullest)
            if shared < _SHARE_OF_A_COPY:
                warnings.append(_doubt(other, "was started at the same moment as", fullest))
                continue
            dropped.add(other.source)
            cause = f"This is a copy of {fullest.source}, and only that one is counted."
            remedy = "Some scores differ: keep whichever is right." if shared < 1 else "Delete one."
            warnings.append(Problem("copied-game", cause, remedy).at(file=other.source))
    kept = [result for result in results if result.source not in dropped]
    doubts = {}
    for group in _groups(kept, _players_and_first_round) + _groups(kept, _first_two_rounds):
        for fuller, other in pairwise(sorted(group, key=lambda each: -each.rounds)):
            if (
                not _told_apart_by_time(fuller, other)
                and _share_of(other, fuller) >= _SHARE_OF_A_COPY
            ):
                doubts[other.source] = _doubt(other, "has the same day and scores as", fuller)
    return kept, [*warnings, *doubts.values()]


def similar_names(results: Iterable[GameResult]) -> list[Problem]:
    """Names that differ only in accents, spaces or punctuation, unless they met in a game."""
    tables = dict.fromkeys(tuple(result.shares) for result in results)
    names = {folded(name): name for table in tables for name in table}
    warnings = []
    for group in _groups(names.values(), bare_letters):
        alike = set(map(folded, group))
        if all(len(alike.intersection(map(folded, table))) < 2 for table in tables):
            cause = f"{listed(map(quoted, group))} are counted as different people."
            action = Action("command", "rename", ("OLD", "NEW", "--all"), "If they are one")
            warnings.append(Problem("similar-names", cause, action=action).of(*group))
    return warnings


def _groups(items: Iterable[T], key: Callable[[T], object]) -> list[list[T]]:
    """The items that share a key with another. An empty key is shared with nothing."""
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return [group for shared, group in groups.items() if shared and len(group) > 1]


def _told_apart_by_time(one: GameResult, other: GameResult) -> bool:
    if one.time is None or other.time is None:
        return False
    return one.time != other.time or _moment(other) is not None


def _moment(result: GameResult) -> object:
    """Nobody types microseconds, and no two games are started in the same one."""
    if result.time is None or not result.time.microsecond:
        return None
    return result.game, result.started


def _players_and_first_round(result: GameResult) -> object:
    if not result.rounds:
        return None
    firsts = frozenset((folded(name), share.scores[:1]) for name, share in result.shares.items())
    return result.game, result.date, firsts


def _first_two_rounds(result: GameResult) -> object:
    """For a copy in which someone was renamed."""
    if result.rounds < 2:
        return None
    firsts = tuple(share.scores[:2] for share in result.shares.values())
    return result.game, result.date, firsts


def _share_of(part: GameResult, whole: GameResult) -> float:
    """How many of one game's scores the other has too, whoever made them."""
    own = _scores(part)
    shared = own & _scores(whole)
    return shared.total() / own.total() if own else 1


def _scores(result: GameResult) -> Counter[int]:
    return Counter(points for share in result.shares.values() for points in share.scores if points)


def _doubt(result: GameResult, likeness: str, other: GameResult) -> Problem:
    cause = f"This game {likeness} {other.source}. Both are counted."
    remedy = "If one is a copy, delete it. If not, give each its own time in its date."
    return Problem("possible-copy", cause, remedy).at(file=result.source)
