"""names.toml: the renamings that cover every game."""

from scorekeep.league.people import Renaming
from scorekeep.model.names import clean_name
from scorekeep.records.record_file import EntryFormat, RecordFormat
from scorekeep.storage.reader import as_flag, as_text
from scorekeep.storage.record_keys import read_id
from scorekeep.storage.syntax import Table


def _read(keys: Table, order: int) -> Renaming:
    old, new = (clean_name(as_text(keys[key])) for key in ("old", "new"))
    return Renaming(read_id(keys["id"]), order, old, new, as_flag(keys.get("undone", False)))


def _fields(renaming: Renaming) -> Table:
    return {key: value for key, value in renaming._asdict().items() if value}


def _merge(one: Renaming, other: Renaming) -> Renaming:
    return one._replace(order=min(one.order, other.order), undone=one.undone or other.undone)


_RENAMINGS = EntryFormat(
    "names", "renaming", Renaming, ("id", "old", "new"), ("undone",), _read, _fields, _merge
)
NAMES: RecordFormat[Renaming] = RecordFormat("names", 1, [_RENAMINGS])
