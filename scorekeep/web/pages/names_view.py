"""What a phone asks about a name that was typed: an old one, or one that may be misspelt."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeep.model.names import folded
from scorekeep.records.folder import GamesFolder
from scorekeep.records.renaming import near_miss, near_misses
from scorekeep.views.as_json import Json


class NameDoubt(NamedTuple):
    words: str
    player: str  # who may be meant
    yes: str
    no: str
    otherwise: str  # the name to take if they are not meant; empty if another must be typed


def doubt_about(folder: GamesFolder, typed: str, seated: Sequence[str]) -> NameDoubt | None:
    people = folder.people()
    for old in people.about_old_names([typed]):
        player = people.name_for(typed)
        return NameDoubt(
            f"{old.cause} {old.remedy}", player, f"Use {player}", "Use another name", ""
        )
    if folded(typed) in map(folded, seated):
        return None
    for name, player in near_misses(folder, [typed], seated).items():
        words = near_miss(name, player).cause
        return NameDoubt(words, player, f"Yes, {player}", f"No, {name} is new", name)
    return None


def described(doubt: NameDoubt | None) -> Json:
    if not doubt:
        return {}
    answers = [
        {"label": doubt.yes, "name": doubt.player},
        {"label": doubt.no, "name": doubt.otherwise},
    ]
    return {"doubt": {"words": doubt.words, "answers": answers}}
