"""Who pays whom, once many games are added up."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple, Protocol, TypeVar

from scorekeep.model.names import folded


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Decimal


class Between(Protocol):
    """A debt or a payment."""

    @property
    def payer(self) -> str: ...

    @property
    def payee(self) -> str: ...


_Debt = TypeVar("_Debt", bound=Between)


def find_debt(debts: Iterable[_Debt], payer: str, payee: str) -> _Debt | None:
    wanted = folded(payer), folded(payee)
    return next((d for d in debts if (folded(d.payer), folded(d.payee)) == wanted), None)


def settle(balances: Mapping[str, Decimal]) -> list[Payment]:
    """Each payment clears someone, and the last clears two: one payment fewer than players."""
    owed = {name: amount for name, amount in balances.items() if amount}
    payments = []
    while owed:
        payer = min(owed, key=owed.__getitem__)
        debt = -owed[payer]
        owed_just_that = [name for name in owed if owed[name] == debt]
        payee = owed_just_that[0] if owed_just_that else max(owed, key=owed.__getitem__)
        amount = min(debt, owed[payee])
        payments.append(Payment(payer, payee, amount))
        owed[payer] += amount
        owed[payee] -= amount
        owed = {name: left for name, left in owed.items() if left}
    return payments
