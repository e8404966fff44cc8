"""Corrections that were listed but not applied, so that nobody is asked about them twice."""

from collections.abc import Mapping, Sequence

from scorekeep.league.season import SeasonRow
from scorekeep.records.folder import GamesFolder
from scorekeep.records.seasons_file import KnownSheet, fields_of
from scorekeep.sheets.seasons.comparing import scores_of
from scorekeep.storage.digests import digest_of

_MEMORY = "season-answers"


def note(folder: GamesFolder, sheet_id: str, sheet: KnownSheet, rows: Sequence[SeasonRow]) -> None:
    """A part of the caller's change."""
    notes = {key: each for key, each in _notes(folder).items() if key != sheet_id}
    if [each.row for each in sheet.origins] != list(rows):
        notes[sheet_id] = {"rows": len(rows), "digest": _digest(sheet, rows)}
    if notes != _notes(folder):
        folder.remember(_MEMORY, notes or None)


def answered(
    folder: GamesFolder, sheets: Mapping[str, KnownSheet], rows: Sequence[SeasonRow]
) -> list[str]:
    """The sheets whose latest import these rows start with."""
    return [
        key
        for key, each in _notes(folder).items()
        if key in sheets
        and isinstance(each, dict)
        and isinstance(each.get("rows"), int)
        and each.get("digest") == _digest(sheets[key], rows[: each["rows"]])
    ]


def _digest(sheet: KnownSheet, rows: Sequence[SeasonRow]) -> str:
    """The sheet's record is in it, so that taking an import back takes its answer back too."""
    return digest_of(fields_of(sheet), [(row.own_date, sorted(scores_of(row))) for row in rows])


def _notes(folder: GamesFolder) -> dict[str, object]:
    stored = folder.recall(_MEMORY)
    return stored if isinstance(stored, dict) else {}
