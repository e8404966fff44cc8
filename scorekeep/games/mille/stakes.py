"""The end of a game of Mille: the skunk, and who pays what."""

from collections.abc import Mapping, Sequence

from scorekeep.games.base import Ending, Settlement
from scorekeep.games.house_rules import Rules
from scorekeep.games.mille.rulebook import CHAPEAU, NATURAL, NO_STAKES
from scorekeep.model.english import counted


def ending(
    winner: str, totals: Mapping[str, int], marks: Mapping[str, Sequence[str]], rules: Rules
) -> Ending:
    (loser,) = (name for name in totals if name != winner)
    skunked = loser if 2 * totals[loser] < rules.target else None
    if rules["stakes"] == NO_STAKES:
        return Ending(skunked)

    from decimal import Decimal

    small, large = map(Decimal, str(rules["stakes"]).split("-"))
    naturals, chapeaus = marks[winner].count(NATURAL), marks[loser].count(CHAPEAU)
    difference, step = totals[winner] - totals[loser], rules.number("stake_points")
    steps = (2 * difference + step) // (2 * step)  # to the nearest, a half going up
    stakes = [
        ("the game", 1, large),
        (f"{winner}'s {counted(naturals, NATURAL)}", naturals, large),
        (f"{loser}'s {counted(chapeaus, CHAPEAU)}", chapeaus, large),
        ("the skunk", 1 if skunked else 0, large),
        (f"the difference of {difference}", steps, small),
    ]
    items = tuple(
        (f"{what}, {times} × {stake}", times * stake) for what, times, stake in stakes if times
    )
    return Ending(
        skunked, Settlement(loser, winner, items, sum((amount for _, amount in items), Decimal(0)))
    )
