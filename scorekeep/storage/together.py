"""A change to many ledgers, made to all of them or to none."""

import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from scorekeep.model.english import listed
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.storage.atomic import undisturbed
from scorekeep.storage.folder import own_folder
from scorekeep.storage.history import History, changed_meanwhile
from scorekeep.storage.lock import locked


class Rewrite(NamedTuple):
    path: Path
    label: str
    before: bytes
    after: bytes


def apply_together(rewrites: Sequence[Rewrite], in_turn: Iterable[Rewrite]) -> None:
    """All the room is taken first, so a full disk changes nothing. `in_turn` may show progress."""
    own_folder()
    by_folder = {os.path.dirname(os.path.realpath(each.path)): each.path for each in rewrites}
    with ExitStack() as stack:
        for _, path in sorted(by_folder.items()):
            stack.enter_context(locked(path))
        histories, last_steps = {}, []
        for path, label, before, after in in_turn:
            history = histories[path] = History(path)
            if history.current != before:
                raise changed_meanwhile(path)
            last_steps.append(stack.enter_context(history.applying(label, after)))
        with undisturbed():
            for count, finish in enumerate(last_steps):
                try:
                    finish()
                except Refusal as refusal:
                    raise _taken_back(rewrites[:count], histories, refusal) from None


def _taken_back(made: Sequence[Rewrite], histories: dict[Path, History], why: Refusal) -> Refusal:
    for each in made:
        with suppress(Refusal):
            histories[each.path].undo()
    stuck = [str(each.path) for each in made if histories[each.path].current != each.before]
    if not stuck:
        return why
    cause = f"This could not be changed, and the change could not be taken back in {listed(stuck)}."
    refusal = unreadable("partly-done", cause, "Give the same command again, to finish it.")
    return refusal.at(file=why.problems[0].place.file)
