"""Games from a score sheet: import."""

from pathlib import Path
from typing import Annotated

from scorekeep.cli import options, terminal
from scorekeep.cli.folder import games_folder, named_ledger
from scorekeep.cli.options import AsJson, File, argument, flag, option
from scorekeep.cli.output import about_game, give
from scorekeep.cli.seasons import NOT_SAVED, import_season, is_confirmed, take_back
from scorekeep.cli.sheet_files import Request, read_file
from scorekeep.league.results import GameResult, result_of
from scorekeep.model.english import counted, listed
from scorekeep.model.names import folded
from scorekeep.model.problems import Problem, unreadable
from scorekeep.notation.values import read_date
from scorekeep.records.finding import current_ledger, make_current
from scorekeep.records.game_file import GameFile, started
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.sheets.choices import Blank, Choices, titles_in
from scorekeep.sheets.dates import first_day
from scorekeep.sheets.reader import Sheet
from scorekeep.sheets.seasons.plan import Season
from scorekeep.sheets.seasons.saving import import_game
from scorekeep.sheets.sense import never_falls
from scorekeep.views.imports import remarks_on, warnings_on, warnings_on_season
from scorekeep.views.offers import Clashes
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
    day = read_date(date) if date else None
    choices = Choices(titles_in(long), titles_in(players), blank, running, season)
    clashes = Clashes(
        with_season=[name for name in ("--dealer", "--file") if for_one_game[name]],
        with_one_game=["--update"] if update else [],
    )
    request = Request(game, rule or (), choices, encoding, dealer, day, clashes)
    read, kind, rules, ledgers, remarks = read_file(sheet, request)
    remarks += remarks_on(read)
    if season:
        first = f"Read {counted(len(ledgers), 'game')}, as final totals."
        places = [row.name for row in read.rows.rounds]
        games = Season(sheet.name, kind.name, ledgers, places, rules, bool(day))
        doubts = list(warnings_on_season(read, kind.rules.target))
        return import_season(games, [first, *remarks], doubts, update=update, json=json)
    day, doubts = first_day(read.table.titles, read.rows.rounds, read.rows.date_column)
    ledger = started(ledgers[0], date or day)
    doubts = [] if date else doubts
    return _import_game(read, sheet.name, ledger, remarks, doubts, running, file, json)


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
    elif not running and never_falls(sheet.rounds):
        remarks.append("Nobody's figures ever fall. If they are running totals, use --running.")
    if twins := _holding_the_same_rounds(standings):
        cause = f"These rounds are also in {twins[0].source}."
        warnings.append(Problem("imported-twice", cause, "If it is the same game, delete one."))
    asks = terminal.interactive() and not json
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
