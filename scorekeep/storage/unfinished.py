"""Games that must come or go together with a change to a record, even if the writer is killed.

The record's one write decides. Before it, a note says which games must not be there while the
record has certain bytes. Whoever next takes the folder's lock obeys a note that was left.
"""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scorekeep.storage.atomic import clear_new_files, delete_file, write_atomically
from scorekeep.storage.text import read_bytes

NOTE = ".scorekeep-unfinished"


@contextmanager
def absent_if(record: Path, data: bytes, games: Iterable[Path]) -> Iterator[None]:
    """After this, the games are gone if the record has this data. Hold the folder's lock."""
    note = {"record": record.name, "digest": _digest(data), "games": [each.name for each in games]}
    write_atomically(record.with_name(NOTE), json.dumps(note).encode())
    try:
        yield
    finally:
        settle(record.parent)


def has_note(folder: Path) -> bool:
    return os.path.exists(folder / NOTE)


def settle(folder: Path) -> None:
    """Only the holder of the folder's lock may call this."""
    if not has_note(folder):
        return
    with suppress(ValueError, KeyError, TypeError):  # a damaged note deletes nothing
        note = json.loads(read_bytes(folder / NOTE))
        record = folder / os.path.basename(note["record"])
        data = read_bytes(record) if os.path.exists(record) else b""
        if _digest(data) == note["digest"]:
            games = (folder / os.path.basename(name) for name in note["games"])
            for game in games:
                if game.suffix == ".toml" and game.is_file():
                    delete_file(game)
    clear_new_files(folder)
    delete_file(folder / NOTE)


def _digest(data: bytes) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()
