"""Who pays whom, once many games are added up."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Decimal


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
