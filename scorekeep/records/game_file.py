"""A game in a file. Every front end makes its changes through this."""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Unpack

from scorekeep.model.melds import Entry
from scorekeep.model.names import clean_name, find_player, matching_players
from scorekeep.model.problems import Action, Problem, Refusal, illegal, unreadable
from scorekeep.notation.drafts import find_round, read_draft
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.values import read_moment, read_sum
from scorekeep.records import deleting, trash
from scorekeep.records.adding import add_game
from scorekeep.records.folder import GamesFolder
from scorekeep.records.identities import identity_of
from scorekeep.records.open_ledger import OpenLedger, with_present_names
from scorekeep.referee import changes, seat_changes
from scorekeep.referee.changes import Change, TypedOptions
from scorekeep.referee.ledger import Ledger, new_ledger
from scorekeep.referee.standings import Standings, add_up, get_standings
from scorekeep.referee.steps import Kind, Step
from scorekeep.storage.atomic import check_writable
from scorekeep.storage.last_reading import LastReading
from scorekeep.storage.reader import parse_ledger
from scorekeep.storage.text import missing_file
from scorekeep.storage.wrong_files import record_in

HouseRules = Mapping[str, int | str]
RoundNumber = int | str  # or "last"
_Points = Mapping[str, int | str] | None
_Cards = Mapping[str, str | Entry] | None


class BroughtBack(Refusal):
    """Undo has put the file back, but it was broken when it went, and holds no game to give."""


class GameFile:
    """Each change is refereed, saved whole and can be undone, or else raises Refusal.

    With `expect`, a change is made only if the game is still that one. Nothing is printed, and
    the current game stays as it is.
    """

    def __init__(self, path: str | PathLike[str], folder: GamesFolder | None = None) -> None:
        self.path = Path(path)
        self.folder = folder or GamesFolder.of_the_user()
        self._last: LastReading[Ledger] = LastReading()

    @classmethod
    def create(
        cls,
        path: str | PathLike[str] | None,
        game: str,
        players: Sequence[str],
        *,
        rules: HouseRules | None = None,
        dealer: str | None = None,
        date: datetime.date | str | None = None,
        folder: GamesFolder | None = None,
    ) -> "GameFile":
        """Start a game. With no path, it gets a name in the games folder."""
        ledger = new_ledger(find_game(game, (rules or {}).items()), players, dealer)
        return cls.from_ledger(path, started(ledger, date), folder)

    @classmethod
    def from_ledger(
        cls, path: str | PathLike[str] | None, ledger: Ledger, folder: GamesFolder | None = None
    ) -> "GameFile":
        """Save a whole ledger as a new file. One that was loaded with rounds stays that game."""
        get_standings(ledger)
        folder = folder or GamesFolder.of_the_user()
        identity = identity_of(ledger) if ledger.source and ledger.rounds else None
        saved, _ = add_game(folder, ledger, None if path is None else Path(path), identity)
        return cls(saved, folder)

    def ledger(self) -> Ledger:
        self.folder.store.settle()
        written = self._parsed(self.folder.store.read_existing(self.path))
        return with_present_names(self.folder, self.path, written)

    def standings(self) -> Standings:
        return get_standings(self.ledger())

    def record(
        self,
        cards: _Cards = None,
        points: _Points = None,
        *,
        expect: Ledger | None = None,
        **options: Unpack[TypedOptions],
    ) -> Change:
        """Add a round."""
        with self._opened(expect) as file:
            before = file.ledger
            standings = get_standings(before)
            draft = read_draft(before, cards, points, **options)
            scored = changes.new_round(standings, draft)
            step = Step(Kind.ADDING, scored.number)
            after = file.save(step, before.with_round(scored.number, scored.written))
        standings = add_up(after, [*standings.rounds, scored])
        warnings = (*draft.warnings, *changes.unsaid_marks(after.game, draft), *_repeats(standings))
        return Change(step, before, after, standings, warnings=warnings)

    def edit(
        self,
        number: RoundNumber,
        cards: _Cards = None,
        points: _Points = None,
        *,
        expect: Ledger | None = None,
        **options: Unpack[TypedOptions],
    ) -> Change:
        """Correct a round. Whatever is not given stays as it was."""
        with self._opened(expect) as file:
            number = find_round(number, file.ledger)
            draft = read_draft(file.ledger, cards, points, **options)
            after = changes.with_round_corrected(file.ledger, number, draft)
            change = _saved(file, Step(Kind.EDITING, number), after)
            return change._replace(warnings=draft.warnings)

    def swap(self, number: RoundNumber, *names: str, expect: Ledger | None = None) -> Change:
        """Exchange two players' entries. If only two played, they need not be named."""
        with self._opened(expect) as file:
            ledger = file.ledger
            number = find_round(number, ledger)
            named = names or ledger.deals[number - 1].table.seated
            pair = [find_player(name, ledger.players) for name in named]
            if len(pair) != 2 or pair[0] == pair[1]:
                cause = "A swap is between two players."
                raise unreadable("usage", cause, "Name both, after the round.")
            after = changes.with_entries_swapped(ledger, number, *pair)
            return _saved(file, Step(Kind.SWAPPING, number, tuple(pair)), after)

    def remove(self, number: RoundNumber, *, expect: Ledger | None = None) -> Change:
        with self._opened(expect) as file:
            number = find_round(number, file.ledger)
            file.remove_round(number)
            after = changes.without_round(file.ledger, number)
            return _saved(file, Step(Kind.REMOVING, number), after)

    def rename(
        self, old: str, new: str, *, dry_run: bool = False, expect: Ledger | None = None
    ) -> Change:
        with self._opened(expect) as file:
            old, new = changes.checked_renaming(file.ledger, old, new)
            for problem in self._about_old_names([new]):
                raise unreadable(problem.code, problem.cause, problem.remedy)
            check_writable(self.path)
            step = Step(Kind.RENAMING, names=(file.written_name(old), new))
            after = file.save(step, file.rename(old, new), dry_run=dry_run)
            return _change(step, file.ledger, after)

    def join(
        self,
        name: str,
        *,
        after: str | None = None,
        points: int | str = 0,
        expect: Ledger | None = None,
    ) -> Change:
        """Seat a newcomer, or someone who is back, from the next round."""
        with self._opened(expect) as file:
            players = file.ledger.players
            standings = get_standings(file.ledger)
            warnings = self._about_old_names([clean_name(name)])
            name = self.folder.people().name_for(name) if warnings else name
            (name,) = matching_players(name, players, prefix=False) or [clean_name(name)]
            neighbour = None if after is None else find_player(after, players)
            ledger = seat_changes.joined(standings, name, neighbour, read_sum(points))
            change = _saved(file, Step(Kind.JOINING, names=(name,)), ledger)
            return change._replace(warnings=tuple(warnings))

    def leave(self, name: str, *, expect: Ledger | None = None) -> Change:
        with self._opened(expect) as file:
            name = find_player(name, file.ledger.players)
            after = seat_changes.left(get_standings(file.ledger), name)
            return _saved(file, Step(Kind.LEAVING, names=(name,)), after)

    def seats(self, names: Sequence[str], *, expect: Ledger | None = None) -> Change:
        """Put those at the table in a new playing order."""
        with self._opened(expect) as file:
            order = [find_player(name, file.ledger.players) for name in names]
            after = seat_changes.reseated(get_standings(file.ledger), order)
            return _saved(file, Step(Kind.RESEATING), after)

    def set(self, rules: HouseRules, *, expect: Ledger | None = None) -> Change:
        """Change house rules, and score every round afresh."""
        with self._opened(expect) as file:
            old = file.ledger.game
            after = file.set_rules(find_game(old.name, [*old.rules.house.items(), *rules.items()]))
            return _saved(file, Step(Kind.SETTING_RULES), changes.rescored(file.ledger, after))

    def end(self, *, expect: Ledger | None = None) -> Change:
        """Stop the game early. The leader wins, if there is one."""
        with self._opened(expect) as file:
            changes.check_under_way(get_standings(file.ledger))
            return _saved(file, Step(Kind.ENDING), replace(file.ledger, ended=True))

    def give_totals(
        self, totals: Mapping[str, int | str], *, expect: Ledger | None = None
    ) -> Change:
        """Finish a game that was scored on paper. They take the place of any rounds."""
        with self._opened(expect) as file:
            draft = read_draft(file.ledger, None, totals)
            after = changes.with_final_totals(file.ledger, draft.points)
            for number in range(len(file.ledger.rounds), 0, -1):
                file.remove_round(number)
            return _saved(file, Step(Kind.GIVING_TOTALS), after)

    def delete(self, *, expect: Ledger | None = None) -> None:
        """Delete the file. undo() brings it back."""
        if self.path.is_symlink():
            cause = "This is only a link."
            remedy = "Delete it as you would any file."
            raise unreadable("unwritable", cause, remedy).at(file=str(self.path))
        with self._changing():
            if expect or not self._is_meant_as_a_ledger():
                _check_unchanged(self.ledger(), expect)
            deleting.delete_file(self.folder, self.path)

    def undo(self, *, expect: Ledger | None = None) -> Change:
        with self._changing():
            if self.folder.store.exists(self.path):
                with self._opened(expect) as file:
                    if file.history.done or not trash.has(self.folder, self.path):
                        step, after = file.undo()
                        return _change(step, file.ledger, after)
            else:
                _check_unchanged(None, expect)
            restored = GameFile(deleting.bring_back(self.folder, self.path), self.folder)
        try:
            ledger = restored.ledger()
        except Refusal as refusal:
            raise BroughtBack(*refusal.problems) from None
        return _change(Step(Kind.DELETING), ledger, ledger)

    def redo(self, *, expect: Ledger | None = None) -> Change:
        with self._opened(expect) as file:
            step, after = file.redo()
            return _change(step, file.ledger, after)

    def write_down(self) -> None:
        """Make the file state which game it is, if it does not yet."""
        with self._opened(None) as file:
            file.write_down()

    def _about_old_names(self, typed: Sequence[str]) -> list[Problem]:
        return self.folder.people().about_old_names(typed) if self.folder.holds(self.path) else []

    def _is_meant_as_a_ledger(self) -> bool:
        """A broken ledger can be deleted, but no other file."""
        data = self.folder.store.read_existing(self.path)
        if self.path.suffix.lower() != ".toml" or record_in(self.path.name, data):
            return False
        names_a_game = re.search(rb"(?im)^\W*(?:game|players)\W*=", data)
        return self.folder.holds(self.path) or not data.strip() or bool(names_a_game)

    def _parsed(self, data: bytes) -> Ledger:
        return self._last.of(data, lambda: parse_ledger(data, str(self.path)))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        if not self.folder.store.exists(self.path):
            self.folder.settle()
            if not trash.has(self.folder, self.path):
                raise missing_file(self.path)
        with self.folder.changing(self.path):
            yield

    @contextmanager
    def _opened(self, expect: Ledger | None) -> Iterator[OpenLedger]:
        with self._changing():
            data = self.folder.store.read_existing(self.path)
            file = OpenLedger(self.folder, self.path, self._parsed(data), data)
            _check_unchanged(file.ledger, expect)
            yield file


def started(ledger: Ledger, date: datetime.date | str | None) -> Ledger:
    """With its moment, which puts a day's games in order."""
    now = datetime.datetime.now()
    day, time = read_moment(now if date is None else date)
    microsecond = max(now.microsecond, 1)  # with none, it would look like a typed ledger
    time = (time or now.time()).replace(microsecond=microsecond)
    return replace(ledger, date=day, time=time)


def started_together(ledgers: Sequence[Ledger]) -> list[Ledger]:
    """A microsecond apart, so that a day's games keep their order."""
    first = datetime.datetime.now() - datetime.timedelta(microseconds=len(ledgers))
    times = ((first + datetime.timedelta(microseconds=n)).time() for n in range(len(ledgers)))
    return [
        replace(each, time=at if each.date else None)
        for each, at in zip(ledgers, times, strict=True)
    ]


def _check_unchanged(ledger: Ledger | None, expect: Ledger | None) -> None:
    if expect not in (None, ledger):
        cause = "The game was changed elsewhere, so this change was not made."
        raise illegal("changed-elsewhere", cause, "Look at the standings, and try again.")


def _saved(file: OpenLedger, step: Step, after: Ledger) -> Change:
    return _change(step, file.ledger, file.save(step, after))


def _change(step: Step, before: Ledger, after: Ledger) -> Change:
    try:
        return Change(step, before, after, get_standings(after))
    except Refusal as refusal:  # a correction stands even while another round is at fault
        return Change(step, before, after, None, refusal.problems)


def _repeats(standings: Standings) -> tuple[Problem, ...]:
    if not standings.repeats_last_round:
        return ()
    cause = f"Round {len(standings.rounds)} is the same as the one before."
    action = Action("command", "undo", when="If it was entered twice")
    return (Problem("same-round", cause, action=action),)
