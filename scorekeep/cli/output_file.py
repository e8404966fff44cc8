"""Writing the file that -o names."""

import os
from pathlib import Path

from scorekeep.cli import streams
from scorekeep.cli.asking import prompt_unless
from scorekeep.model.problems import unreadable
from scorekeep.storage.atomic import write_atomically


def write_output(path: Path, data: bytes, json: bool) -> str:
    """Gives the words for what was done.

    A person is asked before a file is replaced. A script is not, so that it can be run again.
    """
    is_there = os.path.exists(path)
    prompt = prompt_unless(json) if is_there else None
    if prompt and not prompt.confirm(f"{path} is there already. Replace it?", default=False):
        raise unreadable("file-exists", "Nothing was written.", "Name another file with -o.")
    write_atomically(path, data)
    streams.go_on_if_output_is_lost()
    return f"Replaced {path}" if is_there else f"Wrote {path}"
