"""deletions.toml: versions with no content. They say nothing of a game but its id and ancestry."""

from typing import NamedTuple

from scorekeep.model.problems import unreadable
from scorekeep.records.record_file import EntryFormat, RecordFormat
from scorekeep.referee.identity import DELETED, Identity
from scorekeep.storage.identity_lines import names_in
from scorekeep.storage.reader import as_flag
from scorekeep.storage.syntax import Table


class Deletion(NamedTuple):
    id: str  # the name of this version
    order: int
    game: str
    ancestors: tuple[str, ...]
    by_import: bool = False  # then importing its row brings the game back

    @property
    def identity(self) -> Identity:
        return Identity(self.game, (self.id,), self.ancestors, DELETED)


def _read(keys: Table, order: int) -> Deletion:
    version, game, ancestors = (names_in(keys[key]) for key in ("id", "game", "ancestors"))
    if len(version) != 1 or len(game) != 1 or not ancestors:
        raise unreadable("bad-value", "It is damaged.", "Put back a copy of it, or take it out.")
    return Deletion(version[0], order, game[0], ancestors, as_flag(keys.get("by_import", False)))


def _fields(deletion: Deletion) -> Table:
    fields = deletion._asdict() | {"ancestors": " ".join(deletion.ancestors)}
    return {key: value for key, value in fields.items() if value}


def _merge(one: Deletion, other: Deletion) -> Deletion:
    ancestors = one.identity.joined([other.identity]).ancestors
    return one._replace(order=min(one.order, other.order), ancestors=ancestors)


_NEEDED = ("id", "game", "ancestors")
_DELETIONS = EntryFormat(
    "deletions", "deletion", Deletion, _NEEDED, ("by_import",), _read, _fields, _merge
)
DELETIONS: RecordFormat[Deletion] = RecordFormat("deletions", 1, [_DELETIONS])
