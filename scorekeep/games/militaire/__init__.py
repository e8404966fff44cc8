"""Militaire: seven cards each, sets and runs, and three contracts."""

from scorekeep.games.game import Game
from scorekeep.games.militaire import best, guide, melds, possible, scoring, turns
from scorekeep.games.militaire.rulebook import RULEBOOK


class Militaire(Game):
    name = "militaire"
    title = "Militaire"
    rulebook = RULEBOOK
    turn = turns.MilitaireTurn
    goal = "laying a contract: two sets, a run and a set, or one run of 6 or 7"
    has_runs = True
    has_contracts = True
    every_hand_counts = False

    # Each of these functions takes the game first, so it serves as a method.
    judge = melds.judge
    contract = scoring.contract
    is_out = scoring.is_out
    can_go_out = scoring.can_go_out
    helpful_cards = best.helpful_cards
    laying_fault = scoring.laying_fault
    too_many_cards = scoring.too_many_cards
    too_few_cards = scoring.too_few_cards
    hand_counts = scoring.hand_counts
    score = scoring.score
    could_score = possible.could_score
    best = best.best
    crib = guide.crib
    guide = guide.guide
