"""Questions about one player's cards: check, score and best."""

from collections.abc import Callable
from typing import Annotated, Generic, NamedTuple, TypeVar

import typer

from scorekeep.cli import terminal
from scorekeep.cli.options import AsJson, File, GameName, HouseRules, current_game, game_in_force
from scorekeep.cli.piped_input import checked, input_lines
from scorekeep.games.game import Game
from scorekeep.model.problems import RULED_AGAINST, Refusal
from scorekeep.notation.melds import join_melds
from scorekeep.referee import rulings as referee
from scorekeep.referee.rulings import Check
from scorekeep.views import working
from scorekeep.views.as_json import Json, check_json, layout_json, problems_json
from scorekeep.views.remedies import on_the_command_line
from scorekeep.views.text import Text, fixed

T = TypeVar("T")
_FROM_INPUT = "Or - for a question to a line from standard input."


class _Question(NamedTuple, Generic[T]):
    answer: Callable[[Game, str], T]
    as_json: Callable[[Game, T], Json]
    as_text: Callable[[Game, T], Text]
    as_line: Callable[[Game, T], str]
    when_refused: Json  # so that a program finds the same keys in every answer


_NO_LAYOUT: Json = {"score": None, "melds": [], "hand": "", "discard": None, "contract": None}
_CHECK = _Question(
    referee.check_melds,
    check_json,
    working.check_view,
    working.check_line,
    {"melds": [], "contract": None},
)
_SCORE = _Question(
    referee.score_entry, layout_json, working.layout_view, working.layout_line, _NO_LAYOUT
)
_BEST = _Question(
    referee.best_layout, layout_json, working.best_view, working.layout_line, _NO_LAYOUT
)


def check(
    game: GameName,
    melds: Annotated[
        list[str], typer.Argument(metavar="MELDS...", help=f"One player's melds. {_FROM_INPUT}")
    ],
    rule: HouseRules = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Say whether melds are legal, and what they are worth.

    \b
    Example:
      scorekeep check militaire "4567S, 999"
    """
    return _ask(_CHECK, game_in_force(game, rule, current_game(file)), join_melds(melds), json)


def score(
    game: GameName,
    entry: Annotated[
        list[str], typer.Argument(metavar="ENTRY", help=f"MELDS / HAND. {_FROM_INPUT}")
    ],
    rule: HouseRules = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Score one player's cards, with no ledger.

    \b
    Example:
      scorekeep score mille "999, A A 2 / JD 3 3"
    """
    return _ask(_SCORE, game_in_force(game, rule, current_game(file)), " ".join(entry), json)


def best(
    game: GameName,
    cards: Annotated[
        list[str], typer.Argument(metavar="CARDS...", help=f"Cards in any order. {_FROM_INPUT}")
    ],
    rule: HouseRules = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Find the highest-scoring way to lay some cards.

    \b
    Example:
      scorekeep best militaire 9H 4S 9D 6S KD 5S 9C
    """
    return _ask(_BEST, game_in_force(game, rule, current_game(file)), " ".join(cards), json)


def _ask(question: _Question[T], game: Game, text: str, json: bool) -> int:
    if text != "-":
        return _answer(question, game, text, json=json, one_line=False)
    lines = (line for line in input_lines() if line.strip())
    return max(
        (_answer(question, game, line, json=json, one_line=True) for line in lines), default=0
    )


def _answer(question: _Question[T], game: Game, text: str, *, json: bool, one_line: bool) -> int:
    try:
        answer = question.answer(game, checked(text) if one_line else text)
    except Refusal as refusal:
        if json:
            terminal.say_json(
                {
                    "legal": False,
                    **question.when_refused,
                    "problems": problems_json(refusal.problems),
                }
            )
        elif one_line:
            verdict = "Not legal." if refusal.status == RULED_AGAINST else "Not understood."
            terminal.say(
                fixed(
                    " ".join(
                        [
                            verdict,
                            *(problem.worded(on_the_command_line) for problem in refusal.problems),
                        ]
                    )
                )
            )
        else:
            terminal.report(refusal.problems)
        return refusal.status
    if json:
        terminal.say_json(question.as_json(game, answer))
    else:
        terminal.say(
            *(
                [fixed(question.as_line(game, answer))]
                if one_line
                else question.as_text(game, answer)
            )
        )
    return RULED_AGAINST if isinstance(answer, Check) and not answer.legal else 0
