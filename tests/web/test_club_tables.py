"""A club night: the board for all the tables."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.phones import fetch

TWELVE = [f"{wind}{n}" for wind in ("North", "East", "South", "West") for n in "ABC"]


@pytest.mark.parametrize("options", [[], ["--tables"]])
def test_the_board_follows_every_game_of_the_night(sk, serve, browser, options):
    files = []
    for _ in range(3):
        files.append(sk("new mille North South --rule stakes=1-3 --json").json["file"])
        sk("round North=1200 South=1000")
    browser.goto(serve(*options).url)
    expect(browser.locator("main")).to_contain_text("South pays North 15.")
    sk("delete", files[0])
    expect(browser.locator("main")).to_contain_text("South pays North 10.")
    Path(files[1]).write_text("game = ")
    expect(browser.locator("main")).to_contain_text("1 game cannot be read, so it is left out.")


def test_a_night_of_two_draws_at_three_tables(sk, serve, phone):
    server = serve("--tables", "--entry")
    tv, phones = phone(server.url, viewport={"width": 1280, "height": 720}), {}
    tv.sees("No game has been started tonight")
    for draw in (1, 2):
        tables = sk("tables militaire --start --json --rule target=100", *TWELVE).json["tables"]
        scorers = [min(table["players"], key=lambda name: name not in phones) for table in tables]
        for number, name in enumerate(scorers, start=1):
            if name not in phones:
                phones[name] = phone(server.entry_url)
                phones[name].press(name)
            phones[name].sees(f"Table {number}, Militaire to 100\n\nRound 1")
            phones[name].tap(name, "7 8 9 10 J Q K ♥")
        if draw == 2:
            late = phone(server.entry_url)
            late.page.get_by_label("type your name").fill("Red")
            late.press("Go", "Join table 2")
            late.enter("Red", "A A A")
        for name in scorers:
            phones[name].press("Done", "Save round", "Yes, they laid nothing")
        for number, name in enumerate(scorers, start=1):
            phones[name].sees(f"{name} wins with 155")
            expect(phones[name].button("Rematch")).to_have_count(0)
            tv.sees(f"Table {number} {name} wins")
        expect(tv.page.locator(".table")).to_have_count(3)
    expect(tv.page.locator(".league tbody tr")).to_have_count(13)
    night = sk("stats --on tonight --json").json
    assert (night["ledgers"], night["players"]["Red"]["best_round"]) == (6, 3)

    watcher = phone(server.url)
    watcher.page.get_by_role("link", name="Table 2").click()
    watcher.sees("Score sheet")
    assert server.entry_url.rpartition("/")[2] not in fetch(server.url).text
    watcher.page.get_by_role("link", name="All tables").click()
    watcher.sees("Table 3")


def test_nobody_joins_a_second_table(sk, serve):
    first, second = sk("tables militaire --start --json", *TWELVE[:8]).json["tables"]
    server, name = serve("--tables", "--entry"), first["players"][0]
    there = server.view(f"?player={second['players'][0]}")["game"]
    refusal = server.post("join", server.request(there, name=name.upper()), status=409)
    assert [problem["code"] for problem in refusal["problems"]] == ["still-playing"]
    sk("leave", name, "--file", first["file"])
    server.post("join", server.request(there, name=name))
    assert name in sk("standings --json", second["file"]).json["seated"]


def test_the_tv_names_the_final_and_shows_a_winner_who_left(sk, serve, phone):
    sk("tables militaire North East South West --start")
    sk("round North=510 East=200 South=90 West=10")
    sk("tables militaire --final --start")
    sk("round North=10 East=300 South=90 West=20")
    sk("leave East")
    sk("end")
    tv = phone(serve("--tables").url, viewport={"width": 1280, "height": 720})
    tv.sees("The final East wins")
    expect(tv.page.locator(".table .name")).to_have_text(["East", "South", "West", "North"])
    tv.page.get_by_role("link", name="The final").click()
    tv.sees("All tables · The final")
    expect(tv.page.locator(".totals .name").first).to_have_text("East")
