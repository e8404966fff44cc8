"""Finding a game: the current one, one that was remembered, or one by its name."""

import os
from pathlib import Path

from scorekeep.model.english import did_you_mean, listed, quoted
from scorekeep.model.names import folded
from scorekeep.model.problems import unreadable
from scorekeep.records.folder import GamesFolder
from scorekeep.storage.paths import expanded
from scorekeep.storage.text import missing_file
from scorekeep.storage.transaction import OWN_FOLDER
from scorekeep.storage.wrong_files import is_record

_BETWEEN = "\0"  # a bookmark's file and its id; no path holds it


def bookmark(folder: GamesFolder, path: Path, game_id: str | None = None) -> str:
    """Text by which a game can be found again, even if its file is moved."""
    if game_id is None:
        copy = folder.catalog().copy_at(path) if folder.holds(path) else None
        game_id = copy.identity.id if copy else ""
    return f"{folder.name_of(path)}{_BETWEEN}{game_id}"


def bookmarked(folder: GamesFolder, mark: str) -> Path:
    """The copy that counts. A game that is broken, gone or kept elsewhere goes by its path."""
    name, _, game_id = mark.partition(_BETWEEN)
    path = folder.path / name
    if os.path.isabs(name):
        return path
    catalog = folder.catalog()
    if copy := catalog.copies.get(str(path)):
        game_id = copy.identity.id
        if copy in catalog.games[game_id].sides[0]:  # play must not stray into an equal backup
            return path
    elif folder.store.exists(path):
        return path
    counted = catalog.counted(game_id or folder.findings().ids.get(name, ""))
    return counted.path if counted else path


def current_ledger(folder: GamesFolder, *, by_path_if_there: bool = False) -> Path | None:
    """Going by its path is quicker, and will do for a game's house rules."""
    folder.settle()
    mark = os.fsdecode(folder.store.read(_current(folder)) or b"")
    path = folder.path / mark.partition(_BETWEEN)[0]
    if not mark or is_record(path):
        return None
    return path if by_path_if_there and os.path.exists(path) else bookmarked(folder, mark)


def make_current(folder: GamesFolder, path: Path) -> None:
    with folder.changing():
        folder.store.write(_current(folder), os.fsencode(bookmark(folder, path)))


def game_name(folder: GamesFolder, path: str | Path) -> str:
    name = str(path).removeprefix(os.path.join(folder.path, ""))
    return name if name == str(path) else os.path.splitext(name)[0].replace(os.sep, "/")


def game_names(folder: GamesFolder) -> dict[str, str]:
    """Each file's path, by its name."""
    return {game_name(folder, path): path for path in folder.catalog().files}


def find_game_file(folder: GamesFolder, name: str) -> Path:
    """A ledger by its path, by its name in the games folder, or by a part of that name."""
    wanted = folded(name).removesuffix(".toml")
    if not wanted.strip():  # it would be a part of every name
        remedy = "Give a name or a path. scorekeep games lists the names."
        raise unreadable("usage", "The game's name is empty.", remedy)
    if os.path.isfile(expanded(name)):
        folder.settle()
        return expanded(name)
    games = game_names(folder)
    found = [game for game in games if folded(game) == wanted]
    if not found and wanted != folded(name):  # a mistyped file must not turn into some other game
        raise missing_file(expanded(name))
    if not found:
        found = _each_game_once(
            folder, {n: path for n, path in games.items() if wanted in folded(n)}
        )
    if len(found) == 1:
        return Path(games[found[0]])
    if found:
        some = found if len(found) <= 3 else [*found[:3], "others"]
        cause = f"{quoted(name)} could be {listed(some, 'or')}."
        raise unreadable("ambiguous-game", cause, "Type more of the name.")
    remedy = f"{did_you_mean(name, games)}scorekeep games lists them."
    raise unreadable("no-file", f"No game or file is called {quoted(name)}.", remedy)


def _each_game_once(folder: GamesFolder, paths: dict[str, str]) -> list[str]:
    """Without the copies whose game is among them already."""
    catalog = folder.catalog()
    found = set(paths.values())

    def is_a_copy(path: str) -> bool:
        copy = catalog.copies.get(path)
        counted = catalog.counted(copy.identity.id) if copy else None
        return counted is not None and counted.source != path and counted.source in found

    return [name for name, path in paths.items() if not is_a_copy(path)]


def _current(folder: GamesFolder) -> Path:
    return folder.path / OWN_FOLDER / "current"
