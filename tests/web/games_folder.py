"""A test's games folder, as one more program that opens it would find it."""

from scorekeep.records.finding import current_ledger
from scorekeep.records.folder import GamesFolder
from scorekeep.records.game_file import GameFile

folder = GamesFolder.of_the_user


def current():
    return current_ledger(folder())


def saved_games():
    """Every ledger on the disk, whether it counts or not."""
    records = ("payments", "nights", "names", "deletions")
    return sorted(path for path in folder().path.rglob("*.toml") if path.stem not in records)


def id_of(path):
    return GameFile(path).ledger().identity.id
