"""Carrying out an import, and taking one back. Each is one change."""

from collections.abc import Callable, Iterable
from pathlib import Path

from scorekeep.league.season import TakenBack
from scorekeep.model.problems import Action, Faults, Problem, illegal
from scorekeep.records import deleting, trash, versions
from scorekeep.records.adding import add_game
from scorekeep.records.catalog import Catalog
from scorekeep.records.copies import Copy, standing_for
from scorekeep.records.folder import GamesFolder
from scorekeep.records.history import body_digest
from scorekeep.records.identities import made_id, meaning_of, next_version
from scorekeep.records.seasons_file import known_sheets, save_sheets
from scorekeep.referee.identity import Identity
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.steps import Kind, Step
from scorekeep.sheets.seasons import answers, journal
from scorekeep.sheets.seasons.journal import Import, Trace
from scorekeep.sheets.seasons.plan import Plan
from scorekeep.storage.reader import parse_ledger
from scorekeep.storage.writer import ledger_text

_New = tuple[str, Ledger]


def carry_out(
    folder: GamesFolder, plan: Plan, with_progress: Callable[[list[_New]], Iterable[_New]] = iter
) -> list[Path]:
    """Gives the new games. Make the plan, and call this, within one change."""
    catalog, sheet = plan.catalog, plan.sheet_after()
    fresh = versions.FreshPaths(folder)
    added, traces = [], []
    for game_id, ledger in with_progress(list(plan.new.items())):
        added.append(fresh.for_game(ledger.game.name, ledger.date, ledger.players))
        body = _add(folder, catalog, added[-1], game_id, ledger_text(ledger), meaning_of(ledger))
        traces.append(Trace(game_id, folder.name_of(added[-1]), None, body_digest(body)))
    for game_id, changed in plan.rewritten.items():
        copy = catalog.games[game_id].counted
        new_body = changed and ledger_text(changed)
        old_body = versions.body_of_copy(folder, copy)
        digest = body_digest(new_body) if new_body else None
        traces.append(Trace(game_id, folder.name_of(copy.source), old_body, digest))
        if new_body:
            _replace(folder, catalog, copy, new_body, Step(Kind.UPDATING, names=(sheet.name,)))
    removed = [catalog.games[game_id] for game_id, each in plan.rewritten.items() if not each]
    for copy in (game.counted for game in removed):
        trash.put(folder, trash.key_of(folder, copy.path), versions.data_of(folder, copy))
    deleting.delete_games(folder, removed, by_import=True)
    save_sheets(folder, plan.sheets | {plan.sheet_id: sheet})
    answers.note(folder, plan.sheet_id, sheet, plan.rows)
    if traces:
        earlier = plan.sheets.get(plan.sheet_id)
        journal.note(folder, Import(sheet.name, traces, plan.sheet_id, earlier))
    return added


def import_game(folder: GamesFolder, sheet_name: str, ledger: Ledger, path: Path | None) -> Path:
    """A sheet of one game. It is the same game on every device that imports it."""
    with folder.changing(path):
        catalog = folder.catalog()
        meaning = meaning_of(ledger)
        ids = (made_id(meaning, number) for number in range(len(catalog.games) + 1))
        game_id = next(each for each in ids if not catalog.counted(each))
        path, _ = add_game(folder, ledger, path, Identity(game_id, (meaning,), (), meaning))
        body = ledger_text(ledger.with_dealers_stated())
        trace = Trace(game_id, folder.name_of(path), None, body_digest(body))
        journal.note(folder, Import(sheet_name, [trace]))
        return path


def undo_import(folder: GamesFolder) -> TakenBack:
    """Take back the latest import that still stands."""
    with folder.changing():
        done = journal.take_latest(folder)
        if not done:
            action = Action("command", "delete", "GAME", "To take out a single game")
            raise illegal("nothing-to-undo", "There is no import to take back.", "", action)
        catalog = folder.catalog()
        step = Step(Kind.UNDOING_IMPORT, names=(done.sheet_name,))
        added, restored = [], []
        for trace, copy in _still_to_undo(folder, done):
            if trace.before is None:
                added.append(copy)
            elif copy:
                restored.append(_replace(folder, catalog, copy, trace.before, step))
            else:
                path = folder.path / trace.file
                is_taken = folder.store.exists(path)
                if trash.has(folder, path) and not is_taken:
                    trash.take(folder, path)
                restored.append(versions.FreshPaths(folder).near(path) if is_taken else path)
                _add(folder, catalog, restored[-1], trace.id, trace.before, _meaning(trace.before))
        _remove(folder, catalog, [copy for copy in added if copy])
        if done.sheet_id:
            sheets = known_sheets(folder)
            if done.sheet_before:
                sheets[done.sheet_id] = done.sheet_before
            else:
                sheets.pop(done.sheet_id, None)
            save_sheets(folder, sheets)
    removed = [copy.source for copy in added if copy]
    return TakenBack(done.sheet_name, removed, list(map(str, restored)))


def _still_to_undo(folder: GamesFolder, done: Import) -> list[tuple[Trace, Copy | None]]:
    catalog = folder.catalog()
    left = []
    faults = Faults()
    for trace in done.traces:
        path = folder.path / trace.file
        copy = catalog.counted(trace.id)
        is_broken = not copy and str(path) in catalog.broken
        if not folder.holds(path) and folder.store.exists(path):
            copy = folder.catalog_of([path]).counted(trace.id)
            is_broken = not copy
        now = versions.body_of_copy(folder, copy) if copy else None
        if now == trace.before and not is_broken:
            continue  # it has been put back already
        if (now and body_digest(now)) == trace.after and not is_broken:
            left.append((trace, copy))
            continue
        file = copy.source if copy else str(path)
        cause = f"This game was changed after {done.sheet_name} was imported."
        remedy = "Take that change back first. If it was made in an editor, do so there."
        action = Action("command", "undo", ("--file", file), "If it was made with scorekeep")
        faults.append(Problem("changed-since", cause, remedy, action).at(file=file))
    faults.refuse()
    return left


def _add(
    folder: GamesFolder, catalog: Catalog, path: Path, game_id: str, body: str, meaning: str
) -> str:
    """A row's first version is named by its meaning, so that every device names it alike."""
    identity = Identity(game_id, (meaning,), (), meaning)
    if deleted := catalog.games.get(game_id):
        identity = next_version(standing_for(deleted.newest), meaning)
    versions.write_version(folder, path, body, identity)
    return body


def _replace(folder: GamesFolder, catalog: Catalog, copy: Copy, body: str, step: Step) -> Path:
    counted, *_ = catalog.games[copy.identity.id].sides
    identity = next_version(standing_for(counted), _meaning(body))
    versions.replace_version(folder, copy, body, identity, step)
    return copy.path


def _remove(folder: GamesFolder, catalog: Catalog, copies: list[Copy]) -> None:
    here = [copy for copy in copies if copy.source in catalog.copies]
    deleting.delete_games(folder, [catalog.games[c.identity.id] for c in here], by_import=True)
    for copy in (each for each in copies if each.source not in catalog.copies):
        folder.store.write(copy.path, None)


def _meaning(body: str) -> str:
    return meaning_of(parse_ledger(body.encode(), ""))
