"""Rulings on one player's cards: check, score and best."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from scorekeep.cli.options import (
    AsJson,
    File,
    GameName,
    HouseRules,
    argument,
    current_game,
    game_in_force,
)
from scorekeep.cli.output import Answer, give, refuse
from scorekeep.cli.piped_input import checked, input_lines
from scorekeep.games.game import Game
from scorekeep.model.problems import Refusal, worst_status
from scorekeep.model.scores import Layout
from scorekeep.notation.melds import join_melds, read_entry, read_hand, read_only_melds
from scorekeep.referee import rulings
from scorekeep.views import working
from scorekeep.views.as_json import Json, check_json, layout_json, problems_json
from scorekeep.views.text import Text, fixed

_FROM_INPUT = "Use - to read one question per line from standard input."
# So that a program finds the same keys in every answer.
_NO_CHECK: Json = {"legal": False, "melds": [], "contract": None}
_NO_LAYOUT: Json = _NO_CHECK | {"score": None, "hand": "", "discard": None}
_Rule = Callable[[Game, str], tuple[Answer, str]]  # the answer, and the same in one line


def check(
    game: GameName,
    melds: Annotated[list[str], argument("MELDS...", f"One player's melds. {_FROM_INPUT}")],
    rule: HouseRules = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Say whether melds are legal, and what they are worth."""
    return _ask(
        _check, _NO_CHECK, game_in_force(game, rule, current_game(file)), join_melds(melds), json
    )


def score(
    game: GameName,
    entry: Annotated[list[str], argument("ENTRY", f"MELDS / HAND. {_FROM_INPUT}")],
    rule: HouseRules = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Score one player's cards, with no ledger."""
    return _ask(
        _score, _NO_LAYOUT, game_in_force(game, rule, current_game(file)), " ".join(entry), json
    )


def best(
    game: GameName,
    cards: Annotated[list[str], argument("CARDS...", f"Cards in any order. {_FROM_INPUT}")],
    rule: HouseRules = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Find the highest-scoring way to lay some cards."""
    return _ask(
        _best, _NO_LAYOUT, game_in_force(game, rule, current_game(file)), " ".join(cards), json
    )


def _check(game: Game, text: str) -> tuple[Answer, str]:
    found = rulings.check_melds(game, read_only_melds(text, game))
    text_view, keys = partial(working.check_view, game, found), partial(check_json, game, found)
    return Answer(text_view, keys, (), worst_status(found.problems)), working.check_line(
        game, found
    )


def _score(game: Game, text: str) -> tuple[Answer, str]:
    return _about_layout(
        game, rulings.score_entry(game, read_entry(text, game)), working.layout_view
    )


def _best(game: Game, text: str) -> tuple[Answer, str]:
    return _about_layout(game, rulings.best_layout(game, read_hand(text, game)), working.best_view)


def _about_layout(
    game: Game, layout: Layout, view: Callable[[Game, Layout], Text]
) -> tuple[Answer, str]:
    answer = Answer(partial(view, game, layout), partial(layout_json, game, layout))
    return answer, working.layout_line(game, layout)


def _ask(rule: _Rule, when_refused: Json, game: Game, text: str, json: bool) -> int:
    if text == "-":
        lines = filter(str.strip, input_lines())
        return max(
            (give(_in_a_line(rule, when_refused, game, line), json) for line in lines), default=0
        )
    try:
        return give(rule(game, text)[0], json)
    except Refusal as refusal:
        return refuse(refusal, json, when_refused)


def _in_a_line(rule: _Rule, when_refused: Json, game: Game, text: str) -> Answer:
    try:
        answer, line = rule(game, checked(text))
    except Refusal as refusal:
        keys = when_refused | {"problems": problems_json(refusal.problems)}
        answer = Answer(list, lambda: keys, (), refusal.status)
        line = working.refusal_line(refusal.problems)
    return answer._replace(text=lambda: [fixed(line)])
