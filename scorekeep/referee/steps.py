"""The kinds of change to a ledger. Stored histories have only the labels, so these never change."""

from collections.abc import Iterable
from enum import Enum
from functools import cache


class Kind(Enum):
    """Each is how its labels start."""

    STARTING = "starting a game"
    DELETING = "deleting the game"
    ADDING = "adding round"
    ENDING = "ending the game"
    SEATING = "seating"
    LETTING_LEAVE = "letting"
    EDITING = "editing round"
    SWAPPING = "swapping"
    REMOVING = "removing round"
    RENAMING = "renaming"
    CHANGING = "changing"

    def label(self, rest: object = "") -> str:
        return f"{self.value} {rest}".rstrip()

    def endings(self, labels: Iterable[str]) -> list[str]:
        """What follows the start, in those that are of this kind."""
        start = f"{self.value} "
        return [label.removeprefix(start) for label in labels if label.startswith(start)]


PLAY = (Kind.ADDING, Kind.ENDING)  # the game went on, and was not just corrected
COMINGS_AND_GOINGS = (Kind.SEATING, Kind.LETTING_LEAVE)
CORRECTIONS = (Kind.EDITING, Kind.SWAPPING, Kind.REMOVING, Kind.RENAMING, Kind.CHANGING)


@cache  # a long history is gone through after every entry
def kind_of(label: str) -> Kind | None:
    """None for a change that came whole from elsewhere, as from a sheet."""
    return next((kind for kind in Kind if label.startswith(kind.value)), None)
