"""The record of club nights: who came and went, and each draw. Scores stay in the ledgers."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from scorekeep.games.game import Game
from scorekeep.league.night import BY_REPEATS, KINDS
from scorekeep.model import limits
from scorekeep.model.english import listed
from scorekeep.model.names import clean_name, folded
from scorekeep.model.problems import Faults, Refusal, unreadable
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.values import described, whole_number
from scorekeep.records.folder import games_folder
from scorekeep.records.record_file import (
    Record,
    RecordFile,
    needed_keys,
    read_id,
    read_time,
    with_keys,
    with_tables,
)
from scorekeep.records.together import Rewrite
from scorekeep.referee.steps import Kind
from scorekeep.storage import unfinished
from scorekeep.storage.atomic import check_writable, create_together
from scorekeep.storage.reader import as_flag, as_tables, as_text
from scorekeep.storage.record_names import NIGHTS
from scorekeep.storage.syntax import Table

T = TypeVar("T")
BY_HAND = "hand"  # one game that was started during the night, and not drawn
_NAMES = {
    ("attendance", "arrived"),
    ("attendance", "left"),
    ("draws", "sitting_out"),
    ("draws", "tables", "players"),
}


class Attendance(NamedTuple):
    night: str
    time: datetime.datetime
    arrived: list[str]
    left: list[str]


class StoredTable(NamedTuple):
    number: int
    players: list[str]
    file: str  # from the games folder, so that the folder can be moved

    @property
    def path(self) -> Path:
        return games_folder() / self.file


class StoredDraw(NamedTuple):
    night: str
    time: datetime.datetime
    game: Game
    by: str
    size: int
    tables: list[StoredTable]
    sitting_out: list[str]
    undone: bool = False


class Nights(NamedTuple):
    """Each list is in the order that things happened."""

    attendance: list[Attendance]
    draws: list[StoredDraw]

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

    def plus(self, more: "Nights") -> "Nights":
        return Nights(self.attendance + more.attendance, self.draws + more.draws)


def _read(top: Table) -> Nights:
    faults = Faults()

    def each_of(key: str, part: str, read: Callable[[Table], T]) -> Iterator[T]:
        for number, table in enumerate(as_tables(key, top.get(key, [])), start=1):
            try:
                yield read(table)
            except Refusal as refusal:
                faults.extend(refusal.at(part=f"{part} {number}").problems)
                if len(faults) >= limits.PROBLEMS:
                    return

    attendance = list(each_of("attendance", "attendance", _attendance))
    draws = list(each_of("draws", "draw", _draw))
    faults.refuse()
    return Nights(attendance, draws)


def _attendance(table: Table) -> Attendance:
    keys = needed_keys(table, "entry", ("night", "time"), ("arrived", "left", "note"))
    arrived = _names(keys.get("arrived", []))
    left = _names(keys.get("left", []))
    return Attendance(read_id(keys["night"]), read_time(keys["time"]), arrived, left)


def _draw(table: Table) -> StoredDraw:
    others = "rules", "by", "size", "sitting_out", "undone", "note"
    keys = needed_keys(table, "draw", ("night", "time", "game", "tables"), others)
    tables = list(map(_table, as_tables("draws.tables", keys["tables"])))
    if len({each.number for each in tables}) < len(tables):
        raise unreadable("bad-value", "Two of its tables have one number.", "Give each its own.")
    by = folded(as_text(keys.get("by", BY_REPEATS)))
    if by not in (*KINDS, BY_HAND):
        remedy = f"Write {listed((*KINDS, BY_HAND), 'or')}."
        raise unreadable("bad-value", f"{described(keys['by'])} is not a kind of draw.", remedy)
    largest = max((len(each.players) for each in tables), default=1)
    return StoredDraw(
        night=read_id(keys["night"]),
        time=read_time(keys["time"]),
        game=find_game(as_text(keys["game"]), _rules(keys.get("rules", {}))),
        by=by,
        size=_count(keys.get("size", largest), "a table's size"),
        tables=tables,
        sitting_out=_names(keys.get("sitting_out", [])),
        undone=as_flag(keys.get("undone", False)),
    )


def _table(table: Table) -> StoredTable:
    keys = needed_keys(table, "table", ("number", "players", "file"), ("note",))
    file = as_text(keys["file"]).strip()
    if not file or "\0" in file:
        cause = f"{described(keys['file'])} is not a file's name."
        raise unreadable("bad-value", cause, "Name the table's ledger.")
    return StoredTable(_count(keys["number"], "a table's number"), _names(keys["players"]), file)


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


def _count(value: object, what: str) -> int:
    number = whole_number(value)
    if number is None or number < 1:
        raise unreadable("bad-value", f"{described(value)} is not {what}.", "Write 1 or more.")
    return number


def _names(value: object) -> list[str]:
    if not isinstance(value, list):
        remedy = 'Write them as in ["North", "South"].'
        raise unreadable("bad-value", f"{described(value)} is not a list of names.", remedy)
    return [clean_name(as_text(name)) for name in value]


FILE = RecordFile(NIGHTS, 1, ["attendance", "draws"], _read)


def add(record: Record[Nights], more: Nights) -> None:
    def edit(text: str) -> str:
        text = with_tables("attendance", list(map(_attendance_fields, more.attendance)), text)
        return with_tables("draws", list(map(_draw_fields, more.draws)), text)

    FILE.save(record, edit, record.value.plus(more))


def add_with_games(record: Record[Nights], more: Nights, games: dict[Path, bytes]) -> None:
    """Both the new ledgers and the entries, or neither."""
    with unfinished.absent_if(FILE.path, record.data or b"", games):
        create_together(games_folder(), games.items())
        add(record, more)


def take_back(record: Record[Nights], draw: StoredDraw, games: Sequence[Path]) -> None:
    """Mark the draw as undone and delete these ledgers, or do neither."""
    draws = record.value.draws.copy()
    index = draws.index(draw)
    draws[index] = draw._replace(undone=True)
    edit = partial(with_keys, "draws", {index: {"undone": True}})
    expected = record.value._replace(draws=draws)
    with unfinished.absent_if(FILE.path, record.edited(edit, expected), games):
        FILE.save(record, edit, expected)


def renaming(old: str, new: str) -> Rewrite | None:
    """None if no night has that name."""
    record = FILE.read()
    new = clean_name(new)

    def renamed(names: list[str]) -> list[str]:
        return [new if folded(name) == folded(old) else name for name in names]

    def renamed_draw(draw: StoredDraw) -> StoredDraw:
        tables = [each._replace(players=renamed(each.players)) for each in draw.tables]
        return draw._replace(tables=tables, sitting_out=renamed(draw.sitting_out))

    attendance = [
        each._replace(arrived=renamed(each.arrived), left=renamed(each.left))
        for each in record.value.attendance
    ]
    expected = Nights(attendance, list(map(renamed_draw, record.value.draws)))
    if expected == record.value:
        return None
    from scorekeep.storage import editor

    check_writable(FILE.path)
    edit = partial(editor.with_name_changed, places=_NAMES, old=old, new=new)
    return record.rewrite(Kind.RENAMING.label(f"{old} to {new}"), edit, expected)


def _attendance_fields(entry: Attendance) -> Table:
    return {key: value for key, value in entry._asdict().items() if value}


def _draw_fields(draw: StoredDraw) -> Table:
    fields = {
        "night": draw.night,
        "time": draw.time,
        "game": draw.game.name,
        "rules": dict(draw.game.rules.house),
        "by": draw.by,
        "size": draw.size,
        "sitting_out": draw.sitting_out,
        "tables": [each._asdict() for each in draw.tables],
    }
    return {key: value for key, value in fields.items() if value}
