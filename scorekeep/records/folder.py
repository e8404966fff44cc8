"""`GamesFolder`, which owns a games folder: its lock, its index and its changes."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import filterfalse
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from scorekeep.league.people import People
from scorekeep.model.problems import Problem, Refusal, unreadable
from scorekeep.storage.last_reading import LastReading
from scorekeep.storage.paths import expanded
from scorekeep.storage.store import Store, natural_order, real
from scorekeep.storage.transaction import OWN_FOLDER
from scorekeep.storage.wrong_files import record_in, record_named_in

# The rest is imported when it is needed, since most commands need little of it.
if TYPE_CHECKING:
    from scorekeep.records.catalog import Catalog
    from scorekeep.records.copies import Copy
    from scorekeep.records.index import Index, Scan
    from scorekeep.records.record_file import E, Record, RecordFormat
    from scorekeep.records.upgrades.old_ledgers import Findings

_FINDINGS = "upgrade"


class GamesFolder:
    """It keeps nothing that the files do not hold, so threads and programs can share a folder."""

    def __init__(
        self, store: Store, scan: "Scan" = map, *, brought_to: "GamesFolder | None" = None
    ) -> None:
        """A folder that is being brought to another is only read, and uses that one's index."""
        self.store = store
        self.path = store.top
        self._scan = scan
        self._brought_to = brought_to
        self._last_catalog: LastReading[Catalog] = LastReading()

    @classmethod
    def of_the_user(cls, scan: "Scan" = map) -> Self:
        if home := os.environ.get("SCOREKEEP_HOME"):
            return cls(Store(expanded(home)), scan)
        import platformdirs

        return cls(Store(platformdirs.user_data_path("scorekeep", appauthor=False)), scan)

    @contextmanager
    def changing(self, ledger: Path | None = None) -> Iterator[None]:
        """Take the lock. All that is written within is one change, made whole or not at all."""
        is_outermost = not self.store.is_changing
        with self.store.changing(ledger):
            if is_outermost:
                self._upgrade()
            yield

    def settle(self) -> None:
        """Before reading: finish what a killed writer, or an earlier release, has left."""
        if self.store.is_changing:
            return
        self.store.settle()
        if self.store.exists(self._memory(_FINDINGS)) or not self._has_files():
            return
        if not self._brought_to:
            with suppress(Refusal), self.changing():
                pass
        if not self.store.exists(self._memory(_FINDINGS)):
            with self.store.pretending():
                self._upgrade()

    def catalog(self) -> "Catalog":
        """Every game here. It is the same object until something changes."""
        from scorekeep.records.catalog import Catalog

        self.settle()
        findings = self.findings()
        every_name = self._names()
        names = list(filterfalse(self._is_record, every_name))
        names += [name for name in findings.set_aside if self.store.exists(self.path / name)]
        if self._brought_to:
            paths = {name: self.path / name for name in names}
            digests, summaries = self._brought_to._index.others(self.store, paths)
        else:
            digests, summaries = self._index.own(names)
        faults: list[Problem] = []
        people = self._people(every_name, faults)
        deletions = self._deletions(every_name, faults)

        def catalog() -> Catalog:
            top = "" if self.path == Path() else os.path.join(self.path, "")
            files = {top + n.replace("/", os.sep): n for n in sorted(names, key=natural_order)}
            by_path = {path: digests[name] for path, name in files.items()}
            return Catalog(files, by_path, summaries, deletions, findings, people, faults)

        return self._last_catalog.of((digests, deletions, findings, people, faults), catalog)

    def catalog_of(self, paths: Sequence[Path]) -> "Catalog":
        """Of just these files, wherever they lie."""
        from scorekeep.records.catalog import Catalog

        files = {str(path): self.store.name_of(path) or "" for path in paths}
        names = []
        if any(files.values()):
            self.settle()
            names = self._names()
        faults: list[Problem] = []
        people, deletions = self._people(names, faults), self._deletions(names, faults)
        digests, summaries = self._index.others(self.store, {str(path): path for path in paths})
        return Catalog(files, digests, summaries, deletions, self.findings(), people, faults)

    def record(self, form: "RecordFormat[E]") -> "Record[E]":
        self.settle()
        return self._record(form, self._names())

    def copies_of(self, record: str) -> list[str]:
        """The names of all the files that hold a part of this record."""
        return self._copies_among(self._names(), record)

    def people(self) -> People:
        """If the record of names is broken, they are as written. The catalog reports that."""
        self.settle()
        return self._people(self._names(), [])

    def holds(self, path: str | Path) -> bool:
        return self.store.name_of(path) is not None

    def name_of(self, path: str | Path) -> str:
        """From the games folder, so that the folder can be moved; or else its whole path."""
        return self.store.name_of(path) or str(real(Path(path).parent) / Path(path).name)

    def recall(self, name: str) -> Any:
        """What the program remembered under this name. None if it is missing or damaged."""
        with suppress(ValueError, TypeError):
            return json.loads(self.store.read(self._memory(name)) or b"")
        return None

    def remember(self, name: str, value: object) -> None:
        """As JSON that only its owner can read. None forgets it."""
        data = None if value is None else json.dumps(value).encode()
        with self.changing():
            self.store.write(self._memory(name), data, private=True)

    def findings(self) -> "Findings":
        from scorekeep.records.upgrades.old_ledgers import Findings

        return Findings.from_json(self.recall(_FINDINGS))

    def keep_findings(self, findings: "Findings") -> None:
        self.remember(_FINDINGS, findings._asdict())

    @cached_property
    def _index(self) -> "Index":
        from scorekeep.records.index import Index

        return Index(self.store, self._scan)

    def _upgrade(self) -> None:
        if not self.store.exists(self._memory(_FINDINGS)):
            from scorekeep.records.upgrades.old_folders import upgrade

            self.store.write(self.path / OWN_FOLDER / ".gitignore", b"*\n")
            upgrade(self)

    def _memory(self, name: str) -> Path:
        return self.path / OWN_FOLDER / "memory" / f"{name}.json"

    def _has_files(self) -> bool:
        return bool(self._names()) or self.store.exists(self.path / OWN_FOLDER)

    def _names(self) -> list[str]:
        try:
            return self.store.names()
        except OSError as error:
            cause = f"The games folder cannot be read: {error.strerror}."
            remedy = "Check that you may read it, or set SCOREKEEP_HOME to another."
            raise unreadable("unreadable-file", cause, remedy).at(file=str(self.path)) from None

    def _is_record(self, name: str) -> bool:
        if not record_named_in(name):
            return False
        with suppress(Refusal):
            return bool(record_in(name, self.store.read_existing(self.path / name)))
        return name.lower() == f"{record_named_in(name)}.toml"

    def _record(self, form: "RecordFormat[E]", names: Sequence[str]) -> "Record[E]":
        from scorekeep.records.record_file import Record

        return Record(form, self.store, self._copies_among(names, form.name))

    def _copies_among(self, names: Sequence[str], record: str) -> list[str]:
        likely = (name for name in names if record in name.lower())
        return [
            name for name in likely if record_named_in(name) == record and self._is_record(name)
        ]

    def _deletions(self, names: Sequence[str], faults: list[Problem]) -> list["Copy"]:
        if not self._copies_among(names, "deletions"):
            return []
        from scorekeep.records.copies import Copy
        from scorekeep.records.deletions_file import DELETIONS

        try:
            stored = self._record(DELETIONS, names).entries
        except Refusal as refusal:
            faults.append(refusal.problems[0])
            return []
        return [Copy(each.identity, each.identity) for each in stored]

    def _people(self, names: Sequence[str], faults: list[Problem]) -> People:
        if not self._copies_among(names, "names"):
            return People()
        from scorekeep.records.names_file import NAMES

        try:
            return People(self._record(NAMES, names).entries)
        except Refusal as refusal:
            faults.append(refusal.problems[0])
            return People()
