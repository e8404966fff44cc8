"""Which game the pages show."""

from pathlib import Path

from scorekeep.model.problems import Refusal
from scorekeep.storage.folder import current_ledger, make_current

NO_GAME = "No game is under way."


class Following:
    """One game and then its rematches, or with no path whichever game is current."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path

    def path(self) -> Path | None:
        return self._path or current_ledger()

    def show(self, path: Path) -> None:
        self._path = path

    def move_to(self, path: Path) -> None:
        try:
            make_current(path)
        except Refusal:  # the game is saved all the same
            self._path = path
        if self._path:
            self._path = path
