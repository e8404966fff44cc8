"""A game's undo history. It goes by the game's id. A step holds only the text that changed."""

import json
import os
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, Self

from scorekeep.model.problems import Action, illegal, unreadable
from scorekeep.referee.steps import Kind, Step
from scorekeep.storage.digests import digest
from scorekeep.storage.transaction import OWN_FOLDER

FOLDER = os.path.join(OWN_FOLDER, "undo")
_LISTS = ("done", "undone", "dropped")


class Patch(NamedTuple):
    step: Step
    time: float  # when it was made, in seconds; 0 if that is not known
    before: str  # the digest of the ledger's body
    after: str
    offset: int = 0
    removed: str = ""
    added: str = ""

    @classmethod
    def between(cls, old: str, new: str, step: Step) -> Self:
        start = _shared_length(_lines(old), _lines(new))
        end = _shared_length(reversed(_lines(old[start:])), reversed(_lines(new[start:])))
        removed, added = old[start : len(old) - end], new[start : len(new) - end]
        return cls(step, time.time(), body_digest(old), body_digest(new), start, removed, added)

    def backwards(self) -> Self:
        return self._replace(
            before=self.after, after=self.before, removed=self.added, added=self.removed
        )

    def applied_to(self, body: str, verb: str, file: Path) -> str:
        """The history is in that file."""
        if body_digest(body) != self.before:
            cause = f"The file was changed outside scorekeep, and {verb} would wipe that out."
            remedy = f"Edit the round instead. The text of earlier changes is in {file}"
            raise illegal("changed-outside", cause, remedy)
        changed = body[: self.offset] + self.added + body[self.offset + len(self.removed) :]
        if body_digest(changed) != self.after:
            cause = f"The change to {verb} is gone or damaged."
            raise unreadable("lost-version", cause, "Edit the round instead.")
        return changed


class History(NamedTuple):
    done: tuple[Patch, ...] = ()
    undone: tuple[Patch, ...] = ()  # the next to redo is last
    dropped: tuple[Patch, ...] = ()  # undone, and then another change was made
    started: str = ""  # the game's moment with its time zone, unless it was given another date

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            lists = json.loads(data)
            done, undone, dropped = (tuple(_patch(*each) for each in lists[key]) for key in _LISTS)
            return cls(done, undone, dropped, str(lists["started"]))
        except (ValueError, KeyError, TypeError):  # a damaged history must not stop the game
            return cls()

    def as_bytes(self) -> bytes:
        return json.dumps(self._asdict()).encode()

    def then(self, patch: Patch) -> "History":
        return History((*self.done, patch), (), self.dropped + self.undone, self.started)

    def undo(self) -> tuple[Patch, "History"]:
        """The patch to apply, and the history after it."""
        if not self.done:
            action = Action("command", "remove", when="To take out a single round")
            remedy = "A new or imported game is taken back by deleting it."
            raise illegal("nothing-to-undo", "There is no change to undo.", remedy, action)
        last = self.done[-1]
        return last.backwards(), self._replace(done=self.done[:-1], undone=(*self.undone, last))

    def redo(self, file: Path) -> tuple[Patch, "History"]:
        if not self.undone:
            remedy = f"The text of every earlier change is in {file}"
            raise illegal("nothing-to-redo", "Nothing was undone since the last change.", remedy)
        last = self.undone[-1]
        return last, self._replace(done=(*self.done, last), undone=self.undone[:-1])


def history_file(top: Path, game_id: str) -> Path:
    return top / FOLDER / f"{game_id}.json"


def body_digest(body: str) -> str:
    return digest(body.encode())


def _patch(step: Any, when: float, before: str, after: str, offset: int, *texts: str) -> Patch:
    kind, round_, names = step
    removed, added = map(str, texts)
    made = Step(Kind(kind), int(round_), tuple(names))
    return Patch(made, float(when), before, after, int(offset), removed, added)


def _lines(text: str) -> list[str]:
    return text.splitlines(keepends=True)


def _shared_length(one: Iterable[str], other: Iterable[str]) -> int:
    """Of the lines before the first that differs."""
    length = 0
    for line, other_line in zip(one, other, strict=False):
        if line != other_line:
            break
        length += len(line)
    return length
