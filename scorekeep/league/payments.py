"""Who pays whom, once many games are added up."""

import datetime
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple, Protocol, TypeVar

from scorekeep.model.names import folded


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Decimal


class Paid(NamedTuple):
    """Money that changed hands. The id tells a copy of it from an equal payment next week."""

    id: str
    time: datetime.datetime
    payer: str
    payee: str
    amount: Decimal
    undone: bool = False
    night: str = ""  # the id of the club night that it was made against
    night_amount: Decimal | None = None  # how much of it was for that night, if not all
    order: int = 0
    in_full: bool = False  # it was all of the debt
    games: tuple[str, ...] = ()  # the ids of the latest games that the debt came from
    apart_from: tuple[str, ...] = ()  # those of payments that it is known not to repeat
    hash: str = ""  # of its terms as they were recorded, which shows up an edit by hand
    other_versions: tuple[Payment, ...] = ()  # if it was edited in two ways

    @property
    def terms(self) -> Payment:
        return Payment(self.payer, self.payee, self.amount)

    @property
    def made_by(self) -> datetime.datetime:
        """The end of its second. One that was typed with only a date may be from any hour."""
        if self.time.time() == datetime.time.min:
            return datetime.datetime.combine(self.time, datetime.time.max)
        return self.time.replace(microsecond=999_999)

    @property
    def for_the_night(self) -> Decimal:
        if not self.night:
            return Decimal(0)
        return self.amount if self.night_amount is None else self.night_amount


class Between(Protocol):
    """A debt or a payment."""

    @property
    def payer(self) -> str: ...

    @property
    def payee(self) -> str: ...


Pair = tuple[str, str]  # the payer and the payee, folded
_Debt = TypeVar("_Debt", bound=Between)


def pair_of(payment: Between) -> Pair:
    return folded(payment.payer), folded(payment.payee)


def find_debt(debts: Iterable[_Debt], payer: str, payee: str) -> _Debt | None:
    return next((each for each in debts if pair_of(each) == (folded(payer), folded(payee))), None)


def settle(balances: Mapping[str, Decimal]) -> list[Payment]:
    """Each payment clears someone, and the last clears two: one payment fewer than players."""
    # By name, so that every device breaks a tie in the same way.
    owed = {name: balances[name] for name in sorted(balances, key=folded) if balances[name]}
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
