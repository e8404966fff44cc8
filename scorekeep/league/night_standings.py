"""The night's standings: by wins, but a final settles the top places."""

from collections.abc import Sequence

from scorekeep.league.night import Standing
from scorekeep.league.results import GameResult
from scorekeep.league.table import PlayerRecord, gather_stats
from scorekeep.model.names import folded


def standings_of(results: Sequence[GameResult], final: GameResult | None) -> list[Standing]:
    """The final, if there is one, is finished and is among the results."""
    records = gather_stats(results, rated=False).overall.values()
    finishers = {folded(name): s.place for name, s in final.shares.items()} if final else {}

    def rank(record: PlayerRecord) -> tuple[int, int]:
        """The finalists come first."""
        if folded(record.name) in finishers:
            return 0, finishers[folded(record.name)]
        return 1, record.place or 0

    places: dict[tuple[int, int], int] = {}  # those of equal rank share the place of the first
    return [
        Standing(
            name=record.name,
            place=places.setdefault(rank(record), place),
            games=record.games,
            wins=record.wins,
            stakes=record.stakes,
            win_rate=record.win_rate,
            average_round=record.average_round,
            in_final=folded(record.name) in finishers,
        )
        for place, record in enumerate(sorted(records, key=rank), start=1)
    ]
