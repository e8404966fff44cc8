"""A record beside the games, such as the payments: a set of entries that only ever grows.

Each entry has an id, and two copies of an entry merge into one. So a conflict copy of the file, or
another device's, is just more of the same record. An entry is never taken out, only marked.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from scorekeep.model import limits
from scorekeep.model.english import quoted
from scorekeep.model.problems import Faults, Problem, Refusal, unreadable
from scorekeep.notation.values import described, whole_number
from scorekeep.storage import writer
from scorekeep.storage.ledger_text import awkward_layout
from scorekeep.storage.reader import as_tables, stated_format
from scorekeep.storage.record_keys import known_keys, needed_keys, read_count
from scorekeep.storage.store import Store
from scorekeep.storage.syntax import Table, line_of, parse_toml
from scorekeep.storage.text import decode
from scorekeep.storage.wrong_files import record_in


class Entry(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def order(self) -> int:
        """One more than the highest that its device had seen, so that no clock is relied on."""


E = TypeVar("E", bound=Entry)
_OWNERS_KEYS = ("note", "extra")


@dataclass(frozen=True, eq=False)
class EntryFormat(Generic[E]):
    """One [[list]] of a record."""

    key: str  # "payments"
    noun: str  # "payment"
    kind: type[E]
    needed: Sequence[str]
    others: Sequence[str]
    read: Callable[[Table, int], E]  # given its keys and its order
    fields: Callable[[E], Table]
    merge: Callable[[E, E], E]  # the first is the one that is here already


@dataclass(frozen=True, eq=False)
class RecordFormat(Generic[E]):
    name: str  # "payments"
    number: int
    lists: Sequence[EntryFormat[Any]]

    def list_of(self, entry: E) -> EntryFormat[E]:
        return next(each for each in self.lists if isinstance(entry, each.kind))


class _Stored(NamedTuple):
    entry: Any
    place: int  # in its list
    owners_keys: Table


class Record(Generic[E]):
    """As it was when it was read. A file that is broken, or of a newer format, raises Refusal."""

    def __init__(self, form: RecordFormat[E], store: Store, names: Iterable[str]) -> None:
        """The names are those of the files that may be copies of it."""
        self._form = form
        self._store = store
        self.path = store.top / f"{form.name}.toml"
        self._own = self._read(self.path)
        self.by_id: dict[str, E] = {}
        self.owners_keys: dict[str, Table] = {}
        copies = (self._read(store.top / name) for name in names if name != self.path.name)
        for file in (self._own, *copies):
            self.merge(each.entry for each in file.values())
            self.owners_keys = {
                key: each.owners_keys for key, each in file.items()
            } | self.owners_keys

    @property
    def entries(self) -> list[E]:
        """In the same order on every device."""
        return sorted(self.by_id.values(), key=lambda entry: (entry.order, entry.id))

    @property
    def next_order(self) -> int:
        return max((entry.order for entry in self.by_id.values()), default=0) + 1

    def save(self, entries: Iterable[E], owners_keys: Mapping[str, Table] | None = None) -> None:
        """Merge these in, and with them whatever only a copy holds. Only within a change."""
        self.merge(entries)
        self.owners_keys = {**(owners_keys or {}), **self.owners_keys}
        if self.by_id != {key: each.entry for key, each in self._own.items()}:
            self._store.write(self.path, self.as_one_file())
            self._own = self._read(self.path)

    def as_one_file(self) -> bytes:
        """Its own text is edited, not written afresh, so comments stay."""
        data = self._store.read(self.path)
        if data and not record_in(self.path.name, data):
            cause = f"This is a game, and its name is needed for the record of {self._form.name}."
            raise unreadable("file-exists", cause, "Rename the file.").at(file=str(self.path))
        decoded = decode(data or f"format = {self._form.number}\n".encode())
        try:
            data = decoded.encode(self._edited(decoded.text))
            read_back = {key: each.entry for key, each in _parse(self._form, data).items()}
        except (Refusal, RecursionError):
            raise awkward_layout(str(self.path)) from None
        if read_back != self.by_id:
            raise awkward_layout(str(self.path))
        return data

    def _edited(self, text: str) -> str:
        for form in self._form.lists:
            changes: dict[int, Table] = {}
            added = []
            for entry in (each for each in self.entries if isinstance(each, form.kind)):
                fields = form.fields(entry)
                if not (old := self._own.get(entry.id)):
                    added.append(fields | self.owners_keys.get(entry.id, {}))
                elif old.entry != entry:
                    was = form.fields(old.entry)
                    changes[old.place] = {
                        key: fields.get(key)
                        for key in was | fields
                        if was.get(key) != fields.get(key)
                    }
            text = _with_tables(_with_keys(text, form.key, changes), form.key, added)
        if not text.startswith(f"format = {self._form.number}\n"):
            from scorekeep.storage import editor

            text = editor.in_format(text, self._form.number)
        return text

    def merge(self, entries: Iterable[E]) -> None:
        """Nothing is written until the next save."""
        for entry in entries:
            old = self.by_id.get(entry.id, entry)
            is_same_kind = type(old) is type(entry)
            merge = self._form.list_of(entry).merge
            self.by_id[entry.id] = merge(old, entry) if old != entry and is_same_kind else old

    def _read(self, path: Path) -> Mapping[str, _Stored]:
        if self._store.is_no_file(path):
            refusal = unreadable("unreadable-file", "This is a folder or a device.", "Rename it.")
            raise refusal.at(file=str(path))
        data = self._store.read(path)
        if data is None or record_in(path.name, data) != self._form.name:
            return {}
        try:
            return _parse(self._form, data)
        except Refusal as refusal:
            raise Refusal(*map(_left_alone, refusal.problems)).at(file=str(path)) from None


@lru_cache(maxsize=16)  # a server asks again and again
def _parse(form: RecordFormat[Any], data: bytes) -> Mapping[str, _Stored]:
    text = decode(data).text
    document = parse_toml(text)
    if not document:
        remedy = "Put back a copy of it, or delete it to start afresh."
        raise unreadable("empty-file", "The file holds nothing.", remedy)
    _check_format(document, text, form.number)
    top = known_keys(document, ["format", *(each.key for each in form.lists)])
    found: dict[str, _Stored] = {}
    faults = Faults()
    for list_ in form.lists:
        for place, table in enumerate(as_tables(list_.key, top.get(list_.key, []))):
            try:
                stored = _stored(list_, table, place, found)
                found[stored.entry.id] = stored
            except Refusal as refusal:
                faults += refusal.at(part=f"{list_.noun} {place + 1}").problems
                if len(faults) >= limits.PROBLEMS:
                    break
    faults.refuse()
    return found


def _stored(
    form: EntryFormat[Any], table: Table, place: int, found: Mapping[str, _Stored]
) -> _Stored:
    keys = needed_keys(table, form.noun, form.needed, (*form.others, "order", "note"))
    entry = form.read(keys, read_count(keys.get("order", place + 1), "a place in the order"))
    if entry.id in found and "id" in keys:
        cause = f"An earlier {form.noun} has the id {quoted(entry.id)} too."
        remedy = "If this is a copy, delete it. If not, give it an id of its own."
        raise unreadable("repeated-id", cause, remedy)
    while entry.id in found:  # ids that were worked out are alike for entries of the same second
        entry = entry._replace(id=f"{entry.id}+")
    return _Stored(entry, place, {key: keys[key] for key in _OWNERS_KEYS if key in keys})


def _check_format(document: Table, text: str, known: int) -> None:
    value = stated_format(document)
    number = whole_number(value) or 0
    if number > known:
        cause = f"Its format is {described(value)}, and this scorekeep knows up to {known}."
        refusal = unreadable("newer-format", cause, "Upgrade scorekeep.")
    elif number < 1:
        cause = f"{described(value)} is not a format."
        refusal = unreadable("bad-value", cause, f"Write format = {known}.")
    else:
        return
    raise refusal.at(line=line_of("format", text))


def _with_tables(text: str, name: str, tables: Sequence[Table]) -> str:
    """The text with each of these added as a [[name]]."""
    if not tables:
        return text
    if key := writer.spelling_of_header(text, name):
        return writer.appended(text, "\n".join(writer.table_text(key, each) for each in tables))
    from scorekeep.storage import editor

    for fields in tables:
        text = editor.with_inline_item(text, name, fields)
    return text


def _with_keys(text: str, name: str, changes: Mapping[int, Table]) -> str:
    if not changes:
        return text
    from scorekeep.storage import editor

    return editor.with_keys_set(text, name, changes)


def _left_alone(problem: Problem) -> Problem:
    return problem._replace(remedy=f"{problem.remedy} The file was left alone.")
