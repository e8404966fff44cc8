"""Asking questions, on a terminal or through a pipe."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from scorekeep.cli import terminal
from scorekeep.cli.piped_input import checked, input_lines
from scorekeep.model.problems import Refusal
from scorekeep.views.text import Styled, fixed

T = TypeVar("T")


class Quit(Exception):
    """The scorekeeper typed quit, Ctrl-C or Ctrl-D, or the input ended."""


class Question(NamedTuple):
    label: str
    text: str = ""  # what stands in the line already
    preview: Callable[[str], list[Styled]] = lambda _: []  # the live lines, for the text so far
    footer: str = ""


class Prompt(ABC):
    def ask(self, question: Question) -> str:
        answer = self._read(question).strip()
        terminal.say(fixed(f"{question.label} {answer}".rstrip()))
        if answer.lower() in ("quit", "exit"):
            raise Quit
        return answer

    def ask_until_read(self, label: str, read: Callable[[str], T], hint: str = "") -> T:
        question = Question(label, preview=lambda _: [Styled(hint, "dim")], footer="quit")
        while True:
            answer = self.ask(question)
            try:
                if answer.lower() not in ("help", "?"):
                    return read(answer)
                terminal.say(f"{hint} Type quit to stop.".lstrip())
            except Refusal as refusal:
                terminal.report(refusal.problems)

    def confirm(self, label: str, *, default: bool, also_yes: str = "yes") -> bool:
        while True:
            answer = self.ask(Question(f"{label} [{'Y/n' if default else 'y/N'}]")).lower()
            if answer in ("", "y", "yes", also_yes, "n", "no"):
                return answer not in ("n", "no") if answer else default
            terminal.say("Type y or n.")

    @abstractmethod
    def _read(self, question: Question) -> str: ...


class PipedPrompt(Prompt):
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
