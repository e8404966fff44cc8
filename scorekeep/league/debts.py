"""What is still owed: the stakes of every game, less the payments that were made."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from scorekeep.league.payments import Payment, settle
from scorekeep.league.results import GameResult
from scorekeep.model.names import folded, spellings_of
from scorekeep.model.problems import Refusal, illegal

_Group = frozenset[str]  # of folded names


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

    @property
    def pair(self) -> _Group:
        return frozenset((folded(self.payer), folded(self.payee)))


def owes(debt: Payment) -> str:
    return f"{debt.payer} owes {debt.payee} {debt.amount}."


def was_paid(payment: Paid) -> str:
    return f"{payment.payer} paid {payment.payee} {payment.amount}."


def debt_changed() -> Refusal:
    cause = "That debt has just been paid or changed, so nothing more was recorded."
    return illegal("debt-changed", cause, "Look at what is owed now.")


def people_in(results: Iterable[GameResult], payments: Iterable[Paid]) -> dict[str, str]:
    """By folded name, the first spelling met, as in the league table."""
    names: list[str] = []
    for result in results:
        names += [*result.shares, *result.seated]
    for payment in payments:
        if not payment.undone:
            names += [payment.payer, payment.payee]
    return spellings_of(names)


def still_owed(results: Sequence[GameResult], payments: Sequence[Paid]) -> list[Payment]:
    """The payments are in the order that they were recorded."""
    games = [stakes for stakes in map(_stakes, results) if stakes]
    group_of = _linked(map(frozenset, games))
    balances: dict[_Group, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    for stakes in games:
        for name, amount in stakes.items():
            balances[group_of[name]][name] += amount
    made: dict[_Group, list[Payment]] = defaultdict(list)
    for each in payments:
        if not each.undone:
            payment = Payment(folded(each.payer), folded(each.payee), each.amount)
            group = group_of.get(payment.payer, frozenset())
            if payment.payee not in group:
                # Money between two whom no games link, as after a deletion, concerns only them.
                group = each.pair
            made[group].append(payment)
    people = people_in(results, payments)
    return [
        Payment(people[payer], people[payee], amount)
        for group in dict.fromkeys([*balances, *made])
        for payer, payee, amount in _left_after(made[group], balances[group])
    ]


def overpayments(results: Iterable[GameResult], payments: Iterable[Paid]) -> list[Paid]:
    """Those above what the payer owed in all at the time, or above what the payee was owed."""
    games = sorted(results, key=lambda each: each.started, reverse=True)
    balances: dict[str, Decimal] = defaultdict(Decimal)
    found = []
    for payment in sorted((each for each in payments if not each.undone), key=_made_by):
        while games and games[-1].started.replace(microsecond=0) <= _made_by(payment):
            for name, amount in _stakes(games.pop()).items():
                balances[name] += amount
        payer, payee = folded(payment.payer), folded(payment.payee)
        balances[payer] += payment.amount
        balances[payee] -= payment.amount
        if balances[payer] > 0 or balances[payee] < 0:
            found.append(payment)
    return found


def _made_by(payment: Paid) -> datetime.datetime:
    """One that was typed with only a date may be for any game of that day."""
    has_a_time = payment.time.time() != datetime.time.min
    return payment.time if has_a_time else payment.time.replace(hour=23, minute=59, second=59)


def _stakes(result: GameResult) -> dict[str, Decimal]:
    return {folded(name): share.stakes for name, share in result.shares.items() if share.stakes}


def _linked(tables: Iterable[_Group]) -> dict[str, _Group]:
    """For each person, everyone whom a chain of these tables leads to."""
    group_of: dict[str, _Group] = {}
    for table in set(tables):
        group = table.union(*(group_of.get(name, ()) for name in table))
        group_of.update(dict.fromkeys(group, group))
    return group_of


def _left_after(payments: Iterable[Payment], winnings: dict[str, Decimal]) -> list[Payment]:
    """Paying a listed debt changes only that debt. Any other payment has them all netted afresh."""
    balances = defaultdict(Decimal, winnings)
    debts = netted(balances)
    for payer, payee, amount in payments:
        balances[payer] += amount
        balances[payee] -= amount
        if debts.get((payer, payee), 0) >= amount:
            debts[payer, payee] -= amount
        else:
            debts = netted(balances)
    return [Payment(payer, payee, left) for (payer, payee), left in debts.items() if left]


def netted(balances: dict[str, Decimal]) -> dict[tuple[str, str], Decimal]:
    return {(payer, payee): amount for payer, payee, amount in settle(balances)}
