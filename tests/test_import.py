from pathlib import Path

import pytest

from tests.examples import SAMPLES

CLEAN = "Zoë,South\n400,-35\n55,220\n"


def imported(sk, sheet, *options, game="mille", status=0):
    Path("sheet.csv").write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
    return sk(f"import {game} sheet.csv", *options, status=status)


@pytest.mark.parametrize(
    "sheet",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("-", "−").replace(",", " , ").rstrip(),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Friday night\n\n" + CLEAN,
        "Friday night, at the lake\n" + CLEAN.replace(",", ";"),
        "Mille,2026\n" + CLEAN,
        "Zoë;South\n400,0;-35,0\n55,00;220\n",
        ',"Zoë","South",,\n,,,,\n,"400","-35",,\n\n,55,220,,\n',
        "Round,Zoë,South\n1,400,-35\n2,55,220\n3,,\n4,,\n",
        "Year,2026\nKept by,West\n#,Zoë,South\nRound 1,400,-35\n"
        "Round 2,55,220\nTOTAL:,455,185\nKept on paper\n",
        "Manche,Zoë,South\n1,400,-35\n2,55,220\n",
        ",Zoë,South\n1,400,-35\n2,55,220\n,455,185\n",
        "Zoë,South,Total,Dealer\n400,-35,365,Zoë\n55,220,275,South\n",
        "South,Zoë,Remarks,Round\n-35,400,fine,1\n220,55,,2\n185,455,,Total\n",
        "Game,Zoë,Zoë total,South,Sum\n1,400,400,-35,365\n2,55,455,220,640\n",
        'Zoë,South,Note\n400,-35,"two\nlines, here"\n55,220,\n',
        "Friday night, at the lake\n" + CLEAN,
        CLEAN + "Total,455,185\n",
    ],
)
def test_sheets_as_people_keep_them(sk, sheet):
    answer = imported(sk, sheet, "--json").json
    assert [round_["scores"] for round_ in answer["rounds"]] == [
        {"Zoë": 400, "South": -35},
        {"Zoë": 55, "South": 220},
    ]
    assert not any(round_["checked"] for round_ in answer["rounds"])
    assert sk("standings --json").json["totals"] == {"Zoë": 455, "South": 185}


def test_running_totals(sk):
    sample = SAMPLES / "paper-sheet.csv"
    assert "add --running" in sk("import mille", sample, status=2).text
    text = sk("import mille --running", sample).text
    assert "Read 6 rounds for North and South, as running totals." in text
    assert "Row 9 is the total: it agrees" in text
    assert [round_["scores"]["South"] for round_ in sk("standings --json").json["rounds"]] == [
        -35,
        220,
        85,
        -105,
        50,
        85,
    ]


def test_a_repeated_last_row_of_running_totals_could_be_the_total(sk):
    assert "row 4" in imported(sk, "A,B\n10,20\n30,50\n30,50\n", "--running", status=2).text


def test_a_sheet_that_goes_on_after_the_end_is_pointed_out(sk):
    assert "It may need --running" in imported(sk, "A,B\n700,1\n900,2\n1100,3\n").text


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("A,B\n1,\n3,4\n", "row 2, column 2: B: The cell is empty"),
        ("A,B\n10,20\n30\n", "row 3, column 2"),
        ("A,B\n4OO,20\n30,40\n", 'row 2, column 1: A: "4OO" is not a score'),
        ("A,B\n4O0,2O0\n30,40\n", "row 2: The names could be in row 1"),
        ("A,B\nout,bust\n30,40\n", "row 2: The names could be in row 1"),
        ('A,B,Note\n10,20,"oops\n30,40,\n', "row 2, column 3: A quotation mark opens"),
        ("A,B,Round\n10,20,1\n30,40,3\n", "Round 2 is due"),
        ("Manche,A,B\n1,10,20\n3,30,40\n", "Round 2 is due"),
        ("A,B\n10,2.5\n", "row 2, column 2"),
        ("A,B\n10,1.200\n", "thousands or a fraction"),
        ("A;B\n10;1,200\n", "thousands or a fraction"),
        ("A,B\n10,20,30\n", 'row 2, column 3: "30" has no name above it'),
        ("A,B\n10,1000001\n", "1,000,000"),
        ("Round,A,B\n1,10,20\n3,10,20\n", "row 3, column 1: Round 2 is due"),
        (
            "Round,A,B\n1,10,20\nTotal,10,25\n",
            "row 3, column 3: B: The total is 25, but the rounds make 20",
        ),
        ("A,B\n10,20\n30,40\n40,60\n", "row 4: This row equals the total of those above"),
        ("10,20\n30,40\n", "no names above"),
        ("A,B\n", "no scores"),
        ("", "No row has two names"),
        ("A,a\n10,20\n", "twice"),
        ("A,B,C\n10,20,30\n", "for 2 players"),
        ("PK\x03\x04", "save it as CSV"),
        ("A,B\n" + "10,20\n" * 300_000, "past the limit"),
        ("A,B\n" + "," * 30_000, "past the limit"),
    ],
)
def test_a_doubtful_sheet_is_refused_and_no_ledger_is_made(sk, sheet, words):
    text = imported(sk, sheet, status=2).text
    assert words in text
    assert "sheet.csv" in text


def test_a_column_that_could_be_a_player_or_the_rounds(sk):
    sheet = "Manche,A,B\n1,10,20\n2,30,40\n"
    assert "row 1, column 1" in imported(sk, sheet, game="militaire", status=2).text


@pytest.mark.parametrize(
    "names",
    [
        ["=1+1", "-x", "@a", "+1", "'=b", "'c"],
        ["007", "1e5", "42", "TRUE"],
        ["Round", "Note", "Total", "Dealer", "#", "'Sum", "A total"],
        ["a,b", 'c"d', "e;f", "a|b", "李小龍", "<b>x</b>"],
    ],
)
@pytest.mark.parametrize("rounds", [0, 1, 3])
def test_an_exported_sheet_imports_to_the_same_totals_and_names(sk, names, rounds):
    sk("new militaire --rule target=5000 --", *names)
    for number in range(rounds):
        sk(
            "round --note",
            ["=cmd", "5", "a, b"][number],
            "--",
            *(f"{n}={700 - 400 * at}" for at, n in enumerate(names)),
        )
    before = sk("standings --json").json
    sk("export -o sheet.csv")
    after = sk("import militaire sheet.csv --json").json
    assert list(after["totals"].items()) == list(before["totals"].items())
    assert [round_["note"] for round_ in after["rounds"]] == [
        round_["note"] for round_ in before["rounds"]
    ]
