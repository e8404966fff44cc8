"""Mille's card counts, scores and marks."""

from scorekeep.games.house_rules import Rules
from scorekeep.games.mille.melds import has_wild, perfect_sets, rank_of
from scorekeep.games.mille.rulebook import CHAPEAU, HAND_SIZE, NATURAL
from scorekeep.model.cards import RANK_NAMES
from scorekeep.model.english import counted
from scorekeep.model.melds import Entry, Melds
from scorekeep.model.problems import Problem
from scorekeep.model.scores import Line, Score


def is_out(entry: Entry) -> bool:
    return bool(entry.melds) and not entry.hand


def too_few_cards(entry: Entry) -> Problem | None:
    laid, held = len(entry.laid), len(entry.hand)
    if laid + held >= HAND_SIZE:
        return None
    cards = f"{counted(laid + held, 'card')} ({laid} laid, {held} in hand)"
    cause = f"That is {cards}, and a player has {HAND_SIZE} or more."
    return Problem("too-few-cards", cause, "Look for a card that was left out.")


def worths(melds: Melds, rules: Rules) -> list[int]:
    perfect = perfect_sets(melds)
    return [
        rules.points(cards) * (2 if kind and rank_of(cards) in perfect else 1)
        for cards, kind, _ in melds
    ]


def score(entry: Entry, rules: Rules) -> Score:
    lines = [Line(rules.points(meld.cards), "", meld.cards) for meld in entry.melds]
    perfect = perfect_sets(entry.melds)
    for rank, cards in perfect.items():
        lines.append(Line(rules.points(cards), f"perfect set of {RANK_NAMES[rank]}s, ×2"))
    marks = (NATURAL,) * len(perfect)
    if not is_out(entry):
        outcome = "is not out" if entry.melds else "laid nothing"
        lines.append(Line(-rules.points(entry.hand), "in hand", entry.hand, in_hand=True))
    elif any(has_wild(meld.cards) for meld in entry.melds):
        outcome = "is out with a wild 2"
    else:
        outcome = "is out with no wild 2s"
        lines.append(Line(sum(line.points for line in lines), "natural finish, ×2"))
        marks += (NATURAL,)
    return Score(tuple(lines), outcome, marks, ("perfect set",) * len(perfect))


def with_chapeau(score: Score) -> Score:
    """The score of the player who was caught when the other went out."""
    return score._replace(marks=(*score.marks, CHAPEAU)) if score.total < 0 else score
