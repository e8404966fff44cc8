"""What the latest imports did to the games, so that each can be taken back."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from scorekeep.model.problems import unreadable
from scorekeep.records.folder import own_folder
from scorekeep.sheets.seasons.origins import KnownSheet, fields_of, sheet_from

_IMPORTS_KEPT = 20


class Trace(NamedTuple):
    file: str  # from the games folder
    before: bytes | None  # None if the import added the game
    after: str | None  # a checksum; None if the import removed the game


class Import(NamedTuple):
    sheet_name: str
    traces: list[Trace]
    sheet_id: str | None = None  # None for a sheet of one game
    sheet_before: KnownSheet | None = None


def with_added(done: Import) -> dict[Path, bytes | None]:
    """The files to write, and to delete, together with the import's own."""
    entries = _entries()
    number = int(entries[-1].stem) + 1 if entries else 1
    fields = {
        "sheet_name": done.sheet_name,
        "traces": [
            (file, before.decode() if before else None, after)
            for file, before, after in done.traces
        ],
        "sheet_id": done.sheet_id,
        "sheet_before": fields_of(done.sheet_before) if done.sheet_before else None,
    }
    older_ones_kept = _IMPORTS_KEPT - 1
    files: dict[Path, bytes | None] = dict.fromkeys(entries[:-older_ones_kept])
    return files | {own_folder("imports") / f"{number}.json": json.dumps(fields).encode()}


def latest() -> tuple[Path, Import] | None:
    entries = _entries()
    if not entries:
        return None
    entry = entries[-1]
    try:
        fields = json.loads(entry.read_bytes())
        traces = [
            Trace(os.fspath(file), before.encode() if before else None, after)
            for file, before, after in fields["traces"]
        ]
        earlier = sheet_from(fields["sheet_before"]) if fields["sheet_before"] else None
        return entry, Import(fields["sheet_name"], traces, fields["sheet_id"], earlier)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        cause = "This note of the latest import is damaged, so the import cannot be taken back."
        remedy = "Delete the note, and then the games that you do not want."
        raise unreadable("lost-version", cause, remedy).at(file=str(entry)) from None


def _entries() -> list[Path]:
    numbered = (path for path in own_folder("imports").glob("*.json") if path.stem.isdecimal())
    return sorted(numbered, key=lambda path: int(path.stem))
