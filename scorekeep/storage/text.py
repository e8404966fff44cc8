"""A file's bytes to text, however an editor or a spreadsheet saved it."""

import math
import os
from pathlib import Path
from typing import NamedTuple

from scorekeep.model import limits
from scorekeep.model.english import did_you_mean, quoted
from scorekeep.model.problems import Refusal, unreadable

UTF_8 = "UTF-8"
WINDOWS_1252 = "Windows-1252"
_ENCODINGS = {"utf_8": UTF_8, "utf_16": "UTF-16", "utf_32": "UTF-32", "cp1252": WINDOWS_1252}


class Decoded(NamedTuple):
    as_saved: str
    encoding: str

    @property
    def text(self) -> str:
        """With every line ending as a newline."""
        return self.as_saved.replace("\r\n", "\n").replace("\r", "\n")

    def encode(self, text: str) -> bytes:
        """Other text as UTF-8, with this file's line endings."""
        windows = self.as_saved.count("\r\n")
        counts = {
            "\n": self.as_saved.count("\n") - windows,
            "\r": self.as_saved.count("\r") - windows,
            "\r\n": windows,
        }
        return text.replace("\n", max(counts, key=counts.__getitem__)).encode()


def decode(data: bytes) -> Decoded:
    from charset_normalizer import from_bytes

    # With a larger sample, valid UTF-8 that holds € or ♠ can be taken for Windows-1252.
    # With a lower threshold, a Windows-1252 file that starts with # is taken for noise.
    found = from_bytes(
        data,
        cp_isolation=list(_ENCODINGS),
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if found is None or "\0" in str(found):
        cause = "This is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark."
        raise unreadable("bad-encoding", cause, "Save the file as UTF-8.")
    return Decoded(str(found), _ENCODINGS[found.encoding])


def decode_as(data: bytes, encoding: str) -> Decoded:
    try:
        return Decoded(data.decode(encoding), encoding)
    except (LookupError, ValueError) as error:
        what = "an encoding" if isinstance(error, LookupError) else "this file's encoding"
        remedy = "Try another, such as cp1250, cp1251, mac_roman or shift_jis."
        raise unreadable("bad-encoding", f"{quoted(encoding)} is not {what}.", remedy) from None


def read_bytes(path: Path) -> bytes:
    data = read_start(path, limits.FILE_BYTES + 1)
    check_size(data, path)
    return data


def read_start(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(64 * 1024)  # most files end here, which spares them a 16 MB buffer
            if len(data) == 64 * 1024:
                data += file.read(most - len(data))
    except FileNotFoundError:
        raise missing_file(path) from None
    except (OSError, ValueError) as error:
        cause = f"The file cannot be read: {getattr(error, 'strerror', None) or error}."
        remedy = "Name a file that you may read, and that no other program is holding."
        raise unreadable("unreadable-file", cause, remedy).at(file=str(path)) from None
    return data


def missing_file(path: Path) -> Refusal:
    if os.path.islink(path):
        cause = "This is a link that leads to no file."
        return unreadable("no-file", cause, "Repair it or delete it.").at(file=str(path))
    neighbours = path.parent.glob("*.*") if os.path.isdir(path.parent) else ()
    remedy = f"{did_you_mean(path.name, [other.name for other in neighbours])}Check the path."
    return unreadable("no-file", "There is no such file.", remedy).at(file=str(path))


def check_size(data: bytes, path: Path) -> None:
    if len(data) > limits.FILE_BYTES:
        cause = f"The file is past the limit of {limits.FILE_BYTES // 2**20} MB."
        raise unreadable("too-large", cause, "Keep one game to a file.").at(file=str(path))
