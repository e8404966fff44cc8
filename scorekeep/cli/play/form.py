"""The words typed for an open round, which question comes next, and the way back."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from scorekeep.entry.carrying import carried
from scorekeep.entry.open_round import Ask, OpenRound, Seat
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Faults, Problem, Refusal, unreadable
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.choosing import compact, two_readings
from scorekeep.notation.entries import split_round
from scorekeep.notation.forms import has_words
from scorekeep.notation.halves import as_typed, ends_with_in_hand, marks_a_hand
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


class RefusedAnswer(NamedTuple):
    field: Field
    text: str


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
        self.refused_answer: RefusedAnswer | None = None  # the last one, if it was not taken
        # Whose old answers are opened to be added to. Typing replaces anyone else's.
        self.adding_to = set(round_.players) if round_.is_correction else set()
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
        fields = [
            self._first(player) if kind == "melds" else Field(player, kind)
            for kind, player in self.round.asks()
            if player and (self._has_person or kind != "marks")
        ]
        latest = next((step.player for step in reversed(self.steps) if step.player), None)
        for field in fields:
            if field.player == latest:
                return field
        return fields[0] if fields else None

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
        self.round = self._as_of_now(step.round)
        self.mode = step.mode
        if step.player:
            self.adding_to.discard(step.player)

    def back(self) -> bool:
        """Take back the last answer, if there is one, and keep the words typed since."""
        answers = [step for step in self.steps if self.round.seat(step.player).has_begun]
        if not answers:
            return False
        last = answers[-1]
        self.steps = [step for step in self.steps if step is not last]
        self._rewrite(last.player, self._as_of_now(last.round).seat(last.player))
        self.adding_to.discard(last.player)
        return True

    def reopen(self, players: Collection[str], *, refused: bool = False) -> None:
        for name in players:
            if not self.round.seat(name).has_begun:
                continue
            self.steps = [step for step in self.steps if step.player != name]
            self._rewrite(name, self.round.reopened([name]).seat(name))
            if refused:
                self.adding_to.discard(name)

    def follow(self, ledger: Ledger) -> list[Problem]:
        """Go on in a game that has changed. Gives what was lost by that."""
        self.round, losses = carried(self.round, ledger)
        return losses

    def addressed(self, field: Field, text: str) -> dict[Field, str]:
        """The questions that the text answers: "South: KKK" is South's, whoever was asked."""
        if text.startswith("="):
            answered = field if field.part == "marks" else self._first(field.player)
            return {answered: text}
        if ":" not in text and "=" not in text:
            return {field: text}
        cards, points = split_round([text], self.round.base.players)
        Faults(away(name) for name in (*cards, *points) if name not in self.round.players).refuse()
        answers = {}
        for name, said in cards.items():
            is_as_asked = name == field.player and "/" not in said
            answered = field if is_as_asked else self._first(name)
            answers[answered] = said
        for name, score in points.items():
            answers[self._first(name)] = f"={score}"
        return answers

    def read(self, field: Field, text: str) -> tuple[CardReader, list[Entry]]:
        game = self.round.base.game
        misdeal = bool(self.round.options.get("misdeal"))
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
        if earlier.base == self.round.base:
            return earlier
        round_, _ = carried(earlier, self.round.base)
        return round_

    def _rewrite(self, player: str, seat: Seat) -> None:
        """In the earlier steps too, so that undo never brings back what was taken back."""
        old = self.round.seat(player)
        self.round = self.round.with_seat(player, seat)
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
        is_new = text != self.texts.get(field)
        self.refused_answer = RefusedAnswer(field, text)  # until it has been read
        is_points = part == "points" or text.startswith("=")
        given = read_sum(text.removeprefix("=")) if is_points else self.read(field, text)
        self.refused_answer = None
        self.texts[field] = text
        if part != "hand":
            self.reopen([player])
        if isinstance(given, int):
            seat = self.round.seat(player)._replace(points=given)
            self.advance(self.round.with_seat(player, seat), player)
            remarks: Text = []
            if old.readings and old.readings[0].melds:
                laid = old.readings[0]
                remarks.append(dim(f"  These points take the place of {player}'s {laid}."))
        else:
            reader, readings = given
            remarks = self._answer_with_cards(field, text, reader, readings, is_new=is_new)
            if old.marks:
                remarks.append(f"{player}'s marks are dropped, since cards make their own.")
        return remarks

    def _answer_with_cards(
        self, field: Field, text: str, reader: CardReader, readings: list[Entry], *, is_new: bool
    ) -> Text:
        player = field.player
        game = self.round.base.game
        hand = Field(player, "hand")
        whole_text = self._entry_text(field, text)
        marks_hand = marks_a_hand(text)
        # "99 w/ K" has no plain mark for its hand, but can only be read with one.
        has_hand = field == hand or marks_hand or all(entry.hand for entry in readings)
        is_whole = has_hand or not any(game.hand_counts(entry.melds) for entry in readings)
        if len(readings) > 1 and not self._has_person and (is_whole or not reader.has_cut):
            del self.texts[field]
            raise two_readings(game, whole_text, readings)
        if has_hand and field != hand:
            shows_where = marks_hand and not ends_with_in_hand(text)
            self._fill(player, text if shows_where else compact(readings[0]))
            self.advance(
                self.round.with_seat(player, Seat(tuple(readings), needs_hand=True)), player
            )
        elif is_new and not has_hand and is_whole:
            self.texts.pop(hand, None)  # it went with the old melds
        needs_hand = not has_hand and (not is_whole or bool(self.texts.get(hand)))
        self.advance(self.round.with_seat(player, Seat(tuple(readings), needs_hand)), player)
        remarks: Text = [Styled(f"Warning: {each.message}", "warning") for each in reader.warnings]
        is_hand_inferred = has_hand and field != hand and not marks_hand
        if len(readings) == 1 and (has_words(whole_text) or is_hand_inferred):
            remarks.insert(0, dim(f"  Read as {readings[0]}"))
        elif len(readings) == 1 and reader.has_cut:
            remarks.insert(0, dim(f"  Read as {Entry(readings[0].melds)}"))
        return remarks if is_whole else []

    def _choose(self, player: str, text: str) -> Text:
        readings = self.round.seat(player).readings
        number = whole_number(text)
        if number is None or not 1 <= number <= len(readings):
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
            melds, hand = as_typed(text)
        except Refusal:  # a ledger's entry may be unreadable, and that is why it is being edited
            melds, hand = text, ""
        self.texts[Field(player, "melds")] = melds.strip()
        self.texts[Field(player, "hand")] = hand.strip()
