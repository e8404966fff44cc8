"""The text of deleted ledgers, by the paths that they had, so that `undo` can bring them back."""

import os
from pathlib import Path

from scorekeep.records.folder import GamesFolder
from scorekeep.storage.digests import digest


def key_of(folder: GamesFolder, path: Path) -> str:
    return digest(os.fsencode(os.path.normcase(folder.name_of(folder.store.resolved(path)))))


def has(folder: GamesFolder, path: Path) -> bool:
    return bool(_texts(folder, key_of(folder, path)))


def was_deleted(folder: GamesFolder, path: Path) -> bool:
    return not folder.store.exists(path) and has(folder, path)


def put(folder: GamesFolder, key: str, data: bytes) -> None:
    # A broken ledger need not be text at all.
    folder.remember(_name(key), [*_texts(folder, key), data.decode(errors="surrogateescape")])


def take(folder: GamesFolder, path: Path) -> bytes:
    """The last that was deleted at this path."""
    key = key_of(folder, path)
    *earlier, last = _texts(folder, key)
    folder.remember(_name(key), earlier or None)
    return last.encode(errors="surrogateescape")


def _texts(folder: GamesFolder, key: str) -> list[str]:
    stored = folder.recall(_name(key))
    return list(map(str, stored)) if isinstance(stored, list) else []


def _name(key: str) -> str:
    return f"deleted/{key}"
