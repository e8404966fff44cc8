"""What stays the same about a round or a player while the game is corrected around them.

A round's number changes when an earlier round is removed, and a player's name when they are
renamed. The ledger's undo history tells of both, whichever program made the change, so the ids
are worked out from it and are the same for every server. A name can also change with no word of
it there, as when games are brought. Such a player is known by their seat.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from scorekeep.records.history import Patch
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.steps import Kind, Step


class GameHistory(NamedTuple):
    """The changes that led to a game, oldest first."""

    patches: Sequence[Patch]

    def removed_rounds(self) -> list[int]:
        """The number that each had when it was removed."""
        return [step.round for step in self._steps_of(Kind.REMOVING)]

    def rounds_typed_by_hand(self, ledger: Ledger) -> int:
        """The rounds that no change accounts for. There are fewer once an editor cuts one out."""
        added = len(self._steps_of(Kind.ADDING))
        return len(ledger.rounds) + len(self.removed_rounds()) - added

    def round_ids(self, ledger: Ledger) -> list[int]:
        """For each round and then the next, its place among all that were ever in the game."""
        removed = self.removed_rounds()
        ids = list(range(1, len(ledger.rounds) + len(removed) + 2))
        for number in removed:
            last_saved = len(ids) - 1  # the next round's id is never the one that goes
            del ids[min(number, last_saved) - 1]
        return ids

    def player_ids(self, first_names: Sequence[str], known: Mapping[str, str]) -> list[str]:
        """`known` has the ids by first name, in seat order, from when entries were last kept."""
        joined = {step.names[0] for step in self._steps_of(Kind.JOINING)}
        gone = [name for name in known if name not in first_names]
        new = [name for name in first_names if name not in known and name not in joined]
        if len(gone) == len(new) == 1:
            pairs = zip(gone, new, strict=False)
        else:
            pairs = zip(known, first_names, strict=False)
        kept = {name: known[name] for name in first_names if name in known}
        kept |= {name: known[old] for old, name in pairs if old in gone and name in new}
        for name in first_names:
            if name not in kept:
                kept[name] = _unlike(kept.values(), name)
        return [kept[name] for name in first_names]

    def first_names(self, players: Sequence[str]) -> list[str]:
        """For each name as it is written in the ledger, the name that the player first had."""
        names: list[str] = []
        for name in players:
            names.append(_unlike(names, self._first_name_of(name)))
        return names

    def _first_name_of(self, name: str) -> str:
        for old, new in (step.names for step in reversed(self._steps_of(Kind.RENAMING))):
            if new == name:
                name = old
        return name

    def _steps_of(self, kind: Kind) -> list[Step]:
        return [patch.step for patch in self.patches if patch.step.kind is kind]


def _unlike(taken: Collection[str], name: str) -> str:
    """A latecomer may take a name that has become free."""
    while name in taken:
        name += "+"
    return name
