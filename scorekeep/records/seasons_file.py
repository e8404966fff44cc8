"""seasons.json: each sheet's rows as they were last imported, and the game that each one is."""

import datetime
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from scorekeep.league.season import SeasonRow
from scorekeep.model.problems import unreadable
from scorekeep.records.folder import GamesFolder
from scorekeep.storage.identity_lines import names_in

FILE = "seasons.json"
NO_ROW = SeasonRow(None, {})
_FORMAT = 2


class Origin(NamedTuple):
    id: str  # of the game
    row: SeasonRow  # NO_ROW if all that is known here is that the game was deleted
    is_own: bool = False  # the game came from this sheet, and was not just found to equal its row
    rules: tuple[str, ...] = ()


class KnownSheet(NamedTuple):
    name: str
    game: str
    rules: tuple[str, ...]  # those of its latest import
    origins: list[Origin]


def known_sheets(folder: GamesFolder) -> dict[str, KnownSheet]:
    """By id, oldest first."""
    folder.settle()
    path = folder.path / FILE
    data = folder.store.read(path)
    if data is None:
        return {}
    try:
        record = json.loads(data)
        sheets = record["sheets"]
        if record["format"] > _FORMAT:
            cause = f"Its format is {record['format']}, and this scorekeep knows up to {_FORMAT}."
            remedy = "Upgrade scorekeep. The file was left alone."
            raise unreadable("newer-format", cause, remedy).at(file=str(path))
        if record["format"] < _FORMAT:
            from scorekeep.records.upgrades.old_imports import sheets_by_id

            sheets = sheets_by_id(folder, sheets)
        return {key: sheet_from(fields) for key, fields in sheets.items()}
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        cause = "This record of imported sheets is damaged."
        remedy = "Put back a copy, or delete it. The games then stay, but --update leaves them be."
        raise unreadable("bad-value", cause, remedy).at(file=str(path)) from None


def save_sheets(folder: GamesFolder, sheets: Mapping[str, KnownSheet]) -> None:
    """A part of the caller's change."""
    folder.store.write(folder.path / FILE, as_bytes(sheets) if sheets else None)


def as_bytes(sheets: Mapping[str, KnownSheet]) -> bytes:
    record = {"format": _FORMAT, "sheets": {key: fields_of(each) for key, each in sheets.items()}}
    # A line for each row, so that git shows which ones changed.
    return json.dumps(record).replace('{"id": ', '\n{"id": ').encode() + b"\n"


def fields_of(sheet: KnownSheet) -> dict[str, object]:
    rows = list(map(_origin_fields, sheet.origins))
    return {"name": sheet.name, "game": sheet.game, "rules": sheet.rules, "rows": rows}


def sheet_from(fields: Any) -> KnownSheet:
    origins = list(map(_origin_from, fields["rows"]))
    return KnownSheet(str(fields["name"]), str(fields["game"]), _rules_from(fields), origins)


def row_from(fields: Any) -> SeasonRow:
    date = datetime.date.fromisoformat(fields["date"]) if "date" in fields else None
    totals = {name: int(total) for name, total in fields["totals"].items()}
    note = str(fields.get("note", ""))
    return SeasonRow(date, totals, note, date_was_given="date_was_given" in fields)


def _origin_fields(origin: Origin) -> dict[str, object]:
    row = origin.row._asdict() | {"date": origin.row.date and origin.row.date.isoformat()}
    fields = {"id": origin.id, "own": origin.is_own, "rules": origin.rules, **row}
    return {key: value for key, value in fields.items() if value}


def _origin_from(fields: Any) -> Origin:
    (game_id,) = names_in(fields["id"])
    row = row_from(fields) if "totals" in fields else NO_ROW
    return Origin(game_id, row, bool(fields.get("own")), _rules_from(fields))


def _rules_from(fields: Any) -> tuple[str, ...]:
    return tuple(map(str, fields.get("rules", ())))
