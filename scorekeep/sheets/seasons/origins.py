"""seasons.json: each sheet's rows as they were last imported, and the game that each one is.

It lies beside the games and names them from there, so it goes wherever they are moved or copied.
"""

import datetime
import json
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from scorekeep.league.season import SeasonRow
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.records.folder import games_folder, name_within, saved_games
from scorekeep.records.history import digest
from scorekeep.storage.text import check_size, read_bytes

_FORMAT = 1


class Origin(NamedTuple):
    row: SeasonRow
    file: str  # from the games folder
    checksum: str = ""  # of the ledger as it was imported; empty if the game came from elsewhere
    rules: tuple[str, ...] = ()


class KnownSheet(NamedTuple):
    name: str
    game: str
    rules: tuple[str, ...]  # those of its latest import
    origins: list[Origin]

    @property
    def rows(self) -> list[SeasonRow]:
        return [origin.row for origin in self.origins]


def record_path() -> Path:
    return games_folder() / "seasons.json"


def checksum(data: bytes) -> str:
    """Git and editors change line endings, and that is no change to a game."""
    return digest(data.replace(b"\r\n", b"\n"))


def checksum_of(path: Path) -> str | None:
    """None if there is no such file. A link or an unreadable file is like no ledger at all."""
    if not os.path.lexists(path):
        return None
    try:
        return "link" if path.is_symlink() else checksum(read_bytes(path))
    except Refusal:
        return "unreadable"


def moved_ledgers(checksums: Mapping[str, str], apart_from: Iterable[str] = ()) -> dict[str, str]:
    """By their old names, those of these files that were renamed or put in a subfolder."""
    folder = games_folder()
    missing = {file: each for file, each in checksums.items() if not os.path.lexists(folder / file)}
    if not missing:
        return {}
    strays = defaultdict[str | None, list[str]](list)
    for file in sorted(set(map(name_within, saved_games())).difference(checksums, apart_from)):
        strays[checksum_of(folder / file)].append(file)
    return {file: strays[each].pop() for file, each in missing.items() if strays[each]}


def known_sheets() -> dict[str, KnownSheet]:
    """By id, oldest first."""
    path = record_path()
    if not os.path.lexists(path):
        return {}
    try:
        record = json.loads(read_bytes(path))
        if record["format"] > _FORMAT:
            cause = f"Its format is {record['format']}, and this scorekeep knows {_FORMAT}."
            remedy = "Upgrade scorekeep. The file was left alone."
            raise unreadable("newer-format", cause, remedy).at(file=str(path))
        return {key: sheet_from(fields) for key, fields in record["sheets"].items()}
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        cause = "This record of imported sheets is damaged."
        remedy = "Put back a copy, or delete it. The games then stay, but --update leaves them be."
        raise unreadable("bad-value", cause, remedy).at(file=str(path)) from None


def record_bytes(sheets: Mapping[str, KnownSheet]) -> bytes | None:
    """None if there is nothing to keep."""
    if not sheets:
        return None
    record = {"format": _FORMAT, "sheets": {key: fields_of(each) for key, each in sheets.items()}}
    # A line for each row, so that git shows which ones changed.
    data = json.dumps(record).replace('{"file": ', '\n{"file": ').encode() + b"\n"
    check_size(data, record_path())
    return data


def fields_of(sheet: KnownSheet) -> dict[str, object]:
    rows = list(map(_origin_fields, sheet.origins))
    return {"name": sheet.name, "game": sheet.game, "rules": sheet.rules, "rows": rows}


def sheet_from(fields: Any) -> KnownSheet:
    origins = list(map(_origin_from, fields["rows"]))
    return KnownSheet(str(fields["name"]), fields["game"], _rules_from(fields), origins)


def _origin_fields(origin: Origin) -> dict[str, object]:
    row = origin.row
    fields = {
        "file": origin.file,
        "checksum": origin.checksum,
        "rules": origin.rules,
        "date": row.date.isoformat() if row.date else None,
        "date_was_given": row.date_was_given,
        "totals": row.totals,
        "note": row.note,
    }
    return {key: value for key, value in fields.items() if value}


def _origin_from(fields: Any) -> Origin:
    date = datetime.date.fromisoformat(fields["date"]) if "date" in fields else None
    totals = {name: int(total) for name, total in fields["totals"].items()}
    note = str(fields.get("note", ""))
    row = SeasonRow(date, totals, note, date_was_given="date_was_given" in fields)
    file = fields["file"]
    if os.path.isabs(file) or ".." in file.replace("\\", "/").split("/"):
        raise ValueError("an update reaches only the games folder")
    return Origin(row, file, str(fields.get("checksum", "")), _rules_from(fields))


def _rules_from(fields: Any) -> tuple[str, ...]:
    return tuple(map(str, fields.get("rules", ())))
