"""The highest-scoring way to lay a Militaire hand.

Eight cards hold two melds at most, so every meld and every pair of melds is tried.
"""

from functools import lru_cache
from itertools import combinations

from scorekeep.games.house_rules import Rules
from scorekeep.games.militaire import scoring
from scorekeep.games.militaire.melds import judge
from scorekeep.games.militaire.rulebook import HAND_SIZE, LARGEST_SET
from scorekeep.model.cards import JOKER, Card, Cards
from scorekeep.model.melds import SMALLEST_MELD, Entry, Meld, Melds, cards_in
from scorekeep.model.problems import illegal
from scorekeep.model.scores import Layout

MOST_CARDS = HAND_SIZE + 1


def best(cards: Cards, rules: Rules) -> Layout:
    if len(cards) > MOST_CARDS:
        cause = (
            f"That is {len(cards)} cards, and a player holds {MOST_CARDS} at most, after the draw."
        )
        raise illegal("too-many-cards", cause, "Give one player's cards.")
    cards = tuple(sorted(cards))  # so that the order typed settles no tie
    jokers = (JOKER,) if cards[0] == JOKER else ()
    melds = _sets(cards[len(jokers) :], jokers) + _runs(cards, jokers, rules)
    if not melds:
        return _layout(cards, (), rules)
    # Laying a meld never costs points, so laying nothing is not tried.
    choices = [*((meld,) for meld in melds), *combinations(melds, 2)]
    layouts = [
        _layout(cards, choice, rules) for choice in choices if _can_lay(choice, cards, rules)
    ]
    return max(layouts, key=_merit)


def regroup(cards: Cards, rules: Rules) -> Layout | None:
    """As best, but any suit given may have been meant for a run, as in 456S999."""
    if len(cards) > MOST_CARDS:
        return None
    ranks = [card.rank for card in cards]
    loose = {card for card in cards if not card.suit and card.rank and ranks.count(card.rank) == 1}
    readings = [
        tuple(Card(card.rank, suit) if card in loose else card for card in cards)
        for suit in dict.fromkeys(["", *(card.suit for card in cards)])
    ]
    return max((best(reading, rules) for reading in readings), key=_merit)


def _sets(naturals: Cards, jokers: Cards) -> list[Meld]:
    # The cards are sorted, so those of a rank lie together.
    needed = SMALLEST_MELD - len(jokers)
    spans = zip(naturals, naturals[needed - 1 :], strict=False)
    ranks = {first.rank: None for first, last in spans if first.rank == last.rank}
    return [
        Meld(group, "set")
        for rank in ranks
        for size in range(SMALLEST_MELD, LARGEST_SET + 1)
        for group in combinations([*(c for c in naturals if c.rank == rank), *jokers], size)
    ]


def _runs(cards: Cards, jokers: Cards, rules: Rules) -> list[Meld]:
    by_suit: dict[str, list[int]] = {}
    for rank, suit in cards:
        by_suit.setdefault(suit, []).append(rank)
    return [
        judge(tuple(Card(rank, suit) if rank else JOKER for rank in run), rules)
        for suit, ranks in by_suit.items()
        if suit and len(ranks) + len(jokers) >= SMALLEST_MELD
        for run in _runs_among(tuple(ranks), bool(jokers), rules)
    ]


@lru_cache(maxsize=8192)
def _runs_among(ranks: tuple[int, ...], joker: bool, rules: Rules) -> list[tuple[int, ...]]:
    """The runs in one suit's ranks, which are the same whichever suit it is."""
    cards = [Card(rank, "S") for rank in ranks] + [JOKER] * joker
    return [
        tuple(card.rank for card in group)
        for size in range(SMALLEST_MELD, HAND_SIZE + 1)
        for group in combinations(cards, size)
        if judge(group, rules).kind
    ]


def _can_lay(melds: Melds, cards: Cards, rules: Rules) -> bool:
    if len(melds) < 2:
        return True
    laid = cards_in(melds)
    held = all(laid.count(card) <= cards.count(card) for card in laid)
    return held and not scoring.laying_fault(melds, rules)


def _layout(cards: Cards, melds: Melds, rules: Rules) -> Layout:
    hand = list(cards)
    for card in cards_in(melds):
        hand.remove(card)
    discard = None
    if len(cards) == MOST_CARDS and hand:
        discard = max(hand, key=rules.values.__getitem__)
        hand.remove(discard)
    entry = Entry(melds, tuple(hand))
    return Layout(entry, scoring.score(entry, rules), scoring.contract(melds, rules), discard)


def _merit(layout: Layout) -> tuple[int, bool, int]:
    return layout.score.total, layout.contract is not None, -len(layout.entry.hand)
