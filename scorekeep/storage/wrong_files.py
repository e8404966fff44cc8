"""Files that are not ledgers: the records kept beside the games, and files named by mistake."""

import os
import re
from functools import lru_cache
from pathlib import Path

from scorekeep.model.problems import Refusal, unreadable
from scorekeep.storage.syntax import key_name, parse_toml
from scorekeep.storage.text import decode, read_bytes

RECORDS = ("payments", "nights", "names", "deletions")
# File managers and sync tools put words before or after the name, as in Copy of payments (2).toml.
_RECORD_IN_A_NAME = re.compile(rf"(?i)(?<![a-z])({'|'.join(RECORDS)})(?![a-z])[^/]*\.toml$")
_WHAT_IT_IS = {
    "image/": "a picture",
    "audio/": "a sound recording",
    "video/": "a video",
    "application/pdf": "a PDF document",
    "text/html": "a web page",
}
_SHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


def record_named_in(name: str) -> str | None:
    """The record that a file of this name may be, or be a copy of."""
    found = _RECORD_IN_A_NAME.search(name)
    return found[1].lower() if found else None


def record_in(name: str, data: bytes) -> str | None:
    """A ledger may have such a name too. A broken file is a record only by the very name."""
    record = record_named_in(name)
    if not record:
        return None
    keys = top_keys(data)
    if keys is None:
        return record if os.path.basename(name).lower() == f"{record}.toml" else None
    return record if record in keys or keys.isdisjoint(("game", "players")) else None


def is_record(path: Path) -> bool:
    """Only a file with a record's name is opened."""
    try:
        return bool(record_named_in(path.name) and record_in(path.name, read_bytes(path)))
    except Refusal:
        return False


@lru_cache(maxsize=16)
def top_keys(data: bytes) -> frozenset[str] | None:
    """None if it is not TOML."""
    try:
        return frozenset(map(key_name, parse_toml(decode(data).text)))
    except Refusal:
        return None


def not_a_game(path: str | Path) -> Refusal:
    record = record_named_in(os.path.basename(os.path.realpath(path)))
    cause = f"This file is for the record of {record}, and is not a game."
    remedy = "Name another file. scorekeep games lists the games."
    return unreadable("not-a-game", cause, remedy).at(file=str(path))


def check_kind_of_file(name: str, data: bytes) -> None:
    """Refuse a file that could not be read as a ledger, if it is plainly something else."""
    import mimetypes

    if record_in(os.path.basename(name), data):
        raise not_a_game(name)
    kind, _ = mimetypes.guess_type(name)
    what = next((what for start, what in _WHAT_IT_IS.items() if str(kind).startswith(start)), "")
    remedy = "Name a ledger, which ends in .toml."
    if name.lower().endswith(_SHEETS):
        what, remedy = "a spreadsheet", "To take in its games, use scorekeep import."
    elif data.startswith(b"PK\x03\x04"):
        what, remedy = "a zip", "To take in its games, use scorekeep bring."
    if what:
        raise unreadable("not-a-game", f"This is {what}, and not a ledger.", remedy).at(file=name)
