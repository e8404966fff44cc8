"""A game and its open round at one moment: all that a phone is shown, and acts on."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, takewhile

from scorekeep.entry.entries import EntryHistory
from scorekeep.entry.identity import GameHistory
from scorekeep.entry.notes import Notes
from scorekeep.entry.open_round import OpenRound
from scorekeep.model.problems import Refusal
from scorekeep.records.history import digest
from scorekeep.referee.changes import scored_draft
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import Standings


@dataclass(frozen=True, eq=False)
class Snapshot:
    standings: Standings
    digest: str  # of the ledger's bytes
    saved_at: int
    past: GameHistory
    notes: Notes  # with the players under their names of today
    # With the same notes, the game before each of its last changes. The latest comes first.
    earlier: Callable[[], Iterable["Snapshot"]] = tuple

    @property
    def ledger(self) -> Ledger:
        return self.standings.ledger

    @cached_property
    def player_ids(self) -> dict[str, str]:
        return self.past.player_ids(self.ledger.players)

    def name_of(self, player_id: str) -> str:
        """An id that is nobody's is left as it is, for the referee to refuse."""
        return next((name for name, id_ in self.player_ids.items() if id_ == player_id), player_id)

    @cached_property
    def rounds_typed_by_hand(self) -> int:
        """The most that there have been, so that cutting one out is like removing it."""
        return max(self.notes.rounds_typed_by_hand, self.past.rounds_typed_by_hand(self.ledger))

    @cached_property
    def round_id(self) -> int:
        cut_out = self.rounds_typed_by_hand - self.past.rounds_typed_by_hand(self.ledger)
        return self.past.round_ids(self.ledger)[-1] + cut_out

    @property
    def history(self) -> EntryHistory:
        return self.notes.histories.get(self.round_id, EntryHistory())

    @cached_property
    def round(self) -> OpenRound:
        round_, _ = self.history.latest.entries.opened_in(self.ledger)
        return round_

    @cached_property
    def saved_numbers(self) -> dict[str, int]:
        """Each saved round's number, by its id."""
        *ids, _ = self.past.round_ids(self.ledger)
        return {str(id_): number for number, id_ in enumerate(ids, start=1)}

    def saved_key(self, number: int) -> str:
        """A saved round's id, and a digest that differs once its entries or their rules do."""
        round_ = self.ledger.round(number).renamed(self.player_ids)
        cards = {player: entry.ascii for player, entry in (round_.cards or {}).items()}
        given = cards, dict(round_.points), dict(round_.marks), round_.stalled, round_.misdeal
        contents = json.dumps([given, self.ledger.rules], sort_keys=True)
        round_id = list(self.saved_numbers)[number - 1]
        return f"{round_id}-{digest(contents.encode())[:12]}"

    @property
    def last_change(self) -> str | None:
        """The ledger's last change, unless an editor has been at it since."""
        steps = self.past.steps
        return steps[-1].label if steps and steps[-1].after == self.digest else None

    @property
    def undoes_an_entry(self) -> bool:
        """Whether the latest change was to the entries, and not to the ledger."""
        step = self.history.latest
        return bool(step.label) and (self.digest.startswith(step.digest) or not self.last_change)

    @property
    def undoes_the_start(self) -> bool:
        is_untouched = not (self.ledger.rounds or self.last_change or self.undoes_an_entry)
        return bool(self.notes.follows) and is_untouched

    @property
    def undo_label(self) -> str | None:
        if self.undoes_an_entry:
            return self.history.latest.label
        return self.notes.start_label if self.undoes_the_start else self.last_change

    @property
    def undo_token(self) -> str:
        """It differs after any change that Undo could take back."""
        return f"{self.history.latest.request} {self.saved_at} {self.digest}"

    def notices(self) -> Iterator[str]:
        if self.notes.notices_digest == self.digest:
            yield from self.notes.notices
        for round_id, history in self.notes.histories.items():
            entries = history.latest.entries
            ago = self.round_id - round_id
            number = len(self.ledger.rounds) + 1 - ago
            if ago > 0 and entries.given and not self._was_saved(round_id):
                unused = "was saved elsewhere, and the cards entered here for it were not used."
                yield f"Round {max(number, 1)} {unused}"
            elif ago < 0 and entries.given:
                yield f"The cards entered for round {number} are kept until its turn comes."
        _, losses = self.history.latest.entries.opened_in(self.ledger)
        for loss in losses:
            yield loss.cause

    def _was_saved(self, round_id: int) -> bool:
        """A server can be killed after it has saved a round, and before it has noted that."""
        since = takewhile(lambda then: then.round_id > round_id, chain([self], self.earlier()))
        return any(then._has_entries_of(round_id) for then in since)

    def _has_entries_of(self, round_id: int) -> bool:
        entries = self.notes.histories.get(round_id, EntryHistory()).latest.entries
        since = len(self.ledger.rounds) + 1 - (self.round_id - round_id)
        for saved in self.standings.all_rounds[max(since, 1) - 1 :]:
            earlier = replace(self.ledger, rounds=self.ledger.rounds[: saved.number - 1])
            round_, _ = entries.opened_in(earlier)
            round_, _ = entries.with_nothing_laid(round_.waiting, "").opened_in(earlier)
            try:
                entered = scored_draft(earlier, saved.number, round_.draft())
            except Refusal:
                continue
            if entered.scores == saved.scores:
                return True
        return False
