"""What Tab offers in the shell. A game that cannot be read offers nothing."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from scorekeep.cli.folder import games_folder
from scorekeep.games import GAMES
from scorekeep.games.rules import Choice, Rulebook
from scorekeep.model.problems import Refusal
from scorekeep.records.finding import game_names


def games(incomplete: str) -> list[str]:
    return _starting(incomplete, GAMES)


def players(incomplete: str) -> list[str]:
    from scorekeep.cli.one_game import game_in_use

    with suppress(Refusal):
        return _starting(incomplete, game_in_use(None).ledger().players)
    return []


def people(incomplete: str) -> list[str]:
    """Everyone in the games folder, since a debt outlasts the current game."""
    from scorekeep.records.debts import Bookkeeper

    with suppress(Refusal):
        return _starting(incomplete, Bookkeeper(games_folder()).look().people)
    return []


def ledgers(incomplete: str) -> list[str]:
    with suppress(Refusal):
        return _starting(incomplete, game_names(games_folder()))
    return []


def formats(incomplete: str) -> list[str]:
    from scorekeep.views.exports import FORMATS

    return _starting(incomplete, FORMATS)


def house_rules(incomplete: str) -> list[str]:
    rules = (rule for game in GAMES.values() for rule in rule_starts(game.rulebook))
    return _starting(incomplete, rules)


def rule_starts(book: Rulebook) -> Iterator[str]:
    for key, option in book.options.items():
        values = (option.default, *option.others) if isinstance(option, Choice) else ("",)
        yield from (f"{key}={value}" for value in values)


def _starting(typed: str, choices: Iterable[str]) -> list[str]:
    return [choice for choice in dict.fromkeys(choices) if choice.startswith(typed)]
