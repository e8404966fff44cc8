"""What is owed, as a phone shows it, and its Paid buttons."""

from collections.abc import Callable, Collection, Sequence

from scorekeep.entry.snapshot import Snapshot
from scorekeep.league.debts import Accounts, owes, was_paid_on
from scorekeep.league.payments import Paid, Payment
from scorekeep.model.names import folded
from scorekeep.model.problems import Refusal, illegal
from scorekeep.records.debts import Bookkeeper, Receipt
from scorekeep.storage.paths import saved_at
from scorekeep.views.as_json import Json
from scorekeep.views.debts import in_all_lines
from scorekeep.views.league import left_out
from scorekeep.web.pages.debts_view import BROKEN, described, doubts_in
from scorekeep.web.pages.lists_view import one_page
from scorekeep.web.sites.body import Body
from scorekeep.web.sites.entry import refuse

_MOST_PAYMENTS_SHOWN = 5


class Debts:
    def __init__(self, books: Bookkeeper) -> None:
        self._books = books

    def pay(self, body: Body) -> None:
        """A part of the caller's change, which a refusal takes back."""
        receipt = self._record(body)
        if receipt.warnings and body.has("amount"):
            cause = f"{receipt.payment.amount} is more than is owed, so nothing was recorded."
            raise illegal("overpaid", f"{cause} Give a smaller amount, or press Paid.")

    def _record(self, body: Body) -> Receipt:
        return record_payment(self._books.pay, body)

    def check_concerns(self, body: Body, players: Collection[str]) -> None:
        """For an address that may deal only with these players' money."""
        if body.has("payer"):
            is_theirs = _is_among(players, body.one("payer", str), body.one("payee", str))
        else:
            is_theirs = body.one("payment", str) in _ids_among(self._books.look(), players)
        if not is_theirs:
            refuse(body)

    def take_back(self, body: Body) -> None:
        self._books.undo(body.one("payment", str))

    def keep(self, body: Body) -> None:
        self._books.keep(body.one("payment", str))

    def in_all(self, players: Collection[str] | None = None) -> Json:
        """With players, only what involves one of them."""
        try:
            accounts = self._books.look()
        except Refusal:
            return described(BROKEN)
        owed = accounts.owed if players is None else accounts.among(players)
        paid = _paid_among(accounts, players)
        remarks = [] if owed else ["Nobody owes anything."]
        remark = " ".join([*remarks, *left_out(len(accounts.skipped))])
        has_more = len(paid) > _MOST_PAYMENTS_SHOWN
        return _overall(remark, accounts, owed, paid, players) | {"hasMorePaid": has_more}

    def page_of_payments(self, page: str, players: Collection[str] | None) -> Json:
        try:
            paid = _paid_among(self._books.look(), players)
        except Refusal:
            paid = []
        return one_page("payments", paid, page, _payment_rows)

    def _only_theirs(self, debts: Json, players: Collection[str]) -> Json:
        """Of debts that are described already."""
        if debts["isBroken"]:
            return debts
        ids = _ids_among(self._books.look(), players)
        owed = [each for each in debts["owed"] if _is_among(players, each["payer"], each["payee"])]
        kept = {
            key: [each for each in debts[key] if each["id"] in ids] for key in ("paid", "doubts")
        }
        return debts | kept | {"owed": owed}

    def after_the_game(self, now: Snapshot) -> Json:
        """What its players still owe in all. If one has just paid, that is what Undo takes back."""
        try:
            accounts = self._books.look()
        except Refusal:
            return {"debts": described(BROKEN)}
        players, settlement = now.ledger.players, now.standings.settlement
        assert settlement
        ended_at = int(saved_at(now.ledger.source or ""))
        owed = accounts.among(players)
        own = _paid_among(accounts, players)
        paid = [each for each in own if each.time.timestamp() >= ended_at]
        remark = ""
        if in_all_lines(settlement, owed):
            remark = "Still owed in all:" if owed else "Nothing is owed."
        more: Json = {"debts": _overall(remark, accounts, owed, paid, players)}
        if paid:
            label = f"{paid[0].payer} paying {paid[0].payee} {paid[0].amount}"
            more["undo"] = {"label": label, "token": paid[0].id, "payment": paid[0].id}
        return more


def record_payment(pay: Callable[..., Receipt], body: Body) -> Receipt:
    """With no amount, it is the whole debt."""
    payer, payee, seen = (body.one(key, str) for key in ("payer", "payee", "seen"))
    amount = body.one("amount", str) if body.has("amount") else None
    return pay(payer, payee, amount, seen=seen, payment_id=body.request())


def _is_among(players: Collection[str] | None, *names: str) -> bool:
    return players is None or not set(map(folded, players)).isdisjoint(map(folded, names))


def _paid_among(accounts: Accounts, players: Collection[str] | None) -> list[Paid]:
    return [each for each in accounts.paid if _is_among(players, each.payer, each.payee)]


def _ids_among(accounts: Accounts, players: Collection[str] | None) -> set[str]:
    return {each.id for each in accounts.recorded if _is_among(players, each.payer, each.payee)}


def _payment_rows(paid: Sequence[Paid]) -> list[Json]:
    return [{"id": each.id, "words": was_paid_on(each)} for each in paid]


def _overall(
    remark: str,
    accounts: Accounts,
    owed: Sequence[Payment],
    paid: list[Paid],
    players: Collection[str] | None,
) -> Json:
    debts = ((debt, accounts.token(debt), owes(debt)) for debt in owed)
    ids = _ids_among(accounts, players)
    return described(remark, debts) | {
        "paid": _payment_rows(paid[:_MOST_PAYMENTS_SHOWN]),
        "doubts": [each for each in doubts_in(accounts) if each["id"] in ids],
        "mayPayPart": True,
    }
