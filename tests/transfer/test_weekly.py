"""Weeks of play in two places, against a model in which a game is the set of changes made to it."""

import random
from itertools import count
from typing import NamedTuple

import pytest

from tests.transfer.places import ledger


class Version(NamedTuple):
    changes: frozenset
    rounds: tuple


class Side:
    def __init__(self, place):
        self.place = place
        self.games = {}  # by date
        self.deleted = set()
        self.payments = {}  # whether each is undone, by amount
        self.conflicts = set()

    @property
    def live(self):
        return sorted(self.games.keys() - self.deleted)

    def file(self, date):
        (path,) = (each for each in self.place.files if date[:10] in each.read_text("utf-8"))
        return path

    def act(self, chance, number):
        kind = chance.choice(["new", "round", "round", "edit", "remove", "delete", "pay", "unpay"])
        standing = [amount for amount, undone in self.payments.items() if not undone]
        if kind == "new" or not self.live:
            date = f"{1900 + number}-03-06" + chance.choice(["", " 20:15:00.428311"])
            self.place.write(f"{number}.toml", ledger((number, 5), date=date))
            self.games[date] = Version(frozenset([number]), ((number, 5),))
        elif kind == "pay":
            self.place.do(f"paid South North {number}")
            self.payments[number] = False
        elif kind == "unpay" and standing:
            self.place.do("paid --undo")
            self.payments[standing[-1]] = True
        elif kind == "delete":
            self.deleted.add(date := chance.choice(self.live))
            self.place.do("delete", self.file(date))
        else:
            self.change(kind, chance.choice(self.live), number)

    def change(self, kind, date, number):
        changes, rounds = self.games[date]
        if kind == "remove" and rounds[1:]:
            line, rounds = "remove 1", rounds[1:]
        elif kind == "edit":
            line, rounds = f"edit 1 North={number}", ((number, 5), *rounds[1:])
        else:
            line, rounds = f"round North={number} South=5", (*rounds, (number, 5))
        self.place.do(line, "--file", self.file(date))
        self.games[date] = Version(changes | {number}, rounds)

    def send(self):
        return self.place.send(), {date: self.games[date] for date in self.live}, {**self.payments}

    def bring(self, data, games, payments):
        for date, theirs in games.items():
            ours = self.games.setdefault(date, theirs)
            if ours.changes < theirs.changes and date not in self.deleted:
                self.games[date] = theirs
            elif not theirs.changes <= ours.changes:
                self.conflicts.add(date)
        for amount, undone in payments.items():
            self.payments[amount] = self.payments.get(amount) or undone
        assert not self.place.bring(data).problems or not (games or payments)
        again = self.place.bring(data)
        assert not (again.added or again.updated or again.set_aside or again.payments_added)
        assert self.place.scores == sorted(list(self.games[date].rounds) for date in self.live)
        assert len(self.place.aside) == len(self.conflicts)
        recorded = [(each["amount"], each.get("undone", False)) for each in self.place.payments]
        assert recorded == list(self.payments.items())


@pytest.mark.parametrize("seed", range(10))
def test_weekly_exchanges(computer, pocket, seed):
    chance, numbers, sent = random.Random(seed), count(1), []
    sides = [Side(computer), Side(pocket)]
    for _ in range(16):
        sender, receiver = chance.sample(sides, 2)
        for _ in range(chance.randrange(4)):
            sender.act(chance, next(numbers))
        sent.append(sender.send())
        if chance.random() < 0.8:  # or else the zip is only kept
            receiver.bring(*sent[-1])
        if chance.random() < 0.3:
            chance.choice(sides).bring(*chance.choice(sent))
