"""Typed cards to values. This is the one place that chooses among the meanings of the words.

No word or sign is dropped unread. Likely readings that score differently are all given, to be
asked about or refused. A reading that is possible but less likely gets a warning.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Literal

from scorekeep.games.game import Game
from scorekeep.model import limits
from scorekeep.model.cards import Card, Cards, written
from scorekeep.model.english import listed, quoted
from scorekeep.model.melds import Entry, Melds, Unreadable, are_legal
from scorekeep.model.problems import NOT_UNDERSTOOD, Action, Faults, Problem, Refusal, unreadable
from scorekeep.notation.advice import MOST_NAMED, Adviser, distinct, is_legal, with_score
from scorekeep.notation.cards import as_written
from scorekeep.notation.cutting import outcome, with_leftovers
from scorekeep.notation.forms import plain_sentence, read_sentence
from scorekeep.notation.halves import Halves, at_the_mark, marks_a_hand, splits, tidied
from scorekeep.notation.laying import Layer, at_most
from scorekeep.notation.phrases import Sentence


class CardReader:
    """Reads the cards of one command or answer, and gathers the warnings about them.

    A ledger's entries are "stored", or "plain" where they are legal without counts or cutting.
    """

    def __init__(
        self,
        game: Game,
        style: Literal["typed", "stored", "plain"] = "typed",
        *,
        misdeal: bool = False,
    ) -> None:
        self.game = game
        self.warnings: list[Problem] = []
        self.has_cut = False
        self._style = style
        self._may_miscount = misdeal or style != "typed"

    def entry(self, text: str, *, cutting: bool = True) -> Entry:
        """Read MELDS / HAND."""
        return self._only(text, self.readings(text, cutting=cutting))

    def melds(self, text: str, *, cutting: bool = True) -> Melds:
        melds = splits(text)[0].melds
        if marks_a_hand(text):
            action = Action("command", "score", when="To count a hand too")
            raise unreadable(
                "unexpected-hand", "Only melds go here.", "Leave out the hand.", action
            )
        return self._only(text, self._typed(melds, cutting=cutting, has_hand=False)).melds

    def cards(self, text: str) -> Cards:
        """Read cards that are not grouped, such as a pile."""
        text = tidied(text)
        cards = as_written(text)
        if cards is not None and self.game.deck.faces.issuperset(cards):
            return cards

        def as_they_count(entry: Entry) -> object:
            suited = self.game.deck.faces if self.game.has_runs else self.game.rules.named_cards
            return tuple(sorted(each if each in suited else Card(each.rank) for each in entry.hand))

        def as_typed(entry: Entry) -> str:
            return f'"{written(entry.hand)}"'

        entries = Layer(self.game, cutting=False).entries(self._sentence("", text))
        first, *others = distinct(entries, as_they_count)
        if others:
            ways = map(as_typed, [first, *others][:MOST_NAMED])
            cause = f"{quoted(text.strip())} could be {listed(ways, 'or')}."
            raise unreadable("two-readings", cause, "Type the one that you mean.")
        adviser = Adviser(self.game, cutting=False)
        self.warnings += adviser.warnings("", text, first, as_they_count, as_typed)
        return first.hand

    def readings(self, text: str, *, cutting: bool = True) -> list[Entry]:
        """One entry for each score that the text could have. If none is legal, the likeliest."""
        if self._style == "typed":
            return self._typed(text, cutting=cutting, has_hand=True)
        return list(self._read([at_the_mark(text)], cutting and self._style != "plain"))

    def grouped(self, pieces: Iterable[Cards], hand: Cards) -> list[Entry]:
        """As readings(), for cards that are known already. A meld ends where its piece does."""
        likeliest = self._likeliest(Layer(self.game, cutting=True).grouped(pieces, hand))
        return distinct([self._narrowed(entry) for entry in likeliest], self._outcome)

    def _outcome(self, entry: Entry) -> object:
        return outcome(self.game, entry)

    def _only(self, text: str, readings: list[Entry]) -> Entry:
        if len(readings) > 1:
            raise two_readings(self.game, text, readings)
        return readings[0]

    def _typed(self, text: str, *, cutting: bool, has_hand: bool) -> list[Entry]:
        """What a person types gets a warning, or a refusal, that says what else it may mean."""
        adviser = Adviser(self.game, cutting=cutting, has_hand=has_hand)
        ways = splits(text)
        try:
            readings = self._read(ways, cutting)
        except Refusal as refusal:
            raise adviser.with_meanings(refusal, text) from None
        first, *others = readings
        melds, hand = readings[first]
        if others:  # there is a question anyway, so it may as well have every answer
            return distinct([*readings, *adviser.reworded(melds, hand, first)], self._outcome)
        if are_legal(first.melds):
            worded = partial(with_score, self.game)
            self.warnings += adviser.warnings(melds, hand, first, self._outcome, worded)
        else:
            adviser.refuse_if_misread(melds, hand, first)
        return [first]

    def _read(self, ways: Iterable[Halves], cutting: bool) -> dict[Entry, Halves]:
        """The likeliest entries that score differently, each with the text that gave it."""
        layer = Layer(self.game, cutting=cutting)
        faults = Faults()
        found: dict[Entry, Halves] = {}
        for halves in ways:
            with faults:
                found |= dict.fromkeys(layer.entries(self._sentence(*halves)), halves)
        if not found:
            raise Refusal(*dict.fromkeys(faults))
        if layer.has_cut:
            self.has_cut = True
        entries = self._likeliest(at_most(found))
        if cutting and self._style == "typed":
            found = {self._narrowed(entry): found[entry] for entry in entries}
            entries = list(found)
        unclear = (meld.fault for meld in entries[0].melds if meld.fault)
        Faults(fault for fault in unclear if fault.status == NOT_UNDERSTOOD).refuse()
        return {entry: found[entry] for entry in distinct(entries, self._outcome)}

    def _sentence(self, melds: str, hand: str) -> Sentence:
        if self._style == "plain":
            return plain_sentence(melds, hand)
        return read_sentence(self.game, melds, hand, stored=self._style == "stored")

    def _narrowed(self, entry: Entry) -> Entry:
        """Cut up refused melds, so that only the cards that fit nowhere are at fault."""
        melds = tuple(piece for meld in entry.melds for piece in with_leftovers(self.game, meld))
        # This only places the blame. It never makes a refused entry legal.
        return entry if are_legal(melds) else entry._replace(melds=melds)

    def _likeliest(self, entries: list[Entry]) -> list[Entry]:
        """The legal ones; and of those, any with the right number of cards."""
        if len(entries) == 1:
            return entries
        legal = [entry for entry in entries if is_legal(self.game, entry)]
        if not legal:
            return entries[:1]
        if self._may_miscount:
            return legal
        counted = [entry for entry in legal if not self.game.too_many_cards(entry)]
        return counted if counted else legal


def two_readings(game: Game, text: str, readings: Sequence[Entry]) -> Refusal:
    ways = [with_score(game, entry) for entry in readings[:MOST_NAMED]]
    cause = f"{quoted(text.strip())} can be read in {len(readings)} ways that score differently."
    return unreadable("two-readings", cause, f"Type {listed(ways, 'or')}.")


def read_stored_entry(text: str, game: Game) -> Entry | Unreadable:
    """A ledger's entry. The plain notation comes first, so a stored game never changes."""
    if entry := _as_a_ledger_writes_it(text, game):
        return entry
    with suppress(Refusal):
        entry = CardReader(game, "plain").entry(text)
        if are_legal(entry.melds):
            return entry
    try:
        return CardReader(game, "stored").entry(text)
    except Refusal as refusal:
        return Unreadable(text, refusal.problems)


def _as_a_ledger_writes_it(text: str, game: Game) -> Entry | None:
    """The quick way, for a legal entry with every card written out."""
    if len(text) > limits.TEXT_LENGTH:
        return None
    melds_text, _, hand_text = text.partition("/")
    hand = as_written(hand_text)
    if hand is None:
        return None
    melds = []
    for piece in filter(None, melds_text.split(",")):
        cards = as_written(piece)
        if cards is None:
            return None
        meld = game.judge(cards)
        if not meld.kind:
            return None
        melds.append(meld)
    return game.with_suits_inferred(Entry(tuple(melds), hand))
