"""A script: prints the first filled sheet of the workbook on standard input, as JSON.

It has a process of its own, since a small workbook can ask for any amount of memory.
"""

import io
import json
import re
import sys
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

NO_VALUE = "\ufffc".encode()  # as in cells.py, which this script is too small to import
XLSX_FORMULA = rb'<c (r="\w+")(?: s="\d+"| t="n")*>(<f[^<>]*(?:/>|>[^<]*</f>))'
ODS_FORMULA = rb"(<table:table-cell(?![^<>]*value-type=)(?=[^<>]* table:formula=))"
ODS_NO_VALUE = rb'\1 office:value-type="string" office:string-value="%s"' % NO_VALUE


def repacked(data: bytes, folder: Path, most_bytes: int) -> Path:
    """A copy with errors, and formulas that have no value, as text and not as empty cells."""
    # Without its ending, any fault in an ods file is reported as an unknown format.
    path = folder / ("sheet.ods" if b"opendocument" in data[:200] else "sheet")
    if not data.startswith(b"PK"):
        path.write_bytes(data)
        return path
    with ZipFile(io.BytesIO(data)) as old, ZipFile(path, "w") as new:
        if sum(part.file_size for part in old.infolist()) > most_bytes:
            raise MemoryError
        parts = {name: old.read(name) for name in old.namelist()}
        # XlsxWriter stores 0 for every formula, and asks the spreadsheet to work them out.
        is_unworked = b'fullCalcOnLoad="1"' in parts.get("xl/workbook.xml", b"")
        value = rb"(?:<v ?/>|<v>0?</v>)?" if is_unworked else rb"(?:<v ?/>|<v></v>)?"
        for name, part in parts.items():
            part = re.sub(XLSX_FORMULA + value + b"</c>", with_no_value, part)
            part = re.sub(ODS_FORMULA, ODS_NO_VALUE, part).replace(b' t="e"', b' t="str"')
            new.writestr(name, part.replace(b' office:string-value=""', b""))
    return path


def with_no_value(cell: re.Match[bytes]) -> bytes:
    """The sum of a column is plainly no round, so it may be left empty."""
    is_total = re.fullmatch(rb"<f>SUM\(([A-Z]+)\d+:\1\d+\)</f>", cell[2])
    return b'<c %s t="str"><v>%s</v></c>' % (cell[1], b"" if is_total else NO_VALUE)


def main(folder: str, most_bytes: int, most_cells: int, most_memory: int) -> None:
    with suppress(ImportError, ValueError):  # Windows has no such limit, or it is lower already
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (most_memory, most_memory))
    path = repacked(sys.stdin.buffer.read(), Path(folder), most_bytes)
    workbook = CalamineWorkbook.from_path(path)
    visible = SheetVisibleEnum.Visible
    names = [each.name for each in workbook.sheets_metadata if each.visible == visible]
    for sheet in map(workbook.get_sheet_by_name, names):
        if sheet.end:
            if (sheet.end[0] + 1) * (sheet.end[1] + 1) > most_cells:
                raise MemoryError
            # Whole numbers come as floats, and a formula's may be out in the last digit.
            rows = [
                [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row]
                for row in sheet.to_python(skip_empty_area=False)
            ]
            return json.dump([rows, sheet.name, len(workbook.sheet_names)], sys.stdout)
    return json.dump([[], "", 0], sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
