"""On a terminal, asking what a sheet holds."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from scorekeep.cli import terminal
from scorekeep.cli.play import open_prompt
from scorekeep.model.english import did_you_mean, quoted
from scorekeep.model.names import folded
from scorekeep.model.problems import Problem, unreadable
from scorekeep.sheets.choices import EMPTY_CELLS, MAYBE_RUNNING, Blank, Choices, titles_in
from scorekeep.sheets.overview import Column
from scorekeep.views.sheet_overview import columns_view

T = TypeVar("T")

_FOR_EACH_PLAYER = "with a column for each player"
_ROWS = {  # whether it is one player's row, and the choices that it stands for
    f"a round's scores, {_FOR_EACH_PLAYER}": (False, Choices(running=False)),
    f"the running totals after a round, {_FOR_EACH_PLAYER}": (False, Choices(running=True)),
    f"a finished game's totals, {_FOR_EACH_PLAYER}": (False, Choices(season=True)),
    "one player's score in a round": (True, Choices(running=False)),
    "one player's running total after a round": (True, Choices(running=True)),
    "one player's final total in a game": (True, Choices(season=True)),
}
_FIGURES = {"each round's scores": False, "running totals": True}
_BLANKS: dict[str, Blank] = {"a score of 0": "zero", "a round sat out": "away"}


class SheetQuestions:
    """Any question may raise Quit."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self._columns = columns
        self._prompt = open_prompt()
        self._has_shown = False
        self._knows_rows = False

    def settle(self, doubt: Problem, choices: Choices) -> Choices:
        """The choices to try next."""
        if not self._has_shown:
            terminal.say(*columns_view(self._columns, terminal.width()), "")
            self._has_shown = True
        if doubt.code == MAYBE_RUNNING and choices.running is None:
            terminal.say(doubt.finding)
            return choices._replace(running=self._pick("What are the figures?", _FIGURES))
        terminal.say(f"{doubt.finding} {doubt.remedy}".strip())
        if doubt.code == EMPTY_CELLS and self._knows_rows:
            return choices._replace(blank=self._pick("What does an empty cell mean?", _BLANKS))
        if self._knows_rows:
            terminal.say("Answer again, or type quit to correct the sheet.")
        is_one_players, answered = self._pick("What is a row?", _ROWS)
        if not (self._knows_rows or answered.season):
            answered = answered._replace(blank=choices.blank)
        self._knows_rows = True
        if not is_one_players:
            players = self._which("Which columns hold the players' scores?", are_rows_too=True)
            return answered._replace(players=players)
        occasion = "game" if answered.season else "round"
        keys = self._which(f"Which column or columns say what {occasion} it is?")
        name = self._which("Which column holds the player's name?", is_single=True)
        score = self._which("Which column holds the score?", is_single=True)
        return answered._replace(long_titles=(*keys, *name, *score))

    def _pick(self, question: str, meanings: Mapping[str, T]) -> T:
        answers = {str(number): value for number, value in enumerate(meanings.values(), start=1)}
        hint = f"Type a number from 1 to {len(answers)}."

        def read(typed: str) -> T:
            if typed not in answers:
                raise unreadable("usage", "That is not one of the answers.", hint)
            return answers[typed]

        terminal.say("", *(f"  {n}  {words}" for n, words in enumerate(meanings, start=1)))
        return self._prompt.ask_until_read(question, read, hint)

    def _which(
        self, question: str, *, is_single: bool = False, are_rows_too: bool = False
    ) -> tuple[str, ...]:
        hint = "Type its number or title."
        if not is_single:
            hint = "Type numbers or titles, as in 2,3 or 2-5."

        def read(typed: str) -> tuple[str, ...]:
            named = [name for each in titles_in(typed) for name in self._called(each, are_rows_too)]
            if not named or (is_single and named[1:]):
                needed = "one column" if is_single else "at least one column"
                raise unreadable("usage", f"This needs {needed}.", hint)
            return tuple(dict.fromkeys(named))

        return self._prompt.ask_until_read(question, read, hint)

    def _called(self, typed: str, are_rows_too: bool) -> list[str]:
        """What an option would call the columns that were typed."""
        by_number = {str(column.number): column for column in self._columns}
        words = folded(typed).removeprefix("column ").split()
        if words and all(word in by_number for word in words):
            return [by_number[word].called for word in words]
        first, _, last = (part.strip() for part in typed.partition("-"))
        if first in by_number and last in by_number:
            span = range(int(first), int(last) + 1)
            return [column.called for column in self._columns if column.number in span]
        titles = [column.title for column in self._columns]
        # In a sheet that lies on its side, a player's name starts a row.
        could_be_a_row = are_rows_too and not typed[0].isdigit()
        if folded(typed) in map(folded, titles) or could_be_a_row:
            return [typed]
        remedy = f"{did_you_mean(typed, titles)}Type a number from the table."
        raise unreadable("usage", f"There is no column {quoted(typed)}.", remedy)
