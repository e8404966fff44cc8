"""Which game the pages show."""

from pathlib import Path

from scorekeep.model.problems import Refusal
from scorekeep.records.folder import current_ledger, make_current
from scorekeep.records.together import take_back_game

NO_GAME = "No game is under way."


class Following:
    """One game and then its rematches, or with no path whichever game is current."""

    def __init__(self, path: Path | None = None) -> None:
        self._path: Path | None = None
        self._shown: set[Path] = set()
        self.is_one_game = False  # then the phones cannot choose another
        if path:
            self.show(path)

    def path(self) -> Path | None:
        return self._path or current_ledger()

    def show(self, path: Path) -> None:
        self._path = path
        self._shown.add(path.absolute())
        self.is_one_game = True

    def may_return_to(self, path: Path) -> bool:
        return not self.is_one_game or path in self._shown

    def return_to(self, path: Path, *, deleting: Path, seen: str) -> None:
        self._path = path if self.is_one_game else None
        take_back_game(deleting, seen, current=path)

    def move_to(self, path: Path) -> None:
        if self.is_one_game:
            self.show(path)
        try:
            make_current(path)
        except Refusal:  # the game is saved all the same
            self._path = path
        else:
            self._path = path if self.is_one_game else None
