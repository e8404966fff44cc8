"""The public functions that need no file. They take text, and read it once."""

from collections.abc import Mapping, Sequence

from scorekeep.game_file import HouseRules
from scorekeep.games.game import Game
from scorekeep.model.scores import Layout
from scorekeep.notation.drafts import read_draft
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.melds import read_hand, read_only_melds
from scorekeep.notation.moves import read_moves, read_position
from scorekeep.referee import rulings
from scorekeep.referee.changes import new_round
from scorekeep.referee.ledger import new_ledger
from scorekeep.referee.rulings import Check, TurnRuling
from scorekeep.referee.standings import ScoredRound, get_standings


def check_melds(game: str, melds: str, *, rules: HouseRules | None = None) -> Check:
    """Rule on one player's melds. Illegal melds are an answer; unreadable ones raise Refusal."""
    judge = _game(game, rules)
    return rulings.check_melds(judge, read_only_melds(melds, judge))


def best_layout(game: str, cards: str, *, rules: HouseRules | None = None) -> Layout:
    """Find the highest-scoring way to lay the cards."""
    judge = _game(game, rules)
    return rulings.best_layout(judge, read_hand(cards, judge))


def rule_on_turn(
    game: str,
    moves: Sequence[str],
    *,
    hand: str = "",
    pile: str = "",
    table: str = "",
    opponent: str = "",
    first: bool = False,
    rules: HouseRules | None = None,
) -> TurnRuling:
    """Rule on a turn, or its first moves. An illegal one is an answer, as in check_melds."""
    judge = _game(game, rules)
    position = read_position(judge, hand, pile, table, opponent, first)
    typed = [moves] if isinstance(moves, str) else moves
    return rulings.rule_on_turn(judge, position, read_moves(typed, judge))


def score_round(
    game: str,
    cards: Mapping[str, str],
    *,
    players: Sequence[str] | None = None,
    rules: HouseRules | None = None,
    stalled: bool = False,
    misdeal: bool = False,
) -> ScoredRound:
    """Referee and score a round from each player's "MELDS / HAND", or raise Refusal."""
    ledger = new_ledger(_game(game, rules), players or cards)
    draft = read_draft(ledger, cards, stalled=stalled, misdeal=misdeal)
    return new_round(get_standings(ledger), draft)


def _game(name: str, rules: HouseRules | None) -> Game:
    return find_game(name, rules.items() if rules else ())
