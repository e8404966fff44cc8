"""A game in a file. Every front end makes its changes through this."""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Unpack

from scorekeep.model.english import listed
from scorekeep.model.melds import Entry
from scorekeep.model.names import clean_name, find_player, matching_players
from scorekeep.model.problems import Action, Problem, Refusal, illegal, unreadable
from scorekeep.notation.drafts import find_round, read_draft
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.values import read_moment, read_sum
from scorekeep.records.folder import is_meant_as_ledger
from scorekeep.records.history import History
from scorekeep.records.ledger_file import LedgerFile, OpenLedger
from scorekeep.records.new_games import write_new_ledger
from scorekeep.referee import changes, seat_changes
from scorekeep.referee.changes import Change, TypedOptions
from scorekeep.referee.ledger import Ledger, new_ledger
from scorekeep.referee.standings import Standings, add_up, get_standings
from scorekeep.referee.steps import Kind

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

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        self._file = LedgerFile(self.path)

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
    ) -> "GameFile":
        """Start a game. With no path, it gets a name in the games folder."""
        ledger = new_ledger(find_game(game, (rules or {}).items()), players, dealer)
        return cls.from_ledger(path, started(ledger, date))

    @classmethod
    def from_ledger(cls, path: str | PathLike[str] | None, ledger: Ledger) -> "GameFile":
        """Save a whole ledger as a new file."""
        get_standings(ledger)
        wanted = None if path is None else Path(path)
        return cls(write_new_ledger(ledger.with_dealers_stated(), wanted))

    def ledger(self) -> Ledger:
        return self._file.read()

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
            label = Kind.ADDING.label(scored.number)
            after = file.save(label, before.with_round(scored.number, scored.written))
        standings = add_up(after, [*standings.rounds, scored])
        warnings = (*draft.warnings, *changes.unsaid_marks(after.game, draft), *_repeats(standings))
        return Change(label, before, after, standings, warnings=warnings)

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
            change = _saved(file, Kind.EDITING.label(number), after)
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
            return _saved(file, Kind.SWAPPING.label(f"{listed(pair)} in round {number}"), after)

    def remove(self, number: RoundNumber, *, expect: Ledger | None = None) -> Change:
        with self._opened(expect) as file:
            number = find_round(number, file.ledger)
            file.remove_round(number)
            after = changes.without_round(file.ledger, number)
            return _saved(file, Kind.REMOVING.label(number), after)

    def rename(
        self, old: str, new: str, *, dry_run: bool = False, expect: Ledger | None = None
    ) -> Change:
        with self._opened(expect) as file:
            old, new = changes.checked_renaming(file.ledger, old, new)
            label = Kind.RENAMING.label(f"{old} to {new}")
            after = file.save(label, file.rename(old, new), dry_run=dry_run)
            return _change(label, file.ledger, after)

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
            (name,) = matching_players(name, players, prefix=False) or [clean_name(name)]
            neighbour = None if after is None else find_player(after, players)
            ledger = seat_changes.joined(standings, name, neighbour, read_sum(points))
            label = Kind.SEATING.label(name)
            self._check_seats(label, file.ledger, ledger)
            return _saved(file, label, ledger)

    def leave(self, name: str, *, expect: Ledger | None = None) -> Change:
        with self._opened(expect) as file:
            name = find_player(name, file.ledger.players)
            after = seat_changes.left(get_standings(file.ledger), name)
            return _saved(file, Kind.LETTING_LEAVE.label(f"{name} leave"), after)

    def seats(self, names: Sequence[str], *, expect: Ledger | None = None) -> Change:
        """Put those at the table in a new playing order."""
        with self._opened(expect) as file:
            order = [find_player(name, file.ledger.players) for name in names]
            after = seat_changes.reseated(get_standings(file.ledger), order)
            return _saved(file, Kind.CHANGING.label("seats"), after)

    def set(self, rules: HouseRules, *, expect: Ledger | None = None) -> Change:
        """Change house rules, and score every round afresh."""
        with self._opened(expect) as file:
            old = file.ledger.game
            after = file.set_rules(find_game(old.name, [*old.rules.house.items(), *rules.items()]))
            label = Kind.CHANGING.label("the house rules")
            return _saved(file, label, changes.rescored(file.ledger, after))

    def end(self, *, expect: Ledger | None = None) -> Change:
        """Stop the game early. The leader wins, if there is one."""
        with self._opened(expect) as file:
            changes.check_under_way(get_standings(file.ledger))
            return _saved(file, Kind.ENDING.label(), replace(file.ledger, ended=True))

    def delete(self, *, expect: Ledger | None = None) -> None:
        """Delete the file. undo() brings it back."""
        if self.path.is_symlink():
            cause = "This is only a link."
            remedy = "Delete it as you would any file."
            raise unreadable("unwritable", cause, remedy).at(file=str(self.path))
        with self._file.history() as history:  # a broken ledger can go, but no other file
            is_a_ledger = self.path.exists() and is_meant_as_ledger(self.path, history.current)
            if expect or not is_a_ledger:
                _check_unchanged(self.ledger(), expect)
            history.delete(Kind.DELETING.label())

    def undo(self, *, expect: Ledger | None = None) -> Change:
        return self._stepped(History.undo, expect)

    def redo(self, *, expect: Ledger | None = None) -> Change:
        return self._stepped(History.redo, expect)

    def _stepped(self, step: Callable[..., tuple[str, bytes]], expect: Ledger | None) -> Change:
        with self._file.history() as history:
            before = self._file.parse(history.current) if history.current else None
            _check_unchanged(before, expect)
            label, data = step(history, partial(self._check_step, before))
            try:
                after = self._file.parse(data)
            except Refusal as refusal:
                raise BroughtBack(*refusal.problems) from None
            return _change(label, before or after, after)

    def _check_step(self, before: Ledger | None, label: str, data: bytes) -> None:
        try:
            after = self._file.parse(data)
        except Refusal:  # a broken file is put back all the same
            return
        self._check_seats(label, before, after)

    def _check_seats(self, label: str, before: Ledger | None, after: Ledger) -> None:
        """A last chance to refuse a join, an undo or a redo. A club's table takes it."""

    @contextmanager
    def _opened(self, expect: Ledger | None) -> Iterator[OpenLedger]:
        with self._file.opened() as file:
            _check_unchanged(file.ledger, expect)
            yield file


def started(ledger: Ledger, date: datetime.date | str | None) -> Ledger:
    """The moment orders a day's games, and tells a copy of a game from another just like it."""
    now = datetime.datetime.now()
    day, time = read_moment(now if date is None else date)
    microsecond = max(now.microsecond, 1)  # with none, it would look like a typed ledger
    time = (time or now.time()).replace(microsecond=microsecond)
    return replace(ledger, date=day, time=time)


def started_together(ledgers: Sequence[Ledger]) -> list[Ledger]:
    """A microsecond apart, so that a day's games keep their order and none is taken for a copy."""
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


def _saved(file: OpenLedger, label: str, after: Ledger) -> Change:
    return _change(label, file.ledger, file.save(label, after))


def _change(label: str, before: Ledger, after: Ledger) -> Change:
    try:
        return Change(label, before, after, get_standings(after))
    except Refusal as refusal:  # a correction stands even while another round is at fault
        return Change(label, before, after, None, refusal.problems)


def _repeats(standings: Standings) -> tuple[Problem, ...]:
    if not standings.repeats_last_round:
        return ()
    cause = f"Round {len(standings.rounds)} is the same as the one before."
    action = Action("command", "undo", when="If it was entered twice")
    return (Problem("same-round", cause, action=action),)
