"""A row of a season's sheet, and what comparing a sheet with its games can find."""

import datetime
from collections.abc import Mapping
from typing import Literal, NamedTuple

Aspect = Literal["date", "players", "scores", "note", "rules"]
# Why a game is out of an update's reach: it was changed here, or it never came from this sheet.
Hold = Literal["changed", "foreign"]
# Why a sheet may be either a correction of the earlier one of its name, or a new season.
Doubt = Literal["other-dates", "no-dates"]


class SeasonRow(NamedTuple):
    date: datetime.date | None
    totals: Mapping[str, int]
    note: str = ""
    date_was_given: bool = False  # for the whole sheet, so it says nothing of which row this is

    @property
    def own_date(self) -> datetime.date | None:
        return None if self.date_was_given else self.date

    def differences(self, other: "SeasonRow") -> list[Aspect]:
        if self.totals.keys() == other.totals.keys():
            has_other_scores = self.totals != other.totals
        else:
            has_other_scores = sorted(self.totals.values()) != sorted(other.totals.values())
        differs: dict[Aspect, bool] = {
            "date": self.date != other.date,
            "players": self.totals.keys() != other.totals.keys(),
            "scores": has_other_scores,
            "note": self.note != other.note,
        }
        return [aspect for aspect in differs if differs[aspect]]


class Difference(NamedTuple):
    """Between the sheet and one game."""

    file: str
    was: SeasonRow
    place: str | None = None  # such as "Row 5"; None if the row is gone
    aspects: tuple[Aspect, ...] = ()
    hold: Hold | None = None


class Comparison(NamedTuple):
    rows: int
    new: int
    new_names: list[str]
    changed: list[Difference]
    removed: list[Difference]
    deleted_here: list[Difference]
    is_update: bool
    has_a_namesake: bool  # another sheet, such as last year's, was imported under this name
    copy_of: list[str]  # the names of the sheets that this one is a copy of
    inherited_rules: list[str]  # that new games get from the sheet's last import

    def applied(self, differences: list[Difference]) -> list[str]:
        """The files, of those games, that this import changes."""
        return [each.file for each in differences if self.is_update and not each.hold]


class TakenBack(NamedTuple):
    """An import that was undone, and the files of its games."""

    sheet: str
    removed: list[str]
    restored: list[str]
