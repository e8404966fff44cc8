"""What stays the same about a round or a player while the game is corrected around them.

A round's number changes when an earlier round is removed, and a player's name when they are
renamed. The ledger's undo history tells of both, whichever program made the change, so the ids
are worked out from it and are the same for every server.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

from scorekeep.records.history import Step
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.steps import Kind


class GameHistory(NamedTuple):
    """The changes that led to a game, oldest first."""

    steps: Sequence[Step]

    @classmethod
    def of(cls, steps: Sequence[Step]) -> Self:
        """A file's history may begin with that of a deleted game which had the same name."""
        starts = [at for at, step in enumerate(steps) if step.kind is Kind.STARTING]
        return cls(steps[starts[-1] + 1 :] if starts else steps)

    def until(self, digest: str) -> Self:
        """As it was when the ledger's digest began with this."""
        later = (at for at, step in enumerate(self.steps) if step.before.startswith(digest))
        return self._replace(steps=self.steps[: max(later, default=len(self.steps))])

    def removed_rounds(self) -> list[int]:
        """The number that each had when it was removed."""
        return [int(number) for number in self._endings_of(Kind.REMOVING)]

    def rounds_typed_by_hand(self, ledger: Ledger) -> int:
        """The rounds that no change accounts for. There are fewer once an editor cuts one out."""
        added = len(self._endings_of(Kind.ADDING))
        return len(ledger.rounds) + len(self.removed_rounds()) - added

    def round_ids(self, ledger: Ledger) -> list[int]:
        """For each round and then the next, its place among all that were ever in the game."""
        removed = self.removed_rounds()
        ids = list(range(1, len(ledger.rounds) + len(removed) + 2))
        for number in removed:
            last_saved = len(ids) - 1  # the next round's id is never the one that goes
            del ids[min(number, last_saved) - 1]
        return ids

    def player_ids(self, players: Sequence[str]) -> dict[str, str]:
        """For each player, the name that they first had."""
        ids: dict[str, str] = {}
        for name in players:
            first_name = self._first_name_of(name)
            while first_name in ids.values():  # a latecomer took a name that had become free
                first_name += "+"
            ids[name] = first_name
        return ids

    def _first_name_of(self, name: str) -> str:
        for renaming in reversed(self._endings_of(Kind.RENAMING)):
            if renaming.endswith(f" to {name}"):
                name = renaming.removesuffix(f" to {name}")
        return name

    def _endings_of(self, kind: Kind) -> list[str]:
        return kind.endings(step.label for step in self.steps)
