"""Three games folders go through every kind of change, and are checked against a model.

For a longer search, set SCOREKEEP_TEST_SEEDS to the number of runs.
"""

import copy
import datetime
import os
import random
import re
import shlex
import shutil
import tomllib
from collections import Counter
from decimal import Decimal
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest

from scorekeep.records.debts import Bookkeeper
from scorekeep.records.folder import GamesFolder
from scorekeep.records.nights_file import NIGHTS, StoredDraw
from scorekeep.storage.store import Store
from tests.transfer.model import Model, Payment, Renaming, Version, is_over
from tests.transfer.places import Place, commands_in, ledger, rounds_in

SEEDS = int(os.environ.get("SCOREKEEP_TEST_SEEDS", "3"))
STEPS = 100
REGULARS = ("North", "East", "South")
SEASON = ("1990-01-01", "1990-01-08", "1990-01-15")
WINNING = 2000
RECORDS = ("payments", "nights", "names", "deletions")


def game_in(path):
    """A game goes by its day, or at tonight's tables by its guests. None for a record."""
    keys = tomllib.loads(path.read_text("utf-8"))
    if "game" not in keys:
        return None
    guests = [name for name in keys["players"] if name.startswith("Guest")]
    return min(guests) if guests else str(keys["date"])[:10]


class Undoable(NamedTuple):
    """A step that can be taken back for as long as its games stay as it left them."""

    before: dict  # each game's rounds
    after: dict  # each game's newest versions


class Mind:
    """The model of one device, and what its owner remembers having done there."""

    def __init__(self):
        self.model = Model()
        self.done = {}  # by game, its rounds before each change
        self.undone = {}
        self.seen = {}  # by game, its newest versions when the last of those was made
        self.deleted = {}  # by game, its path and its rounds
        self.imports = []
        self.by_hand = {}  # by game, an edit that no command has written down yet


class Device(Place):
    def __init__(self, folder):
        super().__init__(folder)
        self.mind = Mind()
        self.counted = {}  # each game's file

    @property
    def model(self):
        return self.mind.model

    def files_of(self, game):
        return [path for path in sorted(self.folder.rglob("*.toml")) if game_in(path) == game]

    def rounds(self, game):
        return rounds_in(self.counted[game])

    def counted_versions(self, game):
        return {each for each in self.model.newest(game) if each.rounds == self.rounds(game)}


class World:
    def __init__(self, top, seed):
        self.top = top
        self.chance = random.Random(seed)
        self.numbers = count(1)
        self.devices = [Device(top / name) for name in ("computer", "pocket", "spare")]
        self.players = {}  # by game, as written
        self.counts = {}  # by the sides of a disagreement, the one that every device counts
        self.zips = []
        self.backups = []
        self.stray_files = []
        self.whole_debts = set()
        self.out_of_step = set()  # rows whose game came by some other way than an import or a bring

    def pick(self, items):
        items = list(items)
        if not items:
            raise CannotBeDone
        return self.chance.choice(items)

    def played(self, device):
        return [game for game in device.model.games if game not in SEASON]

    def change(self, device, game, rounds, parents):
        device.mind.by_hand.pop(game, None)
        return device.model.change(game, next(self.numbers), rounds, parents)

    def steps_of(self, device, game):
        """What can be undone and redone. Any other change to the game is the end of that."""
        mind = device.mind
        if mind.seen.get(game) != device.model.newest(game) or len(mind.seen[game]) > 1:
            mind.done[game], mind.undone[game] = [], []
        return mind.done[game], mind.undone[game]

    def by_command(self, device, game, line, rounds):
        parents = device.counted_versions(game)
        device.do(line, "--file", device.counted[game])
        device.mind.seen[game] = {self.change(device, game, rounds, parents)}

    def afresh(self, device, game, line, rounds):
        done, undone = self.steps_of(device, game)
        done.append(device.rounds(game))
        undone.clear()
        self.by_command(device, game, line, rounds)

    def new_score(self, old=0):
        """No two are equal. Only the first player's ever differ, so versions stay alike."""
        return old // WINNING * WINNING + next(self.numbers)

    # Games

    def start_a_game(self, device):
        number = next(self.numbers)
        day = str(datetime.date(2000, 1, 1) + datetime.timedelta(days=number))
        players = self.players[day] = tuple(
            map(device.model.called, self.chance.sample(REGULARS, 2))
        )
        scores = self.new_score(self.pick([0, 0, WINNING])), 5
        if self.chance.random() < 0.3:
            typed = ledger(scores, date=day, players=players)
            device.write(f"{number}.toml", typed + b'\n[rules]\nstakes = "1-3"\n')
        else:
            device.play(scores, players=players, date=day)
        self.change(device, day, (scores,), ())

    def add_a_round(self, device):
        game = self.pick(g for g in self.played(device) if not is_over(device.rounds(g)))
        rounds = device.rounds(game)
        score = self.new_score(WINNING if rounds[2:] else self.pick([0, 0, WINNING]))
        first, second = map(device.model.called, self.players[game])
        self.afresh(device, game, f"round {first}={score} {second}=5", (*rounds, (score, 5)))

    def corrected(self, rounds):
        place = self.pick(range(len(rounds)))
        score = self.new_score(rounds[place][0])
        return place, score, (*rounds[:place], (score, 5), *rounds[place + 1 :])

    def correct(self, device):
        game = self.pick(self.played(device))
        place, score, rounds = self.corrected(device.rounds(game))
        name = device.model.called(self.players[game][0])
        self.afresh(device, game, f"edit {place + 1} {name}={score}", rounds)

    def undo(self, device):
        game = self.pick(game for game in self.played(device) if self.steps_of(device, game)[0])
        done, undone = self.steps_of(device, game)
        undone.append(device.rounds(game))
        self.by_command(device, game, "undo", done.pop())

    def redo(self, device):
        game = self.pick(game for game in self.played(device) if self.steps_of(device, game)[1])
        done, undone = self.steps_of(device, game)
        done.append(device.rounds(game))
        self.by_command(device, game, "redo", undone.pop())

    def delete(self, device):
        """Each file that counts in turn, until the game is gone."""
        game = self.pick(device.model.games)
        for _ in device.files_of(game):
            if path := next((each for each in device.files if game_in(each) == game), None):
                device.mind.deleted[game] = path, rounds_in(path)
                device.do("delete", path)
        self.change(device, game, None, device.model.newest(game))

    def undo_deleting(self, device):
        deleted = device.mind.deleted
        game = self.pick(game for game, (path, _) in deleted.items() if not path.exists())
        path, rounds = deleted.pop(game)
        device.do("undo --file", path)
        self.change(device, game, rounds, device.model.newest(game))
        self.out_of_step.add(game)

    def choose(self, device):
        """By one of the commands that the warning gives."""
        game = self.pick(game for game in device.model.games if len(device.model.sides(game)) > 1)
        warnings = device.ask("standings --file", device.counted[game])["warnings"]
        (warning,) = (each for each in warnings if each["code"] == "changed-in-two-places")
        commands = commands_in(warning["message"])
        assert len(commands) == len(device.model.sides(game))
        line = self.pick(commands)
        rounds = None if "--deleted" in line else rounds_in(Path(shlex.split(line)[-1]))
        device.do(line)
        self.change(device, game, rounds, device.model.newest(game))
        self.out_of_step.add(game)

    # Seasons

    def import_rows(self, device, rows, *options):
        sheet = self.top / "season.csv"
        lines = (f"{day},{first},{second}\n" for day, ((first, second),) in rows.items())
        sheet.write_text("Date,North,South\n" + "".join(lines))
        device.do("import mille --season --rule stakes=1-3", sheet, *options)

    def note_import(self, device, before):
        after = {game: device.model.newest(game) for game in SEASON}
        device.mind.imports.append(Undoable(before, after))

    def import_the_season(self, device):
        if set(SEASON) & set(device.model.games) or set(SEASON) & self.out_of_step:
            raise CannotBeDone
        rows = {day: ((WINNING + 500 + n, 5),) for n, day in enumerate(SEASON)}
        self.import_rows(device, rows)
        for day, rounds in rows.items():
            self.players[day] = "North", "South"
            if deletions := device.model.newest(day):
                self.change(device, day, rounds, deletions)
            else:  # it is the same game wherever it is imported
                device.model.versions[day].add(Version(day, rounds))
        self.note_import(device, dict.fromkeys(SEASON))

    def update_the_season(self, device):
        rows = {day: device.rounds(day) for day in SEASON if day in device.counted}
        if any(len(device.model.sides(day)) > 1 for day in rows):
            raise CannotBeDone
        day = self.pick(day for day in rows if day not in self.out_of_step)
        before = rows.pop(day)
        if len(rows) < 2 or self.chance.random() < 0.7:
            *_, rows[day] = self.corrected(before)
        self.import_rows(device, dict(sorted(rows.items())), "--update")
        self.change(device, day, rows.get(day), device.model.newest(day))
        self.note_import(device, {day: before})

    def undo_an_import(self, device):
        before, after = self.pick(device.mind.imports[-1:])
        if any(device.model.newest(day) != versions for day, versions in after.items()):
            raise CannotBeDone
        device.mind.imports.pop()
        device.do("import --undo")
        for day, rounds in before.items():
            self.change(device, day, rounds, after[day])

    # Nights

    def draw(self, device):
        guests = [f"Guest{next(self.numbers)}" for _ in range(2)]
        (table,) = device.ask("tables mille --start --rule stakes=1-3", *guests)["tables"]
        self.players[min(guests)] = tuple(table["players"])
        device.model.draws.add(min(guests))
        self.change(device, min(guests), (), ())

    def undo_a_draw(self, device):
        (table,) = self.pick(device.ask("night")["draws"][-1:])["tables"]
        game = min(table["players"])
        if device.model.sides(game) != {()}:
            raise CannotBeDone
        device.do("tables --undo")
        device.model.undone.add(game)
        self.change(device, game, None, device.model.newest(game))

    # Money and names

    def pay(self, device, debt, payer, payee, *amount):
        paid = device.ask("paid", payer, payee, *amount)["recorded"]
        device.model.payments[paid["id"]] = Payment(
            debt, payer, payee, Decimal(str(paid["amount"]))
        )

    def pay_a_part(self, device):
        payer, payee, _ = self.pick(device.owed)
        number = next(self.numbers)
        self.pay(device, number, payer, payee, Decimal(number) / 100)

    def pay_it_all(self, device):
        """Sometimes on a second device too, which knows the same games and payments."""
        others = [each for each in self.devices if each is not device]
        places = [device, *self.chance.sample(others, self.pick([0, 1]))]
        for other in places[1:]:
            self.bring_from(other, device)
            self.bring_from(device, other)
        # The model cannot tell whether an equal debt is the same one.
        payer, payee, amount = self.pick(d for d in device.owed if d[2] not in self.whole_debts)
        self.whole_debts.add(amount)
        debt = next(self.numbers)
        for place in places:
            self.pay(place, debt, payer, payee)
            self.check(place)

    def undo_a_payment(self, device):
        payments = device.model.payments
        key = self.pick(key for key in payments if key not in device.model.undone)
        device.do("paid --undo --id", key)
        device.model.undone |= {other for other, each in payments.items() if each == payments[key]}

    def rename(self, device):
        model = device.model
        names = (name for game in model.games for name in self.players[game])
        old = model.called(self.pick(name for name in names if not name.startswith("Guest")))
        new = f"Name{next(self.numbers)}"
        device.do("rename --all", old, new)
        stored = tomllib.loads((device.folder / "names.toml").read_text())["names"]
        (key,) = (each["id"] for each in stored if each["new"] == new)
        order = max((each.order for each in model.renamings), default=0) + 1
        model.renamings.add(Renaming(order, key, old, new))

    def undo_a_renaming(self, device):
        latest = self.pick(device.model.standing_renamings[-1:])
        device.do("rename --undo")
        device.model.undone.add(latest.id)

    # What happens to files

    def edit_by_hand(self, device):
        game = self.pick(game for game in self.played(device) if not game.startswith("Guest"))
        path, parents = device.counted[game], device.counted_versions(game)
        earlier = device.mind.by_hand.get(game)
        is_plain = len(device.files_of(game)) == 1 or not (earlier or len(parents) > 1)
        if "identity.id" not in path.read_text() or not is_plain:
            raise CannotBeDone
        old = device.rounds(game)
        place, score, rounds = self.corrected(old)
        pattern = rf"({self.players[game][0]} = ){old[place][0]}\b"
        path.write_text(re.sub(pattern, rf"\g<1>{score}", path.read_text()))
        if earlier:  # nothing says that it was ever there
            device.model.versions[game].remove(earlier)
            version = Version(next(self.numbers), rounds, earlier.ancestors)
            device.model.versions[game].add(version)
        else:
            version = self.change(device, game, rounds, parents)
        device.mind.by_hand[game] = version

    def move_a_file(self, device):
        path = self.pick(device.files_of(self.pick(device.model.games)))
        target = device.folder / self.pick(["", "old"]) / f"moved-{next(self.numbers)}.toml"
        target.parent.mkdir(exist_ok=True)
        path.rename(target)

    def lose_a_game(self, device):
        game = self.pick(device.model.games)
        for path in device.files_of(game):
            path.unlink()
        device.model.lose(game)
        device.mind.by_hand.pop(game, None)
        device.mind.seen.pop(game, None)
        device.mind.imports.clear()

    def copy_a_game_away(self, device):
        model = device.model
        game = self.pick(game for game in model.games if None not in model.sides(game))
        if game in device.mind.by_hand:
            raise CannotBeDone
        part = Model()
        part.versions[game] = model.newest(game)
        files = [("game", path.read_bytes()) for path in device.files_of(game)]
        self.stray_files.append((files, part))

    def copy_the_records_away(self, device):
        part = copy.deepcopy(device.model)
        part.versions.clear()
        paths = (path for name in RECORDS[:3] for path in device.folder.glob(f"{name}*.toml"))
        files = [(path.name.partition(".")[0], path.read_bytes()) for path in sorted(paths)]
        self.stray_files.append((files, part))

    def find_conflict_copies(self, device):
        files, part = self.pick(self.stray_files)
        for stem, data in files:
            device.write(f"{stem}.sync-conflict-{next(self.numbers)}.toml", data)
        device.model.bring(part)
        self.out_of_step |= part.versions.keys()

    def back_up(self, device):
        backup = self.top / f"backup-{next(self.numbers)}"
        shutil.copytree(device.folder, backup)
        self.backups.append((device, backup, copy.deepcopy(device.mind)))

    def put_a_backup_in_its_place(self, device):
        _, backup, mind = self.pick(each for each in self.backups if each[0] is device)
        shutil.rmtree(device.folder)
        shutil.copytree(backup, device.folder)
        device.mind = copy.deepcopy(mind)

    # Exchanges

    def take_in(self, device, paths, model):
        device.bring(*paths)
        device.model.bring(model)
        device.mind.by_hand.clear()
        self.check(device)

    def bring_from(self, device, other):
        paths = self.pick([other.as_a_zip, other.as_a_folder, other.as_loose_files])()
        if paths[0].suffix == ".zip":
            self.zips.append((paths[0], copy.deepcopy(other.model)))
        self.take_in(device, paths, other.model)

    def bring(self, device):
        self.bring_from(device, self.pick(each for each in self.devices if each is not device))

    def bring_something_old(self, device):
        backups = ((backup, mind.model) for _, backup, mind in self.backups)
        path, model = self.pick([*self.zips, *backups])
        self.take_in(device, [path], model)

    def bring_and_undo_it(self, device):
        before = device.contents
        device.bring(self.pick(each for each in self.devices if each is not device).folder)
        if device.contents != before:
            device.do("bring --undo")
        assert device.contents == before

    # The rules

    def check(self, device):
        model = device.model
        folder = GamesFolder(Store(device.folder))
        accounts = Bookkeeper(folder).look()
        assert not accounts.skipped
        files = [Path(each.source) for each in accounts.results]
        games = list(map(game_in, files))
        assert sorted(games) == model.games  # each counts once, unless it was deleted
        device.counted = dict(zip(games, files, strict=True))
        for game, result in zip(games, accounts.results, strict=True):
            sides = frozenset(model.sides(game))
            assert device.rounds(game) in sides  # so it is no older copy
            assert self.counts.setdefault((game, sides), device.rounds(game)) == device.rounds(game)
            assert list(result.totals) == list(map(model.called, self.players[game]))
            if len(sides) > 1:  # no change is lost
                assert sides - {None} <= set(map(rounds_in, device.files_of(game)))
            device.mind.deleted.pop(game, None)
        told = Counter(each.code for each in accounts.warnings)
        assert told["changed-in-two-places"] == sum(len(model.sides(game)) > 1 for game in games)
        assert told.keys() <= {"changed-in-two-places", "paid-twice"}
        owed = Counter()
        for payer, payee, amount in accounts.owed:
            owed.update({payer: -amount, payee: amount})
        results = ((self.players[game], device.rounds(game)) for game in games)
        assert {name: amount for name, amount in owed.items() if amount} == model.balances(results)
        draws = (each for each in folder.record(NIGHTS).entries if isinstance(each, StoredDraw))
        standing = [min(each.tables[0].players) for each in draws if not each.undone]
        assert sorted(standing) == sorted(model.draws - model.undone)

    def check_that_all_agree(self):
        first, *others = self.chance.sample(self.devices, 3)
        for other in others:
            self.bring_from(first, other)
        for other in others:
            self.bring_from(other, first)
        assert shown_on(first) == shown_on(others[0]) == shown_on(others[1])
        before = first.contents
        self.bring_from(first, others[0])
        changed = {name for name, _ in first.contents.items() ^ before.items()}
        assert changed <= {"seasons.json"}  # it may learn which sheet a deleted game was from


def shown_on(device):
    paid, night = device.ask("paid"), device.ask("night")
    tables = [each | {"file": ""} for draw in night["draws"] for each in draw["tables"]]
    games = {game["id"]: game["totals"] for game in device.ask("games")["games"]}
    doubts = sorted(each["message"].partition(" For version")[0] for each in paid["warnings"])
    return games, paid["owed"], paid["paid"], doubts, night["id"], tables


class CannotBeDone(Exception):
    """Nothing on the device suits this step."""


HOW_OFTEN = {
    World.start_a_game: 3,
    World.add_a_round: 5,
    World.correct: 5,
    World.undo: 5,
    World.redo: 5,
    World.delete: 2,
    World.undo_deleting: 3,
    World.choose: 4,
    World.import_the_season: 2,
    World.update_the_season: 3,
    World.undo_an_import: 3,
    World.draw: 1,
    World.undo_a_draw: 2,
    World.pay_a_part: 1,
    World.pay_it_all: 1,
    World.undo_a_payment: 1,
    World.rename: 1,
    World.undo_a_renaming: 1,
    World.edit_by_hand: 4,
    World.move_a_file: 2,
    World.lose_a_game: 1,
    World.copy_a_game_away: 2,
    World.copy_the_records_away: 1,
    World.find_conflict_copies: 3,
    World.back_up: 1,
    World.put_a_backup_in_its_place: 1,
    World.bring: 12,
    World.bring_something_old: 2,
    World.bring_and_undo_it: 1,
}


@pytest.mark.parametrize("seed", range(SEEDS))
def test_devices_agree_whatever_is_done_and_exchanged(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("os.urandom", random.Random(seed).randbytes)  # ids break ties
    world = World(tmp_path, seed)
    taken = 0
    while taken < STEPS:
        device = world.chance.choice(world.devices)
        (step,) = world.chance.choices(list(HOW_OFTEN), list(HOW_OFTEN.values()))
        print(device.folder.name, step.__name__)
        try:
            step(world, device)
        except CannotBeDone:
            continue
        taken += 1
        world.check(device)
    world.check_that_all_agree()
