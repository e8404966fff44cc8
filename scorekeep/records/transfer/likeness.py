"""Whether two ledgers are versions of one game."""

from collections import Counter
from dataclasses import replace

from scorekeep.model.melds import Entry
from scorekeep.referee.ledger import Ledger


def moment_of(ledger: Ledger) -> str:
    """It outlasts any renaming or correction. A typed or imported ledger has none."""
    if ledger.time and ledger.time.microsecond:
        return f"{ledger.game.name} {ledger.date} {ledger.time}"
    return ""


def goes_on_from(later: Ledger, earlier: Ledger) -> bool:
    """Whether it is the earlier one with more rounds, and no other change."""
    count = len(earlier.rounds)
    start = replace(later, rounds=later.rounds[:count], ended=False)
    return len(later.rounds) > count and start == earlier


def share_most_entries(one: Ledger, other: Ledger) -> bool:
    return shared_part(one, other) > 0.5


def shared_part(one: Ledger, other: Ledger) -> float:
    """Of the shorter game's entries, whoever made them, since a player may have been renamed."""
    fewer, more = sorted((_entries(one), _entries(other)), key=Counter.total)
    return (fewer & more).total() / fewer.total() if fewer else 1


def _entries(ledger: Ledger) -> Counter[str | int]:
    entries: Counter[str | int] = Counter()
    for round_ in ledger.rounds:
        cards = (round_.cards or {}).values()
        entries.update(each.ascii for each in cards if isinstance(each, Entry))
        entries.update(filter(None, round_.points.values()))
    return entries
