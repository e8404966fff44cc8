"""A zip of ledgers, made and opened in memory. A name in one is only ever a label."""

import io
import re
import time
import zipfile
import zlib
from collections.abc import Container, Iterator, Mapping
from itertools import count

from scorekeep.model import limits
from scorekeep.model.english import visible
from scorekeep.model.problems import Faults, Refusal, unreadable
from scorekeep.records import seasons_file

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


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(_in_utf_8(name), max(time.localtime()[:6], _EARLIEST))
            member.external_attr = 0o100644 << 16  # an ordinary file
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def is_zip(name: str, data: bytes) -> bool:
    """A workbook is a zip too, but is not meant as one."""
    is_workbook = name.lower().endswith((".xlsx", ".ods"))
    return name.lower().endswith(".zip") or (data.startswith(_ZIP_STARTS) and not is_workbook)


def unzipped(name: str, data: bytes, faults: Faults) -> dict[str, bytes]:
    """By names that are safe to show. What is refused goes to `faults`."""
    files: dict[str, bytes] = {}
    try:
        check_size(len(data), limits.BROUGHT_BYTES, "The zip")
        for member, contents in _members(name, data, faults):
            files[unused_label(member, files)] = contents
    except Refusal as refusal:
        faults += refusal.at(file=name).problems
    return files


def unused_label(name: str, taken: Container[str]) -> str:
    label = "/".join(part for part in _parts(_label(name)) if part not in ("", ".", "..")) or "file"
    labels = (label if number == 1 else f"{number}/{label}" for number in count(1))
    return next(each for each in labels if each not in taken)


def _members(name: str, data: bytes, faults: Faults) -> Iterator[tuple[str, bytes]]:
    # Counted before the zip is opened, since opening it lists them all.
    if data.count(_ENTRY_START) > limits.BROUGHT_FILES:
        cause = f"The zip is past the limit of {limits.BROUGHT_FILES:,} files."
        raise unreadable("too-large", cause, "Bring the games in several parts.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise unreadable("bad-zip", "This is not a whole zip.", _SEND_AGAIN) from None
    members = [each for each in archive.infolist() if _is_wanted(each.filename)]
    if archive.infolist() and not members:
        remedy = "A ledger's name ends in .toml."
        raise unreadable("no-file", "The zip holds no games or payments.", remedy)
    check_size(sum(each.file_size for each in members), limits.BROUGHT_BYTES, "Unpacked, the zip")
    for member in members:
        label = f"{name}/{_label(member.filename)}"
        try:
            yield member.filename, _read(archive, member)
        except Refusal as refusal:
            faults += refusal.at(file=label).problems


def _is_wanted(name: str) -> bool:
    """Hidden files and folders are passed over, as they are in the games folder."""
    parts = [part for part in _parts(name) if part not in (".", "..")]
    is_hidden = any(part.startswith(".") or part == "__MACOSX" for part in parts)
    is_ours = name.lower().endswith((".toml", ".zip")) or parts[-1:] == [seasons_file.FILE]
    return is_ours and not is_hidden


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.filename.lower().endswith(".zip"):
        raise unreadable("bad-zip", "A zip inside a zip is not opened.", "Bring it by itself.")
    if member.flag_bits & _ENCRYPTED:
        raise unreadable("bad-zip", "This is locked with a password.", _UNZIP)
    if member.compress_type not in _METHODS:
        raise unreadable("bad-zip", "This is packed in an unusual way.", _UNZIP)
    check_size(member.file_size, limits.FILE_BYTES, "The file")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # with no size, a false one would not stop it
    except _DAMAGE:
        raise unreadable("bad-zip", "This part of the zip is damaged.", _SEND_AGAIN) from None


def check_size(size: int, most: int, what: str) -> None:
    if size > most:
        cause = f"{what} is past the limit of {most // 2**20} MB."
        raise unreadable("too-large", cause, "Bring only ledgers, in several parts if need be.")


def _in_utf_8(name: str) -> str:
    return name.encode(errors="replace").decode()


def _parts(name: str) -> list[str]:
    return re.split(r"[/\\]", name)


def _label(name: str) -> str:
    return visible(name[-_LONGEST_NAME:])
