"""The index saves time, and never changes an answer."""

import errno
import os
import shutil
import subprocess
import time
from pathlib import Path
from unittest.mock import Mock

import pytest

from scorekeep.records import index, summaries
from scorekeep.storage import store
from tests.examples import PROGRAM, ROOT, write_game

WON = {"North": 1200, "South": 100}


@pytest.fixture(autouse=True)
def games(sk, home):
    home.mkdir()
    for day in "123":
        write_game(home / day, f"2026-01-0{day}", WON)
    sk("games")


@pytest.fixture(params=["just saved", "saved long ago"])
def any_age(request, sk, monkeypatch):
    """Only the second is taken on trust, by what the system says of it."""
    if request.param == "saved long ago":
        monkeypatch.setattr(store, "time", Mock(time=lambda: time.time() + 3600))
        sk("games")


@pytest.fixture
def refereed(monkeypatch):
    monkeypatch.setattr(summaries, "get_standings", spy := Mock(wraps=summaries.get_standings))
    return spy


def wins(sk):
    return {name: each["wins"] for name, each in sk("stats --json").json["players"].items()}


@pytest.mark.parametrize("command", ["games", "stats", "paid", "night"])
def test_a_second_command_referees_only_what_has_changed(sk, home, any_age, refereed, command):
    sk(command)
    (home / "1.toml").rename(home / "renamed.toml")
    sk(command)
    assert refereed.call_count == 0
    write_game(home / "2", "2026-01-02", {"North": 100, "South": 1300})
    write_game(home / "4", "2026-01-04", WON)
    sk(command)
    assert refereed.call_count == 2
    assert (wins(sk), refereed.call_count) == ({"North": 3, "South": 1}, 2)


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(sk, home, any_age):
    ledger = home / "2.toml"
    before = ledger.stat()
    write_game(home / "2", "2026-01-02", {"North": 100, "South": 1200})
    os.utime(ledger, ns=(before.st_atime_ns, before.st_mtime_ns))
    after = ledger.stat()
    assert (after.st_size, after.st_ino) == (before.st_size, before.st_ino)
    assert wins(sk) == {"North": 2, "South": 1}


def test_a_ledger_that_is_broken_mended_or_gone_is_seen(sk, home, any_age):
    sound = (home / "2.toml").read_bytes()
    (home / "2.toml").write_bytes(sound + b"[[")
    for _ in range(2):
        assert "2.toml" in sk("stats", status=2).text
    (home / "2.toml").write_bytes(sound)
    (home / "3.toml").unlink()
    assert wins(sk) == {"North": 2, "South": 0}


def test_a_changed_program_referees_everything_again(tmp_path, home):
    package = shutil.copytree(ROOT / "scorekeep", tmp_path / "work" / "scorekeep")

    def listing():
        return subprocess.run([*PROGRAM, "games"], capture_output=True, text=True).stdout

    assert "1200" in listing()
    with (package / "records" / "summaries.py").open("a") as source:
        source.write(
            "\n\ndef get_standings(ledger):\n"
            "    raise Refusal(Problem('new-rule', 'A new rule is broken.', 'Mend it.'))\n"
        )
    assert "1200" not in listing()


@pytest.mark.parametrize(
    "damage",
    [
        Path.unlink,
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"\0" * 4096),
        lambda path: path.write_bytes(path.read_bytes()[:-20]),
        lambda path: path.write_bytes(path.read_bytes().replace(b"1200", b"1300")),
        lambda path: shutil.rmtree(path.parent),
    ],
    ids=["lost", "empty", "zeros", "cut short", "altered", "whole folder lost"],
)
def test_a_lost_or_damaged_index_costs_only_time_and_only_once(sk, home, refereed, damage):
    answer = sk("stats --json")
    damage(home / ".scorekeep" / "index")
    assert sk("stats --json") == answer
    refereed.assert_called()
    refereed.reset_mock()
    assert (sk("stats --json"), refereed.call_count) == (answer, 0)


@pytest.mark.parametrize("is_new_here", [False, True])
def test_a_read_only_folder_costs_only_time(sk, home, monkeypatch, is_new_here):
    commands = ["games", "stats", "paid", "night", "standings 2"]
    write_game(home / "4", "2026-01-04", WON)
    untouched = shutil.copytree(home, "untouched")
    answers = list(map(sk, commands))
    shutil.rmtree(home)
    shutil.copytree(untouched, home)
    if is_new_here:
        shutil.rmtree(home / ".scorekeep")
    before = sorted(home.rglob("*"))
    with monkeypatch.context() as patch:  # modes would not stop root
        read_only = Mock(side_effect=OSError(errno.EROFS, "Read-only file system"))
        for name in ("write_bytes", "write_text"):
            patch.setattr(Path, name, read_only)
        for name in ("mkdir", "replace"):
            patch.setattr(os, name, read_only)
        assert list(map(sk, commands)) == answers
    assert (read_only.called, sorted(home.rglob("*"))) == (True, before)


def test_verify_never_uses_the_index(sk, home, monkeypatch):
    sound = summaries.summarise((home / "2.toml").read_bytes())
    (home / "2.toml").write_text("game = [")
    with monkeypatch.context() as patch:
        patch.setattr(index, "summarise", lambda _: sound)
        sk("games")
    assert wins(sk) == {"North": 3, "South": 0}  # the index now vouches for a broken ledger
    for target in (home, home / "2.toml"):
        assert "2.toml" in sk("verify", target, status=2).text
