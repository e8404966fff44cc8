"""What is owed, as a phone shows it, and its Paid buttons."""

from collections.abc import Callable, Sequence

from scorekeep.entry.snapshot import Snapshot
from scorekeep.league.debts import Accounts, owes, was_paid_on
from scorekeep.league.payments import Paid, Payment, pair_of
from scorekeep.model.names import folded
from scorekeep.model.problems import Refusal
from scorekeep.records.debts import Bookkeeper
from scorekeep.storage.paths import saved_at
from scorekeep.views.as_json import Json
from scorekeep.views.debts import in_all_lines
from scorekeep.views.league import left_out
from scorekeep.web.pages.debts_view import BROKEN, described, doubts_in
from scorekeep.web.sites.body import Body

_MOST_PAYMENTS_SHOWN = 5


class Debts:
    def __init__(self, books: Bookkeeper) -> None:
        self._books = books

    def pay(self, body: Body) -> None:
        record_payment(self._books.pay, body)

    def take_back(self, body: Body) -> None:
        self._books.undo(body.one("payment", str))

    def keep(self, body: Body) -> None:
        self._books.keep(body.one("payment", str))

    def in_all(self) -> Json:
        try:
            accounts = self._books.look()
        except Refusal:
            return described(BROKEN)
        remarks = [] if accounts.owed else ["Nobody owes anything."]
        remark = " ".join([*remarks, *left_out(len(accounts.skipped))])
        return _overall(remark, accounts, accounts.owed, accounts.paid)

    def after_the_game(self, now: Snapshot) -> Json:
        """What its players still owe in all. If one has just paid, that is what Undo takes back."""
        try:
            accounts = self._books.look()
        except Refusal:
            return {"debts": described(BROKEN)}
        players, settlement = now.ledger.players, now.standings.settlement
        assert settlement
        people, ended_at = set(map(folded, players)), int(saved_at(now.ledger.source or ""))
        owed = accounts.among(players)
        own = (each for each in accounts.paid if people.intersection(pair_of(each)))
        paid = [each for each in own if each.time.timestamp() >= ended_at]
        remark = ""
        if in_all_lines(settlement, owed):
            remark = "Still owed in all:" if owed else "Nothing is owed."
        more: Json = {"debts": _overall(remark, accounts, owed, paid)}
        if paid:
            label = f"{paid[0].payer} paying {paid[0].payee} {paid[0].amount}"
            more["undo"] = {"label": label, "token": paid[0].id, "payment": paid[0].id}
        return more


def record_payment(pay: Callable[..., object], body: Body) -> None:
    payer, payee, seen = (body.one(key, str) for key in ("payer", "payee", "seen"))
    pay(payer, payee, seen=seen, payment_id=body.request())


def _overall(remark: str, accounts: Accounts, owed: Sequence[Payment], paid: list[Paid]) -> Json:
    debts = ((debt, accounts.token(debt), owes(debt)) for debt in owed)
    latest = ((each.id, was_paid_on(each)) for each in paid[:_MOST_PAYMENTS_SHOWN])
    return described(remark, debts, latest) | {"doubts": doubts_in(accounts)}
