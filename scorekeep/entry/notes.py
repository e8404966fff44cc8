"""All that the phones have said about one game and that is not in its ledger, as stored JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from scorekeep.entry.entries import Entries, EntryHistory, EntryStep, Given
from scorekeep.entry.keypad import Taps

MOST_REQUESTS = 200


@dataclass(frozen=True)
class Notes:
    game: str  # what phones call it
    # By the round's id. Those past the open round wait while an earlier round is redone.
    histories: Mapping[int, EntryHistory] = field(default_factory=dict)
    # Changes to saved rounds that are not saved themselves yet, by the round's key.
    corrections: Mapping[str, Entries] = field(default_factory=dict)
    requests: Sequence[str] = ()  # the latest that were carried out, so that none counts twice
    notices: Sequence[str] = ()
    notices_digest: str = ""  # of the ledger that they are about
    rounds_typed_by_hand: int = 0  # the most that the ledger has had
    # For each player in order, the first name that the undo history knew, and their id.
    seats: Sequence[tuple[str, str]] = ()
    rematch: str = ""  # a bookmark of the game that followed this one
    follows: str = ""  # and of the one that this followed, until this has a round
    start_label: str = ""  # "the rematch"

    @classmethod
    def from_json(cls, stored: Any, game: str) -> Self:
        """Whatever is missing or damaged gives blank notes."""
        try:
            histories = {int(id_): _history(*each) for id_, each in stored["histories"].items()}
            unsaved = stored.get("corrections", {})
            corrections = {key: _entries(*each) for key, each in unsaved.items()}
            seats = [(name, id_) for name, id_ in stored.get("seats", ())]
            read = {"histories": histories, "corrections": corrections, "seats": seats}
            return cls(**{**stored, **read})
        except (KeyError, IndexError, TypeError, ValueError, AttributeError):
            return cls(game)

    def with_history(self, round_id: int, history: EntryHistory) -> Self:
        return replace(self, histories={**self.histories, round_id: history})

    def with_requests(self, *requests: str) -> Self:
        every = [*self.requests, *requests]
        return replace(self, requests=every[-MOST_REQUESTS:])

    def renamed(self, names: Mapping[str, str]) -> Self:
        histories = {id_: each.renamed(names) for id_, each in self.histories.items()}
        corrections = {key: each.renamed(names) for key, each in self.corrections.items()}
        return replace(self, histories=histories, corrections=corrections)


def _history(steps: list[Any], undone: int) -> EntryHistory:
    return EntryHistory([EntryStep(_entries(*entries), *rest) for entries, *rest in steps], undone)


def _entries(given: dict[str, Any], *rest: Any) -> Entries:
    by_player = {player: Given(Taps(*taps), *more) for player, (taps, *more) in given.items()}
    return Entries(by_player, *rest)
