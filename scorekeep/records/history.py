"""A ledger's undo history, kept in the games folder. Each step holds only the text that changed."""

import json
import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from scorekeep.model.problems import Action, Refusal, illegal, unreadable
from scorekeep.records.folder import OWN_FOLDER, games_folder, own_folder, within_games_folder
from scorekeep.referee.steps import Kind, kind_of
from scorekeep.storage.atomic import (
    check_writable,
    delete_file,
    staged,
    write_atomically,
)
from scorekeep.storage.text import read_bytes

Check = Callable[[str, bytes], None]  # may refuse a step, given its label and the bytes to come


class Step(NamedTuple):
    """Everything but the label, the offset and the time is the digest of some bytes."""

    label: str  # "adding round 3"
    before: str
    after: str
    # With no offset, the pieces are the whole versions, as the first release stored them.
    offset: int = 0
    removed: str | None = None
    added: str | None = None
    time: float = 0  # when it was made, in seconds; earlier releases did not say

    @property
    def kind(self) -> Kind | None:
        return kind_of(self.label)

    def backwards(self) -> "Step":
        return self._replace(
            before=self.after, after=self.before, removed=self.added, added=self.removed
        )


class History:
    """The steps that led to a ledger's bytes, and those undone since. Change it under the lock."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.current = self._read()  # empty if the ledger was deleted
        self._folder = _folder_of(path)
        if not self._folder.exists():
            self._take_over_an_old_history()
        self._done, self._undone, unconfirmed = _load(self._folder)
        if unconfirmed:
            self._catch_up(was_undoing=unconfirmed == "undo")

    @property
    def done(self) -> Sequence[Step]:
        return self._done

    @property
    def undone(self) -> Sequence[Step]:
        return self._undone

    def apply(self, label: str, data: bytes) -> None:
        self._move(data, self._with_step(label, data), [])

    def delete(self, label: str) -> None:
        self._move(None, self._with_step(label, b""), [])

    def as_files(self, label: str, data: bytes | None) -> dict[Path, bytes | None]:
        """A change, or with None a deletion, as files that the caller is to write together."""
        steps = _steps_text(self._with_step(label, data or b""), [])
        return {self._path: data, self._folder / "steps.json": steps}

    def _with_step(self, label: str, data: bytes) -> list[Step]:
        check_writable(self._path)
        old = self.current
        start = _shared_length(_lines(old), _lines(data))
        shared_end = _shared_length(reversed(_lines(old[start:])), reversed(_lines(data[start:])))
        step = Step(
            label,
            before=digest(old),
            after=digest(data),
            offset=start,
            removed=self._keep(old[start : len(old) - shared_end]),
            added=self._keep(data[start : len(data) - shared_end]),
            time=time.time(),
        )
        return [*self._done, step]

    def undo(self, check: Check | None = None) -> tuple[str, bytes]:
        if not self._done:
            action = Action("command", "remove", when="To take out a single round")
            remedy = "A new or imported game is taken back by deleting it."
            raise illegal("nothing-to-undo", "There is no change to undo.", remedy, action)
        step = self._done[-1]
        data = self._stepped(self.current, step.backwards(), "undo")
        if check:
            check(step.label, data)
        # A game that is brought back is not deleted again by a stray redo.
        undone = [*self._undone, step] if self.current else []
        self._move(data, self._done[:-1], undone)
        return step.label, data

    def redo(self, check: Check | None = None) -> tuple[str, bytes]:
        if not self._undone:
            remedy = f"The text of every earlier change is in {self._folder}"
            raise illegal("nothing-to-redo", "Nothing was undone since the last change.", remedy)
        step = self._undone[-1]
        data = self._stepped(self.current, step, "redo")
        if check:
            check(step.label, data)
        self._move(data, [*self._done, step], self._undone[:-1])
        return step.label, data

    def earlier(self) -> Iterator[tuple[bytes, Sequence[Step]]]:
        """Each version that undo could reach, latest first, with the steps that led to it."""
        data, steps = self.current, self._done
        with suppress(Refusal):
            while steps:
                data, steps = self._stepped(data, steps[-1].backwards(), "undo"), steps[:-1]
                yield data, steps

    def _stepped(self, start: bytes, step: Step, verb: str) -> bytes:
        if digest(start) != step.before:
            cause = f"The file was changed outside scorekeep, and {verb} would wipe that out."
            remedy = f"Edit the round instead. The text of earlier changes is in {self._folder}"
            raise illegal("changed-outside", cause, remedy).at(file=str(self._path))
        with suppress(OSError):
            old = self._kept(step.removed or step.before)
            new = self._kept(step.added or step.after)
            data = start[: step.offset] + new + start[step.offset + len(old) :]
            if digest(data) == step.after:
                return data
        cause = f"The change to {verb} is gone or damaged."
        raise unreadable("lost-version", cause, "Edit the round instead.")

    def _move(self, data: bytes | None, done: list[Step], undone: list[Step]) -> None:
        """None deletes the ledger."""
        # The steps go first. If the ledger then fails to follow, _catch_up notices.
        move = "undo" if len(done) < len(self._done) else "change"
        _save(self._folder, done, undone, unconfirmed=move)
        deleting = nullcontext(partial(delete_file, self._path))
        try:
            with deleting if data is None else staged(self._path, data) as last_step:
                if self._read() != self.current:
                    raise changed_meanwhile(self._path)
                last_step()
                self.current = data or b""
                self._done = done
                self._undone = undone
        finally:
            with suppress(Refusal):
                _save(self._folder, self._done, self._undone)

    def _catch_up(self, *, was_undoing: bool) -> None:
        """Allow for a writer that was killed between saving the steps and saving the ledger."""
        now = digest(self.current)
        # When one step cancels the one before, the bytes alone do not say which way it was going.
        if not was_undoing and self._done and self._done[-1].before == now:
            self._undone.append(self._done.pop())
        elif self._undone and self._undone[-1].after == now:
            self._done.append(self._undone.pop())

    def _take_over_an_old_history(self) -> None:
        """The first release named a history after the ledger's full path, which may change."""
        own = self._folder.with_name(_name_for(Path(os.path.realpath(self._path))))
        candidates = [own] if own.exists() else _old_histories(self._folder.parent)
        for folder in candidates:
            done, undone, _ = _load(folder)
            now = digest(self.current)
            follows_last_step = bool(done) and done[-1].after == now
            precedes_undone_step = bool(undone) and undone[-1].before == now
            if folder == own or follows_last_step or precedes_undone_step:
                with suppress(OSError):
                    shutil.copytree(folder, self._folder, ignore=shutil.ignore_patterns("lock"))
                return

    def _read(self) -> bytes:
        return read_bytes(self._path) if os.path.lexists(self._path) else b""

    def _kept(self, name: str) -> bytes:
        return (self._folder / f"{name}.txt").read_bytes()

    def _keep(self, data: bytes) -> str:
        file = own_folder("history", self._folder.name) / f"{digest(data)}.txt"
        if not file.exists():
            write_atomically(file, data)
        return file.stem


def changed_meanwhile(path: Path) -> Refusal:
    cause = "Another program changed the file just now. Nothing was changed."
    return unreadable("changed-meanwhile", cause, "Try again.").at(file=str(path))


def start_history(path: Path) -> None:
    """A new game in an old one's place does not take on its steps."""
    with suppress(Refusal):
        _save(_folder_of(path), [], [])


def has_history(path: Path) -> bool:
    return _folder_of(path).exists()


def steps_of(path: Path) -> list[Step]:
    """Those that led to the ledger, for a reader who need not know that it is still the same."""
    done, _, _ = _load(_folder_of(path))
    return done


def key_of(path: Path) -> str:
    """A short name for a ledger, which gives nothing away."""
    return _folder_of(path).name


def was_deleted(path: Path) -> bool:
    done, _, _ = _load(_folder_of(path))
    return not os.path.lexists(path) and bool(done) and done[-1].after == digest(b"")


def deleted_ledgers() -> Iterator[tuple[str, bytes]]:
    """The key of each, and its bytes when it was deleted."""
    for folder in sorted((games_folder() / OWN_FOLDER / "history").glob("*")):
        done, _, _ = _load(folder)
        if done and done[-1].after == digest(b""):
            with suppress(OSError):
                yield folder.name, (folder / f"{done[-1].before}.txt").read_bytes()


def _folder_of(path: Path) -> Path:
    # A name within the games folder still holds when that folder is moved.
    name = _name_for(within_games_folder(Path(os.path.realpath(path))))
    return games_folder() / OWN_FOLDER / "history" / name


@cache  # no new ones are made, and a renaming would look for them once for each game
def _old_histories(folder: Path) -> list[Path]:
    return [lock.parent for lock in folder.glob("*/lock")]


def _name_for(path: Path) -> str:
    return digest(os.fsencode(os.path.normcase(path)))


def _load(folder: Path) -> tuple[list[Step], list[Step], str]:
    try:
        steps = json.loads((folder / "steps.json").read_bytes())
        done = [Step(*step) for step in steps["done"]]
        undone = [Step(*step) for step in steps["undone"]]
        return done, undone, steps.get("unconfirmed", "")
    except (OSError, ValueError, KeyError, TypeError):  # a lost history must not stop the game
        return [], [], ""


def _save(folder: Path, done: list[Step], undone: list[Step], *, unconfirmed: str = "") -> None:
    steps = _steps_text(done, undone, unconfirmed)
    write_atomically(own_folder("history", folder.name) / "steps.json", steps)


def _steps_text(done: list[Step], undone: list[Step], unconfirmed: str = "") -> bytes:
    return json.dumps({"done": done, "undone": undone, "unconfirmed": unconfirmed}).encode()


def _lines(data: bytes) -> list[bytes]:
    return data.splitlines(keepends=True)


def _shared_length(one: Iterable[bytes], other: Iterable[bytes]) -> int:
    """In bytes, of the lines before the first that differs."""
    length = 0
    for line, other_line in zip(one, other, strict=False):
        if line != other_line:
            break
        length += len(line)
    return length


def digest(data: bytes) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()[:24]
