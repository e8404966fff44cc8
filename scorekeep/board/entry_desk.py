"""Takes each request from the entry page to its table, and gives the answer."""

from collections.abc import Callable
from pathlib import Path
from typing import cast

from scorekeep.board import entry_view
from scorekeep.board.following import Following
from scorekeep.board.requests import Body
from scorekeep.model.problems import Refusal, illegal
from scorekeep.storage.history import was_deleted
from scorekeep.table import actions
from scorekeep.table.open_round import Ask, Kind
from scorekeep.table.shared import SharedTable, Snapshot
from scorekeep.views.as_json import Json

IN_THE_LEDGER = ("save", "undo", "join", "leave", "rematch")  # these wait for the ledger's lock
ACTIONS = ("preview", "enter", "answer", *IN_THE_LEDGER)


class EntryDesk:
    def __init__(self, following: Following) -> None:
        self._following = following
        self._tables: dict[Path, SharedTable] = {}
        self._states: dict[str, tuple[Snapshot, Json]] = {}

    def state(self) -> Json:
        """However many phones ask, it is made once for each change."""
        try:
            now = (table := self._table()).now()
        except (Refusal, OSError):  # the problem itself would show the file's path
            path = self._following.path()
            is_broken = path and not was_deleted(path)
            return {"notice": "The game cannot be read." if is_broken else "No game is under way."}
        known = self._states.get(table.key)
        if not known or known[0] is not now:
            known = self._states[table.key] = now, entry_view.state(now, offers_rematch=True)
        return known[1]

    def act(self, action: str, body: Body) -> Json:
        table = self._table()
        if action == "preview":
            return entry_view.preview(table.now(), body.one("player", str), body.taps())
        request, token = body.one("id", str), body.one("token", str)
        change = self._change(table, action, body)
        table.make(request, token, change, in_ledger=action in IN_THE_LEDGER)
        return {"state": self.state()}

    def _table(self) -> SharedTable:
        if not (path := self._following.path()):
            raise illegal("no-game", "No game is under way.")
        return self._tables.get(path) or self._tables.setdefault(path, SharedTable(path))

    def _change(self, table: SharedTable, action: str, body: Body) -> Callable[[Snapshot], object]:
        """The request is read whole before anything is changed."""
        if action == "save":
            laid_nothing = body.texts("nothing")
            return lambda now: actions.save(table, now, laid_nothing)
        if action == "undo":
            undo_token = body.one("undo", str)
            return lambda now: actions.undo(table, now, undo_token)
        if action == "rematch":
            return lambda now: self._following.move_to(actions.rematch(table, now).path)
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
