"""The public functions that need no file. They take text, and read it once."""

from collections.abc import Mapping, Sequence

from scorekeep.game_file import HouseRules
from scorekeep.games.game import Game
from scorekeep.model.scores import Layout
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.drafts import read_draft
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.moves import read_moves, read_position
from scorekeep.referee import rulings
from scorekeep.referee.changes import new_round
from scorekeep.referee.ledger import new_ledger
from scorekeep.referee.rounds import ScoredRound
from scorekeep.referee.rulings import Check, TurnRuling
from scorekeep.referee.standings import get_standings


def check_melds(game: str, melds: str, *, rules: HouseRules | None = None) -> Check:
    """Rule on one player's melds. Illegal melds are an answer; unreadable ones raise Refusal."""
    reader = CardReader(_game(game, rules))
    check = rulings.check_melds(reader.game, reader.melds(melds, cutting=False))
    return check._replace(warnings=tuple(reader.warnings))


def best_layout(
    game: str, cards: str, *, rules: HouseRules | None = None, discard: bool = False
) -> Layout:
    """Find the highest-scoring way to lay the cards. With `discard`, choose one to discard too."""
    reader = CardReader(_game(game, rules))
    layout = rulings.best_layout(reader.game, reader.cards(cards), discard=discard)
    return layout._replace(warnings=tuple(reader.warnings)) if reader.warnings else layout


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
    reader = CardReader(_game(game, rules))
    position = read_position(reader, hand, pile, table, opponent, first)
    read = read_moves([moves] if isinstance(moves, str) else moves, reader)
    ruling = rulings.rule_on_turn(reader.game, position, read)
    return ruling._replace(warnings=tuple(reader.warnings))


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
    return new_round(get_standings(ledger), draft)._replace(warnings=draft.warnings)


def _game(name: str, rules: HouseRules | None) -> Game:
    return find_game(name, rules.items() if rules else ())
