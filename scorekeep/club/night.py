"""A night worked out from its record and its games, or else from tonight's games alone."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from scorekeep.club.evening import Evening, NightGame
from scorekeep.league.debts import Accounts, still_owed
from scorekeep.league.night import BY_HAND, FINAL, Draw, Night, NightDebt, Table
from scorekeep.league.night_money import debts_of
from scorekeep.league.night_standings import standings_of
from scorekeep.league.tonight import LONGEST_GAP, Tonight
from scorekeep.model.names import folded
from scorekeep.records.nights_file import Attendance, Nights, StoredDraw, StoredTable
from scorekeep.referee.standings import Standings


def unstored_night(evening: Evening, tonight: Tonight, accounts: Accounts) -> Night:
    games = _sound(evening, (each.id for each in tonight.games))
    results = [each.result for each in games.values()]
    tables: dict[int, str] = {}
    numbers = {}
    for game_id, game in games.items():
        seated = game.standings.ledger.seated
        tables = {n: id_ for n, id_ in tables.items() if not _is_left(games[id_].standings, seated)}
        numbers[game_id] = next(number for number in count(1) if number not in tables)
        tables[numbers[game_id]] = game_id
    in_all = accounts.to_settle(results)
    owed = still_owed(results, ()) if in_all is None else in_all
    return Night(
        date=datetime.date.fromtimestamp(tonight.began),
        tables=dict(sorted(tables.items())),
        games={game_id: each.standings for game_id, each in games.items()},
        numbers=numbers,
        unread=list(evening.broken(since=tonight.began - LONGEST_GAP.total_seconds())),
        standings=standings_of(results, None),
        payments=[NightDebt(*debt, left=debt.amount, token="") for debt in owed],
        under_way=_unfinished(games),
        results=results,
        accounts=accounts,
        is_owed_in_all=in_all is not None,
    )


def stored_night(
    record: Nights, evening: Evening, tonight: Tonight | None, accounts: Accounts
) -> Night:
    """The record is this night's alone. `tonight` is given if the night is under way."""
    [(night_id, began)] = record.beginnings().items()
    stored = [each for each in record.draws if not each.undone]
    games = _sound(evening, (evening.id_of(table) for draw in stored for table in draw.tables))
    draws = [_draw(each, evening, games) for each in stored]
    tables = _shown(draws)
    every_table = [table for draw in draws for table in draw.tables]
    numbers = {table.id: table.number for table in every_table if table.standings}
    results = [each.result for each in games.values()]
    finals = (table for draw in draws if draw.kind == FINAL for table in draw.tables)
    played = [games[each.id].result for each in finals if each.standings]
    final = next((each for each in reversed(played) if each.over and each.shares), None)
    joined = tonight.joined if tonight else {}
    others = _sound(evening, (game_id for game_id in joined if game_id not in games))
    meanwhile = {id_: game for id_, game in others.items() if joined[id_] >= began.timestamp()}
    missing = {table.file for table in every_table if not table.standings}
    return Night(
        id=night_id,
        date=began.date(),
        token=f"{night_id}-{len(record.draws)}-{len(stored)}",
        present=_present(record.attendance),
        draws=[each for each in draws if each.kind != BY_HAND],
        tables=tables,
        games={game_id: each.standings for game_id, each in games.items()},
        numbers=numbers | {game_id: number for number, game_id in tables.items()},
        unread=[file for file in evening.broken() if file in missing],
        standings=standings_of(results, final),
        champion=final.winner if final else None,
        payments=debts_of(night_id, results, accounts),
        under_way=_unfinished({**games, **meanwhile}),
        results=results,
        other_results=[each.result for each in others.values()],
        accounts=accounts,
    )


def _sound(evening: Evening, ids: Iterable[str]) -> dict[str, NightGame]:
    games = {game_id: evening.game(game_id) for game_id in ids}
    return {game_id: game for game_id, game in games.items() if game}


def _present(attendance: Iterable[Attendance]) -> list[str]:
    here: dict[str, str] = {}
    for entry in attendance:
        for name in entry.arrived:
            here.setdefault(folded(name), name)
        for name in entry.left:
            here.pop(folded(name), None)
    return list(here.values())


def _draw(stored: StoredDraw, evening: Evening, games: Mapping[str, NightGame]) -> Draw:
    def table(each: StoredTable) -> Table:
        game_id = evening.id_of(each)
        standings = games[game_id].standings if game_id in games else None
        return Table(each.number, each.players, game_id, evening.file_of(each), standings)

    tables = list(map(table, stored.tables))
    return Draw(stored.game, stored.by, stored.size, tables, stored.sitting_out)


def _shown(draws: Iterable[Draw]) -> dict[int, str]:
    """A finished game stays until one of its players starts another, or its number is drawn."""
    shown: dict[int, tuple[str, Standings]] = {}
    reopened = []
    highest = 0
    for table in (table for draw in draws for table in draw.tables):
        seated = table.standings.ledger.seated if table.standings else table.players
        for number, (game_id, game) in list(shown.items()):
            if number == table.number or _is_left(game, seated):
                del shown[number]
                if not game.over:
                    reopened.append(game_id)
        if table.standings:
            shown[table.number] = table.id, table.standings
        highest = max(highest, table.number)
    tables = {number: game_id for number, (game_id, _) in sorted(shown.items())}
    # A correction can reopen a game whose number has gone to another. It must still be reached.
    return tables | dict(zip(count(highest + 1), reopened))


def _is_left(game: Standings, starting: Sequence[str]) -> bool:
    """Whether it is over, and one of its players is among those who start another."""
    return game.over and not set(map(folded, starting)).isdisjoint(map(folded, game.ledger.seated))


def _unfinished(games: Mapping[str, NightGame]) -> dict[str, Standings]:
    return {game_id: each.standings for game_id, each in games.items() if not each.result.over}
