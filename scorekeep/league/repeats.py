"""One payment that was recorded in two places, and so has two ids."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from scorekeep.league.debts import balances_after_each, stakes_of
from scorekeep.league.payments import Paid, pair_of
from scorekeep.league.results import GameResult
from scorekeep.model.names import folded

_MOST_GAMES_NAMED = 20
# A payment that names no games may repeat an equal one, unless that was for another week.
_WITHIN_A_WEEK = datetime.timedelta(days=6)


def are_one(one: Paid, other: Paid) -> bool:
    """Each was for all of the same debt, and was recorded without knowing of the other."""
    is_same_debt = _debt_of(one) == _debt_of(other) and bool(one.games)
    return one.in_full and other.in_full and is_same_debt and not _are_apart(one, other)


def each_once(payments: Iterable[Paid]) -> list[Paid]:
    """Those that count."""
    counted = []
    by_debt: dict[object, list[Paid]] = defaultdict(list)
    for payment in payments:
        earlier = by_debt[_debt_of(payment)] if payment.in_full else []
        if not payment.undone and not any(are_one(payment, each) for each in earlier):
            earlier.append(payment)
            counted.append(payment)
    return counted


def doubtful(results: Sequence[GameResult], counted: Sequence[Paid]) -> list[tuple[Paid, Paid]]:
    """Pairs that may be one payment. Every device puts the two in the same order."""
    too_much = {
        payment.id
        for payment, balances in balances_after_each(results, counted)
        if balances[pair_of(payment)[0]] > 0 or balances[pair_of(payment)[1]] < 0
    }

    def may_be_one(one: Paid, other: Paid) -> bool:
        if not too_much.isdisjoint((one.id, other.id)):
            return True
        is_in_part = not (one.in_full and other.in_full)
        return one.amount == other.amount and is_in_part and bool(one.games and other.games)

    in_order = sorted(counted, key=lambda each: (each.time, each.id))
    pairs = dict.fromkeys(_for_the_same_games(in_order))
    return [pair for pair in pairs if not _are_apart(*pair) and may_be_one(*pair)]


def with_its_debt(payment: Paid, results: Iterable[GameResult], known: Sequence[Paid]) -> Paid:
    """A new payment, naming the games that it is for and the payments that it does not repeat."""
    payer, _ = pair_of(payment)
    earlier = [each for each in known if pair_of(each) == pair_of(payment) and not each.undone]
    latest = _origins_of_debt(payer, results, known)[-_MOST_GAMES_NAMED:]
    cleared = {game_id for each in earlier if each.in_full for game_id in each.games}
    # If all are cleared, a correction has added to the debt.
    games = [game_id for game_id in latest if game_id not in cleared] or latest[-1:]
    payment = payment._replace(games=tuple(sorted(games)))
    pairs = _for_the_same_games([*earlier, payment])
    apart = {one.id for one, other in pairs if other is payment}
    return payment._replace(apart_from=tuple(sorted(apart)))


def _origins_of_debt(payer: str, results: Iterable[GameResult], known: Sequence[Paid]) -> list[str]:
    """Their ids, latest last. Someone with no stakes can only owe back what they were paid."""
    if own := sorted((each.started, each.id) for each in results if payer in stakes_of(each)):
        return [game_id for _, game_id in own]
    return [each.id for each in each_once(known) if folded(each.payee) == payer]


def _for_the_same_games(payments: Sequence[Paid]) -> Iterator[tuple[Paid, Paid]]:
    by_game = defaultdict(list)
    by_amount = defaultdict(list)
    for payment in payments:
        by_amount[pair_of(payment), payment.amount].append(payment)
        for game_id in payment.games:
            by_game[pair_of(payment), game_id].append(payment)
    for group in by_game.values():
        yield from combinations(group, 2)
    for group in by_amount.values():
        if all(each.games for each in group):
            continue
        for one, other in combinations(group, 2):
            if not (one.games and other.games) and abs(other.time - one.time) <= _WITHIN_A_WEEK:
                yield one, other


def _debt_of(payment: Paid) -> object:
    return pair_of(payment), payment.amount, payment.games


def _are_apart(one: Paid, other: Paid) -> bool:
    return one.id in other.apart_from or other.id in one.apart_from
