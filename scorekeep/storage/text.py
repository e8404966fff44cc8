"""A file's bytes to text, however an editor or a spreadsheet saved it."""

import codecs
import os
from pathlib import Path

from scorekeep.model import limits
from scorekeep.model.english import did_you_mean
from scorekeep.model.problems import Refusal, unreadable

_BYTE_ORDER_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8-sig"),
)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(64 * 1024)  # most files end here, which spares them a 16 MB buffer
            if len(data) == 64 * 1024:
                data += file.read(limits.FILE_BYTES + 1 - len(data))
    except FileNotFoundError:
        raise missing_file(path) from None
    except (OSError, ValueError) as error:
        cause = f"The file cannot be read: {getattr(error, 'strerror', None) or error}."
        remedy = "Name a file that you may read."
        raise unreadable("unreadable-file", cause, remedy).at(file=str(path)) from None
    check_size(data, path)
    return data


def missing_file(path: Path) -> Refusal:
    neighbours = (
        [other.name for other in path.parent.glob("*.*")] if os.path.isdir(path.parent) else []
    )
    remedy = f"{did_you_mean(path.name, neighbours)}Check the path."
    return unreadable("no-file", "There is no such file.", remedy).at(file=str(path))


def check_size(data: bytes, path: Path) -> None:
    if len(data) > limits.FILE_BYTES:
        cause = f"The file is past the limit of {limits.FILE_BYTES // 2**20} MB."
        raise unreadable("too-large", cause, "Keep one game to a file.").at(file=str(path))


def encoding_of(data: bytes) -> str:
    for marks, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(marks):
            return encoding
    if 0 in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def decode(data: bytes) -> str:
    """The text, with every line ending as a newline."""
    return _with_newlines(_decode_as_is(data))


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode_as_is(data: bytes) -> str:
    encoding = encoding_of(data)
    try:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            # Damaged UTF-8 must not be read as Windows-1252: its good characters would be garbled.
            if encoding != "utf-8" or not data.decode(encoding, "ignore").isascii():
                raise
            return data.decode("cp1252")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = "This is not text in UTF-8, UTF-16 or Windows-1252."
        remedy = "Mend that line, and save the file as UTF-8."
        raise unreadable("bad-encoding", cause, remedy).at(line=line) from None


def encode_like(text: str, original: bytes) -> bytes:
    """Text as UTF-8, with the line endings of the file that it replaces."""
    before = _decode_as_is(original)
    windows = before.count("\r\n")
    counts = {
        "\n": before.count("\n") - windows,
        "\r\n": windows,
        "\r": before.count("\r") - windows,
    }
    ending = max(counts, key=counts.__getitem__)
    # Where lines were only added, the old ones stay exactly as they were, even with mixed endings.
    kept = _with_newlines(before)
    if text.startswith(kept):
        return (before + text[len(kept) :].replace("\n", ending)).encode()
    return text.replace("\n", ending).encode()
