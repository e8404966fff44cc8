"""Many games to records, ratings and a league table."""

import datetime
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from scorekeep.league.payments import Payment, settle
from scorekeep.league.results import GameResult, Share
from scorekeep.model.names import folded


class Rating(NamedTuple):
    skill: float
    doubt: float

    @property
    def cautious(self) -> float:
        """A skill that the player very likely has at least."""
        return self.skill - 3 * self.doubt


@dataclass
class PlayerRecord:
    """One person's figures, at one game or at all of them."""

    name: str
    games: int = 0
    wins: int = 0
    streak: int = 0
    longest_streak: int = 0
    rounds: int = 0
    points: int = 0
    best_round: int | None = None
    checked_rounds: int = 0
    went_out: int = 0
    lost_in_hand: int = 0
    feats: Counter[str] = field(default_factory=Counter)  # marks, contracts and the like
    stakes: Decimal | None = None
    # By opponent: "won", "lost" or "tied", as this person finished above, below or level.
    head_to_head: defaultdict[str, Counter[str]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    rating: Rating | None = None
    place: int | None = None  # in the league; a guest has none

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None

    @property
    def average_round(self) -> float | None:
        return self.points / self.rounds if self.rounds else None

    @property
    def out_rate(self) -> float | None:
        return self.went_out / self.checked_rounds if self.checked_rounds else None


class Stats(NamedTuple):
    """The records are in league order."""

    ledgers: int
    overall: dict[str, PlayerRecord]
    by_game: dict[str, dict[str, PlayerRecord]]
    payments: list[Payment]
    days: tuple[datetime.date, ...]  # the first and the last, or fewer
    is_owed_in_all: bool = False  # the payments are then for every game, less what was paid
    is_owed_known: bool = True  # it is not while the record of payments is broken
    notes: Sequence[str] = ()  # that a reader of these figures has to know

    def only(self, names: list[str]) -> "Stats":
        def kept(records: dict[str, PlayerRecord]) -> dict[str, PlayerRecord]:
            return {name: record for name, record in records.items() if name in names}

        by_game = {game: kept(records) for game, records in self.by_game.items() if kept(records)}
        payments = [each for each in self.payments if each.payer in names or each.payee in names]
        return self._replace(overall=kept(self.overall), by_game=by_game, payments=payments)


def gather_stats(results: Sequence[GameResult], min_games: int = 0, *, rated: bool = True) -> Stats:
    results = [result for result in results if result.shares]  # a game of no rounds is no game
    spellings: dict[str, str] = {}  # a person goes by the first spelling met
    people: dict[str, str] = {}
    for result in results:
        for name in result.shares:
            people[name] = spellings.setdefault(folded(name), name)
    in_order = sorted(results, key=lambda result: result.started)  # a tie keeps the order given
    by_game = {}
    for game in sorted({result.game for result in results}):
        of_game = [result for result in in_order if result.game == game]
        by_game[game] = _ranked(_records(of_game, people), min_games)
        if rated:
            _rate(by_game[game], (_places(result, people) for result in of_game if result.over))
    overall = _ranked(_records(in_order, people), min_games)
    balances = {name: record.stakes for name, record in overall.items() if record.stakes}
    days = sorted({result.date for result in results if result.date})
    if len(days) > 2:
        days = [days[0], days[-1]]
    return Stats(
        ledgers=len(results),
        overall=overall,
        by_game=by_game,
        payments=settle(balances),
        days=tuple(days),
    )


def _records(results: Iterable[GameResult], people: Mapping[str, str]) -> Iterable[PlayerRecord]:
    records: dict[str, PlayerRecord] = {}
    for result in results:
        places = _places(result, people)
        for name, share in result.shares.items():
            person = people[name]
            if person not in records:
                records[person] = PlayerRecord(person)
            _add_rounds(records[person], share)
            if result.over:
                _add_game(records[person], places, won=name == result.winner)
    return records.values()


def _places(result: GameResult, people: Mapping[str, str]) -> dict[str, int]:
    return {people[name]: share.place for name, share in result.shares.items()}


def _add_rounds(record: PlayerRecord, share: Share) -> None:
    record.rounds += len(share.scores)
    record.points += sum(share.scores)
    earlier = () if record.best_round is None else (record.best_round,)
    record.best_round = max(earlier + share.scores, default=None)
    record.checked_rounds += share.checked_rounds
    record.went_out += share.went_out
    record.lost_in_hand += share.lost_in_hand
    record.feats.update(share.feats)
    if share.stakes is not None:
        so_far = record.stakes if record.stakes else 0
        record.stakes = share.stakes + so_far


def _add_game(record: PlayerRecord, places: dict[str, int], *, won: bool) -> None:
    record.games += 1
    if won:
        record.wins += 1
        record.streak += 1
    else:
        record.streak = 0
    record.longest_streak = max(record.streak, record.longest_streak)
    own = places[record.name]
    for opponent, theirs in places.items():
        if opponent != record.name:
            record.head_to_head[opponent][_outcome(own, theirs)] += 1


def _outcome(own_place: int, their_place: int) -> str:
    if own_place == their_place:
        return "tied"
    return "won" if own_place < their_place else "lost"


def _rate(records: dict[str, PlayerRecord], games: Iterable[dict[str, int]]) -> None:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    ratings: defaultdict[str, Any] = defaultdict(model.rating)
    for places in games:
        # In finishing order, with ties by name, so that the seats have no say.
        order = sorted(places, key=lambda person: (places[person], person))
        ranks: list[float] = [places[person] for person in order]
        teams = model.rate([[ratings[person]] for person in order], ranks=ranks)
        for person, (rating,) in zip(order, teams, strict=True):
            ratings[person] = rating
    for person, rating in ratings.items():
        records[person].rating = Rating(rating.mu, rating.sigma)


def _ranked(records: Iterable[PlayerRecord], min_games: int) -> dict[str, PlayerRecord]:
    """By wins, then win rate, then average round. Guests come last."""

    def merit(record: PlayerRecord) -> tuple[float, ...]:
        figures = (record.wins, record.win_rate, record.average_round)
        comparable = [-math.inf if figure is None else figure for figure in figures]
        is_member = record.games >= min_games
        return is_member, *comparable

    by_name = sorted(records, key=lambda record: folded(record.name))
    in_order = sorted(by_name, key=merit, reverse=True)
    places: dict[tuple[float, ...], int] = {}
    for place, record in enumerate(in_order, start=1):
        if record.games >= min_games:
            record.place = places.setdefault(merit(record), place)
    return {record.name: record for record in in_order}
