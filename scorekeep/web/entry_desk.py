"""The entry page's site. It takes each request to its game, and gives the answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import cast

from scorekeep.entry import actions
from scorekeep.entry.notes import Notes
from scorekeep.entry.open_round import Ask, Kind
from scorekeep.entry.shared import SharedGame, was_carried_out
from scorekeep.entry.snapshot import Snapshot
from scorekeep.model.problems import NOT_UNDERSTOOD, Refusal
from scorekeep.storage.history import was_deleted
from scorekeep.views.as_json import Json
from scorekeep.web import entry_view
from scorekeep.web.body import Body
from scorekeep.web.exchange import BadRequest, Reply
from scorekeep.web.following import NO_GAME
from scorekeep.web.pages import html

Query = Mapping[str, str]  # what a phone wants to be shown
Change = Callable[[SharedGame, Snapshot, Body], Notes]
# These touch no ledger, so they never wait for a ledger's lock.
QUICK_ACTIONS = ("preview", "enter", "answer")


class EntryDesk(ABC):
    def __init__(self) -> None:
        self._games: dict[Path, SharedGame] = {}
        self._changes: dict[str, Change] = {
            "enter": _enter,
            "answer": _answer,
            "save": _save,
            "undo": self._undo,
            "join": self._join,
            "leave": self._leave,
            "rematch": self._rematch,
        }

    @abstractmethod
    def view(self, query: Query) -> Json:
        """What the phone shows."""

    @abstractmethod
    def _game_for(self, body: Body) -> SharedGame: ...

    @abstractmethod
    def _rematch(self, game: SharedGame, now: Snapshot, body: Body) -> Notes: ...

    def get(self, home: str, path: str, query: Query) -> Reply | None:
        if path == "/view":
            return Reply.json(self.view(query))
        if path.removeprefix("/") in self._changes:
            raise BadRequest(405, "A change has to be posted.")
        return None if path else Reply.page(html("entry.html", home=home))

    def post(self, path: str, query: Query, body: bytes) -> Reply | None:
        action = path.removeprefix("/")
        try:
            if action == "preview":
                return Reply.json(self._preview(Body(body)))
            if action not in self._changes:
                return None
            self._carry_out(action, Body(body))
        except Refusal as refusal:
            # Only the causes are sent. A problem's place and remedy may hold a file's path.
            problems = [{"code": each.code, "message": each.cause} for each in refusal.problems]
            status = 422 if refusal.status == NOT_UNDERSTOOD else 409
            return Reply.json({"problems": problems, "view": self.view(query)}, status)
        return Reply.json({"view": self.view(query)})

    def _preview(self, body: Body) -> Json:
        player, taps = body.one("player", str), body.taps()
        now = self._game_for(body).now()
        return entry_view.preview(now.round, now.name_of(player), taps)

    def _carry_out(self, action: str, body: Body) -> None:
        sender, change = body.sender(), self._changes[action]
        if not was_carried_out(sender):
            game = self._game_for(body)
            in_ledger = action not in QUICK_ACTIONS
            game.make(sender, lambda now: change(game, now, body), in_ledger=in_ledger)

    def _game(self, path: Path) -> SharedGame:
        if path not in self._games:
            self._games[path] = SharedGame(path)
        return self._games[path]

    def _view_of(self, path: Path | None, table_number: int = 0) -> Json:
        if not path:
            return {"notice": NO_GAME}
        try:
            game = self._game(path)
            now = game.now()
        except (Refusal, OSError):  # the problem itself would show the file's path
            return {"notice": NO_GAME if was_deleted(path) else "The game cannot be read."}
        return {"game": entry_view.game(game.id_of(now), now, table_number)}

    def _undo(self, game: SharedGame, now: Snapshot, body: Body) -> Notes:
        actions.check_undo(now, body.one("undo", str))
        return actions.undo(game, now, body.one("id", str))

    def _join(self, game: SharedGame, now: Snapshot, body: Body) -> Notes:
        game.file.join(body.one("name", str), expect=now.ledger)
        return now.notes

    def _leave(self, game: SharedGame, now: Snapshot, body: Body) -> Notes:
        game.file.leave(body.one("name", str), expect=now.ledger)
        return now.notes


def _enter(game: SharedGame, now: Snapshot, body: Body) -> Notes:
    player = now.name_of(body.one("player", str))
    return actions.enter(now, body.one("id", str), player, body.taps(), body.texts("replaces"))


def _answer(game: SharedGame, now: Snapshot, body: Body) -> Notes:
    ask = Ask(cast(Kind, body.one("kind", str)), now.name_of(body.one("player", str)) or None)
    return actions.answer(now, body.one("id", str), ask, body.one("choice", int), _seen(now, body))


def _save(game: SharedGame, now: Snapshot, body: Body) -> Notes:
    laid_nothing = list(map(now.name_of, body.texts("nothing")))
    return actions.save(game, now, body.one("id", str), _seen(now, body), laid_nothing)


def _seen(now: Snapshot, body: Body) -> dict[str, str]:
    """The version of each player's entry on the phone's screen."""
    return {now.name_of(player): version for player, version in body.texts_by_key("seen").items()}
