"""The little that the records need of each game, so that thousands fit in memory."""

import datetime
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from scorekeep.model.scores import Settlement
from scorekeep.referee.ledger import rekeyed
from scorekeep.referee.seats import NO_POINTS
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
    totals: Mapping[str, int] = NO_POINTS  # of everyone who has had a seat
    ended: bool = False
    id: str = ""

    @property
    def has_exact_moment(self) -> bool:
        """Nobody types microseconds."""
        return bool(self.time and self.time.microsecond)

    @property
    def leader(self) -> str | None:
        """Unlike the winner, this may be someone who has only a head start."""
        leaders = [
            name for name, total in self.totals.items() if total == max(self.totals.values())
        ]
        return leaders[0] if len(leaders) == 1 else None

    def renamed(self, names: Mapping[str, str]) -> "GameResult":
        if not names:
            return self
        return self._replace(
            winner=self.winner and names.get(self.winner, self.winner),
            shares=rekeyed(self.shares, names),
            seated=tuple(names.get(name, name) for name in self.seated),
            first_dealer=names.get(self.first_dealer, self.first_dealer),
            totals=rekeyed(self.totals, names),
        )

    @property
    def started(self) -> datetime.datetime:
        """For putting games in order. One with no date, or no time, comes first."""
        date = datetime.date.min if self.date is None else self.date
        time = datetime.time.min if self.time is None else self.time
        return datetime.datetime.combine(date, time)


def result_of(standings: Standings) -> GameResult:
    """Anyone who played no round is left out, and the others are placed without them."""
    ledger, rounds = standings.ledger, standings.rounds
    played = [name for name in standings.totals if any(name not in each.away for each in rounds)]
    places = standings._replace(totals={name: standings.totals[name] for name in played}).places
    first = [name for name, place in places.items() if place == 1]
    winner = first[0] if standings.over and len(first) == 1 else None
    shares = {name: _share(standings, name, place) for name, place in places.items()}
    return GameResult(
        source=ledger.source,
        game=ledger.game.name,
        date=ledger.date,
        time=ledger.time,
        rounds=0 if ledger.totals_only else len(rounds),
        over=standings.over,
        winner=winner,
        shares=shares,
        seated=ledger.seated,
        imported=ledger.imported,
        totals_only=ledger.totals_only,
        first_dealer=ledger.first_dealer,
        totals=standings.totals,
        ended=standings.ended,
    )


def _share(standings: Standings, name: str, place: int) -> Share:
    rounds = () if standings.ledger.totals_only else standings.rounds
    played = [round_ for round_ in rounds if name not in round_.away]
    # From points alone, it may not be known who went out.
    checked = [round_ for round_ in played if round_.out or name in round_.cards]
    working = [round_.working[name] for round_ in played]
    return Share(
        scores=tuple(round_.scores[name] for round_ in played),
        checked_rounds=len(checked),
        went_out=[round_.out for round_ in checked].count(name),
        lost_in_hand=sum(score.lost_in_hand for score in working),
        feats=tuple(feat for score in working for feat in score.marks + score.feats),
        total=standings.totals[name],
        place=place,
        stakes=_winnings(standings.settlement, name),
    )


def _winnings(settlement: Settlement | None, name: str) -> Decimal | None:
    if settlement is None:
        return None
    direction = {settlement.payee: 1, settlement.payer: -1}.get(name, 0)
    return settlement.amount * direction
