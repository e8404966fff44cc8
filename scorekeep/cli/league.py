"""The league table, the records and the payments: stats."""

from pathlib import Path
from typing import Annotated

from scorekeep.cli import terminal
from scorekeep.cli.documents import format_for, write_document
from scorekeep.cli.many_games import Paths, ledgers_named
from scorekeep.cli.options import AsJson, File, flag, option
from scorekeep.cli.output import Answer, give
from scorekeep.cli.progress import scan
from scorekeep.club.lookout import Lookout
from scorekeep.league.doubles import similar_names
from scorekeep.league.table import gather_stats
from scorekeep.model.names import find_player
from scorekeep.model.problems import Refusal, worst_status
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.values import read_period
from scorekeep.records import folder, payments_file
from scorekeep.records.archive import Wanted, read_archive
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
    ledgers = ledgers_named(paths, file) or None
    if is_tonight:
        night = Lookout().look(ledgers)
        ledgers = [*night.started, *night.unread]
    ledgers = folder.saved_games() if ledgers is None else ledgers
    archive = read_archive(ledgers, Wanted(wanted, period), scan)
    result = gather_stats(archive.results, min_games)
    if player and result.overall:
        result = result.only([find_player(name, list(result.overall)) for name in player])
    warnings = [*archive.copies, *similar_names(archive.results), *archive.warnings]
    keys = {"problems": problems_json(archive.skipped), "warnings": problems_json(warnings)}
    written = None
    if output and chosen:
        document = LEAGUE_FORMATS[chosen](result, full, len(archive.skipped))
        written = write_document(output, chosen, document)

    def text() -> Text:
        if not written:
            shown = stats_view(result, terminal.width(), full=full)
        elif result.by_game:
            shown = written.text()
        else:
            shown = [NO_GAMES, *written.text()]
        return [*shown, *_pointer_to_paid()]

    give(Answer(text, lambda: stats_json(result) | keys, warnings), json)
    terminal.complain(*(f"Skipped {each.worded(on_the_command_line)}" for each in archive.skipped))
    return worst_status(archive.skipped)


def _pointer_to_paid() -> Text:
    try:
        if all(each.undone for each in payments_file.FILE.read().value):
            return []
    except Refusal as refusal:  # no figure here depends on the payments
        terminal.warn(refusal.problems[:1])
    return ["Payments made are not taken off here. For what is still owed: scorekeep paid"]
