"""rename --all, when it is killed or interrupted, or finds odd files."""

import errno
import os
import signal
import threading
from itertools import count
from pathlib import Path

import pytest

from scorekeep.cli.main import run
from scorekeep.storage import unfinished
from scorekeep.storage.atomic import undisturbed
from tests.examples import write_game
from tests.storage.test_safe_writing import interrupted, posix_only

RENAME = "rename North Zoë --all"


def two_games(home):
    (home / "old").mkdir(parents=True)
    for name in ("a", "old/b"):
        write_game(home / name, "2026-01-01", {"North": 100, "South": len(name) * 5})
    return [home / "a.toml", home / "old/b.toml"]


def renamed(games):
    return ["Zoë" in path.read_text("utf-8") for path in games]


@pytest.fixture
def games(home):
    return two_games(home)


@pytest.fixture
def ctrl_c_works():
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)


@posix_only
def test_after_a_kill_the_next_command_leaves_all_or_none_and_no_litter(sk, monkeypatch, tmp_path):
    outcomes = set()
    for step in count(1):
        home = tmp_path / f"home{step}"
        monkeypatch.setenv("SCOREKEEP_HOME", str(home))
        games = two_games(home)
        if interrupted("kill", step, *RENAME.split()).returncode == 0:
            break
        sk(*(["games"] if step % 2 else ["standings -f", games[0]]))
        assert [*home.rglob("*scorekeep-*")] == []
        (outcome,) = set(renamed(games))
        outcomes.add(outcome)
        if outcome:
            assert "North" in sk("undo --json -f", games[1]).json["totals"]
    assert outcomes == {False, True}


@pytest.mark.usefixtures("ctrl_c_works")
def test_ctrl_c_waits_for_the_last_game_with_no_signal_masks_as_on_windows(games, monkeypatch):
    replace = os.replace

    def replace_and_interrupt(old, new):
        replace(old, new)
        if new == games[0]:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.delattr(signal, "pthread_sigmask", raising=False)
    monkeypatch.setattr("os.replace", replace_and_interrupt)
    assert (run(RENAME.split()), renamed(games)) == (130, [True, True])


@pytest.mark.usefixtures("ctrl_c_works")
def test_ctrl_c_is_held_back_even_if_another_thread_gets_it():
    go = threading.Event()
    thread = threading.Thread(target=lambda: go.wait() and signal.raise_signal(signal.SIGINT))
    thread.start()
    is_finished = False
    with pytest.raises(KeyboardInterrupt), undisturbed():
        go.set()
        thread.join()
        is_finished = True
    assert is_finished


def test_a_game_that_is_held_open_is_finished_by_the_next_command(sk, games, monkeypatch, capsys):
    replace = os.replace

    def refuse_the_second(old, new):
        if new == games[1]:
            raise OSError(errno.EBUSY, "Busy")
        replace(old, new)

    with monkeypatch.context() as patch:
        patch.setattr("os.replace", refuse_the_second)
        assert run(RENAME.split()) == 2
    assert "The next command finishes" in " ".join(capsys.readouterr().err.split())
    sk("games")
    assert renamed(games) == [True, True]


def test_an_edit_made_meanwhile_is_kept(games, monkeypatch):
    stage = unfinished.stage_together

    def stage_and_edit(*arguments):
        stage(*arguments)
        games[1].write_text(games[1].read_text() + "# mine\n")

    monkeypatch.setattr(unfinished, "stage_together", stage_and_edit)
    assert (run(RENAME.split()), renamed(games)) == (2, [False, False])
    assert "# mine" in games[1].read_text()


@posix_only
@pytest.mark.parametrize("disk", ["the same", "another"])
def test_a_link_stays_a_link(sk, home, games, monkeypatch, disk):
    write_game("far", "2026-01-02", {"North": 5, "South": 0})
    far = Path("far.toml").resolve()
    (home / "link.toml").symlink_to(far)
    replace = os.replace

    def replace_on_one_disk(old, new):
        if old.is_relative_to(home) != new.is_relative_to(home):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        replace(old, new)

    if disk == "another":
        monkeypatch.setattr("os.replace", replace_on_one_disk)
    sk(RENAME)
    assert ((home / "link.toml").is_symlink(), renamed([far])) == (True, [True])


def test_a_binary_file_is_passed_over(sk, home, games):
    (home / "picture.toml").write_bytes(bytes(range(256)))
    sk(RENAME)
    assert renamed(games) == [True, True]


@pytest.mark.parametrize(
    "data", [b'players = ["North"', b'\0\x81players = ["North"]', '"North"'.encode("utf-16-le")]
)
def test_a_broken_file_with_the_name_in_it_comes_with_a_way_round(sk, home, games, data):
    (home / "broken.toml").write_bytes(data)
    text = sk(RENAME, status=2).text
    assert "broken.toml" in text
    assert "move the file out of the games folder" in text
