"""One game at the prompt: round after round, with the words that may come between answers."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from scorekeep.cli import terminal
from scorekeep.cli.completion import rule_starts
from scorekeep.cli.play import named_cards
from scorekeep.cli.play.form import READING, Field, RoundForm
from scorekeep.cli.play.prompt import Prompt, Quit
from scorekeep.game_file import GameFile
from scorekeep.model.english import did_you_mean
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.notation.drafts import find_round
from scorekeep.notation.values import whole_number
from scorekeep.referee.changes import Change
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.views.corrections import change_view
from scorekeep.views.remedies import in_play
from scorekeep.views.results import named_cards_counted, result_view
from scorekeep.views.score_sheet import totals_line
from scorekeep.views.text import Styled, Text, bold, dim

_FOOTER = "help  back  undo  edit  show  standings  check  pile  points  stalled  quit"
_OWN_COMMANDS = ("new", "use", "games", "rename", "remove", "delete", "stats", "export", "serve")


class Word(NamedTuple):
    usage: str
    meaning: str
    run: Callable[["Session", str], Text]


class Dropped(Exception):
    """The round being typed was cancelled, or no longer fits the game."""


class Session:
    def __init__(self, prompt: Prompt, file: GameFile, words: Mapping[str, Word]) -> None:
        self.prompt = prompt
        self.file = file
        self.seen = file.ledger()  # the game as last shown here
        self.form = RoundForm(self.seen)
        self.wording = partial(in_play, words)
        self.words = words
        self._has_asked_about_suits = False

    def play_to_the_end(self) -> Standings:
        while True:
            standings = self.file.standings()
            self.seen = standings.ledger
            self.form = RoundForm(self.seen, has_person=self.prompt.has_person)
            if standings.over:
                return standings
            number = len(standings.rounds) + 1
            terminal.say("", bold(f"Round {number}: {standings.next_dealer} deals."))
            with suppress(Dropped):
                self._show_result(self._submit(self.file.record))

    def edit(self, number: int) -> None:
        old = self.seen.round(number)
        if old.faults:  # what could not be read cannot be put on the line
            raise Refusal(*old.faults).at(round=number)
        terminal.say("", bold(f"Correcting round {number}."))
        terminal.say("Enter keeps a line as it is, Ctrl-U clears it, and cancel gives up.")
        waiting, self.form = (
            self.form,
            RoundForm(self.seen, number, has_person=self.prompt.has_person),
        )
        try:
            change = self._submit(partial(self.file.edit, number))
            self._show_change("Done", change)
        except Dropped:
            terminal.say(f"Round {number} was not corrected.")
        finally:
            self.form = waiting

    def change(self, verb: str, make: Callable[[GameFile], Change]) -> Text:
        if self.may_change():
            change = make(self.file)
            self.seen = change.after
            self._show_change(verb, change)
        return []

    def check_between_rounds(self) -> None:
        """For a change that would leave it unclear what the answers so far mean."""
        if self.form.begun and not self.form.is_correction:
            raise unreadable("usage", "A round is being typed.", "Finish it first, or type cancel.")

    def change_between_rounds(self, make: Callable[[GameFile], Change]) -> Text:
        self.check_between_rounds()
        return self.change("Done", make)

    def may_change(self) -> bool:
        if self.form.is_correction:
            raise unreadable("usage", "A round is being corrected.", "Finish it, or type cancel.")
        if changed := self._notice_other_writers():
            terminal.say("Type it again if you still mean it.")
        return not changed

    def round_number(self, text: str) -> int:
        return find_round(text or "last", self.seen)

    def obey(self, text: str) -> bool:
        """Do what the text says, if it starts with one of the words."""
        word, argument = _first_word(text)
        if word in _OWN_COMMANDS:
            terminal.say(f"That is a command of its own. Type quit, then: scorekeep {word} --help")
        elif word in self.words:
            try:
                terminal.say(*self.words[word].run(self, argument))
            except Refusal as refusal:
                self.prompt.refuse(refusal, self.wording)
        return word in self.words or word in _OWN_COMMANDS

    def _show_result(self, change: Change) -> None:
        standings, game = change.standings, change.after.game
        assert standings  # a round is added only to a sound game
        terminal.say("", *result_view(standings))
        if game.rules.named_cards and standings.rounds[-1].cards:
            terminal.say(dim(f"{named_cards_counted(game, standings.rounds[-1])} Wrong? Type fix."))
        if standings.is_tied_at_the_end:
            terminal.say("It is a tie, so play goes on.")
        terminal.warn(change.warnings, self.wording)

    def _show_change(self, verb: str, change: Change) -> None:
        terminal.say("", *change_view(verb, change))
        terminal.warn([*change.problems, *change.warnings], self.wording)

    def _ask_about_suits(self) -> bool:
        """Once a game, check that the scorekeeper knows to type QS. True if they need to."""
        if self._has_asked_about_suits or self.form.is_correction or not self.prompt.has_person:
            return False
        players = named_cards.first_to_leave_out_suits(self.seen, self.form.entries)
        self._has_asked_about_suits = bool(players)
        if not players or not self.prompt.confirm(
            named_cards.question(self.seen.game), default=False
        ):
            return False
        self.form.reopen(players, refused=False)
        return True

    def _submit(self, save: Callable[..., Change]) -> Change:
        """Ask the form's questions until the referee accepts the answers."""
        while True:
            self._fill_in()
            if self._ask_about_suits():
                continue
            try:
                change = save(**self.form.arguments(), expect=self.seen)
            except Refusal as refusal:
                self._refused(refusal)
            else:
                self.seen = change.after
                return change

    def _fill_in(self) -> None:
        try:
            while field := self.form.next_field():
                self._ask(field)
        except Quit:
            if self.form.is_correction:
                terminal.say("The unfinished correction was not made.")
            elif self.form.begun:
                terminal.say("The unfinished round was not recorded.")
            raise

    def _ask(self, field: Field) -> None:
        question, before = self.form.question(field), self.seen
        if field.part == READING:
            terminal.say(
                "The cards could have been laid in these ways:", *self.form.choices(field.player)
            )

        def without_old_text(text: str) -> str:
            """A word may be typed straight after the text that stands in the line."""
            rest = text.removeprefix(question.text)
            return rest if _first_word(rest)[0] in self.words else text

        def preview(text: str) -> list[Styled]:
            word = self.words.get(_first_word(without_old_text(text))[0])
            return [dim(word.meaning)] if word else question.preview(text)

        choices = [*self.words, *self.seen.players, *rule_starts(self.seen.game.rulebook)]
        text = self.prompt.ask(question._replace(preview=preview, footer=_FOOTER, choices=choices))
        if not self.obey(without_old_text(text)):
            self._answer(field, text)
        elif self.seen != before:
            if not (self.form.begun and self.form.fits(self.seen)) or self.file.standings().over:
                raise Dropped
            terminal.say("", bold(f"Back to round {len(self.seen.rounds) + 1}."))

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
        if (points := whole_number(text)) is not None and not self.form.points_only:
            return f"If those are points, type ={points}."
        return did_you_mean(text, self.words) if text.isalpha() else ""

    def _refused(self, refusal: Refusal) -> None:
        form, confirm = self.form, self.prompt.confirm
        codes = {problem.code for problem in refusal.problems}
        if codes == {"changed-elsewhere"}:
            self._notice_other_writers()
            if form.is_correction or not form.fits(self.seen):
                raise Dropped
            if not confirm("Add the round just typed too?", default=True):
                raise Dropped
            return
        self.prompt.refuse(refusal, self.wording)
        if "game-over" in codes:
            raise Dropped
        if any(problem.place.file for problem in refusal.problems):
            if not confirm("The round is not saved. Try again?", default=True):
                raise refusal
        elif codes == {"nobody-out"} and confirm(
            "Did the stock run out?", default=False, also_yes="stalled"
        ):
            form.options["stalled"] = True
        elif codes == {"not-stalled"} and confirm("Count them as out?", default=True):
            form.options["stalled"] = False
        else:
            form.reopen({name for problem in refusal.problems for name in problem.players})

    def _notice_other_writers(self) -> bool:
        seen, self.seen = self.seen, self.file.ledger()
        if seen != self.seen:
            notice = Styled("The game was changed elsewhere. It now stands at:", "warning")
            terminal.say("", notice, totals_line(get_standings(self.seen)))
        return seen != self.seen


def _first_word(text: str) -> tuple[str, str]:
    word, _, argument = text.strip().partition(" ")
    word = word.lower().removeprefix("--")
    if word == "set" and "=" not in argument:  # "set of kings" is cards
        return "", text
    return {"?": "help", "exit": "quit"}.get(word, word), argument.strip()
