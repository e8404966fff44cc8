"""Typed cards to values. Text with one meaning is read, and text with two is asked about."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, combinations, islice, product
from typing import Any, TypeVar

from scorekeep.games.deck_check import could_be_dealt
from scorekeep.games.game import Game
from scorekeep.model import limits
from scorekeep.model.cards import Card, Cards, written
from scorekeep.model.english import listed, quoted
from scorekeep.model.melds import Entry, Melds, Unreadable, are_legal, cards_in
from scorekeep.model.problems import NOT_UNDERSTOOD, Action, Faults, Problem, Refusal, unreadable
from scorekeep.notation.cards import as_written, read_cards
from scorekeep.notation.cutting import cuts, outcome
from scorekeep.notation.melds import (
    read_loose_cards,
    read_piece,
    split_entry,
    tidied,
)
from scorekeep.notation.spoken import Phrase, Rewriter, is_spoken
from scorekeep.referee.rulings import entry_faults

T = TypeVar("T")
_MOST_READINGS = 600  # eight wild cards, each between two sets, make 256
_MOST_NAMED = 4


class CardReader:
    """Reads the cards of one command or answer, and gathers the warnings about them."""

    _rewriter: Rewriter  # for the text being read

    def __init__(self, game: Game, *, plain_only: bool = False) -> None:
        self.game = game
        self.warnings: list[Problem] = []
        self.has_cut = False
        self._plain_only = plain_only

    def entry(self, text: str, *, cutting: bool = True) -> Entry:
        """Read MELDS / HAND."""
        readings = self.readings(text, cutting=cutting)
        if len(readings) > 1:
            raise two_readings(self.game, text, readings)
        return readings[0]

    def melds(self, text: str, *, cutting: bool = True) -> Melds:
        if split_entry(text)[1] is not None:
            action = Action("command", "score", when="To count a hand too")
            raise unreadable(
                "unexpected-hand", "Only melds go here.", "Leave out the hand.", action
            )
        return self.entry(text, cutting=cutting).melds

    def cards(self, text: str) -> Cards:
        """Read cards that are not grouped, such as a pile."""
        cards = as_written(text := tidied(text))
        if cards is not None and self.game.deck.faces.issuperset(cards):
            return cards
        self._rewriter = Rewriter(self.game, spoken=is_spoken("", text))
        first, *others = self._hands(text)
        if others := [hand for hand in others if sorted(hand) != sorted(first)]:
            ways = listed((f'"{written(hand)}"' for hand in [first, *others][:_MOST_NAMED]), "or")
            cause = f"{quoted(text.strip())} could be {ways}."
            raise unreadable("two-readings", cause, "Type the one that you mean.")
        return first

    def readings(self, text: str, *, cutting: bool = True) -> list[Entry]:
        """One entry for each score that the text could have. If none is legal, the likeliest."""
        melds, hand = split_entry(text)
        self._rewriter = Rewriter(
            self.game, spoken=not self._plain_only and is_spoken(melds, hand or "")
        )
        faults = Faults()
        pieces: list[list[Melds]] = []
        for group in melds.split(";"):
            with faults:
                pieces += self._group(group, cutting and not self._plain_only)
        with faults:
            hands = self._hands(hand or "")
        faults.refuse()

        entries = [
            self.game.with_suits_inferred(Entry(tuple(chain(*laid)), held))
            for held, *laid in _combined([hands, *pieces])
        ]
        if len(entries) > 1:
            entries = [e for e in entries if are_legal(e.melds) and not self._faults(e)] or entries[
                :1
            ]
        unclear = (meld.fault for meld in entries[0].melds if meld.fault)
        Faults(fault for fault in unclear if fault.status == NOT_UNDERSTOOD).refuse()
        by_outcome: dict[object, Entry] = {}
        for entry in sorted(entries, key=lambda entry: len(entry.melds)):
            by_outcome.setdefault(len(entries) > 1 and outcome(self.game, entry), entry)
        return list(by_outcome.values())

    def _faults(self, entry: Entry) -> list[Problem]:
        return entry_faults(self.game, entry, misdeal=True)

    def _phrases(self, text: str, *, is_meld: bool) -> list[Phrase]:
        return (
            [Phrase((text,))] if self._plain_only else self._rewriter.phrases(text, is_meld=is_meld)
        )

    def _group(self, text: str, cutting: bool) -> list[list[Melds]]:
        faults = Faults()
        pieces = []
        for piece in filter(str.strip, text.split(",")):
            with faults:
                pieces.append(self._piece(piece, cutting))
        faults.refuse()
        melds = [meld for readings in pieces for meld in readings[0]]
        if len(melds) > 1 and all(len(meld.cards) == 1 and not meld.kind for meld in melds):
            return [self._ways_to_lay(written(cards_in(tuple(melds))), cutting)]  # 4S,5S,6S
        return pieces

    def _piece(self, text: str, cutting: bool) -> list[Melds]:
        phrases = self._phrases(text, is_meld=True)
        # Where a dash that only separates cards makes legal melds, it is no range.
        undashed = list(map(_undashed, phrases))
        if undashed != phrases and are_legal(read_piece(_texts(undashed)[0], self.game)[0]):
            phrases = undashed
        # Spaces alone do not show where "three wilds" belongs.
        also_cut = bool(re.search(r"(?i)\b(?:wilds|with)\b", text))
        ways = [
            way for plain in _texts(phrases) for way in self._ways_to_lay(plain, cutting, also_cut)
        ]
        legal = list(filter(are_legal, ways))
        if legal:
            self._warn(phrases, cards_in(legal[0]))
        elif any(phrase.otherwise for phrase in phrases):
            with suppress(Refusal):
                other = _texts([_fallen_back(phrase) for phrase in phrases])[0]
                legal = list(filter(are_legal, self._ways_to_lay(other, cutting)))
        return legal or ways[:1]

    def _ways_to_lay(self, text: str, cutting: bool, also_cut: bool = False) -> list[Melds]:
        ways = read_piece(text, self.game)
        if not cutting or (are_legal(ways[0]) and not (also_cut and len(ways[0]) > 1)):
            return ways
        cards = read_cards(text, self.game.deck.jokers > 0)
        found = _at_most(cuts(self.game, cards))
        self.has_cut |= bool(found)
        return found or ways

    def _hands(self, text: str) -> list[Cards]:
        phrases = [
            _undashed(phrase)
            for piece in re.split("[,;]", text)
            for phrase in self._phrases(piece, is_meld=False)
        ]
        phrases = [self._within_the_deck(phrase) for phrase in phrases]
        hands = [read_loose_cards(plain, self.game) for plain in _texts(phrases)]
        if len(hands) > 1:
            hands = [hand for hand in hands if could_be_dealt(self.game.rules, hand)] or hands[:1]
        self._warn(phrases, hands[0])
        return hands

    def _within_the_deck(self, phrase: Phrase) -> Phrase:
        """There are no ten jacks, so "ten js" is two cards."""
        if phrase.otherwise and len(read_cards(phrase.meanings[0])) > self.game.deck.of_a_rank:
            cause = f"{quoted(phrase.otherwise)} is too many for a count: it was read as 2 cards."
            self.warnings.append(Problem("not-a-count", cause, "Check the cards."))
            return _fallen_back(phrase)
        return phrase

    def _warn(self, phrases: Sequence[Phrase], cards: Cards) -> None:
        """Warn of phrases that could mean something else, unless the other cards explain them."""
        for phrase in phrases:
            if phrase.warning and len(phrase.meanings) == 1:
                read = read_cards(phrase.meanings[0])
                if phrase.is_dash or not (read and self._could_run(read[-1], cards)):
                    self.warnings.append(phrase.warning)

    def _could_run(self, card: Card, cards: Cards) -> bool:
        near = {other for other in cards if other.suit in (card.suit, "") and other != card}
        return any(self.game.judge((card, *two)).kind == "run" for two in combinations(near, 2))


def two_readings(game: Game, text: str, readings: Sequence[Entry]) -> Refusal:
    ways = [f'"{compact(entry)}" for {game.score(entry).total}' for entry in readings[:_MOST_NAMED]]
    cause = f"{quoted(text.strip())} can be read in {len(readings)} ways that score differently."
    return unreadable("two-readings", cause, f"Type {listed(ways, 'or')}.")


def compact(entry: Entry) -> str:
    """The entry in a form that can be read only one way."""
    melds = ", ".join(written(meld.cards).replace(" ", "") for meld in entry.melds)
    return f"{melds} / {written(entry.hand)}".lstrip() if entry.hand else melds


def read_stored_entry(text: str, game: Game) -> Entry | Unreadable:
    """A ledger's entry. The plain notation comes first, so a stored game never changes."""
    melds_text, _, hand_text = text.partition("/")
    if len(text) <= limits.TEXT_LENGTH and (hand := as_written(hand_text)) is not None:
        melds = tuple(
            [game.judge(as_written(piece) or ()) for piece in melds_text.split(",") if piece]
        )
        if are_legal(melds):
            return game.with_suits_inferred(Entry(melds, hand))
    with suppress(Refusal):
        if are_legal((entry := CardReader(game, plain_only=True).entry(text)).melds):
            return entry
    try:
        return CardReader(game).entry(text)
    except Refusal as refusal:
        return Unreadable(text, refusal.problems)


def _texts(phrases: Sequence[Phrase]) -> list[str]:
    return [" ".join(words) for words in _combined([phrase.meanings for phrase in phrases])]


def _undashed(phrase: Phrase) -> Phrase:
    """4-6 as two cards, and not as a range."""
    return phrase._replace(meanings=phrase.meanings[-1:]) if phrase.is_dash else phrase


def _fallen_back(phrase: Phrase) -> Phrase:
    return Phrase((phrase.otherwise,)) if phrase.otherwise else phrase


def _combined(choices: Sequence[Sequence[Any]]) -> list[tuple[Any, ...]]:
    return _at_most(product(*choices))


def _at_most(readings: Iterable[T]) -> list[T]:
    some = list(islice(readings, _MOST_READINGS + 1))
    if len(some) > _MOST_READINGS:
        remedy = "Type each card, with commas between the melds."
        raise unreadable("two-readings", "These cards can be read in too many ways.", remedy)
    return some
