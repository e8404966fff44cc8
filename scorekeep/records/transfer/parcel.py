"""A zip of ledgers, made and opened in memory. A name in one is only ever a label."""

import io
import re
import time
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scorekeep.model import limits
from scorekeep.model.english import visible
from scorekeep.model.problems import Faults, Refusal, unreadable

_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_ENTRY_START = b"PK\x01\x02"
_ENCRYPTED = 1  # a flag of a member
# The other methods cannot be unpacked a little at a time, so no limit would hold.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError)
_EARLIEST = (1980, 1, 1, 0, 0, 0)  # that a zip can hold
_LONGEST_NAME = 120
_SEND_AGAIN = "Send the games again."
_UNZIP = "Unzip it, and bring the files in it."


class Item(NamedTuple):
    name: str
    data: bytes
    comment: str = ""  # the versions that it has had, if scorekeep made the zip

    @property
    def base_name(self) -> str:
        return _parts(self.name)[-1]


def zipped(items: Iterable[tuple[Item, time.struct_time]]) -> bytes:
    """Each item comes with the time at which it was saved."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for item, saved in items:
            member = zipfile.ZipInfo(_in_utf_8(item.name), max(saved[:6], _EARLIEST))
            member.comment = item.comment.encode()
            member.external_attr = 0o100644 << 16  # an ordinary file
            archive.writestr(member, item.data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def opened(name: str, data: bytes, faults: Faults) -> list[Item]:
    """The files in a zip, or else the file itself. What is refused goes to `faults`."""
    name = _label(_parts(name)[-1])
    try:
        if not (data.startswith(_ZIP_STARTS) or name.lower().endswith(".zip")):
            _check_size(len(data), limits.FILE_BYTES, "The file")
            return [Item(name, data)]
        _check_size(len(data), limits.BROUGHT_BYTES, "The zip")
        return list(_unzipped(name, data, faults))
    except Refusal as refusal:
        faults += refusal.at(file=name).problems
        return []


def _unzipped(name: str, data: bytes, faults: Faults) -> Iterator[Item]:
    # Counted before the zip is opened, since opening it lists them all.
    if data.count(_ENTRY_START) > limits.BROUGHT_FILES:
        cause = f"The zip is past the limit of {limits.BROUGHT_FILES:,} files."
        raise unreadable("too-large", cause, "Bring the games in several parts.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise unreadable("bad-zip", "This is not a whole zip.", _SEND_AGAIN) from None
    members = [each for each in archive.infolist() if _is_wanted(each.filename)]
    if not members:
        remedy = "A ledger's name ends in .toml."
        raise unreadable("no-file", "The zip holds no games or payments.", remedy)
    _check_size(sum(each.file_size for each in members), limits.BROUGHT_BYTES, "Unpacked, the zip")
    for member in members:
        label = f"{name}/{_label(member.filename)}"
        try:
            yield Item(label, _read(archive, member), member.comment.decode(errors="replace"))
        except Refusal as refusal:
            faults += refusal.at(file=label).problems


def _is_wanted(name: str) -> bool:
    """Hidden files and folders are passed over, as they are in the games folder."""
    parts = [part for part in _parts(name) if part not in (".", "..")]
    is_hidden = any(part.startswith(".") or part == "__MACOSX" for part in parts)
    return name.lower().endswith((".toml", ".zip")) and not is_hidden


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.filename.lower().endswith(".zip"):
        raise unreadable("bad-zip", "A zip inside a zip is not opened.", "Bring it by itself.")
    if member.flag_bits & _ENCRYPTED:
        raise unreadable("bad-zip", "This is locked with a password.", _UNZIP)
    if member.compress_type not in _METHODS:
        raise unreadable("bad-zip", "This is packed in an unusual way.", _UNZIP)
    _check_size(member.file_size, limits.FILE_BYTES, "The file")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # with no size, a false one would not stop it
    except _DAMAGE:
        raise unreadable("bad-zip", "This part of the zip is damaged.", _SEND_AGAIN) from None


def _check_size(size: int, most: int, what: str) -> None:
    if size > most:
        cause = f"{what} is past the limit of {most // 2**20} MB."
        raise unreadable("too-large", cause, "Bring only ledgers, in several parts if need be.")


def _in_utf_8(name: str) -> str:
    return name.encode(errors="replace").decode()


def _parts(name: str) -> list[str]:
    return re.split(r"[/\\]", name)


def _label(name: str) -> str:
    return visible(name[-_LONGEST_NAME:])
