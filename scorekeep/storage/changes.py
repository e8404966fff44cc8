"""Every change to a ledger: take the lock, read it afresh, referee the change, and save."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeep.model.names import clean_name, clean_names, find_player
from scorekeep.model.problems import Action, Refusal, illegal, unreadable
from scorekeep.referee.drafts import Draft, amended, as_stored, unmended_faults
from scorekeep.referee.ledger import Change, Ledger, Round
from scorekeep.referee.standings import Standings, add_up, get_standings, score_round
from scorekeep.storage.atomic import write_atomically
from scorekeep.storage.folder import fresh_paths, make_current
from scorekeep.storage.history import History, history_folder
from scorekeep.storage.lock import locked
from scorekeep.storage.reader import parse_ledger
from scorekeep.storage.text import check_size, decode, missing_file
from scorekeep.storage.writer import ledger_text, with_round_appended

# Reading what was typed needs the players, and they are only certain once the lock is held.
Drafter = Callable[[Ledger], Draft]


def create_ledger(ledger: Ledger, path: Path | None) -> Ledger:
    """Start a ledger, at the path or else in the games folder, and make it the current game."""
    data = ledger_text(ledger).encode()
    for candidate in [path] if path else fresh_paths(ledger):
        check_size(data, candidate)
        history = history_folder(candidate)
        with locked(candidate):
            if not os.path.lexists(candidate):
                write_atomically(candidate, data)
                History.forget(history)
                make_current(candidate)
                return ledger._replace(source=str(candidate))
    cause = "The file is there already, and a new game never overwrites one."
    raise unreadable("file-exists", cause, "Name another file.").at(file=str(path))


def add_round(path: Path, drafter: Drafter) -> Standings:
    with _opened(path) as file:
        ledger = file.ledger
        standings = get_standings(ledger)
        if standings.winner:
            cause = f"The game is over: {standings.winner} won in round {len(standings.rounds)}."
            action = Action("command", "new", when="To start another game")
            raise illegal(
                "game-over", cause, "A wrong round can still be edited or undone.", action
            )
        number, due = len(ledger.rounds) + 1, ledger.dealers()[-1]
        round_ = amended(Round(dealer=due), drafter(ledger), ledger)
        scored = as_stored(score_round(ledger, round_, number, round_.dealer or due))
        text = with_round_appended(file.text, scored.record)
        if text is None:
            with file.editing():
                from scorekeep.storage.editor import with_inline_round_added

                text = with_inline_round_added(file.text, scored.record)
        change = file.save(
            f"adding round {number}", text, ledger._replace(rounds=(*ledger.rounds, scored.record))
        )
        return add_up(change.after, [*standings.rounds, scored])


def edit_round(path: Path, number: int, drafter: Drafter) -> Change:
    from scorekeep.storage.editor import with_round_changed

    with _opened(path) as file:
        ledger = file.ledger
        old = ledger.round(number)
        draft = drafter(ledger)
        if faults := unmended_faults(old, draft, ledger.players):
            raise Refusal(*faults).at(file=ledger.source, round=number)
        round_ = amended(old, draft, ledger)
        scored = score_round(ledger, round_, number, round_.dealer or ledger.dealers()[number - 1])
        new = as_stored(scored, as_typed=set(old.cards or ()) - set(draft.cards or ())).record
        with file.editing():
            text = with_round_changed(file.text, number - 1, old, new)
        rounds = (*ledger.rounds[: number - 1], new, *ledger.rounds[number:])
        return file.save(f"editing round {number}", text, ledger._replace(rounds=rounds))


def remove_round(path: Path, number: int) -> Change:
    from scorekeep.storage.editor import with_round_changed, without_round

    with _opened(path) as file, file.editing():
        ledger, text = file.ledger, file.text
        ledger.round(number)
        later = list(ledger.rounds[number:])
        if later and not later[0].dealer and not later[0].faults:
            # A typed round may take its dealer from the one before, which is about to go.
            pinned = later[0]._replace(dealer=ledger.dealers()[number])
            text, later[0] = with_round_changed(text, number, later[0], pinned), pinned
        expected = ledger._replace(rounds=(*ledger.rounds[: number - 1], *later))
        return file.save(f"removing round {number}", without_round(text, number - 1), expected)


def rename_player(path: Path, old: str, new: str) -> Change:
    from scorekeep.storage.editor import with_player_renamed

    with _opened(path) as file:
        ledger = file.ledger
        get_standings(ledger)
        old = find_player(old, ledger.players)
        new = clean_name(new)
        clean_names(new if name == old else name for name in ledger.players)
        with file.editing():
            text = with_player_renamed(file.text, old, new)
        return file.save(f"renaming {old} to {new}", text, ledger.renamed(old, new))


def undo(path: Path) -> Change:
    with _opened(path) as file:
        return file.change_to(*file.history.undo())


def redo(path: Path) -> Change:
    with _opened(path) as file:
        return file.change_to(*file.history.redo())


class _OpenLedger:
    def __init__(self, path: Path, history: History) -> None:
        self._path = path
        self.history = history
        self.ledger = parse_ledger(history.current, str(path))
        self._decoded = decode(history.current)
        self.text = self._decoded.text

    def change_to(self, label: str, data: bytes) -> Change:
        return Change(label, self.ledger, parse_ledger(data, str(self._path)))

    def save(self, label: str, text: str, expected: Ledger) -> Change:
        """Write the text, but only if it reads back as exactly the game that was meant."""
        data = self._decoded.encode(text)
        check_size(data, self._path)
        try:
            change = self.change_to(label, data)
        except Refusal:
            raise self._awkward_layout() from None
        if change.after._replace(warnings=()) != expected._replace(warnings=()):
            raise self._awkward_layout()
        if data != self.history.current:
            self.history.record(label, data)
        return change

    @contextmanager
    def editing(self) -> Iterator[None]:
        from tomlkit.exceptions import TOMLKitError

        try:
            yield
        except (TOMLKitError, RecursionError):
            raise self._awkward_layout() from None

    def _awkward_layout(self) -> Refusal:
        cause = "Its layout cannot be changed safely, so nothing was changed."
        refusal = unreadable("awkward-layout", cause, "Make this change in an editor.")
        return refusal.at(file=str(self._path))


@contextmanager
def _opened(path: Path) -> Iterator[_OpenLedger]:
    if not os.path.exists(path):
        raise missing_file(path)
    folder = history_folder(path)
    with locked(path):
        yield _OpenLedger(path, History(path, folder))
