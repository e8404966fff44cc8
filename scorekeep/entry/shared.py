"""One game, shared by many phones and servers. The files are the truth, and nothing else is."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from scorekeep.entry.identity import GameHistory
from scorekeep.entry.live_round import LiveRound, live_round, moved_on
from scorekeep.entry.notes import MOST_REQUESTS, Notes
from scorekeep.entry.snapshot import Snapshot
from scorekeep.model.problems import Refusal
from scorekeep.records.folder import LastReading
from scorekeep.records.game_file import GameFile
from scorekeep.records.history import History, Step, digest, key_of
from scorekeep.records.memory import recall, remember, taking_turns
from scorekeep.records.new_games import starting_games
from scorekeep.referee.standings import get_standings
from scorekeep.storage.lock import one_turn
from scorekeep.storage.reader import parse_ledger
from scorekeep.storage.text import read_bytes

_OTHER_REQUESTS = "requests"
_MOST_EARLIER = 20  # versions of a ledger that are looked back through, since each is refereed


class Sender(NamedTuple):
    """A request's own id, and the game and the round that its phone was showing."""

    request: str
    game: str
    round: str


class SharedGame:
    def __init__(self, file: GameFile) -> None:
        self.file = file
        self.key = key_of(file.path)
        self._last_look: LastReading[Snapshot] = LastReading()

    def now(self) -> Snapshot:
        """It is read afresh, but is the same object until the files change."""
        path = self.file.path
        while True:
            history = History(path)
            stored = recall(self.key)
            # A save in between would pair the old ledger with notes whose entries have gone.
            if history.current == read_bytes(path):
                break
        saved_at = path.stat().st_mtime_ns
        files = history.current, saved_at, history.done, stored
        return self._last_look.of(files, lambda: self._snapshot(history, saved_at, stored))

    def _snapshot(self, history: History, saved_at: int, stored: object) -> Snapshot:
        def of(data: bytes, steps: Sequence[Step]) -> Snapshot:
            ledger = parse_ledger(data, str(self.file.path))
            past = GameHistory.of(steps)
            start = hashlib.sha256(f"{self.key} {ledger.date} {ledger.time}".encode()).hexdigest()
            names = {id_: name for name, id_ in past.player_ids(ledger.players).items()}
            notes = Notes.from_json(stored, start[:16], past).renamed(names)
            return Snapshot(get_standings(ledger), digest(data), saved_at, past, notes)

        def earlier() -> Iterator[Snapshot]:
            for version in islice(history.earlier(), _MOST_EARLIER):
                with suppress(Refusal):
                    yield of(*version)

        return replace(of(history.current, history.done), earlier=earlier)

    def id_of(self, now: Snapshot) -> str:
        """It tells this game from every other, and gives nothing away."""
        return f"{self.key}-{now.notes.game}"

    def make(
        self, sender: Sender, change: Callable[[LiveRound], Notes], *, in_ledger: bool
    ) -> None:
        """Make a change once, and only in the round that it was meant for."""
        with ExitStack() as turns:
            # Everyone takes the locks in this order. Entries need not wait for the ledger's.
            if in_ledger:
                turns.enter_context(starting_games())
                turns.enter_context(one_turn(self.file.path))
            turns.enter_context(taking_turns(self.key))
            now = self.now()
            if sender.request in now.notes.requests:
                return
            if sender.game != self.id_of(now):
                raise moved_on()
            notes = change(live_round(now, sender.round)).with_requests(sender.request)
            if in_ledger and self._has_changed_since(now):
                with suppress(Refusal):  # the ledger has it, and the notes can do without
                    self.keep(now, notes)
            else:
                self.keep(now, notes)

    def keep(self, now: Snapshot, notes: Notes) -> None:
        """Put notes on the disk. Only a change that is being made may call this."""
        notes = replace(notes, rounds_typed_by_hand=now.rounds_typed_by_hand)
        if now.ledger.rounds:  # or else Undo could lead back through every earlier game
            notes = replace(notes, follows="")
        remember(self.key, notes.renamed(now.player_ids).as_json())

    def announcing(self, notes: Notes, *notices: str) -> Notes:
        """With something for every phone to say, until the ledger changes again."""
        return replace(notes, notices=notices, notices_digest=self.now().digest)

    def _has_changed_since(self, now: Snapshot) -> bool:
        return not self.file.path.exists() or self.now().digest != now.digest


def was_carried_out(sender: Sender) -> bool:
    """It needs no ledger, so it can still be asked once the pages have gone on to another game."""
    key = re.match("[0-9a-f]*", sender.game)
    stored = recall(key[0]) if key else None
    return isinstance(stored, dict) and sender.request in stored.get("requests", ())


def carry_out_once(request: str, change: Callable[[], None]) -> None:
    """For a change that belongs to no one game, such as starting another."""
    with starting_games(), taking_turns(_OTHER_REQUESTS):
        stored = recall(_OTHER_REQUESTS)
        done = stored if isinstance(stored, list) else []
        if request not in done:
            change()
            with suppress(Refusal):  # the change is made, and that is what matters
                remember(_OTHER_REQUESTS, [*done, request][-MOST_REQUESTS:])
