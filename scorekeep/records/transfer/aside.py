"""Where the other place's version goes, when ours stays. No command counts a .txt file."""

import os
from itertools import chain, count
from pathlib import Path

from scorekeep.records.folder import games_folder
from scorekeep.storage.atomic import cannot_write, write_atomically
from scorekeep.storage.text import read_bytes

_FOLDER = "not-counted"
OTHER_PAYMENTS = f"{_FOLDER}/payments.txt"


def _unused_name(stem: str, data: bytes) -> str:
    """A file that holds the data already will do, since a run that was killed may have left it."""
    later = (f"{stem}-{number}" for number in count(2))
    names = (f"{_FOLDER}/{each}.txt" for each in chain([stem], later))
    return next(name for name in names if _is_free(games_folder() / name, data))


def _is_free(path: Path, data: bytes) -> bool:
    return not os.path.lexists(path) or (os.path.isfile(path) and read_bytes(path) == data)


def set_aside(stem: str, data: bytes, earlier: str = "") -> str:
    """It takes the place of any earlier one, so that copies do not pile up. Gives its name."""
    name = earlier or _unused_name(stem, data)
    path = games_folder() / name
    try:
        path.parent.mkdir(exist_ok=True)
    except OSError as error:
        raise cannot_write(path.parent, error) from None
    write_atomically(path, data)
    return name
