"""A folder's files. Within a change, they read as if its writes had been made already."""

import os
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import MappingProxyType

from scorekeep.model.problems import Refusal
from scorekeep.storage import transaction
from scorekeep.storage.atomic import check_writable, writing
from scorekeep.storage.lock import locked
from scorekeep.storage.text import check_size, missing_file, read_bytes
from scorekeep.storage.transaction import OWN_FOLDER, Write

_Stamps = dict[str, list[int] | None]
_CLOSE_TOGETHER = 0.1  # seconds


@dataclass
class _Change:
    """A change that is being gathered. Its paths lead through no link."""

    locks: ExitStack
    locked_folders: set[Path] = field(default_factory=set)
    first_seen: dict[Path, bytes | None] = field(default_factory=dict)
    writes: dict[Path, Write] = field(default_factory=dict)
    afterwards: list[Callable[[], None]] = field(default_factory=list)


_under_way: ContextVar[Mapping[Path, _Change]] = ContextVar(
    "under_way", default=MappingProxyType({})
)


class Store:
    """Threads can share one. Each has its own change."""

    def __init__(self, top: Path) -> None:
        self.top = top
        self._real_top = real(top)
        self._pretended: dict[Path, Write] = {}
        self._last_listing: tuple[_Stamps, list[str]] = {}, []

    def read(self, path: Path) -> bytes | None:
        """None if there is no such file."""
        if self.writes and (write := self.writes.get(self.resolved(path))):
            return write.after
        data = self._saved(path)
        if change := self._change:
            change.first_seen.setdefault(self.resolved(path), data)
        return data

    def read_existing(self, path: Path) -> bytes:
        data = self.read(path)
        if data is None:
            raise missing_file(path)
        return data

    def exists(self, path: Path) -> bool:
        if self.writes and (write := self.writes.get(self.resolved(path))):
            return write.after is not None
        return self._is_saved(path)

    def names(self) -> list[str]:
        """Those of the .toml files that are not hidden, from the top."""
        if not self.writes:
            return self._saved_names()
        names = set(self._saved_names())
        for name, write in self.writes_by_name().items():
            if write.after is None:
                names.discard(name)
            elif name.lower().endswith(".toml") and not re.search(r"(?:^|/)\.", name):
                names.add(name)
        return sorted(names)

    def is_no_file(self, path: Path) -> bool:
        """Whether it is a folder or a device, which could keep a reader waiting for ever."""
        return self._is_saved(path) and os.path.exists(path) and not os.path.isfile(path)

    def files_in(self, folder: Path) -> list[Path]:
        """Those that are on the disk."""
        with suppress(OSError):
            return [folder / name for name in sorted(os.listdir(folder))]
        return []

    def stamp(self, name: str) -> list[int] | None:
        """A value that differs once the file has changed. None if there is no sure way to tell."""
        return _stamp_of(f"{self.top}/{name}")

    def name_of(self, path: str | Path) -> str | None:
        """How the records name a file. None if it lies elsewhere."""
        # The file's own name is not resolved, since a link in the folder is one of its files.
        path = Path(path)
        return self._name_of_real(real(path.parent) / path.name) or self._name_of_real(real(path))

    @property
    def writes(self) -> Mapping[Path, Write]:
        """Those that are not on the disk yet."""
        return self._change.writes if self._change else self._pretended

    def writes_by_name(self) -> dict[str, Write]:
        named = ((self._name_of_real(path), write) for path, write in self.writes.items())
        return {name: write for name, write in named if name}

    def write(self, path: Path, data: bytes | None, *, private: bool = False) -> None:
        """Only within a change. None deletes the file. Only its owner can read a private one."""
        assert self._change
        now = self.read(path)
        if data == now:
            return
        if not transaction.is_own(self.top, path):
            check_size(data or b"", path)
        if self._change.locked_folders:
            check_writable(path)
        target = self.resolved(path)
        self._change.writes[target] = Write(self._change.first_seen[target], data, private)

    @contextmanager
    def changing(self, ledger: Path | None = None) -> Iterator[None]:
        """All the writes within are made together at the end, unless it ends in an error.

        A change within another becomes a part of it. The ledger's own folder is locked too, since
        someone with another games folder may be writing it.
        """
        if change := self._change:
            if ledger:
                _lock(change, ledger)
            earlier = dict(change.writes)
            try:
                yield
            except BaseException:
                change.writes = earlier
                raise
            return
        with writing(self.top):
            (self.top / OWN_FOLDER).mkdir(parents=True, exist_ok=True)
        with self._gathering() as change:
            _lock(change, self.top / OWN_FOLDER)
            if ledger:
                _lock(change, ledger)
            transaction.recover(self._real_top)
            yield
            made = {path: each for path, each in change.writes.items() if each.before != each.after}
            transaction.commit(self._real_top, made)
            self._pretended = {}
            for action in change.afterwards:
                action()

    def when_made(self, action: Callable[[], None]) -> None:
        """Do this once the change that is under way is on the disk, and not if it is refused."""
        assert self._change
        self._change.afterwards.append(action)

    @contextmanager
    def pretending(self) -> Iterator[None]:
        """For a folder that may not be written. The writes are only kept in memory."""
        with self._gathering() as change:
            yield
            self._pretended = change.writes

    @contextmanager
    def keeping_still(self) -> Iterator[None]:
        """No change is made meanwhile. A folder that cannot be locked has no writers anyway."""
        with ExitStack() as stack:
            with suppress(Refusal):
                stack.enter_context(locked(self.top / OWN_FOLDER))
            yield

    def settle(self) -> None:
        """Wait for a change that is being made, or clear up after a killed one."""
        if not self._change and transaction.is_unfinished(self._real_top):
            is_unfinished = partial(transaction.is_unfinished, self._real_top)
            with suppress(Refusal), locked(self.top / OWN_FOLDER, only_while=is_unfinished):
                transaction.recover(self._real_top)

    @property
    def is_changing(self) -> bool:
        return self._change is not None

    @property
    def _change(self) -> _Change | None:
        return _under_way.get().get(self._real_top)

    @contextmanager
    def _gathering(self) -> Iterator[_Change]:
        with ExitStack() as locks:
            change = _Change(locks)
            token = _under_way.set({**_under_way.get(), self._real_top: change})
            try:
                yield change
            finally:
                _under_way.reset(token)

    def resolved(self, path: Path) -> Path:
        return real(path)

    def _name_of_real(self, path: Path) -> str | None:
        name = str(path).removeprefix(os.path.join(self._real_top, ""))
        return None if name == str(path) else name.replace(os.sep, "/")

    def _saved(self, path: Path) -> bytes | None:
        if not transaction.is_own(self.top, path):
            return read_bytes(path) if os.path.lexists(path) else None
        try:
            return path.read_bytes()  # no limit applies to our own files
        except OSError:  # and losing one must not stop a game
            return None

    def _is_saved(self, path: Path) -> bool:
        return os.path.lexists(path)

    def _saved_names(self) -> list[str]:
        """A server asks many times a second, so no folder is listed again until it has changed."""
        stamps, names = self._last_listing
        if not stamps or any(not old or _stamp_of(each) != old for each, old in stamps.items()):
            stamps = {}
            names = sorted(toml_files_in(str(self.top), stamps=stamps))
            self._last_listing = stamps, names
        return names


class MemoryStore(Store):
    """Files that came in a zip, or one by one. Their names never lead to the disk."""

    def __init__(self, label: str, files: Mapping[str, bytes]) -> None:
        super().__init__(Path(label))
        self._real_top = self.top
        self._files = {self.top / name: data for name, data in files.items()}
        self._names = list(files)

    def settle(self) -> None:
        """Nobody writes here."""

    def files_in(self, folder: Path) -> list[Path]:
        return []

    def stamp(self, name: str) -> None:
        return None

    def name_of(self, path: str | Path) -> str | None:
        return Path(path).relative_to(self.top).as_posix()

    def resolved(self, path: Path) -> Path:
        return path

    def _name_of_real(self, path: Path) -> str | None:
        return self.name_of(path)

    def _saved(self, path: Path) -> bytes | None:
        return self._files.get(path)

    def _is_saved(self, path: Path) -> bool:
        return path in self._files

    def _saved_names(self) -> list[str]:
        return sorted(name for name in self._names if not name.endswith("seasons.json"))


def _stamp_of(path: str) -> list[int] | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    # An editor can put back a file's size and time, but not its ctime. Windows keeps none, and
    # FAT and a browser only a coarse one. Even a fine one can miss writes close together.
    is_fine = os.name == "posix" and status.st_ctime_ns % 1_000_000
    if not is_fine or time.time() - status.st_ctime < _CLOSE_TOGETHER:
        return None
    return [status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino]


def real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def toml_files_in(folder: str, prefix: str = "", stamps: _Stamps | None = None) -> Iterator[str]:
    """Their names from that folder, without the hidden. Each folder's stamp is put in `stamps`."""
    if stamps is not None:
        stamps[folder] = _stamp_of(folder)
    try:
        with os.scandir(folder) as scan:
            entries = [entry for entry in scan if not entry.name.startswith(".")]
    except FileNotFoundError:
        return
    except OSError:
        if not prefix:
            raise
        yield prefix.rstrip("/")  # whoever tries to read it will say why that fails
        return
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from toml_files_in(entry.path, f"{prefix}{entry.name}/", stamps)
        elif entry.name.lower().endswith(".toml") and (entry.is_symlink() or entry.is_file()):
            yield prefix + entry.name


def natural_order(name: str) -> list[str | int]:
    """So that a day's games keep their order: game, game-2, game-10."""
    parts: list[str | int] = re.split(r"([0-9]+)", name.removesuffix(".toml"))
    parts[1::2] = map(int, parts[1::2])
    return parts


def _lock(change: _Change, path: Path) -> None:
    folder = real(path).parent
    if folder not in change.locked_folders:
        change.locks.enter_context(locked(path))
        change.locked_folders.add(folder)
