"""What the saved games leave owing, and the payments made. Every front end asks here."""

import datetime
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from scorekeep.league import repeats
from scorekeep.league.debts import (
    Accounts,
    debt_changed,
    owes,
    people_in,
    still_owed,
    was_paid,
    was_paid_on,
)
from scorekeep.league.night import Night
from scorekeep.league.payments import Paid, Payment, find_debt, pair_of
from scorekeep.league.people import People
from scorekeep.model.names import find_player
from scorekeep.model.problems import Action, Problem, illegal, unreadable
from scorekeep.notation.values import read_amount
from scorekeep.records.catalog import Catalog
from scorekeep.records.disagreements import disagreements
from scorekeep.records.folder import GamesFolder
from scorekeep.records.payments_file import PAYMENTS, check_two_people, hash_of
from scorekeep.storage.digests import random_name
from scorekeep.storage.last_reading import LastReading
from scorekeep.storage.record_keys import read_id

_MOST_TOLD = 6  # debts in one message


class Receipt(NamedTuple):
    payment: Paid
    warnings: tuple[Problem, ...] = ()


class Bookkeeper:
    def __init__(self, folder: GamesFolder) -> None:
        self._folder = folder
        self._last: LastReading[Accounts] = LastReading()

    def look(self) -> Accounts:
        catalog = self._folder.catalog()
        stored = self._folder.record(PAYMENTS).entries
        return self._last.of((catalog, stored), lambda: self._accounts(catalog, stored))

    def pay(
        self,
        payer: str,
        payee: str,
        amount: Decimal | int | str | None = None,
        *,
        night: Night | None = None,
        seen: str | None = None,
        payment_id: str | None = None,
    ) -> Receipt:
        """With no amount, it is all of the debt: the night's, if it has one between these two.

        `seen` is the token of the debt that is meant. A phone gives the payment its id, so that
        one that is sent twice counts once.
        """
        given = None if amount is None else read_amount(amount)
        new_id = random_name(16) if payment_id is None else read_id(payment_id)
        self.look()  # the slow first reading keeps no other writer waiting
        with self._folder.changing():
            accounts = self.look()
            if earlier := next((each for each in accounts.recorded if each.id == new_id), None):
                return Receipt(earlier)
            if seen is None:
                payer, payee = _person(payer, accounts), _person(payee, accounts)
                check_two_people(payer, payee)
            in_all = find_debt(accounts.owed, payer, payee)
            debt, token, night_id = in_all, in_all and accounts.token(in_all), ""
            tonights = find_debt(night.payments, payer, payee) if night and night.id else None
            if night and tonights and tonights.left:
                debt = Payment(tonights.payer, tonights.payee, tonights.left)
                token, night_id = accounts.token(debt, night.id), night.id
            if seen not in (None, token):
                raise debt_changed()
            if given is None and not debt:
                cause = f"{payer} owes {payee} nothing. {_what_is_owed(accounts, payer, payee)}"
                raise illegal("no-debt", cause, "Name the payer first, or give an amount.")
            debt = debt or Payment(payer, payee, Decimal(0))
            due = max(debt.amount, in_all.amount) if in_all else debt.amount
            paying = debt._replace(amount=given or read_amount(debt.amount))
            payment = self._record(new_id, paying, debt.amount, due, night_id, accounts)
        return Receipt(payment, (_too_much(payment, due),) if payment.amount > due else ())

    def undo(self, payment_id: str | None = None) -> Paid:
        """Take back this payment, or else the latest, and any other record of the same one."""
        with self._folder.changing():
            record = self._folder.record(PAYMENTS)
            recorded = self.look().recorded
            if payment_id is None:
                found = [each for each in recorded if not each.undone]
            else:
                found = [each for each in recorded if each.id == payment_id]
            if not found:
                cause = (
                    "There is no such payment." if payment_id else "There is no payment to undo."
                )
                raise illegal("nothing-to-undo", cause, "Look at the list of payments.")
            payment = found[-1]
            same = [each for each in recorded if each is payment or repeats.are_one(each, payment)]
            if not payment.undone:
                record.save(record.by_id[each.id]._replace(undone=True) for each in same)
            return payment._replace(undone=True)

    def keep(self, payment_id: str) -> Paid:
        """Say that a payment which may have repeated another is one of its own."""
        with self._folder.changing():
            accounts = self.look()
            pairs = repeats.doubtful(accounts.results, accounts.counted)
            ids = {each.id for pair in pairs for each in pair if payment_id in (p.id for p in pair)}
            payment = next((each for each in accounts.counted if each.id == payment_id), None)
            if not payment:
                cause = "There is no such payment."
                raise illegal("no-payment", cause, "Look at the list of payments.")
            record = self._folder.record(PAYMENTS)
            if others := tuple(ids - {payment_id}):
                record.save([record.by_id[payment_id]._replace(apart_from=others)])
            return payment

    def _record(
        self,
        new_id: str,
        terms: Payment,
        debt: Decimal,
        due: Decimal,
        night: str,
        accounts: Accounts,
    ) -> Paid:
        record = self._folder.record(PAYMENTS)
        now = datetime.datetime.now().replace(microsecond=0)
        payment = Paid(
            new_id,
            now,
            *terms,
            night=night,
            night_amount=read_amount(debt) if night and terms.amount > debt else None,
            order=record.next_order,
            in_full=terms.amount in (debt, due),
            hash=hash_of(terms),
        )
        payment = repeats.with_its_debt(payment, accounts.results, accounts.recorded)
        record.save([payment])
        return payment

    def _accounts(self, catalog: Catalog, stored: Sequence[Paid]) -> Accounts:
        results = catalog.results
        recorded = [_under_present_names(each, catalog.people) for each in stored]
        # A renaming that was brought may have made the payer and the payee one person.
        counted = [each for each in repeats.each_once(recorded) if len(set(pair_of(each))) == 2]
        warnings = [
            *(each.problem for each in disagreements(self._folder, catalog)),
            *catalog.doubts(),
            *(_may_be_a_repeat(*pair) for pair in repeats.doubtful(results, counted)),
            *_edited_in_two_ways(counted),
        ]
        return Accounts(
            results=results,
            recorded=recorded,
            counted=counted,
            owed=still_owed(results, counted),
            people=list(people_in(results, counted).values()),
            skipped=catalog.skipped,
            warnings=warnings,
        )


def _under_present_names(payment: Paid, people: People) -> Paid:
    def called(terms: Payment) -> Payment:
        return Payment(people.name_for(terms.payer), people.name_for(terms.payee), terms.amount)

    if not people:
        return payment
    terms = called(payment.terms)
    others = tuple(each for each in map(called, payment.other_versions) if each != terms)
    return payment._replace(payer=terms.payer, payee=terms.payee, other_versions=others)


def _person(typed: str, accounts: Accounts) -> str:
    if not accounts.people:
        cause = "The games folder holds no game, so nobody owes anything."
        raise unreadable("unknown-player", cause, "Only the games in that folder are counted.")
    return find_player(typed, accounts.people)


def _what_is_owed(accounts: Accounts, *players: str) -> str:
    debts = accounts.among(players) or accounts.owed
    return " ".join(map(owes, debts[:_MOST_TOLD])) or "Nobody owes anything."


def _too_much(payment: Paid, due: Decimal) -> Problem:
    cause = f"{payment.payer} owed {payment.payee} {due or 'nothing'}, and paid {payment.amount}."
    action = Action("command", "paid", ("--undo",), "If that is a mistake")
    return Problem("overpaid", cause, "The difference counts in what is owed.", action)


def _may_be_a_repeat(first: Paid, second: Paid) -> Problem:
    cause = f"{was_paid_on(first)} {was_paid_on(second)} That may be one payment, recorded twice."
    keep = Action("command", "paid", ("--keep", "--id", second.id), "If they are two")
    undo = Action("command", "paid", ("--undo", "--id", second.id), "If it is one", also=keep)
    return Problem(
        "paid-twice", cause, "Both are counted.", undo, players=(first.payer, first.payee)
    )


def _edited_in_two_ways(payments: Sequence[Paid]) -> Iterator[Problem]:
    for payment in (each for each in payments if each.other_versions):
        others = " ".join(map(was_paid, payment.other_versions))
        cause = f"{was_paid_on(payment)} Another copy of that payment says: {others}"
        when = "To settle it, record the right one afresh. To take this one back"
        action = Action("command", "paid", ("--undo", "--id", payment.id), when)
        yield Problem("payment-differs", cause, "The first is counted.", action)


def payment_in_doubt(problem: Problem) -> str:
    """The id of the payment that a warning is about; empty if it is about none."""
    match problem.action:
        case Action(name="paid", value=(_, "--id", str(payment_id))):
            return payment_id
    return ""
