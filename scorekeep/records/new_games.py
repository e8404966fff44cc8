"""New ledgers on disk. None ever takes the place of a file."""

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import filterfalse
from pathlib import Path

from scorekeep.model.problems import Refusal, unreadable
from scorekeep.records.folder import fresh_paths, games_folder, own_folder
from scorekeep.records.history import History, has_history, start_history, was_deleted
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.steps import Kind
from scorekeep.storage.atomic import write_atomically
from scorekeep.storage.lock import locked, one_turn
from scorekeep.storage.record_names import RECORD_NAMES, not_a_game
from scorekeep.storage.text import check_size
from scorekeep.storage.writer import ledger_text


def write_new_ledger(ledger: Ledger, path: Path | None, data: bytes | None = None) -> Path:
    """Write a ledger at the path, or else under a new name in the games folder.

    `data` is the ledger's own text, if it has one already.
    """
    data = data or ledger_text(ledger).encode()
    own_folder()
    if path and _is_kept_for_a_record(path):
        raise not_a_game(path)
    # A deleted game keeps its name, so that it can still be brought back.
    candidates = [path] if path else filterfalse(was_deleted, fresh_paths(ledger))
    for candidate in candidates:
        check_size(data, candidate)
        with locked(candidate):
            if was_deleted(candidate):  # by way of that game, so that undo still leads to it
                history = History(candidate)
                history.undo()
                try:
                    history.apply(Kind.STARTING.label("in the place of a deleted one"), data)
                except Refusal:
                    history.delete(Kind.DELETING.label())
                    raise
                return candidate
            if not os.path.lexists(candidate):
                write_atomically(candidate, data)
                start_history(candidate)
                return candidate
    cause = "The file is there already, and a new game never overwrites one."
    raise unreadable("file-exists", cause, "Name another file.").at(file=str(path))


def _is_kept_for_a_record(path: Path) -> bool:
    real = Path(os.path.realpath(path))
    is_at_the_top = real.parent == Path(os.path.realpath(games_folder()))
    return is_at_the_top and real.name.lower() in RECORD_NAMES and not os.path.lexists(real)


def starting_games() -> AbstractContextManager[None]:
    """Within this, nobody else adds a game to the games folder, or changes one there."""
    own_folder()
    return one_turn(games_folder() / "new")


def with_fresh_names(ledgers: Iterable[Ledger]) -> Iterator[tuple[Path, bytes]]:
    """For each, a free path in the games folder and its text. Only within starting_games()."""
    names: dict[Path, Iterator[Path]] = {}  # by the first name, so that none is tried twice
    taken: set[Path] = set()

    def is_taken(path: Path) -> bool:
        return path in taken or os.path.lexists(path) or was_deleted(path)

    for ledger in ledgers:
        first_name = next(fresh_paths(ledger))
        candidates = names.setdefault(first_name, fresh_paths(ledger))
        path = next(filterfalse(is_taken, candidates))
        taken.add(path)
        if has_history(path):
            start_history(path)
        yield path, ledger_text(ledger.with_dealers_stated()).encode()
