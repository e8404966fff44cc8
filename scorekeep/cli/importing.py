"""Games from a score sheet: import."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from scorekeep.cli import options, terminal
from scorekeep.cli.asking import has_person
from scorekeep.cli.folder import games_folder, named_ledger
from scorekeep.cli.one_game import about_game
from scorekeep.cli.options import AsJson, File, argument, flag, option
from scorekeep.cli.output import give, refuse
from scorekeep.cli.play.prompt import Quit
from scorekeep.cli.seasons import NOT_SAVED, import_season, is_confirmed, take_back
from scorekeep.cli.sheet_files import Imported, Request, SheetFile, games_in, is_doubt, read_file
from scorekeep.cli.sheet_questions import SheetQuestions
from scorekeep.games.game import Game
from scorekeep.league.results import GameResult, result_of
from scorekeep.model.english import counted, listed
from scorekeep.model.names import folded
from scorekeep.model.problems import Problem, Refusal, unreadable
from scorekeep.notation.values import read_date
from scorekeep.records.finding import current_ledger, make_current
from scorekeep.records.game_file import GameFile, started
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.sheets.choices import MAYBE_RUNNING, Blank, Choices, as_typed, titles_in
from scorekeep.sheets.dates import first_day
from scorekeep.sheets.overview import overview
from scorekeep.sheets.reader import Sheet
from scorekeep.sheets.seasons.plan import Season
from scorekeep.sheets.seasons.saving import import_game
from scorekeep.views.imports import remarks_on, warnings_on, warnings_on_season
from scorekeep.views.score_sheet import closing, saved, sheet_table, sheet_view
from scorekeep.views.sheet_overview import columns_view, overview_json, shapes_view
from scorekeep.views.text import fixed

_ROUNDS_SHOWN = 5

Options = Mapping[str, object]  # each flag with its value, which is false if it was not given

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
Running = Annotated[
    bool | None, flag("--running/--no-running", "Whether the rows are running totals.")
]
Date = Annotated[str | None, option("DATE", "The day, if not the sheet's or today.", "--date")]


def import_(
    game: Annotated[str | None, options.GAME] = None,
    sheet: Annotated[
        Path | None, argument("SHEET", "CSV, xlsx or ods, with a column for each player.")
    ] = None,
    season: Annotated[bool, flag("--season", "Each row is a game's final totals.")] = False,
    update: Annotated[bool, flag("--update", "Apply a season's changed and removed rows.")] = False,
    same_season: Annotated[
        bool, flag("--same-season", "It corrects the earlier sheet of its name.")
    ] = False,
    new_season: Annotated[
        bool, flag("--new-season", "It is not the earlier sheet of its name.")
    ] = False,
    undo: Annotated[bool, flag("--undo", "Take back the latest import, whole.")] = False,
    long: Long = None,
    players: Players = None,
    blank: Blanks = None,
    running: Running = None,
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
    if same_season and new_season:
        cause = "--same-season and --new-season say opposite things."
        raise unreadable("usage", cause, "Give only one of them.")
    others: Options = {
        "--update": update,
        "--same-season": same_season,
        "--new-season": new_season,
        "--encoding": encoding,
        "--dealer": dealer,
        "--date": date,
        "--file": file,
    }
    choices = Choices(titles_in(long), titles_in(players), blank, running, season)
    _check_they_fit(choices, others)
    day = read_date(date) if date else None
    request = Request(game, rule or (), choices, dealer, day)
    kind = options.game_with_rules(game, rule or [])
    source = read_file(sheet, encoding)
    try:
        imported = games_in(source, kind, request)
    except Refusal as refusal:
        if not is_doubt(refusal):
            raise
        if not has_person(json):
            return _refuse_with_overview(refusal, source, json)
        try:
            imported, choices = _by_asking(refusal, source, kind, request, others)
        except Quit:
            terminal.say(NOT_SAVED)
            return 0
        command = _command(sheet, request._replace(choices=choices), others)
        terminal.say("", "To read it this way again:", fixed(f"  {command}"), "")
    read, kind, rules, ledgers = imported
    remarks = [*source.remarks, *remarks_on(read)]
    if choices.season:
        first = f"Read {counted(len(ledgers), 'game')}, as final totals."
        places = [row.name for row in read.rows.rounds]
        is_same_season = same_season if same_season or new_season else None
        games = Season(sheet.name, kind.name, ledgers, places, rules, bool(day), is_same_season)
        doubts = list(warnings_on_season(read))
        return import_season(games, [first, *remarks], doubts, update=update, json=json)
    day, doubts = first_day(read.table.titles, read.rows.rounds, read.rows.date_column)
    ledger = started(ledgers[0], date or day)
    doubts = [] if date else doubts
    if not (date or day or doubts):
        remarks.append(
            "No cell holds just a date, so the game is dated today. --date sets another."
        )
    return _import_game(
        read, sheet.name, ledger, remarks, doubts, bool(choices.running), file, json
    )


def _check_they_fit(choices: Choices, others: Options) -> None:
    for_a_season = ("--update", "--same-season", "--new-season")
    if not choices.season and (given := next(filter(others.get, for_a_season), None)):
        raise unreadable("usage", f"{given} is for a season.", "Add --season, or leave it out.")
    for_one_game = {
        "--blank zero": choices.blank == "zero",
        "--running": choices.running,
        "--dealer": others["--dealer"],
        "--file": others["--file"],
    }
    if choices.season and (clash := next(filter(for_one_game.get, for_one_game), None)):
        raise unreadable("usage", f"{clash} is for one game, not a season.", "Leave it out.")


def _refuse_with_overview(refusal: Refusal, source: SheetFile, json: bool) -> int:
    columns = overview(source.grid)
    if json:
        return refuse(refusal, json, overview_json(columns))
    terminal.report(refusal.problems)
    terminal.complain("", *columns_view(columns, terminal.width()), "")
    if refusal.problems[0].code != MAYBE_RUNNING:
        terminal.complain(*shapes_view(), "")
    terminal.complain("Nothing was recorded.")
    return refusal.status


def _by_asking(
    doubt: Refusal, source: SheetFile, game: Game, request: Request, others: Options
) -> tuple[Imported, Choices]:
    questions, choices = SheetQuestions(overview(source.grid)), request.choices
    while True:
        choices = questions.settle(doubt.problems[0], choices)
        _check_they_fit(choices, others)
        try:
            return games_in(source, game, request._replace(choices=choices)), choices
        except Refusal as refusal:
            if not is_doubt(refusal):
                raise
            doubt = refusal


def _command(sheet: Path, request: Request, others: Options) -> str:
    choices = request.choices
    chosen = {
        "--season": choices.season,
        "--long": as_typed(choices.long_titles),
        "--players": as_typed(choices.players),
        "--running": choices.running,
        "--no-running": choices.running is False,
        "--blank": choices.blank,
    }
    rules = [("--rule", rule) for rule in request.rules]
    words = ["scorekeep", "import", request.game, str(sheet)]
    for name, value in (*chosen.items(), *rules, *others.items()):
        if value:
            words += [name] if value is True else [name, str(value)]
    return shlex.join(words)


def _import_game(
    sheet: Sheet,
    name: str,
    ledger: Ledger,
    remarks: list[str],
    date_doubts: list[Problem],
    running: bool,
    file: Path | None,
    json: bool,
) -> int:
    standings = get_standings(ledger)
    kind = "running totals" if running else "each round's scores"
    first = f"Read {counted(len(sheet.rounds), 'round')} for {listed(ledger.players)}, as {kind}."
    remarks = [first, *remarks]
    warnings = [*warnings_on(sheet), *date_doubts]
    if standings.not_counted:
        advice = f"{'' if running else '--running, '}--season, or another --rule target=N"
        remarks.append(f"The sheet goes on after the game is won. It may need {advice}.")
    if twins := _holding_the_same_rounds(standings):
        cause = f"These rounds are also in {twins[0].source}."
        warnings.append(Problem("imported-twice", cause, "If it is the same game, delete one."))
    asks = has_person(json)
    shown = [*remarks, "", *sheet_table(standings, terminal.width(), _ROUNDS_SHOWN)] if asks else []
    if asks and not is_confirmed(
        shown, warnings, "Save this game?", doubt=bool(standings.not_counted)
    ):
        terminal.say(NOT_SAVED)
        return 0

    folder = games_folder()
    with folder.changing():
        path = import_game(folder, name, ledger, named_ledger(file))
        make_current(folder, path)
    standings = GameFile(path, folder).standings()
    text = closing(standings) if asks else [*remarks, "", *sheet_view(standings, terminal.width())]
    text.append(saved(standings.ledger))
    answer = about_game(standings, lambda: text, [] if asks else warnings, remarks=remarks)
    return give(answer, json)


def _holding_the_same_rounds(standings: Standings) -> list[GameResult]:
    """Saved games with these players and scores, or with the first of these rounds."""
    folder = games_folder()
    saved_games = list(folder.catalog().results)
    current = current_ledger(folder)
    if current and not folder.holds(current):
        saved_games += folder.catalog_of([current]).results

    def scores(result: GameResult) -> dict[str, tuple[int, ...]]:
        return {folded(name): share.scores for name, share in result.shares.items()}

    new = scores(result_of(standings))

    def leads_to_new(old: dict[str, tuple[int, ...]]) -> bool:
        return old.keys() == new.keys() and all(new[n][: len(old[n])] == old[n] for n in old)

    return [each for each in saved_games if each.rounds and leads_to_new(scores(each))]
