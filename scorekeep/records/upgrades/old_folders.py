"""A games folder from before games had ids.

It is upgraded once, when it is first opened. No ledger or record is rewritten: what they lack is
kept as `Findings`, and is written into each when that next changes. The old files in .scorekeep
are left where they are.
"""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from scorekeep.model.problems import Refusal
from scorekeep.records import trash
from scorekeep.records.deleting import note_where_deleted
from scorekeep.records.deletions_file import DELETIONS, Deletion
from scorekeep.records.folder import GamesFolder
from scorekeep.records.history import History
from scorekeep.records.identities import id_by_row
from scorekeep.records.upgrades import old_histories, old_imports
from scorekeep.records.upgrades.old_entries import carry_entries_over
from scorekeep.records.upgrades.old_histories import OldGame
from scorekeep.records.upgrades.old_ledgers import Findings
from scorekeep.records.versions import identity_at, save_history
from scorekeep.referee.identity import Identity
from scorekeep.storage.digests import digest, digest_of
from scorekeep.storage.reader import parse_ledger
from scorekeep.storage.transaction import OWN_FOLDER

_SET_ASIDE = "not-counted"
_UNFINISHED = ".scorekeep-unfinished"


def upgrade(folder: GamesFolder) -> None:
    """A part of the caller's change."""
    _finish_killed_change(folder)
    row_ids = dict(_row_ids(folder))
    folder.keep_findings(Findings(row_ids, {}, []))  # so that the catalog has them already
    catalog = folder.catalog()
    ids = row_ids | {catalog.files[path]: each.identity.id for path, each in catalog.copies.items()}
    histories = _Histories(folder, ids)
    kept = {each.name for each in folder.store.files_in(folder.path / OWN_FOLDER)}
    # Reading every ledger again is slow, and is for nothing if no release has worked here.
    for path, name in catalog.files.items() if kept & {"history", "imports", "memory"} else ():
        with suppress(Refusal):
            histories.take_over(Path(path), name)
    histories.keep_deleted_games({each.identity.id for each in catalog.copies.values()})
    for name in old_imports.files_in_notes(folder):
        if game_id := histories.deleted_ids.get(trash.key_of(folder, folder.path / name)):
            ids.setdefault(name, game_id)
    old_imports.upgrade_notes(folder, ids, histories.digests)
    set_aside = dict(_set_aside(folder, ids))
    named = old_imports.files_named(folder) | _files_at_tables(folder) | row_ids.keys()
    needed = {name: game_id for name, game_id in ids.items() if name in named}
    linked = {name: game_id for name, game_id in set_aside.items() if game_id}
    folder.keep_findings(Findings(needed | linked, histories.descents, list(set_aside)))


class _Histories:
    def __init__(self, folder: GamesFolder, ids: dict[str, str]) -> None:
        self._folder = folder
        self._ids = ids
        self._left = old_histories.old_histories(folder)
        self._by_digest = {each.leads_to: key for key, each in self._left.items()}
        self._deleted: list[tuple[str, OldGame]] = []
        self._saved: set[str] = set()
        self.descents: dict[str, list[list[str]]] = {}
        self.digests: dict[str, str] = {}
        self.deleted_ids: dict[str, str] = {}  # by the key of the path that each had

    def take_over(self, path: Path, name: str) -> None:
        data = self._folder.store.read_existing(path)
        ledger = parse_ledger(data, str(path))
        if ledger.identity:
            return
        key, first_key = old_histories.keys_for(self._folder, path)
        # A ledger that was moved is found by its bytes.
        keys = (key, first_key, self._by_digest.get(digest(data), ""))
        old = next((self._left[each] for each in keys if each in self._left), None)
        *deleted, game = old.games(data) if old and data else [OldGame(data, History(), [])]
        game_id = self._ids.setdefault(name, identity_at(self._folder, path, ledger).id)
        digests = dict(old_histories.new_digests(game))
        self.digests |= digests
        if old and (game.history.done or game.history.undone) and game_id not in self._saved:
            self._keep(game_id, game)
        if old and old.key in (key, first_key):
            self._deleted += [(key, each) for each in deleted]
            del self._left[old.key]
        carry_entries_over(self._folder, key, game_id, ledger, digests)

    def keep_deleted_games(self, present: set[str]) -> None:
        for key, old in self._left.items():
            if old.is_of_a_deleted_game:
                self._deleted += [(key, game) for game in old.games(b"")]
        names = {trash.key_of(self._folder, self._folder.path / name): name for name in self._ids}
        deletions = []
        for key, game in self._deleted:
            trash.put(self._folder, key, game.data)
            self.digests |= old_histories.new_digests(game)
            with suppress(Refusal):
                identity = old_histories.descent(game)
                game_id = self._id_of_deleted(key, game, names, present) or identity.id
                self.deleted_ids[key] = game_id
                if game_id not in present:  # or else it was only a copy that went
                    self._keep(game_id, game)
                    deletions.append(_deletion(game_id, identity, game.was_removed_by_update))
                    if key in names:
                        note_where_deleted(self._folder, {game_id: names[key]})
        with suppress(Refusal):
            self._folder.record(DELETIONS).save(deletions)

    def _id_of_deleted(
        self, key: str, game: OldGame, names: Mapping[str, str], present: set[str]
    ) -> str | None:
        """None unless it came from a row."""
        ledger = parse_ledger(game.data, "")
        if not ledger.totals_only:
            return None
        if key in names:
            return self._ids[names[key]]
        if not game.was_removed_by_update:
            return None
        (totals,) = ledger.rounds
        taken = {*present, *self._ids.values(), *self.deleted_ids.values()}
        ids = (id_by_row(ledger.game.name, ledger.date, totals.points, n) for n in count())
        return next(each for each in ids if each not in taken)

    def _keep(self, game_id: str, game: OldGame) -> None:
        self._saved.add(game_id)
        save_history(self._folder, game_id, game.history)
        identity = old_histories.descent(game)
        if identity != old_histories.descent(game._replace(versions=[])):
            self.descents[identity.meaning] = [list(identity.versions), list(identity.ancestors)]


def _deletion(game_id: str, identity: Identity, by_import: bool) -> Deletion:
    version = digest_of("deleted", game_id, identity.versions)
    return Deletion(version, 1, game_id, (*identity.ancestors, *identity.versions), by_import)


def _row_ids(folder: GamesFolder) -> Iterator[tuple[str, str]]:
    """By its file, the id of each game that seasons.json says came from a row."""
    equal_rows: Counter[str] = Counter()
    for game, file, row in old_imports.own_rows(folder):
        first = id_by_row(game, row.date, row.totals, 0)
        yield file, id_by_row(game, row.date, row.totals, equal_rows[first])
        equal_rows[first] += 1


def _files_at_tables(folder: GamesFolder) -> set[str]:
    from scorekeep.records.nights_file import NIGHTS, StoredDraw

    with suppress(Refusal):
        draws = (each for each in folder.record(NIGHTS).entries if isinstance(each, StoredDraw))
        return {table.file for draw in draws for table in draw.tables}
    return set()


def _set_aside(folder: GamesFolder, ids: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The other place's versions, each with the id of the game that it was named after."""
    by_stem = {Path(name).stem: game_id for name, game_id in ids.items()}
    for path in folder.store.files_in(folder.path / _SET_ASIDE):
        if path.suffix == ".txt" and path.name != "payments.txt":
            stem = path.stem if path.stem in by_stem else re.sub(r"-\d+$", "", path.stem)
            yield f"{_SET_ASIDE}/{path.name}", by_stem.get(stem, "")


def _finish_killed_change(folder: GamesFolder) -> None:
    """Its note lists files that were staged, or else games to delete if a record is as it says."""
    import hashlib

    def is_as_noted(path: Path, checksum: str | None) -> bool:
        data = folder.store.read(path)
        return checksum == (None if data is None else hashlib.sha256(data).hexdigest())

    data = folder.store.read(folder.path / _UNFINISHED)
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        note = json.loads(data or b"")
        for number, change in enumerate(note.get("changes", ())):
            path = folder.path / change["file"]
            staged = folder.store.read(folder.path / ".new.scorekeep-tmp" / str(number))
            is_left = change["goes"] or staged is not None
            if is_left and folder.holds(path) and is_as_noted(path, change["before"]):
                folder.store.write(path, staged)
        if "record" in note:
            record = folder.store.read(folder.path / os.path.basename(note["record"]))
            if hashlib.sha256(record or b"").hexdigest() == note["digest"]:
                for name in note["games"]:
                    folder.store.write(folder.path / os.path.basename(name), None)
    folder.store.write(folder.path / _UNFINISHED, None)
