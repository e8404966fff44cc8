"""Ledgers as TOML text, and tables added to the end of one."""

import datetime
from collections.abc import Callable

import tomli_w

from scorekeep.referee.ledger import Ledger, Round
from scorekeep.referee.seats import Seating
from scorekeep.storage.identity_lines import FORMAT
from scorekeep.storage.outline import sections
from scorekeep.storage.syntax import Table, key_name, parse_toml


def ledger_text(ledger: Ledger) -> str:
    """With no identity."""
    head: Table = {"format": FORMAT, "game": ledger.game.name}
    if date := ledger.date:
        head["date"] = datetime.datetime.combine(date, ledger.time) if ledger.time else date
    rules = {"target": ledger.game.rules.target, **ledger.game.rules.house}
    # A seating goes just above the round that it starts from.
    tables = [(each.from_round - 0.5, seating_text(each)) for each in ledger.seatings]
    for number, round_ in enumerate(ledger.rounds, start=1):
        tables.append((number, _round_text(round_, "rounds")))
    parts = [text for _, text in sorted(tables, key=lambda table: table[0])]
    return "\n".join([_lines(head | head_fields(ledger)), tomli_w.dumps({"rules": rules}), *parts])


def with_round_appended(text: str, round_: Round) -> str | None:
    """The text with the round as added lines; None if its rounds are an inline list."""
    key = spelling_of_header(text, "rounds")
    return appended(text, _round_text(round_, key)) if key else None


def spelling_of_header(text: str, name: str) -> str | None:
    """How this file spells [[name]]; None if it has an inline list instead."""
    head, *tables = sections(text if text.endswith("\n") else text + "\n")
    first = next((table for table in tables if table.path == (name,)), head)
    keys = parse_toml(text[first.start : first.end])
    key = next((key for key in keys if key_name(key) == name), None)
    if key is None:
        return name
    return None if first is head else key


def appended(text: str, table: str) -> str:
    if not text.endswith("\n"):
        text += "\n"
    if not text.endswith("\n\n"):
        text += "\n"
    return text + table


def head_fields(ledger: Ledger) -> Table:
    fields = {"players": list(ledger.starters), "first_dealer": ledger.first_dealer}
    return fields | {
        key: True for key in ("imported", "totals_only", "ended") if getattr(ledger, key)
    }


def round_fields(round_: Round) -> Table:
    """The keys that a round is stored with. Those at their defaults are left out."""
    fields = {
        "dealer": round_.dealer,
        "note": round_.note,
        "stalled": round_.stalled,
        "misdeal": round_.misdeal,
        "cards": {name: entry.ascii for name, entry in (round_.cards or {}).items()},
        "points": dict(round_.points) if round_.cards else None,  # with no cards, the scores say it
        "marks": {name: ", ".join(marks) for name, marks in round_.marks.items()},
        "adjust": dict(round_.adjust),
        "scores": dict(round_.scores),
    }
    return {key: value for key, value in fields.items() if value}


def seating_fields(seating: Seating) -> Table:
    fields: Table = {"from_round": seating.from_round, "players": list(seating.players)}
    if seating.head_start:
        fields["head_start"] = dict(seating.head_start)
    return fields


def seating_text(seating: Seating, key: str = "seats") -> str:
    return table_text(key, seating_fields(seating))


def table_text(key: str, fields: Table) -> str:
    return f"[[{key}]]\n{_lines(fields, _in_rows)}"


def literal(value: object) -> str:
    """A value on one line, as TOML 1.0, which every reader takes."""
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(_lines(value).splitlines())} }}"
    return tomli_w.dumps({"x": value}).removeprefix("x = ").rstrip("\n")


def _in_rows(value: object) -> str:
    """As `literal`, but a list of tables has a line for each."""
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        return "".join(["[\n", *(f"  {literal(each)},\n" for each in value), "]"])
    return literal(value)


def _lines(fields: Table, written: Callable[[object], str] = literal) -> str:
    keys = {key: tomli_w.dumps({key: 0}).removesuffix("0\n") for key in fields}
    return "".join(f"{keys[key]}{written(value)}\n" for key, value in fields.items())


def _round_text(round_: Round, key: str) -> str:
    # Given a list, tomli-w would write short rounds inline, and no [[rounds]] can follow that.
    # The dealer is always there, so the text starts with [rounds], which wants one more bracket.
    header, _, rest = tomli_w.dumps({key: round_fields(round_)}).partition("\n")
    return f"[{header}]\n{rest}"
