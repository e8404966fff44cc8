"""Rename on a phone: in every game, or only in the one that is shown."""

from collections.abc import Iterable

from scorekeep.entry.shared import SharedGame
from scorekeep.model.names import clean_name, folded
from scorekeep.model.problems import Refusal, illegal
from scorekeep.records.folder import GamesFolder
from scorekeep.records.renaming import latest_renaming, rename_everywhere, undo_renaming
from scorekeep.referee.steps import Kind
from scorekeep.views.as_json import Json
from scorekeep.web.sites.asking import ask_first
from scorekeep.web.sites.body import Body

_HOW_TO_UNDO = "Undo is under Rename."


class InEveryGame:
    def __init__(self, folder: GamesFolder) -> None:
        self._folder = folder

    def view(self) -> Json:
        latest = latest_renaming(self._folder)
        return {
            "people": sorted(self._folder.catalog().players, key=folded),
            "words": "The name changes in every game and payment.",
            "undo": latest and _undo(latest.old, latest.new, latest.id),
        }

    def rename(self, body: Body) -> str:
        done = rename_in_every_game(self._folder, body, self._folder.catalog().players)
        return f"{done} {_HOW_TO_UNDO}"

    def undo(self, body: Body) -> str:
        latest = latest_renaming(self._folder)
        if not latest or latest.id != body.one("undo", str):
            raise _undo_gone()
        undo_renaming(self._folder)
        return f"Undone: renaming {latest.old} to {latest.new}."


class InOneGame:
    def __init__(self, game: SharedGame) -> None:
        self._game = game

    def view(self) -> Json:
        now = self._game.now()
        step = now.last_change
        is_latest = step and step.kind == Kind.RENAMING
        return {
            "people": list(now.ledger.players),
            "words": "The name changes in this game only. Other games and payments keep theirs.",
            "undo": _undo(step.names[0], step.names[1], now.digest) if step and is_latest else None,
        }

    def rename(self, body: Body) -> str:
        now = self._game.now()
        old, new = body.one("old", str), clean_name(body.one("new", str))
        # The start of a name is enough on a command line, but here it means a stale screen.
        if body.one("game", str) != now.notes.game or old not in now.ledger.players:
            raise illegal("game-changed", "The players have changed, so nobody was renamed.")
        self._game.file.rename(old, new, expect=now.ledger)
        return f"{old} is now {new}, in this game. {_HOW_TO_UNDO}"

    def undo(self, body: Body) -> str:
        now, offered = self._game.now(), self.view()["undo"]
        if not offered or offered["token"] != body.one("undo", str):
            raise _undo_gone()
        self._game.file.undo(expect=now.ledger)
        return f"Undone: {offered['label']}."


def rename_in_every_game(folder: GamesFolder, body: Body, taken: Iterable[str]) -> str:
    """It asks before it makes two people one."""
    old, new = body.one("old", str), clean_name(body.one("new", str))
    if folded(new) != folded(old) and folded(new) in map(folded, taken):
        words = f"There is a player called {new} already. Are {old} and {new} one person?"
        ask_first(body, words)
    renamed = rename_everywhere(folder, old, new)
    return f"{renamed.old} is now {renamed.new}, in every game."


def _undo(old: str, new: str, token: str) -> Json:
    return {"label": f"renaming {old} to {new}", "token": token}


def _undo_gone() -> Refusal:
    return illegal("undo-gone", "That is no longer the latest change, so nothing was undone.")
