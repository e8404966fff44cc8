"""The versions that a game or a payment has had, which tell a newer copy from an older one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from scorekeep.records.history import digest

Verdict = Literal["same", "older", "newer", "both"]
_MOST_VERSIONS = 1_000  # which fit in a zip's comment


def version_of_text(text: str) -> str:
    """The same however an editor ends the lines, or the file."""
    lines = filter(None, map(str.strip, text.splitlines()))
    return digest("\n".join(lines).encode(errors="replace"))[:12]


def ending_in(version: str, line: Sequence[str]) -> list[str]:
    if line and line[-1] == version:
        return list(line)
    return [*line[-_MOST_VERSIONS:], version]


@dataclass
class Lineage:
    line: list[str] = field(default_factory=list)  # oldest first; an undoing repeats a version
    brought: str = ""  # the last version on which a brought copy and ours agreed
    was_sent: bool = False
    set_aside: list[str] = field(default_factory=list)  # versions that the user was told about

    def note(self, version: str) -> None:
        self.line = ending_in(version, self.line)

    def judge(self, version: str, line: Sequence[str]) -> Verdict:
        """What their copy is to ours. A file that came by itself has no line."""
        ours = self.line[-1]
        theirs = ending_in(version, line)
        if version == ours:
            return "same"
        we_had_theirs = self.line.count(version) >= theirs.count(version)
        they_had_ours = self._was_had_in(theirs)
        if we_had_theirs != they_had_ours:
            return "older" if we_had_theirs else "newer"
        if set(theirs) & set(self.line) or version in self.set_aside:
            return "both"
        # Nothing says where theirs came from, so it counts only if ours has stood still.
        is_as_sent = self.was_sent and len(self.line) == 1 and not line
        return "newer" if ours == self.brought or is_as_sent else "both"

    def _was_had_in(self, theirs: list[str]) -> bool:
        ours = self.line[-1]
        # If they had it only before the two agreed, going back to it was a correction made here.
        since = theirs.index(self.brought) if self.brought in theirs else 0
        return ours in theirs[since:] and theirs.count(ours) >= self.line.count(ours)

    def agree(self, version: str, line: Sequence[str]) -> None:
        """Ours is now the same as theirs."""
        theirs = ending_in(version, line)
        only_ours = Counter(ending_in(version, self.line)) - Counter(theirs)
        self.line = [*only_ours.elements(), *theirs]
        self.brought = version

    def was_told(self, version: str) -> bool:
        return version in self.set_aside

    def tell(self, version: str, line: Sequence[str]) -> None:
        self.set_aside = list(dict.fromkeys([*self.set_aside, *line, version]))
