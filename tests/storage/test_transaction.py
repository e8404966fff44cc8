"""Every kind of change is made whole or not at all, whatever befalls its writer."""

import errno
import os
import re
import shlex
import shutil
from itertools import count
from pathlib import Path
from unittest.mock import Mock

import pytest

from scorekeep.cli.main import run
from tests.examples import totals
from tests.kills import at_every_step, before_step, killed_at

SHEET = "Date,North,South\n2026-01-08,510,320\n2026-01-15,400,520\n"
CORRECTED = "Date,North,South\n2026-01-15,540,520\n2026-01-22,45,515\n"
NEW = "new mille North South --rule stakes=1-3 --date 2026-01-02"
NAME = "2026-01-02-mille-north-south"
PLAYED = [NEW, "round North=100 South=50"]
DRAW = "tables mille North East South West --start --seed 1"
IMPORT = "import militaire season.csv --season"
CORRECT = "(correct the sheet)"
CHANGES = {  # what is done beforehand, and then the change
    "round": (PLAYED, "round North=5 South=10"),
    "undo": (PLAYED, "undo"),
    "delete": (PLAYED, f"delete {NAME}"),
    "undo a deletion": ([*PLAYED, f"delete {NAME}"], "undo"),
    "first game": ([], NEW),
    "new": (PLAYED, "new mille East West"),
    "draw": (PLAYED, DRAW),
    "undo a draw": ([*PLAYED, DRAW], "tables --undo"),
    "import": (PLAYED, IMPORT),
    "update": ([IMPORT, CORRECT], f"{IMPORT} --update"),
    "undo an update": ([IMPORT, CORRECT, f"{IMPORT} --update"], "import --undo"),
    "paid": ([*PLAYED, "round North=1200 South=0"], "paid South North 2"),
    "rename": (PLAYED, "rename North Zoë --all"),
    "bring": ([*PLAYED, "(play on elsewhere)"], "bring elsewhere"),
}
FULL = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def contents(home):
    """Every file, hidden ones too, with random names and times blanked."""

    def blanked(text):
        return re.sub(r"\d\d:\d\d:\d\d(\.\d+)?|\b\d{10}\.\d+|\b[0-9a-f]{6,}\b", "#", text)

    files = (path for path in home.rglob("*") if path.is_file() and path.name != "index")
    return sorted(
        (blanked(path.relative_to(home).as_posix()), blanked(path.read_text("utf-8")))
        for path in files
    )


class Change:
    """A command, with the games folder as it is before and after it."""

    def __init__(self, sk, home, command):
        self._sk = sk
        self._home = home
        self._saved = shutil.copytree(home, home.with_name("saved"))
        self.command = command
        self.before = self.after_the_next_command()
        self.make()
        self.after = self.after_the_next_command()
        assert self.before != self.after

    def go_back(self):
        shutil.rmtree(self._home)
        shutil.copytree(self._saved, self._home)

    def make(self, *_):
        self._sk(self.command)

    def after_the_next_command(self, command="games"):
        self._sk(command)
        return contents(self._home)


@pytest.fixture
def change(request, sk, home, monkeypatch):
    beforehand, command = CHANGES[request.param]
    (home / ".scorekeep").mkdir(parents=True)
    Path("season.csv").write_text(SHEET)
    for line in beforehand:
        if line == CORRECT:
            Path("season.csv").write_text(CORRECTED)
        elif line == "(play on elsewhere)":
            with monkeypatch.context() as patch:
                patch.setenv("SCOREKEEP_HOME", str(shutil.copytree(home, "elsewhere")))
                for other in ("round North=1200 South=0", "paid South North 2", "new mille A B"):
                    sk(other)
        else:
            sk(line)
    return Change(sk, home, command)


def changes(*names):
    return pytest.mark.parametrize("change", names or CHANGES, indirect=True)


@changes()
def test_a_kill_at_any_step_leaves_all_or_nothing(change):
    is_made = []
    for _ in at_every_step(change.go_back, change.make):
        found = change.after_the_next_command()
        assert found in (change.before, change.after)
        is_made.append(found == change.after)
    assert is_made == sorted(is_made)
    assert (is_made[0], is_made[-2]) == (False, True)


@changes("draw")
def test_a_closed_terminal_waits_until_a_decided_change_is_finished(change, home):
    def owners_files(found):
        return [(name, text) for name, text in found if not name.startswith(".")]

    for _ in at_every_step(change.go_back, change.make, "SIGHUP"):
        assert owners_files(contents(home)) in map(owners_files, (change.before, change.after))


def kill_once_decided(change, home):
    journal = home / ".scorekeep" / "decided-change.json"
    assert any(journal.exists() for _ in at_every_step(change.go_back, change.make))


@changes("update")
def test_a_kill_while_a_killed_change_is_being_finished(sk, change, home):
    kill_once_decided(change, home)
    for step in count(1):  # each try goes on from where the last was killed
        if not killed_at(step, lambda: sk("games")):
            break
    assert (step > 2, contents(home)) == (True, change.after)


@changes("round")
def test_a_killed_change_is_finished_in_a_folder_that_was_moved(sk, change, home, monkeypatch):
    kill_once_decided(change, home)
    monkeypatch.setenv("SCOREKEEP_HOME", str(moved := home.rename(home.with_name("moved"))))
    assert (totals(sk), contents(moved)) == ([105, 60], change.after)


@changes("round")
def test_what_an_editor_saves_after_a_kill_is_kept(sk, change, home):
    kill_once_decided(change, home)
    ledger = home / f"{NAME}.toml"
    ledger.write_text(ledger.read_text().replace("North = 100", "North = 200"))
    assert totals(sk) == [200, 50]
    assert [name for name, _ in contents(home)] == [name for name, _ in change.before]


def test_after_a_kill_a_ledger_that_is_kept_elsewhere_can_be_played_and_undone(sk, home, ledger):
    def prepare():
        shutil.rmtree(home, ignore_errors=True)
        ledger.unlink(missing_ok=True)
        sk("new mille North South")

    for _ in at_every_step(prepare, lambda _: sk("round North=1 South=0")):
        rounds = len(sk("round North=2 South=0 --json").json["rounds"])
        assert (rounds, totals(sk)) in [(1, [2, 0]), (2, [3, 0])]
        for _ in range(rounds):
            sk("undo")
        assert (totals(sk), os.listdir(ledger.parent)) == ([0, 0], [ledger.name])


def outcome(change, capsys):
    """What the command said of itself, which must be the truth."""
    status = run(shlex.split(change.command))
    said = " ".join(capsys.readouterr().err.split())
    if "partly done" in said:
        assert (status, "Nothing was" in said) == (2, False)
        return "partly done"
    if status:
        assert (status, "No space left on device. Nothing was changed." in said) == (2, True)
        return "refused"
    return "made"


@changes()
def test_a_full_disk_at_any_step_tells_the_truth(change, home, capsys):
    outcomes = set()
    for step in count(1):
        change.go_back()
        change.after_the_next_command()
        with before_step(step, fail := Mock(side_effect=FULL)):
            outcomes.add(said := outcome(change, capsys))
        if said == "refused":
            assert contents(home) == change.before
        else:
            assert change.after_the_next_command() == change.after
        if not fail.called:
            break
    assert outcomes >= {"refused", "made"}


@changes("round")
def test_a_change_that_cannot_be_taken_back_is_not_called_refused(change, monkeypatch, capsys):
    replace = os.replace

    def only_once(*paths):
        patch.setattr(os, "replace", Mock(side_effect=FULL))
        replace(*paths)

    change.go_back()
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", only_once)
        assert outcome(change, capsys) == "partly done"
    assert change.after_the_next_command() == change.after


@changes("update")
def test_a_file_that_is_held_after_a_kill_gets_its_change_later(sk, change, home, monkeypatch):
    kill_once_decided(change, home)
    read_bytes = Path.read_bytes

    def as_on_windows(path):
        if path.name.startswith("2026-01-15"):
            raise PermissionError(errno.EACCES, "Access is denied")
        return read_bytes(path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", as_on_windows)
        run(["games"])
    assert change.after_the_next_command() == change.after


@changes("update", "undo an update", "undo a draw", "delete", "bring")
def test_a_read_only_subfolder_is_refused_before_anything_changes(sk, change, home):
    change.go_back()
    (old := home / "old").mkdir()
    for ledger in home.glob("2*.toml"):
        ledger.rename(old / ledger.name)
    old.chmod(0o555)
    before = contents(home)
    text = sk(change.command, status=2).text
    assert ("read-only" in text, str(old) in text, contents(home)) == (True, True, before)
    old.chmod(0o755)
    change.make()


@changes()
def test_a_drive_with_no_modes_or_owners_works(change, monkeypatch):
    change.go_back()
    with monkeypatch.context() as patch:
        for name in ("chmod", "fchmod", "chown", "link"):
            unsupported = Mock(side_effect=OSError(errno.EOPNOTSUPP, "Operation not supported"))
            patch.setattr(os, name, unsupported, raising=False)
        change.make()
    assert change.after_the_next_command() == change.after


@changes("round", "undo", "delete")
def test_what_an_editor_saves_during_a_change_is_kept(change, home, capsys):
    ledger = home / f"{NAME}.toml"
    is_kept = []
    for step in count(1):
        change.go_back()
        edited = ledger.read_bytes() + b"# from an editor\n"
        with before_step(step, save := Mock(side_effect=lambda e=edited: ledger.write_bytes(e))):
            status = run(shlex.split(change.command))
        said = " ".join(capsys.readouterr().err.split())
        if not save.called:
            break
        is_kept.append(ledger.exists() and ledger.read_bytes() == edited)
        if status:
            assert "Another program changed the file just now. Nothing was changed." in said
            assert set(contents(home)) - set(change.before) == {contents(home)[-1]}
    # Only a save in the instant between the last look and the step that replaces it is lost.
    assert is_kept.count(False) == 1


def test_a_games_folder_may_have_the_name_of_our_own(sk, tmp_path, monkeypatch):
    monkeypatch.setenv("SCOREKEEP_HOME", str(home := tmp_path / ".scorekeep"))
    sk(NEW)
    monkeypatch.setattr("scorekeep.model.limits.FILE_BYTES", 600)
    assert sk("round North=1 South=2 --json --note", "x" * 500, status=2).codes == ["too-large"]
    (home / "folder.toml").mkdir()
    assert sk("standings -f", home / "folder.toml", "--json", status=2).codes == ["unreadable-file"]
