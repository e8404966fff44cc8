"""A change to many files, made to all of them or to none."""

import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scorekeep.records.folder import as_current, games_folder
from scorekeep.records.history import History, changed_meanwhile, digest
from scorekeep.referee.steps import Kind
from scorekeep.storage.lock import locked, one_turn
from scorekeep.storage.text import read_bytes
from scorekeep.storage.unfinished import NOTE, change_together, leaving_nothing


class Rewrite(NamedTuple):
    path: Path
    label: str
    before: bytes
    after: bytes


def apply_together(rewrites: Sequence[Rewrite], in_turn: Iterable[Rewrite]) -> None:
    """All the room is taken first, so a full disk changes nothing. `in_turn` may show progress."""
    folder = games_folder()
    # A ledger in a subfolder, or behind a link, has its own folder's lock.
    by_folder = {os.path.dirname(os.path.realpath(each.path)): each.path for each in rewrites}
    with one_turn(folder / NOTE), ExitStack() as stack:
        for _, path in sorted(by_folder.items()):
            stack.enter_context(locked(path))
        with leaving_nothing(folder):
            files: dict[Path, bytes | None] = {}
            for rewrite in in_turn:
                files |= History(rewrite.path).as_files(rewrite.label, rewrite.after)
            change_together(folder, files, partial(_check_unchanged, rewrites))


def take_back_game(path: Path, seen: str, *, current: Path) -> None:
    """Delete a game of the games folder, and make another one current in its place.

    `seen` is the digest of the ledger that is meant, since an editor takes no lock.
    """
    with locked(path):
        history = History(path)
        if digest(history.current) != seen:
            raise changed_meanwhile(path)
        # The current game changes first, so that no page is shown a deleted one.
        files = dict([as_current(current)]) | history.as_files(Kind.DELETING.label(), None)
        change_together(games_folder(), files)


def _check_unchanged(rewrites: Iterable[Rewrite]) -> None:
    """An editor takes no lock."""
    for rewrite in rewrites:
        if read_bytes(rewrite.path) != rewrite.before:
            raise changed_meanwhile(rewrite.path)
