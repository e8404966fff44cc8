"""The one way that the records change: many files at once, all of them or none.

1. A journal lists the files. Each one's new data is put on the disk beside it.
2. The journal is renamed. That one step decides the change.
3. The new files take their names, which needs no more room, and the journal is deleted.

After a kill, whoever next takes the lock finds the journal. By its name, they either finish the
change or clear it away.
"""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from scorekeep.model.problems import Refusal, unreadable
from scorekeep.storage import atomic
from scorekeep.storage.digests import digest, random_name

OWN_FOLDER = ".scorekeep"
_UNDECIDED = os.path.join(OWN_FOLDER, "undecided-change.json")
_DECIDED = os.path.join(OWN_FOLDER, "decided-change.json")


class Write(NamedTuple):
    before: bytes | None  # None if there is no such file
    after: bytes | None
    is_private: bool = False


class _Move(NamedTuple):
    """A line of the journal."""

    file: str  # from the top folder if it lies there, so that the folder can be moved
    temporary: str | None  # the name of the new data beside it; None if it is to be deleted
    before: str | None  # a digest


def commit(top: Path, writes: Mapping[Path, Write]) -> None:
    """Hold the top folder's lock. No path may lead through a link."""
    # The owner's files go first, since another program may have one of those open.
    paths = sorted(writes, key=lambda path: is_own(top, path))
    moves = [_move_for(top, path, writes[path]) for path in paths]
    if not moves:
        return
    try:
        with atomic.writing(top / OWN_FOLDER):
            (top / _UNDECIDED).write_text(json.dumps(moves), "ascii")
        _stage(top, moves, [writes[path] for path in paths])
        with atomic.undisturbed():
            for move in moves:
                _check_unchanged(top, move)
            atomic.replace_file(top / _UNDECIDED, top / _DECIDED)
            atomic.flush_folders([top / OWN_FOLDER])
            _begin(top, moves[0])
            _finish(top, moves)
    finally:
        _clear_away(top)


def is_own(top: Path, path: Path) -> bool:
    """Whether it is one of the program's files, and not one of the owner's."""
    return str(path).startswith(f"{top / OWN_FOLDER}{os.sep}")


def is_unfinished(top: Path) -> bool:
    """Whether a writer is at work here, or was killed at it."""
    return any(os.path.exists(os.path.join(top, name)) for name in (_UNDECIDED, _DECIDED))


def recover(top: Path) -> None:
    """Hold the top folder's lock."""
    _clear_away(top)
    if os.path.exists(top / _DECIDED):
        _finish(top, _moves_in(top / _DECIDED))


def changed_meanwhile(path: Path) -> Refusal:
    cause = "Another program changed the file just now. Nothing was changed."
    return unreadable("changed-meanwhile", cause, "Try again.").at(file=str(path))


def _move_for(top: Path, path: Path, write: Write) -> _Move:
    atomic.check_writable(path)
    atomic.check_folder_writable(path)
    return _Move(
        file=str(path).removeprefix(f"{top}{os.sep}"),
        temporary=None if write.after is None else f".{random_name()}{atomic.TEMPORARY}",
        before=None if write.before is None else digest(write.before),
    )


def _stage(top: Path, moves: Sequence[_Move], writes: Sequence[Write]) -> None:
    staged = {}
    for move, write in zip(moves, writes, strict=True):
        if move.temporary and write.after is not None:
            path = top / move.file
            with atomic.writing(path):
                if is_own(top, path):
                    path.parent.mkdir(parents=True, exist_ok=True)
                staged[path] = path.with_name(move.temporary)
                atomic.write_beside(path, staged[path], write.after, private=write.is_private)
    staged[top / OWN_FOLDER] = top / _UNDECIDED
    for path, file in staged.items():  # flushing them together is much quicker than one by one
        with atomic.writing(path):
            atomic.flush_file(file)


def _make(top: Path, move: _Move) -> None:
    path = top / move.file
    if not move.temporary:
        atomic.delete_file(path)
    elif os.path.exists(path.with_name(move.temporary)):
        atomic.replace_file(path.with_name(move.temporary), path)


def _begin(top: Path, first: _Move) -> None:
    """Until a file has changed, it is not too late to refuse."""
    try:
        _check_unchanged(top, first)
        _make(top, first)
    except Refusal:
        with _too_late_to_refuse():
            atomic.replace_file(top / _DECIDED, top / _UNDECIDED)
        raise


def _finish(top: Path, moves: Sequence[_Move]) -> None:
    with _too_late_to_refuse():
        for move in moves:
            if _is_unchanged(top, move):  # or else it is done already, or was edited since
                _make(top, move)
    atomic.flush_folders({(top / move.file).parent for move in moves})
    _forget(top, moves, top / _DECIDED)


@contextmanager
def _too_late_to_refuse() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        cause = "This cannot be written just now, so a change is only partly done."
        remedy = "Close any program that has it open. The next command finishes the change."
        file = refusal.problems[0].place.file
        raise unreadable("partly-done", cause, remedy).at(file=file) from None


def _clear_away(top: Path) -> None:
    if os.path.exists(top / _UNDECIDED):
        _forget(top, _moves_in(top / _UNDECIDED), top / _UNDECIDED)


def _forget(top: Path, moves: Sequence[_Move], journal: Path) -> None:
    beside = ((top / move.file, move.temporary) for move in moves)
    temporaries = [path.with_name(name) for path, name in beside if name]
    for file in [*temporaries, journal]:
        with suppress(OSError):
            file.unlink()


def _moves_in(journal: Path) -> list[_Move]:
    try:
        return [_Move(*each) for each in json.loads(journal.read_bytes())]
    except (OSError, ValueError, TypeError):  # it was cut short, so nothing else was written
        return []


def _check_unchanged(top: Path, move: _Move) -> None:
    if not _is_unchanged(top, move):  # an editor takes no lock
        raise changed_meanwhile(top / move.file)


def _is_unchanged(top: Path, move: _Move) -> bool:
    path = top / move.file
    with atomic.writing(path):  # a file that another program holds may yet be unchanged
        try:
            return digest(path.read_bytes()) == move.before
        except OSError:
            if move.before is not None and os.path.isfile(path):
                raise
    return move.before is None
