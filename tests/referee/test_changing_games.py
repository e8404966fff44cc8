"""Rules that change in mid-game, and games that stop early or are deleted."""

from pathlib import Path

import pytest

from tests.examples import ROUND, SOUTH, TYPED


def test_a_lower_target_can_end_the_game(sk, mille):
    sk("round North=500 South=100")
    answer = sk("set target=500 --json").json
    assert (answer["winner"], answer["target"]) == ("North", 500)


def test_new_values_rewrite_the_stored_scores(sk, mille):
    sk(ROUND)
    assert "+ round 1: scores North=412 South=-35" in sk("set value.7=7 stakes=1-3").text
    assert sk("verify --json").json["totals"]["North"] == 400 + 2 * 3 * 2
    assert "North = 412" in mille.read_text()


def test_a_rule_that_would_make_a_round_illegal_is_refused(sk, mille):
    sk("round", "North: KKKK, 777, Q22, 55555", f"South: {SOUTH}")
    assert "round 1: North" in sk("set naturals=2", status=1).text


def test_a_fixed_deal_changes_no_earlier_dealer(sk, ledger):
    ledger.write_text(TYPED + "[[rounds]]\nscores = {North = 5, South = 5}\n", "utf-8")
    answer = sk("set deal=fixed --json").json
    assert [*(each["dealer"] for each in answer["rounds"]), answer["next_dealer"]] == [
        "North",
        "South",
        "South",
    ]


def test_ending_early_pays_the_leader_and_skunks_nobody(sk):
    sk("new mille North South --rule stakes=1-3")
    sk("round North=700 South=100")
    answer = sk("end --json").json
    assert (answer["winner"], answer["skunk"], answer["settlement"]["amount"]) == (
        "North",
        False,
        3 + 6,
    )
    assert sk("round North=5 South=5 --json", status=1).codes == ["game-over"]
    answer = sk("undo --json").json
    assert (answer["winner"], answer["next_dealer"]) == (None, "South")


def test_a_tie_has_no_winner(sk):
    sk("new mille North South --rule stakes=1-3")
    sk("round North=100 South=100")
    assert "North and South are tied, so nobody wins" in sk("end").text
    north = sk("stats --json").json["players"]["North"]
    assert (north["games"], north["wins"], north["net_stakes"]) == (1, 0, None)


def test_a_deleted_game_is_in_no_records_and_can_be_brought_back(sk):
    sk("new mille North South --date 2026-12-01")
    sk("round North=700 South=100")
    undo = sk("delete 12-01").out.splitlines()[-1].removeprefix("  scorekeep ")
    sk("new mille North South --date 2026-12-01")
    sk("round North=5 South=5")
    assert sk("stats --json").json["players"]["North"]["rounds"] == 1
    sk(undo)
    assert sk("stats --json").json["players"]["North"]["rounds"] == 2


def test_only_a_ledger_is_deleted(sk):
    Path("other.toml").write_text("[tool]\n")
    sk("delete other.toml", status=2)


@pytest.mark.parametrize(
    ("cards", "status"),
    [
        ("7S 7S 7H", 0),
        ("7S 7S 7H 7H", 0),
        ("77777", 1),
        ("7S 7S 7S", 1),
        ("7 JK JK", 1),
        ("4S 4S 5S", 1),
    ],
)
def test_two_packs(sk, cards, status):
    sk("check militaire --rule packs=2", cards, status=status)


@pytest.mark.parametrize(
    ("cards", "score"),
    [
        ("7S 7S 7H 7H 7D 7D KC", 30 + 30 + 30 - 10),
        ("4S 5S 6S 4S 5S 6S KC", 30),
        ("4S 4S 4H 4D 5S 6S KC", 15 + 15 + 10 + 30 - 10),
    ],
)
def test_the_best_layout_from_two_packs(sk, cards, score):
    assert sk("best militaire --rule packs=2 --json", cards).json["score"] == score


def test_a_turn_with_two_packs(sk):
    turn = "turn militaire --hand '7S 7S 2C 3D 9H JC KD' 'draw 7H' 'meld 7S 7S 7H' 'discard KD'"
    sk(turn, "--rule", "packs=2")
    sk(turn, status=1)


def test_a_days_games_count_in_the_order_that_they_were_started(sk):
    sk("new mille South North")
    sk("round North=1200 South=0")
    sk("new mille North South")
    sk("round North=0 South=1200")
    players = sk("stats --json").json["players"]
    assert (players["South"]["streak"], players["North"]["streak"]) == (1, 0)


def test_a_date_in_the_future_gets_a_warning(sk):
    answer = sk("new mille North South --date 2569-12-25 --json").json
    assert (answer["date"], answer["warnings"][0]["code"]) == ("2569-12-25", "future-date")


def test_a_deleted_game_can_come_back_even_after_its_path_is_reused(sk, mille):
    sk(ROUND)
    sk("delete", mille)
    sk("new militaire East West")
    back = sk("undo --json").json
    beside = str(mille.with_name("game-2.toml"))
    assert (back["file"], back["totals"]) == (beside, {"North": 400, "South": -35})
    assert sk("standings --json").json["totals"] == {"East": 0, "West": 0}
    assert sk("undo --json -f", beside).json["rounds"] == []
    assert sk("undo --json", status=1).codes == ["nothing-to-undo"]


@pytest.mark.parametrize("own", ['ended = "11pm"', 'seats = "by the window"'])
def test_a_key_of_the_owners_is_not_taken_over_by_format_2(sk, ledger, own):
    ledger.write_text(f"{own}\n{TYPED}", "utf-8")
    assert "Rename the key" in sk("end", status=2).text


def test_a_key_of_format_2_is_noticed_after_any_number_of_others(sk, ledger):
    others = "".join(f"own{number} = 1\n" for number in range(25))
    ledger.write_text(f'{others}ended = "11pm"\n{TYPED}', "utf-8")
    assert "Rename the key" in sk("end", status=2).text


@pytest.mark.parametrize(("key", "status"), [("Ended", 2), ("endde", 0)])
def test_of_the_unknown_keys_only_those_of_format_2_stand_in_its_way(sk, ledger, key, status):
    ledger.write_text(f"{key} = false\n{TYPED}", "utf-8")
    assert sk("standings --json").json["warnings"][0]["code"] == "unknown-key"
    sk("end", status=status)


@pytest.mark.parametrize("command", ["delete", "use", "standings", "export --format csv"])
@pytest.mark.parametrize("name", ["", " ", ".toml", " .TOML "])
def test_an_empty_name_is_not_taken_for_the_only_game(sk, command, name):
    sk("new mille North South")
    assert "name is empty" in sk(command, name, status=2).text
    assert len(sk("games --json").json["games"]) == 1


@pytest.mark.parametrize("content", [b"", b'game = "mille"\nplayers = ["Nor', b"\xff\x00\x01"])
def test_a_broken_ledger_can_be_deleted_and_brought_back(sk, home, content):
    home.mkdir()
    (broken := home / "broken.toml").write_bytes(content)
    undo = sk("delete broken").out.splitlines()[-1].removeprefix("  scorekeep ")
    assert not broken.exists()
    assert "Undone: deleting the game." in sk(undo).text
    assert broken.read_bytes() == content


@pytest.mark.parametrize("stakes", ["$1-$3", "£1-£3", "1€-3€", "$1-3"])
def test_stakes_with_a_currency_sign(sk, ledger, stakes):
    sk("new mille North South --rule target=100 --rule", f"stakes={stakes}")
    sk("new mille North South --rule target=100 --rule stakes=1-3 -f plain.toml")
    signed, plain = (
        sk(f"round North=100 South=70 --json -f {name}").json for name in (ledger, "plain.toml")
    )
    assert signed["settlement"] == plain["settlement"]
    assert signed["settlement"]["amount"] == 3  # South is skunked


def test_the_command_that_games_offers_lists_the_faults(sk, home):
    sk("new mille North South")
    (home / "an empty.toml").touch()
    command = (
        sk("games", status=2).out.partition("To list them:\n    scorekeep ")[2].splitlines()[0]
    )
    assert "1 ledger checked, 1 with faults." in sk(command, status=2).text


def test_a_refused_rename_says_that_nothing_was_done(sk):
    sk("new mille North South")
    assert "Nothing was recorded." in sk("rename West Zoë --all", status=2).text


def test_a_rename_everywhere_rewrites_no_ledger(sk, home):
    sk("new mille North South")
    sk(ROUND)
    (home / "broken.toml").write_text('players = ["North"')
    before = {path: path.read_bytes() for path in home.glob("*.toml")}
    sk("rename North Zoë --all")
    assert {path: path.read_bytes() for path in before} == before
    assert sk("round Zoë=5 South=0 --json").json["totals"] == {"Zoë": 405, "South": -35}


def test_a_mark_is_quoted_as_it_was_typed(sk, mille):
    assert '"50" is not a mark' in sk("round North=5 South=0 --mark North=50", status=2).text
