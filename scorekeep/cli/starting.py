"""Starting a game at the keyboard."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from scorekeep.cli.at_the_club import include_in_the_night
from scorekeep.cli.folder import games_folder
from scorekeep.model.problems import Problem
from scorekeep.records.finding import make_current
from scorekeep.records.game_file import GameFile
from scorekeep.referee.ledger import Ledger

if TYPE_CHECKING:
    from scorekeep.cli.play.prompt import Prompt


def start_game(ledger: Ledger, path: Path | None) -> GameFile:
    """It is saved, made current and given its table in one change."""
    folder = games_folder()
    with folder.changing(path):
        file = GameFile.from_ledger(path, ledger, folder)
        make_current(folder, file.path)
        include_in_the_night(file.path)
    return file


def names_as_meant(
    typed: Sequence[str], seated: Sequence[str] = (), *, prompt: "Prompt | None"
) -> tuple[list[str], list[Problem]]:
    """A person is asked about each new name that is close to a known one. A script is warned."""
    from scorekeep.records.renaming import about_new_names, near_misses

    names = list(typed)
    if not (prompt and prompt.has_person):
        return names, about_new_names(games_folder(), names, seated)
    for name, known in near_misses(games_folder(), names, seated).items():
        question = f"{name} is a new player. Did you mean {known}?"
        if known not in names and prompt.confirm(question, default=False):
            names[names.index(name)] = known
    return names, games_folder().people().about_old_names(names)
