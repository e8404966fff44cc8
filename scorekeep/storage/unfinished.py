"""Games that must come or go together with a change to a record, even if the writer is killed.

The record's one write decides. Before it, a note says which games must not be there while the
record has certain bytes. Whoever next takes the folder's lock obeys a note that was left.

For a change to many files, the note's own write decides. Their new data is on the disk before it,
so whoever finds the note can finish the change.

From its first write to its last, the writer also leaves its process number, by which its temporary
files can be found.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from scorekeep.model.problems import Refusal, unreadable
from scorekeep.storage.atomic import (
    cannot_write,
    check_writable,
    clear_leftovers_of,
    clear_new_files,
    delete_file,
    put_staged,
    stage_together,
    undisturbed,
    write_atomically,
)
from scorekeep.storage.text import read_bytes

NOTE = ".scorekeep-unfinished"
_WRITER = ".scorekeep-writer"


@contextmanager
def leaving_nothing(folder: Path) -> Iterator[None]:
    """If this is killed, the next command removes its temporary files. Hold the folder's lock."""
    writer = folder / _WRITER
    if os.path.exists(writer):  # an outer block has seen to it
        yield
        return
    try:
        try:
            writer.write_text(str(os.getpid()), "ascii")
        except OSError as error:
            raise cannot_write(folder, error) from None
        yield
    finally:
        with suppress(OSError):
            writer.unlink()


@contextmanager
def absent_if(record: Path, data: bytes, games: Iterable[Path]) -> Iterator[None]:
    """After this, the games are gone if the record has this data. Hold the folder's lock."""
    note = {"record": record.name, "digest": _digest(data), "games": [each.name for each in games]}
    with leaving_nothing(record.parent):
        write_atomically(record.with_name(NOTE), json.dumps(note).encode())
        try:
            yield
        finally:
            _obey_note(record.parent)


def change_together(
    folder: Path,
    files: Mapping[Path, bytes | None],
    last_check: Callable[[], None] | None = None,
) -> None:
    """Write these files, and delete those with None: all or none. Hold the folder's lock.

    `last_check` may still refuse the change, once all its data is on the disk.
    """
    changes = []
    for path, data in files.items():
        check_writable(path)
        name = path.relative_to(folder) if path.is_relative_to(folder) else path
        changes.append({"file": str(name), "before": _digest_of(path), "goes": data is None})
    with leaving_nothing(folder):
        try:
            stage_together(folder, list(files.items()))
            if last_check:
                last_check()
            with undisturbed():
                write_atomically(folder / NOTE, json.dumps({"changes": changes}).encode())
                _obey_note(folder)
        finally:
            if not os.path.exists(folder / NOTE):
                clear_new_files(folder)


def has_note(folder: Path) -> bool:
    """Whether a writer is at work on many files here, or was killed at it."""
    return os.path.exists(folder / NOTE) or os.path.exists(folder / _WRITER)


def settle(folder: Path) -> None:
    """Only the holder of the folder's lock may call this."""
    _obey_note(folder)
    writer = folder / _WRITER
    if os.path.exists(writer):
        clear_new_files(folder)
        with suppress(OSError, ValueError):  # it was killed before it could write its number
            clear_leftovers_of(int(writer.read_bytes()), folder)
        delete_file(writer)


def _obey_note(folder: Path) -> None:
    if not os.path.exists(folder / NOTE):
        return
    with suppress(ValueError, KeyError, TypeError):  # a damaged note deletes nothing
        note = json.loads(read_bytes(folder / NOTE))
        if "changes" in note:
            _finish(folder, note["changes"])
        else:
            _delete_games(folder, note)
    clear_new_files(folder)
    delete_file(folder / NOTE)


def _delete_games(folder: Path, note: Any) -> None:
    record = folder / os.path.basename(note["record"])
    data = read_bytes(record) if os.path.exists(record) else b""
    if _digest(data) == note["digest"]:
        games = (folder / os.path.basename(name) for name in note["games"])
        for game in games:
            if game.suffix == ".toml" and game.is_file():
                delete_file(game)


def _finish(folder: Path, changes: Any) -> None:
    moves: list[tuple[int | None, Path]] = []
    for number, change in enumerate(changes):
        name = Path(change["file"])
        if _digest_of(folder / name) != change["before"]:
            continue  # it is done already, or else someone has edited the file since
        if change["goes"]:
            moves.append((None, folder / name))
        elif not name.is_absolute() and ".." not in name.parts:
            moves.append((number, folder / name))
    try:
        put_staged(folder, moves)
    except Refusal as refusal:
        cause = "This cannot be written, so a change to several games is only partly done."
        remedy = "Close any program that has it open. The next command finishes the change."
        file = refusal.problems[0].place.file
        raise unreadable("partly-done", cause, remedy).at(file=file) from None


def _digest_of(path: Path) -> str | None:
    try:
        return _digest(path.read_bytes())
    except OSError:
        return None


def _digest(data: bytes) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()
