"""A progress bar, for a long run on a terminal."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import typer

T = TypeVar("T")
_A_LONG_RUN = 200  # ledgers


def with_progress(items: Iterable[T], count: int, label: str = "Reading") -> Iterator[T]:
    hidden = count < _A_LONG_RUN or not sys.stderr.isatty()
    with typer.progressbar(
        items, count, label=label, file=sys.stderr, hidden=hidden, update_min_steps=20
    ) as bar:
        yield from bar
