"""An archive that is read on every core gives what one core would."""

import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from unittest.mock import Mock

import pytest

from scorekeep.records import scan
from scorekeep.records.folder import GamesFolder
from tests.examples import write_game

POOL = "concurrent.futures.ProcessPoolExecutor"
NAMES = [Path(str(number)) for number in range(scan.MANY)]
SPAWNING = """
import multiprocessing
from scorekeep.records import scan
from scorekeep.cli.main import main
multiprocessing.set_start_method("spawn")
scan._cores = lambda: 2
main()
"""
# Ctrl-C, which a terminal sends to every process, just as the Nth worker has been started.
CTRL_C_AT_THE_START = """
import multiprocessing, os, signal, sys
from multiprocessing.process import BaseProcess
from scorekeep.records import scan
from scorekeep.cli.main import main

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method(sys.argv.pop(1))
    workers_left = int(sys.argv.pop(1))
    start = BaseProcess.start

    def start_and_interrupt(process):
        global workers_left
        start(process)
        workers_left -= 1
        if workers_left == 0:
            os.killpg(0, signal.SIGINT)

    BaseProcess.start = start_and_interrupt
    scan._cores = lambda: 2
    main()
else:
    os.kill(os.getpid(), signal.SIGINT)  # a spawned worker gets one amid its imports, too
"""


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(scan, "_cores", lambda: 2)


@pytest.fixture
def archive(home):
    home.mkdir()
    for number in range(scan.MANY + 10):
        write_game(home / str(number), "2026-01-01", {"North": 1200, "South": 5 * number})
    (home / "7.toml").write_text('game = "mille"\nplayers = [')
    return home


def name_and_process(path):
    return path, os.getpid()


def dying_in_a_worker(path):
    if multiprocessing.parent_process() and path == NAMES[100]:
        os._exit(1)
    return path


def test_other_processes_do_the_work_and_the_order_is_kept():
    names, processes = zip(*scan.on_every_core(name_and_process, NAMES), strict=True)
    assert (list(names), os.getpid() in processes) == (NAMES, False)


def test_what_a_dead_worker_left_is_done_once():
    assert list(scan.on_every_core(dying_in_a_worker, NAMES)) == NAMES


@pytest.mark.parametrize("command", ["verify ../home", "games", "stats"])
def test_the_same_output_from_spawned_processes_and_with_no_pool(archive, command):
    no_pool = "import sys; sys.modules['multiprocessing.synchronize'] = None"  # as on Android

    def with_no_index(code):
        (archive / ".scorekeep" / "index").unlink(missing_ok=True)
        arguments = [sys.executable, "-c", code, *command.split()]
        return subprocess.run(arguments, capture_output=True, text=True)

    spawned, alone = with_no_index(SPAWNING), with_no_index(no_pool + SPAWNING)
    assert (spawned.stdout, spawned.stderr) == (alone.stdout, alone.stderr)
    assert len(spawned.stdout.splitlines()) > (5 if command == "stats" else scan.MANY)


def test_a_rename_reaches_every_game(sk, archive):
    (archive / "7.toml").unlink()
    sk("rename North Zoë --all")
    assert sk("stats --json").json["players"]["Zoë"]["games"] == scan.MANY + 9


def test_no_pool_is_started_unasked(archive, monkeypatch):
    monkeypatch.setattr(POOL, pool := Mock())
    (archive / "7.toml").unlink()
    assert len(GamesFolder.of_the_user().catalog().results) == scan.MANY + 9
    pool.assert_not_called()


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("worker", ["1", "2"])
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_ctrl_c_while_the_workers_start_ends_quietly(archive, method, worker):
    Path("program.py").write_text(CTRL_C_AT_THE_START)
    command = [sys.executable, "program.py", method, worker, "stats"]
    program = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    try:
        _, errors = program.communicate(timeout=60)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(program.pid, signal.SIGKILL)
    assert (program.returncode, errors.strip()) == (130, "")


def test_on_windows_workers_start_with_ctrl_c_ignored(monkeypatch):
    calls = Mock()
    calls.pool.submit.return_value.result.return_value = []
    monkeypatch.setattr(POOL, lambda *_, **__: calls.pool)
    monkeypatch.setattr("ctypes.windll", calls.windll, raising=False)
    monkeypatch.setattr(scan, "sys", Mock(platform="win32"))
    list(scan.on_every_core(str, NAMES))
    ignore, start, heed = calls.mock_calls[:3]
    assert (ignore.args, start[0], heed.args) == ((None, True), "pool.submit", (None, False))
