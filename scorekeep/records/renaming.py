"""One name for a person in every game. It is only recorded, and no file is rewritten."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from scorekeep.league.people import People, Renaming
from scorekeep.model.english import quoted
from scorekeep.model.names import clean_name, close_to, folded
from scorekeep.model.problems import (
    NOT_UNDERSTOOD,
    Action,
    Faults,
    Problem,
    Refusal,
    illegal,
    unreadable,
)
from scorekeep.records.folder import GamesFolder
from scorekeep.records.names_file import NAMES
from scorekeep.records.nights_file import NIGHTS, Nights
from scorekeep.records.payments_file import PAYMENTS
from scorekeep.storage.digests import random_name


class Renamed(NamedTuple):
    old: str
    new: str
    files: list[str]  # the games that have the name
    records: list[Path]
    joins_two: bool = False  # without it, the new name is another player's


def rename_everywhere(folder: GamesFolder, old: str, new: str) -> Renamed:
    new = clean_name(new)
    folder.catalog()  # the slow first reading keeps no other writer waiting
    with folder.changing():
        record = folder.record(NAMES)
        people = People(record.entries)
        places = _Places(folder, people)
        found = places.of(old, new)
        if not (found.files or found.records):
            cause = f"No game in the games folder has a player called {quoted(old)}."
            remedy = "Give the whole name, as scorekeep stats shows it."
            raise Refusal(Problem("unknown-player", cause, remedy, None, NOT_UNDERSTOOD, typed=old))
        _check_is_free(people, old, new)
        if found.joins_two:
            places.check_never_met(found.old, places.spelling_of(new) or new)
        # Even one that changes nothing, or undoing it would take back an earlier one.
        record.save([Renaming(random_name(), record.next_order, found.old, new)])
        return found


def latest_renaming(folder: GamesFolder) -> Renaming | None:
    """The one that `undo_renaming` would take back."""
    return next((each for each in reversed(folder.record(NAMES).entries) if not each.undone), None)


def undo_renaming(folder: GamesFolder) -> Renamed:
    with folder.changing():
        record = folder.record(NAMES)
        latest = latest_renaming(folder)
        if not latest:
            remedy = "A name that was changed in one game is taken back with scorekeep undo."
            raise illegal("nothing-to-undo", "There is no rename --all to take back.", remedy)
        record.save([latest._replace(undone=True)])
        people = People(record.entries)
        return _Places(folder, people).of(people.name_for(latest.old), latest.new)


def near_misses(
    folder: GamesFolder, typed: Iterable[str], seated: Iterable[str] = ()
) -> dict[str, str]:
    """For each new name that is close to a known player's, that player, unless both are here."""
    catalog = folder.catalog()
    names = list(map(catalog.people.name_for, typed))
    known = set(map(folded, catalog.players))
    here = set(map(folded, [*names, *seated]))
    absent = [name for name in catalog.players if folded(name) not in here]
    guesses = {name: close_to(name, absent) for name in names if folded(name) not in known}
    return {name: found[0] for name, found in guesses.items() if found}


def about_new_names(
    folder: GamesFolder, typed: Iterable[str], seated: Iterable[str] = ()
) -> list[Problem]:
    """Warnings about an old name, or one that may be misspelt. Ask before the game is saved."""
    names = list(typed)
    misses = near_misses(folder, names, seated).items()
    return folder.people().about_old_names(names) + [near_miss(*each) for each in misses]


def near_miss(name: str, known: str) -> Problem:
    cause = f"{name} is a new player. Did you mean {known}?"
    action = Action("command", "rename", (name, known, "--all"), "If they are one person")
    return Problem("similar-names", cause, action=action, players=(name, known))


class _Places:
    """Where each person is named."""

    def __init__(self, folder: GamesFolder, people: People) -> None:
        self._games = folder.catalog().results
        payments, nights = folder.record(PAYMENTS), folder.record(NIGHTS)
        self._payments = [
            (people.name_for(each.payer), people.name_for(each.payee))
            for each in payments.entries
            if not each.undone
        ]
        self._payments_path = payments.path
        self._records = {
            payments.path: [name for pair in self._payments for name in pair],
            nights.path: list(Nights.holding(nights.entries, people.name_for).names()),
        }

    def of(self, old: str, new: str) -> Renamed:
        files = [each.source or "" for each in self._games if _spelt(old, each.totals)]
        records = [path for path, names in self._records.items() if _spelt(old, names)]
        joins_two = folded(old) != folded(new) and bool(self.spelling_of(new))
        return Renamed(self.spelling_of(old) or old, new, files, records, joins_two)

    def spelling_of(self, name: str) -> str | None:
        """None if nobody is called that."""
        lists = [*(each.totals for each in self._games), *self._records.values()]
        return _spelt(name, chain.from_iterable(lists))

    def check_never_met(self, one: str, other: str) -> None:
        faults = Faults()
        cause = f"This has both {one} and {other}, so they cannot be one person."
        problem = Problem("repeated-name", cause, "Choose another name.", None, NOT_UNDERSTOOD)
        for game in self._games:
            if _spelt(one, game.totals) and _spelt(other, game.totals):
                faults.append(problem.at(file=game.source))
        if any(_spelt(one, pair) and _spelt(other, pair) for pair in self._payments):
            cause = f"A payment is between {one} and {other}, so they cannot be one person."
            faults.append(problem._replace(cause=cause).at(file=str(self._payments_path)))
        faults.refuse()


def _spelt(name: str, names: Iterable[str]) -> str | None:
    wanted = folded(name)
    return next((each for each in names if folded(each) == wanted), None)


def _check_is_free(people: People, old: str, new: str) -> None:
    if people.is_old_name(new) and folded(people.name_for(new)) != folded(old):
        cause = f"{new} is an old name of {people.name_for(new)}, and it stays theirs."
        remedy = (
            "Choose another. To swap two names, take back the first renaming with rename --undo. "
            "Then rename them in each game, without --all and by way of a third name."
        )
        raise unreadable("old-name", cause, remedy)
