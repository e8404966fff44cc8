"""The record of payments. One that is undone stays in it, so that a copy cannot bring it back."""

import os
from collections.abc import Mapping
from decimal import Decimal
from functools import partial

from scorekeep.league.debts import Paid
from scorekeep.model import limits
from scorekeep.model.english import quoted
from scorekeep.model.names import clean_name, folded
from scorekeep.model.problems import Faults, Refusal, unreadable
from scorekeep.notation.values import read_amount
from scorekeep.records.record_file import (
    Record,
    RecordFile,
    known_keys,
    needed_keys,
    read_id,
    read_time,
    with_keys,
    with_tables,
)
from scorekeep.records.together import Rewrite
from scorekeep.referee.steps import Kind
from scorekeep.storage.atomic import check_writable
from scorekeep.storage.reader import as_flag, as_tables, as_text
from scorekeep.storage.record_names import PAYMENTS
from scorekeep.storage.syntax import Table, parse_toml
from scorekeep.storage.text import decode

Payments = tuple[Paid, ...]  # in the order that they were recorded
_NEEDED = ("id", "time", "payer", "payee", "amount")
_OTHERS = ("undone", "night", "night_amount", "note")
_KEYS = (*_NEEDED, *_OTHERS)
_with_tables = partial(with_tables, "payments")
_with_keys = partial(with_keys, "payments")


def check_two_people(payer: str, payee: str) -> None:
    if folded(payer) == folded(payee):
        cause = f"{payer} would be both the payer and the payee."
        raise unreadable("repeated-name", cause, "A payment is between two people.")


def id_for(given: str | None) -> str:
    """A phone gives a payment its id, so that one that is sent twice counts once."""
    return os.urandom(8).hex() if given is None else read_id(given)


def with_id(payments: Payments, payment_id: str) -> Paid | None:
    return next((each for each in payments if each.id == payment_id), None)


def _read(top: Table) -> Payments:
    payments: dict[str, Paid] = {}
    faults = Faults()
    for number, table in enumerate(as_tables("payments", top.get("payments", [])), start=1):
        try:
            payment = _payment(table)
            if payment.id in payments:
                cause = f"An earlier payment has the id {quoted(payment.id)} too."
                remedy = "If this is a copy, delete it. If not, give it an id of its own."
                raise unreadable("repeated-id", cause, remedy)
            payments[payment.id] = payment
        except Refusal as refusal:
            faults += refusal.at(part=f"payment {number}").problems
            if len(faults) >= limits.PROBLEMS:
                break
    faults.refuse()
    return tuple(payments.values())


def _payment(table: Table) -> Paid:
    keys = needed_keys(table, "payment", _NEEDED, _OTHERS)
    payer, payee = (clean_name(as_text(keys[key])) for key in ("payer", "payee"))
    check_two_people(payer, payee)
    amount = read_amount(keys["amount"])
    undone = as_flag(keys.get("undone", False))
    night = read_id(keys["night"]) if "night" in keys else ""
    part = read_amount(keys["night_amount"]) if "night_amount" in keys else None
    if part and part > amount:
        cause = "Its night_amount is more than its amount."
        raise unreadable("bad-value", cause, "Leave it out if all of it was for the night.")
    time = read_time(keys["time"])
    return Paid(
        id=read_id(keys["id"]),
        time=time,
        payer=payer,
        payee=payee,
        amount=amount,
        undone=undone,
        night=night,
        night_amount=part,
    )


FILE = RecordFile(PAYMENTS, 1, ["payments"], _read)


def add(record: Record[Payments], payment: Paid) -> None:
    FILE.save(record, partial(_with_tables, [_fields(payment)]), (*record.value, payment))


def mark_undone(record: Record[Payments], payment: Paid) -> None:
    changes = {record.value.index(payment): {"undone": True}}
    FILE.save(record, partial(_with_keys, changes), _changed(record.value, changes))


def merge(record: Record[Payments], merged: Payments, source: bytes) -> None:
    """`merged` starts with the record's own. The rest are from `source`, and keep their notes."""
    changes: dict[int, Table] = {}
    for index, (old, new) in enumerate(zip(record.value, merged, strict=False)):
        before = _fields(old)
        changed = {key: value for key, value in _fields(new).items() if before.get(key) != value}
        if changed:
            changes[index] = changed
    notes = _notes_in(source)
    added = [_fields(each) | notes[each.id] for each in merged[len(record.value) :]]

    def edit(text: str) -> str:
        return _with_tables(added, _with_keys(changes, text) if changes else text)

    FILE.save(record, edit, merged)


def _notes_in(source: bytes) -> dict[str, Table]:
    """By each payment's id, the keys that are its owner's."""
    top = known_keys(parse_toml(decode(source).text), ["format", "payments"])
    notes: dict[str, Table] = {}
    for table in as_tables("payments", top["payments"]):
        keys = known_keys(table, _KEYS)
        notes[read_id(keys["id"])] = {key: keys[key] for key in ("note", "extra") if key in keys}
    return notes


def renaming(old: str, new: str) -> Rewrite | None:
    """None if no payment has that name."""
    record = FILE.read()
    changes: dict[int, Table] = {}
    for index, payment in enumerate(record.value):
        for key, other in (("payer", payment.payee), ("payee", payment.payer)):
            if folded(getattr(payment, key)) == folded(old):
                changes[index] = {key: clean_name(new)}
                if folded(other) == folded(new):
                    cause = f"This is between {old} and {other}, so they cannot be one person."
                    remedy = "Choose another name, or take the payment out in an editor."
                    refusal = unreadable("repeated-name", cause, remedy)
                    raise refusal.at(file=str(FILE.path), part=f"payment {index + 1}")
    if not changes:
        return None
    check_writable(FILE.path)
    label = Kind.RENAMING.label(f"{old} to {new}")
    return record.rewrite(label, partial(_with_keys, changes), _changed(record.value, changes))


def _changed(payments: Payments, changes: Mapping[int, Table]) -> Payments:
    return tuple(each._replace(**changes.get(index, {})) for index, each in enumerate(payments))


def _fields(payment: Paid) -> Table:
    fields = {key: value for key, value in payment._asdict().items() if value}
    for key, value in fields.items():
        if isinstance(value, Decimal) and value.as_tuple().exponent == 0:
            fields[key] = int(value)  # or it would be written as 9.0
    return fields
