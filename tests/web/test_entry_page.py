"""The entry page in a browser, on several phones at once."""

import pytest
from playwright.sync_api import expect

from tests.examples import NORTH, ROUND

NORTH_TAPS = "4_kings 3_sevens 3_queens Q♠ 5_fives"
SOUTH_TAPS = "3_nines 2_aces wild_with_aces Hand J♦ 3 3 4 6 8 8 10 K"


def rounds(sk):
    return sk("standings --json").json["rounds"]


def test_a_game_of_mille_survives_a_killed_server_and_a_lost_connection(sk, serve, phone):
    sk("new mille North South --rule stakes=1-3 --rule target=800")
    sk(ROUND)
    sk("round South=-35 --mark South=chapeau", f"North: {NORTH}")
    typed = rounds(sk)
    sk("new mille North South --rule stakes=1-3 --rule target=800")
    server = serve("--entry")
    north, south = phone(server.entry_url), phone(server.entry_url)

    north.enter("North", NORTH_TAPS)
    expect(south.seat("North")).to_contain_text("400 points")
    south.press("Save round")
    south.sees("The round is waiting for South")
    south.press("Open South's cards", "3 nines", "2 aces", "wild with aces", "Hand", "J♦")
    server.kill()
    south.sees("No connection")
    south.press(*SOUTH_TAPS.split()[5:], "Done")
    south.sees("Handing it in")
    serve("--entry")
    expect(north.seat("South")).to_contain_text("-35 points")
    expect(south.page.locator(".seat b")).to_have_text(["North", "South"])
    north.press("Save round")
    south.sees("natural finish")

    north.page.context.set_offline(True)
    north.tap("North", NORTH_TAPS)
    expect(north.page.locator(".set")).to_have_count(4)
    north.page.context.set_offline(False)
    north.page.reload()
    north.sees("400 points, out")
    north.press("Done")
    south.enter("South", "Points 3 ± 5")
    south.press("1 chapeau")
    expect(north.seat("South")).to_contain_text("chapeau")
    north.press("Save round")
    for each in (north, south):
        each.sees(f"South pays North {3 * (1 + 2 + 2 + 1) + 9}")
    assert rounds(sk) == typed

    south.press("Rematch")
    expect(north.seat("North")).to_contain_text("waiting")
    assert (rounds(sk), len(sk("games --json").json["games"])) == ([], 3)


def test_a_game_of_militaire_with_a_clash_a_correction_and_a_repeated_request(sk, serve, phone):
    sk("new militaire North East South --rule target=200")
    sk("round", "North: 456S 999 / K", "East: JJJ")
    sk("join West")
    sk("round", "West: 789TJQKH")
    sk("round --stalled", "East: AAw")
    sk("leave South")
    sk("round", "West: 2222 333")
    typed = rounds(sk)
    sk("new militaire North East South --rule target=200")
    url = serve("--entry").entry_url
    north, east, south = phone(url), phone(url), phone(url)

    saves = []

    def second_arrives_twice_and_is_not_answered(route):
        """The first only gets a question. Removing a route would race with its handler."""
        saves.append(route.request)
        if len(saves) != 2:
            route.continue_()
            return
        own = route.request.url.replace("table.test", "127.0.0.1")
        assert [route.fetch(url=own).status for _ in range(2)] == [200, 200]
        route.abort()

    north.enter("North", "4 5 6 ♠ 9 9 9 Hand K")
    east.enter("East", "9 9 9")
    south.sees("3 in North's melds and 3 in East's melds")
    east.enter("East", "Delete Delete Delete Q Q Q")
    north.page.route("**/save", second_arrives_twice_and_is_not_answered)
    north.press("Save round", "Yes, they laid nothing")
    east.sees("Round 2")
    south.sees("adding round 1")
    assert len(saves) >= 2
    south.press("Undo")
    east.seat("East").filter(has_text="Q Q Q").click()
    east.press(*["Delete"] * 3, "J", "J", "J", "Done")
    expect(south.seat("East")).to_contain_text("J J J")
    south.press("Save round")
    south.sees("Round 2")

    south.press("Join or leave")
    south.page.get_by_label("latecomer").fill("West")
    south.press("Join")
    south.enter("West", "7 8 9 10 J Q K ♥")
    south.press("Save round", "Yes, they laid nothing")
    east.sees("Round 3")
    east.enter("East", "A A Joker")
    east.enter("North", "Nothing")
    east.press("Save round", "Yes, they laid nothing", "Yes, the round stalled")
    south.sees("Round 4")
    south.press("Join or leave", "South leaves")
    expect(north.seat("South")).to_have_count(0)
    north.enter("West", "2 2 2 2 3 3 3")
    north.press("Save round", "Yes, they laid nothing")
    east.sees("West wins")
    assert rounds(sk) == typed


@pytest.mark.parametrize(("choice", "cards"), [("Keep that entry", "K K K"), ("Use mine", "9 9 9")])
def test_the_later_of_two_phones_chooses(militaire, serve, phone, choice, cards):
    url = serve("--entry").entry_url
    first, second = phone(url), phone(url)
    second.tap("East", "9 9 9")
    first.enter("East", "K K K")
    second.press("Done")
    second.sees("Another phone has entered this: K K K")
    second.press(choice)
    for each in (second, first):
        expect(each.seat("East")).to_contain_text(cards)


def test_cards_tapped_for_a_saved_round_stay_out_of_the_next(sk, militaire, serve, phone):
    late = phone(serve("--entry").entry_url)
    late.tap("East", "9 9 9")
    late.page.context.set_offline(True)
    late.press("Done")
    sk("round North=15 East=0 South=0")
    late.page.context.set_offline(False)
    late.sees("East's cards were not entered")
    late.seat("East").filter(has_text="waiting").click()
    expect(late.page.locator(".chip")).to_have_count(0)


def test_the_keypad_rules_on_melds_and_one_card_can_be_changed(militaire, serve, phone):
    north = phone(serve("--entry").entry_url)
    north.tap("North", "K 7 K")
    expect(north.page.locator(".why")).to_contain_text("K 7 K")
    north.page.get_by_role("option", name="7").click()
    north.press("Delete", "K", "Done")
    expect(north.seat("North")).to_contain_text("K K K · 30 points")


def test_cards_that_can_be_grouped_in_two_ways_are_asked_about(mille, serve, phone):
    server = serve("--entry")
    server.enter("North", "K K K 2 2 2 5 5 5 8 8 8 9 9 9")
    north = phone(server.entry_url)
    north.sees("How did North lay these cards?")
    north.page.get_by_role("button", name="K K K, 2 2 2,").last.click()
    expect(north.seat("North")).to_contain_text("270 points")


def test_a_missing_queen_of_spades_and_a_misdeal_are_asked_about(sk, mille, serve, phone):
    server = serve("--entry")
    server.enter("North", "K K K K 7 7 7 Q Q Q 5 5 5 5 5")
    server.enter("South", "9 9 9", "3 4")
    phone(server.entry_url).press("Save round", "No, nobody did", "Yes, a misdeal")
    phone(server.entry_url).sees("Round 2")
    assert (rounds(sk)[0]["misdeal"], rounds(sk)[0]["scores"]) == (True, {"North": 220, "South": 5})


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_keypad_fits_a_small_phone_and_names_stay_text(sk, serve, phone, scheme):
    name = "<img src=x> Margaret Thompson-Alexandria"
    sk("new militaire --rule value.AS=9", name, "South")
    small = phone(serve("--entry").entry_url, color_scheme=scheme)
    small.tap(name, "A♠ " + "3 4 5 6 7 8 9 " * 6)
    boxes = [each.bounding_box() for each in small.page.get_by_role("button").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert max(box["y"] + box["height"] for box in boxes) <= 640
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert (small.page.evaluate(size), small.page.locator("img").count()) == ([360, 640], 0)


def test_pages_whose_address_was_replaced_say_to_scan_again(mille, serve, phone):
    server = serve("--entry")
    pages = phone(server.url), phone(server.entry_url)
    server.kill()
    serve("--entry", "--new-address")
    for each in (*pages, phone(server.url)):
        each.sees("Scan the code again")


def test_taps_that_were_left_do_not_pass_for_a_later_entry(militaire, serve, phone):
    url = serve("--entry").entry_url
    first, second = phone(url), phone(url)
    first.tap("South", "9 9 9")
    first.press("Back")
    second.enter("South", "4 4 4")
    first.sees("4 4 4")
    first.seat("South").click()
    first.sees("Another phone has entered this: 4 4 4")
