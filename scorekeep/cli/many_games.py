"""Many games at once: games, use, delete and verify."""

import os
import shlex
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

from scorekeep.cli import terminal
from scorekeep.cli.at_the_club import find_game_or_table
from scorekeep.cli.options import AsJson, File, argument
from scorekeep.cli.output import Answer, about_game, give
from scorekeep.cli.progress import scan
from scorekeep.model.english import counted
from scorekeep.model.problems import Faults, Problem, Refusal, unreadable, worst_status
from scorekeep.records import folder
from scorekeep.records.game_file import GameFile
from scorekeep.records.scan import on_every_core
from scorekeep.referee.standings import get_standings
from scorekeep.storage.reader import load_ledger
from scorekeep.storage.record_names import is_record, not_a_game
from scorekeep.views.as_json import Json, problems_json, standings_json, summary_json
from scorekeep.views.score_sheet import state_in_brief, totals_view
from scorekeep.views.text import Text, fixed, problem_lines

SavedGame = Annotated[str, argument("LEDGER", "A game's name, a part of it, or a path.")]
Paths = Annotated[
    list[Path] | None, argument("PATH...", "Ledgers, or folders with their subfolders.")
]


def games(json: AsJson = False) -> int:
    """List the games. The current one is starred."""
    current = folder.named_ledger(None) or folder.current_ledger()
    current = current.absolute() if current and os.path.exists(current) else None
    saved = folder.saved_games()
    paths = list(folder.ledgers_in([*saved, current] if current else saved))
    faults = Faults()
    text: Text = []
    listing = []
    for path, (facts, state, problems) in zip(paths, list(scan(_in_brief, paths)), strict=True):
        is_current = current is not None and os.path.exists(path) and path.samefile(current)
        name = folder.game_name(path)
        item = {"name": name, "file": str(path), "current": is_current, "ok": not problems} | facts
        faults += problems
        listing.append(item)
        text += [fixed(f"{'*' if is_current else ' '} {name}", "bold"), f"    {state}"]
        if problems:
            text.append(fixed(f"    {shlex.join(['scorekeep', 'verify', str(path)])}"))
    if not text:
        text.append("No games yet. Start one with scorekeep play, or scorekeep new.")
    text.append(fixed(f"The games folder is {folder.games_folder()}", "dim"))
    keys = {"games": listing, "problems": problems_json(faults)}
    return give(Answer(lambda: text, lambda: keys, (), worst_status(faults)), json)


def _in_brief(path: Path) -> tuple[Json, str, Sequence[Problem]]:
    try:
        standings = get_standings(load_ledger(path))
    except Refusal as refusal:
        return {}, "It has faults. To list them:", refusal.problems
    return summary_json(standings), state_in_brief(standings), ()


def use(name: SavedGame, json: AsJson = False) -> int:
    """Make a game the current one.

    On a club night, "table 2" names the game at that table.
    """
    path = find_game_or_table(name)
    ledger = load_ledger(path)
    folder.make_current(path)
    if folder.named_ledger(None):
        cause = "SCOREKEEP_FILE is set, and it comes first."
        terminal.warn([Problem("file-is-set", cause, "Unset it.")])
    now_current = fixed(f"The current game is {path}")
    try:
        standings = get_standings(ledger)
    except Refusal as refusal:  # it has to be current for edit and remove to fix it
        keys = {"file": str(path), "problems": problems_json(refusal.problems)}
        return give(Answer(lambda: [now_current], lambda: keys, refusal.problems), json)
    return give(about_game(standings, lambda: [now_current, *totals_view(standings)]), json)


def delete(name: SavedGame, json: AsJson = False) -> int:
    """Take a game out of the games folder and the records."""
    path = folder.find_game_file(name)
    GameFile(path).delete()
    undo = shlex.join(["scorekeep", "undo", "--file", str(path)])
    text: Text = [fixed(f"Deleted {folder.game_name(path)}. To get it back:"), fixed(f"  {undo}")]
    keys = {"file": str(path), "deleted": True, "undo": undo}
    return give(Answer(lambda: text, lambda: keys), json)


def verify(paths: Paths = None, file: File = None, json: AsJson = False) -> int:
    """Referee whole ledgers, and list every fault.

    With no path, it is the current game.
    """
    ledgers = ledgers_named(paths, file) or [folder.ledger_in_use(None)]
    statuses = [
        give(Answer(text.copy, keys.copy, warnings, status), json)
        for text, keys, warnings, status in on_every_core(partial(_verified, json), ledgers)
    ]
    if not json:
        faulty = [status for status in statuses if status]
        how_many = len(faulty) if faulty else "none"
        terminal.say(f"{counted(len(statuses), 'ledger')} checked, {how_many} with faults.")
    return max(statuses)


def _verified(json: bool, path: Path) -> tuple[Text, Json, Sequence[Problem], int]:
    keys: Json = {"file": str(path), "ok": True, "problems": []}
    warnings: Sequence[Problem] = ()
    try:
        ledger = load_ledger(path)
        warnings = ledger.warnings
        standings = get_standings(ledger)
        Faults(standings.disagreements()).refuse()
    except Refusal as refusal:
        keys |= {"ok": False, "problems": problems_json(refusal.problems)}
        return problem_lines(refusal.problems), keys, warnings, refusal.status
    line = fixed(f"{path}: sound, {counted(len(standings.all_rounds), 'round')}")
    if json:
        keys |= standings_json(standings)
    return [line], keys, warnings, 0


def ledgers_named(paths: list[Path] | None, file: Path | None) -> list[Path]:
    typed = list(paths or ())
    if file:
        typed.append(file)
    given = [path for each in typed for path in folder.with_wildcards_expanded(each)]
    found = list(folder.ledgers_in(given))
    if given and not found:
        if is_record(given[0]):
            raise not_a_game(given[0])
        cause = "There is no ledger here or in any subfolder."
        raise unreadable("no-file", cause, "A ledger's name ends in .toml.").at(file=str(given[0]))
    return found
