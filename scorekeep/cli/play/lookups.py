"""Questions that come up in the middle of a round and change nothing."""

from scorekeep.cli import terminal
from scorekeep.cli.play.session import Session
from scorekeep.games.turn import Position
from scorekeep.model.problems import Place
from scorekeep.notation import disputes
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.melds import example_melds
from scorekeep.referee.pile import always_allowed, is_only_for_the_first_turn, rule_on_taking
from scorekeep.referee.standings import get_standings
from scorekeep.views.score_sheet import sheet_view
from scorekeep.views.text import Styled, Text, bold, problem_lines
from scorekeep.views.working import best_view, check_view, free_take, shown_round, taking_verdict


def standings(session: Session, _: str) -> Text:
    return sheet_view(session.file.standings(), terminal.width())


def show(session: Session, number: str) -> Text:
    return shown_round(get_standings(session.seen), session.round_number(number), remind=False)


def check(session: Session, melds: str) -> Text:
    game = session.seen.game
    if not melds:
        hint = f"Like {example_melds(game)}."
        melds = session.prompt.ask_until_read("Melds to check:", str, hint)
    ruling = disputes.check(game, melds)
    terminal.warn(ruling.warnings, session.wording)
    return check_view(game, ruling)


def best(session: Session, cards: str) -> Text:
    game = session.seen.game
    if not cards:
        cards = session.prompt.ask_until_read("Cards to lay:", str, "In any order.")
    layout = disputes.best(game, cards)
    terminal.warn(layout.warnings, session.wording)
    return best_view(game, layout)


def pile(session: Session, _: str) -> Text:
    game = session.seen.game
    prompt = session.prompt
    if allowed := always_allowed(game):
        return [Styled(free_take(allowed), "good")]
    read = CardReader(game).cards
    top = prompt.ask_until_read("The top discard:", read, "One card is enough.")
    hint = "All of it, or at least its cards of that rank."
    position = Position(prompt.ask_until_read("The player's hand:", read, hint), top)
    if is_only_for_the_first_turn(game, position):
        first = prompt.confirm("Is this the round's first turn?", default=False)
        position = position._replace(first=first)
    ruling = rule_on_taking(game, position)
    if ruling.legal:
        return [Styled(taking_verdict(ruling), "good")]
    problems = (problem._replace(place=Place()) for problem in ruling.problems)
    return [bold(taking_verdict(ruling)), *problem_lines(problems, session.wording)]
