"""Writing a version of a game to its file. Each of these is a part of the caller's change."""

import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from scorekeep.model.names import folded
from scorekeep.records import trash
from scorekeep.records.copies import Copy
from scorekeep.records.folder import GamesFolder
from scorekeep.records.history import FOLDER, History, Patch, history_file
from scorekeep.records.identities import identity_of, made_id
from scorekeep.referee.identity import Identity
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.referee.steps import Step
from scorekeep.storage.digests import digest
from scorekeep.storage.identity_lines import body_of, with_identity
from scorekeep.storage.ledger_text import LedgerText
from scorekeep.storage.reader import parse_ledger
from scorekeep.storage.text import decode
from scorekeep.storage.transaction import changed_meanwhile

if TYPE_CHECKING:
    from scorekeep.records.catalog import Catalog


def identity_at(folder: GamesFolder, path: Path, ledger: Ledger) -> Identity:
    """Of the ledger, as it is written at that path."""
    identity = identity_of(ledger)
    if identity == ledger.identity:
        return identity
    if folder.holds(path) and (copy := folder.catalog().copy_at(path)):
        return copy.identity
    if not (ledger.identity or ledger.rounds):
        return identity._replace(id=made_id(identity.id, folder.name_of(path)))
    return identity


def data_of(folder: GamesFolder, copy: Copy) -> bytes:
    data = folder.store.read_existing(copy.path)
    if digest(data) != copy.digest:
        raise changed_meanwhile(copy.path)
    return data


def body_of_copy(folder: GamesFolder, copy: Copy) -> str:
    data = data_of(folder, copy)
    if copy.has_warnings and not copy.stated:
        # This refuses it if one of its unknown keys has a meaning in today's format.
        return LedgerText(parse_ledger(data, copy.source), data).body
    return body_of(decode(data).text)


def write_version(folder: GamesFolder, path: Path, body: str, identity: Identity) -> bytes:
    """A file that is there already keeps its line endings."""
    text = with_identity(body, identity)
    old = folder.store.read(path)
    data = decode(old).encode(text) if old else text.encode()
    folder.store.write(path, data)
    return data


def replace_version(
    folder: GamesFolder, copy: Copy, body: str, identity: Identity, step: Step
) -> None:
    """Put a whole version in the place of another, as a step that can be undone."""
    note_step(folder, copy.path, identity.id, body_of_copy(folder, copy), body, step)
    write_version(folder, copy.path, body, identity)


def note_step(
    folder: GamesFolder, path: Path, game_id: str, old: str, new: str, step: Step
) -> None:
    if old != new:
        history = history_of(folder, path, game_id).then(Patch.between(old, new, step))
        save_history(folder, game_id, history)


def history_of(folder: GamesFolder, path: Path, game_id: str) -> History:
    if data := folder.store.read(history_file(folder.path, game_id)):
        return History.from_bytes(data)
    if folder.holds(path):
        return History()
    # Upgrading the folder could not reach a ledger that is kept elsewhere.
    from scorekeep.records.upgrades.old_histories import history_elsewhere

    return history_elsewhere(folder, path)


def ids_with_history(folder: GamesFolder) -> set[str]:
    top = folder.path / FOLDER
    pending = (path for path in folder.store.writes if path.parent.name == top.name)
    return {path.stem for path in (*folder.store.files_in(top), *pending)}


def save_history(folder: GamesFolder, game_id: str, history: History) -> None:
    folder.store.write(history_file(folder.path, game_id), history.as_bytes())


class FreshPaths:
    """Paths in the games folder at which there is no file, and no deleted game to bring back."""

    def __init__(self, folder: GamesFolder) -> None:
        self._folder = folder
        self._numbered: dict[Path, Iterator[Path]] = {}  # so that none is tried twice

    def for_game(self, game: str, date: object, players: tuple[str, ...]) -> Path:
        """Such as 2026-12-25-mille-north-south.toml."""
        names = re.sub(r"[\W_]+", "-", folded(" ".join(players)))[:48]
        encoding = sys.getfilesystemencoding()  # under an ASCII locale, no file can be called zoë
        names = names.encode(encoding, "ignore").decode(encoding)
        stem = f"{date or 'undated'}-{game}-{names}".rstrip("-")
        return self.near(self._folder.path / f"{stem}.toml")

    def near(self, path: Path) -> Path:
        """That path, or else one that ends in -2, -3 and so on."""
        numbered = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
        return next(filter(self._is_free, self._numbered.setdefault(path, numbered)))

    def _is_free(self, path: Path) -> bool:
        return not self._folder.store.exists(path) and not trash.has(self._folder, path)


def standings_of(folder: GamesFolder, catalog: "Catalog", copy: Copy) -> Standings:
    """With every round's working, which the catalog does not hold."""
    assert copy.result
    names = catalog.people.at_one_table(copy.result.totals) if catalog.files[copy.source] else {}
    return _refereed(folder.store.read_existing(copy.path), copy.source, tuple(names.items()))


@lru_cache(maxsize=128)  # a server looks at the latest games again and again
def _refereed(data: bytes, source: str, names: tuple[tuple[str, str], ...]) -> Standings:
    return get_standings(parse_ledger(data, source).renamed(dict(names)))
