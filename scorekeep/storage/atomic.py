"""The one way that a file is written: whole or not at all, and on the disk before we say so."""

import errno
import glob
import os
import shutil
import signal
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from scorekeep.model.problems import Refusal, unreadable

_SUFFIX = ".scorekeep-tmp"
_WAITING = f".new{_SUFFIX}"
_RETRIES = 20
_STOPS = ("SIGINT", "SIGBREAK", "SIGHUP", "SIGTERM")  # no system has all four


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """A private file can be read by its owner only."""
    with staged(path, data, private=private) as put_in_place:
        put_in_place()


@contextmanager
def staged(path: Path, data: bytes, *, private: bool = False) -> Iterator[Callable[[], None]]:
    """Put the data on the disk, and give the last step, which needs no more room."""
    check_writable(path)
    target = Path(os.path.realpath(path))  # os.replace would put a file in a symlink's place
    temporary = target.with_name(f"{_prefix(target)}{os.getpid()}-{os.urandom(4).hex()}{_SUFFIX}")
    mode = 0o600 if private else 0o666

    def put_in_place() -> None:
        with _writing(path):
            _patiently(os.replace, temporary, target)
        _flush_folder(target.parent)

    try:
        with _writing(path), open(temporary, "xb", opener=partial(os.open, mode=mode)) as file:
            if not private:
                _copy_permissions(target, temporary)
            file.write(data)
            file.flush()
            _flush_to_disk(file.fileno())
        yield put_in_place
    finally:
        with suppress(OSError):
            temporary.unlink()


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


def create_together(folder: Path, files: Iterable[tuple[Path, bytes]]) -> list[Path]:
    """New files in a folder, all or none. None has its name until all are on the disk."""
    waiting = folder / _WAITING
    named = []
    path = folder  # what an error is blamed on
    try:
        clear_new_files(folder)  # what a killed writer left
        waiting.mkdir()
        paths = []
        for path, data in files:
            (waiting / path.name).write_bytes(data)
            paths.append(path)
        for path in paths:  # flushing them together is much quicker than after each write
            with open(waiting / path.name, "r+b") as file:
                _flush_to_disk(file.fileno())
        with undisturbed():
            for path in paths:
                named.append(path)
                _patiently(os.replace, waiting / path.name, path)
            named = []
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        for path in named:
            path.unlink(missing_ok=True)
        clear_new_files(folder)
    _flush_folder(folder)
    return paths


def stage_together(folder: Path, files: Sequence[tuple[Path, bytes | None]]) -> None:
    """Put each file's data on the disk, under its number in the list, for put_staged."""
    waiting = folder / _WAITING
    path = folder  # what an error is blamed on
    try:
        clear_new_files(folder)
        waiting.mkdir()
        for number, (path, data) in enumerate(files):
            if data is not None:
                (waiting / str(number)).write_bytes(data)
                _copy_permissions(path, waiting / str(number))
        for staged_file in waiting.iterdir():
            with open(staged_file, "r+b") as file:
                _flush_to_disk(file.fileno())
    except OSError as error:
        raise cannot_write(path, error) from None
    _flush_folder(waiting)


def put_staged(folder: Path, moves: Iterable[tuple[int | None, Path]]) -> None:
    """Give staged files their names, and delete those with no number. It needs no more room."""
    parents = set()
    for number, path in moves:
        with _writing(path), suppress(FileNotFoundError):  # an earlier try got this far
            if number is None:
                parents.add(path.parent)
                _patiently(os.unlink, path)
            else:
                target = Path(os.path.realpath(path))  # a link stays a link
                parents.add(target.parent)
                _move(folder / _WAITING / str(number), target)
    for parent in parents:
        _flush_folder(parent)


def _move(staged_file: Path, target: Path) -> None:
    try:
        _patiently(os.replace, staged_file, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        # A link leads to another disk, so the data has to be written there.
        clear_leftovers(target)
        write_atomically(target, staged_file.read_bytes())


def clear_new_files(folder: Path) -> None:
    """Those that never got their names."""
    shutil.rmtree(folder / _WAITING, ignore_errors=True)


def delete_file(path: Path) -> None:
    with _writing(path):
        _patiently(os.unlink, path)
    _flush_folder(path.parent)


def check_writable(path: Path) -> None:
    """os.replace would overwrite a read-only file or a device, and root may write to anything."""
    if not os.path.exists(path):
        return
    if not os.path.isfile(path):
        refusal = unreadable("unwritable", "This is a folder or a device.", "Name a file.")
    elif not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        refusal = unreadable("read-only", "The file is read-only.", "Make it writable first.")
    else:
        return
    raise refusal.at(file=str(path))


def clear_leftovers(path: Path) -> None:
    """Remove what a killed writer left. Only the holder of the file's lock may call this."""
    target = Path(os.path.realpath(path))
    with suppress(OSError):
        for leftover in target.parent.glob(f"{glob.escape(_prefix(target))}*{_SUFFIX}"):
            leftover.unlink()


def clear_leftovers_of(process: int, folder: Path) -> None:
    """Remove what one killed writer left, in a folder and all its subfolders."""
    with suppress(OSError):
        for leftover in folder.rglob(f".*.{process}-*{_SUFFIX}"):
            leftover.unlink()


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
def _writing(path: Path) -> Iterator[None]:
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


def _prefix(target: Path) -> str:
    if len(os.fsencode(target.name)) < 200:
        return f".{target.name}."
    return f".{target.name[-50:]}."  # a file's name has at most 255 bytes


def _copy_permissions(old: Path, new: Path) -> None:
    with suppress(FileNotFoundError):
        status = old.stat()
        if hasattr(os, "chown"):
            with suppress(OSError):
                os.chown(new, status.st_uid, status.st_gid)
        with suppress(PermissionError):  # a FAT drive has no modes to keep
            new.chmod(stat.S_IMODE(status.st_mode))


def _flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # a network drive cannot do it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _flush_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and has no need to
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush_to_disk(descriptor)
        finally:
            os.close(descriptor)
