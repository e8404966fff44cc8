"""Putting things right: undo, redo, edit, swap, remove, rename and keep."""

import shlex
from typing import Annotated

from scorekeep.cli import options
from scorekeep.cli.asking import has_person
from scorekeep.cli.at_the_club import seated_game
from scorekeep.cli.folder import games_folder, ledger_in_use
from scorekeep.cli.one_game import about_change, about_game, game_in_use
from scorekeep.cli.options import AsJson, File, argument, flag
from scorekeep.cli.output import Answer, give
from scorekeep.cli.play import edit_with_questions
from scorekeep.model.names import without_commas
from scorekeep.model.problems import unreadable
from scorekeep.notation.entries import split_round
from scorekeep.notation.values import read_round_number
from scorekeep.records import disagreements
from scorekeep.records.finding import find_game_file
from scorekeep.records.game_file import BroughtBack, GameFile
from scorekeep.records.renaming import Renamed, rename_everywhere, undo_renaming
from scorekeep.views.as_json import problems_json
from scorekeep.views.renaming import (
    joined_in_words,
    parted_in_words,
    renaming_in_words,
    renaming_json,
)
from scorekeep.views.score_sheet import saved, totals_view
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
    if all(value is None for value in given) and has_person(json):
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
    old: Annotated[str | None, argument("OLD", "The player.")] = None,
    new: Annotated[str | None, argument("NEW", "Their new name.")] = None,
    everywhere: Annotated[bool, flag("--all", "In every game, payment and night.")] = False,
    undo: Annotated[bool, flag("--undo", "Take back the latest rename --all.")] = False,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Change a player's name throughout the game."""
    if file and (everywhere or undo):
        cause = "--all and --undo are for the games folder, and --file for one game."
        raise unreadable("usage", cause, "Give one.")
    if undo:
        if old is not None:
            cause = "--undo takes back the latest rename --all, whoever it was for."
            raise unreadable("usage", cause, "Leave out the names.")
        return give(renaming_undone(undo_renaming(games_folder())), json)
    if old is None or new is None:
        remedy = "Give both, as in scorekeep rename Suoth South."
        raise unreadable("usage", "A renaming needs the old name and the new.", remedy)
    if everywhere:
        return give(about_renaming(rename_everywhere(games_folder(), old, new)), json)
    return give(about_change("Done", game_in_use(file).rename(old, new)), json)


def about_renaming(done: Renamed) -> Answer:
    text: Text = [bold(f"Done: {renaming_in_words(done)}.")]
    if done.joins_two:
        text.append(joined_in_words(done))
    text.append(dim("To take it back: scorekeep rename --undo"))
    return Answer(lambda: text, lambda: renaming_json(done))


def renaming_undone(done: Renamed) -> Answer:
    text: Text = [bold(f"Undone: {renaming_in_words(done)}.")]
    if done.joins_two:
        text.append(parted_in_words(done))
    return Answer(lambda: text, lambda: renaming_json(done))


def keep(
    ledger: Annotated[str, argument("LEDGER", "The copy that is right.")],
    deleted: Annotated[bool, flag("--deleted", "The game's deletion is right instead.")] = False,
    json: AsJson = False,
) -> int:
    """Choose which copy of a game counts.

    It is for a game that was changed in two places, or an older copy that is the right one.
    """
    folder = games_folder()
    path = find_game_file(folder, ledger)
    if deleted:
        disagreements.keep_deleted(folder, path)
        undo = shlex.join(["scorekeep", "undo", "--file", str(path)])
        told: Text = [bold("Done: the game is deleted. To get it back:"), fixed(f"  {undo}")]
        keys = {"file": str(path), "deleted": True, "undo": undo}
        return give(Answer(lambda: told, lambda: keys), json)
    standings = GameFile(disagreements.keep(folder, path), folder).standings()
    done: Text = [
        bold("Done: that version counts."),
        "It has replaced those that disagreed with it.",
    ]
    text = [*done, *totals_view(standings), saved(standings.ledger)]
    return give(about_game(standings, lambda: text), json)
