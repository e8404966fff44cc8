"""A games folder that a test can act in, beside another."""

import io
import os
import tomllib
import zipfile
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from unittest import mock

from scorekeep.cli.main import run
from scorekeep.records.transfer.bringing import bring
from scorekeep.records.transfer.sending import packed

MOMENT = "2026-03-06 20:15:00.428311"


def ledger(*rounds, date=MOMENT, players=("North", "South")):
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


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class Place:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(exist_ok=True)

    @contextmanager
    def here(self):
        with mock.patch.dict(os.environ, SCOREKEEP_HOME=str(self.folder)):
            yield

    def do(self, line, *more):
        with self.here(), redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
            assert run([*line.split(), *map(str, more)]) == 0, errors.getvalue()

    def send(self):
        with self.here():
            return packed()

    def bring(self, data, name="games.zip"):
        with self.here():
            return bring([(name, data)])

    def write(self, name, data):
        (self.folder / name).write_bytes(data)
        return self.folder / name

    @property
    def files(self):
        return sorted(path for path in self.folder.glob("*.toml") if path.name != "payments.toml")

    @property
    def file(self):
        (only,) = self.files
        return only

    @property
    def scores(self):
        """Of each game, each round's."""
        games = (tomllib.loads(path.read_text("utf-8-sig")) for path in self.files)
        return sorted([tuple(r["scores"].values()) for r in g.get("rounds", [])] for g in games)

    @property
    def payments(self):
        path = self.folder / "payments.toml"
        return tomllib.loads(path.read_text("utf-8"))["payments"] if path.exists() else []

    @property
    def aside(self):
        return sorted((self.folder / "not-counted").glob("*"))
