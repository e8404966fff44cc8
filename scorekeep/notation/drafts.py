"""What someone has said about a round, to values."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from scorekeep.model.melds import Entry, Unreadable
from scorekeep.model.names import find_player
from scorekeep.model.problems import Refusal
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.entries import by_player
from scorekeep.notation.values import read_note, read_points
from scorekeep.referee.changes import Draft
from scorekeep.referee.ledger import Ledger

T = TypeVar("T")


def read_draft(
    ledger: Ledger,
    cards: Mapping[str, str | Entry] | None = None,
    points: Mapping[str, object] | None = None,
    adjust: Mapping[str, object] | None = None,
    dealer: str | None = None,
    note: str | None = None,
    stalled: bool | None = None,
    misdeal: bool | None = None,
) -> Draft:
    def by_name(typed: Mapping[str, Any] | None, read: Callable[[Any], T]) -> dict[str, T]:
        pairs = ((name, read(value)) for name, value in (typed or {}).items())
        return by_player(pairs, ledger.players)

    player = None if dealer is None else find_player(dealer, ledger.players)
    entries, warnings = by_name(cards, lambda entry: entry), []
    for name, text in entries.items():
        if not isinstance(text, Entry):
            reader = CardReader(ledger.game)
            try:
                entries[name] = reader.entry(text)
            except Refusal as refusal:  # the referee reports it, with the other players' faults
                entries[name] = Unreadable(text, refusal.problems)
            warnings += [warning.of(name) for warning in reader.warnings]
    values = entries, by_name(points, read_points), by_name(adjust, read_points)
    return Draft(*values, player, note and read_note(note), stalled, misdeal, tuple(warnings))
