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
        payee = max(owed, key=lambda name: (owed[name] == -owed[payer], owed[name]))
        payments.append(Payment(payer, payee, amount := min(-owed[payer], owed[payee])))
        owed[payer] += amount
        owed[payee] -= amount
        owed = {name: left for name, left in owed.items() if left}
    return payments
