"""Long runs over many ledgers, with a progress bar on a terminal."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import typer

from scorekeep.records.scan import MANY, on_every_core

T = TypeVar("T")
U = TypeVar("U")


def scan(work: Callable[[T], U], ledgers: Sequence[T]) -> Iterator[U]:
    if len(ledgers) < MANY or threading.current_thread() is not threading.main_thread():
        return map(work, ledgers)
    is_safe_to_fork = threading.active_count() == 1  # it is not while a server is running
    results = on_every_core(work, ledgers) if is_safe_to_fork else map(work, ledgers)
    return with_progress(results, len(ledgers), "Reading")


def with_progress(items: Iterable[T], count: int, label: str) -> Iterator[T]:
    hidden = count < MANY or not sys.stderr.isatty()
    with typer.progressbar(
        items, count, label=label, file=sys.stderr, hidden=hidden, update_min_steps=20
    ) as bar:
        yield from bar
