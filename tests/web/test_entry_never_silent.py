"""Cards are never dropped, or passed over, without a word."""

import shutil

import pytest
from playwright.sync_api import expect

from scorekeep.entry.tapping import TAPPERS
from tests.web.games_folder import folder
from tests.web.steps import CONTRACT, hand_in, scores, sees_in, sees_round
from tests.web.test_evening_requests import THREE, at_home, game


def entries(page):
    seats = page.game()["round"]["seats"]
    return {seat["name"]: seat["taps"]["points"] for seat in seats if seat["versions"]}


def open_saved_round(phone, number):
    phone.press("Scores")
    phone.page.get_by_role("button", name=f"Round {number}").click()
    expect(phone.button("Remove the round")).to_be_visible()


def test_undo_from_a_saved_round_leaves_the_other_rounds_alone():
    game("militaire", THREE, (15, 0, 0), (20, 0, 0))
    page = at_home()
    first = page.saved(1)["round"]["id"]
    assert page.refusal("undo", round=first, undo=page.game()["undo"]["token"]) == "undo-gone"
    page.enter("North", points="25")
    assert page.refusal("undo", round=first, undo=page.game()["undo"]["token"]) == "undo-gone"
    assert entries(page) == {"North": 25}
    assert page.totals() == [35, 0, 0]


def test_undoing_a_save_keeps_a_correction_that_was_handed_in():
    game("militaire", THREE, (15, 0, 0))
    page = at_home()
    page.enter("East", points="30", round=page.saved(1)["round"]["id"], replaces=["saved"])
    page.undo()
    assert entries(page) == {"North": 15, "East": 30, "South": 0}


def test_a_saved_rounds_screen_offers_undo_only_for_that_round(sk, pair, serve, phone):
    sk("round North=15 East=5")
    north = phone(serve("--entry").entry_url)
    hand_in(north, "North", "8 8 8")
    open_saved_round(north, 1)
    expect(north.button("Undo")).to_have_count(0)
    north.press("Swap two entries")
    north.sees("were swapped")
    north.press("Undo")
    north.sees("Undone: swapping")
    north.press("Back")
    expect(north.button("Undo")).to_have_count(0)
    north.press("Back")
    sees_in(north, "North", "8 8 8")
    assert scores(sk) == [{"North": 15, "East": 5}]


def test_cards_tapped_offline_are_named_after_a_reload(sk, pair, serve, phone, tab):
    url = serve("--entry").entry_url
    east = tab(url)
    sees_round(east, 1)
    east.page.context.set_offline(True)
    east.tap("North", "Points 1 5 Back")
    east.tap("East", "J J J Hand 4")
    context = east.page.context
    east.page.close()
    sk("round North=20 East=5")
    context.set_offline(False)
    east = tab(url)
    for _ in range(2):
        east.sees("Round 1 was saved without the cards tapped here for North: 15 points.")
        east.sees("for East: J J J, and 4 in hand. To correct the round, open it under Scores.")
        east.page.reload()
    for left in (1, 0):
        east.button("OK").first.click()
        expect(east.button("OK")).to_have_count(left)


def test_a_waiting_correction_outlasts_an_entry_for_another_round(sk, pair, serve, phone):
    sk("round North=15 East=5")
    north = phone(serve("--entry").entry_url)
    open_saved_round(north, 1)
    north.enter("East", "0")
    sees_in(north, "East", "50 points")
    north.page.context.set_offline(True)
    north.press("Save round", "Back", "Back")
    north.tap("North", "8 8 8 Done")
    north.page.context.set_offline(False)
    sees_in(north, "North", "8 8 8")
    assert scores(sk) == [{"North": 15, "East": 50}]


def test_an_entry_stays_with_a_player_whose_new_name_is_brought(sk, tmp_path):
    file = game("militaire", THREE, (15, 0, 0))
    page = at_home()
    page.enter("North", points="25")
    elsewhere = tmp_path / "elsewhere.toml"
    shutil.copy(file.path, elsewhere)
    sk("rename North Polar --file", elsewhere)
    sk("bring", elsewhere)
    assert entries(page) == {"Polar": 25}
    page.enter("East", points="5")
    sk("join North")
    assert entries(page) == {"Polar": 25, "East": 5}


def test_entries_stay_with_players_who_are_renamed_in_an_editor():
    file = game("militaire", THREE, (15, 0, 0))
    page = at_home()
    page.enter("North", points="25")
    page.enter("South", points="5")
    text = file.path.read_text("utf-8")
    file.path.write_text(text.replace("North", "Polar").replace("South", "Austral"), "utf-8")
    assert entries(page) == {"Polar": 25, "Austral": 5}


def test_a_latecomer_does_not_get_the_entry_of_one_who_was_undone(sk):
    game("militaire", THREE, (15, 0, 0))
    sk("join West")
    page = at_home()
    page.enter("West", points="25")
    sk("undo")
    sk("join Polar")
    assert entries(page) == {}


def test_ending_a_game_mentions_its_open_entries(sk, pair, serve, phone):
    sk("round North=15 East=5")
    north = phone(serve("--entry").entry_url)
    hand_in(north, "North", "8 8 8")
    north.tap("East", "J J Back")
    north.press("Games", "End game")
    north.sees("Round 2 is not saved, so the cards entered for North and East will not count.")
    north.press("Yes, end the game")
    north.sees("round 2's entries for North do not count")
    north.sees("without the cards tapped here for East: J J.")


def test_save_round_asks_before_it_passes_over_a_player_who_is_tapping(sk, pair, serve, phone):
    url = serve("--entry").entry_url
    north, east = phone(url), phone(url)
    hand_in(north, "North", CONTRACT)
    east.tap("East", "J J")
    expect(north.seat("East")).to_contain_text("entering…")
    east.press("Back")
    expect(north.seat("East")).to_contain_text("waiting")
    east.tap("East", "J")
    expect(north.seat("East")).to_contain_text("entering…")
    north.press("Save round")
    north.sees("East is still entering.")
    north.press("Wait", "Save round")
    north.sees("East is still entering.")
    assert scores(sk) == []
    north.press("Save without waiting")
    east.sees("Round 1 was saved without the cards tapped here for East: J J J.")
    assert scores(sk) == [{"North": 60, "East": 0}]


@pytest.fixture
def clock(monkeypatch):
    seconds = [0]
    monkeypatch.setattr(TAPPERS, "clock", lambda: seconds[0])
    yield seconds
    TAPPERS.forget("east's")


def test_tapping_writes_nothing_and_lapses_by_itself(clock):
    def files():
        # Any reading may bring the index up to date, once a new file has been still for a while.
        paths = (path for path in folder().path.rglob("*") if path.name != "index")
        return {path: path.stat().st_mtime_ns for path in paths if path.is_file()}

    game("militaire", THREE)
    page = at_home()
    for player in THREE:
        page.enter(player, points="15")
    before = files()
    for clock[0] in (0, 10):
        page.do("tapping", player="East", phone="east's")
    assert files() == before
    clock[0] = 24
    assert page.refusal("save", seen=page.seen()) == "still-entering"
    clock[0] = 26
    assert page.game()["tappers"] == []
    page.do("save", seen=page.seen())
    assert page.totals() == [15, 15, 15]


def test_save_round_answers_while_a_fault_is_showing(sk, pair, serve, phone):
    north = phone(serve("--entry").entry_url)
    hand_in(north, "North", "J J J J")
    hand_in(north, "East", "J J J")
    north.press("Save round")
    north.sees("The round can't be saved as it is.")
    assert scores(sk) == []
