"""A season's sheet is imported again after it, or its games, have changed."""

import shutil
from pathlib import Path

import openpyxl
import pytest

from tests.seasons.helpers import (
    FIRST,
    SECOND,
    SHEET,
    THIRD,
    TITLES,
    bring,
    codes,
    contents,
    counts,
    games,
    games_of,
    ledgers,
)

RELEASED = Path(__file__).parents[1] / "released" / "season"
FOURTH = "2026-01-29,45,515,380\n"
CORRECTED = SHEET.replace("400,520", "540,520")
WINS = "Date,North,South\n2026-01-08,1,0\n2026-01-15,0,1\n2026-01-22,1,0\n2026-01-29,1,0\n"
FIVE_HUNDREDS = (WINS + "2026-02-05,0,1\n").replace(",1", ",500")


def undated(sheet):
    return "".join(line.partition(",")[2] for line in sheet.splitlines(keepends=True))


@pytest.mark.parametrize(
    ("sheet", "after", "aspects"),
    [
        (SHEET, CORRECTED, [["scores"]]),
        (SHEET, SHEET.replace("01-15", "01-16"), [["date"]]),
        (SHEET, SHEET.replace("North", "West"), [["players"]] * 3),
        (SHEET, SHEET.replace("East", "EAST"), [["players"]] * 2),
        (SHEET, SHEET.replace("130,,", ",130,"), [["players"]]),
        (TITLES + FIRST, TITLES + FIRST.replace("510", "501"), [["scores"]]),
        (WINS, WINS.replace("15,0,1", "15,1,0"), [["scores"]]),
        (WINS, WINS.replace("01-22", "01-23"), [["date"]]),
        (WINS, WINS.replace("North", "West"), [["players"]] * 4),
    ],
)
def test_a_correction_is_listed_and_then_applied(sk, home, sheet, after, aspects):
    bring(sk, sheet)
    before = contents(home)
    listed = bring(sk, after)
    assert [each["differs_in"] for each in listed["changed_rows"]] == aspects
    assert codes(listed) == ["changed-row"] * len(aspects)
    assert games(home) == games_of(sheet)

    assert counts(bring(sk, after, "--update")) == (0, len(aspects), 0)
    assert games(home) == games_of(after)
    assert codes(bring(sk, after)) == []
    sk("import --undo")
    assert contents(home).keys() == before.keys()
    assert games(home) == games_of(sheet)


@pytest.mark.parametrize(
    "after", [SHEET.replace("130,,", "130,5,"), SHEET.replace("01-15,400", "01-16,401")]
)
def test_a_row_that_differs_in_two_ways_is_another_game(sk, home, after):
    bring(sk, SHEET)
    assert counts(bring(sk, after, "--update")) == (1, 0, 1)
    assert games(home) == games_of(after)


IN_DOUBT = [
    (SHEET, SHEET.replace("2026", "2025"), 3),
    (WINS, WINS.replace("2026", "2025"), 4),
    (FIVE_HUNDREDS, FIVE_HUNDREDS.replace("2026", "2025"), 5),
    (TITLES + FIRST, TITLES + FIRST.replace("01-08", "01-09"), 1),
    (undated(SHEET), undated(CORRECTED), 1),
    (undated(WINS), undated(WINS.replace("15,0,1", "15,1,0")), 1),
    (undated(WINS), undated(WINS.replace("North", "West")), 4),
]


def grown(sheet):
    return sheet + sheet.splitlines(keepends=True)[-1]


@pytest.mark.parametrize(("sheet", "after", "corrected"), IN_DOUBT)
def test_a_doubtful_sheet_is_refused_until_it_is_called_the_same(sk, home, sheet, after, corrected):
    bring(sk, sheet)
    before = contents(home)
    (problem,) = bring(sk, after, "--update", status=2)["problems"]
    assert "--same-season" in problem["message"]
    assert "--new-season" in problem["message"]
    assert contents(home) == before

    assert codes(bring(sk, after, "--same-season")) == ["changed-row"] * corrected
    assert counts(bring(sk, after)) == (0, 0, 0)
    assert counts(bring(sk, grown(after), "--update")) == (1, corrected, 0)
    assert games(home) == games_of(grown(after))


@pytest.mark.parametrize(("sheet", "after"), [case[:2] for case in IN_DOUBT])
def test_a_new_season_leaves_the_old_alone_and_is_followed(sk, home, sheet, after):
    bring(sk, sheet)
    assert counts(bring(sk, after, "--new-season", "--update")) == (len(games_of(after)), 0, 0)
    assert counts(bring(sk, after, "--new-season")) == (0, 0, 0)
    assert counts(bring(sk, grown(after), "--update")) == (1, 0, 0)
    assert counts(bring(sk, sheet, "--update")) == (0, 0, 0)
    assert games(home) == sorted(games_of(sheet) + games_of(grown(after)))


def test_a_short_new_season_is_not_taken_for_the_long_old_one(sk):
    bring(sk, undated(WINS))
    bring(sk, "North,South\n0,1\n", "--new-season")
    assert counts(bring(sk, "North,South\n0,1\n1,0\n1,0\n", "--update")) == (2, 0, 0)


def test_taking_an_import_back_takes_back_its_answer(sk):
    bring(sk, WINS)
    after = grown(WINS.replace("2026", "2025"))
    bring(sk, after, "--same-season")
    sk("import --undo")
    assert bring(sk, after, status=2)["problems"][0]["code"] == "which-season"


@pytest.mark.parametrize(
    ("typed", "years"), [("same", ["2025"]), ("new", ["2025", "2026"]), ("quit", ["2026"])]
)
def test_a_doubt_is_asked_about_on_a_terminal(sk, home, monkeypatch, typed, years):
    bring(sk, WINS)
    answers = iter(["", typed, "y"])
    monkeypatch.setattr("scorekeep.cli.terminal.interactive", lambda: True)
    monkeypatch.setattr("scorekeep.cli.play.prompt.Prompt._answer", lambda *_: next(answers))
    Path("season.csv").write_text(WINS.replace("2026", "2025"))
    sk("import militaire season.csv --season --update")
    assert games(home) == [game for year in years for game in games_of(WINS.replace("2026", year))]


def test_a_removed_row_is_mentioned_until_it_is_applied(sk, home):
    bring(sk, SHEET)
    after = TITLES + FIRST + THIRD + FOURTH
    for _ in range(2):
        (warning,) = bring(sk, after)["warnings"]
        assert "2026-01-15: North 400, East 520, South 90" in warning["message"]
    (removed,) = bring(sk, after, "--update")["removed"]
    assert games(home) == games_of(after)
    sk("undo --file", removed)
    assert games(home) == games_of(SHEET + FOURTH)


def test_sorting_rows_or_columns_changes_nothing(sk, home):
    bring(sk, SHEET)
    lines = (line.split(",") for line in (TITLES + THIRD + SECOND + FIRST).splitlines())
    mirrored = "".join(",".join([day, *reversed(rest)]) + "\n" for day, *rest in lines)
    answer = bring(sk, mirrored, "--update")
    assert (counts(answer), answer["already_there"]) == ((0, 0, 0), 3)


@pytest.mark.parametrize("sheet", [SHEET, undated(SHEET), undated(WINS)])
def test_another_date_for_the_whole_sheet(sk, home, sheet):
    bring(sk, sheet, "--date=2026-02-01")
    assert bring(sk, sheet, "--date=2026-02-02")["added"] == []
    bring(sk, sheet, "--date=2026-02-02", "--update")
    assert games(home) == games_of(sheet, "2026-02-02")


@pytest.mark.parametrize("sheet", [SHEET, WINS, undated(SHEET), undated(WINS)])
def test_an_equal_row_is_a_new_game_and_can_go_again(sk, home, sheet):
    bring(sk, sheet)
    longer = sheet + sheet.splitlines(keepends=True)[-1]
    assert counts(bring(sk, longer)) == (1, 0, 0)
    assert counts(bring(sk, sheet, "--update", "--same-season")) == (0, 0, 1)
    assert games(home) == games_of(sheet)


@pytest.mark.parametrize(
    ("sheet", "next_year"),
    [(SHEET, TITLES + FOURTH), (undated(SHEET), "West,Red\n500,20\n")],
)
def test_a_sheet_with_no_pairs_is_a_new_season(sk, home, sheet, next_year):
    bring(sk, sheet)
    for each, added in ((next_year, 1), (sheet, 0), (next_year, 0)):
        answer = bring(sk, each, "--update")
        assert (counts(answer), codes(answer)) == ((added, 0, 0), [])


@pytest.mark.parametrize(
    ("sheet", "other"),
    [(WINS, WINS.replace("2026", "2025")), (undated(WINS), "North,South\n0,1\n0,1\n1,0\n")],
)
def test_other_wins_under_another_name_are_other_games(sk, home, sheet, other):
    bring(sk, sheet)
    bring(sk, other, name="other.csv")
    assert games(home) == sorted(games_of(sheet) + games_of(other))


def test_undated_games_of_no_known_sheet_do_not_swallow_another_sheet(sk, home):
    bring(sk, undated(SHEET))
    (home / "seasons.json").unlink()
    assert counts(bring(sk, undated(TITLES + FOURTH))) == (1, 0, 0)
    assert counts(bring(sk, undated(CORRECTED), name="old.csv")) == (0, 0, 0)


def test_a_sheet_saved_as_a_workbook_is_the_same_sheet(sk, home):
    bring(sk, SHEET)
    book = openpyxl.Workbook()
    for line in CORRECTED.splitlines():
        book.active.append(line.split(","))
    book.save("Season.xlsx")
    sk("import militaire Season.xlsx --season --update")
    assert games(home) == games_of(CORRECTED)


@pytest.mark.parametrize("sheet", [SHEET, WINS, undated(SHEET), undated(WINS)])
def test_a_renamed_sheet_is_not_doubled(sk, home, sheet):
    bring(sk, sheet)
    assert bring(sk, sheet, name="copy.csv")["added"] == []


def test_a_copy_leaves_the_games_of_the_original_alone(sk, home):
    bring(sk, SHEET)
    copy = TITLES + FIRST + SECOND.replace("01-15", "01-16") + FOURTH
    for _ in range(2):
        answer = bring(sk, copy, "--update", name="copy.csv")
        assert [each["kept_because"] for each in answer["changed_rows"]] == ["foreign"]
        assert games(home) == games_of(SHEET + FOURTH)


def test_a_sheet_that_overlaps_another_adds_its_own_ones_and_zeros(sk):
    bring(sk, WINS)
    later = WINS.replace("01-08", "02-05").replace("01-15", "02-12")
    assert counts(bring(sk, later, name="february.csv")) == (2, 0, 0)


def test_a_second_sheet_of_the_same_evenings_is_other_games(sk):
    bring(sk, SHEET)
    late_games = TITLES + "2026-01-08,5,500,60\n2026-01-15,70,80,530\n"
    assert counts(bring(sk, late_games, name="late.csv")) == (2, 0, 0)


def test_a_live_game_is_never_touched(sk, home):
    live = Path(sk("new militaire North South --date 2026-01-22 --json").json["file"])
    sk("round North=130 South=505")
    text = live.read_bytes()
    assert len(bring(sk, SHEET)["added"]) == 2
    for sheet in (SHEET.replace("505", "506"), TITLES + FIRST + SECOND):
        answer = bring(sk, sheet, "--update")
        assert (counts(answer), len(answer["warnings"])) == ((0, 0, 0), 1)
    assert live.read_bytes() == text


@pytest.mark.parametrize("after", [CORRECTED, TITLES + FIRST + THIRD])
@pytest.mark.parametrize("addition", ["# checked by East\n", "broken ["])
def test_a_game_that_was_changed_here_is_never_touched(sk, after, addition):
    second = Path(bring(sk, SHEET)["added"][1])
    second.write_text(text := second.read_text() + addition)
    answer = bring(sk, after, "--update")
    assert "changed after its import" in answer["warnings"][-1]["message"]
    assert (counts(answer), second.read_text()) == ((0, 0, 0), text)


def test_a_change_that_was_undone_and_other_line_endings_are_no_change(sk, home):
    second = Path(bring(sk, SHEET)["added"][1])
    sk("edit 1 North=7 -f", second)
    assert codes(bring(sk, SHEET, "--update")) == []
    sk("undo -f", second)
    second.write_bytes(second.read_bytes().replace(b"\n", b"\r\n"))
    assert counts(bring(sk, CORRECTED, "--update")) == (0, 1, 0)


def test_deleting_a_changed_game_makes_way_for_its_corrected_row(sk, home):
    second = bring(sk, SHEET)["added"][1]
    sk("edit 1 North=7 -f", second)
    assert "delete" in bring(sk, CORRECTED)["warnings"][0]["message"]
    sk("delete", second)
    bring(sk, CORRECTED)
    assert games(home) == games_of(CORRECTED)


def test_a_player_who_was_renamed_here(sk, home):
    bring(sk, SHEET)
    sk("rename North West --all")
    answer = bring(sk, SHEET, "--update")
    assert (counts(answer), codes(answer)) == ((0, 0, 0), [])
    # Once the sheet has the new name too, its games follow it again.
    assert codes(bring(sk, SHEET.replace("North", "West"))) == []
    bring(sk, CORRECTED.replace("North", "West"), "--update")
    shown = [
        (each["date"], sorted(each["totals"].items())) for each in sk("games --json").json["games"]
    ]
    assert shown == games_of(CORRECTED.replace("North", "West"))


def test_a_deleted_game_stays_deleted_unless_they_all_are(sk, home):
    first, *others = bring(sk, SHEET)["added"]
    sk("delete", first)
    answer = bring(sk, SHEET, "--update")
    assert (answer["added"], answer["already_there"], codes(answer)) == ([], 2, ["deleted-game"])
    for file in others:
        sk("delete", file)
    assert len(bring(sk, SHEET)["added"]) == 3


def test_a_lost_ledger_is_saved_again(sk, home):
    Path(bring(sk, SHEET)["added"][0]).unlink()
    bring(sk, SHEET)
    assert games(home) == games_of(SHEET)


def test_origins_survive_a_copy_of_the_folder_and_a_moved_ledger(sk, home, monkeypatch):
    second = Path(bring(sk, SHEET)["added"][1])
    copy = shutil.copytree(home, home.with_name("copy"), ignore=shutil.ignore_patterns(".*"))
    monkeypatch.setenv("SCOREKEEP_HOME", str(copy))
    (copy / "winter").mkdir()
    (copy / second.name).rename(copy / "winter" / "close-one.toml")
    assert counts(bring(sk, CORRECTED, "--update")) == (0, 1, 0)
    assert (games(copy), games(home)) == (games_of(CORRECTED), games_of(SHEET))


def test_a_new_rule_waits_for_an_update_and_then_stays(sk, home):
    sheet = "Date,North,South\n2026-01-08,1300,500\n2026-01-15,700,900\n"
    bring(sk, sheet, game="mille")
    assert codes(bring(sk, sheet, "--rule=stakes=1-3", game="mille")) == ["changed-row"] * 2
    assert [each.game.rules.house for each in ledgers(home)] == [{}, {}]
    bring(sk, sheet, "--rule=stakes=1-3", "--update", game="mille")
    bring(sk, sheet, "--rule=target=1500", "--update", game="mille")
    answer = bring(sk, sheet + "2026-01-22,1600,0\n", "--update", game="mille")
    assert counts(answer) == (1, 0, 0)
    assert [each.game.rules.house for each in ledgers(home)] == [
        {"stakes": "1-3", "target": 1500}
    ] * 3
    assert sk("stats --json").json["players"]["North"]["wins"] == 2


def test_a_corrected_game_keeps_its_moment(sk, home):
    bring(sk, SHEET)
    times = [each.time for each in ledgers(home)]
    bring(sk, CORRECTED, "--update")
    assert [each.time for each in ledgers(home)] == times


@pytest.mark.parametrize(
    ("old", "new", "warnings"),
    [
        ("", "", 0),
        ("01-15", "01-16", 1),
        ("400", "401", 1),
        ("North", "West", 3),
        ("2026-01-15,400,520,\n", "", 0),
    ],
)
def test_games_of_an_earlier_release_are_not_doubled_or_touched(sk, home, old, new, warnings):
    shutil.copytree(RELEASED, home, ignore=shutil.ignore_patterns("*.csv"))
    before = contents(home)
    sheet = (RELEASED / "season.csv").read_text().replace(old, new)
    answer = bring(sk, sheet + FOURTH, "--update")
    assert (counts(answer), codes(answer)) == ((1, 0, 0), ["changed-row"] * warnings)
    assert before.items() < contents(home).items()


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1, "sheets": {"a": {}}}', '{"format": 2}'])
def test_a_record_that_cannot_be_read_is_left_alone(sk, home, text):
    bring(sk, SHEET)
    (home / "seasons.json").write_text(text)
    (problem,) = bring(sk, CORRECTED, "--update", status=2)["problems"]
    assert "seasons.json" in problem["message"]
    assert (home / "seasons.json").read_text() == text


@pytest.mark.parametrize(
    "line",
    [
        "import",
        "import mille",
        "import mille s.csv --update",
        "import mille s.csv --undo",
        "import mille s.csv --same-season",
        "import mille s.csv --new-season",
        "import mille s.csv --season --same-season --new-season",
    ],
)
def test_options_that_do_not_go_together(sk, line):
    assert sk(f"{line} --json", status=2).codes == ["usage"]


@pytest.mark.parametrize("agrees", [True, False])
def test_an_update_is_asked_about_on_a_terminal(sk, home, monkeypatch, agrees):
    bring(sk, SHEET)
    questions = []

    def answer(_text, _warnings, question):
        questions.append(question)
        return agrees

    monkeypatch.setattr("scorekeep.cli.terminal.interactive", lambda: True)
    monkeypatch.setattr("scorekeep.cli.seasons.is_confirmed", answer)
    Path("season.csv").write_text(after := CORRECTED.replace(THIRD, FOURTH))
    sk("import militaire season.csv --season --update")
    assert questions == ["Save 1 new game, update 1 game and remove 1 game?"]
    assert games(home) == games_of(after if agrees else SHEET)
