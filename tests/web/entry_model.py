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
        self.adjustments = {}
        # The entries as the phones have changed them, by the scores that they were changed from.
        self.corrections = {}
        self.start_with({})

    @property
    def totals(self):
        return {seat: self.scores[seat] + self.adjustments.get(seat, 0) for seat in SEATS}

    @property
    def version(self):
        return tuple(self.scores[seat] for seat in SEATS)

    @property
    def corrected(self):
        return self.corrections.get(self.version, self.scores)

    def correct(self, seat, points):
        self.corrections[self.version] = self.corrected | {seat: points}

    def drop_changes(self, version):
        self.corrections.pop(version, None)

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
    contents: list  # each round's scores and adjustments


class Table:
    """One game."""

    def __init__(self, names):
        self.names = list(names)
        self.follows = None  # the game that undoing this one's start may lead back to
        self.saved = []
        self.coming = [Round()]  # the open round, then any that wait while it is redone
        self.played = []  # every round that is past, removed ones too
        self.history = []

    @property
    def open(self):
        return self.coming[0]

    @property
    def scores(self):
        return [round_.totals for round_ in self.saved]

    @property
    def last_change(self):
        return self.history[-1].change if self.history else None

    def add(self, scores):
        self._before("adding")
        round_ = self.coming.pop(0)
        round_.scores = scores
        self.saved.append(round_)
        self.played.append(round_)
        self.coming = self.coming or [Round()]

    def forget_past_entries(self):
        for round_ in self.played:
            round_.start_with({})

    def forget_lost_corrections(self):
        for round_ in [*self.played, *self.coming]:
            possible = round_.version if round_ in self.saved else None
            round_.corrections = {v: c for v, c in round_.corrections.items() if v == possible}

    def edit(self, at, entries):
        self._before("editing")
        self.saved[at].scores = self.saved[at].scores | entries

    def swap(self, at, one, other):
        self._before("swapping")
        old = self.saved[at].scores
        self.saved[at].scores = old | {one: old[other], other: old[one]}

    def adjust(self, at, seat, points):
        if self.saved[at].adjustments.get(seat) != points:
            self._before("editing")
            self.saved[at].adjustments = self.saved[at].adjustments | {seat: points}

    def remove(self, at):
        self._before("removing")
        del self.saved[at]

    def rename(self, seat, name):
        self._before("renaming")
        self.names[seat] = name

    def undo(self):
        if self.last_change == "adding":
            self.coming.insert(0, self.played.pop())
        _, self.names, self.saved, contents = self.history.pop()
        for round_, old in zip(self.saved, contents, strict=True):
            round_.scores, round_.adjustments = old

    def put_last_round_back_on_the_phones(self):
        """The next round's entries were undone on the way here, and are not to be lost for that."""
        last = self.saved[-1]
        last.start_with(last.corrected)
        last.drop_changes(last.version)
        self.open.bring_back_entries()

    def _before(self, change):
        contents = [(round_.scores, round_.adjustments) for round_ in self.saved]
        self.history.append(Sheet(change, list(self.names), list(self.saved), contents))


def scores_from(entries):
    """Whoever has no entry laid nothing."""
    return dict.fromkeys(SEATS, 0) | entries
