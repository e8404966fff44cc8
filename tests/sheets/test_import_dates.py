"""A sheet's dates: short years, dates that cannot be used, and games that share a number."""

from pathlib import Path

import pytest

from tests.sheets.test_import import imported


@pytest.mark.parametrize(
    "form",
    [
        "{}/4/20",
        "4/{}/20",
        "{}.04.20",
        "{}-04-20",
        "{}-Apr-20",
        "{} April '20",
        '"Apr {}, 20"',
        "{}/4/20 19:30",
        "4/{}/2020 7:30 PM",
    ],
)
def test_a_year_of_two_digits_comes_last(sk, form):
    days = [form.format(day) for day in (25, 24, 23)]
    sheet = "Date,North,South\n{},510,0\n{},0,510\n{},10,20\n".format(*days)
    answer = imported(sk, sheet, "--json", game="militaire").json
    assert (answer["date"], answer["winner"]) == ("2020-04-23", "South")
    assert "bad-date" not in str(answer["warnings"])


def test_a_short_year_may_be_of_the_last_century(sk):
    assert imported(sk, "Date,A,B\n25/12/98,5,10\n", "--json").json["date"] == "1998-12-25"


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("Date,A,B\n15 Jan,100,0\n22 Jan,0,110\n", '"15 Jan" cannot be read without its year'),
        ("Date,A,B\n15/1,100,0\n22/1,0,110\n", '"15/1" cannot be read without its year'),
        ("15 Jan\nA,B\n100,0\n", '"15 Jan" cannot be read without its year'),
        ("Date,A,B\n31/2/26,100,0\n", '"31/2/26" cannot be read'),
        ("Date,A,B\nMonday,100,0\n", '"Monday" cannot be read'),
        ("Date,A,B\n46030,100,0\n", '"46030" cannot be read'),
        ("Date,A,B\n1/2/26,100,0\n", "could be 2026-01-02 or 2026-02-01"),
        ("Date,A,B\n15/1/26,100,0\n22 Jan,0,110\n", '"22 Jan" cannot be read'),
    ],
)
def test_a_date_that_cannot_be_used_gets_a_warning(sk, sheet, words):
    (warning,) = imported(sk, sheet, "--json").json["warnings"]
    assert (warning["code"], words in warning["message"]) == ("bad-date", True)
    assert "The date" not in imported(sk, sheet, "--date=2026-01-15").text


def test_an_ambiguous_date_is_among_the_json_warnings(sk):
    sheet, words = "Date,A,B\n1/2/2026,100,0\n", "could be 2026-01-02 or 2026-02-01"
    assert words in str(imported(sk, sheet, "--json").json["warnings"])
    assert imported(sk, sheet).text.count("could be") == 1


@pytest.mark.parametrize(
    "days",
    [
        ["2026-01-08", "2026-01-08", "2026-01-15", "2026-01-15"],
        ["8/1/26", "08/01/2026", "15/1/26", "15/1/26"],
        ["2026-01-08", "", "2026-01-15", ""],
        ["2026-01-08 20:15", "2026-01-08 20:16", "2026-01-15 20:15", "2026-01-15 20:17"],
    ],
)
@pytest.mark.parametrize("second", [("East", "West"), ("North", "South")])
def test_game_1_of_two_dates_is_two_games(sk, days, second):
    rows = zip(days, ("North", "South", *second), (510, 300, 505, 120), strict=True)
    sheet = "Date,Game,Player,Score\n" + "".join(f"{d},1,{name},{n}\n" for d, name, n in rows)
    imported(sk, sheet, "--season", "--long=Game,Player,Score", game="militaire")
    for day in ("2026-01-08", "2026-01-15"):
        assert sk("stats --json --on", day).json["ledgers"] == 1


@pytest.mark.parametrize("days", [("46030", "46037"), ("8.1", "15.1"), ("Week 1", "Week 2")])
def test_dates_that_cannot_be_read_still_tell_games_apart(sk, days):
    sheet = "Date,Game,Player,Score\n{0},1,A,510\n{0},1,B,20\n{1},1,C,505\n{1},1,D,40\n"
    options = "--season", "--long=Game,Player,Score", "--date=2026-01-15", "--json"
    assert len(imported(sk, sheet.format(*days), *options, game="militaire").json["added"]) == 2


@pytest.mark.parametrize("total", ["", "Total,170,65\n"])
def test_a_last_row_that_awaits_its_date_is_not_lost(sk, total):
    Path("s.csv").write_text(
        "Date,North,South\n2026-01-02,100,20\n2026-01-09,30,5\ntbc,40,40\n" + total
    )
    assert "tbc" in sk("import militaire s.csv --season", status=2).text
    assert sk("import militaire s.csv --json").json["totals"] == {"North": 170, "South": 65}
