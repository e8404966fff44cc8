"""What a table of players would expect of the entry page. It uses none of the program.

A player is a place at the table, 0 to 2. An entry is a number of points that no other entry has,
so a score says which entry it came from.
"""

from typing import NamedTuple

SEATS = range(3)


class Round:
    """It stays the same object, whatever its number becomes."""

    def __init__(self):
        self.scores = None  # once it is saved
        self.was_typed = False
        self.start_with({})

    def start_with(self, entries):
        self.steps = [entries]  # the entries after each change
        self.undone = []

    @property
    def entries(self):
        return self.steps[-1]

    def enter(self, seat, points):
        self.steps.append(self.entries | {seat: points})
        self.undone = []

    def undo_entry(self):
        self.undone.insert(0, self.steps.pop())

    def bring_back_entries(self):
        self.steps += self.undone
        self.undone = []


class Sheet(NamedTuple):
    """The score sheet, as it was before a change."""

    change: str
    names: list
    saved: list
    scores: list


class Table:
    def __init__(self, names):
        self.names = list(names)
        self.saved = []
        self.coming = [Round()]  # the open round, then any that wait while it is redone
        self.played = []  # every round that is past, removed ones too
        self.history = []

    @property
    def open(self):
        return self.coming[0]

    @property
    def scores(self):
        return [round_.scores for round_ in self.saved]

    @property
    def last_change(self):
        return self.history[-1].change if self.history else None

    def add(self, scores, *, was_typed):
        self._before("adding")
        round_ = self.coming.pop(0)
        round_.scores = scores
        round_.was_typed = was_typed
        self.saved.append(round_)
        self.played.append(round_)
        self.coming = self.coming or [Round()]

    def forget_past_entries(self):
        for round_ in self.played:
            round_.start_with({})

    def edit(self, at, seat, points):
        self._before("editing")
        self.saved[at].scores = self.saved[at].scores | {seat: points}

    def remove(self, at):
        self._before("removing")
        del self.saved[at]

    def rename(self, seat, name):
        self._before("renaming")
        self.names[seat] = name

    def undo(self):
        if self.last_change == "adding":
            self.coming.insert(0, self.played.pop())
        _, self.names, self.saved, scores = self.history.pop()
        for round_, old in zip(self.saved, scores, strict=True):
            round_.scores = old

    def put_last_round_back_on_the_phones(self):
        """The next round's entries were undone on the way here, and are not to be lost for that."""
        self.saved[-1].start_with(self.saved[-1].scores)
        self.saved[-1].was_typed = False
        self.open.bring_back_entries()

    def _before(self, change):
        self.history.append(Sheet(change, list(self.names), list(self.saved), self.scores))


def scores_from(entries):
    """Whoever has no entry laid nothing."""
    return dict.fromkeys(SEATS, 0) | entries
