"""A game and its open round at one moment: all that a phone is shown, and acts on."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from scorekeep.entry.entries import EntryHistory
from scorekeep.entry.identity import GameHistory
from scorekeep.entry.notes import Notes
from scorekeep.entry.open_round import OpenRound
from scorekeep.model.english import listed
from scorekeep.referee.identity import Identity
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import Standings
from scorekeep.referee.steps import Kind, Step
from scorekeep.storage.digests import digest


@dataclass(frozen=True, eq=False)
class Snapshot:
    standings: Standings
    identity: Identity
    digest: str  # of the ledger's body
    past: GameHistory
    player_ids: Mapping[str, str]
    notes: Notes  # with the players under their names of today

    @property
    def ledger(self) -> Ledger:
        return self.standings.ledger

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
    def last_change(self) -> Step | None:
        """The ledger's last change, unless an editor has been at it since."""
        patches = self.past.patches
        return patches[-1].step if patches and patches[-1].after == self.digest else None

    @property
    def undoes_an_entry(self) -> bool:
        """Whether the latest change was to the entries, and not to the ledger."""
        step = self.history.latest
        return bool(step.label) and (self.digest == step.digest or not self.last_change)

    @property
    def undoes_the_start(self) -> bool:
        is_untouched = not (self.ledger.rounds or self.last_change or self.undoes_an_entry)
        return bool(self.notes.follows) and is_untouched

    @property
    def undo_label(self) -> str | None:
        if self.undoes_an_entry:
            return self.history.latest.label
        if self.undoes_the_start:
            return self.notes.start_label
        return self.last_change.label if self.last_change else None

    @property
    def round_to_undo(self) -> str:
        """The id of the one round that Undo would change, if there is such a round."""
        if self.undoes_an_entry:
            return str(self.round_id)
        step = self.last_change
        if not step or step.kind not in (Kind.ADDING, Kind.EDITING, Kind.SWAPPING):
            return ""
        return next((id_ for id_, number in self.saved_numbers.items() if number == step.round), "")

    @property
    def undo_token(self) -> str:
        """It differs after any change that Undo could take back."""
        return f"{self.history.latest.request} {self.identity.versions[0]} {self.digest}"

    @property
    def notices_digest(self) -> str:
        """It differs once the ledger changes, or a player is renamed in all games."""
        return digest(json.dumps([self.digest, self.ledger.players]).encode())

    def notices(self) -> Iterator[str]:
        if self.notes.notices_digest == self.notices_digest:
            yield from self.notes.notices
        for round_id, history in self.notes.histories.items():
            entries = history.latest.entries
            ago = self.round_id - round_id
            number = len(self.ledger.rounds) + 1 - ago
            if ago > 0 and entries.given:
                unused = "was saved elsewhere, and the cards entered here for it were not used."
                yield f"Round {max(number, 1)} {unused}"
            elif self.standings.over and entries.given:
                whose = listed(list(entries.given))
                yield f"The game is over, so round {number}'s entries for {whose} do not count."
            elif ago < 0 and entries.given:
                yield f"The cards entered for round {number} are kept until its turn comes."
        _, losses = self.history.latest.entries.opened_in(self.ledger)
        for loss in losses:
            yield loss.cause
