"""Putting things right: undo, redo, edit, remove and rename."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from scorekeep.cli import options, terminal
from scorekeep.cli.options import AsJson, File
from scorekeep.cli.output import show_change
from scorekeep.referee.drafts import Draft
from scorekeep.storage import changes
from scorekeep.storage.folder import ledger_in_use

Number = Annotated[int, typer.Argument(metavar="N", help="The round's number.")]


def undo(file: File = None, json: AsJson = False) -> None:
    """Take back the latest change of any kind.

    \b
    Example:
      scorekeep undo
    """
    show_change("Undone", changes.undo(ledger_in_use(file)), json=json)


def redo(file: File = None, json: AsJson = False) -> None:
    """Restore what undo took back.

    \b
    Example:
      scorekeep redo
    """
    show_change("Redone", changes.redo(ledger_in_use(file)), json=json)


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
) -> None:
    """Correct a round, keeping whatever is not named.

    With only the number, on a terminal, it opens the old entries for changing. Elsewhere it
    writes the round's scores afresh from its cards.

    \b
    Example:
      scorekeep edit 1 "South: JJJJ"
    """
    path = ledger_in_use(file)
    draft = Draft(dealer=dealer, note=note, stalled=stalled, misdeal=misdeal)
    if not entries and not adjust and draft == Draft() and not json and terminal.interactive():
        _edit_at_the_prompt(path, number)
        return
    change = changes.edit_round(
        path, number, lambda ledger: draft.with_entries(entries or (), adjust or (), ledger.players)
    )
    show_change("Done", change, json=json, working_of=number)


def remove(number: Number, file: File = None, json: AsJson = False) -> None:
    """Take a round out. undo brings it back.

    \b
    Example:
      scorekeep remove 1
    """
    show_change("Done", changes.remove_round(ledger_in_use(file), number), json=json)


def rename(
    old: Annotated[str, typer.Argument(metavar="OLD", help="The player.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="Their new name.")],
    file: File = None,
    json: AsJson = False,
) -> None:
    """Change a player's name throughout the game.

    \b
    Example:
      scorekeep rename South West
    """
    show_change("Done", changes.rename_player(ledger_in_use(file), old, new), json=json)


def _edit_at_the_prompt(path: Path, number: int) -> None:
    from scorekeep.cli.play import open_prompt
    from scorekeep.cli.play.prompt import Quit
    from scorekeep.cli.play.session import Session

    with suppress(Quit):
        Session(open_prompt(), path).edit(number)
