"""A game from a score sheet: import."""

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
)
from scorekeep.cli.output import about_game, give
from scorekeep.game_file import GameFile, started
from scorekeep.model.english import counted, listed
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.referee.ledger import Round, new_ledger
from scorekeep.sheets.reader import read_sheet
from scorekeep.storage.folder import expanded, make_current, named_ledger
from scorekeep.storage.text import decode, read_bytes
from scorekeep.views.score_sheet import saved, sheet_view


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
