"""payments.toml. A payment that is undone stays in it, so that a copy cannot bring it back."""

from decimal import Decimal

from scorekeep.league.payments import Paid, Payment
from scorekeep.model.names import clean_name, folded
from scorekeep.model.problems import unreadable
from scorekeep.notation.values import read_amount
from scorekeep.records.record_file import EntryFormat, RecordFormat
from scorekeep.storage.digests import digest_of
from scorekeep.storage.reader import as_flag, as_tables, as_text
from scorekeep.storage.record_keys import needed_keys, read_id, read_time
from scorekeep.storage.syntax import Table

_TERMS = ("payer", "payee", "amount")


def check_two_people(payer: str, payee: str) -> None:
    if folded(payer) == folded(payee):
        cause = f"{payer} would be both the payer and the payee."
        raise unreadable("repeated-name", cause, "A payment is between two people.")


def hash_of(terms: Payment) -> str:
    return digest_of(terms.payer, terms.payee, f"{terms.amount:.4f}", length=8)


def _read(keys: Table, order: int) -> Paid:
    payer, payee, amount = _terms(keys)
    part = read_amount(keys["night_amount"]) if "night_amount" in keys else None
    if part and part > amount:
        cause = "Its night_amount is more than its amount."
        raise unreadable("bad-value", cause, "Leave it out if all of it was for the night.")
    others = as_tables("payments.other_versions", keys.get("other_versions", []))
    return Paid(
        id=read_id(keys["id"]),
        time=read_time(keys["time"]),
        payer=payer,
        payee=payee,
        amount=amount,
        undone=as_flag(keys.get("undone", False)),
        night=read_id(keys["night"]) if "night" in keys else "",
        night_amount=part,
        order=order,
        in_full=as_flag(keys.get("in_full", False)),
        games=tuple(as_text(keys.get("games", "")).split()),
        apart_from=tuple(as_text(keys.get("apart_from", "")).split()),
        hash=as_text(keys.get("hash", "")),
        other_versions=tuple(_terms(needed_keys(each, "version", _TERMS, ())) for each in others),
    )


def _terms(keys: Table) -> Payment:
    payer, payee = (clean_name(as_text(keys[key])) for key in ("payer", "payee"))
    check_two_people(payer, payee)
    return Payment(payer, payee, read_amount(keys["amount"]))


def _fields(payment: Paid) -> Table:
    fields = payment._asdict() | {
        "games": " ".join(payment.games),
        "apart_from": " ".join(payment.apart_from),
        "other_versions": [_as_written(each._asdict()) for each in payment.other_versions],
    }
    return _as_written(fields)


def _as_written(fields: Table) -> Table:
    written = {key: value for key, value in fields.items() if value}
    for key, value in written.items():
        if isinstance(value, Decimal) and value.as_tuple().exponent == 0:
            written[key] = int(value)  # or it would be written as 9.0
    return written


def _merge(one: Paid, other: Paid) -> Paid:
    """An edit by hand replaces the payment as it was recorded. Two such edits are both kept."""
    recorded = max(one.hash, other.hash)
    versions = {one.terms, other.terms, *one.other_versions, *other.other_versions}
    edited = [each for each in versions if hash_of(each) != recorded]
    terms, *other_versions = sorted(edited or versions)
    payment = other if other.terms == terms and one.terms != terms else one
    return payment._replace(
        **terms._asdict(),
        time=min(one.time, other.time),
        undone=one.undone or other.undone,
        order=min(one.order, other.order),
        apart_from=tuple(sorted({*one.apart_from, *other.apart_from})),
        hash=recorded,
        other_versions=tuple(other_versions),
    )


_NEEDED = ("id", "time", *_TERMS)
_OTHERS = (
    *("undone", "night", "night_amount"),
    *("in_full", "games", "apart_from", "hash", "other_versions"),
)
_PAYMENTS = EntryFormat("payments", "payment", Paid, _NEEDED, _OTHERS, _read, _fields, _merge)
PAYMENTS: RecordFormat[Paid] = RecordFormat("payments", 2, [_PAYMENTS])
