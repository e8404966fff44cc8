"""A scorekeeper and referee for the rummy games Militaire and Mille.

The names in __all__ are the public API. Every module of the package is private.
"""

from scorekeep.api import best_layout, check_melds, rule_on_turn, score_round
from scorekeep.model.problems import Problem, Refusal
from scorekeep.model.scores import Layout
from scorekeep.records.game_file import GameFile
from scorekeep.referee.changes import Change
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.rounds import ScoredRound
from scorekeep.referee.rulings import Check, TurnRuling
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.storage.reader import load_ledger

__version__ = "0.1.0"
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
