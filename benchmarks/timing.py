"""Timing things in turn, so that a busy moment on the machine falls on all alike."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

Work = Callable[[], object]

# A child's peak memory starts from its parent's, so a small process does the asking.
_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak if sys.platform == "darwin" else peak * 1024)
"""


def fastest(times: int, *works: Work) -> list[float]:
    """Each work's least time in seconds. A busy machine can only add to it."""
    samples: list[list[float]] = [[] for _ in works]
    for _ in range(times):
        for work, taken in zip(works, samples, strict=True):
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    return [min(taken) for taken in samples]


def command(*arguments: str | Path, home: Path | None = None) -> Work:
    quiet = subprocess.DEVNULL
    return lambda: subprocess.run(arguments, check=True, stdout=quiet, stderr=quiet, env=_at(home))


def _at(home: Path | None) -> dict[str, str]:
    return os.environ | {"TERM": "xterm"} | ({"SCOREKEEP_HOME": str(home)} if home else {})


def on_a_terminal(*arguments: str | Path, until: bytes, home: Path | None = None) -> Work:
    def work() -> None:
        ours, theirs = os.openpty()
        with subprocess.Popen(arguments, stdin=theirs, stdout=theirs, env=_at(home)) as program:
            os.close(theirs)
            seen = b""
            while until not in seen:
                seen += os.read(ours, 4096)
            program.kill()
        os.close(ours)

    return work


def first_page(program: Path, home: Path) -> Work:
    def work() -> None:
        arguments = [str(program), "serve", "--port", "0", "--json"]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, env=_at(home)) as server:
            assert server.stdout
            url = json.loads(server.stdout.readline())["url"]
            build_opener(ProxyHandler({})).open(url).read()
            server.kill()

    return work


def peak_megabytes(*arguments: str | Path) -> float:
    return int(subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY, *arguments])) / 1e6
