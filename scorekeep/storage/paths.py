"""Paths as people type them."""

import glob
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path

from scorekeep.storage.store import natural_order, toml_files_in
from scorekeep.storage.wrong_files import is_record


def expanded(path: str | Path) -> Path:
    return Path(os.path.expanduser(path))


def with_wildcards_expanded(path: Path) -> list[Path]:
    """Windows's shells leave *.toml as it is."""
    path = expanded(path)
    if os.path.lexists(path):
        return [path]
    matching = sorted(map(Path, glob.glob(str(path))))
    if not matching:
        return [path]  # whoever tries to read it will say that it is missing
    return matching


def ledgers_in(paths: Iterable[Path]) -> Iterator[Path]:
    """The files named, and the .toml files in the folders and their subfolders; each once.

    A record is left out even if it is named, since a shell may have put it in for *.toml.
    """
    seen: set[object] = set()
    for given in paths:
        found = [given]
        with suppress(OSError):  # whoever tries to read it will say why that fails
            if os.path.isdir(given):
                names = sorted(toml_files_in(str(given)), key=natural_order)
                found = [given / name for name in names]
        for path in filterfalse(is_record, found):
            try:
                status = path.stat()
                identity: object = (status.st_dev, status.st_ino or path)
            except OSError:
                identity = path
            if identity not in seen:
                seen.add(identity)
                yield path


def saved_at(path: str | Path) -> float:
    try:
        return os.stat(path).st_mtime
    except OSError:
        return 0
