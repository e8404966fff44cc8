"""Many games to records and ratings. Games are taken one at a time, and only tallies are kept."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from scorekeep.model.names import folded
from scorekeep.referee.standings import Standings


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
    ledgers: int
    overall: dict[str, PlayerRecord]
    by_game: dict[str, dict[str, PlayerRecord]]

    def only(self, names: list[str]) -> "Stats":
        def kept(records: dict[str, PlayerRecord]) -> dict[str, PlayerRecord]:
            return {name: record for name, record in records.items() if name in names}

        by_game = {game: kept(records) for game, records in self.by_game.items() if kept(records)}
        return Stats(self.ledgers, kept(self.overall), by_game)


class _Result(NamedTuple):
    started: datetime.datetime
    game: str
    places: dict[str, int]
    winner: str | None


def gather_stats(games: Iterable[Standings]) -> Stats:
    overall: dict[str, PlayerRecord] = {}
    by_game: dict[str, dict[str, PlayerRecord]] = {}
    spellings: dict[str, str] = {}  # a person goes by the first spelling met
    results = []
    ledgers = 0
    for standings in games:
        ledgers += 1
        ledger = standings.ledger
        people = {name: spellings.setdefault(folded(name), name) for name in ledger.players}
        for records in (overall, by_game.setdefault(ledger.game.name, {})):
            for name, person in people.items():
                if person not in records:
                    records[person] = PlayerRecord(person)
                _add_rounds(records[person], standings, name)
        if standings.over:
            places = {people[name]: place for name, place in standings.places.items()}
            results.append(
                _Result(
                    ledger.started, ledger.game.name, places, people.get(standings.winner or "")
                )
            )

    results.sort(key=lambda result: result.started)  # games with no time stay in the order given
    for result in results:
        for records in (overall, by_game[result.game]):
            _add_result(records, result.places, result.winner)
    for game, records in by_game.items():
        _rate(records, (result for result in results if result.game == game))
    return Stats(
        ledgers, _ranked(overall), {game: _ranked(by_game[game]) for game in sorted(by_game)}
    )


def _add_rounds(record: PlayerRecord, standings: Standings, name: str) -> None:
    for round_ in standings.rounds:
        if name in round_.away:
            continue
        points, working = round_.scores[name], round_.working[name]
        record.rounds += 1
        record.points += points
        record.best_round = points if record.best_round is None else max(points, record.best_round)
        if round_.out or name in round_.cards:  # of points alone, it may not be known who went out
            record.checked_rounds += 1
            record.went_out += round_.out == name
        record.lost_in_hand += working.lost_in_hand
        for feat in working.marks + working.feats:
            record.feats[feat] += 1
    if settlement := standings.settlement:
        signs = {settlement.payee: 1, settlement.payer: -1}
        record.stakes = (record.stakes or Decimal(0)) + signs.get(name, 0) * settlement.amount


def _add_result(
    records: dict[str, PlayerRecord], places: dict[str, int], winner: str | None
) -> None:
    for person, place in places.items():
        record = records[person]
        record.games += 1
        record.wins += person == winner
        record.streak = record.streak + 1 if person == winner else 0
        record.longest_streak = max(record.streak, record.longest_streak)
        for opponent, theirs in places.items():
            if opponent != person:
                record.head_to_head[opponent][
                    "won" if place < theirs else "lost" if place > theirs else "tied"
                ] += 1


def _rate(records: dict[str, PlayerRecord], results: Iterable[_Result]) -> None:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    ratings: defaultdict[str, Any] = defaultdict(model.rating)
    for _, _, places, _ in results:
        # In finishing order, with ties by name, so that the seats have no say.
        order = sorted(places, key=lambda person: (places[person], person))
        teams = model.rate(
            [[ratings[person]] for person in order], ranks=[places[person] for person in order]
        )
        ratings.update(zip(order, (team[0] for team in teams), strict=True))
    for person, rating in ratings.items():
        records[person].rating = Rating(rating.mu, rating.sigma)


def _ranked(records: dict[str, PlayerRecord]) -> dict[str, PlayerRecord]:
    def merit(record: PlayerRecord) -> tuple[float, int, str]:
        return (
            -record.rating.cautious if record.rating else float("inf"),
            -record.wins,
            folded(record.name),
        )

    return {record.name: record for record in sorted(records.values(), key=merit)}
