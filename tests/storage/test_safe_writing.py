"""Races and failed writes, and what is kept of a file and its history."""

import errno
import os
import shutil
import stat
import subprocess
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from scorekeep.model.problems import Refusal
from scorekeep.storage.atomic import write_atomically
from scorekeep.storage.lock import locked
from tests.examples import PROGRAM, ROUND

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, modes or limits")


def norths(sk):
    return [round_["scores"]["North"] for round_ in sk("standings --json").json["rounds"]]


def test_twenty_writers_each_get_their_round_in(sk, mille):
    commands = [[*PROGRAM, "round", f"North={n}", "South=0"] for n in range(20)]
    writers = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [writer.wait() for writer in writers] == [0] * 20
    assert sorted(norths(sk)) == list(range(20))
    assert [round_["dealer"] for round_ in sk("standings --json").json["rounds"]] == [
        "North",
        "South",
    ] * 10


def test_forty_writers_with_games_folders_of_their_own_all_get_in(sk, mille, tmp_path):
    writers = [
        subprocess.Popen(
            [*PROGRAM, "round", f"North={n}", "South=0"],
            stdout=subprocess.DEVNULL,
            env=os.environ | {"SCOREKEEP_HOME": str(tmp_path / f"home{n}")},
        )
        for n in range(40)
    ]
    assert [writer.wait() for writer in writers] == [0] * 40
    assert sorted(norths(sk)) == list(range(40))
    assert os.listdir(mille.parent) == [mille.name]


def test_games_started_at_once_get_a_file_each(home):
    command = [*PROGRAM, "new", "mille", "North", "South"]
    writers = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(6)]
    assert [writer.wait() for writer in writers] == [0] * 6
    assert len(list(home.glob("*.toml"))) == 6


@posix_only
def test_a_write_that_the_system_cuts_short(mille):
    import resource

    before = mille.read_bytes()
    done = subprocess.run(
        [*PROGRAM, "round", "North=1", "South=2", "--note", "x" * 1_000],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600)),
    )
    assert (done.returncode, mille.read_bytes()) == (2, before)
    assert "cannot be written" in done.stderr


@posix_only
def test_the_mode_and_a_symlink_are_kept(sk, mille, tmp_path):
    mille.chmod(0o640)
    link = tmp_path / "link.toml"
    link.symlink_to(mille)
    sk(ROUND, "-f", link)
    assert (link.is_symlink(), stat.S_IMODE(mille.stat().st_mode), norths(sk)) == (
        True,
        0o640,
        [400],
    )
    sk("undo")  # one history, by whichever name
    assert norths(sk) == []


@pytest.mark.parametrize(
    "command", [ROUND, "undo", "remove 1", "rename North West", "edit 1 --note x"]
)
def test_a_read_only_ledger_is_respected(sk, mille, command):
    sk(ROUND)
    mille.chmod(0o444)
    assert "read-only" in sk(command, status=2).text


def test_git_sees_added_lines_and_no_litter(sk, home):
    def git(*arguments):
        return subprocess.check_output(["git", "-C", home, *arguments], text=True)

    sk("new mille North South")
    git("init", "-q")
    git("add", ".")
    sk(ROUND)
    assert len(git("status", "--porcelain").splitlines()) == 1
    lines = [line for line in git("diff").splitlines()[5:] if "identity." not in line]
    signs = [line[0] for line in lines]
    assert (signs.count("+"), signs.count("-")) == (11, 0)


def test_a_damaged_history_does_not_stop_the_game(sk, mille, home):
    sk(ROUND)
    (history,) = (home / ".scorekeep" / "undo").iterdir()
    history.write_text(history.read_text().replace('"", "', '"damaged", "'))
    assert sk("undo --json", status=2).codes == ["lost-version"]
    history.write_text("[")
    sk(ROUND)
    assert norths(sk) == [400, 400]


def test_undo_survives_a_move_of_the_games_folder(sk, home, monkeypatch):
    sk("new mille North South")
    sk(ROUND)
    monkeypatch.setenv("SCOREKEEP_HOME", str(home.rename(home.with_name("moved"))))
    assert sk("undo --json").json["rounds"] == []


def test_the_current_game_does_not_depend_on_the_folder_that_it_was_named_from(
    sk, tmp_path, monkeypatch
):
    sk("new mille North South -f g.toml")
    Path("a/b").mkdir(parents=True)
    monkeypatch.chdir("a/b")
    sk("use ../../g.toml")
    monkeypatch.chdir(tmp_path)
    shutil.rmtree("work/a")
    assert sk("standings --json").json["file"] == str(tmp_path / "work" / "g.toml")


def test_undo_stops_when_an_editor_has_restored_the_version_before(sk, mille):
    sk("round North=5 South=0")
    before = mille.read_bytes()
    sk("round North=10 South=0")
    mille.write_bytes(before)
    assert sk("undo --json", status=1).codes == ["changed-outside"]


def test_the_history_grows_with_the_changes(sk, mille, home):
    sizes = []
    for number in range(100):
        sk(f"round North=5 South=0 --note {number}")
        sizes.append(sum(file.stat().st_size for file in home.rglob("*") if file.is_file()))
    assert sizes[99] < 11 * sizes[9]


@posix_only
@pytest.mark.parametrize("target", ["loop.toml", "nowhere", "."])
def test_a_bad_link_is_named_and_the_rest_goes_on(sk, home, target):
    sk("new mille North South")
    sk(ROUND)
    (home / "loop.toml").symlink_to(target)
    for command in ("games", "stats", f"verify {home}"):
        text = sk(command, status=2).text.lower()
        assert ("loop" in text, "north" in text, "may have been saved" in text) == (
            True,
            True,
            False,
        )
    sk("use north")


def test_wildcards_that_the_shell_left_alone(sk):
    for name in "ab":
        sk(f"new mille North South -f {name}.toml")
    assert "2 ledgers checked" in sk("verify *.toml").text
    assert "no such file" in sk("verify z*.toml", status=2).text


def test_a_file_that_another_program_holds(sk, mille, monkeypatch):
    monkeypatch.setattr("os.replace", Mock(side_effect=PermissionError(13, "Access is denied")))
    text = sk(ROUND, status=2).text
    assert ("other program" in text, "room" in text) == (True, False)


@posix_only
def test_on_macos_the_drive_is_flushed_too(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", asked := Mock())
    write_atomically(tmp_path / "file", b"x")
    assert [call.args[1] for call in asked.call_args_list] == [51, 51]  # the file, and its folder


def test_two_spellings_of_a_name_share_a_lock(tmp_path, monkeypatch):
    monkeypatch.setattr("scorekeep.storage.lock._PATIENCE", 0)
    with locked(tmp_path / "Game.toml"), pytest.raises(Refusal), locked(tmp_path / "game.toml"):
        pass


def test_a_file_that_is_held_only_for_a_moment(sk, mille, monkeypatch):
    replace, refusals = os.replace, [PermissionError(13, "Access is denied")] * 3

    def as_on_windows(source, target):
        if Path(target) == mille and refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr("os.replace", as_on_windows)
    sk(ROUND)
    assert (refusals, norths(sk)) == ([], [400])


@pytest.mark.parametrize("damage", ["[[oops", "[[round]]\npoints = { North = 1, South = 1 }\n"])
def test_a_change_that_does_not_read_back_is_not_saved(sk, mille, monkeypatch, damage):
    faulty = "scorekeep.storage.ledger_text.with_round_appended"
    monkeypatch.setattr(faulty, lambda text, round_: text + damage)
    assert sk(ROUND, "--json", status=2).codes == ["awkward-layout"]


@pytest.mark.parametrize("command", ["games", "stats", "standings", "use x", "rename A B --all"])
def test_a_games_folder_that_cannot_be_read(sk, home, monkeypatch, command):
    home.mkdir()
    scandir = os.scandir

    def denied(path):
        if Path(path) == home:
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(
            "scorekeep.storage.store.os", SimpleNamespace(**vars(os) | {"scandir": denied})
        )
        assert "cannot be read: Permission denied" in sk(command, status=2).text


@posix_only
def test_a_folder_with_no_locks_is_not_called_full(sk, mille, monkeypatch):
    monkeypatch.setattr("fcntl.flock", Mock(side_effect=OSError(errno.ENOSYS, "Not implemented")))
    text = sk(ROUND, status=2).text
    assert ("cannot be locked" in text, "room" in text) == (True, False)
