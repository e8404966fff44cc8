"""Militaire's contracts, card counts and scores."""

from scorekeep.games.game import Game
from scorekeep.games.militaire.rulebook import HAND_SIZE, LONG_RUNS
from scorekeep.model.english import counted
from scorekeep.model.melds import SMALLEST_MELD, Entry, Melds, cards_in
from scorekeep.model.problems import Problem
from scorekeep.model.scores import Line, Score

_TWO_MELD_CONTRACTS: dict[tuple[str | None, str | None], str] = {
    ("set", "set"): "two sets",
    ("run", "set"): "run and set",
    ("set", "run"): "run and set",
}
_OUTCOMES = {
    "two sets": "is out with two sets",
    "run and set": "is out with a run and a set",
    "long run": "is out with a long run",
}


def contract(game: Game, melds: Melds) -> str | None:
    if len(melds) == 1:
        return "long run" if melds[0].kind == "run" and len(melds[0].cards) in LONG_RUNS else None
    if len(melds) == 2 and len(cards_in(melds)) <= most_laid(game):
        return _TWO_MELD_CONTRACTS.get((melds[0].kind, melds[1].kind))
    return None


def most_laid(game: Game) -> int:
    return HAND_SIZE if game.rules["last_discard"] == "required" else HAND_SIZE + 1


def is_out(game: Game, entry: Entry) -> bool:
    return contract(game, entry.melds) is not None


def can_go_out(game: Game, melds: Melds) -> bool:
    has_room_for_a_set = len(melds) < 2 and len(cards_in(melds)) + SMALLEST_MELD <= most_laid(game)
    return has_room_for_a_set or contract(game, melds) is not None


def hand_counts(game: Game, melds: Melds) -> bool:
    return contract(game, melds) is not None and len(cards_in(melds)) < HAND_SIZE


def laying_fault(game: Game, melds: Melds) -> Problem | None:
    laid = len(cards_in(melds))
    if laid <= HAND_SIZE or contract(game, melds):
        return None
    legal = "Each meld is legal, but that" if all(meld.kind for meld in melds) else "That"
    cause = f"{legal} is {laid} cards laid: "
    if game.rules["last_discard"] == "required":
        cause += f"the last turn ends with a discard, so nobody lays more than {HAND_SIZE}."
        remedy = "Only the house rule last_discard=optional allows eight, as 4 + 4 or 5 + 3."
    else:
        cause += "even with last_discard=optional, "
        cause += "eight are laid only as a contract of 4 + 4 or 5 + 3."
        remedy = f"Lay {HAND_SIZE} at most."
    return Problem("too-many-laid", cause, remedy)


def too_many_cards(game: Game, entry: Entry) -> Problem | None:
    laid, held = len(entry.laid), len(entry.hand)
    total = laid + held
    if not held or total <= HAND_SIZE:
        return None
    cause = f"That is {total} cards ({laid} laid, {held} in hand), and a player has {HAND_SIZE}."
    return Problem("too-many-cards", cause, "Leave out the last discard.")


def too_few_cards(game: Game, entry: Entry) -> Problem | None:
    if len(entry.cards) >= HAND_SIZE or not contract(game, entry.melds):
        return None
    held = counted(len(entry.cards), "card")
    cause = f"That is {held}, and the player who makes the contract has {HAND_SIZE}."
    return Problem("too-few-cards", cause, "Give the unused seventh card as the hand, after a /.")


def score(game: Game, entry: Entry) -> Score:
    lines = [Line(game.rules.points(meld.cards), "", meld.cards) for meld in entry.melds]
    made = contract(game, entry.melds)
    if not made:
        if entry.hand:
            lines.append(Line(0, "in hand, at no cost", entry.hand, in_hand=True))
        return Score(tuple(lines), "has no contract" if entry.melds else "laid nothing")
    for meld in entry.melds:
        bonus = game.rules.number(f"bonus.{meld.kind}{len(meld.cards)}")
        lines.append(Line(bonus, f"bonus for a {meld.kind} of {len(meld.cards)}"))
    if entry.hand:
        lines.append(Line(-game.rules.points(entry.hand), "unused", entry.hand, in_hand=True))
    return Score(tuple(lines), _OUTCOMES[made], feats=(made,))
