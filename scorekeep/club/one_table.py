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
    for path, standings in night.under_way.items():
        busy = [name for name in standings.ledger.seated if folded(name) in people]
        if busy and not (besides and is_same_file(path, besides)):
            where = f"at table {night.numbers[path]}" if path in night.numbers else "another game"
            verb = "is" if len(busy) == 1 else "are"
            cause = f"{listed(busy)} {verb} still playing {where}."
            remedy = "They have to finish that game, or leave it."
            action = Action("command", "end", ("--file", str(path)), "To stop it early")
            problems.append(Problem("still-playing", cause, remedy, action))
    return problems


def is_same_file(one: Path, other: Path) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)
