"""Exit statuses when nobody reads the output, or there is no room for it."""

import os
import shlex
import subprocess
import sys

import pytest

from tests.examples import PROGRAM

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")
CLOSED_PIPE, CLOSED, FULL = "", ">&-", ">/dev/full"


def run(command, where, stdin=b"", before=""):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer) as pipe:
        line = f"{before} {shlex.join(PROGRAM)} {command} {where}"
        return subprocess.run(line, shell=True, input=stdin, stdout=pipe, stderr=subprocess.PIPE)


@pytest.mark.parametrize("where", [CLOSED_PIPE, CLOSED, FULL, "2>&1", ">&- 2>&-"], ids=range(5))
def test_a_saved_change_exits_0_and_a_refused_one_does_not(sk, mille, where):
    assert run("round North=72 South=5", where).returncode == 0
    assert run("round North=5 --json", where).returncode == 1
    assert run("play", where, b"points\n10\n10\npoints\n20\n20\n").returncode == 0
    assert sk("standings --json").json["totals"] == {"North": 102, "South": 35}


@pytest.mark.parametrize("where", [CLOSED_PIPE, CLOSED], ids=range(2))
@pytest.mark.parametrize("command", ["verify", "standings --json", "export --format csv", "--help"])
def test_other_commands_stop_quietly(mille, command, where):
    done = run(command, where)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("where", [FULL, ">page.html"])
def test_an_export_that_is_cut_short(mille, unbuffered, where):
    done = run("export --format html", where, before=f"ulimit -f 1; PYTHONUNBUFFERED={unbuffered}")
    assert (done.returncode, b"was cut short" in done.stderr) == (2, True)
