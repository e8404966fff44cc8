"""What the phones have given for one round. It is plain data, so that it can outlive the server."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from scorekeep.entry.carrying import carried
from scorekeep.entry.keypad import Taps, seat_of, taps_for
from scorekeep.entry.open_round import OpenRound
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Problem, Refusal
from scorekeep.referee.changes import Options
from scorekeep.referee.ledger import Ledger


class Given(NamedTuple):
    taps: Taps
    marks: Sequence[str] | None = None  # until they are said

    @property
    def version(self) -> str:
        """For a phone to say which entry it saw."""
        return hashlib.sha256(json.dumps(self.taps).encode()).hexdigest()[:16]


class Slate(NamedTuple):
    given: Mapping[str, Given]
    options: Options
    suits_settled: bool = False
    # The change that led here: "North's entry", the request that made it, and the game then.
    label: str = ""
    request: str = ""
    game_digest: str = ""

    @classmethod
    def from_json(cls, values: list[Any]) -> Self:
        given, *rest = values
        seats = {name: Given(Taps(*taps), *more) for name, (taps, *more) in given.items()}
        return cls(seats, *rest)

    @classmethod
    def reopening(cls, ledger: Ledger) -> Self:
        """The ledger's last round, as if it had not been saved yet."""
        old, deal, given = ledger.rounds[-1], ledger.deals[-2], {}
        for name in deal.table.seated:
            entry = (old.cards or {}).get(name, Entry())
            if name in old.points:
                given[name] = Given(Taps(points=old.points[name]), old.marks.get(name, ()))
            elif isinstance(entry, Entry):
                given[name] = Given(taps_for(ledger.game, entry))
        options = Options(adjust=dict(old.adjust), dealer=old.dealer, note=old.note)
        return cls(given, options | {"stalled": old.stalled, "misdeal": old.misdeal}, True)

    def with_given(self, player: str, given: Given) -> Self:
        return self._replace(given={**self.given, player: given})

    def opened_in(self, ledger: Ledger) -> tuple[OpenRound, list[Problem]]:
        """The game's next round, and whatever a change to the game has left out of it."""
        seats, losses = {}, []
        for name, (taps, marks) in self.given.items():
            try:
                seat = seat_of(ledger.game, taps)
                seats[name] = seat._replace(
                    marks=tuple(marks or ()), marks_settled=marks is not None
                )
            except Refusal:
                losses.append(Problem("not-kept", f"{name}'s entry does not fit the new rules."))
        round_ = OpenRound(ledger, len(ledger.rounds) + 1, seats, self.options, self.suits_settled)
        round_, more_losses = carried(round_, ledger)
        return round_, losses + more_losses
