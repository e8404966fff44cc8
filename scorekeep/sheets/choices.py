"""What the user says about a sheet, and how a refusal points to what else they might say."""

import csv
import io
from collections.abc import Sequence
from typing import Literal, NamedTuple

from scorekeep.model.english import one_line
from scorekeep.model.problems import Action

Blank = Literal["zero", "away"]


class Choices(NamedTuple):
    long_titles: Sequence[str] = ()
    players: Sequence[str] = ()
    blank: Blank | None = None
    running: bool = False
    season: bool = False

    def as_season(self) -> "Choices":
        """Without what is only for one game."""
        blank = None if self.blank == "zero" else self.blank
        return self._replace(season=True, running=False, blank=blank)


# A refusal's actions are leads: choices that bear on it. They are never shown as they are.
# remedies.py tries each, and follows the leads of any refusal that it meets on the way.
AS_SEASON = Action("option", "season", True)
AS_RUNNING = Action("option", "running", True)
AS_ZERO = Action("option", "blank", "zero")
AS_AWAY = Action("option", "blank", "away")
WRONG_TITLES = Action("option", "titles", False)  # so try without those that were given


def naming(players: Sequence[str]) -> Action:
    """With no names, it only marks a refusal as one about the sheet's layout."""
    return Action("option", "players", tuple(players))


def any_of(first: Action, *others: Action) -> Action:
    return first._replace(also=any_of(*others) if others else None)


def titles_in(typed: str | None) -> tuple[str, ...]:
    titles = next(csv.reader([one_line(typed or "")], skipinitialspace=True))
    return tuple(filter(None, titles))


def as_typed(titles: Sequence[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(map(one_line, titles))
    return line.getvalue()
