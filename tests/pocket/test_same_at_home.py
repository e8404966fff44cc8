"""The pocket edition's questions, on the pages that a computer serves."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.examples import write_game

NEAR_MISS = "Suoth is a new player. Did you mean South?"
OLD_NAME = "Wset was renamed, and now means West. If this is a different person, give them a"


@pytest.fixture
def known(sk):
    """South and West have played before, and West was once misspelt."""
    write_game("earlier", "2020-01-01", {"South": 1200, "Wset": 1000})
    sk("bring earlier.toml")
    sk("rename Wset West --all")


def type_name(phone, name, button="Add"):
    phone.page.locator("input[name=player]").fill(name)
    phone.press(button)


def players(sk, *more):
    return list(sk("standings --json", *more).json["totals"])


def test_a_new_game_waits_for_the_answers_and_keeps_its_order(sk, known, serve, phone):
    north = phone(serve("--entry").entry_url)
    north.press("New game", "Militaire")
    type_name(north, "Suoth")
    north.sees(NEAR_MISS)
    type_name(north, "North")
    type_name(north, "Wset")
    north.sees(OLD_NAME)
    north.press("Start")
    north.sees("First answer the question about Suoth")
    north.press("Use another name", "Yes, South")
    type_name(north, "Wests")
    north.press("No, Wests is new", "Start")
    north.sees("Round 1")
    assert players(sk) == ["South", "North", "Wests"]


def test_a_latecomer_is_seated_only_after_the_answer(sk, known, serve, phone):
    sk("new militaire North East")
    north = phone(serve("--entry").entry_url)
    north.press("Join or leave")
    type_name(north, "Suoth", "Join")
    north.sees(NEAR_MISS)
    assert players(sk) == ["North", "East"]
    north.press("Yes, South")
    expect(north.seat("South")).to_be_visible()
    north.press("Join or leave")
    type_name(north, "Wset", "Join")
    north.sees(OLD_NAME)
    north.press("Use West")
    expect(north.seat("West")).to_be_visible()
    assert sorted(players(sk)) == ["East", "North", "South", "West"]


def test_a_club_night_asks_at_the_door_and_at_a_table(sk, known, serve, phone):
    (table,) = sk("tables militaire North East --start --json").json["tables"]
    server = serve("--tables", "--entry")
    late = phone(server.entry_url)
    type_name(late, "Suoth", "Go")
    late.press("Join table 1")
    late.sees(NEAR_MISS)
    late.press("Yes, South")
    late.sees("South's phone")
    assert sorted(players(sk, "--file", table["file"])) == ["East", "North", "South"]

    organiser = phone(server.keys["organiser_url"])
    type_name(organiser, "Wset")
    organiser.sees(OLD_NAME)
    organiser.press("Use another name")
    type_name(organiser, "Wests")
    organiser.sees("Wests is a new player. Did you mean West?")
    expect(organiser.button("West")).to_have_attribute("aria-pressed", "false")
    organiser.press("Yes, West")
    expect(organiser.button("West")).to_have_attribute("aria-pressed", "true")
    expect(organiser.button("Wests")).to_have_count(0)


def test_an_address_for_one_game_asks_only_about_its_own_players(sk, known, serve):
    file = sk("new militaire North East Purple --json").json["file"]
    sk("round North=10 East=20 Purple=30")
    sk("leave Purple")
    server = serve("--entry", "--file", file)

    def doubt(name, **values):
        return server.post("name", server.request(name=name, seated=["North"], **values))

    assert "Did you mean Purple?" in doubt("Purpel")["doubt"]["words"]
    assert (doubt("Suoth"), doubt("Wset")) == ({}, {})
    assert server.post("name", {"name": "Suoth", "game": ""}) == {}


def test_versions_and_payments_are_settled(sk, home, serve, phone, tmp_path, monkeypatch):
    sk("new mille North South --rule stakes=1-3")
    sk("round North=1200 South=1000")
    shutil.copytree(home, elsewhere := tmp_path / "elsewhere")
    for folder, points in ((elsewhere, 980), (home, 960)):
        monkeypatch.setenv("SCOREKEEP_HOME", str(folder))
        sk(f"edit 1 South={points}")
        sk("paid South North 4")
    sk("bring", elsewhere)

    north = phone(serve("--entry").entry_url)
    north.press("Games")
    north.page.get_by_role("button", name="South 980").click()
    north.press("It is one: take back the second")
    expect(north.page.locator("#unsettled")).to_have_count(0)
    north.sees("South owes North 1")  # 3 for the game and 2 for the difference, less 4
    assert sk("standings --json").json["totals"] == {"North": 1200, "South": 980}
