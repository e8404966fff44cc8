"""A tap does only what the person could see."""

import pytest
from playwright.sync_api import expect

from tests.web.steps import (
    NATURAL_FINISH,
    fill_round,
    hand_in,
    scores,
    second_tap,
    sees_cards,
    sees_in,
    sees_round,
)


def test_a_double_tap_on_the_last_save_does_not_start_a_rematch(sk, serve, phone):
    sk("new militaire North East --rule target=50")
    north = phone(serve("--entry").entry_url)
    fill_round(north)
    with second_tap(north, on="Rematch", once_shown="North wins"):
        north.press("Save round")
    assert len(sk("games --json").json["games"]) == 1
    expect(north.button("Rematch")).to_be_enabled()


def test_a_double_tap_on_an_answer_does_not_answer_the_next_question(sk, pair, serve, phone):
    north = phone(serve("--entry").entry_url)
    hand_in(north, "East", "J J J")
    north.press("Save round")
    with second_tap(north, on="Yes, the round stalled", once_shown="Did the stock run out?"):
        north.press("Yes, they laid nothing")
    assert scores(sk) == []
    expect(north.button("Yes, the round stalled")).to_be_enabled()


def test_a_double_tap_on_undo_takes_back_one_round(sk, pair, serve, phone):
    sk("round North=15 East=5")
    sk("round North=30 East=10")
    north = phone(serve("--entry").entry_url)
    north.sees("adding round 2")
    with second_tap(north, on="Undo", once_shown="adding round 1"):
        north.press("Undo")
    assert scores(sk) == [{"North": 15, "East": 5}]
    expect(north.button("Undo")).to_be_enabled()


def test_a_double_tap_on_a_seat_taps_no_card_but_quick_taps_all_count(pair, serve, phone):
    east = phone(serve("--entry").entry_url)
    with second_tap(east, on="7", once_shown="End meld"):
        east.seat("East").click()
    cards = "J J J J 3 3 3"
    boxes = {card: east.button(card).bounding_box() for card in cards.split()}
    for card in cards.split():  # by place, since a click on a button would wait for it
        east.page.mouse.click(boxes[card]["x"] + 20, boxes[card]["y"] + 20)
    sees_cards(east, cards)


def test_nothing_asks_before_it_wipes_tapped_cards(pair, serve, phone):
    east = phone(serve("--entry").entry_url)
    east.tap("East", "J J J Nothing")
    east.sees("Wipe the cards that were tapped?")
    east.press("No, wait")
    sees_cards(east, "J J J")
    east.press("Nothing", "Yes, they laid nothing")
    sees_in(east, "East", "laid nothing")


def test_a_rematch_with_no_rounds_can_be_taken_back(sk, pair, serve, phone):
    sk("round North=500 East=5")
    url = serve("--entry").entry_url
    north, east = phone(url), phone(url)
    north.press("Rematch")
    sees_round(east, 1)
    expect(east.button("Undo")).to_have_accessible_description("the rematch")
    east.press("Undo")
    for each in (north, east):
        each.sees("North wins")
    assert len(sk("games --json").json["games"]) == 1
    assert scores(sk) == [{"North": 500, "East": 5}]


@pytest.mark.parametrize("is_saved_first", [False, True], ids=["open", "reopened"])
def test_a_misdeal_that_was_put_right_is_not_recorded(sk, mille, serve, phone, is_saved_first):
    north = phone(serve("--entry").entry_url)
    hand_in(north, "North", NATURAL_FINISH)
    hand_in(
        north, "South", "3_nines 2_aces wild_with_aces Hand J♦ 3 3 4 6 8 8 10"
    )  # one card short
    north.press("Yes, a misdeal")
    north.sees("allowing a misdeal")
    if is_saved_first:
        north.press("Save round")
        sees_round(north, 2)
        north.press("Undo")
        sees_round(north, 1)
    north.enter("South", "Hand K")
    sees_in(north, "South", "-35 points")  # 65 laid, 100 in hand
    north.press("Save round")
    sees_round(north, 2)
    (saved,) = sk("standings --json").json["rounds"]
    assert not saved["misdeal"]
