"""One game at the prompt: round after round, with the commands that may come between answers."""

from collections.abc import Sequence
from pathlib import Path

from scorekeep.cli import outcomes, terminal
from scorekeep.cli.play import asides
from scorekeep.cli.play.form import Field, RoundForm
from scorekeep.cli.play.prompt import Prompt, Quit
from scorekeep.drafts import Draft
from scorekeep.ledger import changes
from scorekeep.ledger.reader import load_ledger
from scorekeep.names import find_player
from scorekeep.notation.entries import split_points
from scorekeep.notation.values import read_note, whole_number
from scorekeep.problems import Problem, Refusal, unreadable
from scorekeep.record import Ledger
from scorekeep.standings import Standings, get_standings
from scorekeep.views.rules import rules_view
from scorekeep.views.score_sheet import sheet_view, totals_view
from scorekeep.views.text import Styled, bold, fixed
from scorekeep.words import did_you_mean, quoted

COMMANDS = {
    "help": "this list",
    "back": "go back one question",
    "undo": "take back the last saved change; in mid-round, the last answer",
    "redo": "restore what undo took back",
    "edit N": "correct round N, or the last round",
    "standings": "the score sheet",
    "check MELDS": "are these melds legal?",
    "best CARDS": "the best way to lay these cards",
    "pile": "may a player take the discard pile?",
    "rules": "how the game is played and scored",
    "points": "the cards are gone: give points only (again for cards)",
    "stalled": "the stock ran out and nobody is out (again to unmark)",
    "misdeal": "let a wrong number of cards stand (again to unmark)",
    "adjust NAME=N": "the table's own bonus or penalty for this round",
    "dealer NAME": "someone else dealt this round",
    "note TEXT": "keep a note with this round",
    "quit": "stop; every finished round is saved",
}
_HELP = {usage.split()[0]: meaning for usage, meaning in COMMANDS.items()}
_ELSEWHERE = ("new", "use", "games", "rename", "remove", "stats", "export")
_FOOTER = "help  back  undo  edit  standings  check  pile  points  stalled  quit"
# These are no fault of the cards, so asking for the cards again would not help.
_FILE_FAULTS = (
    "unwritable",
    "read-only",
    "locked",
    "no-file",
    "unreadable-file",
    "awkward-layout",
    "too-large",
)


class _Moved(Exception):
    """The game is no longer where this round's questions began."""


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
            terminal.say(
                "", bold(f"Round {len(standings.rounds) + 1}: {standings.next_dealer} deals.")
            )
            try:
                self._record(RoundForm(self._seen))
            except _Moved:
                continue

    def edit(self, number: int) -> None:
        old = self._seen.round(number)
        if old.faults:
            raise Refusal(*old.faults).at(f"round {number}")
        terminal.say(
            "", bold(f"Correcting round {number}. Enter keeps a line as it is; cancel gives up.")
        )
        form = RoundForm(self._seen, old)

        def drafter(ledger: Ledger) -> Draft:
            if ledger.rounds[number - 1] != old:
                raise _Moved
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
                    outcomes.show_change("Done", change, working_of=number)
                    return
        except _Moved:
            terminal.say(f"Round {number} was not corrected.")
            self._notice_other_writers()
        finally:
            self._editing = False

    def command(self, text: str, form: RoundForm | None) -> bool:
        """Do what the text says, if it is a command."""
        word, argument = _as_command(text)
        if word == "cancel" and self._editing:
            raise _Moved
        if word in _ELSEWHERE:
            terminal.say(f"That is a command of its own. Type quit, then: scorekeep {word} --help")
            return True
        if word not in _HELP:
            return False
        try:
            if word in ("undo", "redo", "edit") and not (word == "undo" and form and form.begun):
                self._correct(word, argument, form)
            elif word in ("help", "standings", "rules", "check", "best", "pile"):
                self._answer_aside(word, argument)
            elif form:
                self._mark(form, word, argument)
        except Refusal as refusal:
            _report(refusal.problems)
        return True

    def _record(self, form: RoundForm) -> None:
        def drafter(ledger: Ledger) -> Draft:
            if not _same_game(ledger, self._seen):
                raise _Moved
            return form.draft()

        while True:
            self._fill_in(form)
            try:
                standings = changes.add_round(self._path, drafter)
            except _Moved:
                players = self._seen.players
                self._notice_other_writers()
                if players != self._seen.players or not self._prompt.confirm(
                    "Add the round just typed too?", default=True
                ):
                    raise
            except Refusal as refusal:
                self._refused(form, refusal)
            else:
                terminal.say("")
                outcomes.show_new_round(standings)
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
            return rest if _as_command(rest)[0] in (*_HELP, "cancel") else text

        def preview(text: str) -> list[Styled]:
            meaning = _HELP.get(_as_command(without_old_text(text))[0])
            return [Styled(meaning, "dim")] if meaning else question.preview(text)

        text = self._prompt.ask(question._replace(preview=preview, footer=_FOOTER))
        if self.command(without_old_text(text), form):
            return
        try:
            form.answer(field, text)
        except Refusal as refusal:
            _report(refusal.problems)
            if text.isalpha() and (guess := did_you_mean(text, _HELP)):
                terminal.complain(f"  {guess}")

    def _refused(self, form: RoundForm, refusal: Refusal) -> None:
        _report(refusal.problems)
        codes = {problem.code for problem in refusal.problems}
        if "game-over" in codes:
            raise _Moved
        if any(problem.place or problem.code in _FILE_FAULTS for problem in refusal.problems):
            if not self._prompt.confirm("The round is not saved. Try again?", default=True):
                raise refusal
        elif codes == {"nobody-out"} and self._prompt.confirm(
            "Did the stock run out?", default=False, also_yes="stalled"
        ):
            form.stalled = True
        elif codes == {"not-stalled"} and self._prompt.confirm(
            "Score it as not stalled?", default=True
        ):
            form.stalled = False
        else:
            form.reopen(refusal.problems)

    def _correct(self, word: str, argument: str, form: RoundForm | None) -> None:
        if self._editing:
            raise unreadable(
                "usage", "A round is being corrected.", "Finish that first, or type cancel."
            )
        if self._notice_other_writers():
            terminal.say(f"Type {word} again if you still mean it.")
        elif word == "edit":
            number = whole_number(argument) if argument else max(1, len(self._seen.rounds))
            if number is None:
                raise unreadable(
                    "usage",
                    f"{quoted(argument)} is not a round's number.",
                    "Type it like this: edit 2",
                )
            self.edit(number)
        else:
            change = changes.undo(self._path) if word == "undo" else changes.redo(self._path)
            self._seen = change.after
            outcomes.show_change(f"{word.title()}ne", change)
        if form and form.begun and not get_standings(self._seen).winner:
            terminal.say("", bold(f"Back to round {len(self._seen.rounds) + 1}."))
        elif form:
            raise _Moved

    def _answer_aside(self, word: str, argument: str) -> None:
        game = self._seen.game
        if word == "help":
            terminal.say(
                "A card is its rank, then its suit where that matters: K, 10H, QS.",
                f"Put a comma between melds: {game.example}. Or type one of these:",
                *(fixed(f"  {usage:<14}{meaning}") for usage, meaning in COMMANDS.items()),
            )
        elif word == "standings":
            terminal.say(*sheet_view(get_standings(load_ledger(self._path)), terminal.width()))
        elif word == "rules":
            terminal.say(*rules_view(game))
        elif word == "pile":
            asides.pile(self._prompt, game)
        else:
            (asides.check if word == "check" else asides.best)(self._prompt, game, argument)

    def _mark(self, form: RoundForm, word: str, argument: str) -> None:
        players = self._seen.players
        if word in ("back", "undo"):
            terminal.say(
                "Back one question." if form.begun else "This is the round's first question."
            )
            form.back()
        elif word == "points":
            form.points_only = not form.points_only
            terminal.say(
                "Points only: the round will be unchecked."
                if form.points_only
                else "Back to cards."
            )
        elif word == "stalled":
            form.stalled = not form.stalled
            terminal.say(
                f"The round is {'marked' if form.stalled else 'no longer marked'} as stalled."
            )
        elif word == "misdeal":
            form.misdeal = not form.misdeal
            terminal.say(
                f"The round is {'marked' if form.misdeal else 'no longer marked'} as a misdeal."
            )
        elif word == "adjust":
            form.adjust |= split_points([argument or "adjust"], players)
            terminal.say(
                "Adjusted: "
                + ", ".join(f"{name} {points:+}" for name, points in form.adjust.items())
            )
        elif word == "dealer":
            form.dealer = find_player(argument, players)
            terminal.say(f"{form.dealer} dealt this round.")
        else:
            form.note = read_note(argument)
            terminal.say("Noted." if form.note else "The round has no note.")

    def _notice_other_writers(self) -> bool:
        seen, self._seen = self._seen, load_ledger(self._path)
        if _same_game(seen, self._seen):
            return False
        terminal.say(
            "",
            Styled("The game was changed elsewhere in the meantime. It now stands at:", "warning"),
        )
        terminal.say(*totals_view(get_standings(self._seen)))
        return True


def _as_command(text: str) -> tuple[str, str]:
    word, _, argument = text.strip().partition(" ")
    return "help" if word == "?" else word.lower().removeprefix("--"), argument.strip()


def _same_game(one: Ledger, other: Ledger) -> bool:
    return (one.players, one.rounds, one.game.rules.house) == (
        other.players,
        other.rounds,
        other.game.rules.house,
    )


def _report(problems: Sequence[Problem]) -> None:
    terminal.report([problem._replace(remedy=_for_the_prompt(problem)) for problem in problems])


def _for_the_prompt(problem: Problem) -> str:
    """Remedies name the command line's options, which are commands or questions here."""
    if problem.code in ("player-missing", "not-stalled"):
        return ""
    return problem.remedy.replace("add --", "type ")
