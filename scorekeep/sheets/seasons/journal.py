"""What the latest imports did to the games, so that each can be taken back."""

from typing import Any, NamedTuple

from scorekeep.model.problems import unreadable
from scorekeep.records.folder import GamesFolder
from scorekeep.records.seasons_file import KnownSheet, fields_of, sheet_from

_MEMORY = "imports"
_IMPORTS_KEPT = 20


class Trace(NamedTuple):
    id: str
    file: str  # from the games folder, as it was then
    before: str | None  # the ledger's body; None if the import added the game
    after: str | None  # the digest of its body; None if the import removed the game


class Import(NamedTuple):
    sheet_name: str
    traces: list[Trace]
    sheet_id: str | None = None  # None for a sheet of one game
    sheet_before: KnownSheet | None = None


def note(folder: GamesFolder, done: Import) -> None:
    fields = done._asdict() | {"sheet_before": done.sheet_before and fields_of(done.sheet_before)}
    folder.remember(_MEMORY, [*_notes(folder), fields][-_IMPORTS_KEPT:])


def take_latest(folder: GamesFolder) -> Import | None:
    """It is forgotten as a part of the caller's change."""
    if not (notes := _notes(folder)):
        return None
    *earlier, fields = notes
    folder.remember(_MEMORY, earlier)
    try:
        traces = [Trace(*each) for each in fields["traces"]]
        sheet = sheet_from(fields["sheet_before"]) if fields["sheet_before"] else None
        return Import(fields["sheet_name"], traces, fields["sheet_id"], sheet)
    except (ValueError, KeyError, TypeError, AttributeError):
        cause = "The note of the latest import is damaged, so the import cannot be taken back."
        raise unreadable("lost-version", cause, "Delete the games that you do not want.") from None


def _notes(folder: GamesFolder) -> list[Any]:
    stored = folder.recall(_MEMORY)
    return stored if isinstance(stored, list) else []
