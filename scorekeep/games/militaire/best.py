"""The highest-scoring way to lay a Militaire hand.

Eight cards hold two melds at most, so every meld and every pair of melds is tried.
"""

from functools import lru_cache
from itertools import combinations, combinations_with_replacement

from scorekeep.games.game import Game
from scorekeep.games.militaire.rulebook import HAND_SIZE, LARGEST_SET
from scorekeep.model.cards import JOKER, SUIT_SYMBOLS, Card, Cards
from scorekeep.model.melds import SMALLEST_MELD, Entry, Meld, Melds, cards_in
from scorekeep.model.problems import illegal
from scorekeep.model.scores import Layout

MOST_CARDS = HAND_SIZE + 1
_NO_RANKS: dict[str, tuple[int, ...]] = dict.fromkeys(("", *SUIT_SYMBOLS), ())


def best(game: Game, cards: Cards) -> Layout:
    held = len(cards)
    if held > MOST_CARDS:
        cause = f"That is {held} cards, and a player holds {MOST_CARDS} at most, after the draw."
        raise illegal("too-many-cards", cause, "Give one player's cards.")
    cards = tuple(sorted(cards))  # so that the order typed settles no tie
    found = _melds(cards, game)
    if len(found) < 2:
        return _layout(cards, tuple(found), game)
    melds = dict.fromkeys(found)
    # Laying a meld never costs points, so laying nothing is not tried.
    choices = [*((meld,) for meld in melds), *combinations_with_replacement(melds, 2)]
    layouts = [_layout(cards, choice, game) for choice in choices if _can_lay(choice, cards, game)]
    return max(layouts, key=_merit)


def helpful_cards(game: Game, entry: Entry, discard: Card) -> int:
    """Those that make a contract; or with nothing laid yet, a first meld."""

    def helps(card: Card) -> bool:
        melds = _melds(tuple(sorted((*entry.hand, card))), game)
        return any(not entry.melds or game.contract((*entry.melds, meld)) for meld in melds)

    unseen = list(game.deck.cards)
    # A card with no suit stands for any of its rank that is left.
    for seen in sorted((*entry.cards, discard), key=lambda card: not card.suit):
        alike = [card for card in unseen if seen in (card, Card(card.rank))]
        if alike:
            unseen.remove(alike[0])
    return len([card for card in unseen if helps(card)])


def _melds(cards: Cards, game: Game) -> list[Meld]:
    """All that sorted cards hold."""
    jokers = (JOKER,) if cards and cards[0] == JOKER else ()
    naturals = cards[len(jokers) :]
    return _sets(naturals, jokers) + _runs(naturals, jokers, game)


def _sets(naturals: Cards, jokers: Cards) -> list[Meld]:
    needed = SMALLEST_MELD - len(jokers)
    # The cards are sorted, so those of a rank lie together.
    spans = zip(naturals, naturals[needed - 1 :], strict=False)
    ranks = {first.rank: None for first, last in spans if first.rank == last.rank}
    if not ranks:
        return []
    sets = []
    for rank in ranks:
        usable = [card for card in naturals if card.rank == rank] + list(jokers)
        for size in range(SMALLEST_MELD, LARGEST_SET + 1):
            sets += [Meld(group, "set") for group in combinations(usable, size)]
    return sets


def _runs(naturals: Cards, jokers: Cards, game: Game) -> list[Meld]:
    by_suit = _NO_RANKS.copy()
    for rank, suit in naturals:
        by_suit[suit] += (rank,)
    needed = SMALLEST_MELD - len(jokers)
    runs = []
    for suit, ranks in by_suit.items():
        if len(ranks) >= needed and suit:
            for run in _runs_among(ranks, bool(jokers), game):
                cards = tuple([Card(rank, suit) if rank else JOKER for rank in run])
                runs.append(game.judge(cards))
    return runs


@lru_cache(maxsize=8192)
def _runs_among(ranks: tuple[int, ...], joker: bool, game: Game) -> list[tuple[int, ...]]:
    """The runs in one suit's ranks, which are the same whichever suit it is."""
    cards = [Card(rank, "S") for rank in ranks] + ([JOKER] if joker else [])
    return [
        tuple(card.rank for card in group)
        for size in range(SMALLEST_MELD, HAND_SIZE + 1)
        for group in combinations(cards, size)
        if game.judge(group).kind
    ]


def _can_lay(melds: Melds, cards: Cards, game: Game) -> bool:
    if len(melds) < 2:
        return True
    laid = cards_in(melds)
    held = all(laid.count(card) <= cards.count(card) for card in laid)
    return held and not game.laying_fault(melds)


def _layout(cards: Cards, melds: Melds, game: Game) -> Layout:
    if not melds and len(cards) < MOST_CARDS:  # as most hands are
        entry = Entry((), cards)
        return Layout(entry, game.score(entry))
    hand = list(cards)
    for card in cards_in(melds):
        hand.remove(card)
    discard = None
    if len(cards) == MOST_CARDS and hand:
        discard = max(hand, key=game.rules.values.__getitem__)
        hand.remove(discard)
    entry = Entry(melds, tuple(hand))
    return Layout(entry, game.score(entry), game.contract(melds), discard)


def _merit(layout: Layout) -> tuple[int, bool, int]:
    return layout.score.total, layout.contract is not None, -len(layout.entry.hand)
