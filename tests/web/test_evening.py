"""A whole evening from phones: new games, disputes, corrections and debts."""

import re
import tomllib

from playwright.sync_api import expect

from scorekeep.storage.identity_lines import body_of
from tests.web.steps import (
    CONTRACT,
    NATURAL_FINISH,
    hand_in,
    let_requests_land,
    scores,
    second_tap,
    sees_cards,
    sees_in,
    sees_round,
)

# Mille: 15 + 50, less 100 in hand = -35
CAUGHT = "3_nines 2_aces wild_with_aces Hand J♦ 3 3 4 6 8 8 10 K"
TYPED_CONTRACT = "4S 5S 6S, 9 9 9 / K"


def fill(phone, label, text):
    phone.page.get_by_label(label, exact=True).fill(text)


def add_players(phone, *names):
    for name in names:
        fill(phone, "Name", name)
        phone.press("Add")


def open_round(phone, number):
    phone.press("Scores")
    phone.page.get_by_role("button", name=re.compile(rf"^Round {number}\b")).click()
    sees_round(phone, number)


def sees_heading(phone, words):
    expect(phone.page.get_by_role("heading", level=1)).to_contain_text(words)


def sees_totals(phone, *totals):
    expect(phone.page.locator(".scores b")).to_have_text([str(total) for total in totals])


def records(folder):
    """Every ledger and payment in a games folder, less what differs from one night to the next."""
    files = [tomllib.loads(path.read_text("utf-8")) for path in folder.glob("*.toml")]
    games = [each | {"date": None, "identity": None} for each in files if "game" in each]
    own = dict.fromkeys(["id", "time", "games", "hash"])
    payments = [each | own for file in files for each in file.get("payments", [])]
    return sorted(games, key=lambda each: each["game"]), payments


def payments(sk):
    return [
        (each["payer"], each["payee"], each["amount"]) for each in sk("paid --json").json["paid"]
    ]


def test_an_evening_on_phones_gives_the_ledgers_of_the_same_evening_typed(
    sk, serve, phone, home, tmp_path, monkeypatch
):
    server = serve("--entry")
    north, east, south = (phone(server.entry_url) for _ in range(3))
    board = phone(server.url, viewport={"width": 1280, "height": 720})

    north.press("New game", "Militaire")
    add_players(north, "North", "East", "South")
    north.page.get_by_label("First dealer").select_option("East")
    fill(north, "Target", "150")
    north.press("Start")
    board.sees("Militaire")

    hand_in(north, "North", CONTRACT)
    hand_in(east, "East", "J J J")
    hand_in(south, "South", "Nothing")
    sees_in(south, "North", "60 points")
    south.press("Save round")
    sees_round(east, 2)

    # East claims to be out with two runs, which are legal but no contract.
    east.press("Referee", *["4", "5", "6", "♠", "7", "8", "9", "♥"])
    east.sees("Legal: 30 points")
    east.sees("has no contract")
    east.press("Back")
    expect(east.seat("East")).to_contain_text("waiting")

    hand_in(north, "North", "J J J")
    hand_in(south, "South", "Nothing")
    hand_in(east, "East", CONTRACT)
    east.press("Save round")
    sees_round(north, 3)

    # Round 3 has one entry in and one half tapped when South remembers three 7s in round 1.
    hand_in(north, "North", CONTRACT)
    east.tap("East", "Q Q")
    open_round(south, 1)
    hand_in(south, "South", "7 7 7")
    sees_in(south, "South", "15 points")
    south.press("Save round")
    sees_totals(north, 90, 90, 15)
    expect(north.page.locator("#queries")).to_contain_text(re.compile("[Rr]ound 1"))
    sees_round(south, 3)
    sees_in(south, "North", "60 points")
    sees_cards(east, "Q Q")
    east.press("Q", "Done")
    hand_in(south, "South", "Nothing")
    sees_in(south, "East", "30 points")
    south.press("Save round")
    board.sees("North wins")

    south.press("New game", "Mille", "South", "North")
    fill(south, "Target", "400")
    fill(south, "Stakes", "1-3")
    south.press("Start")
    board.sees("Mille")
    east.sees("Mille to 400")
    hand_in(north, "North", NATURAL_FINISH)
    hand_in(south, "South", CAUGHT)
    expect(south.page.locator("#named")).to_contain_text(re.compile("Q♠.*North.*J♦.*South"))
    south.press("Save round")

    # 3 each for the game, the natural, the chapeau and the skunk, and 4 for a difference of 435.
    board.sees("South pays North 16")
    south.press("Paid")
    north.sees("South paid North 16")
    expect(north.button("Paid")).to_have_count(0)

    monkeypatch.setenv("SCOREKEEP_HOME", str(tmp_path / "typed"))
    sk("new militaire North East South --dealer East --rule target=150")
    sk("round", f"North: {TYPED_CONTRACT}", "East: J J J", "South: 7 7 7")
    sk("round", "North: J J J", f"East: {TYPED_CONTRACT}", "South:")
    sk("round", f"North: {TYPED_CONTRACT}", "East: Q Q Q", "South:")
    sk("new mille South North --rule target=400 --rule stakes=1-3")
    sk(
        "round",
        "South: 9 9 9, A A 2 / JD 3 3 4 6 8 8 10 K",
        "North: K K K K, 7 7 7, QS Q Q, 5 5 5 5 5",
    )
    sk("paid South North")
    games, paid = records(home)
    assert (len(games), len(paid)) == (2, 1)
    assert (games, paid) == records(tmp_path / "typed")


def test_end_game_asks_first(sk, pair, serve, phone):
    sk("round North=15 East=5")
    server = serve("--entry")
    north = phone(server.entry_url)
    north.press("Games", "End game", "No, wait", "End game")
    north.sees("End this game now?")
    assert server.game()["verdict"] is None
    north.press("Yes, end the game")
    sees_heading(north, "North wins")


def test_every_phone_goes_back_to_an_unfinished_game(sk, pair, serve, phone):
    sk("round North=15 East=5")
    sk("new mille South West")
    server = serve("--entry")
    north, east = phone(server.entry_url), phone(server.entry_url)
    east.press("Rules")
    north.press("Games")
    north.page.get_by_role("button", name="Militaire").click()
    for each in (north, east):
        sees_round(each, 2)
        sees_totals(each, 15, 5)


def test_undo_takes_back_a_swap_an_adjustment_a_note_and_a_removal(sk, militaire, serve, phone):
    sk("round North=15 East=5 South=0")
    sk("round North=30 East=10 South=20")
    before = body_of(militaire.read_text("utf-8"))  # each undo makes a new version
    server = serve("--entry")
    north, east = phone(server.entry_url), phone(server.entry_url)

    def undo():
        north.press("Undo")
        north.sees("Undone:")
        sees_totals(east, 45, 15, 20)
        assert body_of(militaire.read_text("utf-8")) == before

    open_round(north, 1)
    north.press("Swap two entries")
    north.page.get_by_label("The other").select_option("South")
    north.press("Swap")
    sees_totals(east, 30, 15, 35)
    undo()

    north.press("Add an adjustment")
    north.page.get_by_label("Player", exact=True).select_option("East")
    north.page.get_by_label("Points").fill("-20")
    north.press("Save adjustment")
    sees_totals(east, 45, -5, 20)
    undo()

    north.press("Add a note")
    fill(north, "Note", "A card fell")
    north.press("Save note")
    north.sees("A card fell")
    undo()

    north.press("Remove the round")
    sees_totals(east, 30, 10, 20)
    sees_heading(north, "Scores")
    undo()


def test_a_half_typed_note_outlasts_the_saving_of_the_next_round(sk, pair, serve, phone):
    sk("round North=15 East=5")
    north = phone(serve("--entry").entry_url)
    open_round(north, 1)
    north.press("Add a note")
    fill(north, "Note", "A card")
    sk("round North=30 East=10")
    let_requests_land(north)
    north.page.keyboard.type(" fell")
    expect(north.page.get_by_label("Note", exact=True)).to_have_value("A card fell")


def test_the_back_gesture_closes_a_keypad_then_its_round_then_the_scores(sk, pair, serve, phone):
    sk("round", f"North: {TYPED_CONTRACT}", "East: J J J")
    north = phone(serve("--entry").entry_url)
    open_round(north, 1)
    north.tap("East", "J")
    north.page.reload()
    sees_cards(north, "J J J J")
    sees_heading(north, "Round 1")  # or it could be taken for the open round's keypad
    north.page.go_back()
    north.sees("changed here, not handed in")
    for heading in ("Scores", "Round 2"):
        north.page.go_back()
        sees_heading(north, heading)
    assert scores(sk) == [{"North": 60, "East": 30}]


def test_a_half_chosen_new_game_outlasts_a_reload(serve, phone):
    north = phone(serve("--entry").entry_url)
    north.press("New game", "Mille")
    add_players(north, "North", "South")
    fill(north, "Target", "700")
    north.page.reload()
    north.press("Start")
    north.sees("Mille to 700")
    sees_heading(north, "North deals")


def test_a_screen_opened_with_no_connection_waits_and_then_fills(pair, serve, phone):
    north = phone(serve("--entry").entry_url)
    sees_round(north, 1)
    north.page.context.set_offline(True)
    for screen in ("Scores", "Games", "Rules"):
        north.press(screen)
        north.sees("This will show once the connection is back.")
    north.page.context.set_offline(False)
    north.sees("contract")


def test_the_names_stay_in_view_at_the_foot_of_a_long_score_sheet(sk, militaire, serve, phone):
    for _ in range(14):
        sk("round North=15 East=5 South=0")
    north = phone(serve("--entry").entry_url)
    north.press("Scores")
    north.page.get_by_role("rowheader", name="Total").scroll_into_view_if_needed()
    expect(north.page.get_by_role("columnheader", name="South")).to_be_in_viewport(ratio=0.9)


def test_a_club_table_has_neither_games_nor_paid(sk, serve, phone):
    sk("tables mille North South --start --rule stakes=1-3")
    north = phone(serve("--tables", "--entry").entry_url)
    north.press("North")
    sees_round(north, 1)
    [game] = sk("games --json").json["games"]
    sk("round North=1200 South=1000 --file", game["file"])
    north.sees("South pays North 5")
    expect(north.page.locator("nav button")).to_have_text(["Scores", "Referee", "Rules"])
    for label in ("Paid", "New game"):
        expect(north.button(label)).to_have_count(0)


def test_with_a_file_there_is_a_rematch_but_no_other_game(sk, pair, serve, phone):
    sk("new mille North South --file one.toml")
    sk("round North=1200 South=1000 --file one.toml")
    north = phone(serve("--entry", "--file", "one.toml").entry_url)
    expect(north.button("Rematch")).to_be_visible()
    expect(north.button("New game")).to_have_count(0)
    north.press("Games")
    north.sees("This address follows one game")
    expect(north.page.get_by_role("button", name=re.compile("New game|Militaire"))).to_have_count(0)


def test_a_double_tap_on_paid_records_one_payment_and_keeps_it(sk, serve, phone):
    sk("new mille North South --rule stakes=1-3")
    sk("round North=1200 South=1000")  # 3 for the game, and 2 for the difference
    south = phone(serve("--entry").entry_url)
    south.press("Games")
    # Undo takes the place of Paid, so a slow second tap would land on it.
    with second_tap(south, on="Undo", once_shown="South paid North 5"):
        south.button("Paid").dblclick()
    assert payments(sk) == [("South", "North", 5)]
    south.press("Undo")
    expect(south.button("Paid")).to_be_visible()
    assert payments(sk) == []


def test_a_double_tap_on_start_starts_one_game_and_keeps_it(sk, pair, serve, phone):
    north = phone(serve("--entry").entry_url)
    north.press("Games", "New game", "Mille", "East", "North")
    with second_tap(north, on="Undo", once_shown="Mille to 1200"):
        north.button("Start").dblclick()
    sees_round(north, 1)
    assert len(sk("games --json").json["games"]) == 2


def test_the_first_dealers_long_name_is_wrapped_and_not_cut_off(serve, phone):
    north = phone(serve("--entry").entry_url)
    north.press("New game", "Mille")
    add_players(north, "North", "W" * 40)
    dealer = north.page.get_by_label("First dealer", exact=True)
    one_line = dealer.bounding_box()
    dealer.select_option("W" * 40)
    wrapped = dealer.bounding_box()
    assert wrapped["width"] == one_line["width"]
    assert wrapped["height"] > one_line["height"]
