"""A ledger on disk. Every change is made under the lock, and read back before it is saved."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from scorekeep.games.game import Game
from scorekeep.model import limits
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.records.folder import LastReading, own_folder
from scorekeep.records.history import History, was_deleted
from scorekeep.referee.ledger import Ledger
from scorekeep.storage.atomic import check_writable
from scorekeep.storage.lock import locked
from scorekeep.storage.reader import KeyOfFormat2, parse_ledger
from scorekeep.storage.text import check_size, decode, missing_file, read_bytes
from scorekeep.storage.writer import format_of, with_round_appended


class LedgerFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._last: LastReading[Ledger] = LastReading()

    def read(self) -> Ledger:
        return self.parse(read_bytes(self.path))

    def parse(self, data: bytes) -> Ledger:
        return self._last.of(data, lambda: parse_ledger(data, str(self.path)))

    @contextmanager
    def history(self) -> Iterator[History]:
        """Take the lock. A deleted ledger has a history too."""
        if not os.path.exists(self.path) and not was_deleted(self.path):
            raise missing_file(self.path)
        own_folder()
        with locked(self.path):
            yield History(self.path)

    @contextmanager
    def opened(self) -> Iterator["OpenLedger"]:
        with self.history() as history:
            if not history.current:
                self.read()  # says that the file is missing, or empty
            yield OpenLedger(self, history)


class LedgerText:
    """A ledger's text, which is changed only where it has to be."""

    def __init__(self, file: LedgerFile, data: bytes) -> None:
        self._file = file
        self._decoded = decode(data)
        self.ledger = file.parse(data)
        # The text so far, and the game that it holds. Most changes are left to rewritten().
        self._text = self._decoded.text
        self._held = self.ledger

    def remove_round(self, number: int) -> None:
        with self._editor() as editor:
            self._text = editor.with_round_removed(self._text, number - 1)
        self._held = self._held.with_round(number)

    def rename(self, old: str, new: str) -> Ledger:
        with self._editor() as editor:
            self._text = editor.with_player_renamed(self._text, old, new)
        self._held = self._held.renamed(old, new)
        return self._held

    def set_rules(self, game: Game) -> Ledger:
        """Gives the game as it reads under the new rules."""
        old, new = self._held.game.rules, game.rules
        keys = (key for key in old.house | new.house if old.house.get(key) != new.house.get(key))
        if changed := {key: new.stored(key) for key in keys}:
            with self._editor() as editor:
                self._text = editor.with_rules(self._text, game.rulebook, changed)
        self._held = parse_ledger(self._text.encode(), str(self._file.path))
        if self._held.game != game:
            raise self._awkward_layout()
        return self._held

    def rewritten(self, after: Ledger) -> tuple[bytes, Ledger]:
        """The new bytes and what they read back as, which must be exactly that game."""
        if format_of(after) > 1:
            self._check_no_keys_of_format_2()
        text = self._with_round_added(after)
        if not text:
            with self._editor() as editor:
                text = editor.updated(self._text, self._held, after)
        data = self._decoded.encode(text)
        check_size(data, self._file.path)
        try:
            read_back = self._file.parse(data)
        except Refusal:
            raise self._awkward_layout() from None
        if read_back != after:
            raise self._awkward_layout()
        return data, read_back

    def _check_no_keys_of_format_2(self) -> None:
        for warning in self.ledger.warnings:
            if isinstance(warning, KeyOfFormat2):
                conflict = "But this change needs format 2, in which it would have a meaning."
                cause = f"{warning.cause} {conflict}"
                place = warning.place._asdict()
                raise unreadable("awkward-layout", cause, "Rename the key.").at(**place)

    def _with_round_added(self, after: Ledger) -> str | None:
        """The usual change can do without the editor, which is slow to load."""
        held = self._held
        new = after.rounds[len(held.rounds) :]
        only_adds = new and after == replace(held, rounds=held.rounds + new)
        if only_adds and format_of(after) == format_of(held):
            return with_round_appended(self._text, *new)
        return None

    @contextmanager
    def _editor(self) -> Iterator[Any]:
        from scorekeep.storage import editor

        # tomlkit takes several calls a level. Threads share the limit, so it is never lowered.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + 10 * limits.NESTING))
        try:
            yield editor
        except (Refusal, RecursionError):
            raise self._awkward_layout() from None

    def _awkward_layout(self) -> Refusal:
        cause = "Its layout cannot be changed safely, so nothing was changed."
        refusal = unreadable("awkward-layout", cause, "Make this change in an editor.")
        return refusal.at(file=str(self._file.path))


class OpenLedger(LedgerText):
    """A ledger while its lock is held."""

    def __init__(self, file: LedgerFile, history: History) -> None:
        super().__init__(file, history.current)
        self._history = history

    def save(self, label: str, after: Ledger, *, dry_run: bool = False) -> Ledger:
        data, read_back = self.rewritten(after)
        if dry_run:
            check_writable(self._file.path)
        elif data != self._history.current:
            self._history.apply(label, data)
        return read_back
