"""A game at one of the club's tables, where taking or leaving a seat concerns the night too."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from scorekeep.club.one_table import is_same_file, still_playing
from scorekeep.league.night import Night
from scorekeep.model.names import folded
from scorekeep.model.problems import Problem, Refusal, illegal
from scorekeep.records.folder import GamesFolder
from scorekeep.records.game_file import GameFile
from scorekeep.referee.changes import Change
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import get_standings
from scorekeep.referee.steps import COMINGS_AND_GOINGS, CORRECTIONS, Kind


class Door(Protocol):
    folder: GamesFolder

    def look(self) -> Night: ...

    def is_a_final(self, path: Path) -> bool: ...

    def check(self, *, arriving: Iterable[str], leaving: Iterable[str]) -> object: ...


class TableFile(GameFile):
    """A change that would newly put someone at two tables is refused, or else warned of."""

    def __init__(self, path: Path, club: Door, *, only_warns: bool) -> None:
        super().__init__(path, club.folder)
        self._club = club
        self._only_warns = only_warns

    def join(
        self,
        name: str,
        *,
        after: str | None = None,
        points: int | str = 0,
        expect: Ledger | None = None,
    ) -> Change:
        return self._made(partial(super().join, name, after=after, points=points, expect=expect))

    def leave(self, name: str, *, expect: Ledger | None = None) -> Change:
        return self._made(partial(super().leave, name, expect=expect))

    def undo(self, *, expect: Ledger | None = None) -> Change:
        if not self.folder.store.exists(self.path):  # even a broken file is brought back
            change = super().undo(expect=expect)
            return change._replace(warnings=tuple(self._at_two_tables(change)))
        return self._made(partial(super().undo, expect=expect))

    def redo(self, *, expect: Ledger | None = None) -> Change:
        return self._made(partial(super().redo, expect=expect))

    def _made(self, make: Callable[[], Change]) -> Change:
        with self._changing():  # so that no draw or other table takes the player meanwhile
            change = make()
            self._check_stays_a_final(change)
            at_two_tables = self._at_two_tables(change)
            if at_two_tables and not self._only_warns:
                # A phone is shown these, and the action would give away a path.
                raise Refusal(*(each._replace(action=None) for each in at_two_tables))
            warnings = [*change.warnings, *at_two_tables]
            if change.step.kind in COMINGS_AND_GOINGS:
                warnings += self._note_attendance(change)
        return change._replace(warnings=tuple(warnings))

    def _check_stays_a_final(self, change: Change) -> None:
        """A finalist who left may come back."""
        newcomers = [name for name in change.after.players if name not in change.before.players]
        if change.step.kind is Kind.JOINING and newcomers and self._club.is_a_final(self.path):
            cause = f"This game is the final, and {newcomers[0]} was not drawn for it."
            raise illegal("final", cause, "Only the leaders play in it.")

    def _at_two_tables(self, change: Change) -> list[Problem]:
        if change.step.kind in CORRECTIONS:
            return []
        before = None if change.step.kind is Kind.DELETING else change.before
        newly = _playing(change.after) - _playing(before)
        return still_playing(self._club.look(), newly, besides=self.path) if newly else []

    def _note_attendance(self, change: Change) -> list[Problem]:
        """A broken record of nights does not stop a game, so it is only a warning."""
        night = self._club.look()
        own = (*map(night.file_of, night.games), *night.unread)
        if not night.id or not any(is_same_file(path, self.path) for path in own):
            return []
        before, after = change.before.seated, change.after.seated
        arriving = [name for name in after if name not in before]
        gone = {folded(name) for name in before if name not in after}
        # Someone who has only moved to another table is still here.
        leaving = [name for name in night.free if folded(name) in gone]
        try:
            self._club.check(arriving=arriving, leaving=leaving)
        except Refusal as refusal:
            cause = f"Who is here could not be recorded. {refusal.problems[0].cause}"
            return [Problem("not-checked-in", cause, refusal.problems[0].remedy)]
        return []


def _playing(ledger: Ledger | None) -> set[str]:
    if ledger is None:
        return set()
    with suppress(Refusal):  # a game with a faulty round is not known to be over
        if get_standings(ledger).over:
            return set()
    return set(map(folded, ledger.seated))
