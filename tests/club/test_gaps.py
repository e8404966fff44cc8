"""The door, the final, paper tables and the reasons that a draw gives."""

import time
from pathlib import Path

import pytest

from scorekeep import GameFile, Refusal


def codes(answer):
    return [warning["code"] for warning in answer.json["warnings"]]


@pytest.fixture
def final(sk):
    sk("tables militaire North East South --start")
    sk("round North=510 East=200 South=90")
    assert "The final: " in sk("tables militaire --final --start").text


def test_nobody_joins_the_final_but_a_finalist_comes_back(sk, club, final):
    assert sk("join Red --json", status=1).codes == ["final"]
    assert "Red" not in club.look().present
    sk("leave East")
    assert "East" in sk("join East --json").json["seated"]
    night = club.look()
    assert night.title_of(night.tables[1]) == "The final"


def test_nobody_joins_a_final_on_a_later_day(sk, final, later):
    later(30)
    assert sk("join Red --json", status=1).codes == ["final"]


def test_a_comma_parts_two_names_unless_they_are_one_players(sk, win):
    win("Red,Blue", "West")
    answer = sk("night --in North,South --in Red,Blue --json")
    assert answer.json["present"] == ["North", "South", "Red,Blue"]
    assert sk("night --out 'North, South' --json").json["present"] == ["Red,Blue"]


def test_someone_who_is_here_already_is_said_to_be(sk):
    assert codes(sk("night --in North --json")) == []
    assert "North is here already." in sk("night --in north").text


def test_a_latecomer_waits_at_the_door_until_they_are_checked_in(sk, club):
    club.check(arriving=["North"])
    for name in ("South", "south", "Suoth", "North"):
        club.knock(name)
    assert (club.look().at_the_door, club.look().present) == (["South", "Suoth"], ["North"])
    club.turn_away("Suoth")
    assert "Waiting to be checked in: South." in sk("night").text
    club.check(arriving=["South"])
    club.check(leaving=["South"])
    assert club.look().at_the_door == []


def test_checking_out_in_mid_game_offers_to_leave_the_table(sk, club):
    sk("tables militaire North East South --start")
    assert "scorekeep leave East" in sk("night --out East").text
    club.send_home("South")
    assert set(sk("standings --json").json["seated"]) == {"North", "East"}
    assert "scorekeep end" in sk("night --out North").text


@pytest.mark.parametrize(
    "before", [[], ["round North=40 East=0 South=15", "join West --points 20"]]
)
def test_a_paper_tables_totals_count_for_the_night_but_as_no_round(sk, before):
    file = GameFile(
        sk("tables militaire North East South --start --json").json["tables"][0]["file"]
    )
    for line in before:
        sk(line)
    totals = {"North": 480, "East": 300, "South": 120} | ({"West": 90} if before else {})
    was = file.ledger()
    assert file.give_totals(totals).standings.totals == totals
    rows = sk("night --json").json["standings"]
    assert (rows[0]["name"], rows[0]["wins"], rows[0]["average_round"]) == ("North", 1, None)
    assert sk("stats --on tonight --json").json["ledgers"] == 1
    assert file.undo().after == was
    with pytest.raises(Refusal, match="no total for"):
        file.give_totals({"North": 500})


def test_a_draw_says_who_is_still_playing_and_why_someone_sits_out(sk, win):
    sk("night --in North,South,East,West,Red")
    win("North", "South")
    sk("new mille South East")
    text = sk("tables mille").text
    assert "North sits out: nobody has played more games tonight." in text
    assert "Left out, since they are still playing: South and East." in text


def test_someone_who_joined_a_table_and_finished_is_not_sitting_out(sk, club):
    sk("tables militaire North East South --size 2 --start")
    (name,) = club.look().sitting_out
    sk("join", name)
    sk("end")
    assert club.look().sitting_out == []


def test_a_reopened_game_says_which_it_was(sk, club):
    first = Path(sk("tables mille North South --start --json").json["tables"][0]["file"])
    sk("round North=1200 South=0")
    sk("tables mille --start")
    sk("edit 1 North=500 --file", first)
    assert "Table 2 (table 1's earlier game, reopened)" in sk("night").text


def test_two_nights_of_one_date_are_both_shown(sk, home):
    entries = [("a", "01:00", "North"), ("b", "20:00", "South")]
    home.mkdir()
    entry = '[[attendance]]\nnight = "{}"\ntime = 2026-03-06 {}:00\narrived = ["{}"]\n'
    (home / "nights.toml").write_text("".join(entry.format(*each) for each in entries))
    answer = sk("night --on 2026-03-06 --json").json
    assert (answer["earlier"][0]["present"], answer["present"]) == (["North"], ["South"])
    assert sk("night --on 2026-03-06").text.count("Club night") == 2


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs tzset")
@pytest.mark.parametrize("zone", ["UTC-11", "UTC+11"])
def test_a_change_of_time_zone_does_not_end_a_night(sk, win, monkeypatch, zone):
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", "UTC")
            time.tzset()
            night = sk("night --in North,South --json").json["id"]
            win("North", "South")
            sk("new mille Red Blue")
            patch.setenv("TZ", zone)
            time.tzset()
            assert sk("night --json").json["id"] == night
            assert sk("stats --on tonight --json").json["ledgers"] == 1
            assert "still playing" in sk("tables mille Red Blue").text
    finally:
        time.tzset()


def test_a_game_copied_in_from_paper_is_not_tonights(sk):
    sk("new mille North South --date 2026-03-06")
    sk("round North=1200 South=0")
    assert sk("stats --on tonight --json").json["ledgers"] == 0


def left(sk, *options):
    return [(each["payer"], each["left"]) for each in sk("night --json", *options).json["payments"]]


@pytest.fixture
def last_week(sk, win, later):
    """South owes North 9 for a night. Gives the options that show it."""
    sk("night --in North,South")
    win("North", "South")
    later(7 * 24)
    return "--on", sk("games --json").json["games"][0]["date"]


def test_a_nights_debt_that_is_paid_later_shows_as_paid(sk, win, last_week):
    sk("paid South North 4")
    assert left(sk, *last_week) == [("South", 5)]
    win("North", "South")
    sk("paid South North 5")
    assert left(sk, *last_week) == [("South", 0)]


def test_so_does_one_that_was_netted_and_paid_to_someone_else(sk, win, last_week):
    win("East", "North")
    assert left(sk, *last_week) == [("South", 9)]
    sk("paid South East")
    assert left(sk, *last_week) == [("South", 0)]


def test_paying_last_weeks_debt_at_the_door_does_not_pay_tonights(sk, win, last_week):
    sk("night --in North,South")
    sk("paid South North")
    win("North", "South")
    assert (left(sk), left(sk, *last_week)) == ([("South", 9)], [("South", 0)])


def test_paying_tonights_debt_does_not_pay_last_weeks(sk, win, last_week):
    sk("night --in North,South")
    win("North", "South")
    sk("paid South North")
    assert (left(sk), left(sk, *last_week)) == ([("South", 0)], [("South", 9)])


def test_play_takes_a_payment_and_a_new_name_at_the_offer_of_a_rematch(sk):
    sk("new mille North Suoth --rule stakes=1-3")
    lines = ["points", "1200", "600", "rename Suoth South --all", "paid South North 4", "y", ""]
    assert "South owes North 5." in sk("play", stdin="\n".join(lines) + "\npaid s n\n").text
    assert sk("standings --json").json["players"] == ["North", "South"]
    assert sk("paid --json").json["owed"] == []


@pytest.mark.parametrize("scope", ["", " --all"])
def test_a_renaming_in_mid_round_keeps_the_cards(sk, scope):
    sk("new mille North Suoth")
    sk("play", stdin=f"Suoth: 999 / 3 4 5 6 7 8 10 K A 3 4 5\nrename Suoth South{scope}\n=100\n")
    assert sk("standings --json").json["totals"] == {"North": 100, "South": 15 - 80}
