"""Entries that phones had left open, from when they went by the ledger's path."""

import hashlib
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from scorekeep.records import trash
from scorekeep.records.folder import GamesFolder
from scorekeep.records.history import History, history_file
from scorekeep.records.upgrades.old_histories import OldGame, new_digests
from scorekeep.referee.ledger import Ledger, rekeyed
from scorekeep.referee.steps import Kind


def carry_entries_over(
    folder: GamesFolder, key: str, game_id: str, ledger: Ledger, digests: Mapping[str, str]
) -> None:
    """`digests` has the digest of each version's body, by that of its bytes."""
    history = History.from_bytes(folder.store.read(history_file(folder.path, game_id)) or b"")
    notes = old_notes(folder, key, ledger, history, digests)
    if notes and not folder.recall(f"entries/{game_id}"):
        folder.remember(f"entries/{game_id}", notes)


def entries_elsewhere(
    folder: GamesFolder, path: Path, ledger: Ledger, history: History
) -> dict[str, Any] | None:
    """For a ledger outside the games folder, which upgrading the folder could not reach."""
    key = trash.key_of(folder, path)
    if folder.holds(path) or not folder.recall(key):
        return None
    game = OldGame(folder.store.read_existing(path), history, [])
    return old_notes(folder, key, ledger, history, dict(new_digests(game)))


def old_notes(
    folder: GamesFolder, key: str, ledger: Ledger, history: History, digests: Mapping[str, str]
) -> dict[str, Any] | None:
    start = hashlib.sha256(f"{key} {ledger.date} {ledger.time}".encode()).hexdigest()[:16]

    def new_digest(found: re.Match[str]) -> str:
        matching = (new for old, new in digests.items() if old.startswith(found[1]))
        return f'"{next(matching, found[1])}"'

    with suppress(KeyError, IndexError, TypeError, ValueError, AttributeError):
        notes = json.loads(
            re.sub(r'"([0-9a-f]{12,24})"', new_digest, json.dumps(folder.recall(key)))
        )
        if notes["game"] == start:
            if "format" not in notes:
                notes = _from_format_1(notes, history)
            del notes["format"]
            notes["histories"] = notes.pop("trails")
            # Phones know the game by this name, and may have cards waiting to be sent under it.
            return {**notes, "game": f"{key}-{start}"}
    return None


def _from_format_1(stored: Any, history: History) -> dict[str, Any]:
    """It knew rounds by their numbers and players by their names, and entries had no versions."""
    trails = {}
    for number, old_steps in stored["slates"].items():
        *_, last_digest = old_steps[-1]
        later = (at for at, patch in enumerate(history.done) if patch.before == last_digest)
        past = [patch.step for patch in history.done[: max(later, default=len(history.done))]]
        first_names: dict[str, str] = {}
        for old, new in (step.names for step in past if step.kind is Kind.RENAMING):
            first_names[new] = first_names.pop(old, old)
        steps = []
        for given, options, suits_settled, label, request, digest in old_steps:
            entries = {name: (taps, ["kept"], marks) for name, (taps, marks) in given.items()}
            steps.append(
                ((rekeyed(entries, first_names), options, suits_settled), label, request, digest)
            )
        removed = [step for step in past if step.kind is Kind.REMOVING]
        trails[int(number) + len(removed)] = (steps, 0)
    return {"format": 2, "trails": trails, "requests": stored["requests"]}
