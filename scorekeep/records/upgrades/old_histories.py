"""Undo histories that went by a ledger's path, and said what each step was only in words."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from scorekeep.model.problems import Refusal
from scorekeep.records import trash
from scorekeep.records.folder import GamesFolder
from scorekeep.records.history import History, Patch, body_digest
from scorekeep.records.identities import identity_of
from scorekeep.referee.identity import Identity
from scorekeep.referee.steps import Kind, Step
from scorekeep.storage.digests import digest, digest_of
from scorekeep.storage.identity_lines import body_of
from scorekeep.storage.reader import parse_ledger
from scorekeep.storage.store import real
from scorekeep.storage.text import decode
from scorekeep.storage.transaction import OWN_FOLDER

_STARTING = "starting a game"  # in the place of a deleted one, whose steps come before it
_LABELS = {
    Kind.ADDING: r"adding round (?P<round>\d+)",
    Kind.ENDING: "ending the game",
    Kind.JOINING: "seating (?P<one>.*)",
    Kind.LEAVING: "letting (?P<one>.*) leave",
    Kind.EDITING: r"editing round (?P<round>\d+)",
    Kind.SWAPPING: r"swapping (?P<one>.*) and (?P<other>.*) in round (?P<round>\d+)",
    Kind.REMOVING: r"removing round (?P<round>\d+)",
    Kind.RENAMING: "renaming (?P<one>.*) to (?P<other>.*)",
    Kind.RESEATING: "changing seats",
    Kind.SETTING_RULES: "changing the house rules",
    Kind.DELETING: "deleting the game",
    Kind.UPDATING: "updating from (?P<one>.*)",
    Kind.UNDOING_IMPORT: "taking back the import of (?P<one>.*)",
}


class OldStep(NamedTuple):
    """The texts are in files named by their digests. With no offset, they are whole versions."""

    label: str
    before: str
    after: str
    offset: int = 0
    removed: str | None = None
    added: str | None = None
    time: float = 0


class OldGame(NamedTuple):
    data: bytes  # as it is now, or as it was when it was deleted
    history: History
    versions: list[bytes]  # the others that undo or redo could reach
    was_removed_by_update: bool = False


class OldHistory:
    def __init__(self, folder: Path) -> None:
        self.key = folder.name
        self._folder = folder
        self._done: list[OldStep] = []
        self._undone: list[OldStep] = []
        self._unconfirmed = ""
        with suppress(OSError, ValueError, KeyError, TypeError):
            steps = json.loads((folder / "steps.json").read_bytes())
            self._done = [OldStep(*step) for step in steps["done"]]
            self._undone = [OldStep(*step) for step in steps["undone"]]
            self._unconfirmed = steps.get("unconfirmed", "")

    @property
    def leads_to(self) -> str | None:
        """The digest of the ledger that it belongs to."""
        if self._done:
            return self._done[-1].after
        return self._undone[-1].before if self._undone else None

    @property
    def is_of_a_deleted_game(self) -> bool:
        return self.leads_to == digest(b"")

    def games(self, data: bytes) -> list[OldGame]:
        """Each that has had this path, given what the file holds. The latest comes last."""
        done, undone = self._confirmed(digest(data))
        versions = {digest(data): data}
        for step in reversed(done):
            self._follow(versions, step.after, step.before, step.offset, step.added, step.removed)
        for step in reversed(undone):
            self._follow(versions, step.before, step.after, step.offset, step.removed, step.added)
        games = []
        steps: list[OldStep] = []
        for step in done:
            if not step.label.startswith(_STARTING) and step.after != digest(b""):
                steps.append(step)
                continue
            if deleted := versions.get(step.before):
                game = _game(deleted, steps, [], versions)
                games.append(game._replace(was_removed_by_update=step.label.startswith("updating")))
            steps = []
        starts = [at for at, step in enumerate(undone) if step.label.startswith(_STARTING)]
        undone = undone[max(starts, default=-1) + 1 :]
        return [*games, _game(data, steps, undone, versions)] if data else games

    def _confirmed(self, now: str) -> tuple[list[OldStep], list[OldStep]]:
        """The steps were saved first, so a killed writer may have left them one ahead."""
        done, undone = list(self._done), list(self._undone)
        if self._unconfirmed == "change" and done and done[-1].before == now:
            undone.append(done.pop())
        elif self._unconfirmed and undone and undone[-1].after == now:
            done.append(undone.pop())
        return done, undone

    def _follow(
        self,
        versions: dict[str, bytes],
        start: str,
        end: str,
        offset: int,
        going: str | None,
        coming: str | None,
    ) -> None:
        with suppress(OSError, KeyError):
            old = (self._folder / f"{going or start}.txt").read_bytes()
            new = (self._folder / f"{coming or end}.txt").read_bytes()
            data = versions[start][:offset] + new + versions[start][offset + len(old) :]
            if digest(data) == end:
                versions[end] = data


def old_histories(folder: GamesFolder) -> dict[str, OldHistory]:
    top = folder.path / OWN_FOLDER / "history"
    return {each.name: OldHistory(each) for each in folder.store.files_in(top)}


def keys_for(folder: GamesFolder, path: Path) -> list[str]:
    """The first release went by a ledger's whole path, even in the games folder."""
    return [trash.key_of(folder, path), digest(os.fsencode(os.path.normcase(real(path))))]


def history_elsewhere(folder: GamesFolder, path: Path) -> History:
    """For a ledger outside the games folder, until a change saves its history anew."""
    old = folder.path / OWN_FOLDER / "history" / trash.key_of(folder, path)
    if old.is_dir():
        data = folder.store.read(path) or b""
        with suppress(Refusal):
            if data and not parse_ledger(data, "").identity:
                return OldHistory(old).games(data)[-1].history
    return History()


def descent(game: OldGame) -> Identity:
    """Its own identity, with the versions in its undo history among its ancestors."""
    own = identity_of(parse_ledger(game.data, ""))
    if not game.history.undone and all(p.step.kind is Kind.ADDING for p in game.history.done):
        return own
    others = []
    for data in game.versions:
        with suppress(Refusal):
            others.append(identity_of(parse_ledger(data, "")))
    others = [each for each in others if each.meaning != own.meaning]
    ancestors = [name for each in others for name in (*each.ancestors, each.meaning)]
    every = own._replace(ancestors=tuple(dict.fromkeys([*own.ancestors, *ancestors])))
    if own.meaning not in ancestors:
        return every
    # A round was taken out. The longer copy would pass for its descendant, so it needs a new name.
    return every.child(digest_of(own.meaning, sorted(ancestors)), own.meaning)


def body_or_none(data: bytes | None) -> str | None:
    with suppress(Refusal):
        return body_of(decode(data).text) if data else None
    return None


def new_digests(game: OldGame) -> Iterator[tuple[str, str]]:
    """Each version's digest as it was stored, and that of its body."""
    for data in (game.data, *game.versions):
        if body := body_or_none(data):
            yield digest(data), body_digest(body)
            yield digest(data.replace(b"\r\n", b"\n")), body_digest(body)


def _game(
    data: bytes, done: Sequence[OldStep], undone: Sequence[OldStep], versions: dict[str, bytes]
) -> OldGame:
    def patch(old: OldStep) -> Patch:
        step = _step(old.label, versions.get(old.before), versions.get(old.after))
        before, after = (body_or_none(versions.get(key)) for key in (old.before, old.after))
        if before is None or after is None:  # an edit by hand came after it, so undo stops there
            return Patch(step, old.time, old.before, old.after)
        return Patch.between(before, after, step)._replace(time=old.time)

    reached = {key for step in (*done, *undone) for key in (step.before, step.after)}
    others = [each for key, each in versions.items() if key in reached and each != data]
    return OldGame(data, History(tuple(map(patch, done)), tuple(map(patch, undone))), others)


def _step(label: str, before: bytes | None, after: bytes | None) -> Step:
    for kind, pattern in _LABELS.items():
        if found := re.fullmatch(pattern, label):
            parts = found.groupdict()
            names = tuple(parts[key] for key in ("one", "other") if key in parts)
            if kind is Kind.RENAMING and before and after:
                names = _renamed(before, after) or names
            return Step(kind, int(parts.get("round", 0)), names)
    return Step(Kind.BRINGING)


def _renamed(before: bytes, after: bytes) -> tuple[str, ...]:
    """The label is ambiguous if a name has "to" in it."""
    with suppress(Refusal):
        pairs = zip(parse_ledger(before, "").players, parse_ledger(after, "").players, strict=False)
        return next(((old, new) for old, new in pairs if old != new), ())
    return ()
