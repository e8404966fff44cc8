"""What a `bring` did."""

from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeep.model.problems import Faults, Problem, Refusal, worst_status


class SetAside(NamedTuple):
    """A game that was changed in both places."""

    name: str  # the file that counts
    copy: str  # that of a version which does not; empty if that is a deletion
    is_gone: bool = False  # one of its versions is a deletion


@dataclass
class Report:
    """Every file is named from the games folder."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # ours is newer
    spared: list[str] = field(default_factory=list)  # its owner refused its deletion
    set_aside: list[SetAside] = field(default_factory=list)
    already_there: int = 0
    left_deleted: int = 0
    renamed: list[tuple[str, str]] = field(default_factory=list)  # as each was, and is now
    nights: int = 0  # that are new, or have something new
    payments_added: int = 0
    payments_updated: int = 0
    payments_undone: int = 0
    payments_already_there: int = 0
    problems: Faults = field(default_factory=Faults)  # the worst of each file that was refused
    warnings: list[Problem] = field(default_factory=list)

    @property
    def status(self) -> int:
        return worst_status(self.problems)

    def refuse(self, refusal: Refusal) -> None:
        self.problems.append(max(refusal.problems, key=lambda each: each.status))
