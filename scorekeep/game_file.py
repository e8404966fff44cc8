"""A game in a file. Every front end makes its changes through this."""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TypedDict, Unpack

from scorekeep.model.english import listed
from scorekeep.model.melds import Entry
from scorekeep.model.names import clean_name, find_player, matching_players
from scorekeep.model.problems import Action, Problem, Refusal, illegal, unreadable
from scorekeep.notation.drafts import find_round, read_draft
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.values import read_moment, read_sum
from scorekeep.referee import changes, seat_changes
from scorekeep.referee.changes import Change
from scorekeep.referee.ledger import Ledger, new_ledger
from scorekeep.referee.standings import Standings, add_up, get_standings
from scorekeep.storage.history import History
from scorekeep.storage.ledger_file import LedgerFile, OpenLedger, write_new_ledger

HouseRules = Mapping[str, int | str]
RoundNumber = int | str  # or "last"
_Points = Mapping[str, int | str] | None
_Cards = Mapping[str, str | Entry] | None


class RoundOptions(TypedDict, total=False):
    marks: Mapping[str, str | Sequence[str]] | None
    adjust: _Points
    dealer: str | None
    note: str | None
    stalled: bool | None
    misdeal: bool | None


class GameFile:
    """Each change is refereed, saved whole and can be undone, or else raises Refusal.

    Nothing is printed, and the current game stays as it is.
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
        return cls(
            write_new_ledger(ledger.with_dealers_stated(), None if path is None else Path(path))
        )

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
        **options: Unpack[RoundOptions],
    ) -> Change:
        """Add a round. With `expect`, only if the game is still that one."""
        with self._opened(expect) as file:
            standings = get_standings(before := file.ledger)
            draft = read_draft(before, cards, points, **options)
            scored = changes.new_round(standings, draft)
            label = f"adding round {scored.number}"
            after = file.save(label, before.with_round(scored.number, scored.written))
        standings = add_up(after, [*standings.rounds, scored])
        return Change(
            label, before, after, standings, (), draft.warnings + _repeat_warning(standings)
        )

    def edit(
        self,
        number: RoundNumber,
        cards: _Cards = None,
        points: _Points = None,
        *,
        expect: Ledger | None = None,
        **options: Unpack[RoundOptions],
    ) -> Change:
        """Correct a round. Whatever is not given stays as it was."""
        with self._opened(expect) as file:
            number, draft = (
                find_round(number, file.ledger),
                read_draft(file.ledger, cards, points, **options),
            )
            after = changes.with_round_corrected(file.ledger, number, draft)
            return _saved(file, f"editing round {number}", after)._replace(warnings=draft.warnings)

    def swap(self, number: RoundNumber, *names: str) -> Change:
        """Exchange two players' entries. If only two played, they need not be named."""
        with self._opened() as file:
            ledger, number = file.ledger, find_round(number, file.ledger)
            pair = [
                find_player(name, ledger.players)
                for name in names or ledger.deals[number - 1].table.seated
            ]
            if len(pair) != 2 or pair[0] == pair[1]:
                raise unreadable(
                    "usage", "A swap is between two players.", "Name both, after the round."
                )
            after = changes.with_entries_swapped(ledger, number, *pair)
            return _saved(file, f"swapping {listed(pair)} in round {number}", after)

    def remove(self, number: RoundNumber) -> Change:
        with self._opened() as file:
            file.remove_round(number := find_round(number, file.ledger))
            return _saved(
                file, f"removing round {number}", changes.without_round(file.ledger, number)
            )

    def rename(self, old: str, new: str, *, dry_run: bool = False) -> Change:
        with self._opened() as file:
            old, new = changes.checked_renaming(file.ledger, old, new)
            label = f"renaming {old} to {new}"
            return _change(
                label, file.ledger, file.save(label, file.rename(old, new), dry_run=dry_run)
            )

    def join(self, name: str, *, after: str | None = None, points: int | str = 0) -> Change:
        """Seat a newcomer, or someone who is back, from the next round."""
        with self._opened() as file:
            players = file.ledger.players
            name = next(iter(matching_players(name, players, prefix=False)), None) or clean_name(
                name
            )
            neighbour = None if after is None else find_player(after, players)
            ledger = seat_changes.joined(
                get_standings(file.ledger), name, neighbour, read_sum(points)
            )
            return _saved(file, f"seating {name}", ledger)

    def leave(self, name: str) -> Change:
        with self._opened() as file:
            name = find_player(name, file.ledger.players)
            return _saved(
                file, f"letting {name} leave", seat_changes.left(get_standings(file.ledger), name)
            )

    def seats(self, names: Sequence[str]) -> Change:
        """Put those at the table in a new playing order."""
        with self._opened() as file:
            order = [find_player(name, file.ledger.players) for name in names]
            return _saved(
                file, "changing seats", seat_changes.reseated(get_standings(file.ledger), order)
            )

    def set(self, rules: HouseRules) -> Change:
        """Change house rules, and score every round afresh."""
        with self._opened() as file:
            old = file.ledger.game
            after = file.set_rules(find_game(old.name, [*old.rules.house.items(), *rules.items()]))
            return _saved(file, "changing the house rules", changes.rescored(file.ledger, after))

    def end(self) -> Change:
        """Stop the game early. The leader wins, if there is one."""
        with self._opened() as file:
            changes.check_under_way(get_standings(file.ledger))
            return _saved(file, "ending the game", replace(file.ledger, ended=True))

    def delete(self) -> None:
        """Delete the file. undo() brings it back."""
        if self.path.is_symlink():
            refusal = unreadable(
                "unwritable", "This is only a link.", "Delete it as you would any file."
            )
            raise refusal.at(file=str(self.path))
        with self._opened() as file:
            file.delete("deleting the game")

    def undo(self) -> Change:
        return self._stepped(History.undo)

    def redo(self) -> Change:
        return self._stepped(History.redo)

    def _stepped(self, step: Callable[[History], tuple[str, bytes]]) -> Change:
        with self._file.history() as history:
            before = self._file.parse(history.current) if history.current else None
            label, data = step(history)
            after = self._file.parse(data)
            return _change(label, before or after, after)

    @contextmanager
    def _opened(self, expect: Ledger | None = None) -> Iterator[OpenLedger]:
        with self._file.opened() as file:
            if expect not in (None, file.ledger):
                cause = "The game was changed elsewhere, so this change was not made."
                raise illegal("changed-elsewhere", cause, "Look at the standings, and try again.")
            yield file


def started(ledger: Ledger, date: datetime.date | str | None) -> Ledger:
    """The moment orders a day's games, and tells a copy of a game from another just like it."""
    now = datetime.datetime.now()
    day, time = read_moment(now if date is None else date)
    return replace(
        ledger, date=day, time=(time or now.time()).replace(microsecond=now.microsecond or 1)
    )


def _saved(file: OpenLedger, label: str, after: Ledger) -> Change:
    return _change(label, file.ledger, file.save(label, after))


def _change(label: str, before: Ledger, after: Ledger) -> Change:
    try:
        return Change(label, before, after, get_standings(after))
    except Refusal as refusal:  # a correction stands even while another round is at fault
        return Change(label, before, after, None, refusal.problems)


def _repeat_warning(standings: Standings) -> tuple[Problem, ...]:
    if not standings.repeats_last_round:
        return ()
    cause = f"Round {len(standings.rounds)} is the same as the one before."
    action = Action("command", "undo", when="If it was entered twice")
    return (Problem("same-round", cause, action=action),)
