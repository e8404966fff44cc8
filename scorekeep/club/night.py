"""A night worked out from its record and its ledgers, or else from the ledgers' times alone."""

import datetime
import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path

from scorekeep.club.by_times import LONGEST_GAP, at_the_tables, table_numbers
from scorekeep.club.lookout import Seen, Tonight
from scorekeep.club.money import debts_of
from scorekeep.league.debts import Paid
from scorekeep.league.night import FINAL, Draw, Night, Table
from scorekeep.league.night_standings import standings_of
from scorekeep.model.names import folded
from scorekeep.records.nights_file import BY_HAND, Attendance, Nights, StoredDraw
from scorekeep.referee.standings import Standings


def unstored_night(tonight: Tonight) -> Night:
    games = tonight.games
    results = [each.result for each in games.values()]
    days = (each.result.started.date() for each in tonight.started.values())
    return Night(
        date=min(days, default=datetime.date.today()),
        tables={n: Path(game.source or "") for n, game in at_the_tables(results).items()},
        games={path: each.standings for path, each in games.items()},
        numbers={Path(source or ""): n for source, n in table_numbers(results).items()},
        unread=tonight.unread,
        standings=standings_of(results, None),
        payments=debts_of("", results, ()),
        under_way=_unfinished(games),
        results=results,
    )


def stored_night(
    record: Nights, games: Mapping[Path, Seen], payments: Sequence[Paid], others: Tonight
) -> Night:
    """The record and the payments are this night's alone, and `games` are its sound ledgers."""
    [(night_id, began)] = record.beginnings().items()
    stored = [each for each in record.draws if not each.undone]
    draws = _draws(stored, games)
    tables = _shown(draws)
    every_table = [table for draw in draws for table in draw.tables]
    numbers = {table.path: table.number for table in every_table if table.standings}
    results = [each.result for each in games.values()]
    finals = (table for draw in draws if draw.kind == FINAL for table in draw.tables)
    played = [games[each.path].result for each in finals if each.standings]
    final = next((each for each in reversed(played) if each.over and each.shares), None)
    own = {os.path.realpath(path) for path in games}
    outside = {p: game for p, game in others.games.items() if os.path.realpath(p) not in own}
    meanwhile = {path: game for path, game in outside.items() if game.result.started >= began}
    paths = dict.fromkeys(table.path for table in every_table)
    return Night(
        id=night_id,
        date=began.date(),
        token=f"{night_id}-{len(record.draws)}-{len(stored)}",
        present=_present(record.attendance),
        draws=[each for each in draws if each.kind != BY_HAND],
        tables=tables,
        games={path: each.standings for path, each in games.items()},
        numbers=numbers | {path: number for number, path in tables.items()},
        unread=[path for path in paths if path not in games and os.path.lexists(path)],
        standings=standings_of(results, final),
        champion=final.winner if final else None,
        payments=debts_of(night_id, results, payments),
        under_way=_unfinished({**games, **meanwhile}),
        results=results,
        other_results=[each.result for each in outside.values()],
    )


def goes_on(record: Nights, games: Iterable[Seen], payments: Iterable[Paid]) -> bool:
    """Until a long gap with nothing done. A correction on a later day does not bring it back."""
    now = datetime.datetime.now()
    last = max(time for time, _ in record.times())
    times = [time for game in games for time in game.changed] + [each.time for each in payments]
    for time in sorted(times):
        if last < time <= last + LONGEST_GAP:
            last = time
    return abs(now - last) <= LONGEST_GAP  # the clock may have been put back


def _present(attendance: Iterable[Attendance]) -> list[str]:
    here: dict[str, str] = {}
    for entry in attendance:
        for name in entry.arrived:
            here.setdefault(folded(name), name)
        for name in entry.left:
            here.pop(folded(name), None)
    return list(here.values())


def _draws(stored: Sequence[StoredDraw], games: Mapping[Path, Seen]) -> list[Draw]:
    # The name of a ledger that was removed by hand may have been given to a later game.
    owners = {table.path: table for draw in stored for table in draw.tables}
    draws = []
    for draw in stored:
        tables = []
        for table in draw.tables:
            game = games.get(table.path) if owners[table.path] is table else None
            standings = game.standings if game else None
            tables.append(Table(table.number, table.players, table.path, standings))
        draws.append(Draw(draw.game, draw.by, draw.size, tables, draw.sitting_out))
    return draws


def _shown(draws: Iterable[Draw]) -> dict[int, Path]:
    """A finished game stays until one of its players starts another, or its number is drawn."""
    shown: dict[int, tuple[Path, Standings]] = {}
    reopened = []
    highest = 0
    for table in (table for draw in draws for table in draw.tables):
        seated = table.standings.ledger.seated if table.standings else table.players
        moved = set(map(folded, seated))
        for number, (path, game) in list(shown.items()):
            has_moved = not moved.isdisjoint(map(folded, game.ledger.seated))
            if number == table.number or (game.over and has_moved):
                del shown[number]
                if not game.over:
                    reopened.append(path)
        if table.standings:
            shown[table.number] = table.path, table.standings
        highest = max(highest, table.number)
    tables = {number: path for number, (path, _) in sorted(shown.items())}
    # A correction can reopen a game whose number has gone to another. It must still be reached.
    return tables | dict(zip(count(highest + 1), reopened))


def _unfinished(games: Mapping[Path, Seen]) -> dict[Path, Standings]:
    return {path: each.standings for path, each in games.items() if not each.result.over}
