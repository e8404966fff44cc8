"""A ledger's text, which is changed only where it has to be."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from scorekeep.games.game import Game
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.referee.ledger import Ledger
from scorekeep.storage.identity_lines import FORMAT, body_of
from scorekeep.storage.reader import KeyOfLaterFormat, parse_ledger
from scorekeep.storage.text import decode
from scorekeep.storage.writer import with_round_appended


class LedgerText:
    def __init__(self, ledger: Ledger, data: bytes) -> None:
        self._source = ledger.source or ""
        _check_keys_keep_their_meaning(ledger)
        with self._safely():
            self.body = body_of(decode(data).text)
        # The text so far, and the game that it holds. Most changes are left to holding().
        self._text = self.body
        self._held = ledger

    def remove_round(self, number: int) -> None:
        with self._editor() as editor:
            self._text = editor.with_round_removed(self._text, number - 1)
        self._held = self._held.with_round(number)

    def rename(self, old: str, new: str) -> Ledger:
        with self._editor() as editor:
            self._text = editor.with_player_renamed(self._text, old, new)
        self._held = self._held.renamed({old: new})
        return self._held

    def set_rules(self, game: Game) -> Ledger:
        """Gives the game as it reads under the new rules."""
        old, new = self._held.game.rules, game.rules
        keys = (key for key in old.house | new.house if old.house.get(key) != new.house.get(key))
        if changed := {key: new.stored(key) for key in keys}:
            with self._editor() as editor:
                self._text = editor.with_rules(self._text, game.rulebook, changed)
        self._held = parse_ledger(self._text.encode(), self._source)
        if self._held.game != game:
            raise awkward_layout(self._source)
        return self._held

    def holding(self, after: Ledger) -> str:
        """The body, changed to hold that game."""
        held = self._held
        new = after.rounds[len(held.rounds) :]
        only_adds = new and after == replace(held, rounds=held.rounds + new)
        # The usual change can do without the editor, which is slow to load.
        if only_adds and (longer := with_round_appended(self._text, *new)):
            return longer
        with self._editor() as editor:
            return str(editor.updated(self._text, held, after))

    @contextmanager
    def _editor(self) -> Iterator[Any]:
        from scorekeep.storage import editor

        with self._safely():
            yield editor

    @contextmanager
    def _safely(self) -> Iterator[None]:
        try:
            yield
        except (Refusal, RecursionError):
            raise awkward_layout(self._source) from None


def awkward_layout(file: str) -> Refusal:
    cause = "Its layout cannot be changed safely, so nothing was changed."
    return unreadable("awkward-layout", cause, "Make this change in an editor.").at(file=file)


def _check_keys_keep_their_meaning(ledger: Ledger) -> None:
    for warning in ledger.warnings:
        if isinstance(warning, KeyOfLaterFormat):
            conflict = f"But a ledger is saved in format {FORMAT}, in which it has a meaning."
            refusal = unreadable("awkward-layout", f"{warning.cause} {conflict}", "Rename the key.")
            raise refusal.at(**warning.place._asdict())
