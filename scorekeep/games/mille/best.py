"""The highest-scoring way to lay Mille cards.

No card is worth less than nothing, so a rank is laid whole or not at all, and the only real choice
is where the 2s go. That is a small knapsack: for each number of wild 2s spent, keep the best way
to have spent them. The scoring then judges those few ways, doublings and all.
"""

from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.games.mille.rulebook import DECK, WILD
from scorekeep.games.rules import Rules
from scorekeep.model.cards import Cards
from scorekeep.model.melds import SMALLEST_MELD, Entry, Meld
from scorekeep.model.scores import Layout


class _Plan(NamedTuple):
    gain: int  # over leaving every rank in the hand
    laid: int
    wilds_by_rank: tuple[tuple[int, int], ...]


def best(game: Game, cards: Cards) -> Layout:
    rules = game.rules
    by_rank: dict[int, Cards] = {}
    # Most valuable first, so that any 2s left in the hand are the cheapest.
    for card in sorted(cards, key=lambda card: (card.rank, -rules.values[card], card.suit)):
        by_rank[card.rank] = (*by_rank.get(card.rank, ()), card)
    twos = by_rank.pop(WILD, ())
    entries = [_laid_out(plan, by_rank, twos) for plan in _plans(by_rank, len(twos), rules)]
    layouts = [Layout(entry, game.score(entry)) for entry in entries]
    return max(layouts, key=lambda layout: (layout.score.total, -len(layout.entry.hand)))


def _plans(by_rank: dict[int, Cards], twos: int, rules: Rules) -> list[_Plan]:
    """The best plan for each number of wild 2s, fewest first."""
    plans = {0: _Plan(0, 0, ())}
    for rank, cards in by_rank.items():
        if len(cards) < rules.number("naturals"):
            continue
        points = rules.points(cards)
        for spent, plan in list(plans.items()):
            for wilds in range(max(0, SMALLEST_MELD - len(cards)), twos - spent + 1):
                perfect = len(cards) == DECK.of_a_rank and not wilds
                # Laid cards count once for the table and once for leaving the hand.
                gain = plan.gain + points * (3 if perfect else 2)
                longer = _Plan(gain, plan.laid + len(cards), (*plan.wilds_by_rank, (rank, wilds)))
                plans[spent + wilds] = max(longer, plans.get(spent + wilds, longer))
    return [plans[spent] for spent in sorted(plans)]


def _laid_out(plan: _Plan, by_rank: dict[int, Cards], twos: Cards) -> Entry:
    melds = []
    unlaid = dict(by_rank)
    for rank, wilds in plan.wilds_by_rank:
        melds.append(Meld(unlaid.pop(rank) + twos[:wilds], "set"))
        twos = twos[wilds:]
    if len(twos) >= SMALLEST_MELD:
        melds.append(Meld(twos, "set"))
        twos = ()
    hand = twos
    for cards in unlaid.values():
        hand += cards
    return Entry(tuple(melds), hand)
