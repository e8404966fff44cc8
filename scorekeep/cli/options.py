"""Arguments and options that several commands share, and what they lead to."""

import os
from pathlib import Path
from typing import Annotated

import typer

from scorekeep.cli import terminal
from scorekeep.game_file import GameFile
from scorekeep.games import GAMES
from scorekeep.games.game import Game
from scorekeep.model.english import listed
from scorekeep.model.problems import Refusal
from scorekeep.notation.house_rules import find_game, split_rule
from scorekeep.storage.folder import current_ledger, ledger_in_use, named_ledger
from scorekeep.storage.reader import load_ledger


def _games_starting(incomplete: str) -> list[str]:
    return [name for name in GAMES if name.startswith(incomplete)]


GAME = typer.Argument(
    metavar="GAME", help=listed(GAMES, "or") + ".", autocompletion=_games_starting
)
GameName = Annotated[str, GAME]
File = Annotated[
    Path | None,
    typer.Option(
        "--file", "-f", metavar="PATH", readable=False, help="The ledger, if not the current game."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Answer in JSON.")]
HouseRules = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="KEY=VALUE", help="A house rule; repeat it for more."),
]
Dealer = Annotated[
    str | None, typer.Option("--dealer", metavar="NAME", help="Who dealt, if not the player due.")
]
FirstDealer = Annotated[
    str | None,
    typer.Option("--dealer", metavar="NAME", help="Who deals first, if not the first player."),
]
Date = Annotated[
    str | None, typer.Option("--date", metavar="DATE", help="The day of the game, if not today.")
]
Entries = Annotated[
    list[str] | None,
    typer.Argument(metavar="ENTRY...", help='"NAME: MELDS / HAND", or NAME=POINTS.'),
]
Adjust = Annotated[
    list[str] | None,
    typer.Option("--adjust", metavar="NAME=N", help="The table's own bonus or penalty."),
]
Note = Annotated[
    str | None, typer.Option("--note", metavar="TEXT", help="A note to keep with the round.")
]
STALLED_HELP = "The stock ran out, and nobody is out."
MISDEAL_HELP = "Let a wrong number of cards stand."


def game_with_rules(name: str, rules: list[str] | None, under: Game | None = None) -> Game:
    earlier = under.rules.house.items() if under else ()
    return find_game(name, [*earlier, *map(split_rule, rules or ())])


def game_in_use(file: Path | None) -> GameFile:
    return GameFile(ledger_in_use(file))


def current_game(file: Path | None) -> Game | None:
    """The game being played, with its house rules. A question can be answered without one."""
    path = named_ledger(file) or current_ledger()
    if path is None or not (file or os.path.exists(path)):
        return None
    try:
        return load_ledger(path).game
    except Refusal as refusal:
        if file:
            raise
        terminal.warn(
            [
                refusal.problems[0]._replace(
                    remedy="The current game's house rules were not used.", action=None
                )
            ]
        )
        return None


def game_in_force(name: str, rules: list[str] | None, current: Game | None) -> Game:
    """The named game under --rule, on top of the current game's house rules if it is that game."""
    if current is None or current.name != find_game(name).name or not current.rules.house:
        return game_with_rules(name, rules)
    game = game_with_rules(name, rules, under=current)
    if kept := [rule for rule in current.rules.house_as_typed if rule in game.rules.house_as_typed]:
        terminal.complain(f"Following the current game's house rules: {', '.join(kept)}")
    return game
