"""What the program remembers from one run to the next, as JSON that only its owner can read."""

import json
from typing import Any

from scorekeep.storage.atomic import write_atomically
from scorekeep.storage.folder import OWN_FOLDER, games_folder, own_folder


def recall(name: str) -> Any:
    """None if it is missing or damaged."""
    try:
        return json.loads((games_folder() / OWN_FOLDER / "memory" / f"{name}.json").read_bytes())
    except (OSError, ValueError):
        return None


def remember(name: str, value: object) -> None:
    write_atomically(
        own_folder("memory") / f"{name}.json", json.dumps(value).encode(), private=True
    )
