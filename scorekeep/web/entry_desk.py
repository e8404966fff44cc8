"""Takes each request from the entry page to its table, and gives the answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import cast

from scorekeep.entry import actions
from scorekeep.entry.open_round import Ask, Kind
from scorekeep.entry.shared import SharedTable, Snapshot
from scorekeep.model.problems import Refusal, illegal
from scorekeep.storage.history import was_deleted
from scorekeep.views.as_json import Json
from scorekeep.web import entry_view
from scorekeep.web.following import NO_GAME, Following
from scorekeep.web.requests import Body

IN_THE_LEDGER = ("save", "undo", "join", "leave", "rematch")  # these wait for the ledger's lock
ACTIONS = ("preview", "enter", "answer", *IN_THE_LEDGER)


class EntryDesk(ABC):
    def __init__(self) -> None:
        self._tables: dict[Path, SharedTable] = {}
        self._states: dict[str, tuple[Snapshot, int, Json]] = {}

    @abstractmethod
    def state(self, player: str) -> Json:
        """What the phone of this player shows."""

    @abstractmethod
    def _table_for(self, body: Body) -> SharedTable: ...

    @abstractmethod
    def _rematch(self, table: SharedTable, now: Snapshot) -> None: ...

    def act(self, action: str, body: Body) -> Json:
        table = self._table_for(body)
        if action == "preview":
            return entry_view.preview(table.now(), body.one("player", str), body.taps())
        request, token = body.one("id", str), body.one("token", str)
        change = self._change(table, action, body)
        table.make(request, token, change, in_ledger=action in IN_THE_LEDGER)
        return {"state": self.state(body.chosen_player)}

    def _table(self, path: Path) -> SharedTable:
        return self._tables.get(path) or self._tables.setdefault(path, SharedTable(path))

    def _state_at(self, path: Path | None, number: int = 0) -> Json:
        """However many phones ask, it is made once for each change."""
        if not path:
            return {"notice": NO_GAME}
        try:
            now = (table := self._table(path)).now()
        except (Refusal, OSError):  # the problem itself would show the file's path
            return {"notice": NO_GAME if was_deleted(path) else "The game cannot be read."}
        known = self._states.get(table.key)
        if not known or known[0] is not now or known[1] != number:
            known = self._states[table.key] = now, number, entry_view.state(now, number)
        return known[2]

    def _change(self, table: SharedTable, action: str, body: Body) -> Callable[[Snapshot], object]:
        """The request is read whole before anything is changed."""
        if action == "save":
            laid_nothing = body.texts("nothing")
            return lambda now: actions.save(table, now, laid_nothing)
        if action == "undo":
            undo_token = body.one("undo", str)
            return lambda now: actions.undo(table, now, undo_token)
        if action == "rematch":
            return lambda now: self._rematch(table, now)
        player = body.one("player", str)
        if action in ("join", "leave"):
            move = table.file.join if action == "join" else table.file.leave
            return lambda now: move(player, expect=now.round.base)
        version = body.one("version", str)
        if action == "enter":
            taps = body.taps()
            return lambda now: actions.enter(table, now, player, taps, version)
        ask, choice = (
            Ask(cast(Kind, body.one("kind", str)), player or None),
            body.one("choice", int),
        )
        return lambda now: actions.answer(table, now, ask, choice, version)


class OneTableDesk(EntryDesk):
    def __init__(self, following: Following) -> None:
        super().__init__()
        self._following = following

    def state(self, player: str) -> Json:
        return self._state_at(self._following.path())

    def _table_for(self, body: Body) -> SharedTable:
        if not (path := self._following.path()):
            raise illegal("no-game", NO_GAME)
        return self._table(path)

    def _rematch(self, table: SharedTable, now: Snapshot) -> None:
        self._following.move_to(actions.rematch(table, now).path)
