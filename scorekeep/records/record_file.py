"""A record at the top of the games folder, kept as safely as a ledger is."""

import datetime
import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

from scorekeep.model import limits
from scorekeep.model.english import did_you_mean, listed, quoted
from scorekeep.model.problems import Problem, Refusal, unreadable
from scorekeep.notation.values import described, read_moment, whole_number
from scorekeep.records.folder import LastReading, games_folder, own_folder, version_of
from scorekeep.records.history import changed_meanwhile
from scorekeep.records.together import Rewrite
from scorekeep.storage import writer
from scorekeep.storage.atomic import write_atomically
from scorekeep.storage.lock import locked
from scorekeep.storage.reader import as_text, stated_format
from scorekeep.storage.record_names import is_record
from scorekeep.storage.syntax import Table, key_name, line_of, parse_toml
from scorekeep.storage.text import check_size, decode, read_bytes

T = TypeVar("T")
Edit = Callable[[str], str]


class RecordFile(Generic[T]):
    """`read` turns the file's top-level keys into a value. A missing file has no keys."""

    def __init__(
        self, name: str, format_: int, keys: Collection[str], read: Callable[[Table], T]
    ) -> None:
        self._name = name
        self._format = format_
        self._keys = keys
        self._read = read
        self._last: LastReading[T] = LastReading()

    @property
    def path(self) -> Path:
        return games_folder() / self._name

    def read(self) -> "Record[T]":
        data = self._bytes()
        if data is None or not is_record(self.path, data):
            return Record(self, data, self._read({}))
        return Record(self, data, self.parse(data))

    @contextmanager
    def opened(self) -> Iterator["Record[T]"]:
        """Read it, and keep the lock so that it can be saved."""
        own_folder()
        with locked(self.path):
            yield self.read()

    def parse(self, data: bytes) -> T:
        return self._last.of(data, lambda: self._parsed(data))

    def _parsed(self, data: bytes) -> T:
        try:
            text = decode(data).text
            document = parse_toml(text)
            if not document:
                remedy = "Put back a copy of it, or delete it to start afresh."
                raise unreadable("empty-file", "The file holds nothing.", remedy)
            self._check_format(document, text)
            return self._read(known_keys(document, ["format", *self._keys]))
        except Refusal as refusal:
            raise Refusal(*map(_left_alone, refusal.problems)).at(file=str(self.path)) from None

    def blank(self) -> bytes:
        return f"format = {self._format}\n".encode()

    def save(self, record: "Record[T]", edit: Edit, expected: T) -> None:
        """Only within opened()."""
        data = record.edited(edit, expected)
        if self._bytes() != record.data:
            raise changed_meanwhile(self.path)
        write_atomically(self.path, data)

    def _bytes(self) -> bytes | None:
        if not os.path.lexists(self.path):
            return None
        if os.path.exists(self.path) and not os.path.isfile(self.path):
            refusal = unreadable("unreadable-file", "This is a folder or a device.", "Rename it.")
            raise refusal.at(file=str(self.path))
        return read_bytes(self.path)

    def _check_format(self, document: Table, text: str) -> None:
        value = stated_format(document)
        number = whole_number(value) or 0
        if number > self._format:
            cause = f"Its format is {described(value)}, and this scorekeep knows {self._format}."
            refusal = unreadable("newer-format", cause, "Upgrade scorekeep.")
        elif number < 1:
            cause = f"{described(value)} is not a format."
            refusal = unreadable("bad-value", cause, "Write format = 1.")
        else:
            return
        raise refusal.at(line=line_of("format", text))


class Record(Generic[T]):
    """A record as it was read. Its text is edited, not written afresh, so comments stay."""

    def __init__(self, file: RecordFile[T], data: bytes | None, value: T) -> None:
        self._file = file
        self.data = data  # None if there is no file yet
        self.value = value

    def edited(self, edit: Edit, expected: T) -> bytes:
        """The new bytes, which must read back as exactly what is expected."""
        path = self._file.path
        if self.data and not is_record(path, self.data):
            cause = f"This is a game, and its name is needed for the record of {path.stem}."
            raise unreadable("file-exists", cause, "Rename the file.").at(file=str(path))
        decoded = decode(self.data or self._file.blank())
        try:
            data = decoded.encode(edit(decoded.text))
            is_as_expected = self._file.parse(data) == expected
        except (Refusal, RecursionError):
            is_as_expected = False
        if not is_as_expected:
            cause = "Its layout cannot be changed safely, so nothing was changed."
            refusal = unreadable("awkward-layout", cause, "Make this change in an editor.")
            raise refusal.at(file=str(path))
        check_size(data, path)
        return data

    def rewrite(self, label: str, edit: Edit, expected: T) -> Rewrite:
        """A change that is to be made together with changes to ledgers."""
        return Rewrite(self._file.path, label, self.data or b"", self.edited(edit, expected))


class Watched(Generic[T]):
    """A record that is read again only once it has changed. Threads can share one."""

    def __init__(self, file: RecordFile[T]) -> None:
        self._file = file
        self._last: LastReading[T] = LastReading()

    def value(self) -> T:
        return self._last.of(version_of(self._file.path), lambda: self._file.read().value)


def known_keys(table: Table, known: Collection[str]) -> Table:
    """By their one spelling. Any other key is refused, since a misspelt one would go unseen."""
    found: Table = {}
    for typed, value in table.items():
        key = key_name(typed)
        if key in found:
            cause = f"{quoted(typed)} is there twice, in different spellings."
            raise unreadable("repeated-key", cause, "Keep one.")
        if key not in known and key != "extra":
            remedy = did_you_mean(key, known) or f"The known keys are {listed(known)}. "
            remedy += "Your own keys go under extra."
            raise unreadable("unknown-key", f"The key {quoted(typed)} is not known.", remedy)
        found[key] = value
    return found


def needed_keys(table: Table, what: str, needed: Sequence[str], others: Sequence[str]) -> Table:
    keys = known_keys(table, (*needed, *others))
    if missing := [key for key in needed if key not in keys]:
        cause = f"It has no {listed(missing, 'or')}."
        raise unreadable("missing-key", cause, f"Give each {what} its {listed(needed)}.")
    return keys


def read_id(value: object) -> str:
    is_a_number = type(value) is int and value.bit_length() < 64
    text = str(value) if is_a_number else as_text(value)
    visible_ascii = "[!-~]"
    if not re.fullmatch(rf"{visible_ascii}{{1,{limits.ID_LENGTH}}}", text.strip()):
        remedy = f"Give up to {limits.ID_LENGTH} letters, digits or signs, with no spaces."
        raise unreadable("bad-value", f"{described(value)} is not an id.", remedy)
    return text.strip()


def read_time(value: object) -> datetime.datetime:
    """By the clock where it happened, as a ledger's date is."""
    day, time = read_moment(value)
    return datetime.datetime.combine(day, time or datetime.time.min)


def with_tables(name: str, tables: Sequence[Table], text: str) -> str:
    """The text with each of these added as a [[name]]."""
    if not tables:
        return text
    if key := writer.spelling_of_header(text, name):
        return writer.appended(text, "\n".join(writer.table_text(key, each) for each in tables))
    from scorekeep.storage import editor

    for fields in tables:
        text = editor.with_inline_item(text, name, fields)
    return text


def with_keys(name: str, changes: Mapping[int, Table], text: str) -> str:
    from scorekeep.storage import editor

    return editor.with_keys_set(text, name, changes)


def _left_alone(problem: Problem) -> Problem:
    return problem._replace(remedy=f"{problem.remedy} The file was left alone.")
