"""What is still owed: the stakes of every game, less the payments that were made."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from scorekeep.league.payments import Paid, Pair, Payment, pair_of, settle
from scorekeep.league.results import GameResult
from scorekeep.league.table import Stats
from scorekeep.model.names import folded, spellings_of
from scorekeep.model.problems import Problem, Refusal, illegal

_Group = frozenset[str]  # of folded names
Balances = dict[str, Decimal]  # by folded name: what each is owed, or owes if it is below zero


class Accounts(NamedTuple):
    """Of all the games in the games folder."""

    results: Sequence[GameResult] = ()
    recorded: Sequence[Paid] = ()  # in order, with those that were undone or are repeats
    counted: Sequence[Paid] = ()
    owed: Sequence[Payment] = ()
    people: Sequence[str] = ()
    skipped: Sequence[Problem] = ()  # the worst fault of each file that could not be counted
    warnings: Sequence[Problem] = ()

    @property
    def paid(self) -> list[Paid]:
        """Latest first."""
        return list(reversed(self.counted))

    def among(self, players: Iterable[str]) -> list[Payment]:
        """What any of these players still owes, or is owed."""
        names = set(map(folded, players))
        return [each for each in self.owed if names.intersection(pair_of(each))]

    def token(self, debt: Payment, night: str = "") -> str:
        """Names the debt as seen. An equal one, after a payment or an undoing, has another."""
        pair = set(pair_of(debt))
        between = [each for each in self.recorded if set(pair_of(each)) == pair]
        undone = [each for each in between if each.undone]
        return f"{night} {debt.amount.normalize()} {len(between)} {len(undone)}"

    def to_settle(self, games: Sequence[GameResult]) -> list[Payment] | None:
        """What their players owe in all. None if nothing has been paid since the first of them.

        Then their own stakes are what is to settle. Games that are kept elsewhere are never paid.
        """
        ids = {each.id for each in self.results}
        own = [each for each in games if each.id in ids and each.shares]
        players = {folded(name) for each in own for name in each.shares}
        first = min((each.started for each in own), default=None)
        since = (each for each in self.counted if first and each.made_by >= first)
        if not any(players.intersection(pair_of(each)) for each in since):
            return None
        elsewhere = [each for each in games if each.id not in ids]
        return self.among(players) + still_owed(elsewhere, ())

    def settled(self, stats: Stats, games: Sequence[GameResult]) -> Stats:
        """The figures of these games, with payments that ask for nothing that was paid."""
        owed = self.to_settle(games)
        return stats if owed is None else stats._replace(payments=owed, is_owed_in_all=True)


def owes(debt: Payment) -> str:
    return f"{debt.payer} owes {debt.payee} {debt.amount}."


def was_paid(payment: Paid | Payment) -> str:
    return f"{payment.payer} paid {payment.payee} {payment.amount}."


def was_paid_on(payment: Paid) -> str:
    return f"On {payment.time.date()}, {was_paid(payment)}"


def debt_changed() -> Refusal:
    cause = "That debt has just been paid or changed, so nothing more was recorded."
    return illegal("debt-changed", cause, "Look at what is owed now.")


def people_in(results: Iterable[GameResult], payments: Iterable[Paid]) -> dict[str, str]:
    """By folded name, the first spelling met, as in the league table."""
    names: list[str] = []
    for result in results:
        names += [*result.shares, *result.seated]
    for payment in payments:
        names += [payment.payer, payment.payee]
    return spellings_of(names)


def still_owed(results: Sequence[GameResult], payments: Sequence[Paid]) -> list[Payment]:
    """The payments are those that count, in order."""
    games = [stakes for stakes in map(stakes_of, results) if stakes]
    group_of = _linked(map(frozenset, games))
    balances: dict[_Group, Balances] = defaultdict(lambda: defaultdict(Decimal))
    for stakes in games:
        for name, amount in stakes.items():
            balances[group_of[name]][name] += amount
    made: dict[_Group, list[tuple[Pair, Decimal]]] = defaultdict(list)
    for payment in payments:
        payer, payee = pair_of(payment)
        group = group_of.get(payer, frozenset())
        if payee not in group:
            # Money between two whom no games link, as after a deletion, concerns only them.
            group = frozenset((payer, payee))
        made[group].append(((payer, payee), payment.amount))
    people = people_in(results, payments)
    return [
        Payment(people[payer], people[payee], amount)
        for group in sorted({*balances, *made}, key=sorted)
        for (payer, payee), amount in left_after(made[group], balances[group]).items()
        if amount
    ]


def left_after(payments: Iterable[tuple[Pair, Decimal]], winnings: Balances) -> dict[Pair, Decimal]:
    """Paying a listed debt changes only that debt. Any other payment has them all netted afresh."""
    balances = defaultdict(Decimal, winnings)
    debts = _netted(balances)
    for pair, amount in payments:
        payer, payee = pair
        balances[payer] += amount
        balances[payee] -= amount
        if debts.get(pair, 0) >= amount:
            debts[pair] -= amount
        else:
            debts = _netted(balances)
    return debts


def balances_after_each(
    results: Iterable[GameResult], payments: Iterable[Paid]
) -> Iterator[tuple[Paid, Mapping[str, Decimal]]]:
    """Going by the games that had been started, and the payments made, by its time."""
    games = sorted(results, key=lambda each: each.started, reverse=True)
    balances: Balances = defaultdict(Decimal)
    for payment in sorted(payments, key=lambda each: each.made_by):
        while games and games[-1].started <= payment.made_by:
            for name, amount in stakes_of(games.pop()).items():
                balances[name] += amount
        payer, payee = pair_of(payment)
        balances[payer] += payment.amount
        balances[payee] -= payment.amount
        yield payment, balances


def stakes_of(result: GameResult) -> Balances:
    return {folded(name): share.stakes for name, share in result.shares.items() if share.stakes}


def _linked(tables: Iterable[_Group]) -> dict[str, _Group]:
    """For each person, everyone whom a chain of these tables leads to."""
    group_of: dict[str, _Group] = {}
    for table in set(tables):
        group = table.union(*(group_of.get(name, ()) for name in table))
        group_of.update(dict.fromkeys(group, group))
    return group_of


def _netted(balances: Balances) -> dict[Pair, Decimal]:
    return {(payer, payee): amount for payer, payee, amount in settle(balances)}
