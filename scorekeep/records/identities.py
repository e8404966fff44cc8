"""A ledger's identity: as it states it, or worked out from what it holds.

Every device must work out the same, in every release, so nothing that is hashed here may change.
"""

import datetime
from collections.abc import Iterator, Mapping

from scorekeep.model.names import folded
from scorekeep.referee.identity import Identity
from scorekeep.referee.ledger import Ledger, Round
from scorekeep.storage.digests import digest_of, random_name

_ID_LENGTH = 16


def identity_of(ledger: Ledger) -> Identity:
    """Going by this ledger alone. Its folder may show it to be a game of its own."""
    *shorter, meaning = _meanings(ledger)
    stated = ledger.identity
    if not stated:
        return Identity(id_by_opening(ledger), (meaning,), tuple(shorter), meaning)
    if stated.meaning == meaning:
        return stated
    return stated.child(digest_of(stated.versions, meaning), meaning)  # it was edited by hand


def meaning_of(ledger: Ledger) -> str:
    """A hash of the game, with its names as written. Layout and comments are no part of it."""
    *_, meaning = _meanings(ledger)
    return meaning


def new_identity(ledger: Ledger) -> Identity:
    return Identity(random_name(_ID_LENGTH), (random_name(),), (), meaning_of(ledger))


def next_version(identity: Identity, meaning: str) -> Identity:
    return identity.child(random_name(), meaning)


def id_by_opening(ledger: Ledger) -> str:
    """For a ledger that states none. It goes by what playing on leaves as it is."""
    if ledger.time and ledger.time.microsecond:
        return made_id(ledger.game.name, ledger.date, ledger.time)
    first_round = [_entries(each) for each in ledger.rounds[:1]]
    players = list(map(folded, ledger.starters))
    return made_id(ledger.game.name, ledger.date, ledger.time, players, first_round)


def id_by_row(game: str, date: datetime.date | None, totals: Mapping[str, int], number: int) -> str:
    """For an imported game. `number` tells equal rows apart, and starts at 0."""
    return made_id(game, date, {folded(name): total for name, total in totals.items()}, number)


def made_id(*facts: object) -> str:
    return digest_of(*facts, length=_ID_LENGTH)


def _meanings(ledger: Ledger) -> Iterator[str]:
    """That of the game as it was started, and then after each thing that happened in it."""
    # An import's time of day only puts it in order, and two devices need not agree on it.
    time = None if ledger.imported else ledger.time
    facts = ledger.date, time, ledger.starters, ledger.first_dealer, ledger.totals_only
    meaning = digest_of(ledger.game.name, ledger.game.rules.house, ledger.imported, facts)
    yield meaning
    for event in _events(ledger):
        meaning = digest_of(meaning, event)
        yield meaning


def _events(ledger: Ledger) -> Iterator[object]:
    for deal in ledger.deals:
        for seating in ledger.seatings:
            if seating.from_round == deal.number:
                yield seating.players, dict(seating.head_start)
        if deal.number <= len(ledger.rounds):
            round_ = ledger.round(deal.number)
            extras = dict(round_.marks), dict(round_.adjust), round_.stalled, round_.misdeal
            yield deal.dealer, _entries(round_), dict(round_.scores), round_.note, extras
    if ledger.ended:
        yield "ended"


def _entries(round_: Round) -> object:
    cards = {name: entry.ascii for name, entry in (round_.cards or {}).items()}
    return cards, dict(round_.points)
