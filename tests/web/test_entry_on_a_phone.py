"""The entry page behaves as a phone's page should."""

import re

import pytest
from playwright.sync_api import expect

from scorekeep.web.server import transport
from tests.web.steps import (
    CONTRACT,
    NATURAL_FINISH,
    hand_in,
    let_requests_land,
    sees_cards,
    sees_in,
    wait_until,
)

# A double tap zooms unless the element, or one around it, says otherwise.
PARTS_THAT_ZOOM = """() => {
  const zooms = (part) =>
    !part || (getComputedStyle(part).touchAction === "auto" && zooms(part.parentElement));
  const shown = [...document.querySelectorAll("body *")].filter((part) => part.checkVisibility());
  return shown.filter(zooms).map((part) => part.cloneNode().outerHTML);
}"""
# A browser that is driven by a test never hides a tab by itself.
SET_HIDDEN = """(isHidden) => {
  const state = isHidden ? "hidden" : "visible";
  Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
  Object.defineProperty(document, "visibilityState", { value: state, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
# How each element that holds a suit asks for it to be drawn.
WAYS_TO_DRAW_SUITS = """() => [...document.querySelectorAll("main *")]
  .filter((part) => [...part.childNodes].some((node) => /[♠♥♦♣]/.test(node.nodeValue)))
  .map((part) => getComputedStyle(part))
  .map((style) => `${style.fontVariantEmoji} ${style.fontFamily.split(",")[0]}`)"""


def test_the_back_gesture_leaves_the_keypad_and_keeps_the_cards(pair, serve, phone):
    east = phone(serve("--entry").entry_url)
    east.tap("East", "J J")
    east.page.go_back()
    expect(east.seat("East")).to_be_visible()
    east.seat("East").click()
    sees_cards(east, "J J")


def test_a_keypad_that_was_closed_does_not_use_up_the_back_gesture(pair, serve, phone):
    east = phone(serve("--entry").entry_url)
    east.tap("North", "Back")
    hand_in(east, "East", "J J J")
    let_requests_land(east)
    east.page.go_back()
    expect(east.page).to_have_url("about:blank")


def test_the_cards_and_done_are_in_view_on_a_phone_held_sideways(pair, serve, phone):
    north = phone(serve("--entry").entry_url, viewport={"width": 844, "height": 340})
    north.tap("North", CONTRACT)
    north.sees("points, out")
    cards = north.page.get_by_role("option").all()
    assert len(cards) >= 7
    for part in [*cards, north.button("Done"), north.button("A")]:
        expect(part).to_be_in_viewport(ratio=0.99)


def test_quick_taps_do_not_zoom(pair, serve, phone):
    north = phone(serve("--entry").entry_url)
    north.tap("North", CONTRACT)
    assert north.page.evaluate(PARTS_THAT_ZOOM) == []


@pytest.mark.parametrize(("game", "keys"), [("mille", NATURAL_FINISH), ("militaire", CONTRACT)])
def test_suits_are_never_drawn_as_emoji(sk, serve, phone, game, keys):
    def ways_to_draw_suits():
        return set(north.page.evaluate(WAYS_TO_DRAW_SUITS))

    sk(f"new {game} North East")
    north = phone(serve("--entry").entry_url)
    north.tap("North", keys)
    north.sees("points, out")
    assert ways_to_draw_suits() == {"text Suits"}
    north.press("Done")
    hand_in(north, "East", "Points 5")
    assert ways_to_draw_suits() == {"text Suits"}
    north.press("Save round")
    north.sees("adding round 1")
    assert ways_to_draw_suits() == {"text Suits"}


def test_the_keypad_points_at_the_cards_that_make_no_meld(mille, serve, phone):
    north = phone(serve("--entry").entry_url)
    north.tap("North", "3_kings 3_fives 2_eights")
    fault = north.page.locator(".why")
    expect(fault).to_contain_text("8 8")
    expect(fault).not_to_contain_text(re.compile("K K|5 5"))


@pytest.mark.parametrize(
    ("game", "keys", "total"), [("militaire", CONTRACT, 60), ("mille", NATURAL_FINISH, 400)]
)
def test_the_working_adds_up_to_the_total(sk, serve, phone, game, keys, total):
    sk(f"new {game} North East")
    north = phone(serve("--entry").entry_url, viewport={"width": 390, "height": 780})
    north.tap("North", keys)
    north.sees(f"{total} points, out")
    text = north.page.get_by_role("status").inner_text()
    amounts = [int(amount) for amount in re.findall(r"= ([-+]?\d+)", text)]
    assert sum(amounts) == total


def test_an_idle_phone_makes_at_most_one_request_in_ten_seconds(pair, serve, phone):
    idle = phone(serve("--entry").entry_url)
    idle.page.clock.install()
    idle.page.reload()
    hand_in(idle, "East", "J J J")
    let_requests_land(idle)
    requests = []
    idle.page.on("request", lambda request: requests.append(request.url))
    for _ in range(10):
        idle.page.clock.run_for(1000)
        let_requests_land(idle)
    assert len(requests) <= 1
    assert transport._LONGEST_WAIT >= 10  # the server's clock is not the test's to set


def test_a_hidden_tab_lets_go_and_catches_up_when_it_is_shown(pair, serve, phone):
    url = serve("--entry").entry_url
    hidden, east = phone(url), phone(url)
    hidden.sees("Round 1")
    started, ended = [], []
    hidden.page.on("request", lambda request: started.append(request))
    for event in ("requestfinished", "requestfailed"):
        hidden.page.on(event, lambda request: ended.append(request))
    hand_in(east, "North", CONTRACT)
    sees_in(hidden, "North", "60 points")
    let_requests_land(hidden)

    hidden.page.evaluate(SET_HIDDEN, True)
    wait_until(lambda: hidden.page.evaluate("true") and set(started) <= set(ended))
    assert started
    started.clear()
    hand_in(east, "East", "J J J")
    let_requests_land(east)
    expect(hidden.seat("East")).to_contain_text("waiting")
    assert started == []

    hidden.page.evaluate(SET_HIDDEN, False)
    sees_in(hidden, "East", "30 points")
