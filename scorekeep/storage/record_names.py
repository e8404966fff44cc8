"""Which TOML files are records kept beside the games, and are not games themselves."""

import os
import re
from pathlib import Path

from scorekeep.model.problems import Refusal, unreadable
from scorekeep.storage.text import decode, read_bytes

PAYMENTS = "payments.toml"
NIGHTS = "nights.toml"
RECORD_NAMES = (PAYMENTS, NIGHTS)


def is_record(path: str | Path, data: bytes | None = None) -> bool:
    """In any folder, since a games folder may be copied. Only a file of such a name is opened."""
    name = os.path.basename(path).lower()
    if name not in RECORD_NAMES or not os.path.isfile(path):
        return False
    try:
        text = decode(read_bytes(Path(path)) if data is None else data).text
    except Refusal:
        return True
    return reads_as_record(name, text)


def reads_as_record(name: str, text: str) -> bool:
    # Before these names were set aside, a ledger could be given one.
    head = re.split(r"(?m)^[ \t]*\[", text, maxsplit=1)[0]
    names_a_game = re.search(r"""(?im)^[ \t"']*(?:game|players)[ \t"']*=""", head)
    holds_records = re.search(rf"(?im)^[ \t]*\[\[{name.removesuffix('.toml')}\]\]", text)
    return bool(holds_records or not names_a_game)


def not_a_game(path: str | Path) -> Refusal:
    kept = Path(os.path.realpath(path)).stem.lower()
    cause = f"This file is for the record of {kept}, and is not a game."
    remedy = "Name another file. scorekeep games lists the games."
    return unreadable("not-a-game", cause, remedy).at(file=str(path))
