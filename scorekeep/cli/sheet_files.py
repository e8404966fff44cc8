"""A sheet's file to its games."""

import datetime
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from scorekeep.cli.options import game_with_rules
from scorekeep.games.game import Game
from scorekeep.model.problems import Action, Problem, Refusal
from scorekeep.referee.ledger import Ledger
from scorekeep.sheets import workbook
from scorekeep.sheets.cells import RULES_PREFIX
from scorekeep.sheets.choices import DOUBTS, EMPTY_CELLS, Choices
from scorekeep.sheets.grid import Row, read_csv
from scorekeep.sheets.ledgers import ledger_of, season_of
from scorekeep.sheets.reader import Sheet, read_sheet
from scorekeep.storage.paths import expanded
from scorekeep.storage.text import UTF_8, decode, decode_as, read_bytes


class Request(NamedTuple):
    """What the command line says about a sheet."""

    game: str
    rules: Sequence[str]
    choices: Choices
    dealer: str | None
    day: datetime.date | None


class Imported(NamedTuple):
    sheet: Sheet
    game: Game
    rules: list[str]  # an exported sheet's own, and then those that were given
    ledgers: list[Ledger]


class SheetFile(NamedTuple):
    name: str  # with which of a workbook's sheets it is
    grid: list[Row]
    remarks: list[str]  # on how the file was read
    is_xls: bool


def read_file(path: Path, encoding: str | None) -> SheetFile:
    which = None
    try:
        data = read_bytes(expanded(path))
        if data.startswith(workbook.SIGNATURES):
            grid, which = workbook.read_workbook(data)
            remarks = [f"Only {which}, was read."] if which else []
        else:
            grid, remarks = _csv_rows(data, encoding)
    except Refusal as refusal:
        raise refusal.at(file=str(path)) from None
    name = f"{path} ({which})" if which else str(path)
    return SheetFile(name, grid, remarks, data.startswith(workbook.XLS))


def games_in(file: SheetFile, game: Game, request: Request) -> Imported:
    try:
        return _imported(file.grid, game, request)
    except Refusal as refusal:
        problems = map(_in_xls, refusal.problems) if file.is_xls else refusal.problems
        raise Refusal(*problems).at(file=file.name) from None


def is_doubt(refusal: Refusal) -> bool:
    """Whether saying what the sheet holds may be all that is needed."""
    return refusal.problems[0].code in DOUBTS


def _imported(grid: list[Row], game: Game, request: Request) -> Imported:
    sheet = read_sheet(grid, game.seats, **request.choices._asdict())
    rules = _rules(sheet, request)
    game = game_with_rules(request.game, rules)
    if request.choices.season:
        ledgers = list(season_of(sheet, game, request.day))
    else:
        ledgers = [ledger_of(sheet, game, request.dealer)]
    return Imported(sheet, game, rules, ledgers)


def _rules(sheet: Sheet, request: Request) -> list[str]:
    _, _, exported_rules = sheet.table.export_facts.partition(RULES_PREFIX)
    return [*exported_rules.split(), *request.rules]


def _in_xls(problem: Problem) -> Problem:
    if problem.code != EMPTY_CELLS:
        return problem
    remedy = "In an xls file an error reads as empty too, so save it as xlsx first."
    return problem._replace(remedy=remedy)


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
