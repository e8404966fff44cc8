"""Mille's sets."""

from scorekeep.games.game import Game
from scorekeep.games.mille.rulebook import DECK, WILD
from scorekeep.model.cards import JOKER, RANK_NAMES, RANKS, Cards, shown
from scorekeep.model.english import counted, listed
from scorekeep.model.melds import SMALLEST_MELD, Meld, Melds, jumble, no_meld, short_meld


def judge(game: Game, cards: Cards) -> Meld:
    if len(cards) < SMALLEST_MELD:
        return short_meld(cards)
    naturals = [card.rank for card in cards if card.rank != WILD]
    ranks = set(naturals)
    if JOKER.rank in ranks:
        return _no_set(cards, "not-a-meld", "Mille has no joker", "Its wild cards are the 2s.")
    if len(ranks) > 1:
        remedy = "A set is one rank and any 2s. Put a comma between sets, and a / before the hand."
        wilds = len(cards) - len(naturals)
        gaps = max(ranks) - min(ranks) + 1 - len(ranks)
        if len(naturals) == len(ranks) and gaps <= wilds:
            return _no_set(cards, "not-a-meld", "Mille has no runs", remedy)
        names = listed(f"{RANK_NAMES[rank]}s" for rank in sorted(ranks))
        return jumble(cards, f"{shown(cards)} is not a set: it mixes {names}.", remedy)
    needed = game.rules.number("naturals")
    if naturals and len(naturals) < needed:
        why = f"it has {counted(len(naturals), 'natural card')}"
        remedy = f"The house rule naturals asks for {needed}."
        return _no_set(cards, "too-few-naturals", why, remedy)
    return Meld(cards, "set")


def set_sizes(game: Game) -> dict[int, range]:
    fewest = dict.fromkeys(RANKS, game.rules.number("naturals")) | {WILD: SMALLEST_MELD}
    return {rank: range(fewest[rank], DECK.of_a_rank + 1) for rank in RANKS}


def _no_set(cards: Cards, code: str, why: str, remedy: str) -> Meld:
    return no_meld(cards, code, f"{shown(cards)} is not a set: {why}.", remedy)


def rank_of(cards: Cards) -> int:
    """The rank of a set. A set of nothing but 2s is a set of 2s."""
    for card in cards:
        if card.rank != WILD:
            return card.rank
    return WILD


def has_wild(cards: Cards) -> bool:
    twos = [card.rank for card in cards].count(WILD)
    return 0 < twos < len(cards)


def perfect_sets(melds: Melds) -> dict[int, Cards]:
    """The perfect sets by rank. A player's sets of one rank count as one."""
    by_rank: dict[int, Cards] = {}
    for meld in melds:
        if meld.kind:
            rank = rank_of(meld.cards)
            by_rank[rank] = by_rank.get(rank, ()) + meld.cards
    whole = (rank for rank, cards in by_rank.items() if len(cards) == DECK.of_a_rank)
    return {rank: by_rank[rank] for rank in whole if not has_wild(by_rank[rank])}
