"""Who pays whom for a night, and how much of it is paid."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from scorekeep.league.debts import Paid, netted, people_in
from scorekeep.league.night import NightDebt
from scorekeep.league.results import GameResult
from scorekeep.league.table import gather_stats
from scorekeep.model.names import folded
from scorekeep.records.history import digest

_Pair = tuple[str, str]  # the payer and the payee, folded


def debts_of(night: str, results: Sequence[GameResult], made: Sequence[Paid]) -> list[NightDebt]:
    """`made` are the payments against this night, in order, with those that were undone.

    Paying a listed debt changes only that debt. A payment that no longer fits the list, since
    more games have finished, stays listed as paid, and what remains is netted afresh.
    """
    records = gather_stats(results, rated=False).overall
    stakes = {folded(name): record.stakes for name, record in records.items() if record.stakes}
    balances = defaultdict(Decimal, stakes)
    left = netted(balances)
    paid: dict[_Pair, Decimal] = defaultdict(Decimal)
    for payment in made:
        if payment.undone:
            continue
        pair = _pair(payment)
        payer, payee = pair
        amount = payment.night_amount or payment.amount
        balances[payer] += amount
        balances[payee] -= amount
        paid[pair] += amount
        if left.get(pair, 0) >= amount:
            left[pair] -= amount
        else:
            left = dict.fromkeys(paid, Decimal(0)) | netted(balances)
    people = people_in(results, made)

    def debt(pair: _Pair) -> NightDebt:
        payer, payee = (people[each] for each in pair)
        own = [each for each in made if _pair(each) == pair]
        seen = night, pair, left[pair].normalize(), [(each.id, each.undone) for each in own]
        ids = tuple(each.id for each in own if not each.undone)
        token = digest(ascii(seen).encode())
        amount = paid[pair] + left[pair]
        return NightDebt(payer, payee, amount, left=left[pair], token=token, payment_ids=ids)

    return list(map(debt, left))


def _pair(payment: Paid) -> _Pair:
    return folded(payment.payer), folded(payment.payee)
