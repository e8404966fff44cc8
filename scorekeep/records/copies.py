"""Which of a game's copies counts. It is decided here for a folder, and for `bring` too."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from scorekeep.league.likeness import are_alike
from scorekeep.league.results import GameResult
from scorekeep.records.identities import made_id
from scorekeep.referee.identity import Identity


class Copy(NamedTuple):
    """One version of a game: a sound ledger, or a deletion."""

    identity: Identity
    stated: Identity | None  # what its file says, which is out of date after an edit by hand
    result: GameResult | None = None  # with the names as written; None for a deletion
    source: str = ""  # its file
    digest: str = ""  # of that file
    opening: str = ""  # the id that it would have if it stated none
    has_warnings: bool = False
    # An earlier release put it in not-counted. It stays out until the next bring moves it.
    is_set_aside: bool = False
    place: int = 0  # 0 is here, and each zip or folder that is brought has its own number

    @property
    def path(self) -> Path:
        return Path(self.source)

    @property
    def is_written_down(self) -> bool:
        return self.identity == self.stated

    @property
    def is_blank(self) -> bool:
        return self.result is not None and not self.result.shares


class Copies(NamedTuple):
    """All the copies of one game."""

    # Those that nothing descends from, by their meaning. The first side counts. With more than
    # one, the game was changed in two places, and they disagree.
    sides: list[list[Copy]]
    older: list[Copy]

    @property
    def counted(self) -> Copy:
        return self.sides[0][0]

    @property
    def id(self) -> str:
        return self.counted.identity.id

    @property
    def is_deleted(self) -> bool:
        return self.counted.result is None

    @property
    def newest(self) -> list[Copy]:
        return [copy for side in self.sides for copy in side]

    @property
    def every(self) -> list[Copy]:
        return self.newest + self.older


def decide(copies: Iterable[Copy]) -> dict[str, Copies]:
    """By each game's id, in the order given."""
    waiting = defaultdict(list)
    for copy in copies:
        waiting[copy.identity.id].append(copy)
    games: dict[str, list[Copy]] = {}
    while waiting:
        arrivals, waiting = waiting, defaultdict(list)
        for game_id, new in arrivals.items():
            games[game_id], others = _one_game(games.get(game_id, []) + new)
            for other in others:
                own_id = made_id(game_id, other.opening)
                waiting[own_id].append(other._replace(identity=other.identity._replace(id=own_id)))
    return {game_id: _ranked(group) for game_id, group in games.items()}


def standing_for(copies: Sequence[Copy]) -> Identity:
    first, *others = copies
    return first.identity.joined(each.identity for each in others)


def _ranked(copies: Sequence[Copy]) -> Copies:
    if len(copies) == 1:
        return Copies([list(copies)], [])
    newest = _newest(copies)
    sides = defaultdict(list)
    for copy in sorted(newest, key=_precedence):
        sides[copy.identity.meaning].append(copy)
    return Copies(list(sides.values()), [copy for copy in copies if copy not in newest])


def _newest(copies: Sequence[Copy]) -> list[Copy]:
    def is_superseded(copy: Copy) -> bool:
        # Two ledgers from before there were ids can each seem to descend from the other.
        others = (
            each.identity for each in copies if not copy.identity.descends_from(each.identity)
        )
        return {name for each in others for name in each.ancestors} >= set(copy.identity.versions)

    return [copy for copy in copies if not is_superseded(copy)] or list(copies)


def _precedence(copy: Copy) -> tuple[object, ...]:
    """Every device puts the meanings in the same order, with deletions last.

    Among files with one meaning, a copy's name is longer than the original's.
    """
    if not copy.result:
        return True, copy.place
    order = -copy.result.rounds, copy.identity.meaning, copy.place
    return False, copy.is_set_aside, order, len(copy.source), copy.source


def _one_game(copies: Sequence[Copy]) -> tuple[list[Copy], list[Copy]]:
    """The copies of the game that has this id, and those that were overwritten with another."""
    if len(copies) == 1:
        return list(copies), []
    own = [copy for copy in copies if not _is_by_hand(copy)]
    others = []
    for copy in sorted(filter(_is_by_hand, copies), key=_precedence):
        ledgers = _newest([each for each in own if each.result])
        if not ledgers or any(_is_version_of(copy, each) for each in ledgers):
            own.append(copy)
        else:
            others.append(copy)
    return own, others


def _is_by_hand(copy: Copy) -> bool:
    return not copy.stated or copy.stated.meaning != copy.identity.meaning


def _is_version_of(by_hand: Copy, other: Copy) -> bool:
    assert by_hand.result and other.result
    mine, theirs = by_hand.identity, other.identity
    # An edit by hand proves nothing about its parent, which it may have overwritten whole.
    if mine.meaning == theirs.meaning or (by_hand.stated or mine).descends_from(theirs):
        return True
    if not (by_hand.is_blank or other.is_blank):
        return theirs.descends_from(mine) or are_alike(by_hand.result, other.result)
    # Beside a game, a blank ledger is a form for another. From elsewhere, it is that game's start.
    blank, played = (mine, theirs) if by_hand.is_blank else (theirs, mine)
    return by_hand.place != other.place and played.descends_from(blank)
