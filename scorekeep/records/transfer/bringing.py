"""Games and payments from another place, taken in so that nothing is doubled or lost."""

import re
from collections.abc import Iterable
from contextlib import suppress

from scorekeep.model.problems import Refusal
from scorekeep.records.new_games import starting_games
from scorekeep.records.transfer.games import bring_games
from scorekeep.records.transfer.matching import Arrival
from scorekeep.records.transfer.parcel import Item, opened
from scorekeep.records.transfer.payments import bring_payments, overpaid_by
from scorekeep.records.transfer.report import Report
from scorekeep.records.transfer.shelf import Copy, Shelf
from scorekeep.storage.record_names import NIGHTS, PAYMENTS, reads_as_record
from scorekeep.storage.text import decode

__all__ = ["Report", "bring"]

_VERSION = r"\b[0-9a-f]{12}\b"


def bring(files: Iterable[tuple[str, bytes]]) -> Report:
    """Each is the name and bytes of a zip, a ledger or a payments file.

    A bad file is in the report. Refusal is raised only if the games folder cannot be used at all.
    """
    report = Report()
    payments: set[str] = set()
    with starting_games():
        shelf = Shelf()
        shelf.add_deleted()
        shelf.save()  # a folder that cannot remember is found out before anything is changed
        try:
            for name, data in files:
                payments |= _bring_items(opened(name, data, report.problems), shelf, report)
        finally:
            # Last, so that a kill never leaves a game remembered that was not written.
            try:
                shelf.save()
            except Refusal as refusal:
                report.refuse("the record of what was brought", refusal)
    if payments:  # last, since their games may be in a later file
        with suppress(Refusal):  # they are brought, and that must still be told
            report.warnings += overpaid_by(payments)
    return report


def _bring_items(items: Iterable[Item], shelf: Shelf, report: Report) -> set[str]:
    """Gives the ids of the payments that were added."""
    arrivals = []
    payments: set[str] = set()
    for item in items:
        try:
            if _holds_payments(item):
                payments |= bring_payments(item, shelf.payments, report)
            elif not _holds_nights(item):
                copy = Copy.read(item.data, item.name)
                line = re.findall(_VERSION, item.comment)
                arrivals.append(Arrival(item.name, item.base_name, copy, line))
        except Refusal as refusal:
            report.refuse(item.name, refusal)
    bring_games(arrivals, shelf, report)
    return payments


def _holds_nights(item: Item) -> bool:
    """A club's nights stay where they were held. Their games and payments are brought."""
    has_the_name = item.base_name.lower().startswith(NIGHTS.removesuffix(".toml"))
    return has_the_name and reads_as_record(NIGHTS, decode(item.data).text)


def _holds_payments(item: Item) -> bool:
    """A download may have been given another name, such as payments (1).toml."""
    text = decode(item.data).text
    has_the_name = item.base_name.lower().startswith(PAYMENTS.removesuffix(".toml"))
    has_the_key = re.search(r"(?im)^\W*payments\W*(?:=|\]\])", text)
    return bool(has_the_name or has_the_key) and reads_as_record(PAYMENTS, text)
