"""Putting things right: undo, redo, edit, swap, remove and rename."""

from typing import Annotated

from scorekeep.cli import options, terminal
from scorekeep.cli.at_the_club import seated_game
from scorekeep.cli.options import AsJson, File, argument, flag, game_in_use
from scorekeep.cli.output import Answer, about_change, give
from scorekeep.cli.play import edit_with_questions
from scorekeep.cli.progress import scan, with_progress
from scorekeep.model.english import counted, listed
from scorekeep.model.names import without_commas
from scorekeep.model.problems import unreadable
from scorekeep.notation.entries import split_round
from scorekeep.notation.values import read_round_number
from scorekeep.records.archive import renamings
from scorekeep.records.folder import ledger_in_use
from scorekeep.records.game_file import BroughtBack
from scorekeep.records.together import apply_together
from scorekeep.storage.record_names import is_record
from scorekeep.views.as_json import problems_json
from scorekeep.views.text import Text, bold, dim, fixed

Number = Annotated[str, argument("N", "The round's number, or last.")]


def undo(file: File = None, json: AsJson = False) -> int:
    """Take back the latest change of any kind."""
    game = seated_game(ledger_in_use(file, may_be_gone=True))
    try:
        return give(about_change("Undone", game.undo()), json)
    except BroughtBack as broken:
        change = "Undone: deleting the game."
        keys = {
            "file": str(game.path),
            "change": change,
            "problems": problems_json(broken.problems),
        }
        return give(Answer(lambda: [bold(change)], lambda: keys, broken.problems), json)


def redo(file: File = None, json: AsJson = False) -> int:
    """Restore what undo took back."""
    return give(about_change("Redone", seated_game(ledger_in_use(file)).redo()), json)


def edit(
    number: Number,
    entries: options.Entries = None,
    mark: options.Marks = None,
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
    ledger = game.ledger()
    players = ledger.players
    at = read_round_number(number, len(ledger.rounds))
    given = (entries, mark, adjust, dealer, note, stalled, misdeal)
    if all(value is None for value in given) and not json and terminal.interactive():
        return edit_with_questions(game, at)
    facts = options.by_players(players, mark, adjust)
    facts.update({"dealer": dealer, "note": note, "stalled": stalled, "misdeal": misdeal})
    change = game.edit(at, *split_round(entries or (), players), **facts)
    return give(about_change("Done", change, working_of=at), json)


def swap(
    number: Number,
    names: Annotated[
        list[str] | None, argument("[NAME NAME]", "Needed if more than two played.")
    ] = None,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Exchange two players' entries in a round."""
    game = game_in_use(file)
    pair = without_commas(names or (), game.ledger().players)
    return give(about_change("Done", game.swap(number, *pair)), json)


def remove(number: Number, file: File = None, json: AsJson = False) -> int:
    """Take a round out. undo brings it back."""
    return give(about_change("Done", game_in_use(file).remove(number)), json)


def rename(
    old: Annotated[str, argument("OLD", "The player.")],
    new: Annotated[str, argument("NEW", "Their new name.")],
    everywhere: Annotated[bool, flag("--all", "In every game, payment and night.")] = False,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Change a player's name throughout the game."""
    if not everywhere:
        return give(about_change("Done", game_in_use(file).rename(old, new)), json)
    if file:
        cause = "--all is for the games folder, and --file for one game."
        raise unreadable("usage", cause, "Give one.")
    rewrites = renamings(old, new, scan)
    changed = [each for each in rewrites if each.before != each.after]
    apply_together(changed, with_progress(changed, len(changed), "Saving"))
    records = [each.path for each in rewrites if is_record(each.path)]
    files = [str(each.path) for each in rewrites if each.path not in records]
    places = [counted(len(files), "game"), *(f"the {path.stem}" for path in records)]
    if records:
        way_back = "To take it back everywhere, rename them again with --all."
    else:
        way_back = "undo takes it back in one game at a time."
    text: Text = [
        bold(f"Done: renaming {old} to {new} in {listed(places)}."),
        *(fixed(f"  {file}") for file in [*files, *records]),
        dim(way_back),
    ]
    keys = {"files": files, "records": list(map(str, records))}
    return give(Answer(lambda: text, lambda: keys), json)
