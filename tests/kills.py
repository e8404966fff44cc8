"""Killing a writer at each of its steps on the disk."""

import os
import signal
import traceback
from contextlib import ExitStack, contextmanager
from itertools import count
from unittest.mock import patch

import pytest

_STEPS = ("replace", "unlink", "fsync")


@contextmanager
def before_step(step, happen):
    """Call `happen` just before that step on the disk. The first is 1."""
    steps = count(1)

    def counted(function):
        def call(*arguments, **options):
            if next(steps) == step:
                happen()
            return function(*arguments, **options)

        return call

    with ExitStack() as patches:
        for name in _STEPS:
            patches.enter_context(patch.object(os, name, counted(getattr(os, name))))
        yield


def killed_at(step, work, how="SIGKILL"):
    """Do the work in another process, which is killed before that step. False if it ends first.

    Only what it writes to the disk is left, since objects here do not see what happens there.
    """
    if not hasattr(os, "fork"):
        pytest.skip("needs fork")
    number = getattr(signal, how)
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -number), "the work failed by itself"
        return status != 0
    status = 1
    try:
        if number != signal.SIGKILL:
            signal.signal(number, signal.SIG_DFL)  # the tests may be run under nohup
        with before_step(step, lambda: os.kill(os.getpid(), number)):
            work()
        status = 0
    except BaseException:
        os.write(2, traceback.format_exc().encode())
    finally:
        os._exit(status)


def at_every_step(prepare, work, how="SIGKILL"):
    """Kill `work(prepare())` before its first step, then its second, and so on.

    After each kill, and once more after the work has run to its end, this yields what `prepare`
    gave. Each call of `prepare` must start afresh, as with a new games folder.
    """
    for step in count(1):
        prepared = prepare()
        was_killed = killed_at(step, lambda prepared=prepared: work(prepared), how)
        assert was_killed or step > 1, "the work was never killed"
        yield prepared
        if not was_killed:
            return
