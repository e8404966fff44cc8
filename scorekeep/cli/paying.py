"""What is still owed, and who has paid: paid."""

from collections.abc import Sequence
from typing import Annotated

from scorekeep.cli import terminal
from scorekeep.cli.at_the_club import club, has_nights
from scorekeep.cli.folder import games_folder
from scorekeep.cli.options import AsJson, argument, flag, option
from scorekeep.cli.output import Answer, give
from scorekeep.league.debts import Accounts, was_paid, was_paid_on
from scorekeep.model.problems import Problem, unreadable, worst_status
from scorekeep.records.debts import Bookkeeper
from scorekeep.views.as_json import Json, problems_json
from scorekeep.views.debts import debt_json, owed_view, paid_json, paid_view
from scorekeep.views.remedies import on_the_command_line
from scorekeep.views.text import Text, bold, dim


def paid(
    payer: Annotated[str | None, argument("PAYER", "Who paid.")] = None,
    payee: Annotated[str | None, argument("PAYEE", "Who was paid.")] = None,
    amount: Annotated[str | None, argument("AMOUNT", "How much, if not all that is owed.")] = None,
    undo: Annotated[bool, flag("--undo", "Take back the latest payment.")] = False,
    keep: Annotated[bool, flag("--keep", "A payment that looks repeated is real.")] = False,
    payment_id: Annotated[
        str | None, option("ID", "Which payment, for --undo or --keep.", "--id")
    ] = None,
    json: AsJson = False,
) -> int:
    """List what is still owed, or record a payment.

    It counts every game in the games folder. During a club night, a payment is the night's,
    if the night has one between those two.
    """
    if payment_id is not None and not (undo or keep):
        raise unreadable("usage", "--id only says which payment.", "Add --undo or --keep.")
    books = Bookkeeper(games_folder())
    if keep:
        if payment_id is None or undo or payer:
            cause = "--keep is for one payment, which a warning has named."
            raise unreadable("usage", cause, "Give it with --id, and nothing else.")
        kept = books.keep(payment_id)
        accounts = books.look()
        told: Text = [bold(f"Kept: {was_paid_on(kept)}"), *owed_view(accounts.owed)]
        return _give(accounts, told, json, kept=paid_json(kept))
    if payer is None and not undo:
        accounts = books.look()
        _give(accounts, [*owed_view(accounts.owed), *paid_view(accounts.paid)], json)
        return worst_status(accounts.skipped)
    if payer is None:
        books.look()  # whatever stops the answer must do so before the change
        payment = books.undo(payment_id)
        accounts = books.look()
        text: Text = [bold(f"Undone: {was_paid(payment)}"), *owed_view(accounts.owed)]
        return _give(accounts, text, json, undone=paid_json(payment))
    if undo:
        cause = "--undo takes back the latest payment, whoever made it."
        raise unreadable("usage", cause, "Leave out the names.")
    if payee is None:
        remedy = "Name the payer and then the payee, as in scorekeep paid South North."
        raise unreadable("usage", "A payment is between two people.", remedy)
    pay = club().pay if has_nights() else books.pay
    payment, warnings = pay(payer, payee, amount)
    accounts = books.look()
    text = [bold(f"Recorded: {was_paid(payment)}")]
    if payment.night:
        text.append("It counts for this club night.")
    text += owed_view(accounts.owed)
    text.append(dim("To take it back: scorekeep paid --undo"))
    return _give(accounts, text, json, warnings, recorded=paid_json(payment))


def _give(
    accounts: Accounts, text: Text, json: bool, warnings: Sequence[Problem] = (), **change: Json
) -> int:
    warnings = [*warnings, *accounts.warnings]
    keys: Json = {
        "owed": list(map(debt_json, accounts.owed)),
        "paid": list(map(paid_json, accounts.paid)),
        "problems": problems_json(accounts.skipped),
        "warnings": problems_json(warnings),
    }
    status = give(Answer(lambda: text, lambda: keys | change, warnings), json)
    terminal.complain(*(f"Skipped {each.worded(on_the_command_line)}" for each in accounts.skipped))
    return status
