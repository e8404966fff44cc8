"""The league table, the records and the payments: stats."""

from pathlib import Path
from typing import Annotated

from scorekeep.cli import terminal
from scorekeep.cli.at_the_club import club
from scorekeep.cli.documents import format_for, write_document
from scorekeep.cli.folder import games_folder
from scorekeep.cli.many_games import Paths, ledgers_named
from scorekeep.cli.options import AsJson, File, flag, option
from scorekeep.cli.output import Answer, give
from scorekeep.league.likeness import similar_names
from scorekeep.league.results import GameResult
from scorekeep.league.table import Stats, gather_stats
from scorekeep.model.names import find_player
from scorekeep.model.problems import Problem, Refusal, worst_status
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.values import read_period
from scorekeep.records.catalog import Catalog
from scorekeep.records.debts import Bookkeeper, payment_in_doubt
from scorekeep.records.disagreements import disagreements
from scorekeep.views.as_json import problems_json
from scorekeep.views.league import NO_GAMES, stats_json, stats_view
from scorekeep.views.printouts import LEAGUE_FORMATS
from scorekeep.views.remedies import on_the_command_line
from scorekeep.views.text import Text


def stats(
    paths: Paths = None,
    game: Annotated[str | None, option("GAME", "Only this game.", "--game")] = None,
    player: Annotated[list[str] | None, option("NAME", "Only this player's rows.")] = None,
    on: Annotated[str | None, option("DATE", "Only games of this day, today or tonight.")] = None,
    since: Annotated[str | None, option("DATE", "Only games on or after this day.")] = None,
    until: Annotated[str | None, option("DATE", "Only games on or before this day.")] = None,
    min_games: Annotated[int, option("N", "List those with fewer games last, as guests.")] = 0,
    full: Annotated[bool, flag("--full", "Print every record.")] = False,
    output: Annotated[
        Path | None, option("PATH", "Write the table as .html, .csv or .md.", "--output", "-o")
    ] = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Print the league table, and who owes whom.

    With no path, it is the games folder.
    """
    wanted = None if game is None else find_game(game).name
    is_tonight = (on or "").strip().lower() == "tonight"
    period = read_period(None if is_tonight else on, since, until)
    chosen = format_for(output, None, LEAGUE_FORMATS) if output else None
    folder = games_folder()
    named = ledgers_named(paths, file)
    catalog = folder.catalog_of(named) if named else folder.catalog()
    games = club().tonight(catalog if named else None).games if is_tonight else catalog.results
    games = [each for each in games if wanted in (None, each.game)]
    undated = [each for each in games if period and not each.date]
    if period:
        games = [each for each in games if each.date and period[0] <= each.date <= period[1]]
    warnings = _warnings(catalog, games, undated)
    result = _with_what_is_owed(gather_stats(games, min_games), games, warnings)
    if player and result.overall:
        result = result.only([find_player(name, list(result.overall)) for name in player])
    skipped = catalog.skipped
    keys = {"problems": problems_json(skipped), "warnings": problems_json(warnings)}
    written = None
    if output and chosen:
        notes = [each.summary for each in disagreements(folder, catalog, (g.id for g in games))]
        document = LEAGUE_FORMATS[chosen](result._replace(notes=notes), full, len(skipped))
        written = write_document(output, chosen, document, json)

    def text() -> Text:
        if not written:
            return stats_view(result, terminal.width(), full=full)
        return written.text() if result.by_game else [NO_GAMES, *written.text()]

    give(Answer(text, lambda: stats_json(result) | keys, warnings), json)
    terminal.complain(*(f"Skipped {each.worded(on_the_command_line)}" for each in skipped))
    return worst_status(skipped)


def _warnings(
    catalog: Catalog, games: list[GameResult], undated: list[GameResult]
) -> list[Problem]:
    ids = {each.id for each in games}
    with_copies = [game for game in catalog.games.values() if game.id in ids or game.is_deleted]
    sources = {each.source for each in games}
    no_date = Problem("no-date", "The game has no date, so it is left out.")
    return [
        *(each.problem for each in disagreements(games_folder(), catalog, ids)),
        *catalog.passed_over(with_copies),
        *(each for each in catalog.doubts() if each.place.file in sources),
        *similar_names(games),
        *filter(None, map(catalog.warning_about, games)),
        *(no_date.at(file=each.source) for each in undated),
    ]


def _with_what_is_owed(result: Stats, games: list[GameResult], warnings: list[Problem]) -> Stats:
    """Any warning about the payments is added to the others."""
    folder = games_folder()
    if not (folder.copies_of("payments") and any(folder.holds(g.source or "") for g in games)):
        return result
    try:
        accounts = Bookkeeper(folder).look()
    except Refusal as refusal:  # the list would ask for money that may have been paid
        warnings.append(refusal.problems[0])
        return result._replace(payments=[], is_owed_known=False)
    warnings += [each for each in accounts.warnings if payment_in_doubt(each)]
    return accounts.settled(result, games)
