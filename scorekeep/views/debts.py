"""What is still owed, and what was paid."""

from collections.abc import Sequence

from scorekeep.league.debts import owes, was_paid
from scorekeep.league.payments import Paid, Payment
from scorekeep.model.english import counted
from scorekeep.model.names import folded
from scorekeep.model.scores import Settlement
from scorekeep.views.as_json import Json, money
from scorekeep.views.text import Text, bold, dim

_LATEST = 10


def owed_view(owed: Sequence[Payment]) -> Text:
    if not owed:
        return ["Nobody owes anything."]
    return [bold("Still owed:"), *(f"  {owes(debt)}" for debt in owed)]


def paid_view(paid: Sequence[Paid]) -> Text:
    if not paid:
        return []
    text: Text = ["", bold("Latest payments:")]
    text += [f"  {_when(each)}  {was_paid(each)}" for each in paid[:_LATEST]]
    if earlier := len(paid[_LATEST:]):
        text.append(dim(f"  And {counted(earlier, 'earlier payment')}, which --json lists."))
    return text


def _when(payment: Paid) -> str:
    """A payment that was typed with only its day has no time to show."""
    return f"{payment.time:%Y-%m-%d %H:%M}".replace("00:00", " " * 5)


def in_all_lines(game: Settlement, owed: Sequence[Payment]) -> list[str]:
    """What a game's players still owe in all, unless that is just the game's own payment."""
    debts = [(folded(payer), folded(payee), amount) for payer, payee, amount in owed]
    if debts == [(folded(game.payer), folded(game.payee), game.amount)]:
        return []
    if not owed:
        return [f"In all, {game.payer} and {game.payee} owe nothing."]
    return [" ".join(["Still owed in all:", *map(owes, owed)])]


def debt_json(debt: Payment | Paid) -> Json:
    return {"payer": debt.payer, "payee": debt.payee, "amount": money(debt.amount)}


def paid_json(payment: Paid) -> Json:
    keys = debt_json(payment) | {"id": payment.id, "time": payment.time.isoformat()}
    if payment.night:
        keys["night"] = payment.night
    return keys
