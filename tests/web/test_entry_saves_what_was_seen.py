"""The last thing that a player saw is what is saved."""

import pytest

from tests.web.steps import (
    CONTRACT,
    fill_round,
    hand_in,
    let_requests_land,
    scores,
    sees_cards,
    sees_in,
    sees_round,
)


@pytest.fixture
def url(pair, serve):
    return serve("--entry").entry_url


def test_the_later_of_two_entries_made_offline_is_saved(sk, url, phone):
    north, east = phone(url), phone(url)
    hand_in(north, "North", CONTRACT)
    sees_in(east, "North", "60 points")
    east.page.context.set_offline(True)
    east.tap("East", "J J J Done J Done")
    east.page.context.set_offline(False)
    sees_in(north, "East", "40 points")
    north.press("Save round")
    sees_round(east, 2)
    assert scores(sk) == [{"North": 60, "East": 40}]


def test_a_seat_says_that_its_entry_is_on_its_way(url, phone):
    east = phone(url)
    east.tap("East", "J J J")
    east.page.context.set_offline(True)
    east.press("Done", "Back")
    east.seat("East").filter(has_text="Handing it in…").wait_for()
    assert east.page.locator(".seat.in").count() == 0
    east.page.context.set_offline(False)
    sees_in(east, "East", "30 points")


@pytest.fixture
def asked(sk, url, phone):
    """A phone that tried to save, with a fourth jack that it had not handed in."""
    east = phone(url)
    fill_round(east)
    east.tap("East", "J Back Save_round")
    east.sees("East's cards were changed here, but not handed in.")
    assert scores(sk) == []
    return east


def test_a_change_that_was_not_handed_in_can_be_opened(sk, asked):
    asked.press("Open East's cards")
    sees_cards(asked, "J J J J")
    asked.press("Done")
    sees_in(asked, "East", "40 points")
    asked.press("Save round")
    sees_round(asked, 2)
    assert scores(sk) == [{"North": 60, "East": 40}]


def test_a_change_that_was_not_handed_in_can_be_left_out(sk, asked):
    asked.press("Save without the change")
    sees_round(asked, 2)
    assert scores(sk) == [{"North": 60, "East": 30}]
    asked.seat("East").click()
    asked.sees("Tap the cards that were laid.")


def test_a_save_made_offline_does_not_skip_the_choice_between_two_entries(sk, url, phone):
    first, second = phone(url), phone(url)
    hand_in(first, "North", CONTRACT)
    sees_in(second, "North", "60 points")
    second.page.context.set_offline(True)
    second.tap("East", "8 8 8 Done Back Save_round")
    hand_in(first, "East", "J J J")
    second.page.context.set_offline(False)
    let_requests_land(second)
    second.sees("Another phone has entered this: J J J")
    assert scores(sk) == []
    second.press("Use mine")
    sees_in(first, "East", "15 points")
    first.press("Save round")
    sees_round(first, 2)
    assert scores(sk) == [{"North": 60, "East": 15}]


def test_a_save_stops_if_the_entries_are_not_those_that_it_saw(sk, url, phone):
    north, east = phone(url), phone(url)
    fill_round(north)
    held = []
    north.page.route("**/save", lambda route: held.append(route), times=1)
    with north.page.expect_request("**/save"):
        north.press("Save round")
    sees_in(east, "East", "30 points")
    east.enter("East", "J")
    sees_in(east, "East", "40 points")
    held[0].continue_()
    north.sees("The entries changed meanwhile, so the round was not saved.")
    sees_in(north, "East", "40 points")
    assert scores(sk) == []
