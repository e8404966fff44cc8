"""What a phone is told of the debts and payments."""

from collections.abc import Iterable

from scorekeep.league.debts import Accounts
from scorekeep.league.payments import Between
from scorekeep.records.debts import payment_in_doubt
from scorekeep.views.as_json import Json

BROKEN = "The payments cannot be read. On a computer, scorekeep paid says why."


def described(
    remark: str, owed: Iterable[tuple[Between, str, str]] = (), paid: Iterable[tuple[str, str]] = ()
) -> Json:
    """Each debt comes with its token and its words, and each payment as its id and its words."""
    return {
        "remark": remark,
        "isBroken": remark == BROKEN,
        "owed": [
            {"words": words, "payer": debt.payer, "payee": debt.payee, "seen": token}
            for debt, token, words in owed
        ],
        "paid": [{"id": id_, "words": words} for id_, words in paid],
        "doubts": [],
    }


def doubts_in(accounts: Accounts) -> list[Json]:
    """The payments that may be wrong. Only one that looks repeated can be said to be right."""
    return [
        {"id": payment_in_doubt(each), "words": each.cause, "mayKeep": each.code == "paid-twice"}
        for each in accounts.warnings
        if payment_in_doubt(each)
    ]
