"""Rulings on one player's cards: check, score and best."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

from scorekeep.cli.options import AsJson, File, HouseRules, argument, flag, game_and_rest
from scorekeep.cli.output import Answer, give, refuse
from scorekeep.cli.piped_input import checked, input_lines
from scorekeep.games.game import Game
from scorekeep.model.problems import Refusal, worst_status
from scorekeep.model.scores import Layout
from scorekeep.notation import disputes
from scorekeep.notation.melds import join_melds
from scorekeep.referee.rulings import Check
from scorekeep.views import working
from scorekeep.views.as_json import Json, best_json, check_json, layout_json, problems_json
from scorekeep.views.text import Text, fixed

T = TypeVar("T", Check, Layout)
_FROM_INPUT = "Use - to read one question per line from standard input."
# So that a program finds the same keys in every answer.
_NO_CHECK: Json = {"legal": False, "melds": [], "contract": None}
_NO_LAYOUT: Json = _NO_CHECK | {"score": None, "hand": "", "discard": None}
_Rule = Callable[[Game, str], tuple[Answer, str]]  # the answer, and the same in one line


def check(
    melds: Annotated[list[str], argument("[GAME] MELDS...", f"One player's melds. {_FROM_INPUT}")],
    rule: HouseRules = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Say whether melds are legal, and what they are worth."""
    game, words = game_and_rest(melds, rule, file)
    return _ask(_check, _NO_CHECK, game, join_melds(words), json)


def score(
    entry: Annotated[list[str], argument("[GAME] ENTRY", f"MELDS / HAND. {_FROM_INPUT}")],
    rule: HouseRules = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Score one player's cards, with no ledger."""
    game, words = game_and_rest(entry, rule, file)
    return _ask(_score, _NO_LAYOUT, game, " ".join(words), json)


def best(
    cards: Annotated[list[str], argument("[GAME] CARDS...", f"Cards in any order. {_FROM_INPUT}")],
    discard: Annotated[bool, flag("--discard", "Choose the discard too.")] = False,
    rule: HouseRules = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Find the highest-scoring way to lay some cards."""
    game, words = game_and_rest(cards, rule, file)
    return _ask(partial(_best, discard=discard), _NO_LAYOUT, game, " ".join(words), json)


def _check(game: Game, text: str) -> tuple[Answer, str]:
    found = disputes.check(game, text)
    answer = _answer(game, found, working.check_view, check_json)
    return answer._replace(status=worst_status(found.problems)), working.check_line(game, found)


def _score(game: Game, text: str) -> tuple[Answer, str]:
    layout = disputes.score(game, text)
    answer = _answer(game, layout, working.layout_view, layout_json)
    return answer, working.layout_line(game, layout)


def _best(game: Game, text: str, *, discard: bool) -> tuple[Answer, str]:
    layout = disputes.best(game, text, discard=discard)
    line = " ".join([working.layout_line(game, layout), *working.prospects(game, layout)])
    return _answer(game, layout, working.best_view, best_json), line


def _answer(
    game: Game, ruling: T, view: Callable[[Game, T], Text], keys: Callable[[Game, T], Json]
) -> Answer:
    more = {"warnings": problems_json(ruling.warnings)}
    return Answer(lambda: view(game, ruling), lambda: keys(game, ruling) | more, ruling.warnings)


def _ask(rule: _Rule, when_refused: Json, game: Game, text: str, json: bool) -> int:
    if text == "-":
        lines = filter(str.strip, input_lines())
        answers = (_in_a_line(rule, when_refused, game, line) for line in lines)
        return max((give(answer, json) for answer in answers), default=0)
    try:
        answer, _ = rule(game, text)
        return give(answer, json)
    except Refusal as refusal:
        return refuse(refusal, json, when_refused)


def _in_a_line(rule: _Rule, when_refused: Json, game: Game, text: str) -> Answer:
    try:
        answer, line = rule(game, checked(text))
    except Refusal as refusal:
        keys = when_refused | {"problems": problems_json(refusal.problems)}
        answer = Answer(text=list, json=lambda: keys, status=refusal.status)
        line = working.refusal_line(refusal.problems)
    return answer._replace(text=lambda: [fixed(line)])
