"""The little that the records need of each game, so that thousands fit in memory."""

import datetime
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from scorekeep.referee.standings import Standings


class Share(NamedTuple):
    """One player's part in one game."""

    scores: tuple[int, ...]  # of the rounds that they played
    checked_rounds: int
    went_out: int
    lost_in_hand: int
    feats: tuple[str, ...]
    total: int
    place: int
    stakes: Decimal | None


class GameResult(NamedTuple):
    source: str | None
    game: str
    date: datetime.date | None
    time: datetime.time | None
    rounds: int
    over: bool
    winner: str | None
    shares: Mapping[str, Share]  # of those who played a round
    seated: tuple[str, ...] = ()
    imported: bool = False
    totals_only: bool = False
    first_dealer: str = ""

    @property
    def started(self) -> datetime.datetime:
        """For putting games in order. One with no date, or no time, comes first."""
        date, time = self.date or datetime.date.min, self.time or datetime.time.min
        return datetime.datetime.combine(date, time)


def result_of(standings: Standings) -> GameResult:
    """Anyone who played no round is left out, and the others are placed without them."""
    ledger, rounds = standings.ledger, standings.rounds
    played = [name for name in standings.totals if any(name not in each.away for each in rounds)]
    places = standings._replace(totals={name: standings.totals[name] for name in played}).places
    first = [name for name, place in places.items() if place == 1]
    winner = first[0] if standings.over and len(first) == 1 else None
    shares = {name: _share(standings, name, place) for name, place in places.items()}
    game = ledger.source, ledger.game.name, ledger.date, ledger.time
    outcome = 0 if ledger.totals_only else len(rounds), standings.over, winner, shares
    kind = ledger.imported, ledger.totals_only
    return GameResult(*game, *outcome, ledger.seated, *kind, ledger.first_dealer)


def _share(standings: Standings, name: str, place: int) -> Share:
    rounds = () if standings.ledger.totals_only else standings.rounds
    played = [round_ for round_ in rounds if name not in round_.away]
    # From points alone, it may not be known who went out.
    checked = [round_ for round_ in played if round_.out or name in round_.cards]
    working = [round_.working[name] for round_ in played]
    paid = standings.settlement
    return Share(
        tuple(round_.scores[name] for round_ in played),
        len(checked),
        sum(round_.out == name for round_ in checked),
        sum(score.lost_in_hand for score in working),
        tuple(feat for score in working for feat in score.marks + score.feats),
        standings.totals[name],
        place,
        paid.amount * ((name == paid.payee) - (name == paid.payer)) if paid else None,
    )
