"""Players who come, go and change places: join, leave and seats."""

from typing import Annotated

from scorekeep.cli.asking import prompt_unless
from scorekeep.cli.at_the_club import club, seated_game
from scorekeep.cli.folder import ledger_in_use
from scorekeep.cli.one_game import about_change, game_in_use
from scorekeep.cli.options import AsJson, File, argument, option
from scorekeep.cli.output import give
from scorekeep.cli.starting import names_as_meant
from scorekeep.model.names import clean_name, without_commas


def join(
    name: Annotated[str, argument("NAME", "A newcomer, or someone who is back.")],
    after: Annotated[str | None, option("NAME", "Whom they play after, if not last.")] = None,
    points: Annotated[str, option("N", "A newcomer's head start.")] = "0",
    file: File = None,
    json: AsJson = False,
) -> int:
    """Seat a player from the next round.

    Someone who comes back keeps their total and their seat.
    """
    game = club().file_at_table(ledger_in_use(file), only_warns=True)
    (name,), warnings = names_as_meant(
        [clean_name(name)], game.ledger().seated, prompt=prompt_unless(json)
    )
    change = game.join(name, after=after, points=points)
    change = change._replace(warnings=tuple(dict.fromkeys([*change.warnings, *warnings])))
    return give(about_change("Done", change), json)


def leave(
    name: Annotated[str, argument("NAME", "The player.")], file: File = None, json: AsJson = False
) -> int:
    """Let a player leave. They keep their total and place."""
    return give(about_change("Done", seated_game(ledger_in_use(file)).leave(name)), json)


def seats(
    names: Annotated[list[str], argument("NAME...", "Everyone at the table.")],
    file: File = None,
    json: AsJson = False,
) -> int:
    """Put the players in a new playing order."""
    game = game_in_use(file)
    change = game.seats(without_commas(names, game.ledger().players))
    return give(about_change("Done", change), json)
