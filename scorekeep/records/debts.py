"""What the saved games leave owing, and the payments made. Every front end asks here."""

import datetime
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from scorekeep.league.debts import Paid, debt_changed, owes, people_in, still_owed
from scorekeep.league.payments import Payment, find_debt
from scorekeep.model.names import find_player, folded
from scorekeep.model.problems import Action, Problem, illegal, unreadable
from scorekeep.notation.values import read_amount
from scorekeep.records import payments_file
from scorekeep.records.archive import Archive, SavedGames, Scan
from scorekeep.records.folder import LastReading, saved_games, version_of
from scorekeep.records.history import digest

_MOST_TOLD = 6  # debts in one message


class Accounts(NamedTuple):
    owed: list[Payment]
    recorded: tuple[Paid, ...]  # in order, with those that were undone
    people: list[str]
    skipped: list[Problem]  # the worst fault of each ledger that could not be counted

    @property
    def paid(self) -> list[Paid]:
        """Latest first."""
        return [each for each in reversed(self.recorded) if not each.undone]

    def among(self, players: Iterable[str]) -> list[Payment]:
        """What any of these players still owes, or is owed."""
        names = set(map(folded, players))
        return [each for each in self.owed if names & {folded(each.payer), folded(each.payee)}]

    def token(self, debt: Payment) -> str:
        """Names the debt as seen. An equal one, after a payment or an undoing, has another."""
        payer, payee = folded(debt.payer), folded(debt.payee)
        between = [(each.id, each.undone) for each in self.recorded if each.pair == {payer, payee}]
        return digest(ascii((payer, payee, debt.amount.normalize(), between)).encode())


class Receipt(NamedTuple):
    payment: Paid
    warnings: tuple[Problem, ...] = ()


class Bookkeeper:
    """From one look to the next, it reads only the files that changed."""

    def __init__(self, scan: Scan = map) -> None:
        self._saved = SavedGames(scan)
        self._last: LastReading[Accounts] = LastReading()

    def look(self) -> Accounts:
        versions = {path: version_of(path) for path in saved_games()}

        def read() -> Accounts:
            recorded = payments_file.FILE.read().value
            return _accounts(self._saved.look(versions), recorded)

        return self._last.of((versions, version_of(payments_file.FILE.path)), read)

    def pay(
        self,
        payer: str,
        payee: str,
        amount: Decimal | int | str | None = None,
        *,
        seen: str | None = None,
        payment_id: str | None = None,
    ) -> Receipt:
        """With no amount, it is all that is owed. `seen` is the token of the debt that is meant."""
        given = None if amount is None else read_amount(amount)
        new_id = payments_file.id_for(payment_id)
        self.look()  # the slow first reading keeps no other writer waiting
        with payments_file.FILE.opened() as record:
            if earlier := payments_file.with_id(record.value, new_id):
                return Receipt(earlier)
            accounts = _accounts(self._saved.look(), record.value)
            if seen is not None:
                _check_still_owed(accounts, payer, payee, seen)
            payer, payee = person(payer, accounts), person(payee, accounts)
            payments_file.check_two_people(payer, payee)
            debt = find_debt(accounts.owed, payer, payee)
            due = debt.amount if debt else Decimal(0)
            if given is None and not debt:
                cause = f"{payer} owes {payee} nothing. {_what_is_owed(accounts, payer, payee)}"
                raise illegal("no-debt", cause, "Name the payer first, or give an amount.")
            now = datetime.datetime.now().replace(microsecond=0)
            payment = Paid(new_id, now, payer, payee, read_amount(due) if given is None else given)
            payments_file.add(record, payment)
        return receipt_for(payment, due)

    def undo(self, payment_id: str | None = None) -> Paid:
        """Take back this payment, or else the latest."""
        with payments_file.FILE.opened() as record:
            if payment_id is None:
                found = [each for each in record.value if not each.undone]
            else:
                found = [each for each in record.value if each.id == payment_id]
            if not found:
                cause = (
                    "There is no such payment." if payment_id else "There is no payment to undo."
                )
                raise illegal("nothing-to-undo", cause, "Look at the list of payments.")
            payment = found[-1]
            if not payment.undone:
                payments_file.mark_undone(record, payment)
            return payment._replace(undone=True)


def _accounts(archive: Archive, recorded: tuple[Paid, ...]) -> Accounts:
    people = list(people_in(archive.results, recorded).values())
    return Accounts(still_owed(archive.results, recorded), recorded, people, archive.skipped)


def _check_still_owed(accounts: Accounts, payer: str, payee: str, seen: str) -> None:
    debt = find_debt(accounts.owed, payer, payee)
    if not debt or accounts.token(debt) != seen:
        raise debt_changed()


def person(typed: str, accounts: Accounts) -> str:
    if not accounts.people:
        cause = "The games folder holds no game, so nobody owes anything."
        raise unreadable("unknown-player", cause, "Only the games in that folder are counted.")
    return find_player(typed, accounts.people)


def _what_is_owed(accounts: Accounts, *players: str) -> str:
    debts = accounts.among(players) or accounts.owed
    return " ".join(map(owes, debts[:_MOST_TOLD])) or "Nobody owes anything."


def receipt_for(payment: Paid, due: Decimal) -> Receipt:
    if payment.amount > due:
        return Receipt(payment, warnings=(_too_much(payment, due),))
    return Receipt(payment)


def _too_much(payment: Paid, due: Decimal) -> Problem:
    cause = f"{payment.payer} owed {payment.payee} {due or 'nothing'}, and paid {payment.amount}."
    action = Action("command", "paid", ("--undo",), "If that is a mistake")
    return Problem("overpaid", cause, "The difference counts in what is owed.", action)
