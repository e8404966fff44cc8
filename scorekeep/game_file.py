"""A game in a file. Every front end makes its changes through this."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from scorekeep.model.melds import Entry
from scorekeep.model.names import clean_name, clean_names, find_player
from scorekeep.model.problems import Action, Problem, Refusal, illegal
from scorekeep.notation.drafts import read_draft
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.values import read_date
from scorekeep.referee import changes
from scorekeep.referee.changes import Change
from scorekeep.referee.ledger import Ledger, new_ledger
from scorekeep.referee.standings import Standings, add_up, get_standings
from scorekeep.storage.ledger_file import LedgerFile, OpenLedger, write_new_ledger

HouseRules = Mapping[str, int | str]
_Points = Mapping[str, int] | None
_Cards = Mapping[str, str | Entry] | None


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
        day = datetime.date.today() if date is None else read_date(date)
        return cls.from_ledger(
            path, new_ledger(find_game(game, (rules or {}).items()), players, dealer, day)
        )

    @classmethod
    def from_ledger(cls, path: str | PathLike[str] | None, ledger: Ledger) -> "GameFile":
        """Save a whole ledger as a new file."""
        stated = ledger.with_dealers_stated()
        return cls(write_new_ledger(stated, None if path is None else Path(path)))

    def ledger(self) -> Ledger:
        return self._file.read()

    def standings(self) -> Standings:
        return get_standings(self.ledger())

    def record(
        self,
        cards: _Cards = None,
        points: _Points = None,
        *,
        adjust: _Points = None,
        dealer: str | None = None,
        note: str | None = None,
        stalled: bool = False,
        misdeal: bool = False,
        expect: Ledger | None = None,
    ) -> Change:
        """Add a round. With `expect`, only if the game is still that one."""
        with self._opened(expect) as file:
            standings = get_standings(before := file.ledger)
            draft = read_draft(before, cards, points, adjust, dealer, note, stalled, misdeal)
            scored = changes.new_round(standings, draft)
            label = f"adding round {scored.number}"
            after = file.save(label, before.with_round(scored.number, scored.written))
        standings = add_up(after, [*standings.rounds, scored])
        return Change(
            label, before, after, standings, warnings=draft.warnings + _repeat_warning(standings)
        )

    def edit(
        self,
        number: int,
        cards: _Cards = None,
        points: _Points = None,
        *,
        adjust: _Points = None,
        dealer: str | None = None,
        note: str | None = None,
        stalled: bool | None = None,
        misdeal: bool | None = None,
        expect: Ledger | None = None,
    ) -> Change:
        """Correct a round. Whatever is not given stays as it was."""
        with self._opened(expect) as file:
            draft = read_draft(file.ledger, cards, points, adjust, dealer, note, stalled, misdeal)
            after = changes.with_round_corrected(file.ledger, number, draft)
            return _saved(file, f"editing round {number}", after)._replace(warnings=draft.warnings)

    def remove(self, number: int) -> Change:
        with self._opened() as file:
            after = changes.without_round(file.ledger, number)
            return _saved(file, f"removing round {number}", after, removed=number)

    def rename(self, old: str, new: str) -> Change:
        with self._opened() as file:
            players = get_standings(file.ledger).ledger.players
            old, new = find_player(old, players), clean_name(new)
            clean_names(new if name == old else name for name in players)
            after = file.ledger.renamed(old, new)
            return _saved(file, f"renaming {old} to {new}", after, renamed=(old, new))

    def undo(self) -> Change:
        with self._opened() as file:
            label, data = file.history.undo()
            return _change(label, file.ledger, self._file.parse(data))

    def redo(self) -> Change:
        with self._opened() as file:
            label, data = file.history.redo()
            return _change(label, file.ledger, self._file.parse(data))

    @contextmanager
    def _opened(self, expect: Ledger | None = None) -> Iterator[OpenLedger]:
        with self._file.opened() as file:
            if expect not in (None, file.ledger):
                cause = "The game was changed elsewhere, so this change was not made."
                raise illegal("changed-elsewhere", cause, "Look at the standings, and try again.")
            yield file


def _saved(file: OpenLedger, label: str, after: Ledger, **how: Any) -> Change:
    return _change(label, file.ledger, file.save(label, after, **how))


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
