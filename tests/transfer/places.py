"""A games folder that a test can act in, beside others."""

import io
import json
import os
import re
import shlex
import tomllib
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

from scorekeep.cli.main import run
from tests.conftest import Result

MOMENT = "2026-03-06 20:15:00.428311"


def ledger(*rounds, date=MOMENT, players=("North", "South")):
    """As it is typed, with no id."""
    first, second = players
    head = f'game = "mille"\ndate = {date}\nplayers = ["{first}", "{second}"]\n'
    tables = (f"\n[[rounds]]\nscores = {{ {first} = {a}, {second} = {b} }}\n" for a, b in rounds)
    return (head + "".join(tables)).encode()


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edit_by_hand(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def commands_in(message):
    """Those that a warning offers, without the program's name."""
    return re.findall(r"use scorekeep (.+?)\.(?: |$)", message)


class Place:
    def __init__(self, folder):
        self.folder = folder
        self._sent = 0
        folder.mkdir(exist_ok=True)

    def do(self, line, *more, status=0):
        out, err = io.StringIO(), io.StringIO()
        here = mock.patch.dict(os.environ, SCOREKEEP_HOME=str(self.folder))
        with here, redirect_stdout(out), redirect_stderr(err):
            given = run([*shlex.split(line), *map(str, more)])
        assert given == status, out.getvalue() + err.getvalue()
        return Result(given, out.getvalue(), err.getvalue())

    def ask(self, line, *more, status=0):
        return json.loads(self.do(line, *more, "--json", status=status).out)

    def play(self, *rounds, players=("North", "South"), date="2026-03-06"):
        """For stakes of 1-3. Then 1250 to 700 costs 9, 1250 to 900 costs 7, and 1250 to 500, 14."""
        first, second = players
        started = self.ask("new mille --rule stakes=1-3 --date", date, *players)
        for one, other in rounds:
            self.do(f"round {first}={one} {second}={other}")
        return Path(started["file"])

    def send(self):
        self._sent += 1
        path = self.folder.with_name(f"{self.folder.name}-{self._sent}.zip")
        self.do("send -o", path)
        return path

    def as_a_zip(self):
        return [self.send()]

    def as_a_folder(self):
        return [self.folder]

    def as_loose_files(self):
        return [self.folder / name for name in self.contents] or [self.folder]

    def bring(self, *paths, status=0):
        return self.ask("bring", *paths, status=status)

    def bring_data(self, data, name="games.zip", status=0):
        path = self.folder.with_name("downloads") / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
        return self.bring(path, status=status)

    def write(self, name, data):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(data)
        return self.folder / name

    @property
    def contents(self):
        """Of every file that its owner sees."""
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        names = sorted(path.relative_to(self.folder).as_posix() for path in paths)
        return {name: (self.folder / name).read_bytes() for name in names if name[0] != "."}

    @property
    def files(self):
        """Those of the games that count."""
        return [Path(game["file"]) for game in self.ask("games")["games"]]

    @property
    def file(self):
        (only,) = self.files
        return only

    @property
    def scores(self):
        """Of each game that counts, each round's."""
        return sorted(list(rounds_in(path)) for path in self.files)

    @property
    def players(self):
        return sorted({name for game in self.ask("games")["games"] for name in game["players"]})

    @property
    def owed(self):
        return [(each["payer"], each["payee"], each["amount"]) for each in self.ask("paid")["owed"]]

    @property
    def paid(self):
        return sorted(each["amount"] for each in self.ask("paid")["paid"])

    @property
    def doubts(self):
        """Each warning's message, by its code."""
        return warnings_in(self.ask("paid"))


def warnings_in(answer):
    return {each["code"]: each["message"] for each in answer["warnings"]}


def rounds_in(path):
    rounds = tomllib.loads(path.read_text("utf-8-sig")).get("rounds", [])
    return tuple(tuple(each["scores"].values()) for each in rounds)


def exchange(*places):
    """Afterwards each has brought all that any of them had."""
    first, *others = places
    for other in others:
        first.bring(other.send())
    for other in others:
        other.bring(first.send())
