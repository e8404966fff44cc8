"""The steps by which a file is written: whole or not at all, and on the disk before we say so."""

import os
import signal
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from scorekeep.model.problems import Refusal, unreadable
from scorekeep.storage.digests import random_name

TEMPORARY = ".scorekeep-tmp"
_RETRIES = 20
_STOPS = ("SIGINT", "SIGBREAK", "SIGHUP", "SIGTERM")  # no system has all four


def write_atomically(path: Path, data: bytes) -> None:
    """For a file that is no part of the records, such as an export."""
    check_writable(path)
    target = Path(os.path.realpath(path))  # os.replace would put a file in a symlink's place
    temporary = target.with_name(f".{random_name()}{TEMPORARY}")
    try:
        with writing(path):
            write_beside(target, temporary, data)
            flush_file(temporary)
        replace_file(temporary, target)
    finally:
        with suppress(OSError):
            temporary.unlink()
    flush_folders([target.parent])


def write_beside(target: Path, temporary: Path, data: bytes, *, private: bool = False) -> None:
    """With the permissions of the file whose place it is to take, unless it is private."""
    mode = 0o600 if private else 0o666
    with open(temporary, "xb", opener=partial(os.open, mode=mode)) as file:
        if not private:
            _copy_permissions(target, temporary)
        file.write(data)


def replace_file(new: Path, target: Path) -> None:
    with writing(target):
        _patiently(os.replace, new, target)


def flush_file(path: Path) -> None:
    with open(path, "r+b") as file:
        _flush_to_disk(file.fileno())


@contextmanager
def undisturbed(stops: Sequence[str] = _STOPS) -> Iterator[None]:
    """Hold back Ctrl-C, a closed terminal and a request to stop, until the block is done."""
    # A signal mask would not do: Windows has none, and elsewhere it covers only one thread.
    held: list[int] = []
    usual_handlers = {}
    try:
        with suppress(ValueError):  # this is not the main thread, which alone is interrupted
            for number in _signals_called(stops):
                usual_handlers[number] = signal.signal(number, lambda got, _: held.append(got))
        yield
    finally:
        for number, handler in reversed(usual_handlers.items()):
            signal.signal(number, handler)
        for number in held:
            signal.raise_signal(number)


def _signals_called(names: Sequence[str]) -> list[int]:
    if sys.platform == "emscripten":  # a browser sends none
        return []
    return [getattr(signal, name) for name in names if hasattr(signal, name)]


def delete_file(path: Path) -> None:
    with writing(path):
        _patiently(os.unlink, path)


def check_folder_writable(path: Path) -> None:
    """A deletion writes nothing beforehand, so it would fail only once a change was half made."""
    folder = path.parent
    if folder.is_dir() and not _is_writable(folder):
        refusal = unreadable("read-only", "The folder is read-only.", "Make it writable first.")
        raise refusal.at(file=str(folder))


def _is_writable(path: Path) -> bool:
    return bool(path.stat().st_mode & 0o222) and os.access(path, os.W_OK)


def check_writable(path: Path) -> None:
    """os.replace would overwrite a read-only file or a device, and root may write to anything."""
    if not os.path.exists(path):
        return
    if not os.path.isfile(path):
        refusal = unreadable("unwritable", "This is a folder or a device.", "Name a file.")
    elif not _is_writable(path):
        refusal = unreadable("read-only", "The file is read-only.", "Make it writable first.")
    else:
        return
    raise refusal.at(file=str(path))


def cannot_write(path: Path, error: OSError) -> Refusal:
    cause = f"This cannot be written: {error.strerror or error}. Nothing was changed."
    if isinstance(error, PermissionError):  # as Windows says of a file that is open elsewhere
        remedy = "Close any other program that has it open, and check that you may write there."
    elif isinstance(error, FileNotFoundError | NotADirectoryError):
        remedy = "Check that the folder exists."
    else:
        remedy = "Check the path, and that the disk has room and can be written."
    return unreadable("unwritable", cause, remedy).at(file=str(path))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise cannot_write(path, error) from None


def _patiently(step: Callable[..., None], *paths: Path) -> None:
    """Windows refuses to replace or delete a file while the board is reading it."""
    for _ in range(_RETRIES):
        with suppress(PermissionError):
            return step(*paths)
        time.sleep(0.05)
    return step(*paths)


def _copy_permissions(old: Path, new: Path) -> None:
    with suppress(FileNotFoundError):
        status = old.stat()
        if hasattr(os, "chown"):
            with suppress(OSError):
                os.chown(new, status.st_uid, status.st_gid)
        with suppress(OSError):  # a FAT drive or a network share may have no modes to keep
            new.chmod(stat.S_IMODE(status.st_mode))


def _flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # a network drive cannot do it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def flush_folders(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):  # Windows cannot open a folder, and has no need to
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                _flush_to_disk(descriptor)
            finally:
                os.close(descriptor)
