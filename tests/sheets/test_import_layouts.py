"""Played games, written in every layout, give the right totals or are refused."""

import datetime
import random
import sys
import zipfile
from collections import Counter
from functools import cache
from itertools import zip_longest
from pathlib import Path

import openpyxl
import pytest
from odf import opendocument, table, text

from benchmarks.played import Table
from scorekeep import Refusal, score_round
from scorekeep.notation.house_rules import find_game
from scorekeep.sheets.grid import rows_of
from scorekeep.sheets.reader import read_sheet

NAMES = ["North", "East", "South", "West"]


@cache
def played_scores(game, count):
    dice, names, rounds = random.Random(count), NAMES[:count], []
    while len(rounds) < 25:
        deal = Table(find_game(game), names, dice, Counter())
        cards = {
            "stalled": not deal.play(),
            "cards": {name: each.ascii for name, each in deal.entries().items()},
        }
        rounds.append(list(score_round(game, **cards).scores.values()))
    return rounds


def laid_out(rounds, dice):
    """A grid with some of the things that people add."""

    def maybe():
        return dice.random() < 0.3

    names, label = NAMES[: len(rounds[0])], dice.choice(["Round", "Date", "", None])
    under_each, beside_each, with_sum, brackets = maybe(), maybe(), maybe(), maybe()
    total_title = dice.choice(["{} Tot", "{} total", "Total", "{} (running)"])

    def row(title, scores, totals=None):
        scores = [f"({-n})" if brackets and isinstance(n, int) and n < 0 else n for n in scores]
        pairs = zip(scores, totals or [""] * len(scores), strict=True)
        return [title][: label is not None] + [
            cell for pair in pairs for cell in pair[: 1 + beside_each]
        ]

    grid, totals = (
        [row(label, names, [total_title.format(name) for name in names])],
        [0] * len(names),
    )
    grid[0] += ["Sum"] * with_sum
    for number, scores in enumerate(rounds, start=1):
        totals = [a + b for a, b in zip(totals, scores, strict=True)]
        grid.append(
            row("13/11/2026" if label == "Date" else number, scores, totals)
            + [sum(scores)] * with_sum
        )
        if under_each and number > 1:
            grid.append(row("", totals))
        elif label is not None and number == 2 and maybe():
            grid.append(row("Subtotal", totals))
    if label is not None:
        if maybe():
            grid.insert(dice.choice([1, len(grid)]), row("Total", totals))
        if maybe():
            grid.append(row("To go", [1200 - total for total in totals]))
    if maybe():
        grid = [list(column) for column in zip_longest(*grid, fillvalue="")]
    return [["Friday night"]] * maybe() + grid + [["Kept on paper"]] * maybe()


def totals_read(game, grid):
    sheet = read_sheet(rows_of([list(map(str, row)) for row in grid]), find_game(game).seats)
    return {name: sum(round_[name] for round_ in sheet.rounds) for name in sheet.players}


@pytest.mark.parametrize(("game", "count"), [("mille", 2), ("militaire", 2), ("militaire", 4)])
def test_the_right_totals_or_a_refusal(game, count):
    dice, refused = random.Random(1), 0
    for _ in range(500):
        rounds = dice.sample(played_scores(game, count), dice.randint(1, 9))
        expected = dict(zip(NAMES, map(sum, zip(*rounds, strict=True)), strict=False))
        assert totals_read(game, [NAMES[:count], *rounds]) == expected
        grid = laid_out(rounds, dice)
        try:
            assert totals_read(game, grid) == expected, grid
        except Refusal:
            refused += 1
    assert refused < 25


GRID = [["Date", "Zoë", "South"], [datetime.date(2026, 11, 13), 400, -35.0], ["", 55, "220"]]


def write_xlsx(grid, far_cell=None):
    workbook = openpyxl.Workbook()
    for row in grid:
        workbook.active.append(row)
    if far_cell:
        workbook.active[far_cell] = 1
    workbook.save("sheet")


def write_ods(grid, repeats=1):
    workbook, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Scores")
    for values in grid:
        sheet.addElement(row := table.TableRow(numberrowsrepeated=repeats))
        for value in values:
            row.addElement(
                cell := table.TableCell(
                    valuetype="string", numbercolumnsrepeated=min(repeats, 5000)
                )
            )
            cell.addElement(text.P(text=str(value)))
    workbook.spreadsheet.addElement(sheet)
    workbook.save("sheet")


def write_bomb():
    write_xlsx(GRID)
    with zipfile.ZipFile("sheet", "a", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("xl/padding.xml", b" " * 70_000_000)


@pytest.mark.parametrize("write", [write_xlsx, write_ods], ids=["xlsx", "ods"])
def test_workbooks(sk, write):
    write(GRID)
    answer = sk("import mille sheet --json").json
    assert (answer["totals"], answer["date"]) == ({"Zoë": 455, "South": 185}, "2026-11-13")
    Path("sheet").write_bytes(Path("sheet").read_bytes()[:-400])
    assert "is damaged" in sk("import mille sheet", status=2).text


def test_an_error_in_a_cell_is_no_blank(sk):
    write_xlsx([*GRID, ["", "#VALUE!", "#VALUE!"]])
    assert '"#VALUE!" is not a score' in sk("import mille sheet --blank zero", status=2).text


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a process's memory")
@pytest.mark.parametrize(
    "write",
    [
        pytest.param(lambda: write_xlsx(GRID, "Z1048576"), id="a_far_cell"),
        pytest.param(lambda: write_xlsx(GRID, "XFD1048576"), id="the_last_cell"),
        pytest.param(lambda: write_xlsx(GRID, "Z30000"), id="just_too_far"),
        pytest.param(lambda: write_ods(GRID, 300_000), id="repeats"),
        pytest.param(write_bomb, id="padding"),
    ],
)
def test_a_small_workbook_that_spreads_past_the_limits(sk, write):
    write()
    assert sk("import mille sheet --json", status=2).codes == ["too-large"]


def test_a_good_workbook_is_not_blamed_when_its_reader_is_missing(sk, monkeypatch):
    write_xlsx(GRID)
    Path("python_calamine.py").write_text("import a_module_that_is_not_installed")
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()))
    text = sk("import mille sheet", status=2).text
    assert ("python-calamine, is not installed" in text, "damaged" in text) == (True, False)
