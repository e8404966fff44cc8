"""Which game the pages show."""

from pathlib import Path

from scorekeep.records.finding import bookmark, bookmarked, current_ledger, make_current
from scorekeep.records.folder import GamesFolder

NO_GAME = "No game is under way."


class Following:
    """One game and then its rematches, or with no path whichever game is current."""

    def __init__(self, folder: GamesFolder, path: Path | None = None) -> None:
        self.folder = folder
        self._mark = ""
        self._shown: list[str] = []
        if path:
            self.show(path)

    @property
    def is_one_game(self) -> bool:
        """Then the phones cannot choose another."""
        return bool(self._mark)

    def path(self) -> Path | None:
        return bookmarked(self.folder, self._mark) if self._mark else current_ledger(self.folder)

    def show(self, path: Path) -> None:
        self._mark = bookmark(self.folder, path)
        self._shown.append(self._mark)

    def may_return_to(self, path: Path) -> bool:
        return not self.is_one_game or any(bookmarked(self.folder, m) == path for m in self._shown)

    def move_to(self, path: Path) -> None:
        """A part of the caller's change."""
        make_current(self.folder, path)
        if self.is_one_game:
            self.folder.store.when_made(lambda: self.show(path))
