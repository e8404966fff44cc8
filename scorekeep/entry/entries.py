"""What the phones have given for one round, and the steps by which they gave it."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from scorekeep.entry.carrying import carried
from scorekeep.entry.keypad import Taps, seat_of, taps_for
from scorekeep.entry.open_round import OpenRound, Seat
from scorekeep.games.game import Game
from scorekeep.model.english import listed
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Problem, Refusal
from scorekeep.referee.changes import Options
from scorekeep.referee.ledger import Ledger, rekeyed

_MOST_STEPS = 40


class Given(NamedTuple):
    """One player's entry."""

    taps: Taps
    # The requests that gave it. A phone says which entry it saw by naming any one of them.
    versions: Sequence[str]
    marks: Sequence[str] | None = None  # until they are said


class Entries(NamedTuple):
    given: Mapping[str, Given]
    options: Options
    suits_settled: bool = False

    @classmethod
    def as_saved(cls, ledger: Ledger, number: int, version: str) -> Self:
        """One of the ledger's rounds, as if it had not been saved yet."""
        old = ledger.round(number)
        given = {}
        for name in ledger.deals[number - 1].table.seated:
            entry = (old.cards or {}).get(name, Entry())
            if name in old.points:
                marks = old.marks.get(name, ())
                given[name] = Given(Taps(points=old.points[name]), [version], marks)
            elif isinstance(entry, Entry):
                given[name] = Given(taps_for(ledger.game, entry), [version])
        options = Options(adjust=dict(old.adjust), dealer=old.dealer, note=old.note)
        options |= {"stalled": old.stalled, "misdeal": old.misdeal}
        return cls(given, options, suits_settled=True)

    def with_given(self, player: str, given: Given) -> Self:
        return self._replace(given={**self.given, player: given})

    def with_nothing_laid(self, players: Sequence[str], version: str) -> Self:
        nothing = dict.fromkeys(players, Given(Taps(), [version]))
        return self._replace(given={**self.given, **nothing})

    def renamed(self, names: Mapping[str, str]) -> Self:
        options = self.options.copy()
        if adjust := options.get("adjust"):
            options["adjust"] = rekeyed(adjust, names)
        if dealer := options.get("dealer"):
            options["dealer"] = names.get(dealer, dealer)
        return self._replace(given=rekeyed(self.given, names), options=options)

    def players_changed_from(self, other: "Entries") -> list[str]:
        def as_json(given: Given | None) -> str:  # a stored entry has lists in place of tuples
            return json.dumps([given.taps, given.marks or ()] if given else None)

        return [n for n in self.given if as_json(self.given[n]) != as_json(other.given.get(n))]

    def seats_in(self, game: Game) -> tuple[dict[str, Seat], list[Problem]]:
        """The entries as these rules read them, and a problem for each that they cannot read."""
        seats = {}
        losses = []
        for name, (taps, _, marks) in self.given.items():
            try:
                seat = seat_of(game, taps)
            except Refusal:
                losses.append(Problem("not-kept", f"{name}'s entry does not fit the new rules."))
            else:
                is_settled = marks is not None
                seats[name] = seat._replace(marks=tuple(marks or ()), marks_settled=is_settled)
        return seats, losses

    def opened_in(self, ledger: Ledger) -> tuple[OpenRound, list[Problem]]:
        """The game's next round, and whatever a change to the game has left out of it."""
        seats, losses = self.seats_in(ledger.game)
        round_ = OpenRound(ledger, len(ledger.rounds) + 1, seats, self.options, self.suits_settled)
        round_, more_losses = carried(round_, ledger)
        return round_, losses + more_losses


class EntryStep(NamedTuple):
    entries: Entries
    wording: str = ""  # "{}'s entry". The first step has none, and cannot be undone.
    request: str = ""
    digest: str = ""  # of the ledger then, which tells whether that has changed since
    players: Sequence[str] = ()  # those who go in the wording

    @property
    def label(self) -> str:
        return self.wording.format(listed(self.players)) if self.players else self.wording

    def renamed(self, names: Mapping[str, str]) -> Self:
        players = [names.get(name, name) for name in self.players]
        return self._replace(entries=self.entries.renamed(names), players=players)


class EntryHistory(NamedTuple):
    """A round's entries after each change, so that Undo can go back through them."""

    steps: Sequence[EntryStep] = (EntryStep(Entries({}, {})),)
    undone: int = 0  # how many of the last steps have been taken back

    @property
    def latest(self) -> EntryStep:
        return self.steps[self._latest_place]

    @property
    def _latest_place(self) -> int:
        return len(self.steps) - 1 - self.undone

    def then(self, step: EntryStep) -> "EntryHistory":
        standing = self.steps[: self._latest_place + 1]
        first, *later = [*standing, step]
        return EntryHistory([first, *later[-_MOST_STEPS:]])

    def amended(self, entries: Entries) -> "EntryHistory":
        """With a change that is no step of its own."""
        steps = list(self.steps)
        steps[self._latest_place] = self.latest._replace(entries=entries)
        return self._replace(steps=steps)

    def back(self) -> "EntryHistory":
        return self._replace(undone=self.undone + 1)

    def renamed(self, names: Mapping[str, str]) -> "EntryHistory":
        return self._replace(steps=[step.renamed(names) for step in self.steps])
