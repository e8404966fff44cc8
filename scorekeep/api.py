"""The public Python API. docs/api.md says which attributes of the results are promised."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from scorekeep.games.game import Game
from scorekeep.model.problems import Problem, Refusal
from scorekeep.model.scores import Layout
from scorekeep.notation.entries import by_player
from scorekeep.notation.house_rules import find_game
from scorekeep.referee import rulings as referee
from scorekeep.referee import standings as scoring
from scorekeep.referee.drafts import Draft, amended
from scorekeep.referee.ledger import Ledger, Round, seat_players
from scorekeep.referee.rulings import Check
from scorekeep.referee.standings import ScoredRound, Standings, get_standings
from scorekeep.storage import reader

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

_HouseRules = Mapping[str, int | str] | None


def check_melds(game: str, melds: str, *, rules: _HouseRules = None) -> Check:
    """Rule on one player's melds. Illegal melds are an answer; unreadable ones raise Refusal."""
    return referee.check_melds(_game(game, rules), melds)


def best_layout(game: str, cards: str, *, rules: _HouseRules = None) -> Layout:
    """Find the highest-scoring way to lay the cards."""
    return referee.best_layout(_game(game, rules), cards)


def score_round(
    game: str,
    cards: Mapping[str, str],
    *,
    players: Sequence[str] | None = None,
    rules: _HouseRules = None,
    stalled: bool = False,
    misdeal: bool = False,
) -> ScoredRound:
    """Referee and score a round from each player's "MELDS / HAND", or raise Refusal."""
    judge = _game(game, rules)
    seated = seat_players(judge, players or cards)
    ledger = Ledger(judge, seated, seated[0])
    draft = Draft(cards=by_player(cards.items(), seated), stalled=stalled, misdeal=misdeal)
    return scoring.score_round(ledger, amended(Round(), draft, ledger), 1, seated[0])


def load_ledger(path: str | PathLike[str]) -> Ledger:
    """Read a ledger file, or raise Refusal. Its rounds are refereed by get_standings."""
    return reader.load_ledger(Path(path))


def _game(name: str, rules: _HouseRules) -> Game:
    return find_game(name, rules.items() if rules else ())
