"""The games that are here or once were, each with what is remembered of its travels."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from scorekeep.model.problems import Refusal
from scorekeep.records.folder import games_folder, name_within, saved_games
from scorekeep.records.history import deleted_ledgers, key_of
from scorekeep.records.memory import recall, remember
from scorekeep.records.transfer.likeness import moment_of
from scorekeep.records.transfer.lineage import Lineage, version_of_text
from scorekeep.referee.ledger import Ledger
from scorekeep.storage.reader import parse_ledger
from scorekeep.storage.text import decode, read_bytes

_MEMORY = "transfers"


@dataclass
class Trail(Lineage):
    """All that is remembered about a game."""

    moment: str = ""
    file: str = ""  # within the games folder
    came_as: str = ""  # its file's name in the other place
    most_rounds: int = 0
    other_copy: str = ""  # where the other place's version was set aside


@dataclass(eq=False)
class Copy:
    """A ledger that could be read."""

    data: bytes
    ledger: Ledger
    version: str

    @classmethod
    def read(cls, data: bytes, name: str) -> "Copy":
        return cls(data, parse_ledger(data, name), version_of_text(decode(data).text))


@dataclass(eq=False)
class Kept:
    trail: Trail = field(default_factory=Trail)
    copy: Copy | None = None
    path: Path | None = None  # None if it is gone, or can no longer be read

    def hold(self, copy: Copy, path: Path | None) -> None:
        self.copy = copy
        self.path = path
        self.trail.note(copy.version)
        self.trail.moment = moment_of(copy.ledger)
        self.trail.most_rounds = max(self.trail.most_rounds, len(copy.ledger.rounds))
        if path:
            self.trail.file = name_within(path)


class Shelf:
    """Use it under the games folder's lock."""

    def __init__(self) -> None:
        trails, self.payments = _recalled()
        self.games = _paired(dict(_readable_games()), trails)

    def add_deleted(self) -> None:
        """From the undo history, which also knows of games that were copied away by hand."""
        known = {version: game for game in self.games for version in game.trail.line}
        gone = {game.trail.file: game for game in self.games if not game.path}
        by_history = {key_of(games_folder() / file): game for file, game in gone.items()}
        for key, data in deleted_ledgers():
            with suppress(Refusal):
                copy = Copy.read(data, "")
                game = by_history.get(key) or known.get(copy.version)
                if not game:
                    game = Kept()
                    self.games.append(game)
                if not game.path:
                    game.hold(copy, None)

    def save(self) -> None:
        payments = {key: asdict(each) for key, each in self.payments.items()}
        games = [asdict(game.trail) for game in self.games]
        remember(_MEMORY, {"games": games, "payments": payments})


def _recalled() -> tuple[list[Trail], dict[str, Lineage]]:
    memory = recall(_MEMORY)
    try:
        payments = {key: Lineage(**each) for key, each in memory["payments"].items()}
        return [Trail(**each) for each in memory["games"]], payments
    except (AttributeError, KeyError, TypeError):  # without it, ours stay wherever there is doubt
        return [], {}


def _readable_games() -> Iterator[tuple[Path, Copy]]:
    for path in filter(os.path.isfile, saved_games()):
        with suppress(Refusal):
            yield path, Copy.read(read_bytes(path), name_within(path))


def _paired(copies: dict[Path, Copy], trails: list[Trail]) -> list[Kept]:
    """A trail follows its game, even to another file."""
    games = [Kept(trail) for trail in trails]
    by_file = {(game.trail.file, game.trail.moment): game for game in games}
    strays = {}
    for path, copy in copies.items():
        if game := by_file.get((name_within(path), moment_of(copy.ledger))):
            game.hold(copy, path)
        else:
            strays[path] = copy
    gone = {game.trail.moment or game.trail.line[-1]: game for game in games if not game.path}
    for path, copy in strays.items():
        game = gone.pop(moment_of(copy.ledger) or copy.version, None)
        if not game:
            game = Kept()
            games.append(game)
        game.hold(copy, path)
    return games
