"""Sheets to import, and the games folder as plain values."""

import re
from pathlib import Path

from scorekeep import load_ledger

TITLES = "Date,North,East,South\n"
FIRST = "2026-01-08,510,320,275\n"
SECOND = "2026-01-15,400,520,90\n"
THIRD = "2026-01-22,130,,505\n"
SHEET = TITLES + FIRST + SECOND + THIRD


def bring(sk, sheet, *options, name="season.csv", game="militaire", status=0):
    Path(name).write_text(sheet, "utf-8")
    return sk(f"import {game} --season --json", name, *options, status=status).json


def counts(answer):
    return tuple(len(answer[key]) for key in ("added", "updated", "removed"))


def codes(answer):
    return [warning["code"] for warning in answer["warnings"]]


def ledgers(home):
    return [load_ledger(path) for path in sorted(home.rglob("*-*.toml"))]


def games(home):
    """Each game's date and totals, in no order of their own."""
    found = ((str(each.date), sorted(each.rounds[0].points.items())) for each in ledgers(home))
    return sorted(found)


def games_of(sheet, date=None):
    """What `games` should give, from the sheet's text alone."""
    titles, *rows = (line.split(",") for line in sheet.splitlines())
    found = []
    for row in rows:
        cells = dict(zip(titles, row, strict=True))
        day = cells.pop("Date", None)
        totals = sorted((name, int(cell)) for name, cell in cells.items() if cell)
        found.append((str(date or day), totals))
    return sorted(found)


def contents(home):
    """The text of the ledgers and of seasons.json, without what every change makes anew."""
    files = [*home.rglob("*-*.toml"), *home.glob("seasons.json")]
    return {
        path.relative_to(home): re.sub(r"(?m)^identity\.(?!id).*\n", "", path.read_text("utf-8"))
        for path in files
    }
