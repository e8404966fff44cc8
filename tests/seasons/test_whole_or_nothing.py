"""Taking an import back, imports that are cut short or overlap, and random edits to a sheet."""

import datetime
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from tests.seasons.helpers import (
    FIRST,
    SECOND,
    SHEET,
    TITLES,
    bring,
    contents,
    games,
    games_of,
    ledgers,
)

# One row is corrected, one is gone and one is new.
EDITED = TITLES + FIRST + SECOND.replace("400", "540") + "2026-01-29,45,515,380\n"
UPDATE = ["import", "militaire", "season.csv", "--season", "--update"]


def test_imports_are_taken_back_one_by_one(sk, home):
    sk("new militaire Red Blue")
    states = [contents(home)]
    bring(sk, SHEET)
    states.append(contents(home))
    bring(sk, EDITED, "--update")
    bring(sk, EDITED)  # it changes nothing, so it is not the latest import
    answer = sk("import --undo --json").json
    assert (answer["sheet"], len(answer["removed"]), len(answer["restored"])) == (
        "season.csv",
        1,
        2,
    )
    assert contents(home) == states[1]
    assert "Removed 3 games" in sk("import --undo").text
    assert contents(home) == states[0]
    assert sk("import --undo --json", status=1).codes == ["nothing-to-undo"]


@pytest.mark.parametrize("options", [[], ["--file", "elsewhere.toml"]])
def test_a_single_game_is_an_import_too(sk, home, options):
    bring(sk, SHEET)
    before = contents(home)
    Path("one.csv").write_text("North,South\n100,50\n5,20\n")
    file = sk("import mille one.csv --json", *options).json["file"]
    sk("import --undo")
    assert (contents(home), os.path.exists(file)) == (before, False)


def test_undo_refuses_while_one_game_is_changed(sk, home):
    first, second, third = bring(sk, SHEET)["added"]
    sk("edit 1 North=7 -f", second)
    refusal = sk("import --undo --json", status=1)
    assert (refusal.codes, Path(second).name in refusal.text) == (["changed-since"], True)
    sk("undo -f", second)
    sk("delete", first)
    Path(third).rename(home / "renamed.toml")
    sk("import --undo")
    assert contents(home) == {}


def test_one_read_only_game_stops_the_whole_update(sk, home):
    Path(bring(sk, SHEET)["added"][2]).chmod(0o444)
    before = contents(home)
    assert bring(sk, EDITED, "--update", status=2)["problems"][0]["code"] == "read-only"
    assert contents(home) == before


def test_imports_at_once_save_each_game_once(home):
    Path("season.csv").write_text(SHEET)
    command = [sys.executable, "-m", "scorekeep", *UPDATE]
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [each.wait() for each in running] == [0, 0, 0]
    assert games(home) == games_of(SHEET)


class RandomSheet:
    def __init__(self, dice, scores):
        self.dice = dice
        self.scores = scores
        self.names = ["North", "East", "South", "West"]
        self.rows = [self.new_row() for _ in range(14)]

    def day(self):
        return str(datetime.date(2026, 1, 1) + datetime.timedelta(self.dice.randrange(8)))

    def new_row(self):
        cells = [str(self.dice.choice(self.scores)) for _ in range(3)] + [""]
        self.dice.shuffle(cells)
        return [self.day(), *cells]

    def edit(self):
        dice, rows = self.dice, self.rows
        row = dice.choice(rows)
        match dice.choice(["date", "score", "name", "insert", "repeat", "delete", "sort"]):
            case "date":
                row[0] = self.day()
            case "score":
                row[dice.randrange(1, 5)] = str(dice.choice(self.scores))
            case "name":
                self.names[dice.randrange(3)] += "ern"
            case "insert":
                rows.insert(dice.randrange(len(rows)), self.new_row())
            case "repeat":
                rows.append(list(row))
            case "delete":
                rows.remove(row)
            case "sort":
                dice.shuffle(rows)

    def __str__(self):
        return "".join(",".join(row) + "\n" for row in [["Date", *self.names], *self.rows])


def whole_games(home):
    return sorted(
        (each.date, sorted(each.rounds[0].scores.items()), each.ended, each.rules["target"])
        for each in ledgers(home)
    )


@pytest.mark.parametrize("scores", [range(2), range(-50, 600)])
@pytest.mark.parametrize("seed", range(15))
def test_an_update_equals_a_fresh_import_and_undo_restores(sk, home, monkeypatch, seed, scores):
    dice = random.Random(seed)
    sheet, states = RandomSheet(dice, scores), [{}]
    for _ in range(4):
        rule = f"--rule=target={dice.choice([300, 500, 500])}"
        bring(sk, str(sheet), rule, "--update")
        assert games(home) == games_of(str(sheet))
        if contents(home).keys() != states[-1].keys() or _ledgers_differ(home, states[-1]):
            states.append(contents(home))
        else:  # a sheet that was only sorted leaves nothing to take back
            states[-1] = contents(home)
        last = str(sheet)
        for _ in range(dice.randint(1, 3)):
            sheet.edit()

    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("SCOREKEEP_HOME", str(fresh := home.with_name("fresh")))
        bring(sk, last, rule)
    assert whole_games(home) == whole_games(fresh)
    for state in reversed(states[:-1]):
        sk("import --undo")
        assert contents(home) == state


def _ledgers_differ(home, state):
    now = contents(home)
    return any(now[path] != state[path] for path in now if path.suffix == ".toml")
