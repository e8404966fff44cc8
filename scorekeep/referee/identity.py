"""Which game a ledger is, and which version of it."""

from collections.abc import Iterable
from typing import NamedTuple

DELETED = ""  # the meaning of a version that has no content


class Identity(NamedTuple):
    id: str
    # One name, unless the same change was made in two places. It then stands for both versions.
    versions: tuple[str, ...]
    ancestors: tuple[str, ...]  # every version that it descends from
    meaning: str  # a hash of the game that it holds, which shows up an edit made by hand

    def child(self, version: str, meaning: str) -> "Identity":
        return Identity(self.id, (version,), _once((*self.ancestors, *self.versions)), meaning)

    def descends_from(self, other: "Identity") -> bool:
        return set(other.versions).issubset(self.ancestors)

    def joined(self, others: Iterable["Identity"]) -> "Identity":
        """One that stands for these versions too."""
        every = [self, *others]
        ancestors = _once(name for each in every for name in each.ancestors)
        versions = {name for each in every for name in each.versions}
        latest = versions.difference(ancestors) or versions
        return self._replace(versions=tuple(sorted(latest)), ancestors=ancestors)


def _once(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
