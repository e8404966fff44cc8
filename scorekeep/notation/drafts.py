"""What someone has said about a round, to values."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar, Unpack

from scorekeep.model.melds import Entry, Unreadable
from scorekeep.model.names import find_player
from scorekeep.model.problems import Refusal
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.entries import by_player
from scorekeep.notation.values import read_note, read_round_number, read_sum, read_typed_marks
from scorekeep.referee.changes import Draft, Options, RoundOptions, TypedOptions, unlikely_points
from scorekeep.referee.ledger import Ledger

T = TypeVar("T")


def read_draft(
    ledger: Ledger,
    cards: Mapping[str, str | Entry] | None = None,
    points: Mapping[str, int | str] | None = None,
    **typed: Unpack[TypedOptions],
) -> Draft:
    if unknown := typed.keys() - RoundOptions.__annotations__.keys():
        raise TypeError(f"{unknown.pop()!r} is not an option of a round")

    cards = cards if cards else {}
    points = points if points else {}

    def by_name(texts: Mapping[str, Any] | None, read: Callable[[Any], T]) -> dict[str, T]:
        if not texts:
            return {}
        return by_player(((name, read(text)) for name, text in texts.items()), ledger.players)

    by_player([*cards.items(), *points.items()], ledger.players)  # nobody has both
    entries: dict[str, Entry | Unreadable] = {}
    warnings = []
    for name, text in by_player(cards.items(), ledger.players).items():
        if isinstance(text, Entry):
            entries[name] = text
        else:
            reader = CardReader(ledger.game, misdeal=bool(typed.get("misdeal")))
            try:
                entries[name] = reader.entry(str(text))
            except Refusal as refusal:  # the referee reports it, with the other players' faults
                entries[name] = Unreadable(text, refusal.problems)
            warnings += [warning.of(name) for warning in reader.warnings]
    dealer, note = typed.get("dealer"), typed.get("note")
    options: Options = {
        **typed,
        "marks": by_name(typed.get("marks"), partial(read_typed_marks, known=ledger.game.marks)),
        "adjust": by_name(typed.get("adjust"), read_sum),
        "dealer": None if dealer is None else find_player(dealer, ledger.players),
        "note": read_note(note) if note else note,
    }
    draft = Draft(entries, by_name(points, read_sum), options)
    return draft._replace(warnings=(*warnings, *unlikely_points(ledger.game, draft)))


def find_round(typed: int | str, ledger: Ledger) -> int:
    """The number of a round that the ledger has."""
    number = read_round_number(typed, len(ledger.rounds))
    ledger.round(number)  # refuses a round that is not there
    return number
