"""Ledgers and rounds as TOML text, and a round added to the end of a ledger."""

import tomli_w

from scorekeep.referee.ledger import Ledger, Round
from scorekeep.storage.outline import sections
from scorekeep.storage.reader import FORMAT
from scorekeep.storage.syntax import Table, key_name, parse_toml


def ledger_text(ledger: Ledger) -> str:
    head: Table = {"format": FORMAT, "game": ledger.game.name}
    head |= {"date": ledger.date} if ledger.date else {}
    rules = {"target": ledger.game.rules.target, **ledger.game.rules.house}
    return (
        tomli_w.dumps(head)
        + f"players = [{', '.join(map(literal, ledger.players))}]\n"
        + tomli_w.dumps({"first_dealer": ledger.first_dealer, "rules": rules})
        + "".join("\n" + _round_text(round_, "rounds") for round_ in ledger.rounds)
    )


def with_round_appended(text: str, round_: Round) -> str | None:
    """The text with the round as added lines; None if its rounds are an inline list."""
    text += "" if text.endswith("\n") else "\n"
    head, *tables = sections(text)
    # The first round shows how this file spells the key. Failing that, it can only be in the head.
    first = next((table for table in tables if table.path == ("rounds",)), head)
    keys = parse_toml(text[first.start : first.end])
    key = next((key for key in keys if key_name(key) == "rounds"), None)
    if key and first is head:
        return None
    return text + ("" if text.endswith("\n\n") else "\n") + _round_text(round_, key or "rounds")


def round_fields(round_: Round) -> Table:
    """The keys that a round is stored with. Those at their defaults are left out."""
    fields = {
        "dealer": round_.dealer,
        "note": round_.note,
        "stalled": round_.stalled,
        "misdeal": round_.misdeal,
        "cards": {name: entry.ascii for name, entry in (round_.cards or {}).items()},
        "adjust": dict(round_.adjust),
        "scores": dict(round_.scores),
    }
    return {key: value for key, value in fields.items() if value}


def literal(value: object) -> str:
    """A string, number or boolean as TOML 1.0, which every reader takes."""
    return tomli_w.dumps({"x": value}).removeprefix("x = ").rstrip("\n")


def _round_text(round_: Round, key: str) -> str:
    # Given a list, tomli-w would write short rounds inline, and no [[rounds]] can follow that.
    # The dealer is always there, so the text starts with [rounds], which wants one more bracket.
    header, _, rest = tomli_w.dumps({key: round_fields(round_)}).partition("\n")
    return f"[{header}]\n{rest}"
