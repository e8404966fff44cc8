"""One game, shared by many phones and servers. The files are the truth, and nothing else is."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from scorekeep.entry.identity import GameHistory
from scorekeep.entry.live_round import LiveRound, live_round, moved_on
from scorekeep.entry.notes import MOST_REQUESTS, Notes
from scorekeep.entry.snapshot import Snapshot
from scorekeep.model.problems import Refusal
from scorekeep.records.folder import GamesFolder
from scorekeep.records.game_file import GameFile
from scorekeep.records.history import History, body_digest
from scorekeep.records.upgrades.old_entries import entries_elsewhere
from scorekeep.records.versions import history_of, identity_at
from scorekeep.referee.identity import Identity
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import get_standings
from scorekeep.storage.identity_lines import body_of
from scorekeep.storage.last_reading import LastReading
from scorekeep.storage.reader import parse_ledger
from scorekeep.storage.text import decode

_OTHER_REQUESTS = "requests"


class Sender(NamedTuple):
    """A request's own id, and the game and the round that its phone was showing."""

    request: str
    game: str
    round: str


class _Files(NamedTuple):
    data: bytes
    written: Ledger
    identity: Identity
    history: History
    notes: object
    names: dict[str, str]


class SharedGame:
    def __init__(self, file: GameFile) -> None:
        self.file = file
        self._folder = file.folder
        self._last_ledger: LastReading[Ledger] = LastReading()
        self._last_look: LastReading[Snapshot] = LastReading()

    def now(self) -> Snapshot:
        """It is read afresh, but is the same object until the files change."""
        files = self._files()
        # A change in between could pair the old ledger with notes whose entries have gone.
        while not self._last_look.has(files) and files != (again := self._files()):
            files = again
        return self._last_look.of(files, lambda: self._snapshot(files))

    def make(self, sender: Sender, change: Callable[[LiveRound], Notes]) -> None:
        """Make a change once, and only in the round that it was meant for.

        Whatever it does to the ledger is saved together with its notes.
        """
        with self._folder.changing(self.file.path):
            now = self.now()
            if sender.request in now.notes.requests:
                return
            if sender.game != now.notes.game:
                raise moved_on()
            self.keep(now, change(live_round(now, sender.round)).with_requests(sender.request))
            if not now.ledger.identity:  # or else an edit by hand could part it from its entries
                with suppress(Refusal):
                    self.file.write_down()

    def keep(self, now: Snapshot, notes: Notes) -> None:
        notes = replace(notes, rounds_typed_by_hand=now.rounds_typed_by_hand)
        if now.ledger.rounds:  # or else Undo could lead back through every earlier game
            notes = replace(notes, follows="")
        self._folder.remember(_notes_of(now.identity.id), vars(notes.renamed(now.player_ids)))

    def announcing(self, notes: Notes, *notices: str) -> Notes:
        """With something for every phone to say, until the ledger changes again."""
        return replace(notes, notices=notices, notices_digest=self.now().notices_digest)

    def _files(self) -> _Files:
        folder, path = self._folder, self.file.path
        folder.settle()
        data = folder.store.read_existing(path)
        written = self._last_ledger.of(data, lambda: parse_ledger(data, str(path)))
        identity = identity_at(folder, path, written)
        history = history_of(folder, path, identity.id)
        notes = folder.recall(_notes_of(identity.id))
        if not (notes or written.identity):
            notes = entries_elsewhere(folder, path, written, history)
        names = folder.people().at_one_table(written.players) if folder.holds(path) else {}
        return _Files(data, written, identity, history, notes, names)

    def _snapshot(self, files: _Files) -> Snapshot:
        ledger = files.written.renamed(files.names)
        past = GameHistory(files.history.done)
        notes = Notes.from_json(files.notes, files.identity.id)
        first_names = past.first_names(files.written.players)
        in_order = past.player_ids(first_names, dict(notes.seats))
        notes = replace(notes, seats=list(zip(first_names, in_order, strict=True)))
        ids = dict(zip(ledger.players, in_order, strict=True))
        return Snapshot(
            standings=get_standings(ledger),
            identity=files.identity,
            digest=body_digest(body_of(decode(files.data).text)),
            past=past,
            player_ids=ids,
            notes=notes.renamed({id_: name for name, id_ in ids.items()}),
        )


def was_carried_out(folder: GamesFolder, sender: Sender) -> bool:
    """It needs no ledger, so it can still be asked once the pages have gone on to another game."""
    stored = folder.recall(_notes_of(sender.game)) if sender.game.isalnum() else None
    return isinstance(stored, dict) and sender.request in stored.get("requests", ())


def carry_out_once(folder: GamesFolder, request: str, change: Callable[[], object]) -> None:
    """For a change that belongs to no one game, such as starting another."""
    with folder.changing():
        stored = folder.recall(_OTHER_REQUESTS)
        done = stored if isinstance(stored, list) else []
        if request not in done:
            change()
            folder.remember(_OTHER_REQUESTS, [*done, request][-MOST_REQUESTS:])


def _notes_of(game_id: str) -> str:
    return f"entries/{game_id}"
