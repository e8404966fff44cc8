"""A ledger while it is being changed. What is saved is read back first."""

from collections.abc import Mapping
from pathlib import Path

from scorekeep.games.game import Game
from scorekeep.model.problems import Refusal
from scorekeep.records import versions
from scorekeep.records.folder import GamesFolder
from scorekeep.records.history import History, Patch, history_file
from scorekeep.records.identities import meaning_of, next_version
from scorekeep.referee.identity import Identity
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.steps import Step
from scorekeep.storage.ledger_text import LedgerText, awkward_layout
from scorekeep.storage.reader import parse_ledger


class OpenLedger:
    """It takes and gives ledgers under the players' present names, and keeps those as written."""

    def __init__(self, folder: GamesFolder, path: Path, written: Ledger, data: bytes) -> None:
        self._folder = folder
        self._path = path
        self._written = written
        self._text = LedgerText(written, data)
        self._identity = self._descent()
        self.ledger = with_present_names(folder, path, written)
        self._as_written = dict(zip(self.ledger.players, written.players, strict=True))

    @property
    def history(self) -> History:
        return versions.history_of(self._folder, self._path, self._identity.id)

    def written_name(self, name: str) -> str:
        return self._as_written.get(name, name)

    def remove_round(self, number: int) -> None:
        self._text.remove_round(number)

    def rename(self, old: str, new: str) -> Ledger:
        self._text.rename(self._as_written.pop(old), new)
        return self.ledger.renamed({old: new})

    def set_rules(self, game: Game) -> Ledger:
        return self._text.set_rules(game).renamed(_inverse(self._as_written))

    def save(self, step: Step, after: Ledger, *, dry_run: bool = False) -> Ledger:
        """Gives the game as it reads back, which must be exactly that one."""
        after = after.renamed({new: old for new, old in self._as_written.items() if new != old})
        body = self._text.holding(after)
        try:
            read_back = self._parsed(body)
        except Refusal:
            raise awkward_layout(str(self._path)) from None
        if read_back != after:
            raise awkward_layout(str(self._path))
        if dry_run or body == self._text.body:
            return with_present_names(self._folder, self._path, read_back)
        return self._put(
            body, read_back, self.history.then(Patch.between(self._text.body, body, step))
        )

    def undo(self) -> tuple[Step, Ledger]:
        return self._apply("undo", *self.history.undo())

    def redo(self) -> tuple[Step, Ledger]:
        return self._apply("redo", *self.history.redo(self._history_file))

    def write_down(self) -> None:
        """Make the file state its identity, so that no later edit can change that."""
        if self._identity != self._written.identity:
            versions.save_history(self._folder, self._identity.id, self.history)
            versions.write_version(self._folder, self._path, self._text.body, self._identity)

    def _apply(self, verb: str, patch: Patch, history: History) -> tuple[Step, Ledger]:
        try:
            body = patch.applied_to(self._text.body, verb, self._history_file)
        except Refusal as refusal:
            raise refusal.at(file=str(self._path)) from None
        return patch.step, self._put(body, self._parsed(body), history)

    def _put(self, body: str, ledger: Ledger, history: History) -> Ledger:
        identity = next_version(self._identity, meaning_of(ledger))
        versions.write_version(self._folder, self._path, body, identity)
        versions.save_history(self._folder, identity.id, history)
        return with_present_names(self._folder, self._path, ledger)

    def _parsed(self, body: str) -> Ledger:
        return parse_ledger(body.encode(), str(self._path))

    @property
    def _history_file(self) -> Path:
        return history_file(self._folder.path, self._identity.id)

    def _descent(self) -> Identity:
        """A change descends from this copy, and from any other that says the same."""
        identity = versions.identity_at(self._folder, self._path, self._written)
        game = (
            self._folder.catalog().game_at(self._path) if self._folder.holds(self._path) else None
        )
        others = (copy.identity for copy in game.newest) if game else ()
        return identity.joined(each for each in others if each.meaning == identity.meaning)


def with_present_names(folder: GamesFolder, path: Path, ledger: Ledger) -> Ledger:
    if not folder.holds(path):
        return ledger
    return ledger.renamed(folder.people().at_one_table(ledger.players))


def _inverse(names: Mapping[str, str]) -> dict[str, str]:
    return {old: new for new, old in names.items()}
