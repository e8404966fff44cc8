"""Rows of cells from an xlsx, xls or ods file."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from scorekeep.model import limits
from scorekeep.model.english import quoted
from scorekeep.model.problems import unreadable
from scorekeep.sheets.grid import Row, rows_of, too_large

XLS = b"\xd0\xcf\x11\xe0"
SIGNATURES = (b"PK\x03\x04", XLS)
_SCRIPT = Path(__file__).with_name("unpack_workbook.py")
_MOST_MEMORY = 400 * 2**20


def read_workbook(data: bytes) -> tuple[list[Row], str | None]:
    """The first sheet that has anything in it, and its name if there are others."""
    unpacked = f"{limits.WORKBOOK_BYTES // 2**20} MB unpacked"
    with tempfile.TemporaryDirectory() as folder:
        arguments = (_SCRIPT, folder, limits.WORKBOOK_BYTES, limits.SHEET_CELLS, _MOST_MEMORY)
        command = [sys.executable, "-P", *map(str, arguments)]
        done = subprocess.run(command, input=data, capture_output=True, check=False)
    ran_out = re.search(rb"MemoryError|memory allocation|limit exceeded", done.stderr)
    if ran_out or len(done.stdout) > limits.FILE_BYTES:
        raise too_large(f"{limits.SHEET_CELLS:,} cells, counting from the first, or {unpacked}")
    if re.search(rb"ImportError|ModuleNotFoundError", done.stderr):
        cause = "The reader of workbooks, python-calamine, is not installed or does not load."
        raise unreadable("bad-sheet", cause, "Save the sheet as CSV, or install that package.")
    if done.returncode:
        cause = "This workbook is damaged, has a password, or is not a spreadsheet."
        raise unreadable("bad-sheet", cause, "Open it in a spreadsheet, and save it as CSV.")
    grid, name, sheets = json.loads(done.stdout)
    return rows_of(grid), f"{quoted(name)}, of {sheets} sheets" if sheets > 1 else None
