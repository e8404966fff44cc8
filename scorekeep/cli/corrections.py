"""Putting things right: undo, redo, edit, remove and rename."""

from typing import Annotated, Any

from scorekeep.cli import options, terminal
from scorekeep.cli.options import AsJson, File, argument, flag, game_in_use
from scorekeep.cli.output import about_change, give
from scorekeep.cli.play import edit_with_questions
from scorekeep.notation.entries import split_points, split_round

Number = Annotated[int, argument("N", "The round's number.")]


def undo(file: File = None, json: AsJson = False) -> int:
    """Take back the latest change of any kind."""
    return give(about_change("Undone", game_in_use(file).undo()), json)


def redo(file: File = None, json: AsJson = False) -> int:
    """Restore what undo took back."""
    return give(about_change("Redone", game_in_use(file).redo()), json)


def edit(
    number: Number,
    entries: options.Entries = None,
    adjust: options.Adjust = None,
    dealer: options.Dealer = None,
    note: options.Note = None,
    stalled: Annotated[bool | None, flag("--stalled/--no-stalled", options.STALLED_HELP)] = None,
    misdeal: Annotated[bool | None, flag("--misdeal/--no-misdeal", options.MISDEAL_HELP)] = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Correct a round, keeping whatever is not named.

    With only the number, on a terminal, it opens the old entries for changing. Elsewhere it
    writes the round's scores afresh from its cards.
    """
    game = game_in_use(file)
    given = (entries, adjust, dealer, note, stalled, misdeal)
    if all(value is None for value in given) and not json and terminal.interactive():
        return edit_with_questions(game, number)
    players = game.ledger().players
    adjusted = split_points(adjust or (), players)
    facts: dict[str, Any] = {"dealer": dealer, "note": note, "stalled": stalled, "misdeal": misdeal}
    change = game.edit(number, *split_round(entries or (), players), adjust=adjusted, **facts)
    return give(about_change("Done", change, working_of=number), json)


def remove(number: Number, file: File = None, json: AsJson = False) -> int:
    """Take a round out. undo brings it back."""
    return give(about_change("Done", game_in_use(file).remove(number)), json)


def rename(
    old: Annotated[str, argument("OLD", "The player.")],
    new: Annotated[str, argument("NEW", "Their new name.")],
    file: File = None,
    json: AsJson = False,
) -> int:
    """Change a player's name throughout the game."""
    return give(about_change("Done", game_in_use(file).rename(old, new)), json)
