"""A game at one of the club's tables, where taking or leaving a seat concerns the night too."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from scorekeep.club.one_table import is_same_file, still_playing
from scorekeep.league.night import Night
from scorekeep.model.names import folded
from scorekeep.model.problems import Problem, Refusal
from scorekeep.records.game_file import GameFile
from scorekeep.records.new_games import starting_games
from scorekeep.referee.changes import Change
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import get_standings
from scorekeep.referee.steps import COMINGS_AND_GOINGS, CORRECTIONS, kind_of


class Door(Protocol):
    def look(self) -> Night: ...

    def check(self, arriving: Iterable[str], leaving: Iterable[str]) -> None: ...


class TableFile(GameFile):
    """A change that would newly put someone at two tables is refused, or else warned of."""

    def __init__(self, path: Path, club: Door, *, only_warns: bool) -> None:
        super().__init__(path)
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
        return self._made(partial(super().undo, expect=expect))

    def redo(self, *, expect: Ledger | None = None) -> Change:
        return self._made(partial(super().redo, expect=expect))

    def _check_seats(self, label: str, before: Ledger | None, after: Ledger) -> None:
        if self._only_warns:
            return
        if problems := self._at_two_tables(label, before, after):
            # A phone is shown these, and the action would give away a path.
            raise Refusal(*(each._replace(action=None) for each in problems))

    def _made(self, make: Callable[[], Change]) -> Change:
        with starting_games():  # so that no draw or other table takes the player meanwhile
            change = make()
            warnings = [*change.warnings]
            if self._only_warns:
                warnings += self._at_two_tables(change.label, change.before, change.after)
            if kind_of(change.label) in COMINGS_AND_GOINGS:
                warnings += self._note_attendance(change)
        return change._replace(warnings=tuple(warnings))

    def _at_two_tables(self, label: str, before: Ledger | None, after: Ledger) -> list[Problem]:
        if kind_of(label) in CORRECTIONS:
            return []
        newly = _playing(after) - _playing(before)
        return still_playing(self._club.look(), newly, besides=self.path) if newly else []

    def _note_attendance(self, change: Change) -> list[Problem]:
        """The game is changed already, so a failure here is only a warning."""
        night = self._club.look()
        own = (*night.games, *night.unread)
        if not night.id or not any(is_same_file(path, self.path) for path in own):
            return []
        before, after = change.before.seated, change.after.seated
        arriving = [name for name in after if name not in before]
        gone = {folded(name) for name in before if name not in after}
        # Someone who has only moved to another table is still here.
        leaving = [name for name in night.free if folded(name) in gone]
        try:
            self._club.check(arriving, leaving)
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
