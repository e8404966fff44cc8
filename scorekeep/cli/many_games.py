"""Many games at once: games, use, delete and verify."""

import os
import shlex
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

from scorekeep.cli import terminal
from scorekeep.cli.at_the_club import find_game_or_table
from scorekeep.cli.folder import games_folder, ledger_in_use, named_ledger
from scorekeep.cli.one_game import about_game
from scorekeep.cli.options import AsJson, File, argument
from scorekeep.cli.output import Answer, give
from scorekeep.league.people import People
from scorekeep.model.english import counted
from scorekeep.model.problems import Faults, Problem, Refusal, unreadable, worst_status
from scorekeep.records.catalog import Catalog
from scorekeep.records.disagreements import disagreements
from scorekeep.records.finding import current_ledger, find_game_file, game_name, make_current
from scorekeep.records.game_file import GameFile
from scorekeep.records.scan import on_every_core
from scorekeep.referee.standings import get_standings
from scorekeep.storage.paths import ledgers_in, with_wildcards_expanded
from scorekeep.storage.reader import load_ledger
from scorekeep.storage.wrong_files import is_record, not_a_game
from scorekeep.views.as_json import Json, problems_json, result_json, standings_json
from scorekeep.views.score_sheet import result_in_brief, totals_view
from scorekeep.views.text import Text, fixed, problem_lines

SavedGame = Annotated[str, argument("LEDGER", "A game's name, a part of it, or a path.")]
Paths = Annotated[
    list[Path] | None, argument("PATH...", "Ledgers, or folders with their subfolders.")
]


def games(json: AsJson = False) -> int:
    """List the games. The current one is starred."""
    folder = games_folder()
    catalog = folder.catalog()
    current = named_ledger(None) or current_ledger(folder)
    catalogs = [catalog]
    starred = ""
    if current and os.path.exists(current):
        starred = str(folder.path / folder.name_of(current))
        if starred not in catalog.files:
            starred = str(current.absolute())
            catalogs.append(folder.catalog_of([current.absolute()]))
    text: Text = []
    listing = []
    for each in catalogs:
        for path in (path for path in each.files if path == starred or not _is_a_copy(each, path)):
            name = game_name(folder, path)
            facts, lines = _in_brief(each, path)
            listing.append({"name": name, "file": path, "current": path == starred} | facts)
            text += [fixed(f"{'*' if path == starred else ' '} {name}", "bold"), *lines]
    if not text:
        text.append("No games yet. Start one with scorekeep play, or scorekeep new.")
    copies = [path for path in catalog.files if _is_a_copy(catalog, path)]
    if copies:
        text.append(f"Copies that do not count: {len(copies)}. scorekeep stats names them.")
    text.append(fixed(f"The games folder is {folder.path}", "dim"))
    faults = [problem for each in catalogs for problem in each.skipped]
    warnings = [each.problem for each in disagreements(folder, catalog)]
    keys = {
        "games": listing,
        "copies": copies,
        "problems": problems_json(faults),
        "warnings": problems_json(warnings),
    }
    return give(Answer(lambda: text, lambda: keys, warnings, worst_status(faults)), json)


def _in_brief(catalog: Catalog, path: str) -> tuple[Json, Text]:
    copy = catalog.copies.get(path)
    if not copy:
        command = fixed(f"    {shlex.join(['scorekeep', 'verify', path])}")
        return {"ok": False}, ["    It has faults. To list them:", command]
    result = catalog.result_of(copy)
    return {"ok": True} | result_json(result), [f"    {result_in_brief(result)}"]


def _is_a_copy(catalog: Catalog, path: str) -> bool:
    copy = catalog.copies.get(path)
    return copy is not None and catalog.games[copy.identity.id].counted is not copy


def use(name: SavedGame, json: AsJson = False) -> int:
    """Make a game the current one.

    On a club night, "table 2" names the game at that table.
    """
    path = find_game_or_table(name)
    ledger = GameFile(path, games_folder()).ledger()
    make_current(games_folder(), path)
    if named_ledger(None):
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
    folder = games_folder()
    path = find_game_file(folder, name)
    game = folder.catalog().game_at(path) if folder.holds(path) else None
    GameFile(path, folder).delete()
    staying = game and folder.catalog().counted(game.id)
    undo = shlex.join(["scorekeep", "undo", "--file", str(path)])
    text: Text = [fixed(f"Deleted {game_name(folder, path)}. To get it back:"), fixed(f"  {undo}")]
    if staying:
        text.append(fixed(f"The game itself still counts, in {staying.source}"))
    keys = {"file": str(path), "deleted": True, "undo": undo}
    return give(Answer(lambda: text, lambda: keys), json)


def verify(paths: Paths = None, file: File = None, json: AsJson = False) -> int:
    """Referee whole ledgers, and list every fault.

    With no path, it is the current game.
    """
    ledgers = ledgers_named(paths, file) or [ledger_in_use(None)]
    folder = games_folder()
    folder.store.settle()
    people = folder.people()
    work = [(path, people if people and folder.holds(path) else People()) for path in ledgers]
    statuses = [
        give(Answer(text.copy, keys.copy, warnings, status), json)
        for text, keys, warnings, status in on_every_core(partial(_verified, json), work)
    ]
    if not json:
        faulty = [status for status in statuses if status]
        how_many = len(faulty) if faulty else "none"
        terminal.say(f"{counted(len(statuses), 'ledger')} checked, {how_many} with faults.")
    return max(statuses)


def _verified(json: bool, work: tuple[Path, People]) -> tuple[Text, Json, Sequence[Problem], int]:
    path, people = work
    keys: Json = {"file": str(path), "ok": True, "problems": []}
    warnings: Sequence[Problem] = ()
    try:
        ledger = load_ledger(path)
        ledger = ledger.renamed(people.at_one_table(ledger.players))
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
    given = [path for each in typed for path in with_wildcards_expanded(each)]
    found = list(ledgers_in(given))
    if given and not found:
        if is_record(given[0]):
            raise not_a_game(given[0])
        cause = "There is no ledger here or in any subfolder."
        raise unreadable("no-file", cause, "A ledger's name ends in .toml.").at(file=str(given[0]))
    return found
