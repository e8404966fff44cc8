"""Arguments and options that several commands share, and what they lead to."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from scorekeep.cli import completion, terminal
from scorekeep.cli.folder import games_folder, named_ledger
from scorekeep.games import GAMES
from scorekeep.games.game import Game
from scorekeep.model.english import did_you_mean, listed, quoted
from scorekeep.model.names import folded
from scorekeep.model.problems import Action, Problem, Refusal, unreadable
from scorekeep.notation.entries import split_marks, split_points
from scorekeep.notation.house_rules import find_game, split_rule
from scorekeep.records.finding import current_ledger, make_current
from scorekeep.referee.changes import TypedOptions
from scorekeep.storage.reader import load_ledger

# What Tab offers follows from what the help calls the value.
_TAB: dict[str, Callable[..., list[str]]] = {
    **dict.fromkeys(
        ["GAME", "[GAME] MELDS...", "[GAME] ENTRY", "[GAME] CARDS...", "[GAME] MOVE..."],
        completion.games,
    ),
    **dict.fromkeys(
        ["NAME", "NAME...", "OLD", "ENTRY...", "NAME=N", "NAME=MARK", "[NAME NAME]", "PLAYER..."],
        completion.players,
    ),
    **dict.fromkeys(["KEY=VALUE", "KEY=VALUE..."], completion.house_rules),
    **dict.fromkeys(["PAYER", "PAYEE"], completion.people),
    "LEDGER": completion.ledgers,
    "FORMAT": completion.formats,
}


def argument(metavar: str, meaning: str) -> Any:
    # Typer would word the refusal of an unreadable path itself, and less clearly.
    return typer.Argument(
        metavar=metavar, help=meaning, readable=False, autocompletion=_TAB.get(metavar)
    )


def option(metavar: str, meaning: str, *names: str) -> Any:
    return typer.Option(
        *names, metavar=metavar, help=meaning, readable=False, autocompletion=_TAB.get(metavar)
    )


def flag(name: str, meaning: str) -> Any:
    return typer.Option(name, help=meaning)


GAME = argument("GAME", listed(GAMES, "or") + ".")
GameName = Annotated[str, GAME]
File = Annotated[
    Path | None, option("PATH", "The ledger, if not the current game.", "--file", "-f")
]
AsJson = Annotated[bool, flag("--json", "Answer in JSON.")]
HouseRules = Annotated[
    list[str] | None, option("KEY=VALUE", "A house rule; repeat it for more.", "--rule")
]
Dealer = Annotated[str | None, option("NAME", "Who dealt, if not the player due.", "--dealer")]
FirstDealer = Annotated[
    str | None, option("NAME", "Who deals first, if not the first player.", "--dealer")
]
Date = Annotated[str | None, option("DATE", "The day of the game, if not today.", "--date")]
Entries = Annotated[list[str] | None, argument("ENTRY...", '"NAME: MELDS / HAND", or NAME=POINTS.')]
Adjust = Annotated[
    list[str] | None, option("NAME=N", "The table's own bonus or penalty.", "--adjust")
]
Marks = Annotated[
    list[str] | None, option("NAME=MARK", "A natural or chapeau that goes with points.", "--mark")
]
Note = Annotated[str | None, option("TEXT", "A note to keep with the round.", "--note")]
STALLED_HELP = "The stock ran out, and nobody is out."
MISDEAL_HELP = "Let a wrong number of cards stand."


def game_with_rules(name: str, rules: list[str] | None, under: Game | None = None) -> Game:
    earlier = under.rules.house.items() if under else ()
    return find_game(name, [*earlier, *map(split_rule, rules or ())])


def by_players(
    players: Sequence[str], marks: list[str] | None, adjust: list[str] | None
) -> TypedOptions:
    """The options of round and edit that name players."""
    return {
        "marks": split_marks(marks or (), players),
        "adjust": split_points(adjust or (), players),
    }


def switch_to(path: Path) -> None:
    """Make a game current. It is saved already, so a failure here is only a warning."""
    try:
        make_current(games_folder(), path)
    except Refusal:
        cause = "The game is saved, but it could not be made the current one."
        action = Action("command", "use", str(path), "Once the games folder can be written")
        terminal.warn([Problem("not-current", cause, action=action)])


def current_game(file: Path | None) -> Game | None:
    """The game being played, with its house rules. A question can be answered without one."""
    path = named_ledger(file) or current_ledger(games_folder(), by_path_if_there=True)
    if path is None or not (file or os.path.exists(path)):
        return None
    try:
        return load_ledger(path).game
    except Refusal as refusal:
        if file:
            raise
        remedy = "The current game's house rules were not used."
        terminal.warn([refusal.problems[0]._replace(remedy=remedy, action=None)])
        return None


def game_in_force(name: str, rules: list[str] | None, current: Game | None) -> Game:
    """The named game under --rule, on top of the current game's house rules if it is that game."""
    if current is None or current.name != find_game(name).name or not current.rules.house:
        return game_with_rules(name, rules)
    game = game_with_rules(name, rules, under=current)
    if kept := [rule for rule in current.rules.house_as_typed if rule in game.rules.house_as_typed]:
        terminal.complain(f"Following the current game's house rules: {', '.join(kept)}")
    return game


def game_and_rest(
    words: Sequence[str], rules: list[str] | None, file: Path | None
) -> tuple[Game, Sequence[str]]:
    """The game that the first word names, or else the current game; and the other words."""
    current = current_game(file)
    first, *rest = words
    is_named = folded(first) in GAMES or bool(did_you_mean(first, GAMES))
    if not is_named:
        if not current:
            cause = f"{quoted(first)} is not a game, and no game is under way."
            raise unreadable("unknown-game", cause, f"Name the game first: {listed(GAMES, 'or')}.")
        source = "the ledger's" if named_ledger(file) else "the current"
        terminal.complain(f"Following {source} game: {current.title}")
        return game_in_force(current.name, rules, current), words
    game = game_in_force(first, rules, current)
    if not rest:
        raise unreadable("usage", "Nothing follows the game's name.", "For an example, add --help.")
    return game, rest
