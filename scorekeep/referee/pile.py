"""May I take the pile?"""

from scorekeep.games.game import Game
from scorekeep.games.turn import Position
from scorekeep.model.cards import Cards
from scorekeep.model.moves import Move
from scorekeep.referee.rulings import TurnRuling, rule_on_turn


def rule_on_taking(game: Game, position: Position, card: Cards = ()) -> TurnRuling:
    return rule_on_turn(game, position, [Move("take", card)])


def always_allowed(game: Game) -> str | None:
    """What a player may take whatever they hold, in a game in which there is such a thing."""
    no_hand = Position(pile=game.deck.cards[-4:-2])
    if not rule_on_taking(game, no_hand).legal:
        return None
    takes_any_card = rule_on_taking(game, no_hand, no_hand.pile[:1]).legal
    return "any one card of the discard pile" if takes_any_card else "the top discard"


def is_only_for_the_first_turn(game: Game, position: Position) -> bool:
    on_the_first_turn = rule_on_taking(game, position._replace(first=True))
    return on_the_first_turn.legal and not rule_on_taking(game, position).legal
