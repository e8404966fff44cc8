"""Putting things right: undo, redo, edit, remove and rename."""

from typing import Annotated

import typer

from scorekeep.cli import options, terminal
from scorekeep.cli.options import AsJson, File, game_in_use
from scorekeep.cli.output import about_change, give
from scorekeep.notation.entries import split_points, split_round

Number = Annotated[int, typer.Argument(metavar="N", help="The round's number.")]


def undo(file: File = None, json: AsJson = False) -> int:
    """Take back the latest change of any kind.

    \b
    Example:
      scorekeep undo
    """
    return give(about_change("Undone", game_in_use(file).undo()), json)


def redo(file: File = None, json: AsJson = False) -> int:
    """Restore what undo took back.

    \b
    Example:
      scorekeep redo
    """
    return give(about_change("Redone", game_in_use(file).redo()), json)


def edit(
    number: Number,
    entries: options.Entries = None,
    adjust: options.Adjust = None,
    dealer: options.Dealer = None,
    note: options.Note = None,
    stalled: Annotated[
        bool | None, typer.Option("--stalled/--no-stalled", help=options.STALLED_HELP)
    ] = None,
    misdeal: Annotated[
        bool | None, typer.Option("--misdeal/--no-misdeal", help=options.MISDEAL_HELP)
    ] = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Correct a round, keeping whatever is not named.

    With only the number, on a terminal, it opens the old entries for changing. Elsewhere it
    writes the round's scores afresh from its cards.

    \b
    Example:
      scorekeep edit 1 "South: JJJJ"
    """
    game = game_in_use(file)
    given = (entries, adjust, dealer, note, stalled, misdeal)
    if all(value is None for value in given) and not json and terminal.interactive():
        from scorekeep.cli.play import edit_with_questions

        return edit_with_questions(game, number)
    players = game.ledger().players
    change = game.edit(
        number,
        *split_round(entries or (), players),
        adjust=split_points(adjust or (), players),
        dealer=dealer,
        note=note,
        stalled=stalled,
        misdeal=misdeal,
    )
    return give(about_change("Done", change, working_of=number), json)


def remove(number: Number, file: File = None, json: AsJson = False) -> int:
    """Take a round out. undo brings it back.

    \b
    Example:
      scorekeep remove 1
    """
    return give(about_change("Done", game_in_use(file).remove(number)), json)


def rename(
    old: Annotated[str, typer.Argument(metavar="OLD", help="The player.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="Their new name.")],
    file: File = None,
    json: AsJson = False,
) -> int:
    """Change a player's name throughout the game.

    \b
    Example:
      scorekeep rename South West
    """
    return give(about_change("Done", game_in_use(file).rename(old, new)), json)
