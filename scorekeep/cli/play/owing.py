"""After a game for stakes, what its players still owe in all."""

from scorekeep.cli.folder import games_folder
from scorekeep.model.problems import Refusal
from scorekeep.records.debts import Bookkeeper
from scorekeep.referee.standings import Standings
from scorekeep.views.debts import in_all_lines
from scorekeep.views.league import left_out
from scorekeep.views.text import Styled, Text, dim


def owing_lines(books: Bookkeeper, standings: Standings, *, is_told: bool) -> Text:
    """`is_told` if tonight's tally has given it already."""
    if not standings.settlement or not games_folder().holds(standings.ledger.source or ""):
        return []
    try:
        accounts = books.look()
    except Refusal as refusal:  # a rematch does not need the payments
        fault = refusal.problems[0].message
        return [Styled(f"What is owed in all is not known. {fault}", "warning")]
    owed = accounts.among(standings.ledger.players)
    text: Text = [] if is_told else [*in_all_lines(standings.settlement, owed)]
    if text:
        text += left_out(len(accounts.skipped))
    if owed:
        text.append(dim("To record a payment, type paid PAYER PAYEE."))
    return text
