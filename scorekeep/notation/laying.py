"""Every entry that a sentence could be: each meaning of its phrases, laid in each legal way."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import chain, groupby, islice, product
from typing import TypeVar

from scorekeep.games.deck_check import could_be_dealt
from scorekeep.games.game import Game
from scorekeep.model.cards import Cards, written
from scorekeep.model.melds import Entry, Melds, are_legal, cards_in
from scorekeep.model.problems import Faults, Refusal, unreadable
from scorekeep.notation.cards import read_cards
from scorekeep.notation.cutting import cuts
from scorekeep.notation.melds import read_loose_cards, read_piece
from scorekeep.notation.phrases import Phrase, Sentence

T = TypeVar("T")
_MOST_READINGS = 600  # eight wild cards, each between two sets, make 256
_WILDS_OR_WITH = r"(?i)\b(?:wilds|with)\b|wild .*s$"


class Layer:
    def __init__(self, game: Game, *, cutting: bool) -> None:
        self.has_cut = False
        self._game = game
        self.cutting = cutting

    def entries(self, sentence: Sentence) -> list[Entry]:
        slash = [each.typed for each in sentence].index("/")
        faults = Faults()
        pieces = []
        for group in _between(";", sentence[:slash]):
            with faults:
                pieces += self._group(group)
        with faults:
            texts = (text.replace(",", " ") for text in _texts(sentence[slash + 1 :]))
            hands = [read_loose_cards(text, self._game) for text in texts]
        faults.refuse()
        if len(hands) > 1:
            hands = _sound_or_first(hands, partial(could_be_dealt, self._game.rules))
        return self._combined(pieces, hands)

    def grouped(self, pieces: Iterable[Cards], hand: Cards) -> list[Entry]:
        ways: list[list[Melds]] = []
        for meld in map(self._game.judge, pieces):
            cut_up = [] if meld.kind else self._cuts(meld.cards)
            ways.append(cut_up if cut_up else [(meld,)])
        return self._combined(ways, [hand])

    def _combined(self, pieces: list[list[Melds]], hands: list[Cards]) -> list[Entry]:
        entries = (Entry(tuple(chain(*laid)), hand) for hand in hands for laid in product(*pieces))
        return at_most(map(self._game.with_suits_inferred, entries))

    def _group(self, phrases: Sentence) -> list[list[Melds]]:
        """For each piece between commas, the ways to lay it."""
        faults = Faults()
        pieces = []
        for piece in _between(",", phrases):
            with faults:
                pieces.append(self._piece(piece))
        faults.refuse()
        melds = tuple(meld for ways in pieces for meld in ways[0])
        if len(melds) > 1 and all(len(meld.cards) == 1 and not meld.kind for meld in melds):
            return [self._ways_to_read(written(cards_in(melds)))]  # 4S,5S,6S
        return pieces

    def _piece(self, phrases: Sentence) -> list[Melds]:
        phrases = self._as_preferred(phrases)
        # Spaces alone do not show where "three wilds" belongs.
        also_cut = any(re.search(_WILDS_OR_WITH, phrase.typed) for phrase in phrases)
        ways = [way for text in _texts(phrases) for way in self._ways_to_read(text, also_cut)]
        otherwise = [_meaning(each, each.otherwise) for each in phrases]
        if otherwise != phrases and not any(map(are_legal, ways)):
            with suppress(Refusal):
                ways += self._ways_to_read(_texts(otherwise)[0])
        return _sound_or_first(ways, are_legal)

    def _as_preferred(self, phrases: Sentence) -> Sentence:
        """The phrases with the meanings that they have first, if those can be laid uncut."""
        rather = [_meaning(each, each.rather) for each in phrases]
        if rather != phrases and are_legal(read_piece(_texts(rather)[0], self._game)[0]):
            return rather
        return phrases

    def _ways_to_read(self, text: str, also_cut: bool = False) -> list[Melds]:
        ways = read_piece(text, self._game)
        likeliest = ways[0]
        needs_cutting = not are_legal(likeliest) or (also_cut and len(likeliest) > 1)
        if not (self.cutting and needs_cutting):
            return ways
        cut_up = self._cuts(read_cards(text, self._game.deck.jokers > 0))
        return cut_up if cut_up else ways

    def _cuts(self, cards: Cards) -> list[Melds]:
        found = at_most(cuts(self._game, cards))
        if found:
            self.has_cut = True
        return found


def at_most(readings: Iterable[T]) -> list[T]:
    some = list(islice(readings, _MOST_READINGS + 1))
    if len(some) > _MOST_READINGS:
        remedy = "Type each card, with commas between the melds."
        raise unreadable("two-readings", "These cards can be read in too many ways.", remedy)
    return some


def _sound_or_first(readings: list[T], is_sound: Callable[[T], bool]) -> list[T]:
    """If none is sound, the first is kept, so that its fault can be reported."""
    sound = [reading for reading in readings if is_sound(reading)]
    return sound if sound else readings[:1]


def _between(sign: str, phrases: Sentence) -> list[Sentence]:
    runs = groupby(phrases, key=lambda phrase: phrase.typed == sign)
    return [list(run) for is_sign, run in runs if not is_sign]


def _meaning(phrase: Phrase, meaning: str | None) -> Phrase:
    return phrase if meaning is None else phrase._replace(meanings=(meaning,))


def _texts(phrases: Sentence) -> list[str]:
    meanings = [phrase.meanings for phrase in phrases]
    return at_most(" ".join(choice) for choice in product(*meanings))
