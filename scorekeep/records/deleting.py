"""Deleting games and files, and bringing them back. Each is a part of the caller's change."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from scorekeep.model.problems import Refusal, illegal
from scorekeep.records import trash
from scorekeep.records.copies import Copies, Copy, standing_for
from scorekeep.records.deletions_file import DELETIONS, Deletion
from scorekeep.records.folder import GamesFolder
from scorekeep.records.identities import next_version
from scorekeep.records.versions import FreshPaths, body_of_copy, identity_at, write_version
from scorekeep.referee.identity import DELETED, Identity
from scorekeep.storage.ledger_text import LedgerText
from scorekeep.storage.reader import parse_ledger

_WHERE = "deleted-at"


def delete_file(folder: GamesFolder, path: Path) -> None:
    """The game is deleted with it, unless another file holds a version that is as new."""
    catalog = folder.catalog() if folder.holds(path) else None
    copy = catalog.copy_at(path) if catalog else None
    if not (catalog and copy):
        _note_if_only_broken(folder, path)
        throw_away(folder, path)
        return
    game = catalog.games[copy.identity.id]
    others = [each for each in game.newest if each.source and each != copy]
    if copy in game.newest and not others:
        _note_deleted(folder, [standing_for(game.newest)])
        note_where_deleted(folder, {game.id: folder.name_of(path)})
    elif copy in game.newest and all(each.identity != copy.identity for each in others):
        _outlast(folder, others[0], copy)
    throw_away(folder, path)


def delete_games(folder: GamesFolder, games: Sequence[Copies], *, by_import: bool = False) -> None:
    """For taking back what made them, so their text is not kept."""
    if not games:
        return
    _note_deleted(folder, [standing_for(game.newest) for game in games], by_import=by_import)
    for copy in (copy for game in games for copy in game.newest if copy.source):
        if not copy.path.is_symlink():
            folder.store.write(copy.path, None)


def delete_whole_game(folder: GamesFolder, game: Copies) -> None:
    """Every version that could count. Each file can be brought back."""
    _note_deleted(folder, [standing_for(game.newest)])
    for copy in (each for each in game.newest if each.source):
        throw_away(folder, copy.path)


def throw_away(folder: GamesFolder, path: Path) -> None:
    """Only the file. A link is left, since it leads to a file that is not ours."""
    if not path.is_symlink():
        trash.put(folder, trash.key_of(folder, path), folder.store.read_existing(path))
        folder.store.write(path, None)


def bring_back(folder: GamesFolder, path: Path) -> Path:
    """What was last deleted at this path. If that is taken now, it gets one nearby."""
    data = trash.take(folder, path)
    if folder.store.exists(path):
        path = FreshPaths(folder).near(path)
    folder.store.write(path, data)
    try:
        ledger = parse_ledger(data, str(path))
        body = LedgerText(ledger, data).body
    except Refusal:  # a file that cannot be saved afresh is put back as it was
        return path
    identity = identity_at(folder, path, ledger)
    if (revived := after_any_deletion(folder, identity)) != identity:
        write_version(folder, path, body, revived)
    return path


def bring_back_game(folder: GamesFolder, game_id: str) -> Path:
    """Other games may have had its path since, and been deleted too. They stay deleted."""
    path = deleted_at(folder, game_id)
    later: list[bytes] = []
    while path and trash.has(folder, path):
        data = trash.take(folder, path)
        if _holds_game(folder, path, data, game_id):
            for each in [*reversed(later), data]:
                trash.put(folder, trash.key_of(folder, path), each)
            return bring_back(folder, path)
        later.append(data)
    raise illegal("nothing-to-undo", "That game is not kept here, so it cannot be brought back.")


def _holds_game(folder: GamesFolder, path: Path, data: bytes, game_id: str) -> bool:
    try:
        return identity_at(folder, path, parse_ledger(data, str(path))).id == game_id
    except Refusal:
        return False


def deleted_at(folder: GamesFolder, game_id: str) -> Path | None:
    """The path at which `undo` brings this game back, if it was deleted here."""
    name = _where_deleted(folder).get(game_id)
    return folder.path / name if name else None


def note_where_deleted(folder: GamesFolder, names: Mapping[str, str]) -> None:
    folder.remember(_WHERE, _where_deleted(folder) | dict(names))


def _where_deleted(folder: GamesFolder) -> dict[str, str]:
    stored = folder.recall(_WHERE)
    return stored if isinstance(stored, dict) else {}


def after_any_deletion(folder: GamesFolder, identity: Identity) -> Identity:
    """If the game is deleted, a version that descends from the deletion."""
    game = folder.catalog().games.get(identity.id)
    if not game or not game.is_deleted:
        return identity
    return next_version(identity.joined([standing_for(game.newest)]), identity.meaning)


def _note_deleted(
    folder: GamesFolder, games: Iterable[Identity], *, by_import: bool = False
) -> None:
    record = folder.record(DELETIONS)
    order = record.next_order
    versions = (next_version(identity, DELETED) for identity in games)
    record.save(
        Deletion(each.versions[0], order, each.id, each.ancestors, by_import) for each in versions
    )


def _note_if_only_broken(folder: GamesFolder, path: Path) -> None:
    """A ledger with an illegal round still says which game it is, and that game is meant."""
    try:
        ledger = parse_ledger(folder.store.read_existing(path), str(path))
    except Refusal:
        return
    identity = identity_at(folder, path, ledger)
    if folder.holds(path) and identity.id not in folder.catalog().games:
        _note_deleted(folder, [identity])


def _outlast(folder: GamesFolder, staying: Copy, going: Copy) -> None:
    """To delete one side of a disagreement is to choose against it."""
    both = standing_for([staying, going])
    is_a_choice = staying.identity.meaning != going.identity.meaning
    identity = next_version(both, both.meaning) if is_a_choice else both
    write_version(folder, staying.path, body_of_copy(folder, staying), identity)
