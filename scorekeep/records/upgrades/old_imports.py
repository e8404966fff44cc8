"""Seasons 1, and the notes for `import --undo`, from when both named games by their files."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from scorekeep.league.season import SeasonRow
from scorekeep.model.problems import Refusal
from scorekeep.records.folder import GamesFolder
from scorekeep.records.identities import identity_of, made_id
from scorekeep.records.seasons_file import FILE, row_from
from scorekeep.records.upgrades.old_histories import body_or_none
from scorekeep.storage.reader import parse_ledger
from scorekeep.storage.transaction import OWN_FOLDER

_DAMAGE = (Refusal, ValueError, KeyError, TypeError, AttributeError, RecursionError)


def own_rows(folder: GamesFolder) -> Iterator[tuple[str, str, SeasonRow]]:
    """The kind of game, the file and the row, for each game that a sheet made."""
    with suppress(*_DAMAGE):
        for sheet in _old_sheets(folder):
            for fields in (each for each in sheet["rows"] if each.get("checksum")):
                yield sheet["game"], fields["file"], row_from(fields)


def files_named(folder: GamesFolder) -> set[str]:
    with suppress(*_DAMAGE):
        return {fields["file"] for sheet in _old_sheets(folder) for fields in sheet["rows"]}
    return set()


def sheets_by_id(folder: GamesFolder, sheets: Any) -> dict[str, Any]:
    """Seasons 1 as seasons 2."""
    catalog = folder.catalog()
    ids = {catalog.files[path]: copy.identity.id for path, copy in catalog.copies.items()}
    ids |= folder.findings().ids
    return {key: _sheet_by_id(sheet, ids) for key, sheet in sheets.items()}


def files_in_notes(folder: GamesFolder) -> set[str]:
    with suppress(*_DAMAGE):
        return {file for note in _old_notes(folder) for file, _, _ in note["traces"]}
    return set()


def upgrade_notes(folder: GamesFolder, ids: Mapping[str, str], digests: Mapping[str, str]) -> None:
    """`digests` has the digest of each known version's body, by that of its bytes."""
    with suppress(*_DAMAGE):
        notes = _old_notes(folder)
        for note in notes:
            note["traces"] = [_trace(folder, each, ids, digests) for each in note["traces"]]
            if note["sheet_before"]:
                note["sheet_before"] = _sheet_by_id(note["sheet_before"], ids)
        folder.remember("imports", notes or None)


def _old_notes(folder: GamesFolder) -> list[Any]:
    files = folder.store.files_in(folder.path / OWN_FOLDER / "imports")
    numbered = sorted((int(each.stem), each) for each in files if each.stem.isdecimal())
    return [json.loads(folder.store.read_existing(path)) for _, path in numbered]


def _trace(
    folder: GamesFolder,
    stored: Any,
    ids: Mapping[str, str],
    digests: Mapping[str, str],
) -> list[object]:
    file, before, after = stored
    game_id = ids.get(file)
    if not game_id:  # it was removed since, or it is kept elsewhere
        data = before.encode() if before else folder.store.read(folder.path / file)
        game_id = identity_of(parse_ledger(data, file)).id if data else made_id(file)
    body = body_or_none(before.encode()) if before else None
    return [game_id, file, body, digests.get(after or "", after)]


def _sheet_by_id(sheet: Any, ids: Mapping[str, str]) -> dict[str, Any]:
    rows = []
    for fields in sheet["rows"]:
        game_id = ids.get(fields["file"]) or made_id(fields["file"])
        rows.append({**fields, "id": game_id, "own": bool(fields.get("checksum"))})
    return {**sheet, "rows": rows}


def _old_sheets(folder: GamesFolder) -> list[Any]:
    record = json.loads(folder.store.read(folder.path / FILE) or b"")
    return list(record["sheets"].values()) if record["format"] == 1 else []
