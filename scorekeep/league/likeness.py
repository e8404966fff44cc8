"""Things that may be one and the same: two ledgers' scores, and two spellings of a name."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import zip_longest

from scorekeep.league.results import GameResult
from scorekeep.model.english import listed, quoted
from scorekeep.model.names import bare_letters, folded
from scorekeep.model.problems import Action, Problem

Round = tuple[int, ...]


def are_alike(one: GameResult, other: GameResult) -> bool:
    return share_half(rounds_of(one), rounds_of(other))


def share_half(one: list[Round], other: list[Round]) -> bool:
    """Versions of one game share at least half their scores. No rounds share nothing."""
    shorter, longer = sorted((one, other), key=len)
    shared = 0
    whole_rounds = set(longer)  # they move up when one is taken out
    for own, in_its_place in zip(shorter, longer, strict=False):
        if own in whole_rounds:
            shared += len(own)
        elif not set(own).isdisjoint(in_its_place):
            shared += (Counter(own) & Counter(in_its_place)).total()
    return shared > 0 and 2 * shared >= sum(map(len, shorter))


def rounds_of(game: GameResult) -> list[Round]:
    """The scores, whoever made them, since a player may have been renamed. Noughts tell nothing."""
    shares = game.shares.values()
    columns = [(share.total,) if game.totals_only else share.scores for share in shares]
    return [tuple(sorted(filter(None, scores))) for scores in zip_longest(*columns)]


def similar_names(results: Iterable[GameResult]) -> list[Problem]:
    """Names that differ only in accents, spaces or punctuation, unless they met in a game."""
    tables = dict.fromkeys(tuple(result.shares) for result in results)
    groups = defaultdict(list)
    for name in {folded(name): name for table in tables for name in table}.values():
        groups[bare_letters(name)].append(name)
    warnings = []
    for group in (group for letters, group in groups.items() if letters and len(group) > 1):
        alike = set(map(folded, group))
        if all(len(alike.intersection(map(folded, table))) < 2 for table in tables):
            cause = f"{listed(map(quoted, group))} are counted as different people."
            action = Action("command", "rename", ("OLD", "NEW", "--all"), "If they are one")
            warnings.append(Problem("similar-names", cause, action=action).of(*group))
    return warnings
