"""A sheet's file to its games, or to a refusal with the options that would read it."""

import datetime
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from scorekeep.cli.options import game_with_rules
from scorekeep.games.game import Game
from scorekeep.model.problems import Action, Problem, Refusal
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import get_standings
from scorekeep.sheets import workbook
from scorekeep.sheets.cells import RULES_PREFIX
from scorekeep.sheets.choices import Choices
from scorekeep.sheets.grid import Row, read_csv
from scorekeep.sheets.ledgers import check_season, ledger_of, season_of
from scorekeep.sheets.reader import Sheet, read_sheet
from scorekeep.sheets.remedies import ROWS_TRIED, advise
from scorekeep.storage.paths import expanded
from scorekeep.storage.text import UTF_8, decode, decode_as, read_bytes
from scorekeep.views.offers import Clashes, refusal_with


class Request(NamedTuple):
    """What the command line says about a sheet."""

    game: str
    rules: Sequence[str]
    choices: Choices
    encoding: str | None
    dealer: str | None
    day: datetime.date | None
    clashes: Clashes


class Imported(NamedTuple):
    sheet: Sheet
    game: Game
    rules: list[str]  # an exported sheet's own, and then those that were given
    ledgers: list[Ledger]
    remarks: list[str]  # on how the file was read


def read_file(path: Path, request: Request) -> Imported:
    """A refusal is given its file and sheet."""
    game = game_with_rules(request.game, list(request.rules))
    which = None
    try:
        data = read_bytes(expanded(path))
        if data.startswith(workbook.SIGNATURES):
            grid, which = workbook.read_workbook(data)
            remarks = [f"Only {which}, was read."] if which else []
        else:
            grid, remarks = _csv_rows(data, request.encoding)
        try:
            return _imported(grid, game, request, remarks)
        except Refusal as refusal:
            is_xls = data.startswith(workbook.XLS)
            raise _with_remedies(refusal, grid, game, request, is_xls) from None
    except Refusal as refusal:
        raise refusal.at(file=f"{path} ({which})" if which else str(path)) from None


def _imported(grid: list[Row], game: Game, request: Request, remarks: list[str]) -> Imported:
    sheet = read_sheet(grid, game.seats, **request.choices._asdict())
    rules = _rules(sheet, request)
    game = game_with_rules(request.game, rules)
    if request.choices.season:
        ledgers = list(season_of(sheet, game, request.day))
    else:
        ledgers = [ledger_of(sheet, game, request.dealer)]
    return Imported(sheet, game, rules, ledgers, remarks)


def _rules(sheet: Sheet, request: Request) -> list[str]:
    _, _, exported_rules = sheet.table.export_facts.partition(RULES_PREFIX)
    return [*exported_rules.split(), *request.rules]


def _with_remedies(
    refusal: Refusal, grid: list[Row], game: Game, request: Request, is_xls: bool
) -> Refusal:
    def try_reading(choices: Choices) -> Sheet:
        if is_xls and choices.blank == "zero" and request.choices.blank != "zero":
            raise Refusal()
        sheet = read_sheet(grid, game.seats, most_rows=ROWS_TRIED, **choices._asdict())
        kind = game_with_rules(request.game, _rules(sheet, request))
        if choices.season:
            check_season(sheet, needs_dates=not request.day)
        else:
            get_standings(ledger_of(sheet, kind, request.dealer))
        return sheet

    if is_xls:
        refusal = Refusal(*map(_in_xls, refusal.problems))
    advice = advise(refusal, grid, game, request.choices, try_reading)
    return refusal_with(advice, request.choices, request.clashes)


def _in_xls(problem: Problem) -> Problem:
    if not problem.action or problem.action.value != "zero":
        return problem
    remedy = "In an xls file an error reads as empty too, so save it as xlsx first."
    return problem._replace(remedy=remedy, action=problem.action.also)


def _csv_rows(data: bytes, encoding: str | None) -> tuple[list[Row], list[str]]:
    if encoding:
        return read_csv(decode_as(data, encoding).text), []
    try:
        decoded = decode(data)
    except Refusal as refusal:
        action = Action("option", "encoding", "NAME", "If you know its encoding")
        raise Refusal(refusal.problems[0]._replace(action=action)) from None
    remark = f"The sheet was read as {decoded.encoding}. If a name looks wrong, use --encoding."
    remarks = [] if decoded.encoding == UTF_8 else [remark]
    return read_csv(decoded.text), remarks
