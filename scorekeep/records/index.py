"""The index: a summary of each ledger, so that only those that have changed are refereed.

A summary is found by the digest of the ledger's bytes, so it cannot be stale. A file is not even
read if the system vouches that it is as it was. The whole index is dropped if the program changes.
"""

import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Protocol, TypeVar

from scorekeep.model.problems import Problem, Refusal
from scorekeep.records.summaries import Stored, holds_for_good, summarise
from scorekeep.storage.digests import digest
from scorekeep.storage.store import Store
from scorekeep.storage.transaction import OWN_FOLDER

T = TypeVar("T")
U = TypeVar("U")
Unread = tuple[Problem, ...]
Digests = dict[str, str | Unread]  # by each file's name, or why it cannot be read

_PARTS_THAT_JUDGE = ("model", "games", "referee", "notation", "league", "storage", "records")


class Scan(Protocol):
    """Does the work on each ledger, and gives the results in order. `map` is one."""

    def __call__(self, work: Callable[[T], U], ledgers: Sequence[T], /) -> Iterable[U]: ...


class Index:
    """Threads can share one."""

    def __init__(self, store: Store, scan: Scan) -> None:
        self._store = store
        self._scan = scan
        self._file = store.top / OWN_FOLDER / "index"
        self._stamps: dict[str, list[object]]  # by name: the file's stamp, and its digest
        self._summaries: dict[str, Stored]
        self._stamps, self._summaries = self._load()

    def own(self, names: Sequence[str]) -> tuple[Digests, Mapping[str, Stored]]:
        """For all the folder's ledgers: their digests, and the summary for each digest."""
        known = self._stamps
        pending = self._store.writes_by_name()
        stamps: dict[str, list[object]] = {}
        digests: Digests = {}
        summaries = dict(self._summaries)
        unseen: dict[str, bytes] = {}
        for name in names:
            stamp = None if name in pending else self._store.stamp(name)
            old_stamp, old_digest = known.get(name, (None, None))
            if stamp and stamp == old_stamp and old_digest in summaries:
                digests[name] = old_digest
            else:
                digests[name] = _digest_of(self._store, self._store.top / name, summaries, unseen)
            if stamp and isinstance(digests[name], str):
                stamps[name] = [stamp, digests[name]]
        summaries |= self._summarised(unseen)
        in_use = {key: summaries[key] for key in digests.values() if isinstance(key, str)}
        lasting = {key: each for key, each in in_use.items() if holds_for_good(each)}
        has_changed = stamps != known or lasting.keys() != self._summaries.keys()
        self._stamps, self._summaries = stamps, lasting
        if has_changed:
            self._save(stamps, lasting)
        return digests, in_use

    def others(
        self, store: Store, paths: Mapping[str, Path]
    ) -> tuple[Digests, Mapping[str, Stored]]:
        """The same for any files, under any keys. Nothing is kept about them."""
        summaries = dict(self._summaries)
        unseen: dict[str, bytes] = {}
        digests = {key: _digest_of(store, path, summaries, unseen) for key, path in paths.items()}
        return digests, summaries | self._summarised(unseen)

    def _summarised(self, unseen: Mapping[str, bytes]) -> dict[str, Stored]:
        return dict(zip(unseen, self._scan(summarise, list(unseen.values())), strict=True))

    def _load(self) -> tuple[dict[str, list[object]], dict[str, Stored]]:
        with suppress(OSError):
            check, _, body = self._file.read_bytes().partition(b"\n")
            if check == _check_of(body):
                stamps, summaries = json.loads(body)
                return stamps, summaries
        return {}, {}

    def _save(self, stamps: object, summaries: object) -> None:
        """With no lock, since an index that is half written fails its check."""
        body = json.dumps([stamps, summaries], separators=(",", ":")).encode()
        with suppress(OSError):
            self._file.write_bytes(_check_of(body) + b"\n" + body)


def _digest_of(
    store: Store, path: Path, summaries: Mapping[str, Stored], unseen: dict[str, bytes]
) -> str | Unread:
    """A file that has no summary is added to `unseen`."""
    try:
        data = store.read_existing(path)
    except Refusal as refusal:
        return refusal.problems
    key = digest(data)
    if key not in summaries:
        unseen[key] = data
    return key


def _check_of(body: bytes) -> bytes:
    return digest(_program() + body).encode()


@cache
def _program() -> bytes:
    """It differs after an upgrade, even one that keeps the version's number."""
    package = Path(__file__).parents[1]
    files = [
        os.path.join(folder, name)
        for part in _PARTS_THAT_JUDGE
        for folder, _, names in os.walk(package / part)
        for name in names
        if name.endswith(".py")
    ]
    if not files:  # the pocket edition runs from a zip
        return digest(package.parent.read_bytes()).encode()
    statuses = {file: os.stat(file) for file in sorted(files)}
    stamps = [(file, each.st_mtime_ns, each.st_size) for file, each in statuses.items()]
    return ascii((sys.version, stamps)).encode()
