import io
import json
import os
import re
import shlex
import shutil
from html import escape
from importlib.metadata import distribution
from typing import NamedTuple

import pytest
from hypothesis import settings

from scorekeep.cli.main import run
from tests.phones import Phone, Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
settings.load_profile("seeded")

# The tests start the program hundreds of times, and each start would compile it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a browser's test spends much of its time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_make_parametrize_id(val):
    """Short, plain names, which can be passed back to pytest on a command line."""
    if isinstance(val, set):
        val = sorted(map(str, val))  # or else each worker would have its own order
    return re.sub(r"[^A-Za-z0-9]+", "_", str(val)[:50]).strip("_") or "empty"


def pytest_collection_modifyitems(items):
    """So that `-m "not browser"` leaves out the slowest tests."""
    for item in items:
        if {"chromium", "safari", "built"} & set(item.fixturenames):
            item.add_marker("browser")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def text(self):
        """Everything printed, unwrapped."""
        return " ".join((self.out + self.err).split())

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def codes(self):
        """The problems' codes. Each must come with a cause and then a remedy."""
        for problem in self.json["problems"]:
            assert re.search(r"\S[.?] \S", problem["message"]), problem["message"]
            assert "None" not in problem["message"]
        return [problem["code"] for problem in self.json["problems"]]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches real games: each has its own games folder and working folder."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("SCOREKEEP_HOME", str(tmp_path / "home"))
    for name in ("SCOREKEEP_FILE", "SCOREKEEP_DEBUG", "NO_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture
def sk(capsys, monkeypatch, tmp_path):
    """Run a command line, and check its status. A refusal must leave every ledger as it was."""

    def ledgers():
        return {path: path.read_bytes() for path in tmp_path.rglob("*.toml") if path.is_file()}

    def call(line, *more, status=0, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        before = ledgers()
        result = Result(run([*shlex.split(line), *map(str, more)]), *capsys.readouterr())
        assert result.status == status, result.out + result.err
        assert status == 0 or ledgers() == before
        return result

    return call


@pytest.fixture
def ledger(tmp_path, monkeypatch):
    """The path of the ledger that commands use. It does not exist yet."""
    path = tmp_path / "work" / "game.toml"
    monkeypatch.setenv("SCOREKEEP_FILE", str(path))
    return path


@pytest.fixture
def mille(sk, ledger):
    sk("new mille North South")
    return ledger


@pytest.fixture
def militaire(sk, ledger):
    sk("new militaire North East South")
    return ledger


@pytest.fixture(scope="session")
def font_config(tmp_path_factory):
    """A fontconfig file that offers only DejaVu Sans, a wide font that comes with matplotlib."""
    folder = tmp_path_factory.mktemp("fonts")
    fonts = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")
    for style in ("", "-Bold", "-Oblique", "-BoldOblique"):
        shutil.copy(fonts / f"DejaVuSans{style}.ttf", folder)
    path = folder / "fonts.conf"
    place = escape(str(folder))
    path.write_text(
        f"<fontconfig><dir>{place}</dir><cachedir>{place}</cachedir></fontconfig>", "utf-8"
    )
    return path


@pytest.fixture(scope="module")
def running_chromium(font_config):
    """The system's Chromium, with one known font. It can reach nothing but this machine."""
    from playwright.sync_api import sync_playwright

    # The first has no windows or toolbars, so it opens a page in a third of the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        assert not os.environ.get("SCOREKEEP_NEEDS_BROWSER"), "CI should have installed Chromium"
        pytest.skip("Chromium is not on the PATH")
    # 127.0.0.1 counts as secure, so phones use a made-up name and get what plain http allows.
    hosts = "MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [f"--host-resolver-rules={hosts}", "--no-proxy-server"]
    environment = os.environ | {"FONTCONFIG_FILE": str(font_config)}
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags, env=environment)


@pytest.fixture
def chromium(running_chromium):
    """A file's tests share the program, but no page, storage or cache."""
    yield running_chromium
    for context in running_chromium.contexts:
        context.close()


@pytest.fixture
def browser(chromium):
    return chromium.new_page()


@pytest.fixture
def serve():
    """Start the real command, with these options."""
    started = []

    def start(*options):
        started.append(Server(*options))
        return started[-1]

    yield start
    for server in started:
        server.kill()


@pytest.fixture
def phone(chromium):
    """Open an address on one more phone. No script on it may fail."""
    errors = []

    def open_(url, **options):
        page = chromium.new_page(**{"viewport": {"width": 360, "height": 640}, **options})
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url.replace("127.0.0.1", "table.test"))
        return Phone(page)

    yield open_
    assert errors == []
