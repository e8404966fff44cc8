"""Typed cards to values. No word or sign is dropped unread.

Fair readings that score differently are all given, to be asked about or refused. Only plain
notation is ever taken with a warning.
"""

from collections.abc import Iterable
from functools import partial

from scorekeep.games.game import Game
from scorekeep.model.cards import Card, Cards, written
from scorekeep.model.english import quoted
from scorekeep.model.melds import Entry, Melds
from scorekeep.model.problems import Action, Faults, Problem, Refusal, unreadable
from scorekeep.notation.advice import Adviser
from scorekeep.notation.cards import as_written
from scorekeep.notation.choosing import (
    distinct,
    either,
    is_legal,
    likeliest,
    refuse_if_unclear,
    the_only,
    with_score,
)
from scorekeep.notation.cutting import outcome, with_blame_narrowed
from scorekeep.notation.forms import read_sentence
from scorekeep.notation.halves import (
    Halves,
    ends_with_in_hand,
    marks_a_hand,
    splits,
    tidied,
    without_full_stops,
)
from scorekeep.notation.laying import Layer, at_most
from scorekeep.notation.seventh_card import with_seventh_in_hand


class CardReader:
    """Reads the cards of one command or answer, and gathers the warnings about them."""

    def __init__(self, game: Game, *, misdeal: bool = False, cutting: bool = True) -> None:
        self.game = game
        self.warnings: list[Problem] = []
        self._misdeal = misdeal
        self._layer = Layer(game, cutting=cutting)

    @property
    def has_cut(self) -> bool:
        return self._layer.has_cut

    def entry(self, text: str) -> Entry:
        """Read MELDS / HAND."""
        return the_only(self.game, text, self.readings(text))

    def readings(self, text: str) -> list[Entry]:
        """One entry for each score that the text could have. If none is legal, the likeliest."""
        return self._readings(text, has_hand=True)

    def melds(self, text: str) -> Melds:
        melds = splits(text)[0].melds
        if marks_a_hand(text):
            action = Action("command", "score", when="To count a hand too")
            raise unreadable(
                "unexpected-hand", "Only melds go here.", "Leave out the hand.", action
            )
        return the_only(self.game, text, self._readings(melds, has_hand=False)).melds

    def cards(self, text: str) -> Cards:
        """Read cards that are not grouped, such as a pile."""
        cards = as_written(tidied(text))
        if cards is not None and self.game.deck.faces.issuperset(cards):
            return cards
        halves = Halves("", without_full_stops(text))
        entries = self._layer.entries(read_sentence(self.game, *halves))
        as_they_count = partial(_hand_as_it_counts, self.game)
        adviser = Adviser(self.game, halves)
        first, *others = distinct(entries + adviser.fair_readings(entries[0]), as_they_count)
        if others:
            cause = f"{quoted(text.strip())} could be {either([first, *others], _quoted_hand)}."
            raise unreadable("two-readings", cause, "Type the one that you mean.")
        self.warnings += adviser.warnings(first, as_they_count, _quoted_hand)
        return first.hand

    def grouped(self, pieces: Iterable[Cards], hand: Cards) -> list[Entry]:
        """As readings(), for cards that are known already. A meld ends where its piece does."""
        entries = self._layer.grouped(pieces, hand)
        first, *others = likeliest(self.game, entries, may_miscount=self._misdeal)
        return [self._blamed(first), *others]

    def _readings(self, text: str, *, has_hand: bool) -> list[Entry]:
        adviser_of = partial(Adviser, self.game, cutting=self._layer.cutting, has_hand=has_hand)
        ways = splits(text)
        try:
            halves_of = self._entries(ways)
            if has_hand and not marks_a_hand(text):
                halves_of |= self._with_seventh_in_hand(halves_of)
            if ends_with_in_hand(text):
                halves_of = self._with_melds_if_any(text, halves_of, ways[0])
            first, *others = likeliest(self.game, at_most(halves_of), may_miscount=self._misdeal)
            chosen = self._blamed(first)
            refuse_if_unclear(chosen)
        except Refusal as refusal:
            raise adviser_of(ways[0]).with_meanings(refusal, text) from None
        adviser = adviser_of(halves_of[first])
        if not is_legal(self.game, chosen):
            adviser.refuse_if_misread(chosen)
            return [chosen]
        if not self._misdeal and not others and self.game.too_many_cards(chosen):
            adviser.refuse_if_miscounted(chosen)
        if others:  # there is a question anyway, so it may as well have every answer
            others += adviser.reworded(chosen)
        fair = adviser.fair_readings(chosen)
        others += [each for each in fair if self._misdeal or not self.game.too_many_cards(each)]
        result = partial(outcome, self.game)
        readings = distinct([chosen, *others], result)
        if len(readings) > 1:
            return readings
        self.warnings += adviser.warnings(chosen, result, partial(with_score, self.game))
        return [chosen]

    def _entries(self, ways: list[Halves]) -> dict[Entry, Halves]:
        """Every entry that the text could be, each with the halves that gave it."""
        faults = Faults()
        found: dict[Entry, Halves] = {}
        for halves in ways:
            with faults:
                entries = self._layer.entries(read_sentence(self.game, *halves))
                found |= dict.fromkeys(entries, halves)
        if not found:
            raise Refusal(*dict.fromkeys(faults))
        return found

    def _with_seventh_in_hand(self, halves_of: dict[Entry, Halves]) -> dict[Entry, Halves]:
        if any(is_legal(self.game, entry) for entry in halves_of):
            return {}
        return {
            held: halves
            for entry, halves in halves_of.items()
            for held in with_seventh_in_hand(self.game, self._layer, entry, halves.melds)
        }

    def _with_melds_if_any(
        self, text: str, halves_of: dict[Entry, Halves], shortest_hand: Halves
    ) -> dict[Entry, Halves]:
        """Any cards are legal as a hand, so they are all put there only if none can be laid."""
        laid = {e: halves for e, halves in halves_of.items() if e.melds and is_legal(self.game, e)}
        if not laid:
            return halves_of
        only, *others = likeliest(self.game, list(laid))
        # A hand of several items may have begun with the first, so it is never taken unasked.
        if not others and shortest_hand not in laid.values():
            cause = f"{quoted(text.strip())} does not say where the hand begins."
            remedy = f"Put a / before it. You may mean {with_score(self.game, only)}."
            raise unreadable("two-readings", cause, remedy)
        return laid

    def _blamed(self, entry: Entry) -> Entry:
        return with_blame_narrowed(self.game, entry) if self._layer.cutting else entry


def _hand_as_it_counts(game: Game, entry: Entry) -> Cards:
    """The hand in order, without the suits that make no difference."""
    suited = game.deck.faces if game.has_runs else game.rules.named_cards
    return tuple(sorted(card if card in suited else Card(card.rank) for card in entry.hand))


def _quoted_hand(entry: Entry) -> str:
    return f'"{written(entry.hand)}"'
