"""Known cards, said in many natural ways. None may be scored wrongly in silence."""

import random
from collections import Counter

import pytest

from benchmarks.played import played_rounds
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.house_rules import find_game

NUMBERS = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NAMES = ["joker", "ace", *NUMBERS[2:], "jack", "queen", "king"]
SUITS = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}


class Speaker:
    def __init__(self, game, seed):
        self.game, self.pick = game, random.Random(seed).choice

    def entry(self, entry):
        melds = self.pick([", ", "; "]).join(map(self.meld, entry.melds))
        if not entry.hand:
            return melds
        hand = self.cards(entry.hand, [" and ", ", "])
        forms = [f"{melds} / {hand}"] * 20 + [f"{melds}, in hand {hand}"] * 20
        return self.pick([*forms, f"{melds}, {hand} in hand"])

    def meld(self, meld):
        if meld.kind == "set":
            return self.cards(meld.cards, [" and ", " with "])
        suit = SUITS[next(card.suit for card in meld.cards if card.suit)] + "s"
        ranks = [self.pick([NAMES[card.rank], card.ascii.rstrip("SHDC")]) for card in meld.cards]
        forms = [f"{' '.join(ranks)} {suit}", f"{' '.join(ranks)} of {suit}"]
        if all(card.rank for card in meld.cards):
            forms += [f"{ranks[0]} {word} {ranks[-1]} of {suit}" for word in ("to", "through")]
        return self.pick(forms)

    def cards(self, cards, joiners):
        counts = Counter(cards).items()
        said = [self.one(card) if n == 1 else self.several(card, n) for card, n in counts]
        return self.pick(joiners).join(said)

    def one(self, card):
        name = self.pick([NAMES[card.rank], card.ascii if card.rank > 1 else NAMES[card.rank]])
        if card == self.game.rulebook.wild:
            name = self.pick([name, "wild", "wild card", f"wild {name}"])
        if card.suit:
            rank, suit = NAMES[card.rank], SUITS[card.suit]
            name = self.pick([card.ascii, f"{rank} of {suit}s", f"{suit} {rank}"])
        article = "an" if name[0] in "ae8" else "a"
        return f"{self.pick([article, article, 'one', 'the'])} {name}"

    def several(self, card, count):
        numbers = [NUMBERS[count], *(["a pair of"] if count == 2 else [])]
        name = NAMES[card.rank] + ("es" if card.rank == 6 else "s")
        if card.suit:
            return f"{self.pick(numbers)} {name} of {SUITS[card.suit]}s"
        names = [name, f"{card.ascii}'s"]
        names += ["wilds", "wild 2s", "deuces"] if card == self.game.rulebook.wild else []
        forms = [f"{self.pick([*numbers, count])} {self.pick(names)}"]
        return self.pick(forms + ([f"{self.pick(numbers)} {card}s"] if 1 < card.rank < 11 else []))


@pytest.mark.parametrize("name", ["mille", "militaire"])
def test_what_is_said_comes_out_right_or_is_queried(name):
    game = find_game(name)
    speaker, results = Speaker(game, seed=1), Counter()
    for entry in (entry for round_ in played_rounds(game, 200) for entry in round_ if entry.cards):
        meant = game.score(game.with_suits_inferred(entry)).total
        reader = CardReader(game)
        readings = reader.readings(text := speaker.entry(entry))
        scores = [game.score(each).total for each in readings]
        is_warned_of = any(each.remedy.endswith(f" for {meant}.") for each in reader.warnings)
        assert meant in scores or is_warned_of, text
        # A count may include what follows "with", so only "and" can be read unasked.
        unasked = CardReader(game).readings(text.replace(" with ", " and "))
        results[[game.score(each).total for each in unasked] == [meant]] += 1
    assert results[True] >= 0.95 * results.total()
