"""Brought payments, which are told apart by their ids. One that is undone anywhere is undone."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from scorekeep.league.debts import Paid, overpayments, was_paid
from scorekeep.model.problems import Action, Problem, Refusal, unreadable
from scorekeep.records import payments_file
from scorekeep.records.archive import read_archive
from scorekeep.records.folder import saved_games
from scorekeep.records.record_file import Record
from scorekeep.records.transfer.aside import OTHER_PAYMENTS, set_aside
from scorekeep.records.transfer.lineage import Lineage, version_of_text
from scorekeep.records.transfer.parcel import Item
from scorekeep.records.transfer.report import Report, SetAside
from scorekeep.storage.record_names import PAYMENTS

_LONGEST_COMMENT = 65_535  # in a zip


def note_payments(payments: Iterable[Paid], lineages: dict[str, Lineage]) -> None:
    for payment in payments:
        lineages.setdefault(payment.id, Lineage()).note(_version(payment))


def comment_for(lineages: dict[str, Lineage]) -> str:
    """Only a payment that has changed needs its line."""
    changed = {key: each.line for key, each in lineages.items() if len(each.line) > 1}
    comment = json.dumps(changed)
    return comment if len(comment) <= _LONGEST_COMMENT else ""


def bring_payments(item: Item, lineages: dict[str, Lineage], report: Report) -> set[str]:
    """Gives the ids of those that were added."""
    brought = payments_file.FILE.parse(item.data)
    lines = _lines_in(item.comment)
    with _our_payments() as record:
        note_payments(record.value, lineages)
        ours = {each.id: each for each in record.value}
        merged = dict(ours)
        agreed = []
        disputed = []
        for theirs in brought:
            if theirs.id not in lineages:
                merged[theirs.id] = theirs
                agreed.append(theirs)
            elif mine := ours.get(theirs.id):  # or else it was taken out here, in an editor
                lineage = lineages[theirs.id]
                version = _version(theirs)
                verdict = lineage.judge(version, lines.get(theirs.id, ()))
                if verdict in ("same", "newer"):
                    agreed.append(theirs)
                elif verdict == "both" and not lineage.was_told(version):
                    disputed.append(theirs)
                winner = theirs if verdict == "newer" else mine
                merged[theirs.id] = winner._replace(undone=mine.undone or theirs.undone)
        if merged != ours:
            payments_file.merge(record, tuple(merged.values()), item.data)
    for each in agreed:
        lineages.setdefault(each.id, Lineage()).agree(_version(each), lines.get(each.id, ()))
    for each in brought:
        _count(ours.get(each.id), merged.get(each.id), report)
    if disputed:
        report.set_aside.append(SetAside(PAYMENTS, set_aside("", item.data, OTHER_PAYMENTS)))
    for each in disputed:
        lineages[each.id].tell(_version(each), lines.get(each.id, ()))
    return merged.keys() - ours.keys()


def overpaid_by(added: set[str]) -> list[Problem]:
    """A debt that was marked in both places has two ids, so only the user can tell."""
    results = read_archive(saved_games()).results
    payments = payments_file.FILE.read().value
    known = set(overpayments(results, (each for each in payments if each.id not in added)))
    return [_overpaid(each) for each in overpayments(results, payments) if each not in known]


def _overpaid(payment: Paid) -> Problem:
    cause = f"On {payment.time:%Y-%m-%d}, {was_paid(payment)} That is more than was owed."
    remedy = "If it was marked as paid in both places, it now counts twice."
    action = Action("command", "paid", ("--undo", "--id", payment.id), "To take it back")
    return Problem("overpaid", cause, remedy, action, players=(payment.payer, payment.payee))


@contextmanager
def _our_payments() -> Iterator[Record[payments_file.Payments]]:
    """A fault in ours must not read as a fault in the file that is brought."""
    try:
        with payments_file.FILE.opened() as record:
            yield record
    except Refusal as refusal:
        first = refusal.problems[0]
        cause = f"The {PAYMENTS} that is already here cannot be added to. {first.cause}"
        raise unreadable(first.code, cause, first.remedy) from None


def _count(before: Paid | None, after: Paid | None, report: Report) -> None:
    counted_before = before is not None and not before.undone
    if not after or (after.undone and not counted_before):
        return  # it counts for nothing, and never did here
    if not before:
        report.payments_added += 1
    elif after.undone:
        report.payments_undone += 1
    elif after != before:
        report.payments_updated += 1
    else:
        report.payments_already_there += 1


def _version(payment: Paid) -> str:
    facts = str(payment.time), payment.payer, payment.payee, f"{payment.amount:.4f}"
    return version_of_text(json.dumps(facts))


def _lines_in(comment: str) -> dict[str, list[str]]:
    try:
        return {key: list(map(str, line)) for key, line in json.loads(comment).items()}
    except (AttributeError, RecursionError, TypeError, ValueError):  # another program's comment
        return {}
