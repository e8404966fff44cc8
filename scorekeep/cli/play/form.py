"""The words typed for an open round, which question comes next, and the way back."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from scorekeep.entry.carrying import carried
from scorekeep.entry.open_round import Ask, OpenRound, Seat
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Faults, Problem, Refusal, unreadable
from scorekeep.notation.advice import compact
from scorekeep.notation.card_reader import CardReader, two_readings
from scorekeep.notation.entries import split_round
from scorekeep.notation.forms import has_words
from scorekeep.notation.melds import splits
from scorekeep.notation.values import read_sum, read_typed_marks, whole_number
from scorekeep.referee.changes import likely_marks
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.rulings import entry_faults
from scorekeep.referee.seats import away
from scorekeep.views.text import Styled, Text, dim

NOTHING = ("none", "nothing", "out")


Mode = Literal["cards", "points", "points always"]


class Field(NamedTuple):
    player: str
    part: str  # melds, hand, reading, points or marks


class Step(NamedTuple):
    """Something that was acknowledged, and how things stood before it."""

    round: OpenRound
    mode: Mode
    player: str = ""  # whose answer it was
    words: str = ""  # or else what was typed; or else it was a change to the game


class RoundForm:
    def __init__(
        self, round_: OpenRound, mode: Mode = "cards", *, has_person: bool = False
    ) -> None:
        self.round = round_
        self.steps: list[Step] = []
        self.mode = mode
        self.is_overtaken = False  # by a round that was saved elsewhere
        self.texts: dict[Field, str] = {}
        self.refused: set[Field] = set()  # by the referee, once the round was whole
        self.refused_text: tuple[Field, str] | None = None  # the last answer, if it was not taken
        self._has_person = has_person  # a script is not asked about readings or marks
        if round_.is_correction:
            old = round_.base.round(round_.number)
            self.mode = "points" if old.cards is None else "cards"
            for name, points in old.points.items():
                self.texts[self._first(name)] = str(points) if self.points_only else f"={points}"
            for name, entry in (old.cards or {}).items():
                self._fill(name, entry.ascii)

    @property
    def points_only(self) -> bool:
        return self.mode != "cards"

    def entered(self) -> list[str]:
        return [name for name in self.round.players if self.round.seat(name).has_begun]

    def next_field(self) -> Field | None:
        """The next question for a player. One who was entered out of turn is finished first."""
        latest = next((step.player for step in reversed(self.steps) if step.player), None)
        fields = [
            self._first(player) if kind == "melds" else Field(player, kind)
            for kind, player in self.round.asks()
            if player and (self._has_person or kind != "marks")
        ]
        return min(fields, key=lambda field: field.player != latest, default=None)

    def usual_marks(self, player: str) -> tuple[str, ...]:
        """What Enter means at the marks question."""
        likely = likely_marks(self.round.base.game, self.round.draft()).get(player, ())
        return () if self.round.is_correction else likely

    def answer(self, field: Field, text: str) -> Text:
        """Take an answer, or refuse it and change nothing. Gives any remarks."""
        answers = self.addressed(field, text)
        return [remark for each, said in answers.items() for remark in self._answer(each, said)]

    def advance(self, round_: OpenRound, player: str = "", words: str = "") -> None:
        self.steps.append(Step(self.round, self.mode, player, words))
        self.round = round_

    def undo(self) -> None:
        step = self.steps.pop()
        if step.mode != self.mode and not self.round.is_correction:
            for name in self.round.players:  # what was typed in that mode goes with it
                if not step.round.seat(name).has_begun:
                    self.texts.pop(self._first(name), None)
        self.round, self.mode = self._as_of_now(step.round), step.mode

    def back(self) -> bool:
        """Take back the last answer, if there is one, and keep the words typed since."""
        answers = [step for step in self.steps if self.round.seat(step.player).has_begun]
        if answers:
            last = answers[-1]
            self.steps = [step for step in self.steps if step is not last]
            self._rewrite(last.player, self._as_of_now(last.round).seat(last.player))
        return bool(answers)

    def reopen(self, players: Collection[str], *, refused: bool = False) -> None:
        for name in filter(lambda name: self.round.seat(name).has_begun, players):
            self.steps = [step for step in self.steps if step.player != name]
            self._rewrite(name, self.round.reopened([name]).seat(name))
            self.refused |= {self._first(name), Field(name, "hand")} if refused else set()

    def follow(self, ledger: Ledger) -> list[Problem]:
        """Go on in a game that has changed. Gives what was lost by that."""
        self.round, losses = carried(self.round, ledger)
        return losses

    def addressed(self, field: Field, text: str) -> dict[Field, str]:
        """The questions that the text answers: "South: KKK" is South's, whoever was asked."""
        if text.startswith("="):
            return {field if field.part == "marks" else self._first(field.player): text}
        if ":" not in text and "=" not in text:
            return {field: text}
        cards, points = split_round([text], self.round.base.players)
        Faults(away(name) for name in (*cards, *points) if name not in self.round.players).refuse()
        answers = {
            field if name == field.player and "/" not in said else self._first(name): said
            for name, said in cards.items()
        }
        return answers | {self._first(name): f"={n}" for name, n in points.items()}

    def read(self, field: Field, text: str) -> tuple[CardReader, list[Entry]]:
        game, misdeal = self.round.base.game, bool(self.round.options.get("misdeal"))
        reader = CardReader(game, misdeal=misdeal)
        readings = reader.readings(self._entry_text(field, text))
        Faults(entry_faults(game, readings[0], misdeal=misdeal)).refuse()
        return reader, readings

    def read_marks(self, player: str, text: str) -> tuple[str, ...]:
        if text.lower() == "n":
            raise unreadable("bad-mark", "n could be no, or natural.", "Type none or natural.")
        known = self.round.base.game.marks
        return read_typed_marks(text, known) if text else self.usual_marks(player)

    def _as_of_now(self, earlier: OpenRound) -> OpenRound:
        return earlier if earlier.base == self.round.base else carried(earlier, self.round.base)[0]

    def _rewrite(self, player: str, seat: Seat) -> None:
        """In the earlier steps too, so that undo never brings back what was taken back."""
        old, self.round = self.round.seat(player), self.round.with_seat(player, seat)
        for at, step in enumerate(self.steps):
            if player in step.round.players and step.round.seat(player) == old:
                self.steps[at] = step._replace(round=step.round.with_seat(player, seat))

    def _first(self, player: str) -> Field:
        return Field(player, "points" if self.points_only else "melds")

    def _answer(self, field: Field, text: str) -> Text:
        player, part = field
        old = self.round.seat(player)
        if part == "reading":
            return self._choose(player, text)
        if part == "marks":
            seat = old._replace(marks=self.read_marks(player, text), marks_settled=True)
            self.advance(self.round.with_seat(player, seat), player)
            return []
        text = "" if text.lower() in NOTHING else text
        is_new, self.refused_text = text != self.texts.get(field), (field, text)
        is_points = part == "points" or text.startswith("=")
        given = read_sum(text.removeprefix("=")) if is_points else self.read(field, text)
        self.texts[field], self.refused_text = text, None
        if part != "hand":
            self.reopen([player])
        if isinstance(given, int):
            seat = self.round.seat(player)._replace(points=given)
            self.advance(self.round.with_seat(player, seat), player)
            laid = [entry for entry in old.readings[:1] if entry.melds]
            remarks: Text = [dim(f"  These points take the place of {player}'s {e}.") for e in laid]
        else:
            remarks = self._answer_with_cards(field, text, *given, is_new=is_new)
            if old.marks:
                remarks.append(f"{player}'s marks are dropped, since cards make their own.")
        self.refused.discard(field)
        return remarks

    def _answer_with_cards(
        self, field: Field, text: str, reader: CardReader, readings: list[Entry], *, is_new: bool
    ) -> Text:
        player, game, hand = field.player, self.round.base.game, Field(field.player, "hand")
        whole_text = self._entry_text(field, text)
        marks_hand = splits(text)[0][1] is not None
        # "99 w/ K" has no plain mark for its hand, but can only be read with one.
        has_hand = field == hand or marks_hand or all(entry.hand for entry in readings)
        is_whole = has_hand or not any(game.hand_counts(entry.melds) for entry in readings)
        if len(readings) > 1 and not self._has_person and (is_whole or not reader.has_cut):
            del self.texts[field]
            raise two_readings(game, whole_text, readings)
        if has_hand and field != hand:
            self._fill(player, text if marks_hand else compact(readings[0]))
            self.advance(self.round.with_seat(player, Seat(tuple(readings), True)), player)
        elif is_new and not has_hand and is_whole:
            self.texts.pop(hand, None)  # it went with the old melds
        needs_hand = not has_hand and (not is_whole or bool(self.texts.get(hand)))
        self.advance(self.round.with_seat(player, Seat(tuple(readings), needs_hand)), player)
        remarks: Text = [Styled(f"Warning: {each.message}", "warning") for each in reader.warnings]
        if len(readings) == 1 and has_words(whole_text):
            remarks.insert(0, dim(f"  Read as {readings[0]}"))
        elif len(readings) == 1 and reader.has_cut:
            remarks.insert(0, dim(f"  Read as {Entry(readings[0].melds)}"))
        return remarks if is_whole else []

    def _choose(self, player: str, text: str) -> Text:
        readings, number = self.round.seat(player).readings, whole_number(text) or 0
        if not 1 <= number <= len(readings):
            remedy = f"Type a number from 1 to {len(readings)}, or back."
            raise unreadable("usage", "That is not one of the readings.", remedy)
        self.advance(self.round.answered(Ask("reading", player), number - 1), player)
        self._fill(player, compact(readings[number - 1]))
        return []

    def _entry_text(self, field: Field, text: str) -> str:
        melds = self.texts.get(Field(field.player, "melds"), "")
        return f"{melds} / {text.removeprefix('/')}" if field.part == "hand" else text

    def _fill(self, player: str, text: str) -> None:
        try:
            melds, hand = splits(text)[0]
        except Refusal:  # a ledger's entry may be unreadable, and that is why it is being edited
            melds, hand = text, None
        self.texts[Field(player, "melds")] = melds.strip()
        self.texts[Field(player, "hand")] = (hand or "").strip()
