"""Carrying out an import, and taking one back. Each is done whole or not at all."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from scorekeep.league.season import TakenBack
from scorekeep.model.problems import Action, Problem, Refusal, illegal
from scorekeep.records.folder import games_folder, name_within, within_games_folder
from scorekeep.records.history import History
from scorekeep.records.new_games import starting_games, with_fresh_names
from scorekeep.referee.ledger import Ledger
from scorekeep.sheets.seasons import journal
from scorekeep.sheets.seasons.journal import Import, Trace
from scorekeep.sheets.seasons.origins import (
    KnownSheet,
    checksum,
    checksum_of,
    known_sheets,
    moved_ledgers,
    record_bytes,
    record_path,
)
from scorekeep.sheets.seasons.plan import Plan
from scorekeep.storage.lock import locked
from scorekeep.storage.text import read_bytes
from scorekeep.storage.unfinished import change_together

_Files = dict[Path, bytes | None]


def carry_out(
    plan: Plan, with_progress: Callable[[list[Ledger]], Iterable[Ledger]] = iter
) -> list[Path]:
    """Gives the new games. Make the plan, and call this, within one starting_games()."""
    added = dict(with_fresh_names(with_progress(list(plan.new.values()))))
    sheet = plan.sheet_after((name_within(path), data) for path, data in added.items())
    earlier = plan.sheets.get(plan.sheet_id)
    if sheet == earlier and not plan.rewritten:
        return []

    files: _Files = {**added, record_path(): record_bytes(plan.sheets | {plan.sheet_id: sheet})}
    traces = [Trace(name_within(path), None, checksum(data)) for path, data in added.items()]
    with _other_folders_locked(plan.rewritten):
        for file, data in plan.rewritten.items():
            history = History(games_folder() / file)
            traces.append(Trace(file, history.current, checksum(data) if data else None))
            files |= history.as_files(f"updating from {sheet.name}", data)
        if traces:
            files |= journal.with_added(Import(sheet.name, traces, plan.sheet_id, earlier))
        change_together(games_folder(), files)
    return list(added)


def note_single_game(sheet_name: str, path: Path) -> None:
    """So that it can be taken back too. The game is saved already, whatever happens here."""
    with suppress(Refusal), starting_games():
        file = within_games_folder(Path(os.path.realpath(path))).as_posix()
        trace = Trace(file, None, checksum(read_bytes(path)))
        change_together(games_folder(), journal.with_added(Import(sheet_name, [trace])))


def undo_import() -> TakenBack:
    """Take back the latest import that still stands."""
    with starting_games():
        latest = journal.latest()
        if not latest:
            action = Action("command", "delete", "GAME", "To take out a single game")
            raise illegal("nothing-to-undo", "There is no import to take back.", "", action)
        entry, done = latest
        with _other_folders_locked(trace.file for trace in done.traces):
            sheets = _sheets_before(done)
            games = _games_before(done, _moved_games(done, sheets))
            files: _Files = {entry: None, record_path(): record_bytes(sheets)}
            for path, data in games.items():
                label = f"taking back the import of {done.sheet_name}"
                if data:
                    files |= History(path).as_files(label, data)
                else:
                    files[path] = None
            change_together(games_folder(), files)
    removed = [str(path) for path, data in games.items() if not data]
    restored = [str(path) for path, data in games.items() if data]
    return TakenBack(done.sheet_name, removed, restored)


def _games_before(done: Import, moved: Mapping[str, Path]) -> _Files:
    games: _Files = {}
    problems = []
    for file, before, after in done.traces:
        path = moved.get(file, games_folder() / file)
        now = checksum_of(path)
        if now == (checksum(before) if before else None):
            continue  # it has been put back already
        if now == after:
            games[path] = before
            continue
        cause = f"This game was changed after {done.sheet_name} was imported."
        action = Action("command", "undo", ("--file", str(path)), "To take that change back first")
        problems.append(Problem("changed-since", cause, action=action).at(file=str(path)))
    if problems:
        raise Refusal(*problems)
    return games


def _sheets_before(done: Import) -> dict[str, KnownSheet]:
    sheets = known_sheets()
    if done.sheet_id and done.sheet_before:
        return sheets | {done.sheet_id: done.sheet_before}
    return {key: sheet for key, sheet in sheets.items() if key != done.sheet_id}


def _moved_games(done: Import, sheets: Mapping[str, KnownSheet]) -> dict[str, Path]:
    """Undated games can have equal ledgers, so those of earlier imports are not looked at."""
    saved = {trace.file: trace.after for trace in done.traces if trace.after}
    earlier = (each.file for sheet in sheets.values() for each in sheet.origins if each.checksum)
    moved = moved_ledgers(saved, apart_from=earlier)
    return {file: games_folder() / now for file, now in moved.items()}


def _other_folders_locked(files: Iterable[str]) -> ExitStack:
    """A ledger in a subfolder, or outside the games folder, has its own folder's lock."""
    paths = (games_folder() / file for file in files)
    by_folder = {os.path.realpath(path.parent): path for path in paths if path.parent.is_dir()}
    with ExitStack() as stack:
        for _, path in sorted(by_folder.items()):
            stack.enter_context(locked(path))
        return stack.pop_all()
