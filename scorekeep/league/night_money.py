"""Who pays whom for a stored night, and how much of it is paid."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from scorekeep.league.debts import (
    Accounts,
    Balances,
    balances_after_each,
    left_after,
    people_in,
    stakes_of,
    still_owed,
)
from scorekeep.league.night import NightDebt
from scorekeep.league.payments import Paid, Pair, Payment, pair_of
from scorekeep.league.results import GameResult
from scorekeep.league.tonight import LONGEST_GAP


def debts_of(night: str, games: Sequence[GameResult], accounts: Accounts) -> list[NightDebt]:
    """A payment that no longer fits the list, since more games have finished, stays on it."""
    winnings: Balances = defaultdict(Decimal)
    for game in games:
        for name, amount in stakes_of(game).items():
            winnings[name] += amount
    own = [each for each in accounts.counted if each.night == night]
    paid: dict[Pair, Decimal] = defaultdict(Decimal)
    for payment in own:
        paid[pair_of(payment)] += payment.for_the_night
    unpaid = left_after(((pair_of(each), each.for_the_night) for each in own), winnings)
    later = _LaterPayments(night, games, accounts)
    people = people_in(games, own)

    def debt(pair: Pair) -> NightDebt:
        payer, payee = (people[each] for each in pair)
        due = unpaid.get(pair, Decimal(0))
        left = later.left_of(pair, due)
        return NightDebt(
            payer,
            payee,
            amount=paid[pair] + due,
            left=left,
            token=accounts.token(Payment(payer, payee, left), night),
            payment_ids=tuple(each.id for each in own if pair_of(each) == pair),
        )

    still_listed = all(pair in unpaid for pair in paid)
    return list(map(debt, unpaid if still_listed else {**paid, **unpaid}))


class _LaterPayments:
    """Those made after a night's games, with something over that was not for any one night."""

    def __init__(self, night: str, games: Sequence[GameResult], accounts: Accounts) -> None:
        self._towards: dict[Pair, Decimal] = defaultdict(Decimal)
        self._least_owing: Balances = {}
        self._least_owed: Balances = {}
        later = {each.id for each in accounts.counted if _is_later(each, night, games)}
        if not later:
            return
        first = min(each.started for each in games)
        earlier = [
            each
            for each in accounts.counted
            if each.id not in later and each.night != night and each.time - first < LONGEST_GAP
        ]
        older_games = [each for each in accounts.results if each.started < first]
        for debt in still_owed(older_games, earlier):  # older debts are paid first
            self._towards[pair_of(debt)] -= debt.amount
        for payment, balances in balances_after_each(accounts.results, accounts.counted):
            if payment.id in later:
                payer, payee = pair_of(payment)
                self._towards[payer, payee] += payment.amount - payment.for_the_night
                _keep_least(self._least_owing, payer, -balances[payer])
                _keep_least(self._least_owed, payee, balances[payee])

    def left_of(self, pair: Pair, due: Decimal) -> Decimal:
        """Debts are netted, so one may also have been cleared by paying someone else."""
        payer, payee = pair
        unpaid = due - max(self._towards[pair], Decimal(0))
        least = min(unpaid, self._least_owing.get(payer, due), self._least_owed.get(payee, due))
        return max(least, Decimal(0))


def _is_later(payment: Paid, night: str, games: Sequence[GameResult]) -> bool:
    if not games or payment.night == night or payment.for_the_night == payment.amount:
        return False
    # By its time alone, one made on the night could be for last week's debt.
    is_for_these = any(each.id in payment.games for each in games)
    return is_for_these or payment.made_by - max(each.started for each in games) > LONGEST_GAP


def _keep_least(least: Balances, name: str, amount: Decimal) -> None:
    least[name] = min(amount, least.get(name, amount))
