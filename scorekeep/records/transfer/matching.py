"""Which game here, if any, each brought ledger is a version of."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeep.records.transfer.likeness import moment_of, share_most_entries, shared_part
from scorekeep.records.transfer.shelf import Copy, Kept
from scorekeep.referee.ledger import Ledger


class Arrival(NamedTuple):
    name: str  # for messages
    file: str  # its name with no folder
    copy: Copy
    line: Sequence[str]


class _Signs(NamedTuple):
    """That a ledger is a version of a game, strongest first."""

    is_the_same: bool
    is_its_moment_here: bool
    shares_a_version: bool
    has_its_moment: bool
    is_alike: bool
    is_here: bool
    has_its_name: bool

    @property
    def is_a_match(self) -> bool:
        return self.shares_a_version or self.has_its_moment or self.is_alike


def matches(arrivals: Sequence[Arrival], games: Iterable[Kept]) -> dict[Copy, Kept]:
    """One to one, and the surest pairs first: two files of one zip are two games, however alike."""
    index: dict[object, list[Kept]] = defaultdict(list)
    for game in games:
        start = _start(game.copy.ledger) if game.copy else None
        for key in filter(None, {*game.trail.line, game.trail.moment, start}):
            index[key].append(game)
    pairs = []
    for arrival in arrivals:
        ledger = arrival.copy.ledger
        keys = (arrival.copy.version, *arrival.line, moment_of(ledger), _start(ledger))
        candidates = dict.fromkeys(game for key in keys for game in index.get(key, ()))
        for game in candidates:
            signs = _signs(arrival, game)
            if signs.is_a_match:
                pairs.append((signs, arrival.copy, game))
    found: dict[Copy, Kept] = {}
    taken = set()
    for _, copy, game in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if copy not in found and game not in taken:
            found[copy] = game
            taken.add(game)
    return found


def _start(ledger: Ledger) -> object:
    return ledger.game.name, ledger.date, ledger.time


def _signs(arrival: Arrival, game: Kept) -> _Signs:
    trail = game.trail
    theirs = arrival.copy.ledger
    _, _, name_here = trail.file.rpartition("/")
    has_its_name = arrival.file in (trail.came_as, name_here)
    is_alike = False
    if game.copy and _start(game.copy.ledger) == _start(theirs):
        ours = game.copy.ledger
        has_its_players = ours.starters == theirs.starters
        if has_its_name and has_its_players:
            is_alike = shared_part(ours, theirs) >= 0.5  # as when one of two scores is corrected
        elif (has_its_name or has_its_players) and ours.rounds and theirs.rounds:
            is_alike = share_most_entries(ours, theirs)
    is_here = game.path is not None
    has_its_moment = bool(trail.moment) and trail.moment == moment_of(theirs)
    return _Signs(
        is_the_same=is_here and arrival.copy.version == trail.line[-1],
        is_its_moment_here=is_here and has_its_moment and is_alike,
        shares_a_version=not {arrival.copy.version, *arrival.line}.isdisjoint(trail.line),
        has_its_moment=has_its_moment,
        is_alike=is_alike,
        is_here=is_here,
        has_its_name=has_its_name,
    )
