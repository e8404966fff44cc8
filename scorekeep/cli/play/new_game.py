"""The questions that start a game. A person is offered the last game's answers again."""

import re
from collections.abc import Sequence
from functools import partial

from scorekeep.cli import terminal
from scorekeep.cli.options import game_with_rules
from scorekeep.cli.play.prompt import Prompt
from scorekeep.games import GAMES
from scorekeep.games.game import Game
from scorekeep.games.rules import NO_STAKES
from scorekeep.model.english import listed, quoted
from scorekeep.model.names import clean_names, find_player, matching_players
from scorekeep.notation.house_rules import find_game, read_house_rule, split_rule
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.seats import seat_players
from scorekeep.views.text import bold


def ask_for_game(
    prompt: Prompt, earlier: Sequence[Ledger], rules: list[str] | None
) -> tuple[Game, Sequence[str]]:
    """The game with its house rules, and the players. `earlier` has the latest game first."""
    terminal.say(bold("A new game."))
    last = earlier[0] if earlier else None

    def read_game(text: str) -> Game:
        text = text or (last.game.name if last else "")
        found = matching_players(text, list(GAMES))  # a game goes by a prefix, as a player does
        return game_with_rules(found[0] if len(found) == 1 else text, rules)

    label = f"Which game, {listed((game.title for game in GAMES.values()), 'or')}?"
    label += f" [{last.game.title}]" if last else ""
    game = prompt.ask_until_read(label, read_game, "Type its name.", list(GAMES))
    terminal.say("Name the players in playing order, to the left round the table.")
    known = list(dict.fromkeys(name for ledger in earlier for name in ledger.players))
    usual = last.seated if last and len(last.seated) in game.seats else ()
    players = _ask_players(prompt, game, usual, known)
    if prompt.has_person:
        alike = next((ledger.game for ledger in earlier if ledger.game.name == game.name), None)
        game = _ask_rules(prompt, game, alike, rules or [])
    return game, players


def ask_for_dealer(prompt: Prompt, players: Sequence[str]) -> str:
    hint = f"Name whoever cut the lowest card; the ace is low. Just Enter for {players[0]}."
    label = f"Who deals first? [{players[0]}]"
    return prompt.ask_until_read(
        label, lambda text: find_player(text or players[0], players), hint, players
    )


def _ask_players(
    prompt: Prompt, game: Game, usual: tuple[str, ...], known: Sequence[str]
) -> tuple[str, ...]:
    players: tuple[str, ...] = ()

    def read(text: str) -> tuple[tuple[str, ...], bool]:
        """The players so far, and whether that is all."""
        if text.lower() in ("back", "undo"):
            return players[:-1], False
        if not text and len(players or usual) in game.seats:
            return players or usual, True
        parts = text.strip(",").split(",")
        names = [name for typed in parts for name in _split_at_and(prompt, typed, known)]
        more = clean_names([*players, *names])
        return (seat_players(game, more), True) if len(more) >= game.seats[-1] else (more, False)

    done = False
    while not done:
        enter = " (Enter if that is all)" if len(players) in game.seats else ""
        enter = f" (Enter for {listed(usual)})" if usual and not players else enter
        hint = "A name, or several with commas between. back takes one away."
        label = f"Player {len(players) + 1}{enter}:"
        players, done = prompt.ask_until_read(label, read, hint, known)
    return players


def _split_at_and(prompt: Prompt, typed: str, known: Sequence[str]) -> list[str]:
    names = [name for name in re.split(r"(?i)(?:^|\s)(?:and|&)\s", typed.strip()) if name]
    if not names or not prompt.has_person or typed.strip() in known:
        return [typed]
    label = f"Is {quoted(typed.strip())} one name?"
    return [typed] if len(names) > 1 and prompt.confirm(label, default=False) else names


def _ask_rules(prompt: Prompt, game: Game, last: Game | None, typed: Sequence[str]) -> Game:
    """Whatever was given with --rule is not asked again."""
    book, rules = game.rulebook, dict(game.rules.house)
    given = dict(read_house_rule(book, *split_rule(rule)) for rule in typed)
    earlier = last.rules.house if last else {}
    usual = {key: value for key, value in earlier.items() if key not in given}

    def read(key: str, default: int | str, text: str) -> int | str:
        declines = key == "stakes" and text.lower() in ("n", "no", "0")
        value = NO_STAKES if declines else text or default
        read_house_rule(book, key, value)
        return value

    for key, label in (("target", "Play to how many points?"), ("stakes", "Stakes, small-large?")):
        if key in book.options and key not in given:
            option = book.options[key]
            default, hint = usual.pop(key, option.default), f"Type {option.takes}."
            question = f"{label} [{default}]"
            rules[key] = prompt.ask_until_read(question, partial(read, key, default), hint)
    others = ", ".join(f"{key}={value}" for key, value in usual.items())
    if usual and prompt.confirm(f"Keep the house rules {others}?", default=True):
        rules |= usual
    return find_game(game.name, rules.items())
