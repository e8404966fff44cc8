"""What the records need of a ledger, worked out from its bytes, and stored as plain JSON."""

import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from scorekeep.league.results import GameResult, Share, result_of
from scorekeep.model.problems import Action, Place, Problem, Refusal
from scorekeep.records.identities import id_by_opening, identity_of
from scorekeep.referee.identity import Identity
from scorekeep.referee.standings import get_standings
from scorekeep.storage.reader import parse_ledger

Stored = list[Any]
_MOST_FAULTS = 20


class Summary(NamedTuple):
    problems: list[Problem]  # its faults, or else its first warning
    result: GameResult | None = None  # None if it is not sound
    identity: Identity | None = None
    stated: Identity | None = None
    opening: str = ""


def summarise(data: bytes) -> Stored:
    """It does not depend on the file's name, so it holds for every copy of these bytes."""
    try:
        ledger = parse_ledger(data, "")
        standings = get_standings(ledger)
    except Refusal as refusal:
        worst_first = sorted(refusal.problems, key=lambda each: -each.status)
        return [worst_first[:_MOST_FAULTS]]
    identity = identity_of(ledger)
    stated = True if identity == ledger.identity else ledger.identity
    result = _stored_result(result_of(standings))
    return [standings.warnings[:1], result, identity, stated, id_by_opening(ledger)]


def holds_for_good(stored: Stored) -> bool:
    """A warning about a date in the future is true only for a while."""
    return all(code != "future-date" for code, *_ in stored[0])


def summary_from(stored: Stored, source: str) -> Summary:
    problems = [_problem(*each).at(file=source) for each in stored[0]]
    if len(stored) == 1:
        return Summary(problems)
    _, result, worked_out, stated, opening = stored
    identity = _identity(*worked_out)
    if stated:
        stated = identity if stated is True else _identity(*stated)
    return Summary(problems, _result(result, source, identity.id), identity, stated, opening)


def _stored_result(result: GameResult) -> Stored:
    shares = {
        name: [*figures, None if stakes is None else str(stakes)]
        for name, (*figures, stakes) in result.shares.items()
    }
    date = result.date and result.date.isoformat()
    time = result.time and result.time.isoformat()
    _, game, _, _, rounds, over, winner, _, *rest, _ = result
    return [game, date, time, rounds, over, winner, shares, *rest]


def _result(stored: Stored, source: str, game_id: str) -> GameResult:
    game, date, time, rounds, over, winner, shares, seated, imported, *rest = stored
    totals_only, first_dealer, totals, ended = rest
    return GameResult(
        source=source,
        game=game,
        date=date and datetime.date.fromisoformat(date),
        time=time and datetime.time.fromisoformat(time),
        rounds=rounds,
        over=over,
        winner=winner,
        shares={name: _share(*each) for name, each in shares.items()},
        seated=tuple(seated),
        imported=imported,
        totals_only=totals_only,
        first_dealer=first_dealer,
        totals=totals,
        ended=ended,
        id=game_id,
    )


def _share(*stored: Any) -> Share:
    scores, checked_rounds, went_out, lost_in_hand, feats, total, place, stakes = stored
    money = None if stakes is None else Decimal(stakes)
    return Share(
        tuple(scores), checked_rounds, went_out, lost_in_hand, tuple(feats), total, place, money
    )


def _identity(game_id: str, versions: list[str], ancestors: list[str], meaning: str) -> Identity:
    return Identity(game_id, tuple(versions), tuple(ancestors), meaning)


def _problem(*stored: Any) -> Problem:
    code, cause, remedy, action, status, players, place, _ = stored
    return Problem(code, cause, remedy, _action(action), status, tuple(players), Place(*place))


def _action(stored: Any) -> Action | None:
    if not stored:
        return None
    kind, name, value, when, also = stored
    arguments = tuple(value) if isinstance(value, list) else value
    return Action(kind, name, arguments, when, _action(also))
