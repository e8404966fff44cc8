"""What a club night adds to the other commands. `club/` is loaded only when it is needed."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from scorekeep.cli import terminal
from scorekeep.model.english import listed
from scorekeep.model.problems import Problem, Refusal, unreadable
from scorekeep.records.folder import find_game_file, games_folder
from scorekeep.records.game_file import GameFile
from scorekeep.storage.record_names import NIGHTS

if TYPE_CHECKING:
    from scorekeep.club.keeper import Club


def club() -> "Club":
    from scorekeep.club.keeper import Club

    return Club()


def has_nights() -> bool:
    return os.path.exists(games_folder() / NIGHTS)


def seated_game(path: Path) -> GameFile:
    """A game in which joining and leaving check people in and out."""
    return club().file_at_table(path, only_warns=True) if has_nights() else GameFile(path)


def include_in_the_night(path: Path) -> None:
    """The new game is saved already, so a failure here is only a warning."""
    try:
        if has_nights():
            club().include(path)
    except Refusal as refusal:
        cause = "The game is saved, but it could not be made a part of any club night."
        terminal.warn([Problem("not-in-night", cause, refusal.problems[0].message)])


def find_game_or_table(name: str) -> Path:
    found = re.fullmatch(r"(?i)\s*table\s*(?P<number>[0-9]{1,9})\s*", name)
    if not found:
        return find_game_file(name)
    night = club().look()
    drawn = {table.number: table.path for draw in night.draws for table in draw.tables}
    paths = {number: path for number, path in drawn.items() if path in night.unread} | night.tables
    if path := paths.get(int(found["number"])):
        return path
    with suppress(Refusal):  # a ledger may have such a name
        return find_game_file(name)
    remedy = f"The tables are {listed(map(str, sorted(paths)))}." if paths else "There are none."
    raise unreadable("no-file", f"No game is at table {found['number']} now.", remedy)
