"""The entry page when there is one table: every phone follows the same game."""

from dataclasses import replace
from pathlib import Path

from scorekeep.entry import actions
from scorekeep.entry.notes import Notes
from scorekeep.entry.shared import SharedGame
from scorekeep.entry.snapshot import Snapshot
from scorekeep.game_file import GameFile
from scorekeep.model.problems import illegal
from scorekeep.views.as_json import Json
from scorekeep.web.body import Body
from scorekeep.web.entry_desk import EntryDesk, Query
from scorekeep.web.following import NO_GAME, Following


class OneTableDesk(EntryDesk):
    def __init__(self, following: Following) -> None:
        super().__init__()
        self._following = following

    def view(self, query: Query) -> Json:
        return self._view_of(self._following.path())

    def _game_for(self, body: Body) -> SharedGame:
        if not (path := self._following.path()):
            raise illegal("no-game", NO_GAME)
        return self._game(path)

    def _rematch(self, game: SharedGame, now: Snapshot, body: Body) -> Notes:
        if not now.standings.over:
            raise illegal("usage", "This game is not over yet.")
        path = self._rematch_under_way(now) or self._start_rematch(game, now)
        notes = replace(now.notes, rematch=str(path))
        game.keep(now, notes)
        self._following.move_to(path)
        return notes

    def _rematch_under_way(self, now: Snapshot) -> Path | None:
        """Another server may have started it, or this one just before it was killed."""
        path = Path(now.notes.rematch)
        return path if path.is_file() and not self._game(path).now().standings.over else None

    def _start_rematch(self, game: SharedGame, now: Snapshot) -> Path:
        played = now.ledger.game
        file = GameFile.create(None, played.name, now.ledger.seated, rules=played.rules.house)
        rematch = self._game(file.path)
        start = rematch.now()
        rematch.keep(start, replace(start.notes, rematch_of=str(game.file.path.absolute())))
        return file.path

    def _undo(self, game: SharedGame, now: Snapshot, body: Body) -> Notes:
        if not now.undoes_the_rematch:
            return super()._undo(game, now, body)
        actions.check_undo(now, body.one("undo", str))
        finished = GameFile(now.notes.rematch_of)
        finished.standings()  # if that is gone, the rematch stays
        self._following.move_to(finished.path)
        game.file.delete(expect=now.ledger)
        return now.notes
