"""Games from a score sheet: import."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

from scorekeep.archive import holding_the_same_rounds
from scorekeep.cli import options, terminal
from scorekeep.cli.options import AsJson, File, argument, flag, game_with_rules, option
from scorekeep.cli.output import about_game, give
from scorekeep.cli.progress import scan
from scorekeep.cli.seasons import NOT_SAVED, import_season, is_confirmed, take_back
from scorekeep.game_file import GameFile, started, started_together
from scorekeep.model.english import counted, listed, one_line
from scorekeep.model.problems import Action, Problem, Refusal, unreadable
from scorekeep.notation.values import read_date
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import get_standings
from scorekeep.seasons.plan import Season
from scorekeep.seasons.saving import note_single_game
from scorekeep.sheets import workbook
from scorekeep.sheets.cells import RULES_PREFIX
from scorekeep.sheets.dates import first_day
from scorekeep.sheets.grid import Row, read_csv
from scorekeep.sheets.ledgers import ledger_of, season_of
from scorekeep.sheets.reader import Blank, Sheet, read_sheet
from scorekeep.storage.folder import expanded, named_ledger
from scorekeep.storage.text import UTF_8, decode, decode_as, read_bytes
from scorekeep.views.imports import remarks_on, warnings_on
from scorekeep.views.remedies import on_the_command_line
from scorekeep.views.score_sheet import closing, saved, sheet_table, sheet_view

_ROUNDS_SHOWN = 5

Players = Annotated[
    str | None, option("A,B", "The players' columns or rows; all others are skipped.")
]
Blanks = Annotated[Blank | None, option("zero|away", "What an empty cell or a dash means.")]
Encoding = Annotated[
    str | None, option("ENCODING", "The sheet's encoding, such as cp1250.", "--encoding")
]
Long = Annotated[
    str | None,
    option("ROUND,NAME,SCORE", "The titles, if there is a row for each player.", "--long"),
]
Date = Annotated[str | None, option("DATE", "The day, if not the sheet's or today.", "--date")]


def import_(
    game: Annotated[str | None, options.GAME] = None,
    sheet: Annotated[
        Path | None, argument("SHEET", "CSV, xlsx or ods, with a column for each player.")
    ] = None,
    season: Annotated[bool, flag("--season", "Each row is a game's final totals.")] = False,
    update: Annotated[bool, flag("--update", "Apply a season's changed and removed rows.")] = False,
    undo: Annotated[bool, flag("--undo", "Take back the latest import, whole.")] = False,
    long: Long = None,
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
    """Bring in a game, or a season, from a spreadsheet."""
    if undo and (game or update or file):
        cause = "--undo takes back the latest import, whichever sheet it was."
        raise unreadable("usage", cause, "Give it alone: scorekeep import --undo")
    if undo:
        return take_back(json)
    if not (game and sheet):
        cause = "An import needs a game and a sheet."
        raise unreadable("usage", cause, "For the forms and an example: scorekeep import --help")
    if update and not season:
        raise unreadable("usage", "--update is for a season.", "Add --season, or leave it out.")
    for_one_game = {
        "--blank zero": blank == "zero",
        "--running": running,
        "--dealer": dealer,
        "--file": file,
    }
    if season and (clash := next(filter(for_one_game.get, for_one_game), None)):
        raise unreadable("usage", f"{clash} is for one game, not a season.", "Leave it out.")
    seats, day = game_with_rules(game, rule).seats, read_date(date) if date else None
    titles: dict[str, Any] = {"players": _titles(players), "long_titles": _titles(long)}
    with _opened(sheet, encoding) as (grid, remarks):
        read = read_sheet(grid, seats, blank=blank, running=running, season=season, **titles)
        exported_rules = read.table.export_facts.partition(RULES_PREFIX)[2].split()
        kind = game_with_rules(game, [*exported_rules, *(rule or ())])
        ledgers = list(season_of(read, kind, day)) if season else [ledger_of(read, kind, dealer)]
    remarks += remarks_on(read)
    if season:
        first = f"Read {counted(len(ledgers), 'game')}, as final totals."
        places, rules = [row.name for row in read.rows.rounds], [*exported_rules, *(rule or ())]
        games = Season(sheet.name, kind.name, started_together(ledgers), places, rules, bool(day))
        doubts = list(warnings_on(read))
        return import_season(games, [first, *remarks], doubts, update=update, json=json)
    above = [cell for row in read.table.titles[:9] for cell in row.filled[:9]]
    day, doubts = first_day(
        [*above, *(row.cell(read.rows.date_column) for row in read.rows.rounds)]
    )
    remarks += [doubt.worded(on_the_command_line) for doubt in doubts if not date]
    ledger = started(ledgers[0], date or day)
    return _import_game(read, sheet.name, ledger, remarks, running, file, json)


def _import_game(
    sheet: Sheet,
    name: str,
    ledger: Ledger,
    remarks: list[str],
    running: bool,
    file: Path | None,
    json: bool,
) -> int:
    standings = get_standings(ledger)
    kind = "running totals" if running else "each round's scores"
    first = f"Read {counted(len(sheet.rounds), 'round')} for {listed(ledger.players)}, as {kind}."
    remarks, warnings = [first, *remarks], list(warnings_on(sheet))
    if standings.not_counted:
        advice = f"{'' if running else '--running, '}--season, or another --rule target=N"
        remarks.append(f"The sheet goes on after the game is won. It may need {advice}.")
    elif not running and _never_falls(sheet.rounds):
        remarks.append("Nobody's figures ever fall. If they are running totals, use --running.")
    if twins := holding_the_same_rounds(standings, scan):
        cause = f"These rounds are also in {twins[0].source}."
        warnings.append(Problem("imported-twice", cause, "If it is the same game, delete one."))
    asks = terminal.interactive() and not json
    shown = [*remarks, "", *sheet_table(standings, terminal.width(), _ROUNDS_SHOWN)] if asks else []
    if asks and not is_confirmed(
        shown, warnings, "Save this game?", doubt=bool(standings.not_counted)
    ):
        terminal.say(NOT_SAVED)
        return 0

    imported = GameFile.from_ledger(named_ledger(file), ledger)
    note_single_game(name, imported.path)
    options.switch_to(imported.path)
    standings = imported.standings()
    text = closing(standings) if asks else [*remarks, "", *sheet_view(standings, terminal.width())]
    text.append(saved(standings.ledger))
    answer = about_game(standings, lambda: text, [] if asks else warnings, remarks=remarks)
    return give(answer, json)


def _titles(typed: str | None) -> list[str]:
    return list(filter(None, next(csv.reader([one_line(typed or "")], skipinitialspace=True))))


@contextmanager
def _opened(path: Path, encoding: str | None) -> Iterator[tuple[list[Row], list[str]]]:
    """The rows, and any remark on how they were read. A refusal is given its file and sheet."""
    data, which = b"", None
    try:
        if (data := read_bytes(expanded(path))).startswith(workbook.SIGNATURES):
            rows, which = workbook.read_workbook(data)
            yield rows, [f"Only {which}, was read."] if which else []
        else:
            yield _csv_rows(data, encoding)
    except Refusal as refusal:
        problems = (
            map(_in_xls, refusal.problems) if data.startswith(workbook.XLS) else refusal.problems
        )
        raise Refusal(*problems).at(file=f"{path} ({which})" if which else str(path)) from None


def _in_xls(problem: Problem) -> Problem:
    if not problem.action or problem.action.value != "zero":
        return problem
    remedy = "In an xls file an error reads as empty too, so save it as xlsx first."
    return problem._replace(remedy=remedy, action=None)


def _csv_rows(data: bytes, encoding: str | None) -> tuple[list[Row], list[str]]:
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
