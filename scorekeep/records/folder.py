"""The games folder, the current game, and finding ledgers."""

import glob
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count, filterfalse, islice
from pathlib import Path
from typing import Generic, TypeVar

from scorekeep.model.english import did_you_mean, listed, quoted
from scorekeep.model.names import folded
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.referee.ledger import Ledger
from scorekeep.storage import unfinished
from scorekeep.storage.atomic import cannot_write, write_atomically
from scorekeep.storage.lock import locked
from scorekeep.storage.record_names import is_record
from scorekeep.storage.text import missing_file

T = TypeVar("T")
OWN_FOLDER = ".scorekeep"


def games_folder() -> Path:
    if home := os.environ.get("SCOREKEEP_HOME"):
        return expanded(home)
    import platformdirs

    return platformdirs.user_data_path("scorekeep", appauthor=False)


def expanded(path: str | Path) -> Path:
    return Path(os.path.expanduser(path))


def own_folder(*parts: str) -> Path:
    """A folder, made if need be, for what the program keeps for itself. Git ignores it."""
    top = games_folder() / OWN_FOLDER
    folder = top.joinpath(*parts)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from None
    if not (top / ".gitignore").exists():
        write_atomically(top / ".gitignore", b"*\n")
    return folder


def named_ledger(file: Path | None) -> Path | None:
    """The ledger that --file or SCOREKEEP_FILE names."""
    named = file or os.environ.get("SCOREKEEP_FILE")
    return expanded(named) if named else None


def current_ledger() -> Path | None:
    _settle()
    folder = games_folder()
    try:
        name = os.fsdecode((folder / OWN_FOLDER / "current").read_bytes())
    except OSError:
        return None
    return folder / name if name and not is_record(folder / name) else None


def ledger_in_use(file: Path | None, *, may_be_gone: bool = False) -> Path:
    if named := named_ledger(file):
        _settle()
        return named
    current = current_ledger()
    if current and (may_be_gone or os.path.exists(current)):
        return current
    _has_games_folder()  # one that cannot be read is the real cause
    cause = f"The current game, {current}, is gone." if current else "No game is under way."
    remedy = "Start one with scorekeep play or new, pick one with use, or name one with --file."
    raise unreadable("no-game", cause, remedy)


def make_current(path: Path) -> None:
    write_atomically(*as_current(path))


def as_current(path: Path) -> tuple[Path, bytes]:
    """The file that says which game is current, and the bytes with which it names this one."""
    # The file's own name is not resolved, so that a link stays the current game.
    name = within_games_folder(Path(os.path.realpath(path.parent), path.name))
    return own_folder() / "current", os.fsencode(name)


def within_games_folder(real_path: Path) -> Path:
    folder = os.path.realpath(games_folder())
    return real_path.relative_to(folder) if real_path.is_relative_to(folder) else real_path


def name_within(path: str | Path) -> str:
    """How the records name a file that lies in the games folder."""
    return Path(path).relative_to(games_folder()).as_posix()


def is_among_games(path: str | Path) -> bool:
    return not within_games_folder(Path(os.path.realpath(path))).is_absolute()


def is_meant_as_ledger(path: Path, data: bytes) -> bool:
    """Whether a file, however broken, is a game: by where it lies, or by how it reads."""
    if is_record(path, data):
        return False
    if path.suffix.lower() != ".toml":
        return False
    is_empty = not data.strip()
    names_a_game = bool(re.search(rb"(?im)^\W*(?:game|players)\W*=", data))
    return is_among_games(path) or is_empty or names_a_game


def fresh_paths(ledger: Ledger) -> Iterator[Path]:
    """Names for a new game, best first: 2026-12-25-mille-north-south.toml, then ...-2.toml."""
    players = re.sub(r"[\W_]+", "-", folded(" ".join(ledger.players)))[:48]
    encoding = sys.getfilesystemencoding()  # under an ASCII locale, no file can be called zoë
    players = players.encode(encoding, "ignore").decode(encoding)
    stem = f"{ledger.date or 'undated'}-{ledger.game.name}-{players}".rstrip("-")
    folder = games_folder()
    for number in count(1):
        yield folder / (f"{stem}.toml" if number == 1 else f"{stem}-{number}.toml")


def game_name(path: Path) -> str:
    folder = games_folder()
    inside = path.is_relative_to(folder)
    return path.relative_to(folder).with_suffix("").as_posix() if inside else str(path)


def saved_games() -> list[Path]:
    return list(ledgers_in([games_folder()])) if _has_games_folder() else []


def latest_saved(since: float = 0, most: int | None = None) -> list[Path]:
    """The games saved since then, latest first. Only the files' times are read."""
    found = _walk(games_folder()) if _has_games_folder() else ()
    times = sorted(((saved_at(path), path) for path in found), reverse=True)
    games = (Path(path) for time, path in times if time >= since and not is_record(path))
    return list(islice(games, most))


def saved_at(path: str | Path) -> float:
    try:
        return os.stat(path).st_mtime
    except OSError:
        return 0


def version_of(path: Path) -> object:
    """A value that differs once the file has changed."""
    try:
        status = os.stat(path)
    except OSError:
        return os.path.lexists(path)
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class LastReading(Generic[T]):
    """What was last read, kept for as long as its version is the same. Threads can share one."""

    def __init__(self) -> None:
        self._last: tuple[object, T] | None = None

    def of(self, version: object, read: Callable[[], T]) -> T:
        last = self._last  # taken once, since another thread may replace it
        if last:
            last_version, value = last
            if last_version == version:
                return value
        value = read()
        self._last = version, value
        return value


def _has_games_folder() -> bool:
    try:
        os.scandir(games_folder()).close()
    except FileNotFoundError:
        return False
    except OSError as error:
        cause = f"The games folder cannot be read: {error.strerror}."
        remedy = "Check that you may read it, or set SCOREKEEP_HOME to another."
        raise unreadable("unreadable-file", cause, remedy).at(file=str(games_folder())) from None
    _settle()
    return True


def _settle() -> None:
    """Taking the lock waits for a change to many files, or clears up after a killed one."""
    if unfinished.has_note(games_folder()):
        with suppress(Refusal), locked(games_folder() / unfinished.NOTE):
            pass


def find_game_file(name: str) -> Path:
    """A ledger by its path, by its name in the games folder, or by a part of that name."""
    wanted = folded(name).removesuffix(".toml")
    if not wanted.strip():  # it would be a part of every name
        remedy = "Give a name or a path. scorekeep games lists the names."
        raise unreadable("usage", "The game's name is empty.", remedy)
    if os.path.isfile(expanded(name)):
        return expanded(name)
    games = {game_name(path): path for path in saved_games()}
    found = [game for game in games if folded(game) == wanted]
    if not found and wanted != folded(name):  # a mistyped file must not turn into some other game
        raise missing_file(expanded(name))
    if not found:
        found = [game for game in games if wanted in folded(game)]
    if len(found) == 1:
        return games[found[0]]
    if found:
        some = found if len(found) <= 3 else [*found[:3], "others"]
        cause = f"{quoted(name)} could be {listed(some, 'or')}."
        raise unreadable("ambiguous-game", cause, "Type more of the name.")
    remedy = f"{did_you_mean(name, games)}scorekeep games lists them."
    raise unreadable("no-file", f"No game or file is called {quoted(name)}.", remedy)


def with_wildcards_expanded(path: Path) -> list[Path]:
    """Windows's shells leave *.toml as it is."""
    path = expanded(path)
    if os.path.lexists(path):
        return [path]
    matching = sorted(map(Path, glob.glob(str(path))))
    if not matching:
        return [path]  # whoever tries to read it will say that it is missing
    return matching


def ledgers_in(paths: Sequence[Path]) -> Iterator[Path]:
    """The files named, and the .toml files in the folders and their subfolders; each once.

    A record is left out even if it is named, since a shell may have put it in for *.toml.
    """
    seen: set[object] = set()
    for given in paths:
        found = files_in(given) if os.path.isdir(given) else [given]
        for path in filterfalse(is_record, found):
            try:
                status = path.stat()
                identity: object = (status.st_dev, status.st_ino or path)
            except OSError:
                identity = path
            if identity not in seen:
                seen.add(identity)
                yield path


def files_in(folder: Path) -> list[Path]:
    """The .toml files in a folder and its subfolders, records too."""
    return list(map(Path, _walk(folder, _in_natural_order)))


def _walk(
    folder: str | Path, order: Callable[[os.DirEntry[str]], str] | None = None
) -> Iterator[str]:
    try:
        with os.scandir(folder) as scan:
            entries = [entry for entry in scan if not entry.name.startswith(".")]
    except OSError:
        yield str(folder)  # whoever tries to read it will say why that fails
        return
    for entry in sorted(entries, key=order) if order else entries:
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(entry.path, order)
        elif entry.name.lower().endswith(".toml") and (entry.is_symlink() or entry.is_file()):
            yield entry.path


def _in_natural_order(entry: os.DirEntry[str]) -> str:
    """So that a day's games keep their order: game, game-2, game-10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), entry.name.removesuffix(".toml"))
