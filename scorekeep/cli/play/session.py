"""One game at the prompt: round after round, with the commands that may come between answers."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from scorekeep.cli import output, terminal
from scorekeep.cli.play.commands import ELSEWHERE, FOOTER, MEANINGS, as_command
from scorekeep.cli.play.form import Field, RoundForm
from scorekeep.cli.play.lookups import ASIDES
from scorekeep.cli.play.prompt import Prompt, Quit
from scorekeep.cli.play.round_options import MARKS
from scorekeep.model.english import did_you_mean, quoted
from scorekeep.model.problems import Problem, Refusal, unreadable
from scorekeep.notation.values import whole_number
from scorekeep.referee.drafts import Draft
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.storage import changes
from scorekeep.storage.reader import load_ledger
from scorekeep.views.remedies import in_play
from scorekeep.views.score_sheet import totals_view
from scorekeep.views.text import Styled, bold


class _Dropped(Exception):
    """The round being typed was cancelled, or no longer fits the game."""


class Session:
    def __init__(self, prompt: Prompt, path: Path) -> None:
        self._prompt = prompt
        self._path = path
        self._seen = load_ledger(path)  # the game as last shown here
        self._editing = False

    def play_to_the_end(self) -> Standings:
        while True:
            self._seen = load_ledger(self._path)
            standings = get_standings(self._seen)
            if standings.winner:
                return standings
            number = len(standings.rounds) + 1
            terminal.say("", bold(f"Round {number}: {standings.next_dealer} deals."))
            try:
                self._record(RoundForm(self._seen))
            except _Dropped:
                continue

    def edit(self, number: int) -> None:
        old = self._seen.round(number)
        if old.faults:  # what could not be read cannot be put on the line
            raise Refusal(*old.faults).at(round=number)
        terminal.say("", bold(f"Correcting round {number}."))
        terminal.say("Enter keeps a line as it is, and cancel gives up.")
        form = RoundForm(self._seen, old)

        def drafter(ledger: Ledger) -> Draft:
            if (ledger.players, ledger.rounds[number - 1]) != (form.players, old):
                raise _Dropped
            return form.draft()

        self._editing = True
        try:
            while True:
                self._fill_in(form)
                try:
                    change = changes.edit_round(self._path, number, drafter)
                except Refusal as refusal:
                    self._refused(form, refusal)
                else:
                    self._seen = change.after
                    terminal.say("")
                    output.show_change("Done", change, working_of=number)
                    return
        except _Dropped:
            terminal.say(f"Round {number} was not corrected.")
            self._notice_other_writers()
        finally:
            self._editing = False

    def command(self, text: str, form: RoundForm | None) -> bool:
        """Do what the text says, if it is a command."""
        word, argument = as_command(text)
        if word == "cancel" and self._editing:
            raise _Dropped
        if word in ELSEWHERE:
            terminal.say(f"That is a command of its own. Type quit, then: scorekeep {word} --help")
            return True
        if word not in MEANINGS:
            return False
        if word == "undo" and form and form.begun:
            word = "back"
        try:
            if word in ASIDES:
                terminal.say(*ASIDES[word](self._prompt, load_ledger(self._path), argument))
            elif word not in MARKS:
                self._correct(word, argument, form)
            elif form:
                terminal.say(MARKS[word](form, argument))
        except Refusal as refusal:
            _report(refusal.problems)
        return True

    def _record(self, form: RoundForm) -> None:
        def drafter(ledger: Ledger) -> Draft:
            if not _same_game(ledger, self._seen):
                raise _Dropped
            return form.draft()

        while True:
            self._fill_in(form)
            try:
                standings = changes.add_round(self._path, drafter)
            except _Dropped:
                self._notice_other_writers()
                if form.players != self._seen.players:
                    raise
                if not self._prompt.confirm("Add the round just typed too?", default=True):
                    raise
            except Refusal as refusal:
                self._refused(form, refusal)
            else:
                terminal.say("")
                output.show_new_round(standings)
                return

    def _fill_in(self, form: RoundForm) -> None:
        try:
            while field := form.next_field():
                self._ask(form, field)
        except Quit:
            if form.is_correction:
                terminal.say("The unfinished correction was not made.")
            elif form.begun:
                terminal.say("The unfinished round was not recorded.")
            raise

    def _ask(self, form: RoundForm, field: Field) -> None:
        question = form.question(field)

        def without_old_text(text: str) -> str:
            """A command may be typed straight after the text that stands in the line."""
            rest = text.removeprefix(question.text)
            return rest if as_command(rest)[0] in (*MEANINGS, "cancel") else text

        def preview(text: str) -> list[Styled]:
            meaning = MEANINGS.get(as_command(without_old_text(text))[0])
            return [Styled(meaning, "dim")] if meaning else question.preview(text)

        text = self._prompt.ask(question._replace(preview=preview, footer=FOOTER))
        if self.command(without_old_text(text), form):
            return
        try:
            form.answer(field, text)
        except Refusal as refusal:
            _report(refusal.problems)
            if text.isalpha() and (guess := did_you_mean(text, MEANINGS)):
                terminal.complain(f"  {guess}")

    def _refused(self, form: RoundForm, refusal: Refusal) -> None:
        _report(refusal.problems)
        codes = {problem.code for problem in refusal.problems}
        ran_out = partial(self._prompt.confirm, "Did the stock run out?", also_yes="stalled")
        if "game-over" in codes:
            raise _Dropped
        if any(
            problem.place.file for problem in refusal.problems
        ):  # the file's fault, not the cards'
            if not self._prompt.confirm("The round is not saved. Try again?", default=True):
                raise refusal
        elif codes == {"nobody-out"} and ran_out(default=False):
            form.stalled = True
        elif codes == {"not-stalled"} and self._prompt.confirm("Count them as out?", default=True):
            form.stalled = False
        else:
            form.reopen(refusal.problems)

    def _correct(self, word: str, argument: str, form: RoundForm | None) -> None:
        if self._editing:
            raise unreadable("usage", "A round is being corrected.", "Finish it, or type cancel.")
        if self._notice_other_writers():
            terminal.say(f"Type {word} again if you still mean it.")
        elif word == "edit":
            number = whole_number(argument) if argument else max(1, len(self._seen.rounds))
            if number is None:
                cause = f"{quoted(argument)} is not a round's number."
                raise unreadable("usage", cause, "Type it like this: edit 2")
            self.edit(number)
        else:
            change = changes.undo(self._path) if word == "undo" else changes.redo(self._path)
            self._seen = change.after
            output.show_change("Undone" if word == "undo" else "Redone", change)
        still_fits = form and form.begun and form.players == self._seen.players
        if still_fits and not get_standings(self._seen).winner:
            terminal.say("", bold(f"Back to round {len(self._seen.rounds) + 1}."))
        elif form:
            raise _Dropped

    def _notice_other_writers(self) -> bool:
        seen, self._seen = self._seen, load_ledger(self._path)
        if _same_game(seen, self._seen):
            return False
        notice = Styled("The game was changed elsewhere. It now stands at:", "warning")
        terminal.say("", notice, *totals_view(get_standings(self._seen)))
        return True


def _same_game(one: Ledger, other: Ledger) -> bool:
    same_rules = one.game.rules.house == other.game.rules.house
    return same_rules and (one.players, one.rounds) == (other.players, other.rounds)


def _report(problems: Sequence[Problem]) -> None:
    terminal.report(problems, partial(in_play, MEANINGS))
