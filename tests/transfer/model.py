"""What one device ought to hold, by the rules alone. It knows nothing of files or hashes."""

from collections import Counter, defaultdict
from decimal import Decimal
from typing import NamedTuple


class Version(NamedTuple):
    name: object
    rounds: tuple | None  # each round's two scores; None for a deletion
    ancestors: frozenset = frozenset()


class Payment(NamedTuple):
    debt: int  # records of one payment have the same
    payer: str
    payee: str
    amount: Decimal


class Renaming(NamedTuple):
    order: int
    id: str
    old: str
    new: str


class Model:
    def __init__(self):
        self.versions = defaultdict(set)  # by game
        self.payments = {}  # by id
        self.renamings = set()
        self.draws = set()  # each goes by its one game
        self.undone = set()  # the ids of payments and renamings, and draws

    def newest(self, game):
        superseded = {name for each in self.versions[game] for name in each.ancestors}
        return {each for each in self.versions[game] if each.name not in superseded}

    def sides(self, game):
        return {each.rounds for each in self.newest(game)}

    @property
    def games(self):
        """Those that count."""
        return sorted(game for game in list(self.versions) if self.sides(game) - {None})

    def change(self, game, name, rounds, parents):
        ancestors = {name for each in parents for name in (each.name, *each.ancestors)}
        version = Version(name, rounds, frozenset(ancestors))
        self.versions[game].add(version)
        return version

    def lose(self, game):
        self.versions[game] = {each for each in self.versions[game] if each.rounds is None}

    def bring(self, other):
        for game in list(other.versions):
            ours = self.versions[game]
            self.versions[game] = ours | other.newest(game)
            self.versions[game] = ours | self.newest(game)
        self.payments |= other.payments
        self.renamings |= other.renamings
        self.draws |= other.draws
        self.undone |= other.undone

    @property
    def standing_renamings(self):
        return sorted(each for each in self.renamings if each.id not in self.undone)

    def called(self, name):
        linked = {name}
        for _ in self.renamings:
            links = [each for each in self.standing_renamings if linked & {each.old, each.new}]
            linked |= {name for each in links for name in (each.old, each.new)}
        names = [each.new for each in self.standing_renamings if each.new in linked]
        return names[-1] if names else name

    def balances(self, results):
        """What each person is owed. A result is a game's two players, and its rounds."""
        owed = Counter()
        for (first, second), rounds in results:
            owed[self.called(first)] += winnings(rounds)
            owed[self.called(second)] -= winnings(rounds)
        for each in {each for key, each in self.payments.items() if key not in self.undone}:
            owed[self.called(each.payer)] += each.amount
            owed[self.called(each.payee)] -= each.amount
        return {name: amount for name, amount in owed.items() if amount}


def is_over(rounds):
    return sum(first for first, _ in rounds) >= 1200


def winnings(rounds):
    """At stakes of 1-3. Only the first player ever wins, and then the second is skunked."""
    lead = sum(first - second for first, second in rounds)
    return 3 + 3 + (lead + 50) // 100 if is_over(rounds) else 0
