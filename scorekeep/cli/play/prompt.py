"""Asking questions, on a terminal or through a pipe."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import typer

from scorekeep.cli import terminal
from scorekeep.cli.folder import explained
from scorekeep.cli.piped_input import checked, input_lines
from scorekeep.model.problems import Refusal, Wording
from scorekeep.views.remedies import in_play
from scorekeep.views.text import Styled, dim

T = TypeVar("T")


class Quit(typer.Abort):
    """The scorekeeper typed quit, Ctrl-C or Ctrl-D, or the input ended."""


class News(Exception):
    """Something happened elsewhere, before anything was typed."""


class Question(NamedTuple):
    label: str
    text: str = ""  # what stands in the line already
    preview: Callable[[str], list[Styled]] = lambda _: []  # the live lines, for the text so far
    footer: str = ""
    typing_replaces: bool = False  # or else it adds to the text
    refused_text: str = ""  # the last try, offered for editing; Enter alone still means `text`
    choices: Sequence[str] = ()  # for Tab
    has_news: Callable[[], bool] = lambda: False  # watched while the line is untouched


class Prompt(ABC):
    # Scripts rely on the order of the questions, so only a person is asked any further ones.
    has_person = True
    # Given what was typed, it says whether that was a word that works at any question.
    obey: Callable[[str], bool] = staticmethod(lambda _: False)

    def ask(self, question: Question) -> str:
        if self.has_person and question.has_news():
            raise News
        answer = self._answer(question)
        if answer.lower() in ("quit", "exit"):
            raise Quit
        return answer

    def ask_until_read(
        self, label: str, read: Callable[[str], T], hint: str = "", choices: Sequence[str] = ()
    ) -> T:
        question = Question(label, preview=lambda _: [dim(hint)], footer="quit", choices=choices)
        while True:
            answer = self.ask(question)
            try:
                if answer.lower() in ("help", "?"):
                    terminal.say(f"{hint} Type quit to stop.".lstrip())
                elif not (self.has_person and self.obey(answer)):
                    return read(answer)
            except Refusal as refusal:
                self.refuse(refusal, partial(in_play, ()))

    def confirm(self, label: str, *, default: bool, also_yes: str = "yes") -> bool:
        keys = "Y/n" if default else "y/N"
        on_enter = "yes" if default else "no"
        question = Question(f"{label} [{keys}]", footer=f"Just Enter for {on_enter}.")
        while True:
            typed = self.ask(question)
            answer = typed.lower()
            if not answer:
                return default
            if answer in ("y", "yes", also_yes):
                return True
            if answer in ("n", "no"):
                return False
            try:
                if not self.obey(typed):
                    terminal.say("Type y or n.")
            except Refusal as refusal:
                self.refuse(refusal, partial(in_play, ()))

    def refuse(self, refusal: Refusal, wording: Wording) -> None:
        terminal.report(explained(refusal).problems, wording)

    def _answer(self, question: Question) -> str:
        """Read the answer, and leave it on the screen with its question."""
        answer = self._read(question).strip()
        terminal.say(Styled(f"{question.label} {answer}".rstrip(), wraps=self.has_person))
        return answer

    @abstractmethod
    def _read(self, question: Question) -> str: ...


class PlainPrompt(Prompt):
    """For a terminal that cannot move its cursor."""

    def _answer(self, question: Question) -> str:
        return self._read(question).strip() or question.text

    def _read(self, question: Question) -> str:
        old = f" [{question.text}]" if question.text else ""
        *first, last = terminal.fitted(question.label + old)
        terminal.say(*first)
        try:
            return input(f"{last} ")
        except (EOFError, KeyboardInterrupt):
            raise Quit from None


class PipedPrompt(Prompt):
    has_person = False

    def __init__(self) -> None:
        self._lines = input_lines()

    def _read(self, question: Question) -> str:
        if sys.stdin and sys.stdin.isatty():  # only the output is piped: someone must be asked
            terminal.complain(question.label)
        for line in self._lines:
            try:
                return checked(line).strip() or question.text  # as Enter does on a terminal
            except Refusal as refusal:
                terminal.report(refusal.problems)
        raise Quit
