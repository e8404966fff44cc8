"""Guided play from game to game: resume or start one, play it, and offer a rematch."""

import datetime
import os
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from scorekeep.cli import terminal
from scorekeep.cli.at_the_club import find_game_or_table
from scorekeep.cli.folder import about_its_copies, games_folder, named_ledger
from scorekeep.cli.options import game_with_rules, switch_to
from scorekeep.cli.play import records
from scorekeep.cli.play.commands import WORDS
from scorekeep.cli.play.form import Mode
from scorekeep.cli.play.new_game import Back, Setup
from scorekeep.cli.play.owing import owing_lines
from scorekeep.cli.play.prompt import News, Prompt, Question
from scorekeep.cli.play.session import Dropped, Session, Switched, Word
from scorekeep.cli.play.sharing import Sharing
from scorekeep.cli.starting import names_as_meant, start_game
from scorekeep.club.keeper import Club
from scorekeep.games.game import Game
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.notation.entries import split_names
from scorekeep.notation.values import whole_number
from scorekeep.records.finding import current_ledger, find_game_file, game_name, game_names
from scorekeep.records.game_file import GameFile, started
from scorekeep.records.recent import recent_games
from scorekeep.referee.ledger import Ledger, new_ledger
from scorekeep.referee.seats import seat_players
from scorekeep.referee.standings import Standings
from scorekeep.storage.paths import saved_at
from scorekeep.views.league import left_out, tally_lines
from scorekeep.views.night import payments_in_brief
from scorekeep.views.remedies import in_play
from scorekeep.views.score_sheet import (
    closing,
    narrow_ending,
    opening_view,
    saved,
    sheet_table,
    state_in_brief,
)
from scorekeep.views.text import Text, bold, dim

_MOST_OFFERED = 9
_RECENT = 30 * 24 * 3600  # seconds; an older game is found by its name


class GuidedPlay:
    def __init__(self, prompt: Prompt, file: Path | None, rules: list[str] | None) -> None:
        self._prompt = prompt
        prompt.obey = records.obey
        self._named = named_ledger(file)
        self._rules = rules
        self._played: list[Path] = []  # some may lie outside the games folder
        self._folder = games_folder()
        self._club = Club(self._folder)
        self._mode: Mode = "cards"
        self._sharing = Sharing()
        self._words = WORDS | {
            "share": Word(
                "share [entry]", "the scores on phones; entry takes cards", self._sharing
            ),
            "use": Word("use GAME", "go to another saved game", self._use),
            "new": Word("new", "start another game", self._new),
        }

    def run(self) -> None:
        # A script inherits nothing from earlier games.
        earlier = _latest_first() if self._prompt.has_person else {}
        is_decided = self._named or self._rules
        file = self._resume({} if is_decided else earlier)
        while not file:
            with suppress(Back):
                ledgers = [standings.ledger for standings in earlier.values()]
                file = self._start(*Setup(self._prompt, ledgers, self._rules).ask_all())
        with self._sharing.stack:
            while file:
                self._sharing.following.show(file.path)
                try:
                    file = self._play(file)
                except Switched as switched:
                    file = switched.file

    def _use(self, session: Session, name: str) -> Text:
        session.check_not_correcting()
        if not name:
            games = list(game_names(self._folder))
            hint = "Its name, or a part of it, such as a player."
            name = self._prompt.ask_until_read("Which game?", str, hint, games)
        if name.lower() in ("back", "cancel"):
            return []
        file = GameFile(find_game_or_table(name.strip('"')), self._folder)
        standings = file.standings()
        if file.path.resolve() == session.file.path.resolve():
            return ["That is this game."]
        switch_to(file.path)
        _show_game(standings)
        raise Switched(file)

    def _new(self, session: Session, words: str) -> Text:
        """The game and the players may follow, as on the command line."""
        session.check_not_correcting()
        with suppress(Back):
            if words:
                words, *rules = re.split(r"\s+--rule[\s=]+", words)
                name, _, players = words.partition(" ")
                game = game_with_rules(name, rules)
                raise Switched(self._start_with(game, seat_players(game, split_names(players))))
            earlier = _latest_first() if self._prompt.has_person else {}
            ledgers = [standings.ledger for standings in earlier.values()]
            raise Switched(self._start(*Setup(self._prompt, ledgers, None).ask_all()))
        return ["No game was started."]

    def _resume(self, earlier: Mapping[Path, Standings]) -> GameFile | None:
        path = self._named or current_ledger(self._folder)
        unfinished = {
            other: standings
            for other, standings in earlier.items()
            if not standings.over and (other == path or _is_recent(other))
        }
        if unfinished.keys() - {path}:
            if file := self._choose(unfinished, "1" if path in unfinished else "new"):
                switch_to(file.path)
                _show_game(file.standings())
            return file
        if not path or not os.path.exists(path):
            return None
        file = GameFile(path, self._folder)
        return file if self._goes_on_with(file) else None

    def _goes_on_with(self, file: GameFile) -> bool:
        standings = file.standings()
        if standings.over and not self._named:
            terminal.say(dim(f"The last game is over. {state_in_brief(standings)}"))
            return False
        _show_game(standings)
        day = standings.ledger.date or datetime.date.fromtimestamp(file.path.stat().st_mtime)
        is_old = not standings.over and day < datetime.date.today()
        label = f"This game is from {day}. Go on with it?"
        if is_old and not self._prompt.confirm(label, default=True):
            return False
        if self._rules:
            cause = "The current game has its rules already, and --rule is for a new one."
            raise unreadable("usage", cause, "Leave it out, or start a game with scorekeep new.")
        return True

    def _choose(self, unfinished: Mapping[Path, Standings], default: str) -> GameFile | None:
        paths = list(unfinished)
        terminal.say(bold("Unfinished games:"))
        for number, path in enumerate(paths, start=1):
            date = unfinished[path].ledger.date or "no date"
            terminal.say(f"  {number}: {date}, {state_in_brief(unfinished[path])}")

        def read(text: str) -> GameFile | None:
            answer = text or default
            if answer.lower() in ("n", "no", "new"):
                return None
            number = whole_number(answer)
            if number is not None and 1 <= number <= len(paths):
                return GameFile(paths[number - 1], self._folder)
            return GameFile(find_game_file(self._folder, answer), self._folder)

        label = f"Go on with which, or start a new one? [{default}]"
        hint = "A number, a name, or new."
        names = [game_name(self._folder, path) for path in paths]
        return self._prompt.ask_until_read(label, read, hint, names)

    def _start_with(self, game: Game, players: Sequence[str]) -> GameFile:
        return self._start(game, players, Setup(self._prompt, [], None).ask_dealer(game, players))

    def _start(self, game: Game, players: Sequence[str], dealer: str) -> GameFile:
        free = self._named if self._named and not os.path.lexists(self._named) else None
        names, warnings = names_as_meant(players, prompt=self._prompt)
        ledger = new_ledger(game, names, names[list(players).index(dealer)])
        file = start_game(started(ledger, None), free)
        terminal.warn(warnings)
        terminal.say("", *opening_view(file.ledger()), saved(file.ledger()))
        terminal.say("After each round, type the cards. For more, type help.")
        return file

    def _play(self, file: GameFile) -> GameFile | None:
        """Play a game out. Gives the game to play next, if any."""
        file = self._club.file_at_table(file.path, only_warns=True)
        session = Session(self._prompt, file, self._words, self._mode)
        try:
            standings = session.play_to_the_end()
        finally:
            self._mode = session.lasting_mode
        self._played.append(file.path)
        self._show_ending(file.path, standings)
        return self._offer_rematch(session, standings.ledger)

    def _show_ending(self, path: Path, standings: Standings) -> None:
        players = standings.ledger.players
        if standings.settlement and (night := self._club.night_of(path)):
            payments = payments_in_brief(night, players) + left_out(len(night.unread))
            terminal.say("", *closing(standings, is_club_night=True), "", *payments, "")
            return
        night = self._club.look(also=self._played)
        figures = night.tally(players)
        tally = tally_lines(figures) + left_out(len(night.unread))
        terminal.say("", *closing(standings), "", *tally)
        terminal.say(*owing_lines(self._club.books, standings, is_told=figures.is_owed_in_all), "")

    def _offer_rematch(self, session: Session, finished: Ledger) -> GameFile | None:
        elsewhere = partial(self._rematch_elsewhere, session, current_ledger(self._folder))
        question = Question(
            "A rematch, with the same players and rules? [y/N]",
            footer="paid  undo  edit  show  standings  quit",
            has_news=lambda: session.has_news() or bool(elsewhere()),
        )
        while _is_only_renamed(finished, session.seen):
            try:
                answer = self._prompt.ask(question)
            except News:
                if other := elsewhere():
                    terminal.say("A rematch was started elsewhere.", *opening_view(other.ledger()))
                    return other
                session.notice_other_writers()
                continue
            if answer.lower() in ("", "n", "no"):
                return None
            with suppress(Dropped, Back):
                if answer.lower() in ("y", "yes"):
                    return self._start_with(finished.game, session.seen.seated)
                if not session.obey(answer):
                    terminal.say("Type y or n. If the last round was wrong, type undo or edit.")
        return session.file

    def _rematch_elsewhere(self, session: Session, was_current: Path | None) -> GameFile | None:
        """One that was started from a phone, or in another terminal."""
        path = current_ledger(self._folder)
        if path and path not in (session.file.path, was_current):
            with suppress(Refusal):
                other = GameFile(path, self._folder)
                if other.ledger().seated == session.seen.seated:
                    return other
        return None


def _is_only_renamed(before: Ledger, after: Ledger) -> bool:
    return before.renamed(dict(zip(before.players, after.players, strict=False))) == after


def _show_game(standings: Standings) -> None:
    width = terminal.width()
    terminal.say(
        *sheet_table(standings, width), saved(standings.ledger), *narrow_ending(standings, width)
    )
    terminal.warn(standings.warnings, partial(in_play, WORDS))
    terminal.warn(about_its_copies(standings.ledger.source))


def _is_recent(path: Path) -> bool:
    return time.time() - saved_at(path) < _RECENT


def _latest_first() -> dict[Path, Standings]:
    return recent_games(games_folder(), _MOST_OFFERED)
