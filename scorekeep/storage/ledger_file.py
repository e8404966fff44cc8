"""A ledger on disk. Every change is made under the lock, and read back before it is saved."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from scorekeep.model.problems import Refusal, unreadable
from scorekeep.referee.ledger import Ledger
from scorekeep.storage.atomic import write_atomically
from scorekeep.storage.folder import fresh_paths
from scorekeep.storage.history import History, history_folder
from scorekeep.storage.lock import locked
from scorekeep.storage.reader import parse_ledger
from scorekeep.storage.text import check_size, decode, missing_file, read_bytes
from scorekeep.storage.writer import ledger_text, with_round_appended


class LedgerFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._last: tuple[bytes, Ledger] | None = None

    def read(self) -> Ledger:
        return self.parse(read_bytes(self.path))

    def parse(self, data: bytes) -> Ledger:
        if not self._last or self._last[0] != data:
            self._last = data, parse_ledger(data, str(self.path))
        return self._last[1]

    @contextmanager
    def opened(self) -> Iterator["OpenLedger"]:
        if not os.path.exists(self.path):
            raise missing_file(self.path)
        folder = history_folder(self.path)
        with locked(self.path):
            yield OpenLedger(self, History(self.path, folder))


def write_new_ledger(ledger: Ledger, path: Path | None) -> Path:
    """Write a ledger at the path, or else under a new name in the games folder."""
    data = ledger_text(ledger).encode()
    for candidate in [path] if path else fresh_paths(ledger):
        check_size(data, candidate)
        history = history_folder(candidate)
        with locked(candidate):
            if not os.path.lexists(candidate):
                write_atomically(candidate, data)
                History.forget(history)
                return candidate
    cause = "The file is there already, and a new game never overwrites one."
    raise unreadable("file-exists", cause, "Name another file.").at(file=str(path))


class OpenLedger:
    """A ledger while its lock is held."""

    def __init__(self, file: LedgerFile, history: History) -> None:
        self._file = file
        self.history = history
        self.ledger = file.parse(history.current)

    def save(
        self,
        label: str,
        after: Ledger,
        *,
        removed: int | None = None,
        renamed: tuple[str, str] | None = None,
    ) -> Ledger:
        """Change only the text that has to change, and only if it reads back as `after`.

        A removal or a renaming cannot be told from the two ledgers, so it is named.
        """
        decoded = decode(self.history.current)
        try:
            text = _rewritten(decoded.text, self.ledger, after, removed, renamed)
        except (Refusal, RecursionError):
            raise self._awkward_layout() from None
        data = decoded.encode(text)
        check_size(data, self._file.path)
        try:
            read_back = self._file.parse(data)
        except Refusal:
            raise self._awkward_layout() from None
        if read_back != after:
            raise self._awkward_layout()
        if data != self.history.current:
            self.history.apply(label, data)
        return read_back

    def _awkward_layout(self) -> Refusal:
        cause = "Its layout cannot be changed safely, so nothing was changed."
        refusal = unreadable("awkward-layout", cause, "Make this change in an editor.")
        return refusal.at(file=str(self._file.path))


def _rewritten(
    text: str, before: Ledger, after: Ledger, removed: int | None, renamed: tuple[str, str] | None
) -> str:
    # Adding a round is the usual change, and it can do without tomlkit, which is slow to load.
    new = after.rounds[len(before.rounds) :]
    adds_a_round = new and after == replace(before, rounds=before.rounds + new)
    if adds_a_round and (longer := with_round_appended(text, *new)):
        return longer

    from scorekeep.storage import editor

    if renamed:
        return editor.with_player_renamed(text, *renamed)
    if removed:
        text, before = editor.with_round_removed(text, removed - 1), before.with_round(removed)
    return editor.updated(text, before, after)
