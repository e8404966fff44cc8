"""Games out to documents and in from spreadsheets: export and import."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from scorekeep.cli import options, terminal
from scorekeep.cli.options import (
    AsJson,
    File,
    GameName,
    HouseRules,
    argument,
    flag,
    game_with_rules,
    option,
)
from scorekeep.cli.output import Answer, about_game, give
from scorekeep.cli.viewing import LedgerName, standings_of
from scorekeep.game_file import GameFile, started
from scorekeep.model.english import counted, did_you_mean, listed, quoted
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.referee.ledger import Round, new_ledger
from scorekeep.sheets.reader import read_sheet
from scorekeep.storage.atomic import write_atomically
from scorekeep.storage.folder import expanded, make_current, named_ledger
from scorekeep.storage.text import decode, read_bytes
from scorekeep.views.exports import ENDINGS, FORMATS
from scorekeep.views.score_sheet import saved, sheet_view
from scorekeep.views.text import fixed

_FORMAT_NAMES = listed(FORMATS, "or")


def export(
    ledger: LedgerName = None,
    format_: Annotated[str | None, option("FORMAT", f"{_FORMAT_NAMES}.", "--format")] = None,
    output: Annotated[
        Path | None,
        option("PATH", "A file to write; its ending gives the format.", "--output", "-o"),
    ] = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Write a game as CSV, JSON, Markdown or a web page."""
    output = expanded(output) if output and str(output) != "-" else None
    if output and _is_ledger(output):
        cause = "That is a ledger, or is named like one, and an export never overwrites a ledger."
        raise unreadable("file-exists", cause, "Name another file.").at(file=str(output))
    chosen = _format(format_ or ("json" if json and not output else None), output)
    standings = standings_of(ledger, file)
    terminal.warn(standings.warnings)
    document = FORMATS[chosen](standings)
    if not output:
        terminal.say_document(document)
        return 0
    verb = "Replaced" if output.exists() else "Wrote"
    # Without the mark, Excel reads UTF-8 as the local code page.
    write_atomically(output, document.encode("utf-8-sig" if chosen == "csv" else "utf-8"))
    keys = {"file": str(output), "format": chosen}
    return give(Answer(lambda: [fixed(f"{verb} {output}")], lambda: keys), json)


def import_(
    game: GameName,
    sheet: Annotated[Path, argument("SHEET.csv", "A column for each player.")],
    running: Annotated[bool, flag("--running", "The rows are running totals.")] = False,
    dealer: options.FirstDealer = None,
    rule: HouseRules = None,
    date: options.Date = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Start a ledger from a score sheet kept elsewhere."""
    seats = game_with_rules(game, rule).seats
    data = read_bytes(expanded(sheet))
    try:
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            remedy = "In the spreadsheet, save it as CSV."
            raise unreadable("bad-sheet", "This is a workbook, not CSV.", remedy)
        decoded = decode(data)
        read = read_sheet(decoded.text, seats, running=running)
        ledger = new_ledger(
            game_with_rules(game, [*read.house_rules, *(rule or ())]), read.players, dealer
        )
    except Refusal as refusal:
        raise refusal.at(file=str(sheet)) from None
    rounds = [
        Round(
            points=(points := dict(zip(ledger.players, scores, strict=True))),
            scores=points,
            note=note,
        )
        for scores, note in zip(read.rounds, read.notes, strict=True)
    ]
    imported = GameFile.from_ledger(
        named_ledger(file), replace(started(ledger, date), rounds=tuple(rounds))
    )
    make_current(imported.path)
    standings = imported.standings()
    kind = "running totals" if running else "each round's scores"
    remarks = [
        f"Read {counted(len(rounds), 'round')} for {listed(ledger.players)}, as {kind}.",
        *read.remarks,
    ]
    if decoded.is_windows_1252:
        remarks.append("The sheet is not UTF-8, so it was read as Windows-1252.")
    if standings.not_counted:
        advice = "another --rule target=N" if running else "--running, or another --rule target=N"
        remarks.append(f"The sheet goes on after the game is won. It may need {advice}.")
    text = [*remarks, "", *sheet_view(standings, terminal.width()), saved(standings.ledger)]
    return give(about_game(standings, lambda: text, remarks=remarks), json)


def _format(typed: str | None, output: Path | None) -> str:
    if typed is None:
        if output and output.suffix.lower() in ENDINGS:
            return ENDINGS[output.suffix.lower()]
        cause = "The file's ending names no format." if output else "No format was given."
        raise unreadable("usage", cause, f"Add --format {_FORMAT_NAMES}.")
    if chosen := ENDINGS.get(f".{typed.lower()}"):
        return chosen
    remedy = f"{did_you_mean(typed, FORMATS)}Give {_FORMAT_NAMES}."
    raise unreadable("usage", f"{quoted(typed)} is not a format.", remedy)


def _is_ledger(path: Path) -> bool:
    """By its name or by its look, since even a broken ledger is someone's game."""
    if ".toml" in (path.suffix.lower(), Path(os.path.realpath(path)).suffix.lower()):
        return True
    with suppress(Refusal):
        text = decode(read_bytes(path)).text if os.path.isfile(path) else ""
        return all(
            re.search(rf"""(?im)^[ \t"']*{key}[ \t"']*=""", text) for key in ("game", "players")
        )
    return False
