"""The one way through many ledgers. They are independent, so every core can help."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
MANY = 200  # ledgers; for fewer, processes take longer to start than they save
_AT_A_TIME = 25


def on_every_core(work: Callable[[Path], T], paths: Sequence[Path]) -> Iterator[T]:
    """The work and its results must pickle. Whatever no other process can do is done here."""
    done = 0
    if len(paths) >= MANY and _cores() > 1:
        with suppress(ImportError, OSError, RuntimeError):  # as on Android, or if one is killed
            for result in _in_a_pool(work, paths):
                done += 1
                yield result
    yield from map(work, paths[done:])


def _in_a_pool(work: Callable[[Path], T], paths: Sequence[Path]) -> Iterator[T]:
    from concurrent.futures import ProcessPoolExecutor

    batches = [paths[at : at + _AT_A_TIME] for at in range(0, len(paths), _AT_A_TIME)]
    workers = min(_cores(), len(batches) // 4, 32)
    pool = ProcessPoolExecutor(workers, initializer=_serve_the_parent)
    try:
        # Only a few batches are ahead at once, so memory stays small behind a slow reader.
        ahead = deque(pool.submit(_each, work, batch) for batch in batches[: 3 * workers])
        for batch in batches[len(ahead) :]:
            ahead.append(pool.submit(_each, work, batch))
            yield from ahead.popleft().result()
        for future in ahead:
            yield from future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _each(work: Callable[[Path], T], paths: Sequence[Path]) -> list[T]:
    return list(map(work, paths))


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
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
