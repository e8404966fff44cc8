"""Every game and record as one zip, to be kept or brought elsewhere. Nothing is written here."""

import datetime
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from scorekeep.model.problems import Problem, Refusal
from scorekeep.records import seasons_file
from scorekeep.records.catalog import Catalog
from scorekeep.records.deletions_file import DELETIONS
from scorekeep.records.folder import GamesFolder
from scorekeep.records.names_file import NAMES
from scorekeep.records.nights_file import NIGHTS, night_record
from scorekeep.records.payments_file import PAYMENTS
from scorekeep.records.record_file import RecordFormat
from scorekeep.records.seasons_file import KnownSheet, Origin
from scorekeep.records.transfer.zips import zipped
from scorekeep.records.versions import body_of_copy, data_of
from scorekeep.storage.identity_lines import with_identity


def zip_name() -> str:
    return f"scorekeep-games-{datetime.date.today()}.zip"


def packed(folder: GamesFolder) -> bytes:
    """A broken file goes too, and full storage is no obstacle: this may be the only way out."""
    folder.settle()
    with folder.store.keeping_still():
        catalog = folder.catalog()
        return zipped(dict([*_ledgers(folder, catalog), *_records(folder), *_seasons(folder)]))


def about_broken_files(folder: GamesFolder) -> list[Problem]:
    """A warning for each, since a backup is trusted to be whole."""
    faults = folder.catalog().skipped
    readers = (lambda each: each.record(PAYMENTS), night_record, seasons_file.known_sheets)
    for read in readers:
        try:
            read(folder)
        except Refusal as refusal:
            faults.append(refusal.problems[0])
    remedy = "The zip cannot restore this file. Put it right, and send again."
    return [each._replace(remedy=remedy, action=None) for each in faults]


def sheets_to_send(folder: GamesFolder) -> dict[str, KnownSheet]:
    """Without the rows of deleted games. Any row can have again an id that an import gave up."""
    deleted = {key: game for key, game in folder.catalog().games.items() if game.is_deleted}
    deletions = folder.record(DELETIONS).by_id if deleted else {}

    def as_sent(origins: list[Origin]) -> Iterator[Origin]:
        for origin in origins:
            if origin.id not in deleted:
                yield origin
            elif not deletions[deleted[origin.id].counted.identity.versions[0]].by_import:
                yield Origin(origin.id, seasons_file.NO_ROW, origin.is_own)

    sheets = seasons_file.known_sheets(folder).items()
    sent = {key: each._replace(origins=list(as_sent(each.origins))) for key, each in sheets}
    return {key: each for key, each in sent.items() if each.origins}


def _ledgers(folder: GamesFolder, catalog: Catalog) -> Iterator[tuple[str, bytes]]:
    descents = folder.findings().descents
    for copy in (copy for game in catalog.games.values() for copy in game.newest if copy.source):
        name = str(PurePosixPath(catalog.files[copy.source]).with_suffix(".toml"))
        own_id = copy.stated.id if copy.stated else copy.opening
        is_known_only_here = not copy.stated and copy.identity.meaning in descents
        data = data_of(folder, copy)
        if copy.identity.id != own_id or is_known_only_here:
            with suppress(Refusal):  # one that cannot take today's format still goes, as it is
                data = with_identity(body_of_copy(folder, copy), copy.identity).encode()
        yield name, data
    for path in catalog.broken:
        yield from _as_it_is(folder, catalog.files[path])


def _records(folder: GamesFolder) -> Iterator[tuple[str, bytes]]:
    forms: list[RecordFormat[Any]] = [PAYMENTS, NIGHTS, NAMES, DELETIONS]
    for form in forms:
        try:
            record = night_record(folder) if form is NIGHTS else folder.record(form)
            if record.by_id:
                yield record.path.name, record.as_one_file()
        except Refusal:
            for name in folder.copies_of(form.name):
                yield from _as_it_is(folder, name)


def _seasons(folder: GamesFolder) -> Iterator[tuple[str, bytes]]:
    with suppress(Refusal):  # a damaged one is no use, and might hold a deleted game's row
        if sheets := sheets_to_send(folder):
            yield seasons_file.FILE, seasons_file.as_bytes(sheets)


def _as_it_is(folder: GamesFolder, name: str) -> Iterator[tuple[str, bytes]]:
    with suppress(Refusal):
        yield name, folder.store.read_existing(folder.path / name)
