"""nights.toml: who came and went, and each draw. Scores stay in the ledgers."""

import datetime
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self

from scorekeep.games.game import Game
from scorekeep.league.night import BY_HAND, BY_REPEATS, KINDS
from scorekeep.model.english import listed
from scorekeep.model.names import folded
from scorekeep.model.problems import unreadable
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.values import described
from scorekeep.records.folder import GamesFolder
from scorekeep.records.record_file import EntryFormat, Record, RecordFormat
from scorekeep.storage.digests import digest_of
from scorekeep.storage.reader import as_flag, as_tables, as_text
from scorekeep.storage.record_keys import needed_keys, read_count, read_id, read_instant, read_names
from scorekeep.storage.syntax import Table


class Attendance(NamedTuple):
    id: str
    order: int
    night: str
    time: datetime.datetime
    arrived: list[str]
    left: list[str]


class StoredTable(NamedTuple):
    number: int
    players: list[str]
    file: str  # from the games folder. It is gone by only if no sound ledger has the id.
    id: str = ""  # of its game


class StoredDraw(NamedTuple):
    id: str
    order: int
    night: str
    time: datetime.datetime
    game: Game
    by: str
    size: int
    tables: list[StoredTable]
    sitting_out: list[str]
    undone: bool = False


NightEntry = Attendance | StoredDraw


class Nights(NamedTuple):
    """Each list is in the order that things happened."""

    attendance: list[Attendance]
    draws: list[StoredDraw]

    @classmethod
    def holding(cls, entries: Iterable[NightEntry], name_for: Callable[[str], str]) -> Self:
        def called(names: Iterable[str]) -> list[str]:
            return list(map(name_for, names))

        nights = cls([], [])
        for each in entries:
            if isinstance(each, Attendance):
                renamed = each._replace(arrived=called(each.arrived), left=called(each.left))
                nights.attendance.append(renamed)
            else:
                tables = [table._replace(players=called(table.players)) for table in each.tables]
                sitting_out = called(each.sitting_out)
                nights.draws.append(each._replace(tables=tables, sitting_out=sitting_out))
        return nights

    def names(self) -> Iterator[str]:
        for entry in self.attendance:
            yield from (*entry.arrived, *entry.left)
        for draw in self.draws:
            yield from draw.sitting_out
            yield from (name for table in draw.tables for name in table.players)

    def beginnings(self) -> dict[str, datetime.datetime]:
        """By each night's id, earliest first."""
        began: dict[str, datetime.datetime] = {}
        for time, night in sorted(self.times()):
            began.setdefault(night, time)
        return began

    def times(self) -> Iterator[tuple[datetime.datetime, str]]:
        yield from ((each.time, each.night) for each in self.attendance)
        yield from ((each.time, each.night) for each in self.draws)

    def of(self, night: str) -> "Nights":
        attendance = [each for each in self.attendance if each.night == night]
        return Nights(attendance, [each for each in self.draws if each.night == night])


def _attendance(keys: Table, order: int) -> Attendance:
    night, time = read_id(keys["night"]), read_instant(keys["time"])
    return Attendance(
        id=read_id(keys.get("id", digest_of("attendance", night, keys["time"]))),
        order=order,
        night=night,
        time=time,
        arrived=read_names(keys.get("arrived", [])),
        left=read_names(keys.get("left", [])),
    )


def _draw(keys: Table, order: int) -> StoredDraw:
    tables = list(map(_table, as_tables("draws.tables", keys["tables"])))
    if len({each.number for each in tables}) < len(tables):
        raise unreadable("bad-value", "Two of its tables have one number.", "Give each its own.")
    by = folded(as_text(keys.get("by", BY_REPEATS)))
    if by not in (*KINDS, BY_HAND):
        remedy = f"Write {listed((*KINDS, BY_HAND), 'or')}."
        raise unreadable("bad-value", f"{described(keys['by'])} is not a kind of draw.", remedy)
    largest = max((len(each.players) for each in tables), default=1)
    night, time = read_id(keys["night"]), read_instant(keys["time"])
    return StoredDraw(
        id=read_id(keys.get("id", digest_of("draw", night, keys["time"]))),
        order=order,
        night=night,
        time=time,
        game=find_game(as_text(keys["game"]), _rules(keys.get("rules", {}))),
        by=by,
        size=read_count(keys.get("size", largest), "a table's size"),
        tables=tables,
        sitting_out=read_names(keys.get("sitting_out", [])),
        undone=as_flag(keys.get("undone", False)),
    )


def _table(table: Table) -> StoredTable:
    keys = needed_keys(table, "table", ("number", "players", "file"), ("id", "note"))
    file = as_text(keys["file"]).strip()
    if not file or "\0" in file:
        cause = f"{described(keys['file'])} is not a file's name."
        raise unreadable("bad-value", cause, "Name the table's ledger.")
    number = read_count(keys["number"], "a table's number")
    game_id = read_id(keys["id"]) if "id" in keys else ""
    return StoredTable(number, read_names(keys["players"]), file, game_id)


def _rules(value: object) -> list[tuple[str, object]]:
    if not isinstance(value, dict):
        remedy = "Write them as in rules = { target = 600 }."
        raise unreadable("bad-value", f"{described(value)} is not a table of house rules.", remedy)
    pairs: list[tuple[str, object]] = []
    for key, setting in value.items():
        if isinstance(setting, dict):  # value.7 = 7 is a table to TOML
            pairs += [(f"{key}.{part}", inner) for part, inner in setting.items()]
        else:
            pairs.append((key, setting))
    return pairs


def _attendance_fields(entry: Attendance) -> Table:
    return _without_blanks(entry._asdict())


def _draw_fields(draw: StoredDraw) -> Table:
    tables = [_without_blanks(each._asdict()) | {"players": each.players} for each in draw.tables]
    game = {"game": draw.game.name, "rules": dict(draw.game.rules.house)}
    fields = {key: value for key, value in draw._asdict().items() if key != "tables"}
    return _without_blanks(fields | game) | {"tables": tables}


def _without_blanks(fields: Table) -> Table:
    return {key: value for key, value in fields.items() if value}


def _merge_attendance(one: Attendance, other: Attendance) -> Attendance:
    return one._replace(order=min(one.order, other.order))


def _merge_draws(one: StoredDraw, other: StoredDraw) -> StoredDraw:
    ids = {table.number: table.id for table in other.tables}
    tables = [each._replace(id=each.id or ids.get(each.number, "")) for each in one.tables]
    undone = one.undone or other.undone
    return one._replace(order=min(one.order, other.order), tables=tables, undone=undone)


_ATTENDANCE = EntryFormat(
    key="attendance",
    noun="attendance",
    kind=Attendance,
    needed=("night", "time"),
    others=("id", "arrived", "left"),
    read=_attendance,
    fields=_attendance_fields,
    merge=_merge_attendance,
)
_DRAWS = EntryFormat(
    key="draws",
    noun="draw",
    kind=StoredDraw,
    needed=("night", "time", "game", "tables"),
    others=("id", "rules", "by", "size", "sitting_out", "undone"),
    read=_draw,
    fields=_draw_fields,
    merge=_merge_draws,
)
NIGHTS: RecordFormat[NightEntry] = RecordFormat("nights", 2, [_ATTENDANCE, _DRAWS])


def night_record(folder: GamesFolder) -> Record[NightEntry]:
    """With an id for each table that names only a file, as nights 1 did."""
    record = folder.record(NIGHTS)
    draws = [each for each in record.entries if isinstance(each, StoredDraw) and not each.undone]
    # The name of a ledger that was removed by hand may have been given to a later game.
    owners = {table.file: table for draw in draws for table in draw.tables}
    if all(table.id for table in owners.values()):
        return record
    catalog = folder.catalog()
    ids = {catalog.files[path]: copy.identity.id for path, copy in catalog.copies.items()}
    ids |= folder.findings().ids

    def with_id(table: StoredTable) -> StoredTable:
        is_found = not table.id and owners[table.file] is table
        return table._replace(id=ids.get(table.file, "")) if is_found else table

    record.merge(draw._replace(tables=list(map(with_id, draw.tables))) for draw in draws)
    return record
