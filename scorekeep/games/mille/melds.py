"""Mille's sets."""

from scorekeep.games.game import Game
from scorekeep.games.mille.rulebook import DECK, WILD
from scorekeep.model.cards import JOKER, RANK_NAMES, Cards, shown
from scorekeep.model.english import counted, listed
from scorekeep.model.melds import SMALLEST_MELD, Meld, Melds, short_meld
from scorekeep.model.problems import Problem


def judge(game: Game, cards: Cards) -> Meld:
    if len(cards) < SMALLEST_MELD:
        return short_meld(cards)
    naturals = [card.rank for card in cards if card.rank != WILD]
    ranks = sorted(set(naturals))
    if JOKER in cards:
        fault = Problem(
            "not-a-meld",
            f"{shown(cards)} is not a set: Mille has no joker.",
            "Its wild cards are the 2s.",
        )
    elif len(ranks) > 1:
        in_a_row = len(naturals) == len(ranks) > ranks[-1] - ranks[0] - (len(cards) - len(naturals))
        why = (
            "Mille has no runs"
            if in_a_row
            else "it mixes " + listed(f"{RANK_NAMES[r]}s" for r in ranks)
        )
        remedy = (
            "A set is one rank, with any 2s. Put a comma between sets, and a / before the hand."
        )
        fault = Problem("not-a-meld", f"{shown(cards)} is not a set: {why}.", remedy)
    elif ranks and len(naturals) < game.rules.number("naturals"):
        cause = f"{shown(cards)} is not a set: it has {counted(len(naturals), 'natural card')}."
        fault = Problem(
            "too-few-naturals", cause, f"The house rule naturals asks for {game.rules['naturals']}."
        )
    else:
        return Meld(cards, "set")
    return Meld(cards, None, fault)


def rank_of(cards: Cards) -> int:
    """The rank of a set. A set of nothing but 2s is a set of 2s."""
    for card in cards:
        if card.rank != WILD:
            return card.rank
    return WILD


def has_wild(cards: Cards) -> bool:
    ranks = {card.rank for card in cards}
    return WILD in ranks and len(ranks) > 1


def perfect_sets(melds: Melds) -> dict[int, Cards]:
    """The perfect sets by rank. A player's sets of one rank count as one."""
    by_rank: dict[int, Cards] = {}
    for meld in melds:
        if meld.kind:
            rank = rank_of(meld.cards)
            by_rank[rank] = by_rank.get(rank, ()) + meld.cards
    return {
        rank: cards
        for rank, cards in by_rank.items()
        if len(cards) == DECK.of_a_rank and not has_wild(cards)
    }
