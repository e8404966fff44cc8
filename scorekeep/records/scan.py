"""The one way through many ledgers. They are independent, so every core can help."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

from scorekeep.storage.atomic import undisturbed

T = TypeVar("T")
U = TypeVar("U")
MANY = 200  # ledgers; for fewer, processes take longer to start than they save
_AT_A_TIME = 25
_CTRL_C = ["SIGINT"]


def on_every_core(work: Callable[[U], T], ledgers: Sequence[U]) -> Iterator[T]:
    """The work and its results must pickle. Whatever no other process can do is done here."""
    done = 0
    if len(ledgers) >= MANY and _cores() > 1:
        with suppress(ImportError, OSError, RuntimeError):  # as on Android, or if one is killed
            for result in _in_a_pool(work, ledgers):
                done += 1
                yield result
    yield from map(work, ledgers[done:])


def _in_a_pool(work: Callable[[U], T], ledgers: Sequence[U]) -> Iterator[T]:
    with undisturbed(_CTRL_C):  # an import can swallow it
        from concurrent.futures import Future, ProcessPoolExecutor

    batches = [ledgers[at : at + _AT_A_TIME] for at in range(0, len(ledgers), _AT_A_TIME)]
    workers = min(_cores(), len(batches) // 4, 32)
    pool = None
    try:
        # A pool that is interrupted while it starts can be neither used nor shut down.
        with undisturbed(_CTRL_C):
            pool = ProcessPoolExecutor(workers, initializer=_serve_the_parent)
        ahead: deque[Future[list[T]]] = deque()
        for batch in batches:
            with undisturbed(_CTRL_C), _new_processes_ignoring_ctrl_c():
                ahead.append(pool.submit(_each, work, batch))  # this may start workers
            # Only a few batches are ahead at once, so memory stays small behind a slow reader.
            if len(ahead) > 3 * workers:
                yield from ahead.popleft().result()
        for future in ahead:
            yield from future.result()
    finally:
        if pool:
            with undisturbed(_CTRL_C):
                pool.shutdown(cancel_futures=True)


@contextmanager
def _new_processes_ignoring_ctrl_c() -> Iterator[None]:
    """A worker inherits this, which covers it until it gets as far as _serve_the_parent."""
    if sys.platform == "win32":
        import ctypes

        set_handler = ctypes.windll.kernel32.SetConsoleCtrlHandler
        set_handler(None, True)  # with no handler, this says whether to ignore Ctrl-C
        try:
            yield
        finally:
            set_handler(None, False)
    else:
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _each(work: Callable[[U], T], ledgers: Sequence[U]) -> list[T]:
    return list(map(work, ledgers))


def _serve_the_parent() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    from multiprocessing import parent_process

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
