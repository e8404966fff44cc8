"""Every game and record as one zip, to be kept or brought elsewhere. Nothing is written here."""

import datetime
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from scorekeep.model.problems import Refusal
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


def sheets_to_send(folder: GamesFolder) -> dict[str, KnownSheet]:
    """Without the rows of deleted games."""
    games = folder.catalog().games

    def as_sent(origin: Origin) -> Origin:
        is_deleted = origin.id in games and games[origin.id].is_deleted
        return Origin(origin.id, seasons_file.NO_ROW, origin.is_own) if is_deleted else origin

    sheets = seasons_file.known_sheets(folder).items()
    return {key: each._replace(origins=list(map(as_sent, each.origins))) for key, each in sheets}


def _ledgers(folder: GamesFolder, catalog: Catalog) -> Iterator[tuple[str, bytes]]:
    descents = folder.findings().descents
    for copy in (copy for game in catalog.games.values() for copy in game.newest if copy.source):
        name = str(PurePosixPath(catalog.files[copy.source]).with_suffix(".toml"))
        own_id = copy.stated.id if copy.stated else copy.opening
        is_known_only_here = not copy.stated and copy.identity.meaning in descents
        if copy.identity.id == own_id and not is_known_only_here:
            yield name, data_of(folder, copy)
        else:
            yield name, with_identity(body_of_copy(folder, copy), copy.identity).encode()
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
