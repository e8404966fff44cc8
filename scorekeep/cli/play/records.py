"""The words that concern the records and not one round, so they work at any question."""

import re

from scorekeep.cli import terminal
from scorekeep.cli.at_the_club import club
from scorekeep.cli.folder import games_folder
from scorekeep.league.debts import was_paid
from scorekeep.model.names import matching_players
from scorekeep.model.problems import unreadable
from scorekeep.notation.entries import split_names
from scorekeep.records.renaming import rename_everywhere, undo_renaming
from scorekeep.views.debts import owed_view
from scorekeep.views.renaming import joined_in_words, renaming_in_words
from scorekeep.views.text import Text, bold, dim

_UNDO = ("undo", "--undo")


def paid(text: str) -> Text:
    """Alone, it lists what is owed."""
    keeper = club()
    lines: Text = []
    if text.lower() in _UNDO:
        lines = [bold(f"Undone: {was_paid(keeper.books.undo())}")]
    elif text:
        payment, warnings = keeper.pay(*_payment(text, list(keeper.books.look().people)))
        terminal.warn(warnings, lambda _: "type paid undo")
        lines = [bold(f"Recorded: {was_paid(payment)}"), dim("To take it back, type paid undo.")]
    accounts = keeper.books.look()
    terminal.warn(accounts.warnings)
    return [*lines, *owed_view(accounts.owed)]


def rename_in_all(text: str) -> Text:
    if text.lower() in _UNDO:
        return [bold(f"Undone: {renaming_in_words(undo_renaming(games_folder()))}.")]
    done = rename_everywhere(games_folder(), *old_and_new(text))
    lines: Text = [bold(f"Done: {renaming_in_words(done)}.")]
    if done.joins_two:
        lines.append(joined_in_words(done))
    return [*lines, dim("To take it back, type rename undo.")]


def is_for_all_games(text: str) -> bool:
    return text.lower() in _UNDO or text != _without_all(text)


def old_and_new(text: str) -> tuple[str, str]:
    names = split_names(_without_all(text))
    if len(names) != 2:
        remedy = "Type rename OLD NEW, with a comma between names that have spaces."
        raise unreadable("usage", "A renaming needs the old name and the new.", remedy)
    return names[0], names[1]


def obey(text: str) -> bool:
    """For a question that is asked outside any round, where a renaming is for every game."""
    word, _, rest = text.strip().partition(" ")
    run = {"paid": paid, "rename": rename_in_all}.get(word.lower())
    if run:
        terminal.say(*run(rest.strip()))
    return run is not None


def _without_all(text: str) -> str:
    return re.sub(r"(?i)(?:^|[\s,]+)--all(?!\S)", "", text)


def _payment(text: str, people: list[str]) -> tuple[str, str, str | None]:
    names, amount = text, None
    last = re.fullmatch(r"(?P<names>.*?)[\s,]+(?P<amount>[^\w\s,]?\d[\d.,]*)", text)
    # A name may end in a number too, as in Player 2.
    if last and not (len(both := split_names(text)) == 2 and matching_players(both[1], people)):
        names, amount = last["names"], last["amount"]
    pair = split_names(names)
    if len(pair) != 2:
        remedy = "Type paid PAYER PAYEE, with a comma between names that have spaces."
        raise unreadable("usage", "A payment is between two people.", remedy)
    return pair[0], pair[1], amount
