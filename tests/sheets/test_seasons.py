"""Seasons, sheets with a row for each player, and the order of a sheet's rows."""

import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from odf import opendocument, table, text

from tests.sheets.test_import import imported

SEASON = """Date,North,East,South,West,Red,Blue,Green,Gold
2026-01-08,510,320,,,275,,,
2026-01-08,510,320,,,275,,,
2026-01-15,400,,400,,,,90,
2026-01-22,,415,,200,,,,330
"""
WINS = {"North": 2, "East": 1, "South": 0, "West": 0, "Red": 0, "Green": 0, "Gold": 0}


def season(sk, sheet, *options, **more):
    return imported(sk, sheet, "--season", *options, **{"game": "militaire"} | more)


def wins(sk):
    answer = sk("stats --json").json
    assert answer["warnings"] == []
    return {name: record["wins"] for name, record in answer["players"].items()}


def rows(sheet):
    return [line.split(",") for line in sheet.splitlines()]


def joined(grid):
    return "".join(",".join(row) + "\n" for row in grid)


def in_long_form(sheet):
    (_, *names), *games = rows(sheet)
    lines = [
        [day, str(number), name, score]
        for number, (day, *scores) in enumerate(games)
        for name, score in zip(names, scores, strict=True)
        if score
    ]
    return joined([["Date", "Game", "Player", "Score"], *sorted(lines, key=lambda line: line[2])])


@pytest.mark.parametrize(
    ("sheet", "options"),
    [
        (SEASON, []),
        (joined(zip(*rows(SEASON), strict=True)), []),
        (joined(rows(SEASON)[:1] + rows(SEASON)[:0:-1]), []),
        (joined(row[1:] for row in rows(SEASON)), []),
        (
            joined(
                [title, *row] for title, row in zip(["Table", *"1211"], rows(SEASON), strict=True)
            ),
            [],
        ),
        (re.sub(r"2026-01-(\d+)", r"1/\1/2026", SEASON), []),
        (SEASON.replace("2026-01-15", "2026-01-10\n2026-01-15"), []),
        (f"Winter league\n{SEASON}Total,1420,1055,400,200,550,,90,330\n", []),
        (in_long_form(SEASON), ["--long", "Game,Player,Score"]),
    ],
)
def test_each_row_is_a_game_and_is_saved_once(sk, sheet, options):
    current = sk("new mille North South --json").json["file"]
    answer = season(sk, sheet, "--json", *options).json
    assert (len(answer["added"]), answer["already_there"], wins(sk)) == (4, 0, WINS)
    again = season(sk, sheet, "--json", *options).json
    assert (again["added"], again["already_there"], again["new_names"]) == ([], 4, [])
    assert sk("standings --json").json["file"] == current


def test_next_week_adds_only_what_is_new(sk):
    season(sk, SEASON)
    sk("new militaire North Gold --date 2026-01-29")
    sk("round North=300 Gold=20")
    sk("round North=205 Gold=0")
    more = "2026-01-29,505,,,,,,,20\n2026-01-29,,,,,,500,,20\n"
    answer = season(sk, SEASON.replace(",415,", ",115,") + more, "--json").json
    assert (len(answer["added"]), answer["already_there"], answer["new_names"]) == (1, 5, ["Blue"])
    assert [each["message"][:22] for each in answer["warnings"]] == ["Row 5 has other scores"]
    assert wins(sk) == WINS | {"North": 3, "Blue": 1}


def test_final_totals_count_for_games_and_money_but_not_for_rounds(sk):
    sheet = "Date,North,South\n2026-01-08,1300,500\n2026-01-15,700,900\n"
    first, second = season(sk, sheet, "--json", "--rule=stakes=1-3", game="mille").json["added"]
    north = sk("stats --json").json["players"]["North"]
    assert (north["games"], north["rounds"], north["average_round"]) == (2, 0, None)
    assert (north["net_stakes"], list(north["ratings"])) == ((3 + 3 + 8) - (3 + 2), ["mille"])
    assert Path(first).read_text().startswith("format = 4")
    assert "South wins with 900. North pays" in sk("standings", second).text
    sk("rename North West --all")
    sk("edit 1 West=1000 -f", second)
    assert (wins(sk), sk("stats --on tonight --json").json["ledgers"]) == (
        {"West": 2, "South": 0},
        0,
    )


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (SEASON + "2026-01-29,500,,,,,,,\n", "row 6: The game is for 2 to 7 players"),
        (SEASON + "2026-01-29,1,2,3,4,5,6,7,8\n", "this row has 8 scores"),
        (SEASON.replace("2026-01-22", "Jan 22"), 'The date "Jan 22" cannot be read'),
        ("Time,Date,A,B\n8:15,46030,5,6\n", 'The date "46030" cannot be read'),
        ("Date,A,B\n1/2/2026,5,6\n3/4/2026,7,8\n", "could be 2026-01-02 or 2026-02-01"),
        ("Date,A,B\n13/1/2026,5,6\n1/14/2026,7,8\n", "like the others"),
    ],
)
def test_a_doubtful_season_saves_nothing(sk, home, sheet, words):
    assert words in season(sk, sheet, status=2).text
    assert list(home.rglob("*.toml")) == []


def test_any_number_of_members(sk):
    names = [f"Member {a}{b}" for a in "ABCDEFGHIJKLMNOP" for b in "abcdefghijklmnop"]
    games = [
        ["5" if at == n else "0" if at == n + 1 else "" for at in range(256)] for n in range(255)
    ]
    assert len(season(sk, joined([names, *games]), "--json").json["added"]) == 255


@pytest.mark.parametrize(
    ("sheet", "titles"),
    [
        (
            "Round,Player,Score\n1,North,40\n1,South,15\n2,South,60\n2,North,0\n",
            "Round,Player,Score",
        ),
        ("Name,Hand,Pts\nNorth,2,0\nNorth,1,40\nSouth,2,60\nSouth,1,15\n", "Hand,Name,Pts"),
        (
            "id,venue,deal,seat,who,bid,points\n1,Hall,1,1,North,3,40\n2,Hall,1,2,South,2,15\n"
            "3,Hall,2,1,North,1,0\n4,Hall,2,2,South,4,60\n",
            "deal,who,points",
        ),
    ],
)
def test_a_long_sheet_is_shown_and_then_read_by_its_titles(sk, sheet, titles):
    refusal = imported(sk, sheet, status=2).text
    for words in ("--long ROUND,NAME,SCORE", *titles.split(","), "115"):
        assert words in refusal
    rounds = imported(sk, sheet, "--json", "--long", titles).json["rounds"]
    assert [each["scores"] for each in rounds] == [
        {"North": 40, "South": 15},
        {"North": 0, "South": 60},
    ]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("1,1,A,5\n1,1,B,x5\n", 'row 3, column 4: B: "x5" is not a score'),
        ("1,1,A,5\n1,,B,5\n", "row 3, column 2: This cell is empty"),
        ("1,1,A,5\n1,1,a,5\n", '"a" is there twice'),
        ("1,1,A,5\n1,1,B,5\n2,1,A,5\n2,1,B,5\n", "several games are not read"),
    ],
)
def test_a_doubtful_long_sheet_is_refused(sk, lines, words):
    titles = "Game,Hand,Who,Points"
    assert words in imported(sk, f"{titles}\n{lines}", "--long", titles, status=2).text


@pytest.mark.parametrize(
    ("labels", "scores", "code"),
    [
        (["2026-01-22", "2026-01-22", "2026-01-08"], [30, 20, 10], None),
        (["1/22/2026", "1/8/2026", "12/1/2025"], [30, 20, 10], None),
        (["3,2026-01-22", "2,2026-01-15", "1,2026-01-08"], [30, 20, 10], None),
        (["1,2026-01-22", "2,2026-01-15", "3,2026-01-08"], [10, 20, 30], "mixed-dates"),
        (["2026-01-15", "2026-01-22", "2026-01-08"], [10, 20, 30], "mixed-dates"),
    ],
)
def test_the_newest_date_first_is_reversed(sk, labels, scores, code):
    lines = (f"{label},{10 * n},7\n" for n, label in enumerate(labels, start=1))
    header = "Round,Date,A,B\n" if "," in labels[0] else "Date,A,B\n"
    answer = imported(sk, header + "".join(lines), "--json").json
    assert [each["scores"]["A"] for each in answer["rounds"]] == scores
    assert [each["code"] for each in answer["warnings"]] == ([code] if code else [])
    assert ("reversed" in str(answer["remarks"])) == (not code)


@pytest.mark.parametrize("label", ["Tot", "TTL", "Sum", "Final", "Sub-total", "Running", "So far"])
def test_a_wrong_total_is_refused_under_any_label(sk, label):
    sheet = f"Round,A,B\n1,100,50\n2,155,120\n{label},265,170\n"
    assert "The total is 265, but the rounds make 255" in imported(sk, sheet, status=2).text


def test_empty_rows_are_mentioned(sk):
    answer = imported(sk, "A,B\n100,50\n155,120\n\n265,175\n")
    assert ("Row 4 is empty" in answer.out, "Row 5 stands apart" in answer.err) == (True, True)


@pytest.mark.parametrize("top", [",North,,South,", "Round,North,North,South,South"])
def test_a_name_over_a_score_and_a_total(sk, top):
    sheet = f"{top}\nRound,Score,Total,Score,Total\n1,100,100,50,50\n2,5,105,20,70\n"
    assert imported(sk, sheet, "--json").json["totals"] == {"North": 105, "South": 70}
    assert '"North" is there twice' in imported(sk, sheet.replace("Total", "Bid"), status=2).text


def workbook(*grid, stored=None):
    book = openpyxl.Workbook()
    for row in grid:
        book.active.append(row)
    book.create_sheet("Other")
    book.save("made")
    with zipfile.ZipFile("made") as old, zipfile.ZipFile("sheet", "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb"<v ?/>|<v></v>", stored or b"<v/>", old.read(name)))


@pytest.mark.parametrize("stored", [None, b"<v>0</v>"])
def test_a_formula_with_no_value_is_no_round_and_no_check(sk, stored):
    workbook(["A", "B"], [10, 20], ["=5+5", "=A2"], [30, 45], stored=stored)
    refusal = sk("import mille sheet --blank zero", status=2).text
    assert '("Sheet", of 2 sheets), row 3, column 1: The cell has a formula' in refusal
    totals = ["Total", "=SUM(B2:B2)", "=D2", "=C2+0"]
    workbook(["Round", "A", "A total", "B"], ["=ROW()-1", 10, "=B2", 20], totals, stored=stored)
    answer = sk("import mille sheet").text
    assert (answer.count("neither checked nor counted"), "agrees" in answer) == (2, False)


def test_the_same_in_an_ods_file(sk):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Scores")
    for values in (["A", "B"], ["10", "20"], [None, None], ["30", "45"]):
        sheet.addElement(row := table.TableRow())
        for value in values:
            kind = {"valuetype": "string"} if value else {"formula": "of:=5+5"}
            row.addElement(cell := table.TableCell(**kind))
            cell.addElement(text.P(text=value or ""))
    book.spreadsheet.addElement(sheet)
    book.save("sheet")
    assert "has a formula" in sk("import mille sheet", status=2).text
