"""Mille's card counts, scores and marks."""

import math
from collections.abc import Sequence

from scorekeep.games.game import Game
from scorekeep.games.mille.melds import has_wild, perfect_sets, rank_of
from scorekeep.games.mille.rulebook import CHAPEAU, HAND_SIZE, NATURAL
from scorekeep.model.cards import RANK_NAMES
from scorekeep.model.english import counted
from scorekeep.model.melds import Entry, Meld, Melds
from scorekeep.model.problems import Problem, illegal
from scorekeep.model.scores import Line, Score


def is_out(game: Game, entry: Entry) -> bool:
    return bool(entry.melds) and not entry.hand


def too_few_cards(game: Game, entry: Entry) -> Problem | None:
    laid, held = len(entry.laid), len(entry.hand)
    if laid + held >= HAND_SIZE:
        return None
    cards = f"{counted(laid + held, 'card')} ({laid} laid, {held} in hand)"
    cause = f"That is {cards}, and a player has {HAND_SIZE} or more."
    return Problem("too-few-cards", cause, "Look for a card that was left out.")


def worths(game: Game, melds: Melds) -> list[int]:
    perfect = perfect_sets(melds)

    def worth(meld: Meld) -> int:
        points = game.rules.points(meld.cards)
        is_perfect = meld.kind and rank_of(meld.cards) in perfect
        return 2 * points if is_perfect else points

    return [worth(meld) for meld in melds]


def score(game: Game, entry: Entry) -> Score:
    lines = [Line(game.rules.points(meld.cards), "", meld.cards) for meld in entry.melds]
    perfect = perfect_sets(entry.melds)
    for rank, cards in perfect.items():
        lines.append(Line(game.rules.points(cards), f"perfect set of {RANK_NAMES[rank]}s, ×2"))
    marks = (NATURAL,) * len(perfect)
    if not is_out(game, entry):
        outcome = "is not out" if entry.melds else "laid nothing"
        lines.append(Line(-game.rules.points(entry.hand), "in hand", entry.hand, in_hand=True))
    elif any(has_wild(meld.cards) for meld in entry.melds):
        outcome = "is out with a wild 2"
    else:
        outcome = "is out with no wild 2s"
        lines.append(Line(sum(line.points for line in lines), "natural finish, ×2"))
        marks += (NATURAL,)
    return Score(tuple(lines), outcome, marks, ("perfect set",) * len(perfect))


def caught(game: Game, score: Score) -> Score:
    """The score of the player who was caught when the other went out."""
    return score._replace(marks=(*score.marks, CHAPEAU)) if score.total < 0 else score


def marked(
    game: Game, score: Score, marks: Sequence[str], others: Sequence[str], *, may_be_caught: bool
) -> Score:
    if CHAPEAU in marks and (score.total >= 0 or not may_be_caught or CHAPEAU in others):
        cause = "A chapeau needs points below zero, and the other player out."
        raise illegal("bad-mark", cause, "Check the points, or give the mark none.")
    chapeau = (CHAPEAU,) if CHAPEAU in (*marks, *score.marks) else ()
    return score._replace(marks=(NATURAL,) * marks.count(NATURAL) + chapeau)


def could_score(game: Game, points: int) -> bool:
    values = [game.rules.values[card] for card in game.deck.cards]
    if not any(values):
        return points == 0
    # From the whole deck in hand, to the whole deck in perfect sets with a natural finish.
    is_in_range = -sum(values) <= points <= 4 * sum(values)
    return is_in_range and points % math.gcd(*values) == 0
