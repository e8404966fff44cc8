"""Nobody is at two tables."""

import os
from collections.abc import Iterable
from pathlib import Path

from scorekeep.league.night import Night
from scorekeep.model.english import listed
from scorekeep.model.names import folded
from scorekeep.model.problems import Action, Problem


def still_playing(night: Night, names: Iterable[str], besides: Path | None = None) -> list[Problem]:
    """One problem for each unfinished game, besides that one, that holds any of these people."""
    problems = []
    people = set(map(folded, names))
    for game_id, standings in night.under_way.items():
        path = night.file_of(game_id)
        busy = [name for name in standings.ledger.seated if folded(name) in people]
        if busy and not (besides and is_same_file(path, besides)):
            where = (
                f"at table {night.numbers[game_id]}" if game_id in night.numbers else "another game"
            )
            verb = "is" if len(busy) == 1 else "are"
            cause = f"{listed(busy)} {verb} still playing {where}."
            remedy = "They have to finish that game, or leave it."
            action = Action("command", "end", ("--file", path), "To stop it early")
            problems.append(Problem("still-playing", cause, remedy, action))
    return problems


def game_at(night: Night, path: Path) -> str:
    """The id of the night's game in that file. It is empty if there is none."""
    ids = (*night.games, *night.under_way)
    return next((each for each in ids if is_same_file(night.file_of(each), path)), "")


def is_same_file(one: str | Path, other: str | Path) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)
