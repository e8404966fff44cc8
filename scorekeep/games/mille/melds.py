"""Mille's sets."""

from scorekeep.games.game import Game
from scorekeep.games.mille.rulebook import DECK, WILD
from scorekeep.model.cards import JOKER, RANK_NAMES, Cards, shown
from scorekeep.model.english import counted, listed
from scorekeep.model.melds import SMALLEST_MELD, Meld, Melds, jumble, no_meld, short_meld


def judge(game: Game, cards: Cards) -> Meld:
    if len(cards) < SMALLEST_MELD:
        return short_meld(cards)
    naturals = [card.rank for card in cards if card.rank != WILD]
    ranks = set(naturals)
    code, remedy = "not-a-meld", "Its wild cards are the 2s."
    if JOKER.rank in ranks:
        why = "Mille has no joker"
    elif len(ranks) > 1:
        wilds = len(cards) - len(naturals)
        in_a_row = len(naturals) == len(ranks) > max(ranks) - min(ranks) - wilds
        remedy = "A set is one rank and any 2s. Put a comma between sets, and a / before the hand."
        if not in_a_row:
            names = listed(f"{RANK_NAMES[rank]}s" for rank in sorted(ranks))
            return jumble(cards, f"{shown(cards)} is not a set: it mixes {names}.", remedy)
        why = "Mille has no runs"
    elif ranks and len(naturals) < (needed := game.rules.number("naturals")):
        code, why = "too-few-naturals", f"it has {counted(len(naturals), 'natural card')}"
        remedy = f"The house rule naturals asks for {needed}."
    else:
        return Meld(cards, "set")
    return no_meld(cards, code, f"{shown(cards)} is not a set: {why}.", remedy)


def rank_of(cards: Cards) -> int:
    """The rank of a set. A set of nothing but 2s is a set of 2s."""
    for card in cards:
        if card.rank != WILD:
            return card.rank
    return WILD


def has_wild(cards: Cards) -> bool:
    return 0 < [card.rank for card in cards].count(WILD) < len(cards)


def perfect_sets(melds: Melds) -> dict[int, Cards]:
    """The perfect sets by rank. A player's sets of one rank count as one."""
    by_rank: dict[int, Cards] = {}
    for meld in melds:
        if meld.kind:
            rank = rank_of(meld.cards)
            by_rank[rank] = by_rank.get(rank, ()) + meld.cards
    whole = (rank for rank, cards in by_rank.items() if len(cards) == DECK.of_a_rank)
    return {rank: by_rank[rank] for rank in whole if not has_wild(by_rank[rank])}
