"""A new game's file. It never takes another file's place."""

import datetime
from pathlib import Path

from scorekeep.model.problems import unreadable
from scorekeep.records.deleting import after_any_deletion
from scorekeep.records.folder import GamesFolder
from scorekeep.records.history import History
from scorekeep.records.identities import new_identity
from scorekeep.records.versions import FreshPaths, save_history, write_version
from scorekeep.referee.identity import Identity
from scorekeep.referee.ledger import Ledger
from scorekeep.storage.store import real
from scorekeep.storage.writer import ledger_text
from scorekeep.storage.wrong_files import RECORDS, not_a_game

_JUST_NOW = datetime.timedelta(minutes=1)


def add_game(
    folder: GamesFolder, ledger: Ledger, path: Path | None = None, identity: Identity | None = None
) -> tuple[Path, str]:
    """Gives its path and its id. With no identity, it is a game that nobody has seen before."""
    with folder.changing(path):
        path = path or FreshPaths(folder).for_game(ledger.game.name, ledger.date, ledger.players)
        _check_is_free(folder, path)
        if folder.holds(path):
            _check_different_people(folder, ledger)
            identity = identity and after_any_deletion(folder, identity)
        if not identity:
            identity = new_identity(ledger)
            if moment := _moment_if_just_now(ledger):
                save_history(folder, identity.id, History(started=moment.astimezone().isoformat()))
        write_version(folder, path, ledger_text(ledger.with_dealers_stated()), identity)
    return path, identity.id


def _check_is_free(folder: GamesFolder, path: Path) -> None:
    if folder.store.exists(path):
        cause = "The file is there already, and a new game never overwrites one."
        raise unreadable("file-exists", cause, "Name another file.").at(file=str(path))
    target = real(path)
    if target.parent == real(folder.path) and target.name.lower().removesuffix(".toml") in RECORDS:
        raise not_a_game(path)


def _check_different_people(folder: GamesFolder, ledger: Ledger) -> None:
    people = folder.people()
    if any(people.seated_twice(ledger.players)):
        about = people.about_old_names(ledger.players)[0]
        raise unreadable("repeated-name", about.cause, about.remedy)


def _moment_if_just_now(ledger: Ledger) -> datetime.datetime | None:
    if not (ledger.date and ledger.time):
        return None
    moment = datetime.datetime.combine(ledger.date, ledger.time)
    return moment if abs(datetime.datetime.now() - moment) < _JUST_NOW else None
