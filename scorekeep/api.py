"""All that a program may use. The functions here need no file: they take text, and read it once."""

from collections.abc import Mapping, Sequence

from scorekeep.games.game import Game
from scorekeep.model.problems import Problem, Refusal
from scorekeep.model.scores import Layout
from scorekeep.notation import disputes
from scorekeep.notation.drafts import read_draft
from scorekeep.notation.house_rules import find_game
from scorekeep.records.game_file import GameFile, HouseRules
from scorekeep.referee.changes import Change, new_round
from scorekeep.referee.ledger import Ledger, new_ledger
from scorekeep.referee.rounds import ScoredRound
from scorekeep.referee.rulings import Check, TurnRuling
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.storage.reader import load_ledger

__all__ = [
    "Change",
    "Check",
    "GameFile",
    "Layout",
    "Ledger",
    "Problem",
    "Refusal",
    "ScoredRound",
    "Standings",
    "TurnRuling",
    "best_layout",
    "check_melds",
    "get_standings",
    "load_ledger",
    "rule_on_turn",
    "score_round",
]


def check_melds(game: str, melds: str, *, rules: HouseRules | None = None) -> Check:
    """Rule on one player's melds. Illegal melds are an answer; unreadable ones raise Refusal."""
    return disputes.check(_game(game, rules), melds)


def best_layout(
    game: str, cards: str, *, rules: HouseRules | None = None, discard: bool = False
) -> Layout:
    """Find the highest-scoring way to lay the cards. With `discard`, choose one to discard too."""
    return disputes.best(_game(game, rules), cards, discard=discard)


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
    moves = [moves] if isinstance(moves, str) else moves
    return disputes.turn(_game(game, rules), moves, hand, pile, table, opponent, first)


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
