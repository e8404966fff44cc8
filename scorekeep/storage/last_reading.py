"""A reading that is not done again while its source is the same."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class LastReading(Generic[T]):
    """What was last read, kept for as long as its version is the same. Threads can share one."""

    def __init__(self) -> None:
        self._last: tuple[object, T] | None = None

    def has(self, version: object) -> bool:
        last = self._last
        return last is not None and last[0] == version

    def of(self, version: object, read: Callable[[], T]) -> T:
        last = self._last  # taken once, since another thread may replace it
        if last:
            last_version, value = last
            if last_version == version:
                return value
        value = read()
        self._last = version, value
        return value
