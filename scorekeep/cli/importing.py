"""A game from a score sheet: import."""

import csv
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Annotated

from scorekeep.archive import holding_the_same_rounds
from scorekeep.cli import options, terminal
from scorekeep.cli.options import AsJson, File, GameName, argument, flag, game_with_rules, option
from scorekeep.cli.output import about_game, give
from scorekeep.cli.play.prompt import Quit
from scorekeep.game_file import GameFile, started
from scorekeep.model.english import counted, listed, one_line
from scorekeep.model.problems import Action, Problem, Refusal
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.sheets import workbook
from scorekeep.sheets.grid import Row, read_csv
from scorekeep.sheets.ledgers import ledger_of
from scorekeep.sheets.reader import Blank, read_sheet
from scorekeep.storage.folder import expanded, make_current, named_ledger
from scorekeep.storage.text import UTF_8, decode, decode_as, read_bytes
from scorekeep.views.score_sheet import closing, saved, sheet_table, sheet_view

_ROUNDS_SHOWN = 5

Players = Annotated[
    str | None, option("A,B", "The players' columns or rows; all others are skipped.")
]
Blanks = Annotated[Blank | None, option("zero|away", "What an empty cell or a dash means.")]
Encoding = Annotated[
    str | None, option("ENCODING", "The sheet's encoding, such as cp1250.", "--encoding")
]
Date = Annotated[str | None, option("DATE", "The day, if not the sheet's or today.", "--date")]


def import_(
    game: GameName,
    sheet: Annotated[Path, argument("SHEET", "CSV, xlsx or ods, with a column for each player.")],
    players: Players = None,
    blank: Blanks = None,
    running: Annotated[bool, flag("--running", "The rows are running totals.")] = False,
    encoding: Encoding = None,
    dealer: options.FirstDealer = None,
    rule: options.HouseRules = None,
    date: Date = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Start a ledger from a score sheet kept elsewhere."""
    seats = game_with_rules(game, rule).seats
    typed = next(csv.reader([one_line(players or "")], skipinitialspace=True))
    named = [name for name in typed if name]
    try:
        rows, about_file = _rows(read_bytes(expanded(sheet)), encoding)
        read = read_sheet(rows, seats, players=named, blank=blank, running=running)
        ledger = ledger_of(read, game_with_rules(game, [*read.house_rules, *(rule or ())]), dealer)
    except Refusal as refusal:
        raise refusal.at(file=str(sheet)) from None
    standings = get_standings(ledger := started(replace(ledger, imported=True), date or read.date))
    kind = "running totals" if running else "each round's scores"
    remarks = [
        f"Read {counted(len(read.rounds), 'round')} for {listed(ledger.players)}, as {kind}.",
        *about_file,
        *read.remarks,
    ]
    if standings.not_counted:
        advice = "another --rule target=N" if running else "--running, or another --rule target=N"
        remarks.append(f"The sheet goes on after the game is won. It may need {advice}.")
    elif not running and _never_falls(read.rounds):
        remarks.append("Nobody's figures ever fall. If they are running totals, use --running.")
    warnings = []
    if twins := holding_the_same_rounds(standings):
        cause = f"These rounds are also in {twins[0].source}."
        warnings.append(Problem("imported-twice", cause, "If it is the same game, delete one."))
    asks = terminal.interactive() and not json
    if asks and not _is_confirmed(standings, remarks, warnings):
        terminal.say("Nothing was saved. For ways to say what the sheet holds: scorekeep import -h")
        return 0

    imported = GameFile.from_ledger(named_ledger(file), ledger)
    make_current(imported.path)
    standings = imported.standings()
    text = closing(standings) if asks else [*remarks, "", *sheet_view(standings, terminal.width())]
    text.append(saved(standings.ledger))
    answer = about_game(standings, lambda: text, [] if asks else warnings, remarks=remarks)
    return give(answer, json)


def _rows(data: bytes, encoding: str | None) -> tuple[list[Row], list[str]]:
    """The rows, and any remark on how the file was read."""
    if data.startswith(workbook.SIGNATURES):
        return workbook.read_workbook(data)
    if encoding:
        return read_csv(decode_as(data, encoding).text), []
    try:
        decoded = decode(data)
    except Refusal as refusal:
        action = Action("option", "encoding", "NAME", "If you know its encoding")
        raise Refusal(refusal.problems[0]._replace(action=action)) from None
    remark = f"The sheet was read as {decoded.encoding}. If a name looks wrong, use --encoding."
    return read_csv(decoded.text), [] if decoded.encoding == UTF_8 else [remark]


def _never_falls(rounds: Sequence[Mapping[str, int]]) -> bool:
    steps = (now[name] - was.get(name, 0) for was, now in pairwise(rounds) for name in now)
    return len(rounds) > 2 and all(step >= 0 for step in steps)


def _is_confirmed(standings: Standings, remarks: list[str], warnings: list[Problem]) -> bool:
    from scorekeep.cli.play import open_prompt

    terminal.say(*remarks, "", *sheet_table(standings, terminal.width(), _ROUNDS_SHOWN), "")
    terminal.warn(warnings)
    with suppress(Quit):
        return open_prompt().confirm("Save this game?", default=not warnings)
    return False
