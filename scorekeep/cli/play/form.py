"""The questions of one round, and the answers so far."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from scorekeep.cli.play.prompt import Question
from scorekeep.games.game import Game
from scorekeep.model.english import counted, listed
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Faults, Refusal, unreadable
from scorekeep.notation.card_reader import CardReader, compact, two_readings
from scorekeep.notation.entries import split_round
from scorekeep.notation.melds import example_melds, split_entry
from scorekeep.notation.values import read_marks, read_sum, whole_number
from scorekeep.referee.ledger import Ledger, Round
from scorekeep.referee.rulings import entry_faults
from scorekeep.referee.seats import away
from scorekeep.views.remedies import in_play
from scorekeep.views.text import Styled, Text, dim

MELDS, HAND, READING, POINTS, MARKS = "melds", "hand", "reading", "points", "marks"
_NOTHING = ("none", "nothing", "out")


class Field(NamedTuple):
    player: str
    part: str


class RoundForm:
    def __init__(
        self, ledger: Ledger, number: int | None = None, *, has_person: bool = False
    ) -> None:
        """For the next round, or to correct the round with this number."""
        old = ledger.round(number) if number else Round(cards={})
        self.game = ledger.game
        self.players = ledger.deals[number - 1 if number else -1].table.seated
        self.is_correction = number is not None
        self.points_only = old.cards is None
        self.marks = dict(old.marks)
        self.options: dict[str, Any] = {
            "stalled": old.stalled,
            "misdeal": old.misdeal,
            "adjust": {},
        }
        self._everyone = ledger.players
        self._has_person = has_person  # a script is not asked about readings or marks
        self._points = dict(old.points)
        self._readings: dict[str, list[Entry]] = {}
        self._texts: dict[Field, str] = {}
        for name, points in old.points.items():
            self._texts[Field(name, POINTS)] = str(points)
            self._texts[Field(name, MELDS)] = "" if self.points_only else f"={points}"
            self._texts[Field(name, MARKS)] = ", ".join(old.marks.get(name, ()))
        for name, entry in (old.cards or {}).items():
            self._fill(name, entry.ascii)
        self._answered: list[Field] = []
        self._refused: set[Field] = set()

    def fits(self, ledger: Ledger) -> bool:
        return (self.game, self.players) == (ledger.game, ledger.seated)

    @property
    def begun(self) -> bool:
        return any(field in self._answered for field in self._fields())

    @property
    def entries(self) -> dict[str, Entry]:
        return {
            name: each[0] for name, each in self._readings.items() if not self._has_points(name)
        }

    def arguments(self) -> dict[str, Any]:
        """The answers, as GameFile takes them."""
        points = {name: n for name, n in self._points.items() if self._has_points(name)}
        marks = {name: each for name, each in self.marks.items() if name in points}
        return {"cards": self.entries, "points": points, "marks": marks} | self.options

    def next_field(self) -> Field | None:
        """The next question. A player who was entered out of turn is finished first."""
        latest = self._answered[-1].player if self._answered else None
        waiting = [field for field in self._fields() if field not in self._answered]
        return min(waiting, key=lambda field: field.player != latest, default=None)

    def question(self, field: Field) -> Question:
        preview = partial(self._preview, field)
        label, text = f"{field.player}'s {field.part}:", self._texts.get(field, "")
        return Question(label, text, preview, was_refused=field in self._refused)

    def choices(self, player: str) -> Text:
        return [
            f"  {number}: {entry}  ({self.game.score(entry).total} points)"
            for number, entry in enumerate(self._readings[player], start=1)
        ]

    def answer(self, field: Field, text: str) -> Text:
        """Take an answer, or refuse it and keep its text for the next try. Gives any remarks."""
        answers = self._addressed(field, text)
        return [remark for each, said in answers.items() for remark in self._answer(each, said)]

    def back(self) -> None:
        fields = self._fields()
        if answered := [field for field in self._answered if field in fields]:
            self._answered.remove(answered[-1])

    def reopen(self, players: Collection[str], *, refused: bool = True) -> None:
        """Ask again for these players' entries, or for everyone's if none are named."""
        again = [field for field in self._answered if not players or field.player in players]
        self._answered = [field for field in self._answered if field not in again]
        self._refused.update(again if refused else ())

    def _fields(self) -> list[Field]:
        return [Field(name, part) for name in self.players for part in self._parts(name)]

    def _parts(self, player: str) -> list[str]:
        if self._has_points(player):
            asks_marks = self._has_person and self.game.rules.stakes is not None
            return [POINTS if self.points_only else MELDS, *[MARKS] * asks_marks]
        readings = self._readings.get(player, [])
        asks_hand = self._texts.get(Field(player, HAND)) or self._hand_counts(readings)
        return [MELDS, *[HAND] * bool(asks_hand), *[READING] * (len(readings) > 1)]

    def _has_points(self, player: str) -> bool:
        return self.points_only or self._texts.get(Field(player, MELDS), "").startswith("=")

    def _hand_counts(self, readings: Sequence[Entry]) -> bool:
        return any(self.game.hand_counts(entry.melds) for entry in readings)

    def _addressed(self, field: Field, text: str) -> dict[Field, str]:
        """The questions that the text answers: "South: KKK" is South's, whoever was asked."""
        first = POINTS if self.points_only else MELDS
        if text.startswith("="):
            return {field if field.part == MARKS else Field(field.player, first): text}
        if ":" not in text and "=" not in text:
            return {field: text}
        cards, points = split_round([text], self._everyone)
        Faults(away(name) for name in (*cards, *points) if name not in self.players).refuse()
        answers = {
            field if name == field.player and "/" not in said else Field(name, first): said
            for name, said in cards.items()
        }
        return answers | {Field(name, first): f"={n}" for name, n in points.items()}

    def _answer(self, field: Field, text: str) -> Text:
        player, part = field
        if part == READING:
            self._choose(player, text)
            return []
        text = "" if text.lower() in _NOTHING else text
        changed = text != self._texts.get(field)
        self._texts[field] = text
        self._refused.add(field)
        if part not in (HAND, MARKS):
            self.reopen([player], refused=False)
        remarks: Text = []
        if part == MARKS:
            del self._texts[field]  # so that after a refusal, Enter still means none
            self.marks[player] = read_marks(text, self.game.marks)
            self._texts[field] = text
            self._answered.append(field)
        elif self._has_points(player):
            self._points[player] = read_sum(text.removeprefix("="))
            if (entry := self._readings.pop(player, [Entry()])[0]).melds:
                remarks = [dim(f"  These points take the place of {player}'s {entry}.")]
            self._answered.append(field)
        else:
            remarks = self._answer_with_cards(field, text, changed=changed)
        self._refused.discard(field)
        return remarks

    def _answer_with_cards(self, field: Field, text: str, *, changed: bool) -> Text:
        player, part = field
        reader = CardReader(self.game)
        readings = self._read(reader, field, text)
        has_hand = part == MELDS and split_entry(text)[1] is not None
        is_whole = part == HAND or has_hand or not self._hand_counts(readings)
        if len(readings) > 1 and not self._has_person and (is_whole or not reader.has_cut):
            raise two_readings(self.game, self._entry_text(field, text), readings)
        self._readings[player] = readings
        self._answered.append(field)
        if has_hand:
            self._fill(player, text)
            self._answered.append(Field(player, HAND))
        elif part == MELDS and changed and is_whole:
            self._texts.pop(Field(player, HAND), None)  # it went with the old melds
        if not is_whole:
            return []
        warnings = [Styled(f"Warning: {each.message}", "warning") for each in reader.warnings]
        was_cut = reader.has_cut and len(readings) == 1
        return [*([dim(f"  Read as {Entry(readings[0].melds)}")] if was_cut else []), *warnings]

    def _choose(self, player: str, text: str) -> None:
        readings, number = self._readings[player], whole_number(text) or 0
        if not 1 <= number <= len(readings):
            remedy = f"Type a number from 1 to {len(readings)}, or back."
            raise unreadable("usage", "That is not one of the readings.", remedy)
        self._readings[player] = [readings[number - 1]]
        self._fill(player, compact(readings[number - 1]))

    def _read(self, reader: CardReader, field: Field, text: str) -> list[Entry]:
        readings = reader.readings(self._entry_text(field, text))
        Faults(entry_faults(self.game, readings[0], misdeal=self.options["misdeal"])).refuse()
        return readings

    def _entry_text(self, field: Field, text: str) -> str:
        melds = self._texts.get(Field(field.player, MELDS), "")
        return f"{melds} / {text.removeprefix('/')}" if field.part == HAND else text

    def _fill(self, player: str, text: str) -> None:
        try:
            melds, hand = split_entry(text)
        except Refusal:  # a ledger's entry may be unreadable, and that is why it is being edited
            melds, hand = text, None
        self._texts[Field(player, MELDS)] = melds.strip()
        self._texts[Field(player, HAND)] = (hand or "").strip()

    def _preview(self, field: Field, text: str) -> list[Styled]:
        """The cards as understood and their points, or what is wrong."""
        try:
            field, text = list(self._addressed(field, text).items())[-1]
            if text.strip().lower() in ("", *_NOTHING) or field.part == READING:
                return [dim(_hint(self.game, field))]
            if field.part == MARKS:
                return [Styled(", ".join(read_marks(text, self.game.marks)), "good")]
            if field.part == POINTS or text.startswith("="):
                return [Styled(f"{read_sum(text.removeprefix('='))} points", "good")]
            reader = CardReader(self.game)
            entry, *others = self._read(reader, field, text)
        except Refusal as refusal:
            return [Styled(refusal.problems[0].worded(partial(in_play, ())), "bad")]
        if field.part == MELDS and not entry.hand and self.game.hand_counts(entry.melds):
            points = f"{sum(self.game.worths(entry.melds))} laid"
        else:
            points = f"{self.game.score(entry).total} points"
        facts = [counted(len(entry.cards), "card"), self.game.contract(entry.melds), points]
        facts += [f"or {counted(len(others), 'other reading')}"] if others else []
        understood = Styled(f"{entry}  ({', '.join(filter(None, facts))})", "good")
        return [understood, *(Styled(each.cause, "warning") for each in reader.warnings)]


def _hint(game: Game, field: Field) -> str:
    if field.part == POINTS:
        return "A number or a sum, such as 120, -35 or 90-120."
    if field.part == MARKS:
        return f"For the stakes: {listed(game.marks, 'or')}, or several. Just Enter for none."
    if field.part == READING:
        return "The number of the way that the cards were laid."
    if field.part == MELDS:
        return f"Like {example_melds(game)}. Just Enter if {field.player} laid nothing."
    if game.every_hand_counts:
        return f"The cards left in the hand. Just Enter if {field.player} is out."
    return "The card left unused."
