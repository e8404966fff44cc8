"""A scorekeeper and referee for the rummy games Militaire and Mille.

The names in __all__ are the public API. Every module of the package is private.
"""

from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "Check",
    "Layout",
    "Ledger",
    "Problem",
    "Refusal",
    "ScoredRound",
    "Standings",
    "best_layout",
    "check_melds",
    "get_standings",
    "load_ledger",
    "score_round",
]

if TYPE_CHECKING:
    from scorekeep.api import best_layout, check_melds, load_ledger, score_round
    from scorekeep.model.problems import Problem, Refusal
    from scorekeep.model.scores import Layout
    from scorekeep.referee.ledger import Ledger
    from scorekeep.referee.rulings import Check
    from scorekeep.referee.standings import ScoredRound, Standings, get_standings
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that a command imports only what it needs.
        if name not in __all__:
            raise AttributeError(f"module 'scorekeep' has no attribute {name!r}")
        from scorekeep import api

        value = globals()[name] = getattr(api, name)
        return value
