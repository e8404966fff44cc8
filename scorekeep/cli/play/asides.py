"""Questions that come up in the middle of a round and change nothing."""

from scorekeep.cli import terminal
from scorekeep.cli.play.prompt import Prompt
from scorekeep.games.base import Game
from scorekeep.games.turn import Position
from scorekeep.notation.melds import read_hand
from scorekeep.notation.moves import Move
from scorekeep.problems import Refusal
from scorekeep.referee import best_layout, check_melds
from scorekeep.views.text import Styled, bold, problem_lines
from scorekeep.views.working import best_view, check_view


def check(prompt: Prompt, game: Game, melds: str) -> None:
    melds = melds or prompt.ask_until_read("Melds to check:", str, f"Like {game.example}.")
    terminal.say(*check_view(game, check_melds(game, melds)))


def best(prompt: Prompt, game: Game, cards: str) -> None:
    cards = cards or prompt.ask_until_read("Cards to lay:", str, "In any order.")
    terminal.say(*best_view(game, best_layout(game, cards)))


def pile(prompt: Prompt, game: Game) -> None:
    if rule := game.free_draw():
        terminal.say(Styled(rule, "good"))
        return
    top = prompt.ask_until_read(
        "The top discard:", lambda text: read_hand(text, game), "One card is enough."
    )
    hint = "All of it, or at least its cards of that rank."
    hand = prompt.ask_until_read("The player's hand:", lambda text: read_hand(text, game), hint)
    position = Position(hand=hand, pile=top)
    if _may_take(game, position._replace(first=True)) and not _may_take(game, position):
        position = position._replace(
            first=prompt.confirm("Is this the round's first turn?", default=False)
        )
    turn = game.start_turn(position)
    try:
        turn.play([Move("take")])
    except Refusal as refusal:
        terminal.say(
            bold("No."), *problem_lines(problem._replace(place="") for problem in refusal.problems)
        )
    else:
        terminal.say(Styled(f"Yes. Then {turn.still_to_do}.", "good"))


def _may_take(game: Game, position: Position) -> bool:
    try:
        game.start_turn(position).play([Move("take")])
    except Refusal:
        return False
    return True
