import tomllib
from pathlib import Path

import pytest

from tests.examples import NORTH, ROUND, SOUTH, TYPED, WILD_NORTH, totals, without_identity


def test_undoing_the_winning_round_reopens_the_game(sk, mille):
    for _ in range(3):
        sk(ROUND)
    text = sk("undo").text
    for words in (
        "Undone: adding round 3.",
        "- North: K K K K, 7 7 7",
        "The game is open again.",
        "North 800",
    ):
        assert words in text
    assert sk("standings --json").json["winner"] is None
    assert sk("redo --json").json["winner"] == "North"


def test_undo_stops_at_the_start_and_redo_at_the_end(sk, mille):
    assert sk("undo --json", status=1).codes == ["nothing-to-undo"]
    sk(ROUND)
    sk("undo")
    sk("redo")
    assert totals(sk) == [400, -35]
    assert sk("redo --json", status=1).codes == ["nothing-to-redo"]


def test_a_round_that_was_undone_and_played_over_can_still_be_found(sk, mille):
    sk(ROUND)
    sk("undo")
    sk("round North=1 South=2")
    history = Path(sk("redo", status=1).err.split(" is in ")[1].strip())
    assert "QS Q Q" in history.read_text()


@pytest.mark.parametrize("command", ["undo", "redo"])
def test_a_change_made_in_an_editor_is_never_wiped_out(sk, mille, command):
    sk(ROUND)
    sk(ROUND)
    sk("undo")
    mille.write_text(mille.read_text() + "# mine\n")
    assert sk(command, "--json", status=1).codes == ["changed-outside"]
    sk(ROUND)
    sk("undo")
    assert mille.read_text().endswith("# mine\n")
    sk("undo", status=1)


def test_a_new_game_does_not_take_on_an_old_ones_history(sk, mille):
    sk(ROUND)
    mille.unlink()
    sk("new mille North South")
    sk("redo", status=1)


def test_edit_replaces_what_it_names_and_keeps_the_rest(sk, mille):
    sk(ROUND, "--note", "kept")
    sk("round North=10 South=20 --adjust South=5")
    text = sk(f"edit 1 {WILD_NORTH}").text
    assert "- North: K K K K, 7 7 7," in text
    assert "+ North: K K K K, 7 7 2," in text
    assert totals(sk) == [225, -10]
    assert sk("show 1 --json").json["note"] == "kept"
    sk("edit 2 North=0 --adjust South=0 --dealer North")
    assert totals(sk) == [215, -15]
    assert sk("standings --json").json["next_dealer"] == "South"
    assert "adjust" not in mille.read_text()


def test_a_correction_is_refereed(sk, mille):
    sk(ROUND)
    sk("edit 1 North: KKKK, 778, QS Q Q, 55555", status=1)
    sk("edit 1 --stalled", status=1)
    assert "The last is round 1" in sk("edit 2 North=1", status=2).text
    sk("remove 0", status=2)


def test_a_stalled_round_can_be_unstalled(sk, militaire):
    sk("round East: 456S --stalled")
    assert "--no-stalled" in sk("edit 1 East: 456S, 9999", status=1).text
    sk("edit 1 East: 456S, 9999 --no-stalled")
    assert totals(sk) == [0, 85, 0]


def test_cards_become_points_and_back(sk, mille):
    sk(ROUND)
    sk("edit 1 North=5")
    assert totals(sk) == [5, -35]
    sk("edit 1 South=6")
    assert totals(sk) == [5, 6]
    sk("edit 1", f"North: {NORTH}")
    assert totals(sk) == [400, 6]
    assert sk("edit 1 --json", f"South: {SOUTH}").json["rounds"][0]["checked"]
    assert totals(sk) == [400, -35]


def test_cards_for_one_player_do_not_wipe_out_anothers_points(sk, militaire):
    sk("round North=60 East=30 South=0")
    sk("edit 1 North: 4567S, 999")
    assert totals(sk) == [85, 30, 0]


@pytest.mark.parametrize(
    ("fault", "correction", "expected"),
    [
        ("scores = {North = 1, Sooth = 2}", "North=1 South=2", [1, 2]),
        ("[rounds.scores]\nNorth = 'x' # eh\nSouth = 2", "North=1 South=2", [1, 2]),
        ("dealer = 'Nobody'\nscores = {North = 1, South = 2}", "--dealer South", [1, 2]),
        ("cards.Nort = 'KKK'", ROUND.removeprefix("round"), [400, -35]),
    ],
)
def test_edit_fixes_a_part_that_could_not_be_read(sk, mille, fault, correction, expected):
    mille.write_text(f"{mille.read_text()}[[rounds]]\n{fault}\n")
    assert "Fix it in an editor" in sk("edit 1 --misdeal", status=2).text
    sk(f"edit 1 {correction}")
    assert totals(sk) == expected


def test_a_correction_can_end_the_game_sooner(sk, mille):
    sk("round North=10 South=20")
    sk(ROUND)
    assert "Not counted: 1 round" in sk("edit 1 South=1200").text
    answer = sk("verify --json").json
    assert (answer["winner"], len(answer["rounds"]), answer["totals"]["North"]) == ("South", 1, 10)
    assert "2 not counted" in sk("standings").out
    assert "Not counted" in sk("show 2").out


def test_removing_a_round_changes_no_other_and_can_be_undone(sk, ledger):
    ledger.write_text(TYPED + "\n[[rounds]]\nscores = {North = 10, South = 20}\n", "utf-8")
    assert sk("remove 1 --json").json["rounds"][0]["dealer"] == "South"
    sk("undo")
    assert totals(sk) == [410, -15]


@pytest.mark.parametrize("fault", ["778", "7y7"])
def test_edit_and_remove_work_while_another_round_is_at_fault(sk, ledger, fault):
    bad = TYPED[TYPED.index("[[rounds]]") :].replace("777", fault)
    ledger.write_text(TYPED + bad * 3 + "[rounds.bonus]\n", "utf-8")
    assert "no totals" in sk(f"edit 1 {WILD_NORTH}").text
    sk("edit 2", f"North: {NORTH}")
    sk("edit 4", f"North: {NORTH}", status=2)
    sk("remove 3")
    sk("remove 3")
    assert totals(sk) == [615, -70]


def test_rename(sk, mille):
    sk(ROUND, "--adjust", "South=-1", "--dealer", "South", "--note", "South")
    assert sk("rename sou Zoë --json").json["totals"] == {"North": 400, "Zoë": -36}
    assert mille.read_text("utf-8").count("South") == 1
    sk("rename Zoë NORTH", status=2)
    sk("rename West East", status=2)
    assert list(sk("rename North NORTH --json").json["totals"]) == ["NORTH", "Zoë"]


OWNED = """\
# top
game    = "mille"   # the game
players = [
  "North",  # by the window
  'South',
]
place = "North"

[[rounds]]  # first
table = 4
  [rounds.cards]   # as laid
  # North went out
  north = "kkkk, 777, q♠ q q, 55555"   # lucky
  SOUTH   = "999, A A 2 / J♦ 3 3 4 6 8 8 10 K"

  [rounds.extra]
  South = "made tea"

[extra]  # mine
poem = '''
[[rounds]]
# not a comment
'''

# second
[[rounds]]
scores.North = 10  # roughly
scores.South = 20

# the end
"""


@pytest.mark.parametrize(
    ("command", "changes"),
    [
        ("edit 2 South=25", {"South = 20": "South = 25"}),
        ("edit 2 North=15", {"North = 10": "North = 15"}),
        (
            "rename South West",
            {"'South'": '"West"', "SOUTH ": "West ", "scores.South": "scores.West"},
        ),
        (
            "rename North 'Big N'",
            {'"North",': '"Big N",', "north =": '"Big N" =', "scores.North": 'scores."Big N"'},
        ),
        (
            "remove 2",
            {
                "[[rounds]]\nscores.North = 10  # roughly\nscores.South = 20": (
                    "# From lines that were removed:\n# roughly"
                )
            },
        ),
        (
            f"edit 1 {WILD_NORTH}",
            {
                "kkkk, 777, q♠ q q, 55555": "K K K K, 7 7 2, QS Q Q, 5 5 5 5 5",
                '"made tea"\n': '"made tea"\n\n[rounds.scores]\nNorth = 215\nSouth = -35\n',
            },
        ),
        (
            "round N=1 S=2",
            {
                "# the end\n": '# the end\n\n[[rounds]]\ndealer = "North"\n\n'
                "[rounds.scores]\nNorth = 1\nSouth = 2\n"
            },
        ),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_nothing_but_the_change_itself_is_touched(sk, ledger, newline, command, changes):
    ledger.write_text(OWNED, "utf-8", newline=newline)
    sk(command)
    expected = OWNED.replace("# top\n", "# top\nformat = 4\n")
    for old, new in changes.items():
        expected = expected.replace(old, new)
    assert without_identity(ledger) == expected
    assert ledger.read_bytes().decode() == ledger.read_text("utf-8").replace("\n", newline)


def test_comments_and_keys_survive_one_change_after_another(sk, ledger):
    ledger.write_text(TYPED, "utf-8")
    for command in (ROUND, f"edit 2 {WILD_NORTH}", "rename South West"):
        sk(command)
    assert totals(sk) == [615, -70]
    assert all(
        kept in ledger.read_text("utf-8")
        for kept in ("# On the train", "snow", "# over in minutes")
    )


def test_a_removed_round_leaves_no_trace_in_an_ordinary_ledger(sk, mille):
    sk(ROUND)
    before = without_identity(mille)
    sk("round North=1 South=2")
    sk("remove 2")
    assert without_identity(mille) == before


def test_a_round_with_another_table_in_its_midst(sk, ledger):
    ledger.write_text(TYPED + "[extra]\nx = 1\n[rounds.adjust]\nNorth = 5\n", "utf-8")
    sk(f"edit 1 {WILD_NORTH}")
    assert totals(sk) == [220, -35]
    sk("remove 1")
    assert tomllib.loads(ledger.read_text("utf-8"))["extra"] == {"x": 1}


def test_only_toml_1_0_is_written(sk, mille):
    note = 'a\x1bb\x7f"\\\n\t☃'
    sk(ROUND)
    sk("edit 1 --note", note)
    sk(ROUND, "--note", note)
    assert [round_["note"] for round_ in tomllib.loads(mille.read_text("utf-8"))["rounds"]] == [
        note
    ] * 2


def test_games_and_use(sk, home):
    assert "No game is under way" in sk("standings", status=2).text
    assert "No games yet" in sk("games").out
    for game in ("mille North South", "mille North South", "militaire East West"):
        sk(f"new {game} --date 2026-01-02")
    listing = sk("games --json").json["games"]
    assert [(game["name"], game["current"]) for game in listing] == [
        ("2026-01-02-militaire-east-west", True),
        ("2026-01-02-mille-north-south", False),
        ("2026-01-02-mille-north-south-2", False),
    ]
    assert "could be" in sk("use north", status=2).text
    sk("use nowhere", status=2)
    assert "no such file" in sk("standings east-west.toml", status=2).text
    sk("use 2026-01-02-mille-north-south")
    sk(ROUND)
    assert sk("use south-2 --json").json["rounds"] == []
    sk("use", home / "2026-01-02-mille-north-south.toml")
    assert totals(sk) == [400, -35]
    (home / "2026-01-02-mille-north-south.toml").unlink()
    assert "is gone" in sk("standings", status=2).text


def test_a_change_that_would_not_read_back_is_not_written(sk, mille, monkeypatch):
    sk(ROUND)
    monkeypatch.setattr("scorekeep.storage.editor.with_player_renamed", lambda text, old, new: text)
    assert sk("rename North West --json", status=2).codes == ["awkward-layout"]


MISDEALT = f"round 'North: {NORTH}' 'South: 555 / QS' --misdeal"  # South has 4 of 15 cards


@pytest.mark.parametrize(
    ("correction", "is_misdeal"),
    [
        ([f"South: {SOUTH}"], False),
        (["South=-35"], False),
        ([f"South: {SOUTH}", "--misdeal"], True),
        (["South: 666 / QS"], True),
        ([WILD_NORTH.strip('"')], True),
        (["--note", "late"], True),
    ],
)
def test_a_misdeal_that_is_put_right_loses_its_mark(sk, mille, correction, is_misdeal):
    sk(MISDEALT)
    assert sk("edit 1 --json", *correction).json["rounds"][0]["misdeal"] == is_misdeal
    assert ("misdeal" in mille.read_text()) == is_misdeal


def test_a_misdeal_that_is_put_right_at_the_questions_loses_its_mark(sk, mille):
    sk(MISDEALT)
    sk("play", stdin=f"edit 1\n{NORTH}\n\n{SOUTH}\n")
    (round_,) = sk("standings --json").json["rounds"]
    assert (round_["scores"], round_["misdeal"]) == ({"North": 400, "South": -35}, False)


def test_a_misdeal_given_as_points_keeps_its_mark_until_an_entry_changes(sk, mille):
    sk("round North=400 South=-35 --misdeal")
    assert sk("edit 1 North=400 --note late --json").json["rounds"][0]["misdeal"]
