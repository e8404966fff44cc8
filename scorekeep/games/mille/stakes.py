"""The end of a game of Mille: the skunk, and who pays what."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from scorekeep.games.game import Game
from scorekeep.games.mille.rulebook import CHAPEAU, NATURAL
from scorekeep.model.english import counted
from scorekeep.model.scores import Ending, Settlement


def ending(
    game: Game,
    winner: str,
    totals: Mapping[str, int],
    marks: Mapping[str, Sequence[str]],
    *,
    early: bool,
) -> Ending:
    rules = game.rules
    (loser,) = (name for name in totals if name != winner)
    skunked = loser if 2 * totals[loser] < rules.target and not early else None
    if not rules.stakes:
        return Ending(skunked)

    small, large = rules.stakes.small, rules.stakes.large
    naturals = marks[winner].count(NATURAL)
    chapeaus = marks[loser].count(CHAPEAU)
    difference = totals[winner] - totals[loser]
    step = rules.number("stake_points")
    steps = (2 * difference + step) // (2 * step)  # to the nearest, a half going up
    stakes = [
        ("the game", 1, large),
        (f"{winner}'s {counted(naturals, NATURAL)}", naturals, large),
        (f"{loser}'s {counted(chapeaus, CHAPEAU)}", chapeaus, large),
        ("the skunk", 1 if skunked else 0, large),
        (f"the difference of {difference}", steps, small),
    ]
    items = tuple((f"{what}, {n} × {stake}", n * stake) for what, n, stake in stakes if n)
    total = sum((amount for _, amount in items), Decimal(0))
    return Ending(skunked, Settlement(loser, winner, items, total))
