"""A season's sheet, with a row for each game, into the records."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from scorekeep.archive import read_archive
from scorekeep.cli import terminal
from scorekeep.cli.output import Answer, give
from scorekeep.cli.play import open_prompt
from scorekeep.cli.play.prompt import Quit
from scorekeep.cli.progress import scan, with_progress
from scorekeep.league.results import GameResult, result_of
from scorekeep.league.season import compare
from scorekeep.model.english import counted, listed
from scorekeep.model.names import folded
from scorekeep.model.problems import Action, Problem
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import get_standings
from scorekeep.sheets.grid import Row
from scorekeep.sheets.reader import Sheet
from scorekeep.storage.folder import saved_games
from scorekeep.storage.new_games import starting_games, write_new_ledgers
from scorekeep.views.as_json import problems_json
from scorekeep.views.imports import warnings_on
from scorekeep.views.text import Text

NOT_SAVED = "Nothing was saved. For ways to say what the sheet holds: scorekeep import -h"


def import_season(sheet: Sheet, ledgers: Sequence[Ledger], remarks: list[str], json: bool) -> int:
    games = [result_of(get_standings(ledger)) for ledger in ledgers]
    listing = saved_games()
    saved = _saved(listing)
    found = compare(games, saved)
    known = {folded(name) for game in saved for name in game.shares}
    names = dict.fromkeys(name for game in games for name in game.shares)
    new_names = [name for name in names if folded(name) not in known]
    warnings = [
        *warnings_on(sheet),
        *(_changed(sheet.rows.rounds[at], old) for at, old in found.changed.items()),
    ]
    text: Text = [*remarks]
    if new_names:
        text.append(f"Not in the records before: {listed(new_names)}.")
    asks = terminal.interactive() and not json and bool(found.new)
    if asks and not is_confirmed(text, warnings, f"Save {counted(len(found.new), 'new game')}?"):
        terminal.say(NOT_SAVED)
        return 0

    with starting_games():
        if saved_games() != listing:  # as when the same sheet is being imported elsewhere
            found = compare(games, _saved(saved_games()))
        new = [ledgers[at] for at in found.new]
        paths = write_new_ledgers(with_progress(new, len(new), "Saving"))
    already = len(games) - len(paths)
    text = [
        *([] if asks else text),
        f"Saved {counted(len(paths), 'game')}; {already} already there.",
    ]
    keys = {"added": list(map(str, paths)), "already_there": already, "new_names": new_names}
    more = {"remarks": remarks, "warnings": problems_json(warnings)}
    return give(Answer(lambda: text, lambda: keys | more, [] if asks else warnings), json)


def is_confirmed(
    text: Text, warnings: Sequence[Problem], question: str, *, doubt: bool = False
) -> bool:
    terminal.say(*text, "")
    terminal.warn(warnings)
    with suppress(Quit):
        return open_prompt().confirm(question, default=not (warnings or doubt))
    return False


def _saved(paths: Sequence[Path]) -> list[GameResult]:
    archive = read_archive(paths, scan=scan)
    remedy = "If it is one of this sheet's games, that game is saved again."
    terminal.warn([each._replace(remedy=remedy, action=None) for each in archive.skipped])
    return archive.results


def _changed(row: Row, old: GameResult) -> Problem:
    cause = f"{row.name} has other scores than {old.source}, which was left as it is."
    action = Action("command", "delete", old.source, "To take the sheet's at the next import")
    return Problem("changed-row", cause, action=action)
