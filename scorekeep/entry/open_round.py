"""A round as far as it has been given. It is a value, with no prompt, cursor or file."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from scorekeep.model.cards import Card
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Faults, Problem, Refusal
from scorekeep.referee.changes import Draft, Options, scored_draft
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.rounds import MISDEAL
from scorekeep.referee.seats import away

Kind = Literal["melds", "hand", "reading", "marks", "suits", "stalled", "out", "misdeal"]


class Seat(NamedTuple):
    """What one player has given: cards, points or nothing yet."""

    readings: tuple[Entry, ...] = ()  # more than one, until the player chooses
    needs_hand: bool = False
    points: int | None = None
    marks: tuple[str, ...] = ()
    marks_settled: bool = False

    @property
    def has_begun(self) -> bool:
        return bool(self.readings) or self.points is not None

    @property
    def entry(self) -> Entry | None:
        return self.readings[0] if self.readings and not self.needs_hand else None


class Ask(NamedTuple):
    """Something still to be asked. "out" is whether to unmark a stalled round."""

    kind: Kind
    player: str | None = None  # None asks the whole table


@dataclass(frozen=True)
class OpenRound:
    base: Ledger
    number: int  # one past the last, unless an old round is being corrected
    seats: Mapping[str, Seat] = field(default_factory=dict)
    options: Options = field(default_factory=Options)  # marks are with the seats
    suits_settled: bool = False

    @classmethod
    def next_in(cls, ledger: Ledger) -> Self:
        return cls(ledger, len(ledger.rounds) + 1)

    @classmethod
    def correcting(cls, ledger: Ledger, number: int) -> Self:
        old = ledger.round(number)
        seats = {name: Seat(marks=marks) for name, marks in old.marks.items()}
        options: Options = {"stalled": old.stalled, "misdeal": old.misdeal}
        return cls(ledger, number, seats, options, suits_settled=True)

    @property
    def is_correction(self) -> bool:
        return self.number <= len(self.base.rounds)

    @property
    def players(self) -> tuple[str, ...]:
        return self.base.deals[self.number - 1].table.seated

    @property
    def waiting(self) -> list[str]:
        seats = ((name, self.seat(name)) for name in self.players)
        return [name for name, seat in seats if seat.entry is None and seat.points is None]

    def seat(self, player: str) -> Seat:
        return self.seats.get(player, Seat())

    def with_seat(self, player: str, seat: Seat) -> Self:
        self._check_seated([player])
        if seat.readings and seat.marks:
            cause = "Marks are given only with points. Cards make their own."
            raise Refusal(Problem("bad-mark", cause, "Leave the mark out.").of(player))
        return replace(self, seats={**self.seats, player: seat})

    def with_options(self, options: Options) -> Self:
        named = list(options.get("adjust") or ())
        if dealer := options.get("dealer"):
            named.append(dealer)
        self._check_seated(named)
        return replace(self, options=self.options | options)

    def reopened(self, players: Collection[str]) -> Self:
        """These players have to give their entries again."""
        waiting = {name: Seat(marks=self.seat(name).marks) for name in players}
        return replace(self, seats={**self.seats, **waiting})

    def asks(self) -> list[Ask]:
        """Each player's questions in seat order. The table's come once those are answered."""
        asks = [ask for name in self.players for ask in self._asks_of(name)]
        if asks:
            return asks
        return self._table_asks()

    def answered(self, ask: Ask, choice: int) -> Self:
        """For a question with set answers: the place of a reading, or else yes or no."""
        if ask.kind == "reading" and ask.player:
            seat = self.seat(ask.player)
            return self.with_seat(ask.player, seat._replace(readings=(seat.readings[choice],)))
        if ask.kind == "suits":
            to_enter_again = self.without_suits() if choice else []
            return replace(self.reopened(to_enter_again), suits_settled=True)
        if not choice:  # then someone's cards are wrong
            at_fault = {name for problem in self.problems() for name in problem.players}
            return self.reopened(at_fault or self.players)
        if ask.kind == "misdeal":
            return self.with_options({"misdeal": True})
        return self.with_options({"stalled": ask.kind == "stalled"})

    def problems(self) -> list[Problem]:
        """What is wrong so far, across players too. Anyone waiting might have any cards."""
        draft = self.draft()
        trial = draft._replace(points={**draft.points, **dict.fromkeys(self.waiting, 0)})
        faults = Faults()
        with faults:
            scored_draft(self.base, self.number, trial)
        return faults

    def draft(self) -> Draft:
        seats = {name: self.seat(name) for name in self.players}
        cards = {name: seat.entry for name, seat in seats.items() if seat.entry}
        points = {name: seat.points for name, seat in seats.items() if seat.points is not None}
        said = (name for name in points if seats[name].marks or seats[name].marks_settled)
        marks = {name: seats[name].marks for name in said}
        return Draft(cards, points, {**self.options, "marks": marks})

    def without_suits(self) -> list[str]:
        """Who has plain queens or jacks, if they are the first queens or jacks of the game."""
        named = set(self.base.game.rules.named_cards)
        plain = {Card(card.rank) for card in named}
        stored = (entry for round_ in self.base.rounds for entry in (round_.cards or {}).values())
        earlier = {card for entry in stored if isinstance(entry, Entry) for card in entry.cards}
        held = {name: set(seat.entry.cards) for name, seat in self.seats.items() if seat.entry}
        if earlier & (named | plain) or any(cards & named for cards in held.values()):
            return []
        return [name for name, cards in held.items() if cards & plain]

    def _asks_of(self, player: str) -> Iterator[Ask]:
        seat = self.seat(player)
        if not seat.has_begun:
            yield Ask("melds", player)
        elif seat.needs_hand:
            yield Ask("hand", player)
        elif len(seat.readings) > 1:
            yield Ask("reading", player)
        elif seat.points is not None and self.base.game.rules.stakes and not seat.marks_settled:
            yield Ask("marks", player)

    def _table_asks(self) -> list[Ask]:
        asks = [Ask("suits")] if not self.suits_settled and self.without_suits() else []
        problems = self.problems()
        if problems and all(problem.action == MISDEAL for problem in problems):
            return [*asks, Ask("misdeal")]
        endings = {"nobody-out": Ask("stalled"), "not-stalled": Ask("out")}
        is_ending = len(problems) == 1 and problems[0].code in endings
        return [*asks, endings[problems[0].code]] if is_ending else asks

    def _check_seated(self, names: Collection[str]) -> None:
        Faults(away(name) for name in names if name not in self.players).refuse()
