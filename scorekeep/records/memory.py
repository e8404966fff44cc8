"""What the program remembers from one run to the next, as JSON that only its owner can read."""

import json
from contextlib import AbstractContextManager
from typing import Any

from scorekeep.records.folder import OWN_FOLDER, games_folder, own_folder
from scorekeep.storage.atomic import write_atomically
from scorekeep.storage.lock import one_turn


def recall(name: str) -> Any:
    """None if it is missing or damaged."""
    try:
        return json.loads((games_folder() / OWN_FOLDER / "memory" / f"{name}.json").read_bytes())
    except (OSError, ValueError):
        return None


def taking_turns(name: str) -> AbstractContextManager[None]:
    """Within this, nobody else who takes turns comes between a recall and a remember."""
    return one_turn(own_folder("memory") / f"{name}.json")


def remember(name: str, value: object) -> None:
    write_atomically(
        own_folder("memory") / f"{name}.json", json.dumps(value).encode(), private=True
    )
