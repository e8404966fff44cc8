"""A round that phones can enter: the open one, or a saved one that is being corrected."""

from dataclasses import dataclass, replace
from functools import cached_property

from scorekeep.entry.entries import Entries, EntryStep
from scorekeep.entry.notes import Notes
from scorekeep.entry.open_round import OpenRound
from scorekeep.entry.snapshot import Snapshot
from scorekeep.model.problems import Refusal, illegal
from scorekeep.referee.changes import check_under_way


@dataclass(frozen=True)
class LiveRound:
    """The open round. Each change to it is a step that Undo can take back."""

    now: Snapshot

    @property
    def key(self) -> str:
        """What a phone calls it."""
        return str(self.now.round_id)

    @property
    def entries(self) -> Entries:
        return self.now.history.latest.entries

    @property
    def round(self) -> OpenRound:
        return self.now.round

    def check_can_be_entered(self) -> None:
        check_under_way(self.now.standings)

    def opened_with(self, entries: Entries) -> OpenRound:
        round_, _ = entries.opened_in(self.now.ledger)
        return round_

    def with_step(self, entries: Entries, request: str, wording: str, *players: str) -> Notes:
        now = self.now
        step = EntryStep(entries, wording, request, now.digest, players)
        return now.notes.with_history(now.round_id, now.history.then(step))

    def amended(self, entries: Entries) -> Notes:
        """With a change that is no step of its own."""
        return self.now.notes.with_history(self.now.round_id, self.now.history.amended(entries))


@dataclass(frozen=True)
class SavedRound(LiveRound):
    """Changes to it wait beside the ledger until they are saved, or dropped."""

    number: int

    @cached_property
    def key(self) -> str:
        return self.now.saved_key(self.number)

    @cached_property
    def as_saved(self) -> Entries:
        entries = Entries.as_saved(self.now.ledger, self.number, "saved")
        # Its dealer, note and adjustments are left as they are in the ledger.
        options = entries.options
        return entries._replace(
            options={"stalled": options["stalled"], "misdeal": options["misdeal"]}
        )

    @property
    def entries(self) -> Entries:
        return self.now.notes.corrections.get(self.key, self.as_saved)

    @cached_property
    def round(self) -> OpenRound:
        return self.opened_with(self.entries)

    @property
    def changed_players(self) -> list[str]:
        return self.entries.players_changed_from(self.as_saved)

    @property
    def has_changes(self) -> bool:
        return bool(self.changed_players)

    def check_can_be_entered(self) -> None:
        """A finished game can be corrected too."""

    def opened_with(self, entries: Entries) -> OpenRound:
        seats, _ = entries.seats_in(self.now.ledger.game)
        return OpenRound(self.now.ledger, self.number, seats, entries.options, suits_settled=True)

    def with_step(self, entries: Entries, request: str, wording: str, *players: str) -> Notes:
        return self.amended(entries)

    def amended(self, entries: Entries) -> Notes:
        notes = self.now.notes
        return replace(notes, corrections={**notes.corrections, self.key: entries})

    def without_changes(self) -> Notes:
        notes = self.now.notes
        others = {key: entries for key, entries in notes.corrections.items() if key != self.key}
        return replace(notes, corrections=others)


def live_round(now: Snapshot, key: str) -> LiveRound:
    """The round that a phone was showing, unless it has since been saved, changed or removed."""
    if key == str(now.round_id):
        return LiveRound(now)
    saved = saved_round(now, key)
    if not saved or saved.key != key:
        raise moved_on()
    return saved


def saved_round(now: Snapshot, key_or_id: str) -> SavedRound | None:
    """As it is now, whatever has been done to it since it had that key."""
    round_id, _, _ = key_or_id.partition("-")
    number = now.saved_numbers.get(round_id)
    return SavedRound(now, number) if number else None


def moved_on() -> Refusal:
    return illegal("round-gone", "The game moved on meanwhile.", "Look at it again.")
