"""Brought ledgers and deletions. The folder is made to hold the newest versions of both places."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from scorekeep.model.problems import Problem, Refusal
from scorekeep.records import deleting, versions
from scorekeep.records.copies import Copies, Copy, decide, standing_for
from scorekeep.records.deletions_file import DELETIONS, Deletion
from scorekeep.records.folder import GamesFolder
from scorekeep.records.transfer.report import Report, SetAside
from scorekeep.referee.identity import Identity
from scorekeep.referee.steps import Kind, Step

_HERE = 0


class Games:
    """It holds only for as long as nobody else changes the games folder."""

    def __init__(
        self, here: GamesFolder, sources: Sequence[GamesFolder], refused: Collection[str]
    ) -> None:
        """`refused` are the deletions that are not to be taken."""
        self._here = here
        self._places = [here, *sources]
        self._ours = here.catalog()
        ours = (copy for game in self._ours.games.values() for copy in game.every)
        copies = [copy._replace(is_set_aside=False) for copy in ours]
        self._newest_here = {c.source for game in self._ours.games.values() for c in game.newest}
        self._spared = set()
        for place, source in enumerate(sources, start=1):
            catalog = source.catalog()
            for copy in (copy for game in catalog.games.values() for copy in game.newest):
                if not copy.result and copy.identity.versions[0] in refused:
                    self._spared.add(copy.identity.id)
                else:
                    copies.append(copy._replace(place=place, is_set_aside=False))
        self.merged = decide(copies)
        self._fresh = versions.FreshPaths(here)
        self._files: dict[str, str] = {}  # by id, the one that counts afterwards

    def to_be_deleted(self) -> list[Copies]:
        """The games that count here, and would not afterwards."""
        return [game for game in self.merged.values() if game.is_deleted and self._held(game)]

    def carry_out(self, report: Report) -> None:
        """A part of the caller's change."""
        for game in self.merged.values():
            try:
                self._take(game, report)
            except Unfit as unfit:
                report.refuse(unfit.refusal)
        self._take_deletions()
        report.warnings += self._overwritten()

    def _overwritten(self) -> Iterator[Problem]:
        """Each now states an id of its own, so this is the last chance to say so."""
        for game in self.merged.values():
            stated = game.counted.stated
            if stated and stated.id != game.id and not game.counted.is_blank:
                file, original = self._files.get(game.id), self._files.get(stated.id)
                if file and original:
                    cause = f"{file} began as a copy of {original}, but it holds another game."
                    remedy = "Both are counted. If they are one game, delete the wrong one."
                    yield Problem("possible-copy", cause, remedy)

    def _take(self, game: Copies, report: Report) -> None:
        held = self._held(game)
        # A file whose version is superseded takes a newer one, under its own name.
        spare = sorted((c for c in held if c in game.older), key=lambda copy: len(copy.source))
        sides = [side for side in game.sides if side[0].result]
        bodies = [self._body(side[0]) if side[0].place != _HERE else "" for side in sides]
        paths = [self._put(side, body, spare) for side, body in zip(sides, bodies, strict=True)]
        kept_meanings = {c.identity.meaning for c in held if c not in spare}
        for copy in spare:  # a mere copy of what was updated is its owner's, and stays
            if game.is_deleted or copy.identity.meaning not in kept_meanings:
                deleting.throw_away(self._here, copy.path)
        files = list(map(self._here.name_of, paths))
        if files:
            self._files[game.id] = files[0]
        self._report(game, held, files, report)

    def _put(self, side: Sequence[Copy], body: str, spare: list[Copy]) -> Path:
        first = side[0]  # one of ours, if we have this version
        identity = standing_for(side)
        if first.place == _HERE and self._ours.copies[first.source].is_set_aside:
            body = self._body(first)
            self._here.store.write(first.path, None)
        elif first.place == _HERE:
            if self._is_out_of_date(side, identity):
                versions.write_version(self._here, first.path, self._body(first), identity)
            return first.path
        if spare:
            old = spare.pop(0)
            versions.replace_version(self._here, old, body, identity, Step(Kind.BRINGING))
            return old.path
        assert first.result
        path = self._fresh.for_game(
            first.result.game, first.result.date, tuple(first.result.totals)
        )
        versions.write_version(self._here, path, body, identity)
        return path

    def _is_out_of_date(self, side: Sequence[Copy], identity: Identity) -> bool:
        """Whether our files say less of this version than is now known."""
        ours = [copy for copy in side if copy.place == _HERE]
        known = standing_for([self._ours.copies[copy.source] for copy in ours])
        was_edited = ours[0].stated is not None and not ours[0].is_written_down
        knows_all = set(known.versions) == set(identity.versions)
        knows_all = knows_all and set(known.ancestors) == set(identity.ancestors)
        return was_edited or known.id != identity.id or not knows_all

    def _body(self, copy: Copy) -> str:
        try:
            return versions.body_of_copy(self._places[copy.place], copy)
        except Refusal as refusal:
            raise Unfit(refusal) from None

    def _held(self, game: Copies) -> list[Copy]:
        """Our files that counted, or disagreed, until now."""
        ours = (copy for copy in game.every if copy.place == _HERE and copy.source)
        return [copy for copy in ours if copy.source in self._newest_here]

    def _report(self, game: Copies, held: Sequence[Copy], files: list[str], report: Report) -> None:
        theirs = [copy for copy in game.every if copy.place != _HERE]
        is_news = any(side[0].place != _HERE for side in game.sides)
        if game.is_deleted:
            report.deleted += [self._here.name_of(copy.source) for copy in held[:1]]
            report.left_deleted += not held and any(copy.result for copy in theirs)
        elif is_news and len(game.sides) > 1:
            other = files[1] if files[1:] else ""
            report.set_aside.append(SetAside(files[0], other, len(files) < len(game.sides)))
        elif is_news:
            (report.updated if held else report.added).append(files[0])
        elif game.id in self._spared:
            report.spared.append(files[0])
        elif any(copy in game.newest for copy in theirs):
            report.already_there += 1
        elif theirs:
            report.kept.append(files[0])

    def _take_deletions(self) -> None:
        newest = (copy for game in self.merged.values() for copy in game.newest)
        brought = [copy for copy in newest if not copy.result and copy.place != _HERE]
        places = {copy.place for copy in brought}
        stored = {place: self._places[place].record(DELETIONS).by_id for place in places}
        deletions: list[Deletion] = [stored[c.place][c.identity.versions[0]] for c in brought]
        if deletions:
            self._here.record(DELETIONS).save(deletions)


class Unfit(Exception):
    """One ledger cannot be taken in. Unlike a fault here, that does not stop the others."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal
