"""The questions that start a game. A person is offered the last game's answers again."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from scorekeep.cli import terminal
from scorekeep.cli.options import game_with_rules
from scorekeep.cli.play.commands import WORDS
from scorekeep.cli.play.prompt import Prompt
from scorekeep.games import GAMES
from scorekeep.games.game import Game
from scorekeep.games.rules import NO_STAKES
from scorekeep.model.english import listed, quoted
from scorekeep.model.names import clean_names, find_player, matching_players
from scorekeep.model.problems import unreadable
from scorekeep.notation import disputes
from scorekeep.notation.house_rules import find_game, read_house_rule, split_rule
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.seats import seat_players
from scorekeep.views.rules import rules_view
from scorekeep.views.text import Text, bold
from scorekeep.views.working import best_view, check_view

T = TypeVar("T")
_LOOKUPS: dict[str, Callable[[Game, str], Text]] = {
    "check": lambda game, melds: check_view(game, disputes.check(game, melds)),
    "best": lambda game, cards: best_view(game, disputes.best(game, cards)),
    "rules": lambda game, _: rules_view(game),
}


class Back(Exception):
    """A person typed back. From the first question, it means that no game is wanted."""


class _Answered(Exception):
    """A question of the person's own was answered, and ours is still open."""


class Setup:
    """`earlier` has the latest game first. Whatever was given with --rule is not asked again."""

    def __init__(self, prompt: Prompt, earlier: Sequence[Ledger], rules: list[str] | None) -> None:
        self._prompt = prompt
        self._earlier = earlier
        self._typed_rules = rules or []
        self._known = list(dict.fromkeys(name for ledger in earlier for name in ledger.players))
        self._game: Game | None = None
        self._players: tuple[str, ...] = ()
        self._rules: dict[str, int | str] = {}
        self._dealer = ""

    def ask_all(self) -> tuple[Game, Sequence[str], str]:
        """The game with its house rules, the players, and the first dealer."""
        terminal.say(bold("A new game."))
        stakes = partial(self._ask_rule, "stakes", "Stakes, small-large?")
        target = partial(self._ask_rule, "target", "Play to how many points?")
        steps: list[Callable[[], bool]] = [
            self._ask_game,
            self._ask_players,
            target,
            stakes,
            self._ask_other_rules,
            self._ask_dealer,
        ]
        asked: list[int] = []
        at = 0
        while at < len(steps):
            try:
                had_a_question = steps[at]()
                if had_a_question:
                    asked.append(at)
                at += 1
            except Back:
                if not asked:
                    raise
                at = asked.pop()
        return find_game(self.game.name, self._rules.items()), self._players, self._dealer

    def ask_dealer(self, game: Game, players: Sequence[str]) -> str:
        self._game = game
        self._players = tuple(players)
        self._ask_dealer()
        return self._dealer

    @property
    def game(self) -> Game:
        assert self._game
        return self._game

    # Each of these is one step, and says whether it had anything to ask.

    def _ask_game(self) -> bool:
        last = self._earlier[0].game if self._earlier else None

        def read(text: str) -> Game:
            if last and not text:
                text = last.name
            found = matching_players(text, list(GAMES))  # a game goes by a prefix, as a player does
            return game_with_rules(found[0] if len(found) == 1 else text, self._typed_rules)

        label = f"Which game, {listed((game.title for game in GAMES.values()), 'or')}?"
        if last:
            label += f" [{last.title}]"
        self._game = self._ask(label, read, "Type its name.", list(GAMES))
        self._players = ()
        self._rules = dict(self._game.rules.house)
        terminal.say("Name the players in playing order, to the left round the table.")
        return True

    def _ask_players(self) -> bool:
        seats = self.game.seats
        most = seats[-1]
        players = self._players[: most - 1]  # after back, there must be a seat to ask about
        last = self._earlier[0].seated if self._earlier else ()
        usual = last if len(last) in seats else ()

        def read(text: str) -> tuple[tuple[str, ...], bool]:
            """The players so far, and whether that is all."""
            if text.lower() in ("back", "undo"):
                return players[:-1], False
            on_enter = players if players else usual
            if not text and len(on_enter) in seats:
                return on_enter, True
            more = clean_names([*players, *self._names_in(text, is_first=not players)])
            if len(more) >= most:
                return seat_players(self.game, more), True
            return more, False

        done = False
        while not done:
            label = f"Player {len(players) + 1}"
            if usual and not players:
                label += f" (Enter for {listed(usual)})"
            elif len(players) in seats:
                label += " (Enter if that is all)"
            hint = "A name, or several with commas between. back takes one away."
            try:
                players, done = self._ask(f"{label}:", read, hint, self._known)
            except Back:
                if not players:
                    raise
                players = players[:-1]
        self._players = players
        return True

    def _ask_rule(self, key: str, label: str) -> bool:
        book = self.game.rulebook
        if not self._prompt.has_person or key not in book.options or key in self._given():
            return False
        default = self._usual_rules().get(key, book.options[key].default)

        def read(text: str) -> int | str:
            value = text if text else default
            if key == "stakes" and text.lower() in ("n", "no", "0"):
                value = NO_STAKES
            read_house_rule(book, key, value)  # which refuses a bad one
            return value

        self._rules[key] = self._ask(
            f"{label} [{default}]", read, f"Type {book.options[key].takes}."
        )
        return True

    def _ask_other_rules(self) -> bool:
        settled = {"target", "stakes", *self._given()}
        usual = {key: value for key, value in self._usual_rules().items() if key not in settled}
        if not usual:
            return False

        def read(text: str) -> bool:
            if text.lower() not in ("", "y", "yes", "n", "no"):
                raise unreadable("usage", "That is neither yes nor no.", "Type y or n.")
            return not text.lower().startswith("n")

        typed = ", ".join(f"{key}={value}" for key, value in usual.items())
        keeps = self._ask(f"Keep the house rules {typed}? [Y/n]", read, "Just Enter for yes.")
        self._rules = {key: each for key, each in self._rules.items() if key not in usual}
        if keeps:
            self._rules |= usual
        return True

    def _ask_dealer(self) -> bool:
        players = self._players
        first = players[0]
        hint = f"Name whoever cut the lowest card; the ace is low. Just Enter for {first}."
        label = f"Who deals first? [{first}]"
        self._dealer = self._ask(
            label, lambda text: find_player(text or first, players), hint, players
        )
        return True

    def _given(self) -> set[str]:
        book = self.game.rulebook
        rules = (read_house_rule(book, *split_rule(rule)) for rule in self._typed_rules)
        return {key for key, _ in rules}

    def _usual_rules(self) -> dict[str, int | str]:
        alike = (each.game for each in self._earlier if each.game.name == self.game.name)
        return next((game.rules.house for game in alike), {})

    def _ask(
        self, label: str, read: Callable[[str], T], hint: str, choices: Sequence[str] = ()
    ) -> T:
        """A person may type back, or look something up. A pipe's lines are always answers."""

        def read_or_obey(text: str) -> T:
            word, _, rest = text.partition(" ")
            if self._prompt.has_person and text.lower() in ("back", "undo", "cancel"):
                raise Back
            if self._prompt.has_person and self._game and word in _LOOKUPS:
                terminal.say(*_LOOKUPS[word](self._game, rest))
                raise _Answered
            return read(text)

        while True:
            with suppress(_Answered):
                return self._prompt.ask_until_read(label, read_or_obey, hint, choices)

    def _names_in(self, text: str, *, is_first: bool) -> list[str]:
        parts = [part.strip() for part in text.strip(",").split(",")]
        if not self._prompt.has_person or text in self._known:
            return parts
        first_word, _, _ = text.partition(" ")
        if first_word in WORDS and not self._is_one_name(text, default=False):
            raise unreadable("usage", "That word works once the game has begun.", "Type a name.")
        may_be_everyone = is_first and len(parts) == 1
        return [name for part in parts for name in self._split(part, may_be_everyone)]

    def _split(self, part: str, may_be_everyone: bool) -> list[str]:
        """What lies between two commas: one name, or several with "and" or spaces between."""
        joined = [name for name in re.split(r"(?i)(?:^|\s)(?:and|&)\s", part) if name]
        if len(joined) > 1 and part not in self._known:
            return [part] if self._is_one_name(part, default=False) else joined
        words = part.split()
        if may_be_everyone and len(words) in self.game.seats:
            is_likely = len(words) == 2 and not set(words) <= set(self._known)
            return [part] if self._is_one_name(part, default=is_likely) else words
        if part in self._known or not joined:
            return [part]
        return joined

    def _is_one_name(self, text: str, *, default: bool) -> bool:
        return self._prompt.confirm(f"Is {quoted(text)} one name?", default=default)
