"""Players who come, go and change places."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scorekeep.model.english import listed
from scorekeep.model.problems import Faults, Refusal, unreadable
from scorekeep.referee.changes import check_under_way
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.seats import Seating, away, check_count, check_newcomers
from scorekeep.referee.standings import Standings


def joined(standings: Standings, name: str, after: str | None, points: int) -> Ledger:
    check_under_way(standings)
    ledger = standings.ledger
    table = ledger.deals[-1].table
    if name in table.seated:
        raise unreadable("repeated-name", f"{name} is at the table already.", "Give another name.")
    check_count(ledger.game, len(table.seated) + 1, "Someone has to leave first.")
    check_newcomers(ledger.game, len({*ledger.players, name}))
    if points and name in ledger.players:
        cause = f"{name} comes back with their total of {standings.totals[name]}."
        raise unreadable("usage", cause, "Leave out the head start, which is for a newcomer.")
    if points >= standings.target:
        cause = f"A head start of {points} would reach the target of {standings.target}."
        raise unreadable("bad-points", cause, "Give fewer points.")
    if after and after not in table.seated:
        raise Refusal(away(after))

    seated = list(table.seated)
    if name in table.chairs and not after:
        seated = [other for other in table.chairs if other in (*seated, name)]
    elif after:
        seated.insert(seated.index(after) + 1, name)
    else:
        seated.append(name)
    return _with_seating(ledger, seated, {name: points} if points else {})


def left(standings: Standings, name: str) -> Ledger:
    check_under_way(standings)
    ledger = standings.ledger
    if name not in ledger.seated:
        raise Refusal(away(name))
    remedy = "Someone has to join first, or the game has to end."
    check_count(ledger.game, len(ledger.seated) - 1, remedy)
    return _with_seating(ledger, [other for other in ledger.seated if other != name], {})


def reseated(standings: Standings, names: Sequence[str]) -> Ledger:
    check_under_way(standings)
    ledger = standings.ledger
    Faults(away(name) for name in names if name not in ledger.seated).refuse()
    if sorted(names) != sorted(ledger.seated):
        cause = f"The players at the table are {listed(ledger.seated)}."
        raise unreadable("usage", cause, "Name each of them once, in the new playing order.")
    return ledger if tuple(names) == ledger.seated else _with_seating(ledger, names, {})


def _with_seating(ledger: Ledger, seated: Sequence[str], head_start: Mapping[str, int]) -> Ledger:
    has_begun = bool(ledger.rounds or ledger.seatings)
    nobody_left = set(seated) >= set(ledger.starters)
    if not has_begun and not head_start and nobody_left:
        return replace(ledger, starters=tuple(seated))  # as if the game had been started so
    seating = Seating(len(ledger.rounds) + 1, tuple(seated), head_start)
    return replace(ledger, seatings=(*ledger.seatings, seating))
