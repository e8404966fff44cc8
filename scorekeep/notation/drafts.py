"""What someone has said about a round, to values."""

from collections.abc import Mapping
from typing import TypeVar

from scorekeep.model.melds import Entry
from scorekeep.model.names import find_player
from scorekeep.notation.entries import by_player
from scorekeep.notation.melds import entry_or_unreadable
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
    def by_name(typed: Mapping[str, T] | None) -> dict[str, T]:
        return by_player((typed or {}).items(), ledger.players)

    return Draft(
        {
            name: entry if isinstance(entry, Entry) else entry_or_unreadable(entry, ledger.game)
            for name, entry in by_name(cards).items()
        },
        {name: read_points(value) for name, value in by_name(points).items()},
        {name: read_points(value) for name, value in by_name(adjust).items()},
        None if dealer is None else find_player(dealer, ledger.players),
        None if note is None else read_note(note),
        stalled,
        misdeal,
    )
