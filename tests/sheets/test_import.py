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
        "Zoë,South,Note\n400,-35,a long run\n55,220,final\n",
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


@pytest.mark.parametrize(
    ("sheet", "totals"),
    [
        (
            "Date,A,B\n13/11/2026,100,30\n13/11/2026,15,105\nTotal,115,135\nTo go,1085,1065\n",
            [115, 135],
        ),
        ("Date,A,B\nTotal,115,135\n13/11/2026,100,30\n13/11/2026,15,105\n", [115, 135]),
        ("Date,A,B\n13/11/2026,100,30\n,15,105\nSubtotal,115,135\n14/11/2026,20,10\n", [135, 145]),
        ("Round,A,B\nTarget,1200,1200\n1,100,30\nSo far,100,30\n2,5,5\nPlace,1st,2nd\n", [105, 35]),
        ("A,B\n100,30\n15,105\n115,135\n50,60\n165,195\n20,10\n185,205\n", [185, 205]),
        ("Round,A,A Tot,B,B Tot\n1,100,100,30,30\n2,15,115,104,134\n3,0,115,60,194\n", [115, 194]),
        ("A,Total,B,Total\n100,100,30,30\n15,115,104,134\n", [115, 134]),
        ("Player,1,2,3,Total\nA,400,55,-55,400\nB,-35,220,85,270\n", [400, 270]),
        ('Date,A,B\n2026-11-13,100,50\n"""",200,-35\nSat,5,5\nNov 14 (late),50,75\n', [355, 95]),
        ("Dealer,A,B\nA,100,50\nB,200,-35\nTotal,300,15\nTo go,900,1185\n", [300, 15]),
        ("Dealer,A,B\nA,100,50\nSubtotal,100,50\nB,200,-35\n", [300, 15]),
        ("A,A-Tot,B,B so far\n100,100,30,30\n15,115,104,134\n", [115, 134]),
        ("A,B\n5,5\n60,0\n70,0\n130,0\n", [265, 5]),
        ("A,400,55\nB,-35,220\n", [455, 185]),
        (',A,B\n1,(35),(20)\n2,10,20\n3,"1,055",5\n', [1030, 5]),
        ('Round,A,B,Note\n1,400,35,"late start\nDec 25, 2026"\n', [400, 35]),
    ],
)
def test_only_rounds_and_players_are_counted(sk, sheet, totals):
    answer = imported(sk, sheet, "--json").json
    assert (answer["totals"], answer["winner"]) == (dict(zip("AB", totals, strict=True)), None)


@pytest.mark.parametrize(
    ("third", "words"),
    [
        ((70, -89, -35), '"X" is the difference of "A" and "B"'),
        ((70, 89, 35), "the difference"),
        ((130, 119, 85), "the sum"),
        ((100, 115, 140), 'the running total of "A"'),
        ((400, 385, 360), 'the running total of "A"'),
        ((130, 249, 334), "the running sum"),
        (("A", "B", "B"), '"X" holds words'),
    ],
)
def test_a_column_that_is_no_player_is_asked_about(sk, third, words):
    sheet = "Round,A,B,X\n1,100,30,{}\n2,15,104,{}\n3,25,60,{}\n".format(*third)
    text = imported(sk, sheet, game="militaire", status=2).text
    assert (words in text, "--players" in text) == (True, True)
    assert imported(sk, sheet, "--players=a,b", "--json", game="militaire").json["totals"] == {
        "A": 140,
        "B": 194,
    }


@pytest.mark.parametrize(
    ("options", "dealers"), [([], "AB"), (["--dealer=A"], "AB"), (["--dealer=B"], "BA")]
)
def test_a_head_start_does_not_change_who_deals(sk, options, dealers):
    sheet = "Round,A,B\nHead start,10,0\n1,50,20\n2,15,5\n"
    answer = imported(sk, sheet, "--json", *options).json
    assert [each["dealer"] for each in answer["rounds"]] == list(dealers)
    assert (answer["totals"], answer["next_dealer"]) == ({"A": 75, "B": 25}, dealers[0])


def test_zeros_make_no_column_a_sum(sk):
    sheet = "A,B,C\n60,0,60\n0,30,30\n15,15,30\n30,30,60\n"
    answer = imported(sk, sheet, "--json", game="militaire").json
    assert answer["totals"] == {"A": 105, "B": 75, "C": 180}


def test_the_first_date_dates_the_game_if_it_has_one_reading(sk):
    sheet = "Id,Date,Table,Dealt,A,B,Went out\n1,{},4,A,35,100,B\n2,2026-01-03,4,B,85,15,A\n"

    def read(first, *options):
        return imported(sk, sheet.format(first), "--players=A,B", "--json", *options).json

    assert (read("2026-01-02")["date"], read("2026-01-02")["totals"]) == (
        "2026-01-02",
        {"A": 120, "B": 115},
    )
    assert read("2026-01-02", "--date=2025-05-05")["date"] == "2025-05-05"
    assert "could be 2026-01-02 or 2026-02-01" in read("2/1/2026")["warnings"][0]["message"]


def test_blanks_get_one_question(sk):
    sheet = "A,B,C\n60,,15\n,100,30\n85,0,-\n"
    (problem,) = imported(sk, sheet, "--json", game="militaire", status=2).json["problems"]
    assert (problem["code"], "like 2 others." in problem["message"]) == ("empty-cells", True)
    for blank, away in (("zero", [[], [], []]), ("away", [["B"], ["A"], ["C"]])):
        answer = imported(sk, sheet, "--json", "--blank", blank, game="militaire").json
        assert answer["totals"] == {"A": 145, "B": 100, "C": 45}
        assert [round_["away"] for round_ in answer["rounds"]] == away


def test_the_encoding_is_said_and_can_be_named(sk):
    sheet = "Łąka,South\n400,35\n".encode("cp1250")
    assert "read as Windows-1252. If a name looks wrong, use --encoding" in imported(sk, sheet).text
    assert imported(sk, sheet, "--encoding=cp1250", "--json").json["players"] == ["Łąka", "South"]
    for wrong in ("utf-8", "klingon", "hex"):
        assert imported(sk, sheet, "--encoding", wrong, "--json", status=2).codes == [
            "bad-encoding"
        ]


def test_the_same_rounds_again_get_a_warning(sk):
    assert imported(sk, CLEAN).err == ""
    assert imported(sk, CLEAN.replace("55", "60")).err == ""
    assert "are also in" in imported(sk, CLEAN + "5,5\n").err


@pytest.mark.parametrize(
    "changes",
    [
        ["join West --points 50"],
        [
            "round N=5 E=5 S=0",
            "join West --after N --points 50",
            "leave East",
            "round N=5 W=5 S=9",
            "end",
        ],
        ["round N=5 E=5 S=0", "join West --points -20", "join Zoë", "leave Zoë"],
        [
            *(f"join {name}" for name in "ABCD"),
            "round --stalled",
            "leave A",
            "join F --points 5",
            "round --stalled",
        ],
        ["round N=10 E=20 S=30", "round N=5 E=10 S=15", "round N=1 E=2 S=3"],
    ],
)
def test_latecomers_and_head_starts_come_back(sk, changes):
    sk("new militaire North East South")
    for change in changes:
        before = sk(change, "--json").json
    sk("export -o sheet.csv")
    after = sk("import militaire sheet.csv --json").json
    for key in ("totals", "head_starts", "winner"):
        assert after[key] == before[key]
    assert [set(each["away"]) for each in after["rounds"]] == [
        set(each["away"]) for each in before["rounds"]
    ]
    assert sk("verify --json").json["totals"] == before["totals"]


def test_running_totals(sk):
    sample = SAMPLES / "paper-sheet.csv"
    assert "add --running" in sk("import mille", sample, status=2).text
    text = sk("import mille --running", sample).text
    assert "Read 6 rounds for North and South, as running totals." in text
    assert "Row 9 is a total: it agrees" in text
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
        ("Date,A,B,Note\n2026-11-13,,5,first\n2026-11-13,10,20\n", "row 2, column 2: A: The cell"),
        ("Mille,2026\nA,10\nB,20\n", "a column for each player"),
        ("A,B\n100,50\n200,-35\nTotal,300,15\n900,1185\n", "row 5: This row could be the points"),
        ("North South\n10 20\n", "a column for each player"),
        (
            "game,deal,player,points\n1,1,N,70\n1,1,S,120\n1,2,N,190\n1,2,S,15\n",
            '"player" holds words',
        ),
        ("Round,A,B\n1,10,20\nBonus,5,0\n2,30,40\n", "row 3, column 2: A: The total is 5"),
        ("Round,A,B\n1,10,20\nTea\n2,30,40\n", "row 3: This is between the rounds"),
        ("Round,A,B\n1,10,20\n2,5O,40\nTo go,1,1\n", '"5O" is not a score'),
        ("A,A Tot,B\n10,10,5\n20,35,5\n5,40,5\n", "row 3, column 2: A Tot: The total is 35"),
        ("A,B\n9,1\n9,2\n18,3\n9,3\n27,7\n9,4\n36,11\n", "row 6, column 2: B: The total is 7"),
        ("Player,1,2\nA,10,20\nB,30,4O\n", "row 3, column 3: B"),
        ("A,B\n10,20\n30\n", "row 3, column 2"),
        ("A,B\n4OO,20\n30,40\n", 'row 2, column 1: A: "4OO" is not a score'),
        ("A,B\n4O0,2O0\n30,40\n", "row 2: The names could be in row 1"),
        ("A,B\nout,bust\n30,40\n", "row 2: The names could be in row 1"),
        ('A,B,Note\n10,20,"oops\n30,40,\n', "row 2, column 3: A quotation mark opens"),
        ("A,B,Round\n10,20,1\n30,40,3\n", "Round 2 is due"),
        ("Manche,A,B\n1,10,20\n3,30,40\n", "Round 2 is due"),
        ("A,B\n10,2.5\n", "row 2, column 2"),
        ("A,B\n10,1.200\n", "thousands or a fraction"),
        ("A;B\n10;120,000\n", "thousands or a fraction"),
        ("A,B\n10,20,30\n", 'row 2, column 3: "30" has no name above it'),
        ("A,B\n10,1000001\n", "1,000,000"),
        ("Round,A,B\n1,10,20\n3,10,20\n", "row 3, column 1: Round 2 is due"),
        (
            "Round,A,B\n1,10,20\nTotal,10,25\n",
            "row 3, column 3: B: The total is 25, but the rounds make 20",
        ),
        ("A,B\n10,20\n30,40\n40,60\n", "row 4: This row equals the total of those above"),
        ("10,20\n30,40\n", "a column for each player"),
        ("A,B\n", "no scores"),
        ("", "a column for each player"),
        ("A,a\n10,20\n", "twice"),
        ("A,B,C\n10,20,30\n", "for 2 players"),
        ("PK\x03\x04", "This workbook is damaged"),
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
        ["007", "1e5", "42", "TRUE", "$5", "(35)", "May 5"],
        ["5 mai", "5. Mai 2020", "5月5日", "'5 mai", "Player 5"],
        ["Round", "Note", "Total", "Dealer", "#", "'Sum", "A total"],
        ["North", "North Tot", "Tot", "Head start"],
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


def test_rows_that_share_no_column(sk):
    refusal = imported(sk, "Player,1,2\nHead start,,,,5\nA,,,,,5\n", status=2).text
    assert "row 2, column 2: Head start: The cell is empty" in refusal


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("2,20,5\n2,20,5\n", 'row 4, column 1: Round 3 is due here, not "2"'),
        ("2,20,5\n,470,490\n", "A: The total is 470, but the rounds make 30"),
    ],
)
def test_naming_the_players_leaves_the_round_numbers_checked(sk, rows, words):
    assert words in imported(sk, f"Round,A,B\n1,10,5\n{rows}", "--players=A,B", status=2).text


def test_a_date_with_its_weekday(sk):
    sheet = 'Date,A,B\n"Friday, November 13, 2026",10,5\n'
    assert imported(sk, sheet, "--json").json["date"] == "2026-11-13"
