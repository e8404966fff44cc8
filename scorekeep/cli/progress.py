"""Long runs over many ledgers, with a progress bar on a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import typer

from scorekeep.records.scan import MANY, on_every_core

T = TypeVar("T")


def scan(work: Callable[[Path], T], paths: Sequence[Path]) -> Iterator[T]:
    return with_progress(on_every_core(work, paths), len(paths), "Reading")


def scan_alone(work: Callable[[Path], T], paths: Sequence[Path]) -> Iterator[T]:
    """For a program that may be running a server's threads, which it is not safe to fork."""
    return with_progress(map(work, paths), len(paths), "Reading")


def with_progress(items: Iterable[T], count: int, label: str) -> Iterator[T]:
    hidden = count < MANY or not sys.stderr.isatty()
    with typer.progressbar(
        items, count, label=label, file=sys.stderr, hidden=hidden, update_min_steps=20
    ) as bar:
        yield from bar
