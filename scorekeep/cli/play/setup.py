"""Guided play from start to finish: choose or resume a game, play it, and offer a rematch."""

import datetime
import os
from contextlib import suppress
from pathlib import Path

from scorekeep.cli import terminal
from scorekeep.cli.options import game_with_rules
from scorekeep.cli.play.commands import WORDS
from scorekeep.cli.play.prompt import Prompt, Question
from scorekeep.cli.play.session import Dropped, Session
from scorekeep.game_file import GameFile
from scorekeep.games import GAMES
from scorekeep.games.game import Game
from scorekeep.model.english import listed
from scorekeep.model.names import clean_names, find_player, matching_players
from scorekeep.model.problems import unreadable
from scorekeep.notation.house_rules import find_game
from scorekeep.referee.ledger import seat_players
from scorekeep.referee.standings import get_standings
from scorekeep.storage.folder import current_ledger, make_current, named_ledger
from scorekeep.storage.reader import load_ledger
from scorekeep.views.score_sheet import opening_view, saved, sheet_view, state_in_brief
from scorekeep.views.text import bold, dim


class Setup:
    def __init__(self, prompt: Prompt, file: Path | None, rules: list[str] | None) -> None:
        self._prompt = prompt
        self._named = named_ledger(file)
        self._rules = rules

    def run(self) -> None:
        path: Path | None = self._resume() or self._set_up()
        while path:
            path = self._play(path)

    def _resume(self) -> Path | None:
        path = self._named or current_ledger()
        if path is None or not os.path.exists(path):
            return None
        standings = get_standings(load_ledger(path))
        terminal.warn(standings.warnings)
        if standings.winner and not self._named:
            terminal.say(dim(f"The last game is over. {state_in_brief(standings)}"))
            return None
        day = standings.ledger.date or datetime.date.fromtimestamp(path.stat().st_mtime)
        if not standings.winner:
            terminal.say(*sheet_view(standings, terminal.width()))
            earlier = day < datetime.date.today()
            if earlier and not self._prompt.confirm(
                f"This game is from {day}. Go on with it?", default=True
            ):
                return None
        if self._rules:
            cause = "The current game has its rules already, and --rule is for a new one."
            raise unreadable("usage", cause, "Leave it out, or start a game with scorekeep new.")
        return path

    def _set_up(self) -> Path:
        terminal.say(bold("A new game."))
        game = self._prompt.ask_until_read(
            f"Which game, {listed((game.title for game in GAMES.values()), 'or')}?",
            self._read_game,
            "Type its name.",
        )
        terminal.say("Name the players in playing order, to the left round the table.")
        return self._start(game, self._ask_players(game))

    def _read_game(self, text: str) -> Game:
        found = matching_players(text, list(GAMES))  # a game goes by a prefix, as a player does
        return game_with_rules(found[0] if len(found) == 1 else find_game(text).name, self._rules)

    def _ask_players(self, game: Game) -> tuple[str, ...]:
        players: tuple[str, ...] = ()

        def read(text: str) -> tuple[str, ...]:
            if text.lower() in ("back", "undo"):
                return players[:-1]
            if not text and len(players) in game.seats:
                return players
            more = clean_names([*players, *text.strip(",").split(",")])
            return seat_players(game, more) if len(more) > game.seats[-1] else more

        while len(players) < game.seats[-1]:
            enough = len(players) in game.seats
            label = f"Player {len(players) + 1}{' (Enter if that is all)' if enough else ''}:"
            hint = "A name, or several with commas between. back takes one away."
            before, players = players, self._prompt.ask_until_read(label, read, hint)
            if enough and players == before:
                break
        return players

    def _start(self, game: Game, players: tuple[str, ...]) -> Path:
        dealer = self._prompt.ask_until_read(
            f"Who deals first? [{players[0]}]",
            lambda text: find_player(text or players[0], players),
            f"Name whoever cut the lowest card; the ace is low. Just Enter for {players[0]}.",
        )
        free = self._named if self._named and not os.path.lexists(self._named) else None
        file = GameFile.create(free, game.name, players, rules=game.rules.house, dealer=dealer)
        make_current(file.path)
        ledger = file.ledger()
        terminal.say("", *opening_view(ledger), saved(ledger))
        terminal.say("After each round, type the cards. Type help at any question.")
        return file.path

    def _play(self, path: Path) -> Path | None:
        """Play a game out. Gives the game to play next, if any."""
        session = Session(self._prompt, GameFile(path), WORDS)
        standings = session.play_to_the_end()
        terminal.say("", *sheet_view(standings, terminal.width()), "")
        rematch = Question(
            "A rematch, with the same players and rules? [y/N]",
            footer="undo  edit  standings  quit",
        )
        while True:
            answer = self._prompt.ask(rematch)
            if answer.lower() in ("", "n", "no"):
                return None
            if answer.lower() in ("y", "yes"):
                return self._start(standings.ledger.game, standings.ledger.players)
            with suppress(Dropped):
                if not session.obey(answer):
                    terminal.say("Type y or n. If the last round was wrong, type undo or edit.")
            if not get_standings(load_ledger(path)).winner:
                return path
