"""A script: prints the first filled sheet of a workbook as JSON.

It has a process of its own, since a small workbook can ask for any amount of memory.
"""

import json
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetVisibleEnum


def main(path: str, most_cells: int, most_memory: int) -> None:
    with suppress(ImportError, ValueError):  # Windows has no such limit, or it is lower already
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (most_memory, most_memory))
    workbook = CalamineWorkbook.from_path(path)
    names = [
        each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible
    ]
    for sheet in map(workbook.get_sheet_by_name, names):
        if sheet.end:
            if (sheet.end[0] + 1) * (sheet.end[1] + 1) > most_cells:
                raise MemoryError
            # Whole numbers come as floats, and a formula's may be out in the last digit.
            rows = [
                [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row]
                for row in sheet.to_python(skip_empty_area=False)
            ]
            return json.dump([rows, sheet.name, len(names)], sys.stdout)
    return json.dump([[], "", 0], sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
