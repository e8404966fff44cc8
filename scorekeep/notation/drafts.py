"""What someone has said about a round, to values."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from scorekeep.model.melds import Entry, Unreadable
from scorekeep.model.names import find_player
from scorekeep.model.problems import Refusal
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.entries import by_player
from scorekeep.notation.values import read_marks, read_note, read_round_number, read_sum
from scorekeep.referee.changes import Draft, unlikely_points
from scorekeep.referee.ledger import Ledger

T = TypeVar("T")


def read_draft(
    ledger: Ledger,
    cards: Mapping[str, str | Entry] | None = None,
    points: Mapping[str, int | str] | None = None,
    *,
    marks: Mapping[str, str | Sequence[str]] | None = None,
    adjust: Mapping[str, int | str] | None = None,
    dealer: str | None = None,
    note: str | None = None,
    stalled: bool | None = None,
    misdeal: bool | None = None,
) -> Draft:
    def by_name(typed: Mapping[str, Any] | None, read: Callable[[Any], T]) -> dict[str, T]:
        return by_player(
            ((name, read(value)) for name, value in (typed or {}).items()), ledger.players
        )

    by_player([*(cards or {}).items(), *(points or {}).items()], ledger.players)  # nobody has both
    entries, warnings = by_name(cards, lambda entry: entry), []
    for name, text in entries.items():
        if not isinstance(text, Entry):
            reader = CardReader(ledger.game)
            try:
                entries[name] = reader.entry(str(text))
            except Refusal as refusal:  # the referee reports it, with the other players' faults
                entries[name] = Unreadable(text, refusal.problems)
            warnings += [warning.of(name) for warning in reader.warnings]
    draft = Draft(
        entries,
        by_name(points, read_sum),
        by_name(marks, partial(read_marks, known=ledger.game.marks)),
        by_name(adjust, read_sum),
        None if dealer is None else find_player(dealer, ledger.players),
        note and read_note(note),
        stalled,
        misdeal,
    )
    return draft._replace(warnings=(*warnings, *unlikely_points(ledger.game, draft)))


def find_round(typed: int | str, ledger: Ledger) -> int:
    """The number of a round that the ledger has."""
    ledger.round(number := read_round_number(typed, len(ledger.rounds)))
    return number
