"""A ledger file to a Ledger. It is read in stages, and each stage reports all its faults."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from scorekeep.games.game import Game
from scorekeep.model import limits
from scorekeep.model.english import did_you_mean, listed, quoted
from scorekeep.model.melds import Entry, Unreadable
from scorekeep.model.names import clean_names, find_player, folded
from scorekeep.model.problems import Faults, Problem, Refusal, unreadable
from scorekeep.notation import values
from scorekeep.notation.house_rules import find_game, read_house_rule
from scorekeep.notation.stored import read_stored_entry
from scorekeep.notation.values import described, whole_number
from scorekeep.referee.ledger import Ledger, Round
from scorekeep.referee.seats import Seating, check_count, check_newcomers, seat_players
from scorekeep.storage.identity_lines import FORMAT, read_identity
from scorekeep.storage.syntax import Table, key_name, line_of, parse_toml
from scorekeep.storage.text import WINDOWS_1252, decode, read_bytes
from scorekeep.storage.wrong_files import check_kind_of_file

T = TypeVar("T")
_TOP_KEYS = ("format", "game", "date", "players", "first_dealer", "rules", "rounds", "extra")
_ROUND_KEYS = ("dealer", "note", "stalled", "misdeal", "cards", "scores", "adjust", "extra")
_SEATS_KEYS = ("from_round", "players", "head_start", "extra")
_TOP_KEYS_OF_2 = ("seats", "ended")
_ROUND_KEYS_OF_2 = ("points", "marks")
_OTHER_LATER_KEYS = ("totals_only", "identity")
_MOST_OF_A_KIND = 20
_NOT_UTF_8 = Problem(
    "not-utf-8",
    "The file is not valid UTF-8, so it was read as Windows-1252.",
    "Check its accents and suits, and save it as UTF-8.",
)


class KeyOfLaterFormat(Problem):
    """The warning about a key that changes nothing in this file, but does in a later format."""


def load_ledger(path: str | PathLike[str]) -> Ledger:
    """Read a ledger file, or raise Refusal. Its rounds are refereed by get_standings."""
    return parse_ledger(read_bytes(Path(path)), str(path))


def parse_ledger(data: bytes, source: str) -> Ledger:
    warnings: list[Problem] = []
    try:
        decoded = decode(data)
        if decoded.encoding == WINDOWS_1252:
            warnings.append(_NOT_UTF_8)
        return _Reader(decoded.text, source, warnings).ledger(parse_toml(decoded.text))
    except Refusal as refusal:
        check_kind_of_file(source, data)
        # A wrong encoding may be the real cause.
        raise Refusal(*warnings, *refusal.problems).at(file=source) from None


class _Reader:
    def __init__(self, text: str, source: str, warnings: list[Problem]) -> None:
        self._text = text
        self._source = source
        self._problems = Faults()
        self._warnings = warnings
        self._players: tuple[str, ...] = ()
        self._format = 1

    def ledger(self, document: Table) -> Ledger:
        self._format = self._read_format(document)
        find_line = partial(line_of, text=self._text)
        known: tuple[str, ...] = (*_TOP_KEYS, "imported")
        if self._format >= 3:
            known += ("totals_only",)
        # No earlier format allowed such a table, so it holds even if the format's line is lost.
        if any(key_name(key) == "identity" and _holds_table(document[key]) for key in document):
            known += ("identity",)
        top = self._known_keys(document, known, _TOP_KEYS_OF_2, find_line)
        for key, example in (("game", '"mille"'), ("players", '["North", "South"]')):
            if key not in top:
                remedy = f"Put a line like {key} = {example} at the top, before any [table]."
                self._fault("missing-key", f"The ledger names no {key}.", remedy)
        plain = self._top_value(top, "game", lambda value: find_game(as_text(value)))
        if plain is None:
            raise Refusal(*self._problems)
        game = self._top_value(top, "rules", partial(self._house_rules, plain)) or plain
        starters = self._top_value(top, "players", _names) or ()
        self._players = starters
        date, time = self._top_value(top, "date", self._moment) or (None, None)
        dealer = self._top_value(top, "first_dealer", self._player) if starters else None
        tables = self._top_value(top, "rounds", partial(as_tables, "rounds")) or []
        ended = self._top_value(top, "ended", as_flag) or False
        totals_only = self._top_value(top, "totals_only", as_flag) or False
        identity = self._top_value(top, "identity", read_identity)
        seatings = self._top_value(top, "seats", partial(self._seatings, game, len(tables))) or ()
        is_reseated_at_once = bool(seatings) and seatings[0].from_round == 1
        if not self._problems and not is_reseated_at_once:
            self._top_value(top, "players", lambda names: check_count(game, len(names)))
        self._problems.refuse()
        rounds = self._rounds(tables, game)
        warnings = tuple(warning.at(file=self._source) for warning in self._warnings)
        # An older ledger may use this key for something else, so no value of it is a fault.
        imported = top.get("imported") in (True, "true", "yes")
        return Ledger(
            game,
            starters,
            first_dealer=dealer or starters[0],
            date=date,
            time=time,
            rounds=rounds,
            seatings=seatings,
            ended=ended,
            source=self._source,
            warnings=warnings,
            imported=imported,
            totals_only=totals_only,
            identity=identity,
        )

    def _moment(self, value: object) -> tuple[datetime.date, datetime.time | None]:
        date, time = values.read_moment(value)
        if date > datetime.date.today():
            cause = f"The date {date} is in the future."
            line = line_of("date", self._text)
            self._warnings.append(Problem("future-date", cause, "Check the year.").at(line=line))
        return date, time

    def _seatings(self, game: Game, rounds: int, value: object) -> tuple[Seating, ...]:
        seatings: list[Seating] = []
        for number, table in enumerate(as_tables("seats", value), start=1):
            keys = self._known_keys(table, _SEATS_KEYS)
            earliest = seatings[-1].from_round if seatings else 1
            try:
                seatings.append(self._seating(game, keys, range(earliest, rounds + 2)))
            except Refusal as refusal:
                self._problems += refusal.at(part=f"[[seats]] number {number}").problems
                break
        return tuple(seatings)

    def _seating(self, game: Game, keys: Table, possible_rounds: range) -> Seating:
        start = whole_number(keys.get("from_round"))
        if start is None or start not in possible_rounds or "players" not in keys:
            first, last = possible_rounds[0], possible_rounds[-1]
            cause = f"It needs players, and a from_round from {first} to {last}."
            remedy = "Seatings go in order, and none is past the next round."
            raise unreadable("bad-value", cause, remedy)
        known = {folded(name): name for name in self._players}
        typed = seat_players(game, _names(keys["players"]))
        seated = tuple(known.get(folded(name), name) for name in typed)
        newcomers = [name for name in seated if name not in self._players]
        self._players += tuple(newcomers)
        check_newcomers(game, len(self._players))
        head_start = self._by_player(keys.get("head_start", {}), values.read_points)
        if others := [name for name in head_start if name not in newcomers]:
            cause = f"{others[0]} is no newcomer here."
            raise unreadable("bad-value", cause, "Only a newcomer has a head start.")
        return Seating(start, seated, head_start)

    def _fault(self, code: str, cause: str, remedy: str, line: int | None = None) -> None:
        self._problems += unreadable(code, cause, remedy).at(line=line).problems

    def _read_format(self, document: Table) -> int:
        value = stated_format(document)
        number = whole_number(value) or 0
        if 1 <= number <= FORMAT:
            return number
        line = line_of("format", self._text)
        if number > FORMAT:
            cause = f"Its format is {described(value)}, and this scorekeep knows up to {FORMAT}."
            remedy = "Upgrade scorekeep. The file was left alone."
            raise unreadable("newer-format", cause, remedy).at(line=line)
        cause = f"{described(value)} is not a format."
        raise unreadable("bad-value", cause, "Write format = 1.").at(line=line)

    def _top_value(self, top: Table, key: str, read: Callable[[Any], T]) -> T | None:
        try:
            return read(top[key]) if key in top else None
        except Refusal as refusal:
            self._problems += refusal.at(line=line_of(key, self._text)).problems
            return None

    def _house_rules(self, game: Game, value: object) -> Game:
        pairs: list[tuple[str, object]] = []
        for key, setting in _table(value).items():
            if isinstance(setting, dict) and setting:  # value.7 = 7 is a table to TOML
                pairs += [(f"{key}.{part}", inner) for part, inner in setting.items()]
            else:
                pairs.append((key, setting))
        settings: Table = {}
        for typed, setting in pairs:
            try:
                key, _ = read_house_rule(game.rulebook, typed, setting)
                if key in settings:
                    cause = f"The house rule {key} is there twice."
                    raise unreadable("repeated-key", cause, "Keep one.")
                settings[key] = setting
            except Refusal as refusal:
                _, _, after_the_dot = typed.partition(".")
                line = line_of(typed, self._text) or line_of(after_the_dot, self._text)
                self._problems += refusal.at(line=line).problems
                if len(self._problems) >= _MOST_OF_A_KIND:
                    break
        return find_game(game.name, settings.items())

    def _rounds(self, tables: list[Table], game: Game) -> tuple[Round, ...]:
        rounds = []
        faults: list[Problem] = []
        for number, table in enumerate(tables, start=1):
            round_ = self._round(table, number, game)
            rounds.append(round_)
            faults += [fault.at(round=number) for fault in round_.faults]
            for name, entry in (round_.cards or {}).items():
                if isinstance(entry, Unreadable):
                    faults += Refusal(*entry.problems).of(name).at(round=number).problems
            if len(faults) >= limits.PROBLEMS:
                raise Refusal(*faults)
        return tuple(rounds)

    def _round(self, table: Table, number: int, game: Game) -> Round:
        self._problems = Faults()
        warned = len(self._warnings)
        fields: Table = {}
        for key, value in self._known_keys(table, _ROUND_KEYS, _ROUND_KEYS_OF_2).items():
            try:
                if key == "cards":
                    fields[key] = self._by_player(value, partial(_entry, game))
                elif key == "marks":
                    read_marks = partial(values.read_marks, known=game.marks)
                    fields[key] = self._by_player(value, read_marks)
                elif key in ("scores", "points", "adjust"):
                    fields[key] = self._by_player(value, values.read_points)
                elif key in ("stalled", "misdeal"):
                    fields[key] = as_flag(value)
                elif key == "dealer":
                    fields[key] = self._player(value)
                elif key == "note":
                    fields[key] = values.read_note(as_text(value))
            except Refusal as refusal:
                self._problems += refusal.at(part=key).problems
        self._warnings[warned:] = [warning.at(round=number) for warning in self._warnings[warned:]]
        scores = fields.get("scores", {})
        adjust = fields.get("adjust", {})
        points = fields.get("points", {})
        if not fields.get("cards"):  # only in a stalled round can nobody have laid anything
            is_nothing_laid = fields.get("stalled") and not (scores or points)
            fields["cards"] = {} if is_nothing_laid else None
            unadjusted = {name: n - adjust.get(name, 0) for name, n in scores.items()}
            fields["points"] = unadjusted | points
        elif both := [name for name in points if name in fields["cards"]]:
            cause = "This player has both cards and points."
            fault = unreadable("repeated-name", cause, "Keep one.")
            self._problems += fault.of(both[0]).at(part="points").problems
        return Round(**fields, faults=tuple(self._problems))

    def _known_keys(
        self,
        table: Table,
        known: tuple[str, ...],
        of_format_2: tuple[str, ...] = (),
        find_line: Callable[[str], int | None] = lambda _: None,
    ) -> Table:
        found: Table = {}
        if self._format >= 2:
            known += of_format_2
        for typed, value in table.items():
            key = typed if typed in known else key_name(typed)
            is_later = key in (*of_format_2, *_OTHER_LATER_KEYS)
            if key in found:
                cause = f"{quoted(typed)} is there twice, in different spellings."
                self._fault("repeated-key", cause, f"Spell both {key}.", find_line(typed))
            elif key in known:
                found[key] = value
            elif _holds_table(value) and len(self._problems) < _MOST_OF_A_KIND:
                remedy = f"{_meant(key, known, of_format_2)}Your own tables go under extra."
                cause = f"The table {quoted(typed)} is not known."
                self._fault("unknown-table", cause, remedy, find_line(typed))
            elif len(self._warnings) < _MOST_OF_A_KIND or is_later:
                cause = f"The key {quoted(typed)} is not known: it is kept, and changes nothing."
                remedy = _meant(key, known, of_format_2) or f"The known keys are {listed(known)}."
                kind = KeyOfLaterFormat if is_later else Problem
                warning = kind("unknown-key", cause, remedy.strip())
                self._warnings.append(warning.at(line=find_line(typed)))
        return found

    def _by_player(self, table: object, read: Callable[[Any], T]) -> Mapping[str, T]:
        found: dict[str, T] = {}
        problems = Faults()
        for typed, value in _table(table).items():
            name = ""
            try:
                name = typed if typed in self._players else self._player(typed)
                if name in found:
                    raise unreadable("repeated-name", "This player is there twice.", "Keep one.")
                found[name] = read(value)
            except Refusal as refusal:
                problems += refusal.of(name).problems
                if len(problems) >= _MOST_OF_A_KIND:
                    break
        problems.refuse()
        return found

    def _player(self, value: object) -> str:
        return find_player(as_text(value)[: limits.TEXT_LENGTH], self._players, prefix=False)


def stated_format(document: Table) -> object:
    """As it was typed. A file that states none is in format 1."""
    return next((value for key, value in document.items() if key_name(key) == "format"), 1)


def _meant(key: str, known: Sequence[str], of_format_2: Sequence[str]) -> str:
    return "It needs format = 2 at the top. " if key in of_format_2 else did_you_mean(key, known)


def _wrong_type(value: object, wanted: str) -> Refusal:
    return unreadable("bad-value", f"The value is {described(value)}.", f"It should be {wanted}.")


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise _wrong_type(value, "text, in quotes")
    return value


def _entry(game: Game, value: object) -> Entry | Unreadable:
    # North = 777 is more likely a score in the wrong table than three 7s.
    if not isinstance(value, str):
        raise _wrong_type(value, 'cards in quotes, as in "K K K, 7 7 7 / 9"')
    return read_stored_entry(value, game)


def as_flag(value: object) -> bool:
    word = str(value).strip().lower() if isinstance(value, str | bool) else ""
    if word not in ("true", "false", "yes", "no"):
        raise _wrong_type(value, "true or false")
    return word in ("true", "yes")


def _table(value: object) -> Table:
    if not isinstance(value, dict):
        raise _wrong_type(value, "a table, with a NAME = VALUE to a line")
    return value


def as_tables(key: str, value: object) -> list[Table]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise _wrong_type(value, f"{key}, each headed [[{key}]] in double brackets")
    return value


def _holds_table(value: object) -> bool:
    items = value if isinstance(value, list) else [value]
    return any(isinstance(item, dict) for item in items)


def _names(value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not value or not all(isinstance(name, str) for name in value):
        raise _wrong_type(value, 'a list of names in quotes, as in ["North", "South"]')
    if len(value) > limits.PLAYERS:
        raise _wrong_type(value, f"{limits.PLAYERS} names at most")
    return clean_names(value)
