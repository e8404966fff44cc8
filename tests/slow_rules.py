"""The rules again, slowly and obviously, sharing nothing with the program but the Card type."""

from itertools import combinations

from scorekeep.model.cards import JOKER, Card

PACK = [Card(rank, suit) for suit in "SHDC" for rank in range(1, 14)]


def militaire_melds(ace="low"):
    """Every legal meld of the 53 cards, as a frozenset, with its kind."""
    melds = {}
    for rank in range(1, 14):
        for size in (3, 4):
            for suits in combinations("SHDC", size):
                melds[frozenset(Card(rank, suit) for suit in suits)] = "set"
    ladders = {"low": [[*range(1, 14)]], "high": [[*range(2, 14), 1]]}
    for ladder in ladders.get(ace, ladders["low"] + ladders["high"]):
        for start, end in combinations(range(14), 2):
            for suit in "SHDC" if end - start >= 3 else "":
                melds[frozenset(Card(rank, suit) for rank in ladder[start:end])] = "run"
    return melds | {meld - {card} | {JOKER}: kind for meld, kind in melds.items() for card in meld}


def militaire_value(card):
    return {0: 0, 1: 1}.get(card.rank, 10 if card.rank >= 10 else 5)


def militaire_best(cards, legal, *, optional=False):
    bonus = {"set3": 30, "set4": 40, "run3": 10, "run4": 20, "run5": 0, "run6": 50, "run7": 100}
    hands = [cards] if len(cards) < 8 else [*combinations(cards, 7), *[cards] * optional]
    scores = [0]
    for hand in hands:
        groups = (frozenset(group) for size in range(3, 8) for group in combinations(hand, size))
        melds = [group for group in groups if group in legal]
        for laid in [[meld] for meld in melds] + [
            [a, b] for a, b in combinations(melds, 2) if not a & b
        ]:
            names = [f"{legal[meld]}{len(meld)}" for meld in laid]
            out = names in (["run6"], ["run7"]) or (len(laid) == 2 and "set" in "".join(names))
            table = frozenset().union(*laid)
            if len(hand) == 8 and not (out and len(table) == 8):
                continue
            score = sum(map(militaire_value, table))
            if out:
                score += sum(bonus[name] for name in names) - sum(
                    map(militaire_value, set(hand) - table)
                )
            scores.append(score)
    return max(scores)


def mille_is_set(cards, naturals=1):
    others = [card.rank for card in cards if card.rank != 2]
    return len(cards) >= 3 and (not others or (len(set(others)) == 1 and len(others) >= naturals))


def mille_value(card):
    named = {Card(12, "S"): 100, Card(11, "D"): 50}
    return named.get(card, {1: 15, 2: 20}.get(card.rank, 10 if card.rank >= 10 else 5))


def mille_score(sets, hand):
    """`sets` holds each rank's one set."""
    score, wild = 0, False
    for rank, cards in sets.items():
        natural = all(card.rank == rank for card in cards)
        score += sum(map(mille_value, cards)) * (2 if natural and len(cards) == 8 else 1)
        wild = wild or not natural
    return score - sum(map(mille_value, hand)) if hand else score * (1 if wild else 2)


def mille_best(cards, naturals=1):
    """Try every place for every card: the hand, or any set that it could be part of."""
    ranks = sorted({card.rank for card in cards})
    states = {((),) * (len(ranks) + 1)}  # each rank's set, then the hand
    for card in sorted(Card(c.rank, c.suit if mille_value(c) >= 50 else "") for c in cards):
        places = [at for at, rank in enumerate(ranks) if card.rank in (rank, 2)] + [len(ranks)]
        states = {(*s[:at], (*s[at], card), *s[at + 1 :]) for s in states for at in places}
    scores = []
    for *piles, hand in states:
        sets = {rank: pile for rank, pile in zip(ranks, piles, strict=True) if pile}
        if all(
            mille_is_set(pile, naturals) and rank in [c.rank for c in pile]
            for rank, pile in sets.items()
        ):
            scores.append(mille_score(sets, hand))
    return max(scores)
