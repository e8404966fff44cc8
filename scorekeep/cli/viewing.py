"""Looking at a game: standings and show."""

from pathlib import Path
from typing import Annotated

from scorekeep.cli import terminal
from scorekeep.cli.folder import about_its_copies, games_folder, ledger_in_use
from scorekeep.cli.one_game import about_game
from scorekeep.cli.options import AsJson, File, argument, flag
from scorekeep.cli.output import Answer, give
from scorekeep.model.problems import unreadable
from scorekeep.notation.drafts import find_round
from scorekeep.records.finding import find_game_file
from scorekeep.records.game_file import GameFile
from scorekeep.referee.standings import Standings
from scorekeep.views.as_json import round_json
from scorekeep.views.score_sheet import sheet_view
from scorekeep.views.text import Text
from scorekeep.views.working import shown_round

LedgerName = Annotated[str | None, argument("LEDGER", "A path, or a game's name.")]


def standings_of(ledger: str | None, file: Path | None) -> Standings:
    if ledger is not None and file is not None:
        remedy = "Give it by itself or with --file, not both."
        raise unreadable("usage", "The ledger was named twice.", remedy)
    path = ledger_in_use(file) if ledger is None else find_game_file(games_folder(), ledger)
    return GameFile(path, games_folder()).standings()


def standings(
    ledger: LedgerName = None,
    chart: Annotated[bool, flag("--chart", "Draw the running totals too.")] = False,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Print the score sheet."""
    result = standings_of(ledger, file)

    def text() -> Text:
        sheet = sheet_view(result, terminal.width())
        if not chart:
            return sheet
        from scorekeep.views.chart import chart_view

        return [*sheet, "", *chart_view(result, terminal.width())]

    return give(about_game(result, text), json)


def show(
    number: Annotated[str, argument("N", "The round's number, or last.")] = "last",
    file: File = None,
    json: AsJson = False,
) -> int:
    """Print a round's cards and working."""
    result = standings_of(None, file)
    at = find_round(number, result.ledger)
    counts = at <= len(result.rounds)
    keys = round_json(result.ledger.game, result.all_rounds[at - 1]) | {"counted": counts}
    warnings = [*result.warnings, *about_its_copies(result.ledger.source)]
    return give(Answer(lambda: shown_round(result, at), lambda: keys, warnings), json)
