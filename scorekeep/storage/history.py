"""A ledger's earlier versions, kept away from the ledger's own folder."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from scorekeep.model.problems import Action, Refusal, illegal, unreadable
from scorekeep.storage.atomic import check_writable, write_atomically
from scorekeep.storage.folder import own_folder
from scorekeep.storage.text import read_bytes


class Step(NamedTuple):
    label: str  # "adding round 3"
    before: str  # the digests of two versions
    after: str


def history_folder(path: Path) -> Path:
    return own_folder("history", _digest(os.fsencode(os.path.normcase(os.path.realpath(path)))))


class History:
    """The steps that led to a ledger's bytes, and those undone since. Use it under the lock."""

    def __init__(self, path: Path, folder: Path) -> None:
        self._path = path
        self._folder = folder
        self.current = read_bytes(path)
        self._done, self._undone = self._load()
        self._catch_up()

    @staticmethod
    def forget(folder: Path) -> None:
        """A new game in an old one's place does not take on its steps."""
        with suppress(OSError):
            (folder / "steps.json").unlink()

    def apply(self, label: str, data: bytes) -> None:
        check_writable(self._path)
        step = Step(label, self._keep(self.current), self._keep(data))
        self._move(data, [*self._done, step], [])

    def undo(self) -> tuple[str, bytes]:
        if not self._done:
            action = Action(
                "command", "remove", when="To take out a round that was added elsewhere"
            )
            raise illegal("nothing-to-undo", "There is no change to undo.", action=action)
        step = self._done[-1]
        data = self._version(step.before, provided=step.after, verb="undo")
        self._move(data, self._done[:-1], [*self._undone, step])
        return step.label, data

    def redo(self) -> tuple[str, bytes]:
        if not self._undone:
            remedy = f"Every earlier version of this ledger is in {self._folder}"
            raise illegal("nothing-to-redo", "Nothing was undone since the last change.", remedy)
        step = self._undone[-1]
        data = self._version(step.after, provided=step.before, verb="redo")
        self._move(data, [*self._done, step], self._undone[:-1])
        return step.label, data

    def _move(self, data: bytes, done: list[Step], undone: list[Step]) -> None:
        # The steps go first. If the ledger then fails to follow, _catch_up notices.
        self._save(done, undone)
        try:
            if read_bytes(self._path) != self.current:
                cause = "Another program changed the file just now. Nothing was changed."
                raise unreadable("changed-meanwhile", cause, "Try again.").at(file=str(self._path))
            write_atomically(self._path, data)
        except Refusal:
            with suppress(Refusal):
                self._save(self._done, self._undone)
            raise

    def _catch_up(self) -> None:
        """Allow for a writer that was killed between saving the steps and saving the ledger."""
        now = _digest(self.current)
        if self._done and self._done[-1].before == now:
            self._undone.append(self._done.pop())
        elif self._undone and self._undone[-1].after == now:
            self._done.append(self._undone.pop())

    def _version(self, digest: str, *, provided: str, verb: str) -> bytes:
        if _digest(self.current) != provided:
            cause = f"The file was changed outside scorekeep, and {verb} would wipe that out."
            remedy = f"Edit the round instead. Earlier versions are in {self._folder}"
            raise illegal("changed-outside", cause, remedy).at(file=str(self._path))
        with suppress(OSError):
            data = (self._folder / f"{digest}.txt").read_bytes()
            if _digest(data) == digest:
                return data
        cause = f"The version to {verb} to is gone or damaged."
        raise unreadable("lost-version", cause, "Edit the round instead.")

    def _keep(self, data: bytes) -> str:
        digest = _digest(data)
        if not (self._folder / f"{digest}.txt").exists():
            write_atomically(self._folder / f"{digest}.txt", data)
        return digest

    def _load(self) -> tuple[list[Step], list[Step]]:
        try:
            steps = json.loads((self._folder / "steps.json").read_bytes())
            return [Step(*step) for step in steps["done"]], [
                Step(*step) for step in steps["undone"]
            ]
        except (OSError, ValueError, KeyError, TypeError):  # a lost history must not stop the game
            return [], []

    def _save(self, done: list[Step], undone: list[Step]) -> None:
        write_atomically(
            self._folder / "steps.json", json.dumps({"done": done, "undone": undone}).encode()
        )


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]
