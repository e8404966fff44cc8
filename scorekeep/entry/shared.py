"""One game's open round, shared by many phones. Each change is on disk before it is answered."""

import hashlib
import secrets
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from scorekeep.entry.carrying import new_names
from scorekeep.entry.open_round import OpenRound
from scorekeep.entry.slate import Slate
from scorekeep.game_file import GameFile
from scorekeep.model.problems import Problem, Refusal, illegal
from scorekeep.referee.ledger import Ledger, rekeyed
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.storage.history import key_of, last_change
from scorekeep.storage.lock import one_turn
from scorekeep.storage.memory import recall, remember
from scorekeep.storage.text import read_bytes

_MOST_STEPS = 40
_MOST_REQUESTS = 200


class Snapshot(NamedTuple):
    """All that a phone is shown."""

    game: str  # tells this game from every other
    token: str  # tells this opening of this round from every other
    standings: Standings
    slate: Slate
    round: OpenRound
    notices: list[str]
    undo: str | None  # what Undo would take back
    undo_token: str
    undoes_slate: bool


@dataclass
class _Memory:
    game: str
    number: int = 0  # of the open round
    token: str = ""
    # By round number, each round's steps. A later round's wait while an earlier one is redone.
    slates: dict[str, list[Slate]] = field(default_factory=dict)
    requests: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


class SharedTable:
    def __init__(self, path: Path) -> None:
        self.file = GameFile(path)
        self.key = key_of(path)
        self._lock = threading.RLock()
        self._memory = _Memory("")
        self._seen: tuple[Ledger, int, Any] | None = None
        self._snapshot: Snapshot
        self._game_digest = self._request = ""

    def now(self) -> Snapshot:
        """The same object until something changes, here or on disk."""
        with self._lock:
            ledger, stored = self.file.ledger(), recall(self.key)
            seen = ledger, self.file.path.stat().st_mtime_ns, stored
            if seen != self._seen:
                self._catch_up(ledger, stored)
                self._snapshot, self._seen = self._look(ledger, seen[1]), seen
            return self._snapshot

    def make(
        self, request: str, token: str, change: Callable[[Snapshot], object], *, in_ledger: bool
    ) -> None:
        """Make a change once, and only in the round that it was meant for."""
        # The ledger's lock comes first, so that waiting for it holds up nobody else.
        with one_turn(self.file.path) if in_ledger else nullcontext(), self._lock:
            now = self.now()
            if request in self._memory.requests:
                return
            if token != now.token:
                raise illegal("round-gone", "The game moved on meanwhile.", "Look at it again.")
            self._request, self._memory.notices, self._seen = request, [], None
            change(now)
            self._memory.requests = [*self._memory.requests[-_MOST_REQUESTS:], request]
            with suppress(Refusal) if in_ledger else nullcontext():  # the ledger has it by now
                self._store()

    # These are for a change that is being made.

    def write(self, slate: Slate, label: str) -> None:
        steps = self._steps()
        steps.append(
            slate._replace(label=label, request=self._request, game_digest=self._game_digest)
        )
        del steps[1:-_MOST_STEPS]

    def unwrite(self) -> None:
        self._steps().pop()

    def close_round(self, warnings: tuple[Problem, ...] = ()) -> None:
        self._memory.slates.pop(str(self._memory.number), None)
        self._memory.token = secrets.token_hex(8)
        self._memory.notices = [warning.finding for warning in warnings]

    def keep_for_reopening(self, number: int, slate: Slate) -> None:
        self._memory.slates[str(number)] = [slate]
        self._store()

    def _steps(self) -> list[Slate]:
        return self._memory.slates.setdefault(str(self._memory.number), [Slate({}, {})])

    def _store(self) -> None:
        remember(self.key, asdict(self._memory))

    def _catch_up(self, ledger: Ledger, stored: Any) -> None:
        """Anyone may have changed the game: a phone, a command or an editor."""
        game = hashlib.sha256(f"{self.key} {ledger.date} {ledger.time}".encode()).hexdigest()[:16]
        with suppress(KeyError, TypeError, ValueError, AttributeError):  # missing or damaged
            slates = {n: list(map(Slate.from_json, each)) for n, each in stored["slates"].items()}
            self._memory = _Memory(**stored | {"slates": slates})
        memory = self._memory = self._memory if self._memory.game == game else _Memory(game)
        number = len(ledger.rounds) + 1
        names = new_names(self._seen[0], ledger) if self._seen else {}
        if number == memory.number and not names:
            return
        if number > memory.number and self._steps()[-1].given:
            unused = "was saved elsewhere, and the cards entered here for it were not used."
            memory.notices = [f"Round {memory.number} {unused}"]
        memory.slates = {
            key: [slate._replace(given=rekeyed(slate.given, names)) for slate in steps]
            for key, steps in memory.slates.items()
            if int(key) >= number
        }
        memory.number, memory.token = number, secrets.token_hex(8)
        with suppress(Refusal):  # the next change will say that it cannot be written
            self._store()

    def _look(self, ledger: Ledger, saved_at: int) -> Snapshot:
        memory, slate, standings = self._memory, self._steps()[-1], get_standings(ledger)
        self._game_digest = hashlib.sha256(read_bytes(self.file.path)).hexdigest()[:16]
        round_, losses = slate.opened_in(ledger)
        in_ledger = last_change(self.file.path)
        undoes_slate = bool(slate.label) and (
            slate.game_digest == self._game_digest or not in_ledger
        )
        return Snapshot(
            memory.game,
            memory.token,
            standings,
            slate,
            round_,
            [*memory.notices, *(loss.cause for loss in losses)],
            slate.label if undoes_slate else in_ledger,
            f"{slate.request} {saved_at} {self._game_digest}",
            undoes_slate,
        )
