"""The payments, nights, seasons and imports that a release recorded."""

from pathlib import Path

import pytest

from tests.upgrades.folders import (
    FOURTH,
    FROM_PAPER,
    GAMES,
    RELEASES,
    SEASON,
    TABLE_1,
    TABLE_2,
    THIRD,
    UPDATED_SEASON,
    WINS,
    games,
    owed,
    payments,
    season,
    since,
)

pytestmark = pytest.mark.usefixtures("folder")

NIGHT = "night --on 2025-03-21 --json"
DATED, UNDATED = "import militaire season.csv --season", "import mille wins.csv --season"
# At stakes of 1-3, a loser pays 3 for the game and 1 for each 100 points.
EAST_LOST, RED_LOST, GREEN_LOST = 3 + 6, 3 + 4, 3 + 5


def without(all_games, *names):
    return {name: totals for name, totals in all_games.items() if name not in names}


def correct(sheet, old, new):
    text = Path(sheet).read_text("utf-8")
    assert old in text
    Path(sheet).write_text(text.replace(old, new, 1), "utf-8")


@pytest.mark.parametrize("release", RELEASES[:3])
def test_a_game_from_before_payments_were_kept_can_be_paid(sk):
    assert owed(sk) == [("East", "North", EAST_LOST)]
    sk("paid East North")
    assert owed(sk) == []


def test_payments_count_unless_they_were_undone(sk):
    paid = payments(sk("paid --json").json["paid"])
    assert paid == [("Red", "Grey", RED_LOST), ("East", "North", 4)]
    assert owed(sk) == [("East", "North", EAST_LOST - 4), ("Green", "Blue", GREEN_LOST)]


def test_payments_are_undone_latest_first(sk):
    undone = [sk("paid --undo --json").json["undone"] for _ in range(2)]
    assert payments(undone) == [("Red", "Grey", RED_LOST), ("East", "North", 4)]
    assert [amount for _, _, amount in owed(sk)] == [EAST_LOST, GREEN_LOST, RED_LOST]
    assert [each["paid"] for each in sk(NIGHT).json["payments"]] == [False, False]


def test_the_rest_can_be_paid(sk):
    sk("paid East North")
    sk("paid Green Blue")
    assert owed(sk) == []


def test_a_night_has_only_the_draw_that_was_played(sk):
    night = sk(NIGHT).json
    (draw,) = night["draws"]
    assert (night["present"], draw["sitting_out"]) == (["Red", "Blue", "Green", "Grey"], ["Gold"])
    assert [(table["number"], table["winner"], table["totals"]) for table in draw["tables"]] == [
        (1, "Grey", GAMES[FOURTH][TABLE_1]),
        (2, "Blue", GAMES[FOURTH][TABLE_2]),
    ]
    assert [each["name"] for each in night["standings"]] == ["Grey", "Blue", "Red", "Green"]
    assert (night["other_games"], night["warnings"]) == ([], [])


def test_a_night_knows_what_was_paid_for_it(sk):
    listed = sk(NIGHT).json["payments"]
    assert {each["payer"]: (each["payee"], each["amount"], each["left"]) for each in listed} == {
        "Red": ("Grey", RED_LOST, 0),
        "Green": ("Blue", GREEN_LOST, GREEN_LOST),
    }


def test_a_night_follows_a_correction_and_its_undo(sk, folder):
    def second_table():
        return sk(NIGHT).json["draws"][0]["tables"][1]["totals"]

    path = folder / f"{TABLE_2}.toml"
    sk("edit 1 Green=950 --file", path)
    assert second_table() == {"Blue": 1250, "Green": 950}
    sk("undo --file", path)
    assert second_table() == {"Blue": 1250, "Green": 750}


def test_a_new_night_leaves_the_old_one_whole(sk):
    before = sk(NIGHT).json
    sk("tables mille Red Blue --start")
    assert sk(NIGHT).json == before


@pytest.mark.parametrize("release", since(THIRD))
@pytest.mark.parametrize("option", ["", "--update"])
@pytest.mark.parametrize(("line", "rows"), [(DATED, 4), (UNDATED, 3)], ids=["dated", "undated"])
def test_importing_a_season_again_adds_nothing(sk, release, line, rows, option):
    answer = sk(f"{line} {option} --json").json
    assert (answer["added"], answer["already_there"]) == ([], rows)
    assert (answer["changed_rows"], answer["removed_rows"]) == ([], [])
    assert games(sk) == GAMES[release]


@pytest.mark.parametrize("release", since(THIRD))
def test_one_more_equal_row_is_one_more_game(sk, release):
    correct("wins.csv", "1,0\n", "1,0\n1,0\n")
    sk(UNDATED)
    assert list(without(games(sk), *GAMES[release]).values()) == [{"North": 1, "South": 0}]


def test_an_update_removes_one_of_three_equal_rows(sk):
    correct("wins.csv", "1,0\n", "")
    sk(UNDATED, "--update", "--same-season")
    (gone,) = without(GAMES[FOURTH], *games(sk))
    assert gone in WINS


def test_an_update_corrects_removes_and_adds_and_is_taken_back(sk):
    correct("season.csv", "400,525,130", "400,525,135")
    correct("season.csv", "2025-01-29,530,90,60\n", "2025-02-12,75,20,540\n")
    sk(DATED, "--update")
    assert games(sk) == without(GAMES[FOURTH], *UPDATED_SEASON) | season(
        ("01-08", 510, 320, 275),
        ("01-15", 400, 525, 135),
        ("02-05", 45, 515, 380),
        ("02-12", 75, 20, 540),
    )
    sk("import --undo")
    assert games(sk) == GAMES[FOURTH]


def test_imports_are_taken_back_one_by_one(sk):
    others = without(GAMES[FOURTH], *UPDATED_SEASON)
    for sheet, left in [
        ("season.csv", others | SEASON),
        ("wins.csv", without(others, *WINS) | SEASON),
        ("season.csv", without(others, *WINS)),
        ("paper.csv", without(others, *WINS, FROM_PAPER)),
    ]:
        assert sk("import --undo --json").json["sheet"] == sheet
        assert games(sk) == left
    sk("import --undo", status=1)


def test_an_update_that_was_taken_back_can_be_made_again(sk):
    sk("import --undo")
    sk(DATED, "--update")
    assert games(sk) == GAMES[FOURTH]


def test_an_old_import_is_taken_back_after_a_new_one(sk):
    correct("season.csv", "400,525,130", "400,525,135")
    sk(DATED, "--update")
    sk("import --undo")
    sk("import --undo")
    assert games(sk) == without(GAMES[FOURTH], *UPDATED_SEASON) | SEASON


def test_an_import_is_taken_back_once_a_later_change_is_undone(sk, folder):
    path = folder / "2025-02-05-militaire-north-east-south.toml"
    sk("rename South West --file", path)
    sk("import --undo", status=1)
    sk("undo --file", path)
    sk("import --undo")
    assert games(sk) == without(GAMES[FOURTH], *UPDATED_SEASON) | SEASON
