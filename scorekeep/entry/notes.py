"""All that the phones have said about one game and that is not in its ledger, as stored JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from scorekeep.entry.entries import Entries, EntryHistory, EntryStep, Given
from scorekeep.entry.identity import GameHistory
from scorekeep.entry.keypad import Taps

_FORMAT = 2
MOST_REQUESTS = 200


@dataclass(frozen=True)
class Notes:
    game: str
    # By the round's id. Those past the open round wait while an earlier round is redone.
    histories: Mapping[int, EntryHistory] = field(default_factory=dict)
    # Changes to saved rounds that are not saved themselves yet, by the round's key.
    corrections: Mapping[str, Entries] = field(default_factory=dict)
    requests: Sequence[str] = ()  # the latest that were carried out, so that none counts twice
    notices: Sequence[str] = ()
    notices_digest: str = ""  # of the ledger that they are about
    rounds_typed_by_hand: int = 0  # the most that the ledger has had
    rematch: str = ""  # the path of the game that followed this one
    follows: str = ""  # and of the one that this followed, until this has a round
    start_label: str = ""  # "the rematch"

    @classmethod
    def from_json(cls, stored: Any, game: str, past: GameHistory) -> Self:
        """Whatever is missing, damaged or about another game gives blank notes."""
        try:
            if "format" not in stored:
                stored = _from_format_1(stored, past)
            values = {
                key: value for key, value in stored.items() if key not in ("format", "trails")
            }
            values["histories"] = {
                int(id_): _history(*each) for id_, each in stored["trails"].items()
            }
            unsaved = stored.get("corrections", {})
            values["corrections"] = {key: _entries(*each) for key, each in unsaved.items()}
            notes = cls(**values)
        except (KeyError, IndexError, TypeError, ValueError, AttributeError):
            return cls(game)
        return notes if notes.game == game else cls(game)

    def as_json(self) -> dict[str, Any]:
        values = dict(vars(self))
        return {"format": _FORMAT, "trails": values.pop("histories"), **values}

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


def _from_format_1(stored: Any, past: GameHistory) -> dict[str, Any]:
    """It knew rounds by their numbers and players by their names, and entries had no versions."""
    histories = {}
    for number, old_steps in stored["slates"].items():
        *_, last_digest = old_steps[-1]
        past_then = past.until(last_digest) if last_digest else past
        steps = []
        for given, options, suits_settled, label, request, digest in old_steps:
            by_player = {name: (taps, ["kept"], marks) for name, (taps, marks) in given.items()}
            entries = _entries(by_player, options, suits_settled)
            steps.append(
                (entries.renamed(past_then.player_ids(list(given))), label, request, digest)
            )
        histories[int(number) + len(past_then.removed_rounds())] = (steps, 0)
    return {"game": stored["game"], "trails": histories, "requests": stored["requests"]}
