"""Cards and steps that the entry page's tests share."""

import json
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.phones import fetch

CONTRACT = "4 5 6 ♠ 9 9 9 Hand K"  # Militaire: 15 + 15, bonuses of 10 and 30, less 10 = 60
NATURAL_FINISH = "4_kings 3_sevens 3_queens Q♠ 5_fives"  # Mille: (40 + 15 + 120 + 25) × 2 = 400

# The page times this tap itself, so that a busy computer cannot make it late.
# Its detail is 1, as on an iPhone.
TAP_JUST_AFTER = """([words, label]) => {
  const tap = () => {
    const buttons = [...document.querySelectorAll("button")];
    const button = buttons.find((each) => each.innerText === label);
    const click = new MouseEvent("click", { bubbles: true, detail: 1 });
    if (!button.disabled) button.dispatchEvent(click);
    window.hasTapped = true;
  };
  const observer = new MutationObserver(() => {
    if (!document.body.innerText.includes(words)) return;
    observer.disconnect();
    setTimeout(tap, 50);
  });
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  observer.observe(document.body, everything);
}"""

AT_PRESENT = """async () => {
  const main = document.querySelector("script[type=module]").src;
  const { current } = await import(new URL("store.js", main));
  const { queryOf } = await import(new URL("outbox.js", main));
  const { outbox, view } = current();
  const isBusy = outbox.length > 0 || document.querySelector("[data-settling]") !== null;
  return [isBusy, String(new URLSearchParams(queryOf(current()))), view?.game];
}"""


def scores(sk):
    return [each["scores"] for each in sk("standings --json").json["rounds"]]


def sees_in(phone, player, words):
    expect(phone.page.locator(".seat.in", has_text=player)).to_contain_text(words)


def sees_round(phone, number):
    expect(phone.page.get_by_role("heading", level=1)).to_contain_text(f"Round {number}")


def sees_cards(phone, cards):
    expect(phone.page.get_by_role("option")).to_have_text(cards.split())


def hand_in(phone, player, keys):
    """Enter cards, and wait until they are shown as in."""
    phone.enter(player, keys)
    sees_in(phone, player, "point")


def fill_round(phone):
    """North scores 60 and East 30, in Militaire."""
    hand_in(phone, "North", CONTRACT)
    hand_in(phone, "East", "J J J")


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline


def let_requests_land(phone):
    """Until the phone has sent everything, takes taps, and shows the game as the server has it."""

    def has_landed():
        is_busy, query, game = phone.page.evaluate(AT_PRESENT)
        url = phone.page.url.replace("table.test", "127.0.0.1")
        return not is_busy and game == json.loads(fetch(f"{url}/view?{query}").text).get("game")

    wait_until(has_landed)


@contextmanager
def second_tap(phone, *, on, once_shown):
    """The second half of a double tap, which lands just after some words have appeared."""
    phone.page.evaluate(TAP_JUST_AFTER, [once_shown, on])
    yield
    phone.page.wait_for_function("() => window.hasTapped")
    let_requests_land(phone)
