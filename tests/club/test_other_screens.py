"""The home entry page and `play` give the night's payments too, for one of its games."""

import html
import json

import pytest

from tests.club.test_money import lines
from tests.club.test_night import FOUR
from tests.phones import fetch


@pytest.fixture
def night(club, win):
    """South owes North 9 from before. Tonight, South loses 9 to East, and East 9 to North."""
    win("North", "South")
    club.check(arriving=FOUR)
    win("East", "South")
    return win("North", "East")


def games_debts(server):
    return server.view("?screen=games")["games"]["debts"]


def test_the_home_page_gives_the_nights_payments(night, serve):
    server = serve("--entry")
    after = json.dumps(server.game())
    assert "Tonight's payments" in html.unescape(after)
    assert "This game counts 9" in after
    assert "owes" not in after
    assert [each["words"] for each in games_debts(server)["owed"]] == ["South pays North 9."]
    assert "Tonight" in fetch(server.url).text


def test_paid_on_the_home_page_counts_for_the_night(night, club, serve):
    server = serve("--entry")
    (debt,) = games_debts(server)["owed"]
    server.post("paid", server.request(**debt))
    server.post("paid", server.request(**debt), 409)
    assert lines(club) == ["South pays North 9. Paid."]
    (payment,) = games_debts(server)["paid"]
    server.post("unpaid", server.request(payment=payment["id"]))
    assert lines(club) == ["South pays North 9."]


def test_a_game_that_is_not_the_nights_has_the_debts_in_all(night, win, serve):
    win("Red", "Blue")
    server = serve("--entry")
    assert [each["words"] for each in server.game()["debts"]["owed"]] == ["Blue owes Red 9."]
    assert "South owes North 18." in [each["words"] for each in games_debts(server)["owed"]]


def test_play_gives_the_nights_payments(sk, night):
    sk("undo")
    text = sk("play", stdin="points\n1200\n600\n").text
    assert "This game counts 9 for North" in text
    assert "Tonight's payments: South pays North 9." in text
    assert ("East pays" in text, "owes" in text) == (False, False)
