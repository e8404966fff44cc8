"""The questions of one round, and the answers so far."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from scorekeep.cli.play.prompt import Question
from scorekeep.games.game import Game
from scorekeep.model.english import counted
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Problem, Refusal, unreadable
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.melds import example_melds, split_entry
from scorekeep.notation.values import read_points
from scorekeep.referee.ledger import Ledger, Round
from scorekeep.referee.rulings import entry_faults
from scorekeep.views.text import Styled
from scorekeep.views.working import reminders

MELDS, HAND, POINTS = "melds", "hand", "points"
_NOTHING = ("none", "nothing", "out")


class Field(NamedTuple):
    player: str
    part: str


class RoundForm:
    def __init__(self, ledger: Ledger, old: Round | None = None) -> None:
        self.game: Game = ledger.game
        self.players = ledger.players
        self.is_correction = old is not None
        old = old or Round(cards={})
        self.points_only = old.cards is None
        self.options: dict[str, Any] = {
            "stalled": old.stalled,
            "misdeal": old.misdeal,
            "adjust": {},
        }
        self._points = old.points if self.points_only else {}
        self._entries: dict[str, Entry] = {}
        self._texts = {Field(name, POINTS): str(points) for name, points in old.points.items()}
        for name, entry in (old.cards or {}).items():
            self._fill(name, entry.ascii)
        self._answered: list[Field] = []

    def fits(self, ledger: Ledger) -> bool:
        return (self.game, self.players) == (ledger.game, ledger.players)

    @property
    def begun(self) -> bool:
        return any(field in self._answered for field in self._fields())

    def next_field(self) -> Field | None:
        return next((field for field in self._fields() if field not in self._answered), None)

    def question(self, field: Field) -> Question:
        return Question(
            f"{field.player}'s {field.part}:",
            self._texts.get(field, ""),
            lambda text: self.preview(field, text),
        )

    def answer(self, field: Field, text: str) -> None:
        """Take an answer, or refuse it and keep its text for the next try."""
        text = "" if text.lower() in _NOTHING else text
        changed = text != self._texts.get(field)
        self._texts[field] = text
        if field.part == POINTS:
            self._points[field.player] = read_points(text)
        else:
            entry = self._entries[field.player] = self._read(field, text)
            if field.part == MELDS and changed and not self.game.hand_counts(entry.melds):
                self._texts.pop(Field(field.player, HAND), None)  # it went with the old melds
        self._answered.append(field)
        if field.part == MELDS and split_entry(text)[1] is not None:  # the hand came with them
            self._fill(field.player, text)
            self._answered.append(Field(field.player, HAND))

    def back(self) -> None:
        fields = self._fields()
        if answered := [field for field in self._answered if field in fields]:
            self._answered.remove(answered[-1])

    def reopen(self, problems: Iterable[Problem]) -> None:
        """Ask again for the entries at fault, or for all if the fault is nobody's."""
        players = {name for problem in problems for name in problem.players} or set(self.players)
        self._answered = [field for field in self._answered if field.player not in players]

    def arguments(self) -> dict[str, Any]:
        """The answers, as GameFile takes them."""
        entries = {"points": self._points} if self.points_only else {"cards": self._entries}
        return entries | self.options

    def preview(self, field: Field, text: str) -> list[Styled]:
        """The cards as understood and their points, or what is wrong."""
        if text.strip().lower() in ("", *_NOTHING):
            hint = [Styled(self._hint(field), "dim")]
            return hint + (
                self.preview(Field(field.player, MELDS), melds)[:1]
                if (melds := self._melds_before(field))
                else []
            )
        try:
            if field.part == POINTS:
                return [Styled(f"{read_points(text)} points", "good")]
            entry = self._read(field, text)
        except Refusal as refusal:
            return [Styled(refusal.problems[0].message, "bad")]
        hand_to_come = field.part == MELDS and not entry.hand and self.game.hand_counts(entry.melds)
        if hand_to_come:
            points = f"{sum(self.game.worths(entry.melds))} laid"
        else:
            points = f"{self.game.score(entry).total} points"
        facts = [counted(len(entry.cards), "card"), self.game.contract(entry.melds), points]
        understood = Styled(f"{entry}  ({', '.join(filter(None, facts))})", "good")
        return [
            understood,
            *(Styled(note, "warning") for note in reminders(self.game, entry.cards)),
        ]

    def _melds_before(self, field: Field) -> str:
        return self._texts.get(Field(field.player, MELDS), "") if field.part == HAND else ""

    def _hint(self, field: Field) -> str:
        if field.part == POINTS:
            return "A whole number, such as 120 or -35."
        if field.part == MELDS:
            return f"Like {example_melds(self.game)}. Just Enter if {field.player} laid nothing."
        if self.game.every_hand_counts:
            return f"The cards left in the hand. Just Enter if {field.player} is out."
        return "The card left unused."

    def _fields(self) -> list[Field]:
        if self.points_only:
            return [Field(name, POINTS) for name in self.players]
        return [
            Field(name, part)
            for name in self.players
            for part in (MELDS, HAND)[: 1 + self._asks_hand(name)]
        ]

    def _asks_hand(self, player: str) -> bool:
        entry = self._entries.get(player)
        return bool(
            self._texts.get(Field(player, HAND)) or (entry and self.game.hand_counts(entry.melds))
        )

    def _read(self, field: Field, text: str) -> Entry:
        if ":" in text:
            cause = f"No name is needed: these are {field.player}'s cards."
            raise unreadable("bad-entry", cause, "Each player is asked in turn.")
        if field.part == HAND:
            text = f"{self._melds_before(field)} / {text.removeprefix('/')}"
        entry = CardReader(self.game).entry(text)
        if faults := entry_faults(self.game, entry, misdeal=self.options["misdeal"]):
            raise Refusal(*faults)
        return entry

    def _fill(self, player: str, text: str) -> None:
        try:
            melds, hand = split_entry(text)
        except Refusal:  # a ledger's entry may be unreadable, and that is why it is being edited
            melds, hand = text, None
        self._texts[Field(player, MELDS)] = melds.strip()
        self._texts[Field(player, HAND)] = (hand or "").strip()
