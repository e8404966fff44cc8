"""Mille's entry screen, which takes a set in one tap."""

import pytest
from playwright.sync_api import expect

from benchmarks.phones import grid_presses, taps
from benchmarks.played import played_rounds
from scorekeep.entry.keypad import grid
from scorekeep.notation.house_rules import find_game
from tests.examples import ROUND
from tests.web.steps import NATURAL_FINISH, hand_in, scores, sees_in, sees_round

MILLE = find_game("mille")
BOXES = """(selector) => [...document.querySelectorAll(selector)]
  .map((part) => part.getBoundingClientRect().toJSON())"""
PAGE_SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"


def sees_sets(phone, sets):
    expect(phone.page.locator(".set")).to_have_text(sets.split(", ") if sets else [])


@pytest.fixture
def north(mille, serve, phone):
    return phone(serve("--entry").entry_url, viewport={"width": 390, "height": 660})


def test_dealt_rounds_take_at_most_three_taps_for_four_cards():
    rounds = list(played_rounds(MILLE, 30))
    entries = [entry for round_ in rounds for entry in round_]
    all_taps = sum(taps(MILLE, entry) for entry in entries) + len(rounds)
    assert all_taps <= 0.75 * sum(len(entry.cards) for entry in entries)


def test_the_keys_that_the_benchmark_counts_enter_the_dealt_rounds(sk, serve, phone):
    sk("new mille North South --rule target=9000")
    north = phone(serve("--entry").entry_url)
    expected = []
    for number, round_ in enumerate(played_rounds(MILLE, 2), 1):
        entries = dict(zip(("North", "South"), round_, strict=True))
        for name, entry in entries.items():
            north.seat(name).click()
            north.press(*grid_presses(MILLE, grid(MILLE), entry), "Done")
            sees_in(north, name, "point")
        north.press("Save round")
        sees_round(north, number + 1)
        expected.append({name: MILLE.score(entry).total for name, entry in entries.items()})
    assert scores(sk) == expected


def test_the_game_and_its_house_rules_say_which_sets_have_keys():
    rows = {row["plain"]: row for row in grid(type(MILLE)({"naturals": 2}))["rows"]}
    assert [key["name"] for key in rows["6"]["sets"]] == [f"{n} sixes" for n in range(2, 9)]
    assert [key["size"] for key in rows["2"]["sets"]] == [3, 4, 5, 6, 7, 8]
    assert (rows["2"]["wildKey"], rows["Q"]["named"]) == ("", ["QS"])
    assert grid(find_game("militaire")) is None


def test_wild_cards_named_cards_and_the_hand(north):
    north.tap("North", "2_kings wild_with_kings 3_twos J♦ 3_jacks 4_queens Q♠ Q♠")
    north.press("1 six", "wild with sixes", "wild with sixes", "Hand", "A", "3", "Delete", "Sets")
    sees_sets(north, "K K 2, 2 2 2, J♦ J J, Q♠ Q♠ Q Q, 6 2 2")
    north.sees("16 cards laid, 1 in hand")
    north.sees(f"{40 + 60 + 70 + 220 + 45 - 15} points")
    north.press("Q♠")
    sees_sets(north, "K K 2, 2 2 2, J♦ J J, Q Q Q Q, 6 2 2")


def test_a_slip_of_the_finger_is_put_right_in_one_tap(north):
    north.tap("North", "3_queens Q♠ wild_with_queens 3_nines 3_eights 4_queens")
    sees_sets(north, "Q♠ Q Q Q 2, 9 9 9, 8 8 8")
    expect(north.button("4 queens")).to_have_attribute("aria-pressed", "true")
    north.press("3 nines", "wild with eights", "Undo tap")
    sees_sets(north, "Q♠ Q Q Q 2, 8 8 8")
    north.press("Take out Q♠ Q Q Q 2")
    sees_sets(north, "8 8 8")
    north.page.reload()
    north.press("Undo tap", "Undo tap")
    sees_sets(north, "Q♠ Q Q Q 2, 9 9 9, 8 8 8")


def test_a_player_who_laid_nothing_is_led_to_the_hand(north):
    north.tap("North", "Done")
    north.sees("the cards left in hand count too")
    north.press(*["3", "4", "5", "6", "7"] * 3, "Done")
    sees_in(north, "North", "-75 points")


def test_a_saved_round_is_corrected_on_the_grid(sk, north):
    sk(ROUND)
    sees_round(north, 2)
    north.press("Scores")
    north.page.locator("table button").first.click()
    north.seat("North").click()
    sees_sets(north, "K K K K, 7 7 7, Q♠ Q Q, 5 5 5 5 5")
    north.press("4 sevens", "Done")
    sees_in(north, "North", "410 points")
    north.press("Save round")
    north.sees("Round 1 was corrected")
    assert scores(sk) == [{"North": 410, "South": -35}]


def test_cards_that_were_tapped_one_by_one_open_as_sets(mille, serve, phone):
    server = serve("--entry")
    server.enter("South", "9 9 9 A A 2 , 9 9 9", "JD 3 3 4 6 8")
    south = phone(server.entry_url)
    south.seat("South").click()
    sees_sets(south, "9 9 9, A A 2, 9 9 9")
    south.press("3 aces")
    sees_sets(south, "9 9 9, A A A 2, 9 9 9")
    south.sees(f"{15 + 65 + 15 - 75} points")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_key_is_in_view_and_large_enough(mille, serve, phone, scheme):
    size = {"width": 390, "height": 660}
    north = phone(serve("--entry").entry_url, viewport=size, color_scheme=scheme)
    north.tap("North", f"{NATURAL_FINISH} 3_tens wild_with_tens 4_aces 3_fours")
    north.sees("points, out")
    boxes = north.page.evaluate(BOXES, "#pad button")
    assert len(boxes) == 12 * 9 + 6 + 6
    assert min(min(box["width"], box["height"]) for box in boxes) >= 36
    assert max(box["bottom"] for box in boxes) <= 660
    assert north.page.evaluate(PAGE_SIZE) == [390, 660]
    for part in [*north.page.locator(".set").all(), north.button("1 ace"), north.button("8 kings")]:
        expect(part).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("width", "height"), [(320, 500), (844, 340), (568, 300)])
def test_the_rows_scroll_where_they_do_not_fit(sk, serve, phone, width, height):
    sk("new mille North South --rule value.KH=30")
    north = phone(serve("--entry").entry_url, viewport={"width": width, "height": height})
    north.tap("North", f"{NATURAL_FINISH} K♥ 3_aces")
    north.sees(f"{400 + 2 * (20 + 45)} points, out")
    for part in (north.button("Done"), north.page.locator(".sum"), north.button("Take out A A A")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert north.page.evaluate(PAGE_SIZE) == [width, height]


def test_points_take_a_sum(north):
    north.tap("North", "Points 9 0 + − 1 2 5 +")
    north.sees("90 − 125 +")
    north.sees("-35 points")
    north.press("Done")
    sees_in(north, "North", "-35 points")
    hand_in(north, "South", "Points − 2 0 + 1 2 0")
    sees_in(north, "South", "100 points")


def test_an_entry_that_is_partly_tapped_is_not_called_wrong(north):
    hand_in(north, "North", NATURAL_FINISH)
    north.tap("South", "3_aces")
    north.sees("45 points so far")
    north.press("6 threes", "6 fours")
    north.sees("105 points so far")
    expect(north.page.locator("#understood .why")).to_have_count(0)
    north.press("Done")
    north.sees("are each out")


def test_a_look_at_points_changes_nothing(north):
    north.tap("South", "Points Back")
    expect(north.seat("South")).to_contain_text("waiting")
    expect(north.seat("South")).not_to_contain_text("changed here")
