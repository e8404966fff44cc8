"""Standard output and error that may be closed, cut short or full, at any moment."""

import io
import sys
from collections.abc import Callable
from typing import Any

_output_is_optional = False


class OutputLost(Exception):
    """Not an OSError, since typer would catch that and exit 1, which means ruled against."""

    def __init__(self, error: OSError) -> None:
        self.error = error


def guard(errors: str) -> None:
    sys.stdout = _guarded(sys.stdout, errors, is_needed=lambda: not _output_is_optional)
    sys.stderr = _guarded(sys.stderr, errors, is_needed=lambda: False)


def go_on_if_output_is_lost() -> None:
    """For a command that saves something. Its status must say whether it did."""
    global _output_is_optional
    _output_is_optional = True


def _guarded(stream: Any, errors: str, is_needed: Callable[[], bool]) -> io.TextIOWrapper:
    # The buffer finishes a short write, which PYTHONUNBUFFERED would leave unnoticed.
    raw = getattr(stream.buffer, "raw", stream.buffer) if stream else None
    encoding = stream.encoding if stream else None
    buffer = io.BufferedWriter(_Guarded(raw, is_needed))
    return io.TextIOWrapper(buffer, encoding, errors, line_buffering=True)


class _Guarded(io.RawIOBase):
    def __init__(self, raw: Any, is_needed: Callable[[], bool]) -> None:
        self._raw = raw  # None if it was closed from the start
        self._is_needed = is_needed
        self._is_lost = False

    def write(self, data: Any) -> Any:
        try:
            if not self._raw and not self._is_lost:
                raise BrokenPipeError
            return len(data) if self._is_lost else self._raw.write(data)
        except OSError as error:
            self._is_lost = True
            if self._is_needed():
                raise OutputLost(error) from None
            return len(data)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return bool(self._raw and self._raw.isatty())

    def fileno(self) -> int:
        return int(self._raw.fileno()) if self._raw else super().fileno()
