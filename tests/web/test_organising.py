"""The door, names, paper tables and the final, on the organiser's phone and in the lobby."""

import pytest
from playwright.sync_api import expect

from scorekeep.records.debts import Bookkeeper
from scorekeep.records.payments_file import PAYMENTS
from tests.web.games_folder import folder
from tests.web.test_club_night import MILITAIRE, Organiser, names_at, over_http

NORTH, EAST, SOUTH = "Northcote Montgomery-Fitzgerald", "Eastleigh Richardson", "Southwell Wood"
LATE, MISSPELT = "Wilhelmina Featherstonehaugh", "Wilhelmena Featherstonehaugh"
SMALL = {"width": 390, "height": 660}


def test_an_evening_with_a_latecomer_a_leaver_a_paper_table_and_a_final(serve, phone):
    server = serve("--tables", "--entry")
    url = server.keys["organiser_url"]
    organiser, players = Organiser(over_http(url)), Organiser(over_http(server.entry_url))
    organiser.seat([NORTH, EAST, SOUTH], game=MILITAIRE)
    site, late = phone(url, viewport=SMALL), phone(server.entry_url, viewport=SMALL)
    for action in ("turn-away", "send-home", "rename", "totals", "both-paid"):
        assert players.refusal(action)["code"] == "not-allowed"

    late.page.get_by_label("type your name").fill(MISSPELT)
    late.press("Go")
    late.sees("you are not checked in yet")
    site.press(f"Turn away: {MISSPELT}")
    late.press("Ask to be checked in")
    site.sees("Waiting to be checked in")
    site.press(f"Check in: {MISSPELT}")
    late.sees("you are sitting out")

    site.press("Rename")
    site.page.get_by_label("Who", exact=True).select_option(MISSPELT)
    site.page.get_by_label("New name").fill(EAST)
    site.press("Rename")
    site.sees("one person?")
    site.press("No")
    site.page.get_by_label("New name").fill(LATE)
    site.press("Rename")
    late.sees(f"{LATE}, you are sitting out")
    site.page.get_by_label("Name", exact=True).fill(LATE.lower())
    site.press("Add")
    site.sees(f"{LATE} is here already.")

    game = organiser.table(1)
    organiser.do("enter", game, player=game["round"]["seats"][0]["id"], points=5)
    site.press("Take the draw back")
    site.sees("Entries are in at table 1, and they would be lost.")
    site.press("Keep the draw")
    assert organiser.table(1)["id"] == game["id"]
    site.press("Take the draw back", "Take it back anyway")
    late.sees("you are checked in")

    organiser.seat([NORTH, EAST, SOUTH], game=MILITAIRE, sitting_out=[LATE])
    site.sees("Take the draw back")
    site.press(SOUTH)
    site.sees(f"{SOUTH} is checked out, but still at table 1.")
    site.press(f"Take them from the table: {SOUTH}")
    expect(site.page.locator("#still-seated")).to_have_count(0)
    assert names_at(organiser.table(1)) == [NORTH, EAST]

    organiser.check_in("Red", "Blue")
    site.sees("Who is here: 5")
    site.press("Mille", "Draw")
    site.sees(f"Left out, since they are still playing: {NORTH} and {EAST}.")
    site.sees("sits out")

    site.press("Totals from paper")
    site.page.get_by_label(NORTH).fill("120")
    site.page.get_by_label(SOUTH).fill("0")
    site.page.get_by_label(EAST).fill("-15")
    site.press("Save totals")
    site.sees(f"{NORTH} 120, {EAST} -15")
    assert NORTH in organiser.table(1)["verdict"]
    site.press("Back")

    final = organiser.do("draw", **MILITAIRE, by="final", size=2, seed=0)["proposal"]
    organiser.do("start", **MILITAIRE, **final)
    site.page.get_by_role("button", name="The final").click()
    site.sees("The final, Militaire")
    expect(late.page.locator(".table li")).to_have_count(2)
    expect(late.page.locator(".join")).to_have_count(0)
    assert "The final" in late.page.locator(".table h2").inner_text()


@pytest.mark.parametrize(
    ("answer", "standing"), [("It is one: take back the second", 1), ("They are two payments", 2)]
)
def test_the_organiser_settles_a_payment_that_may_be_a_repeat(sk, serve, phone, answer, standing):
    sk("tables mille North South --start --rule stakes=1-3")
    sk("round North=1200 South=1000")
    # As on two devices, neither payment is recorded in sight of the other.
    sk("paid South North 2")
    first = folder().record(PAYMENTS)
    elsewhere = list(first.entries)
    first.path.unlink()
    sk("paid South North 2")
    games = folder()
    with games.changing():
        games.record(PAYMENTS).save(elsewhere)
    site = phone(serve("--tables", "--entry").keys["organiser_url"])
    site.sees("That may be one payment, recorded twice.")
    site.press(answer)
    expect(site.button(answer)).to_have_count(0)
    assert len(Bookkeeper(folder()).look().paid) == standing
