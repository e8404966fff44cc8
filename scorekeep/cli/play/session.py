"""One game at the prompt: round after round, with the words that may come between answers."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from scorekeep.cli import terminal
from scorekeep.cli.completion import rule_starts
from scorekeep.cli.play import questions
from scorekeep.cli.play.form import Field, Mode, RoundForm
from scorekeep.cli.play.prompt import News, Prompt, Quit
from scorekeep.entry.carrying import save
from scorekeep.entry.open_round import Ask, OpenRound
from scorekeep.model.english import did_you_mean
from scorekeep.model.names import matching_players
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.notation.drafts import find_round
from scorekeep.notation.values import whole_number
from scorekeep.records.game_file import GameFile
from scorekeep.referee.changes import Change, check_under_way
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.views.corrections import change_view
from scorekeep.views.questions import ABOUT_THE_ENDING, any_named_cards
from scorekeep.views.remedies import in_play
from scorekeep.views.results import named_cards_counted, result_view
from scorekeep.views.score_sheet import totals_line
from scorekeep.views.text import Styled, Text, bold, dim

_FOOTER = "help  back  undo  edit  show  quit  standings  check  pile  points  stalled"
_SYNONYMS = {"?": "help", "exit": "quit", "scores": "standings", "status": "standings"}
_OWN_COMMANDS = ("games", "tables", "remove", "delete", "stats", "export", "serve")


class Word(NamedTuple):
    usage: str
    meaning: str
    run: Callable[["Session", str], Text]


class Dropped(Exception):
    """The round being typed was cancelled, or its game has moved on."""


class Switched(Exception):
    def __init__(self, file: GameFile) -> None:
        self.file = file


class Session:
    def __init__(
        self, prompt: Prompt, file: GameFile, words: Mapping[str, Word], mode: Mode = "cards"
    ) -> None:
        self.prompt = prompt
        self.file = file
        self.seen = file.ledger()  # the game as last shown here
        self.form = RoundForm(OpenRound.next_in(self.seen), mode)
        self.wording = partial(in_play, words)
        self.words = words

    @property
    def lasting_mode(self) -> Mode:
        return "points always" if self.form.mode == "points always" else "cards"

    def play_to_the_end(self) -> Standings:
        while True:
            standings = self.file.standings()
            self.seen = standings.ledger
            round_ = OpenRound.next_in(self.seen)
            self.form = RoundForm(round_, self.lasting_mode, has_person=self.prompt.has_person)
            if standings.over:
                return standings
            terminal.say("", bold(f"Round {round_.number}: {standings.next_dealer} deals."))
            with suppress(Dropped):
                self._show_result(self._submit())

    def edit(self, number: int) -> None:
        old = self.seen.round(number)
        if old.faults:  # what could not be read cannot be put on the line
            raise Refusal(*old.faults).at(round=number)
        terminal.say("", bold(f"Correcting round {number}."))
        terminal.say("Enter keeps a line as it is, Ctrl-U clears it, and cancel gives up.")
        waiting = self.form
        round_ = OpenRound.correcting(self.seen, number)
        self.form = RoundForm(round_, has_person=self.prompt.has_person)
        try:
            change = self._submit()
        except Dropped:
            return
        finally:
            self.form = waiting
        self._show_change("Done", change)

    def amend(self, round_: OpenRound, words: str) -> None:
        """Add something to the round besides an answer, in a way that undo can take back."""
        if not round_.is_correction:
            check_under_way(get_standings(self.seen))
        self.form.advance(round_, words=words)

    def change(self, verb: str, make: Callable[..., Change]) -> Text:
        if self.may_change():
            self._show_change(verb, make(self.file, expect=self.seen))
        return []

    def undo(self) -> Text:
        """Take back the last thing that was acknowledged, whatever its kind."""
        last = self.form.steps[-1] if self.form.steps else None
        if last and (last.player or last.words):
            self.form.undo()
            return [f"Taken back: {last.words}" if last.words else "Back one question."]
        if self.may_change():
            change = self.file.undo(expect=self.seen)
            self._show_change("Undone", change, is_step=False)
            if last:
                self.form.undo()
        return []

    def check_not_correcting(self) -> None:
        if self.form.round.is_correction:
            raise unreadable("usage", "A round is being corrected.", "Finish it, or type cancel.")

    def may_change(self) -> bool:
        self.check_not_correcting()
        if self.notice_other_writers():
            terminal.say("Type it again if you still mean it.")
            return False
        return True

    def round_number(self, text: str) -> int:
        return find_round(text or "last", self.seen)

    def obey(self, text: str) -> bool:
        """Do what the text says, if it starts with one of the words."""
        word, argument = self._first_word(text)
        if word in _OWN_COMMANDS:
            terminal.say(f"That is a command of its own. Type quit, then: scorekeep {word} --help")
        elif word in self.words:
            try:
                terminal.say(*self.words[word].run(self, argument))
            except Refusal as refusal:
                self.prompt.refuse(refusal, self.wording)
        return word in self.words or word in _OWN_COMMANDS

    def _show_result(self, change: Change) -> None:
        standings = change.standings
        game = change.after.game
        assert standings  # a round is added only to a sound game
        terminal.say("", *result_view(standings))
        if game.rules.named_cards and standings.rounds[-1].cards:
            terminal.say(dim(f"{named_cards_counted(game, standings.rounds[-1])} Wrong? Type fix."))
        if standings.is_tied_at_the_end:
            terminal.say("It is a tie, so play goes on.")
        terminal.warn(change.warnings, self.wording)

    def _show_change(self, verb: str, change: Change, *, is_step: bool = True) -> None:
        terminal.say("", *change_view(verb, change))
        terminal.warn([*change.problems, *change.warnings], self.wording)
        if is_step and self.form.steps and change.before != change.after:
            self.form.advance(self.form.round)
        self.seen = change.after
        terminal.warn(self.form.follow(self.seen))

    def _submit(self) -> Change:
        """Ask the round's questions until the referee accepts the answers."""
        try:
            while True:
                if field := self.form.next_field():
                    self._ask(field)
                elif self.prompt.has_person and Ask("suits") in self.form.round.asks():
                    self._put_to_the_table(Ask("suits"))
                elif change := self._save():
                    return change
        except (Quit, Dropped, Switched, KeyboardInterrupt):
            if self.form.round.is_correction:
                terminal.say("The unfinished correction was not made.")
            elif self.form.steps:
                terminal.say("The unfinished round was not recorded.")
            raise

    def _ask(self, field: Field) -> None:
        question = questions.question(self.form, field)
        before = self.seen
        terminal.say(*questions.introduction(self.form, field))

        def without_old_text(text: str) -> str:
            """A word may be typed straight after the text that stands in the line."""
            rest = text.removeprefix(question.refused_text or question.text)
            word, _ = self._first_word(rest)
            return rest if word in self.words else text

        def preview(text: str) -> list[Styled]:
            word, _ = self._first_word(without_old_text(text))
            if word in self.words:
                return [dim(self.words[word].meaning)]
            return question.preview(text)

        choices = [*self.words, *self.seen.players, *rule_starts(self.seen.game.rulebook)]
        live = question._replace(preview=preview, footer=_FOOTER, choices=choices)
        self.form.refused_answer = None  # it is offered once
        try:
            text = self.prompt.ask(live._replace(has_news=self.has_news))
            if not self.obey(without_old_text(text)):
                self._answer(field, text)
        except News:
            self.notice_other_writers()
        if self.seen != before:
            terminal.warn(self.form.follow(self.seen))
            if not self.form.steps or self.file.standings().over:
                raise Dropped
            terminal.say("", bold(f"Back to round {self.form.round.number}."))
            if self.form.is_overtaken:
                terminal.say("If that was the round that you were typing, type cancel.")

    def _answer(self, field: Field, text: str) -> None:
        try:
            terminal.say(*self.form.answer(field, text))
        except Refusal as refusal:
            self.prompt.refuse(refusal, self.wording)
            if guess := self._guess(text):
                terminal.complain(f"  {guess}")

    def _guess(self, text: str) -> str:
        if text.lower().split()[:1] == ["set"]:
            return "To change a house rule, type set KEY=VALUE."
        points = whole_number(text)
        if points is not None and not self.form.points_only:
            return f"If those are points, type ={points}."
        return did_you_mean(text, self.words) if text.isalpha() else ""

    def _save(self) -> Change | None:
        if self.form.is_overtaken:
            self._offer_to_add()
        try:
            return save(self.form.round, self.file)
        except Refusal as refusal:
            self._refused(refusal)
        return None

    def _refused(self, refusal: Refusal) -> None:
        round_ = self.form.round
        codes = {problem.code for problem in refusal.problems}
        if codes == {"changed-elsewhere"}:
            self.notice_other_writers()
            if round_.is_correction:
                raise Dropped
            if not self.prompt.has_person:  # a person is asked only if a round came in between
                self._offer_to_add()
            return
        self.prompt.refuse(refusal, self.wording)
        endings = [ask for ask in round_.asks() if ask.kind in ABOUT_THE_ENDING]
        if "game-over" in codes:
            raise Dropped
        if any(problem.place.file for problem in refusal.problems):
            if not self.prompt.confirm("The round is not saved. Try again?", default=True):
                raise refusal
            return
        if endings and self._put_to_the_table(endings[0]):
            return
        at_fault = [name for problem in refusal.problems for name in problem.players]
        self.form.reopen(at_fault or round_.players, refused=True)

    def _offer_to_add(self) -> None:
        """At a table, the round that came in between is most likely this same one."""
        self.form.is_overtaken = False
        label = "Add the round just typed too?"
        if not self.prompt.confirm(label, default=not self.prompt.has_person):
            raise Dropped

    def _put_to_the_table(self, ask: Ask) -> bool:
        form = self.form
        if ask.kind == "suits":
            words = any_named_cards(self.seen.game, on_a_keypad=False)
            is_yes = self.prompt.confirm(words, default=False)
            if is_yes:
                players = form.round.without_suits()
                form.reopen(players)
                form.adding_to.update(players)  # all that they lack is a suit
            form.round = form.round.answered(ask, False)  # nobody else is to be reopened
            return is_yes
        words = ABOUT_THE_ENDING[ask.kind].words
        if ask.kind == "stalled":
            is_yes = self.prompt.confirm(words, default=False, also_yes="stalled")
        else:
            is_yes = self.prompt.confirm(words, default=True)
        if is_yes:
            form.advance(form.round.answered(ask, True), words="stalled")
        return is_yes

    def has_news(self) -> bool:
        with suppress(Refusal):  # a ledger that is being edited may not read for a moment
            if not self.form.round.is_correction and self.file.ledger() != self.seen:
                self.file.standings()  # which refuses a game that is not sound
                return True
        return False

    def notice_other_writers(self) -> bool:
        before = self.seen
        self.seen = self.file.ledger()
        if before == self.seen:
            return False
        standings = get_standings(self.seen)
        has_new_round = len(self.seen.rounds) > len(before.rounds)
        if has_new_round and self.prompt.has_person:
            self.form.is_overtaken = bool(self.form.steps)
            title = Styled(f"Round {len(standings.rounds)} was saved elsewhere:", "warning")
            terminal.say("", title, *result_view(standings))
        else:
            notice = Styled("The game was changed elsewhere. It now stands at:", "warning")
            terminal.say("", notice, totals_line(standings))
        if not self.form.round.is_correction:
            terminal.warn(self.form.follow(self.seen))
        return True

    def _first_word(self, text: str) -> tuple[str, str]:
        word, _, argument = text.strip().partition(" ")
        word = word.lower().removeprefix("--")
        # "Mark T: 999" is an entry, and "set of kings" is cards.
        entry = re.match(r"(?P<name>[^:=]+)(?::|=\W*\d)", text)
        is_entry = entry and matching_players(entry["name"], self.seen.players)
        if is_entry or (word == "set" and "=" not in argument):
            return "", text
        return _SYNONYMS.get(word, word), argument.strip()
