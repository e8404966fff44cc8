"""What a change to a game was, as data. Its words are made from that, and never read back."""

from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    """Undo histories store these names."""

    ADDING = auto()
    ENDING = auto()
    GIVING_TOTALS = auto()
    JOINING = auto()
    LEAVING = auto()
    EDITING = auto()
    SWAPPING = auto()
    REMOVING = auto()
    RENAMING = auto()
    RESEATING = auto()
    SETTING_RULES = auto()
    DELETING = auto()
    UPDATING = auto()
    UNDOING_IMPORT = auto()
    BRINGING = auto()
    CHOOSING = auto()


# The game went on, and was not just corrected.
PLAY = (Kind.ADDING, Kind.ENDING, Kind.GIVING_TOTALS)
COMINGS_AND_GOINGS = (Kind.JOINING, Kind.LEAVING)
CORRECTIONS = (
    *(Kind.EDITING, Kind.SWAPPING, Kind.REMOVING),
    *(Kind.RENAMING, Kind.RESEATING, Kind.SETTING_RULES),
)
_LABELS = {
    Kind.ADDING: "adding round {round}",
    Kind.ENDING: "ending the game",
    Kind.GIVING_TOTALS: "giving the final totals",
    Kind.JOINING: "seating {0}",
    Kind.LEAVING: "letting {0} leave",
    Kind.EDITING: "editing round {round}",
    Kind.SWAPPING: "swapping {0} and {1} in round {round}",
    Kind.REMOVING: "removing round {round}",
    Kind.RENAMING: "renaming {0} to {1}",
    Kind.RESEATING: "changing seats",
    Kind.SETTING_RULES: "changing the house rules",
    Kind.DELETING: "deleting the game",
    Kind.UPDATING: "updating from {0}",
    Kind.UNDOING_IMPORT: "taking back the import of {0}",
    Kind.BRINGING: "bringing changes from elsewhere",
    Kind.CHOOSING: "choosing a version",
}


class Step(NamedTuple):
    kind: Kind
    round: int = 0
    names: tuple[str, ...] = ()  # of the players concerned, or of a sheet

    @property
    def label(self) -> str:
        return _LABELS[self.kind].format(*self.names, round=self.round)
