"""Questions about the play: turn, cut and rules."""

from typing import Annotated

from scorekeep.cli.options import (
    GAME,
    AsJson,
    File,
    HouseRules,
    argument,
    current_game,
    flag,
    game_and_rest,
    game_in_force,
    option,
)
from scorekeep.cli.output import Answer, give
from scorekeep.games import GAMES
from scorekeep.model.problems import Faults, unreadable
from scorekeep.notation import disputes
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.entries import split_cuts
from scorekeep.referee.cut import settle_cut
from scorekeep.referee.seats import seat_players
from scorekeep.views.as_json import cut_json, problems_json, rules_json, turn_json
from scorekeep.views.rules import crib_view, rules_view
from scorekeep.views.working import cut_view, turn_view

_MOVES = "draw CARD, take [CARD], meld CARDS, add CARDS to MELD, discard CARD."


def turn(
    moves: Annotated[list[str], argument("[GAME] MOVE...", _MOVES)],
    hand: Annotated[str, option("CARDS", "Your whole hand, before the draw.")] = "",
    pile: Annotated[str, option("CARDS", "The discard pile, from bottom to top.")] = "",
    table: Annotated[str, option("MELDS", "The melds that you have laid.")] = "",
    opponent: Annotated[str, option("MELDS", "The melds that others have laid.")] = "",
    first: Annotated[bool, flag("--first", "This is the round's first turn.")] = False,
    rule: HouseRules = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Rule on a turn, or on its first moves."""
    game, words = game_and_rest(moves, rule, file)
    ruling = disputes.turn(game, words, hand, pile, table, opponent, first)
    Faults(ruling.problems).refuse()
    keys = turn_json(ruling) | {"warnings": problems_json(ruling.warnings)}
    return give(Answer(lambda: turn_view(ruling), lambda: keys, ruling.warnings), json)


def cut(
    cuts: Annotated[
        list[str],
        argument("[GAME] NAME:CARD...", "In playing order. A second cut follows a comma."),
    ],
    rule: HouseRules = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Say who deals and who plays first."""
    judge, words = game_and_rest(cuts, rule, file)
    typed = split_cuts(words)
    players = seat_players(judge, (name for name, _ in typed))
    cards = (CardReader(judge).cards(text) for _, text in typed)
    result = settle_cut(judge, dict(zip(players, cards, strict=True)))
    return give(Answer(lambda: cut_view(result), lambda: cut_json(result)), json)


def rules(
    game: Annotated[str | None, GAME] = None,
    short: Annotated[bool, flag("--short", "Just a crib, on one screen.")] = False,
    rule: HouseRules = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Print a game's rules, with the house rules in force.

    With no game named, it is the current game, or else every game.
    """
    current = current_game(file)
    if game is not None:
        names = [game]
    elif current:
        names = [current.name]
    else:
        names = list(GAMES)
    if rule and len(names) > 1:
        remedy = f"Name it: scorekeep rules {names[0]}"
        raise unreadable("usage", "A house rule belongs to one game.", remedy)
    games = [game_in_force(name, rule, current) for name in names]
    view = crib_view if short else rules_view
    text = view(games[0])
    for other in games[1:]:
        text += ["", *view(other)]
    keys = rules_json(games[0]) if len(games) == 1 else {"games": list(map(rules_json, games))}
    return give(Answer(lambda: text, lambda: keys), json)
