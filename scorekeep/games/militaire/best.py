"""The highest-scoring way to lay a Militaire hand.

Eight cards hold two melds at most, so every meld and every pair of melds is tried.
"""

from collections.abc import Iterator
from itertools import combinations

from scorekeep.cards import JOKER, Card, Cards
from scorekeep.games.house_rules import Rules
from scorekeep.games.militaire import scoring
from scorekeep.games.militaire.melds import judge
from scorekeep.games.militaire.rulebook import HAND_SIZE, LARGEST_SET
from scorekeep.problems import illegal
from scorekeep.table import SMALLEST_MELD, Entry, Layout, Melds, cards_in

MOST_CARDS = HAND_SIZE + 1


def best(cards: Cards, rules: Rules) -> Layout:
    if len(cards) > MOST_CARDS:
        cause = (
            f"That is {len(cards)} cards, and a player holds {MOST_CARDS} at most, after the draw."
        )
        raise illegal("too-many-cards", cause, "Give one player's cards.")
    cards = tuple(sorted(cards))  # so that the order typed settles no tie
    melds = [judge(group, rules) for group in dict.fromkeys(_sets(cards) + _runs(cards, rules))]
    choices = [(), *((meld,) for meld in melds), *combinations(melds, 2)]
    return max(_layouts(cards, choices, rules), key=_merit)


def _sets(cards: Cards) -> list[Cards]:
    jokers = [card for card in cards if card == JOKER]
    by_rank: dict[int, list[Card]] = {}
    for card in cards[len(jokers) :]:
        by_rank.setdefault(card.rank, []).append(card)
    return [
        group
        for alike in by_rank.values()
        for size in range(SMALLEST_MELD, LARGEST_SET + 1)
        for group in combinations(alike + jokers, size)
    ]


def _runs(cards: Cards, rules: Rules) -> list[Cards]:
    jokers = [card for card in cards if card == JOKER]
    by_suit: dict[str, list[Card]] = {}
    for card in cards:
        if card.suit:
            by_suit.setdefault(card.suit, []).append(card)
    return [
        group
        for suited in by_suit.values()
        for size in range(SMALLEST_MELD, HAND_SIZE + 1)
        for group in combinations(suited + jokers, size)
        if judge(group, rules).kind
    ]


def _layouts(cards: Cards, choices: list[Melds], rules: Rules) -> Iterator[Layout]:
    for melds in choices:
        hand = list(cards)
        try:
            for card in cards_in(melds):
                hand.remove(card)
        except ValueError:  # the two melds share a card
            continue
        if scoring.laying_fault(melds, rules):
            continue
        discard = None
        if len(cards) == MOST_CARDS and hand:
            discard = max(hand, key=rules.values.__getitem__)
            hand.remove(discard)
        entry = Entry(melds, tuple(hand))
        yield Layout(entry, scoring.score(entry, rules), scoring.contract(melds, rules), discard)


def _merit(layout: Layout) -> tuple[int, bool, int]:
    return layout.score.total, layout.contract is not None, -len(layout.entry.hand)
