"""Mille: two players, two decks, sets only, and wild 2s."""

from scorekeep.games.game import Game
from scorekeep.games.mille import best, guide, melds, scoring, stakes, turns
from scorekeep.games.mille.rulebook import CHAPEAU, NATURAL, RULEBOOK


class Mille(Game):
    name = "mille"
    title = "Mille"
    rulebook = RULEBOOK
    turn = turns.MilleTurn
    goal = "emptying their hand"
    marks = (NATURAL, CHAPEAU)

    # Each of these functions takes the game first, so it serves as a method.
    judge = melds.judge
    set_sizes = melds.set_sizes
    is_out = scoring.is_out
    too_few_cards = scoring.too_few_cards
    worths = scoring.worths
    score = scoring.score
    marked = scoring.marked
    could_score = scoring.could_score
    caught = scoring.caught
    ending = stakes.ending
    best = best.best
    crib = guide.crib
    guide = guide.guide
