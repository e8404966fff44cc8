"""An entry that was shown as in is never lost, and never counted twice."""

import socket

import pytest
from playwright.sync_api import expect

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

# Holds each entry back until a moment that two phones can share.
SEND_TOGETHER = """() => {
  const send = window.fetch;
  window.fetch = async (address, options) => {
    if (String(address).endsWith("/enter")) {
      while (!window.moment) await new Promise((resolve) => setTimeout(resolve, 10));
      await new Promise((resolve) => setTimeout(resolve, window.moment - Date.now()));
      window.moment = null;
    }
    return send(address, options);
  };
}"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def test_entries_sent_together_to_two_servers_are_all_kept(sk, serve, phone):
    sk("new militaire Ann Ben Cat Dev Eli Fay")
    phones = [phone(serve("--entry").entry_url) for _ in range(2)]
    for each in phones:
        each.page.evaluate(SEND_TOGETHER)
    for players in (("Ann", "Ben"), ("Cat", "Dev"), ("Eli", "Fay")):
        for each, player in zip(phones, players, strict=True):
            each.tap(player, "Points 5 Done")
        moment = phones[0].page.evaluate("Date.now() + 300")
        for each in phones:
            each.page.evaluate("(moment) => { window.moment = moment; }", moment)
        for each in phones:
            for player in players:
                sees_in(each, player, "5 points")
    for each in phones:
        expect(each.page.locator(".seat.in")).to_have_count(6)


def test_entries_stay_when_an_earlier_round_is_removed_and_count_once(sk, pair, serve, phone):
    sk("round North=15 East=5")
    north = phone(serve("--entry").entry_url)
    fill_round(north)
    sk("remove 1")
    sees_round(north, 1)
    sees_in(north, "North", "60 points")
    north.press("Save round")
    sees_round(north, 2)
    expect(north.page.locator(".seat")).to_contain_text(["waiting", "waiting"])
    assert scores(sk) == [{"North": 60, "East": 30}]


@pytest.mark.parametrize(
    ("command", "player"), [("rename East Edna", "Edna"), ("remove 1", "East")]
)
def test_half_tapped_cards_outlast_a_command(sk, pair, serve, phone, command, player):
    sk("round North=15 East=5")
    east = phone(serve("--entry").entry_url)
    east.tap("East", "J J")
    sk(command)
    let_requests_land(east)
    sees_cards(east, "J J")
    east.press("J", "Done")
    sees_in(east, player, "30 points")


@pytest.fixture
def second_round(pair, serve, phone):
    """A phone that has saved one round, and has entered 8 8 8 and Q Q Q Q for the next."""
    north = phone(serve("--entry").entry_url)
    fill_round(north)
    north.press("Save round")
    sees_round(north, 2)
    hand_in(north, "North", "8 8 8")
    hand_in(north, "East", "Q Q Q Q")
    return north


def test_undoing_back_to_a_saved_round_keeps_the_entries_for_the_next(sk, second_round):
    north = second_round
    for change in ("East's entry", "North's entry", "adding round 1"):
        north.sees(change)
        north.press("Undo")
    sees_round(north, 1)
    north.enter("East", "J")
    sees_in(north, "East", "J J J J")
    north.press("Save round")
    sees_round(north, 2)
    sees_in(north, "North", "8 8 8")
    sees_in(north, "East", "Q Q Q Q")
    assert scores(sk) == [{"North": 60, "East": 40}]


def test_after_undo_in_the_terminal_the_entries_wait_for_their_own_round(sk, second_round):
    north = second_round
    sk("undo")
    sees_round(north, 1)
    expect(north.seat("North")).not_to_contain_text("8 8 8")
    sk("round North=15 East=5")
    sees_round(north, 2)
    sees_in(north, "North", "8 8 8")
    sees_in(north, "East", "Q Q Q Q")


def test_a_new_tab_sends_what_a_closed_one_could_not(pair, serve, phone, tab):
    url = serve("--entry").entry_url
    first = tab(url)
    first.page.route("**/enter", lambda route: route.abort())
    first.tap("East", "J J J Done")
    first.sees("Handing it in…")
    first.page.close()
    tab(url)
    sees_in(phone(url), "East", "30 points")


def test_an_entry_that_cannot_be_written_is_not_shown_as_in(home, pair, serve, phone):
    server = serve("--entry")
    north, east = phone(server.entry_url), phone(server.entry_url)
    hand_in(north, "North", CONTRACT)
    files = list((home / ".scorekeep" / "memory").rglob("*.json"))
    for path in files:
        path.chmod(0o400)  # scorekeep refuses such a file even for root

    # The first answer is lost, so the phone sends the same request again.
    east.page.route("**/enter", lambda route: lose_answer(route), times=1)
    east.tap("East", "J J J")
    with east.page.expect_response("**/enter"):
        east.press("Done")
    let_requests_land(east)
    expect(north.seat("East")).to_contain_text("entering")
    assert server.seen()["East"] == ""
    sees_cards(east, "J J J")

    for path in files:
        path.chmod(0o600)
    east.press("Done")
    sees_in(north, "East", "30 points")


def test_a_server_killed_just_after_a_save_knows_that_the_cards_were_used(sk, pair, serve, phone):
    options = ("--entry", "--port", free_port())
    server = serve(*options)
    north = phone(server.entry_url)
    fill_round(north)

    def kill_and_lose_answer(route):
        deliver(route)
        server.kill()
        route.abort()

    north.page.route("**/save", kill_and_lose_answer, times=1)
    with north.page.expect_event("requestfailed", lambda request: request.url.endswith("/save")):
        north.press("Save round")
    serve(*options)
    sees_round(north, 2)
    let_requests_land(north)
    expect(north.page.locator("body")).not_to_contain_text("not used")
    expect(north.page.get_by_role("alert")).to_have_count(0)
    expect(north.page.locator(".seat")).to_contain_text(["waiting", "waiting"])
    assert scores(sk) == [{"North": 60, "East": 30}]


def deliver(route):
    """Playwright sends it, and does not know the phones' made-up host."""
    route.fetch(url=route.request.url.replace("table.test", "127.0.0.1"))


def lose_answer(route):
    deliver(route)
    route.abort()
