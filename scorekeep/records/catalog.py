"""Many ledgers, sorted into games. Each game counts once, under its players' present names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from scorekeep.league.likeness import rounds_of, share_half
from scorekeep.league.people import People
from scorekeep.league.results import GameResult
from scorekeep.model.english import listed
from scorekeep.model.names import folded, spellings_of
from scorekeep.model.problems import Action, Problem
from scorekeep.records.copies import Copies, Copy, decide
from scorekeep.records.identities import made_id
from scorekeep.records.index import Digests
from scorekeep.records.summaries import Stored, summary_from
from scorekeep.records.upgrades.old_ledgers import Findings, with_old_identities
from scorekeep.storage.store import real

_NEIGHBOURS_COMPARED = 20  # of the games of one day, in the order of their names


class Catalog:
    def __init__(
        self,
        files: Mapping[str, str],
        digests: Digests,
        summaries: Mapping[str, Stored],
        deletions: Sequence[Copy],
        findings: Findings,
        people: People,
        faults: Sequence[Problem] = (),
    ) -> None:
        """`files` has each file's name in the games folder, by its path. Another's name is empty.

        The digests are by path too. The faults are those of records that could not be read.
        """
        self.files = files
        self.people = people
        self.broken: dict[str, Sequence[Problem]] = {}  # by path, with the worst fault first
        self._faults = faults
        self._warnings: dict[str, Problem] = {}
        copies = list(self._copies(digests, summaries))
        self.games = decide([*with_old_identities(copies, files, deletions, findings), *deletions])
        self.copies = {
            copy.source: copy for game in self.games.values() for copy in game.every if copy.source
        }

    def _copies(self, digests: Digests, summaries: Mapping[str, Stored]) -> Iterator[Copy]:
        for source, digest in digests.items():
            if not isinstance(digest, str):
                self.broken[source] = digest
                continue
            problems, result, identity, stated, opening = summary_from(summaries[digest], source)
            if not (result and identity):
                self.broken[source] = problems
                continue
            if problems:
                self._warnings[source] = problems[0]
            if not (stated or result.shares or result.has_exact_moment):
                # Nothing but its name tells one typed ledger with no rounds from another.
                identity = identity._replace(id=made_id(opening, self.files[source] or source))
            yield Copy(identity, stated, result, source, digest, opening, bool(problems))

    @cached_property
    def results(self) -> list[GameResult]:
        """Of the copies that count."""
        counted = (game.counted for game in self.games.values())
        return [self.result_of(copy) for copy in counted if copy.result]

    def result_of(self, copy: Copy) -> GameResult:
        result = copy.result
        assert result
        if result.id != copy.identity.id:
            result = result._replace(id=copy.identity.id)
        if self.people and self.files[copy.source]:
            return result.renamed(self.people.at_one_table(result.totals))
        return result

    @cached_property
    def players(self) -> list[str]:
        return list(spellings_of(name for each in self.results for name in each.totals).values())

    @property
    def skipped(self) -> list[Problem]:
        """The worst fault of each file that could not be counted."""
        return [*(faults[0] for faults in self.broken.values()), *self._faults]

    def warning_about(self, game: GameResult) -> Problem | None:
        """The first that its ledger gives."""
        return self._warnings.get(game.source or "")

    def counted(self, game_id: str) -> Copy | None:
        """None if the game is deleted, or is not here."""
        game = self.games.get(game_id)
        return game.counted if game and not game.is_deleted else None

    def copy_at(self, path: Path) -> Copy | None:
        if copy := self.copies.get(str(path)):
            return copy
        # It may have been named from another folder, or through a link.
        target = real(path)
        namesakes = (each for each in self.copies.values() if each.source.endswith(path.name))
        return next((each for each in namesakes if real(each.source) == target), None)

    def game_at(self, path: Path) -> Copies | None:
        copy = self.copy_at(path)
        return self.games[copy.identity.id] if copy else None

    def passed_over(self, games: Iterable[Copies]) -> Iterator[Problem]:
        """A warning for each file that is not counted, apart from the sides of a disagreement."""
        for game in games:
            twins = (copy for side in game.sides for copy in side[1:])
            for copy in (each for each in (*twins, *game.older) if each.source):
                yield passed_over(copy, game)

    def doubts(self) -> list[Problem]:
        """Games that may be counted twice, or under the wrong names."""
        return [*self._overwritten(), *self._look_alikes(), *self.seated_twice()]

    def seated_twice(self) -> Iterator[Problem]:
        for copy in (game.counted for game in self.games.values() if self.people):
            if copy.result and self.files[copy.source]:
                for warning in self.people.seated_twice(copy.result.totals):
                    yield warning.at(file=copy.source)

    def _overwritten(self) -> Iterator[Problem]:
        for copy in self.copies.values():
            original = copy.stated and self.counted(copy.stated.id)
            if original and original.identity.id != copy.identity.id and not copy.is_blank:
                cause = f"This began as a copy of {original.source}, but it holds another game."
                remedy = "Both are counted. If they are one game, delete the wrong one."
                yield Problem("possible-copy", cause, remedy).at(file=copy.source)

    def _look_alikes(self) -> Iterator[Problem]:
        """A typed ledger whose first round was changed before it had an id now has another."""
        by_start = defaultdict(list)
        for copy in (game.counted for game in self.games.values()):
            if (result := copy.result) and result.shares and not result.totals_only:
                by_start[result.game, result.date, result.time].append((copy, result))
        for group in (each for each in by_start.values() if len(each) > 1):
            games = [(copy, rounds_of(result)) for copy, result in group]
            for place, (copy, rounds) in enumerate(games):
                earlier = games[max(0, place - _NEIGHBOURS_COMPARED) : place]
                alike = (each for each, its_rounds in earlier if share_half(its_rounds, rounds))
                if like := [each.source for each in alike if _may_be_one_game(each, copy)]:
                    cause = f"This game has the same day and scores as {listed(like[:3])}."
                    remedy = "Both are counted. If one is a copy, delete it. "
                    remedy += "If not, give each its own time in its date."
                    yield Problem("possible-copy", cause, remedy).at(file=copy.source)


def passed_over(copy: Copy, game: Copies) -> Problem:
    if game.is_deleted:
        cause = "This is a copy of a game that was deleted, so it is not counted."
    elif copy.identity.meaning == game.counted.identity.meaning:
        cause = f"This is a copy of {game.counted.source}, and only that one is counted."
        return Problem("copied-game", cause, "Delete one.").at(file=copy.source)
    else:
        cause = f"This is an older copy of {game.counted.source}, and only that one is counted."
    action = Action("command", "keep", copy.source, "If this one is right")
    return Problem("copied-game", cause, "You can delete it.", action).at(file=copy.source)


def _may_be_one_game(one: Copy, other: Copy) -> bool:
    assert one.result and other.result
    # One device may have taken a large correction for another game, and given it an id.
    is_related = not set(one.identity.ancestors).isdisjoint(other.identity.ancestors)
    if one.is_written_down and other.is_written_down and not is_related:
        return False
    players, other_players = (set(map(folded, each.shares)) for each in (one.result, other.result))
    # With other players, one round's scores are too little to go by.
    return players == other_players or min(one.result.rounds, other.result.rounds) > 1
