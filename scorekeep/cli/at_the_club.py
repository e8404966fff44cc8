"""What a club night adds to the other commands. `club/` is loaded only when it is needed."""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from scorekeep.cli import terminal
from scorekeep.cli.folder import games_folder
from scorekeep.model.english import listed
from scorekeep.model.problems import Problem, Refusal, unreadable
from scorekeep.records.finding import find_game_file
from scorekeep.records.game_file import GameFile

if TYPE_CHECKING:
    from scorekeep.club.keeper import Club


def club() -> "Club":
    from scorekeep.club.keeper import Club

    return Club(games_folder())


def has_nights() -> bool:
    return bool(games_folder().copies_of("nights"))


def seated_game(path: Path) -> GameFile:
    """A game in which joining and leaving check people in and out."""
    if has_nights():
        return club().file_at_table(path, only_warns=True)
    return GameFile(path, games_folder())


def include_in_the_night(path: Path) -> None:
    """A game can be played even if the record of nights is broken, so that is only a warning."""
    try:
        if has_nights():
            club().include(path)
    except Refusal as refusal:
        cause = "The game is saved, but it could not be made a part of any club night."
        terminal.warn([Problem("not-in-night", cause, refusal.problems[0].message)])


def find_game_or_table(name: str) -> Path:
    found = re.fullmatch(r"(?i)\s*table\s*(?P<number>[0-9]{1,9})\s*", name)
    if not found:
        return find_game_file(games_folder(), name)
    night = club().look()
    drawn = {table.number: table.file for draw in night.draws for table in draw.tables}
    files = {number: file for number, file in drawn.items() if file in night.unread}
    files |= {number: night.file_of(game) for number, game in night.tables.items()}
    if file := files.get(int(found["number"])):
        return Path(file)
    with suppress(Refusal):  # a ledger may have such a name
        return find_game_file(games_folder(), name)
    remedy = f"The tables are {listed(map(str, sorted(files)))}." if files else "There are none."
    raise unreadable("no-file", f"No game is at table {found['number']} now.", remedy)
