"""What a bringing did, and the same in words that suit a terminal or a phone."""

from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeep.model.english import counted, listed
from scorekeep.model.problems import Faults, Problem, Refusal, worst_status

_MOST_NAMED = 5
_UNDO = "To take it back, tap Undo beside it, under Debts."


class SetAside(NamedTuple):
    name: str  # of the game here, or of the payments file
    copy: str  # the other version's file
    is_gone: bool = False


@dataclass
class Report:
    """Every file is named from the games folder."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    already_there: int = 0
    kept: list[str] = field(default_factory=list)  # ours differs, and stays
    left_deleted: int = 0
    set_aside: list[SetAside] = field(default_factory=list)
    payments_added: int = 0
    payments_updated: int = 0
    payments_undone: int = 0
    payments_already_there: int = 0
    problems: Faults = field(default_factory=Faults)  # the worst of each file that was refused
    warnings: list[Problem] = field(default_factory=list)  # each is about a payment

    @property
    def status(self) -> int:
        return worst_status(self.problems)

    def refuse(self, name: str, refusal: Refusal) -> None:
        worst = max(refusal.problems, key=lambda each: each.status)
        self.problems.append(worst.at(file=name))

    def lines(self) -> list[str]:
        """For a phone."""
        warnings = (f"{each.worded(lambda _: None)} {_UNDO}" for each in self.warnings)
        return [*self.done(), *warnings, *self.refusals()]

    def refusals(self) -> list[str]:
        return [f"Not brought: {each.worded(lambda _: None)}" for each in self.problems]

    def done(self) -> list[str]:
        news = [
            _naming("Added {}", self.added),
            _naming("Updated {}", self.updated),
            _counting("Added {}.", self.payments_added, "payment"),
            _counting("Updated {}.", self.payments_updated, "payment"),
            _counting("Took back {}, as the other place did.", self.payments_undone, "payment"),
            *map(_both_changed, self.set_aside),
        ]
        rest = [
            _naming("Kept this side's version of {}", self.kept),
            _counting("Left out {} that you deleted here.", self.left_deleted, "game"),
            _counting("Already here: {}.", self.already_there, "game"),
            _counting("Already here: {}.", self.payments_already_there, "payment"),
        ]
        if not any(news):
            news = ["Nothing new was brought."]
        return [line for line in news + rest if line]


def _counting(sentence: str, count: int, noun: str) -> str:
    return sentence.format(counted(count, noun)) if count else ""


def _naming(start: str, files: list[str]) -> str:
    if not files:
        return ""
    names = [file.removesuffix(".toml") for file in files[:_MOST_NAMED]]
    if more := len(files) - len(names):
        names.append(f"{more} more")
    return f"{start.format(counted(len(files), 'game'))}: {listed(names)}."


def _both_changed(each: SetAside) -> str:
    name = each.name.removesuffix(".toml")
    if each.is_gone:
        what = f"{name} was changed in the other place, but is deleted or broken here."
    else:
        what = f"There are changes to {name} in both places, and the version here stays."
    return f"{what} The other is not counted. It is in the games folder, as {each.copy}."
