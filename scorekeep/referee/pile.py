"""May I take the pile?"""

from scorekeep.games.game import Game
from scorekeep.games.turn import Position
from scorekeep.model.cards import JACK, QUEEN, Card, Cards
from scorekeep.model.moves import Move
from scorekeep.referee.rulings import TurnRuling, rule_on_turn


def rule_on_taking(game: Game, position: Position, card: Cards = ()) -> TurnRuling:
    """Only the hand's cards of the top discard's rank need be given, and there may be none."""
    if position.pile and not position.hand:
        another_rank = 8 if position.pile[-1].rank == 9 else 9
        position = position._replace(hand=(Card(another_rank, ""),))
    return rule_on_turn(game, position, [Move("take", card)])


def always_allowed(game: Game) -> str | None:
    """What a player may take whatever they hold, in a game in which there is such a thing."""
    bottom, top = Card(JACK, "C"), Card(QUEEN, "C")  # any two that are not wild
    no_hand = Position(pile=(bottom, top))
    if not rule_on_taking(game, no_hand).legal:
        return None
    takes_any_card = rule_on_taking(game, no_hand, (bottom,)).legal
    return "any one card of the discard pile" if takes_any_card else "the top discard"


def is_only_for_the_first_turn(game: Game, position: Position) -> bool:
    on_the_first_turn = rule_on_taking(game, position._replace(first=True))
    return on_the_first_turn.legal and not rule_on_taking(game, position).legal
