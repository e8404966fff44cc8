"""Which of an entry's readings to take. This is the one place that chooses among them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from scorekeep.games.game import Game
from scorekeep.model.cards import written
from scorekeep.model.english import listed, quoted
from scorekeep.model.melds import Entry, are_legal
from scorekeep.model.problems import NOT_UNDERSTOOD, Faults, Refusal, unreadable
from scorekeep.notation.cutting import outcome
from scorekeep.referee.rulings import entry_faults

_MOST_NAMED = 4
Outcome = Callable[[Entry], object]  # readings with the same outcome need not be told apart


def likeliest(game: Game, entries: list[Entry], *, may_miscount: bool = False) -> list[Entry]:
    """A legal entry for each outcome. If none is legal, the first, so that its fault is told.

    Those with too many cards are left out, unless they are all that there is.
    """
    if len(entries) == 1:
        return entries
    legal = list(filter(partial(is_legal, game), entries))
    if not legal:
        return entries[:1]
    counted = [entry for entry in legal if may_miscount or not game.too_many_cards(entry)]
    return distinct(counted or legal, partial(outcome, game))


def is_legal(game: Game, entry: Entry) -> bool:
    return are_legal(entry.melds) and not entry_faults(game, entry, misdeal=True)


def distinct(entries: Iterable[Entry], result: Outcome) -> list[Entry]:
    """Of the entries that come to the same, the one with fewest melds."""
    return first_of_each(sorted(entries, key=lambda entry: len(entry.melds)), result)


def first_of_each(entries: Iterable[Entry], result: Outcome) -> list[Entry]:
    first_with: dict[object, Entry] = {}
    for entry in entries:
        first_with.setdefault(result(entry), entry)
    return list(first_with.values())


def refuse_if_unclear(entry: Entry) -> None:
    """Some faults, such as a run with no suit, are in the typing and not in the play."""
    faults = (meld.fault for meld in entry.melds if meld.fault)
    Faults(fault for fault in faults if fault.status == NOT_UNDERSTOOD).refuse()


def the_only(game: Game, text: str, readings: Sequence[Entry]) -> Entry:
    if len(readings) > 1:
        raise two_readings(game, text, readings)
    return readings[0]


def two_readings(game: Game, text: str, readings: Sequence[Entry]) -> Refusal:
    cause = f"{quoted(text.strip())} can be read in {len(readings)} ways that score differently."
    return unreadable("two-readings", cause, f"Type {either(readings, partial(with_score, game))}.")


def either(readings: Sequence[Entry], worded: Callable[[Entry], str]) -> str:
    return listed(map(worded, readings[:_MOST_NAMED]), "or")


def with_score(game: Game, entry: Entry) -> str:
    return f'"{compact(entry)}" for {game.score(entry).total}'


def compact(entry: Entry) -> str:
    """The entry in a form that can be read only one way."""
    melds = ", ".join(written(meld.cards).replace(" ", "") for meld in entry.melds)
    return f"{melds} / {written(entry.hand)}".lstrip() if entry.hand else melds
