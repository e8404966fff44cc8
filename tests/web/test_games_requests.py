"""Rename, Pay part, Delete game and the long lists, as a phone asks for them."""

import json

import pytest

from scorekeep.records.debts import Bookkeeper
from scorekeep.records.finding import make_current
from scorekeep.records.game_file import GameFile
from scorekeep.web.sites.exchange import Request
from scorekeep.web.sites.pocket import PocketSite
from tests.web.games_folder import current, folder, id_of, saved_games
from tests.web.test_evening_requests import Page, at_home


def game(*players, won=False, path=None, date=None):
    """If it is won, the second player owes 3 for the game and 5 for the 500 points."""
    file = GameFile.create(path, "mille", players, rules={"stakes": "1-3"}, date=date)
    file.record(points=dict(zip(players, (1200, 700) if won else (50, 20), strict=True)))
    make_current(folder(), file.path)
    return file


def players(file):
    return list(file.ledger().players)


def debts(page):
    return page.view(screen="games")["games"]["debts"]


def owed(page):
    return [each["words"] for each in debts(page)["owed"]]


def renaming_undo(page):
    return page.view(screen="rename")["renaming"]["undo"]


def agreed(page, action, **values):
    (question,) = page.do(action, 409, **values)["problems"]
    assert question["code"] == "ask-first"
    return page.request(agreed=[question["message"]], **values)


def delete(pocket):
    pocket.post("delete", agreed(pocket, "delete"))


def bring_back(pocket):
    pocket.do("undelete", undo=pocket.view(screen="games")["games"]["deleted"]["token"])


@pytest.fixture
def pocket():
    return Page(PocketSite(folder()))


def test_a_rename_covers_every_game_and_counts_once_and_so_does_its_undo():
    first, second = game("North", "Suoth", won=True), game("Suoth", "Eats")
    page = at_home()
    page.do("rename", old="Eats", new="East")
    request = page.request(old="Suoth", new="South")
    page.post("rename", request)
    page.post("rename", request)
    assert (players(first), owed(page)) == (["North", "South"], ["South owes North 8."])
    token = renaming_undo(page)["token"]
    page.do("unrename", undo=token)
    assert page.refusal("unrename", undo=token) == "undo-gone"
    assert players(second) == ["Suoth", "East"]


def test_two_players_are_joined_only_after_asking():
    game("North", "South")
    misspelt, page = game("North", "Suoth"), at_home()
    request = agreed(page, "rename", old="Suoth", new="South")
    assert players(misspelt) == ["North", "Suoth"]
    page.post("rename", request)
    assert players(misspelt) == ["North", "South"]


@pytest.mark.parametrize("is_kept_elsewhere", [False, True])
def test_with_a_file_or_a_game_kept_elsewhere_a_rename_covers_that_game(
    tmp_path, is_kept_elsewhere
):
    other = game("North", "West")
    own = game("North", "South", path=tmp_path / "own.toml" if is_kept_elsewhere else None)
    page = at_home(None if is_kept_elsewhere else own.path)
    assert page.view(screen="rename")["renaming"]["people"] == ["North", "South"]
    assert page.refusal("rename", old="West", new="East") == "game-changed"
    page.do("rename", old="North", new="Polar")
    assert (players(own), players(other)) == (["Polar", "South"], ["North", "West"])
    token = renaming_undo(page)["token"]
    page.do("unrename", undo=token)
    assert page.refusal("unrename", undo=token) == "undo-gone"
    assert (players(own), page.totals()) == (["North", "South"], [50, 20])


def test_a_part_is_paid_once():
    game("North", "South", won=True)
    page = at_home()
    (debt,) = debts(page)["owed"]
    request = page.request(**debt, amount="3")
    page.post("paid", request)
    page.post("paid", request)
    assert page.refusal("paid", **debt, amount="3") == "debt-changed"
    assert owed(page) == ["South owes North 5."]


@pytest.mark.parametrize(("amount", "status"), [("80", 409), ("0", 422), ("", 422), ("x", 422)])
def test_a_part_is_an_amount_up_to_the_debt(amount, status):
    game("North", "South", won=True)
    page = at_home()
    page.do("paid", status, **debts(page)["owed"][0], amount=amount)
    assert (owed(page), Bookkeeper(folder()).look().recorded) == (["South owes North 8."], [])


def test_with_a_file_only_its_players_money_is_shown_or_changed():
    game("Red", "Blue", won=True)
    payment = Bookkeeper(folder()).pay("Blue", "Red", 1).payment
    (theirs,) = debts(at_home())["owed"]
    page = at_home(game("North", "South", won=True).path)
    assert (owed(page), debts(page)["paid"]) == (["South owes North 8."], [])
    assert page.view(screen="list", list="payments")["list"]["rows"] == []
    assert page.refusal("paid", **theirs) == "not-allowed"
    assert page.refusal("unpaid", payment=payment.id) == "not-allowed"


def test_deleting_asks_first_counts_once_and_is_undone_latest_first(pocket):
    first, second = game("North", "South", won=True), game("East", "West")
    request = agreed(pocket, "delete")
    assert len(saved_games()) == 2
    pocket.post("delete", request)
    pocket.do("resume", key=id_of(first.path))
    pocket.post("delete", request)
    pocket.post("delete", request | {"id": "another"}, 409)
    assert saved_games() == [first.path]
    delete(pocket)
    assert (saved_games(), owed(pocket)) == ([], [])
    bring_back(pocket)
    assert (current(), owed(pocket)) == (first.path, ["South owes North 8."])
    bring_back(pocket)
    assert (current(), pocket.view(screen="games")["games"]["deleted"]) == (second.path, None)


def test_the_deleted_game_comes_back_though_another_had_its_path(pocket):
    path = game("North", "South").path
    delete(pocket)
    game("East", "West", path=path).delete()
    bring_back(pocket)
    assert players(GameFile(current())) == ["North", "South"]


def test_at_home_no_game_can_be_deleted():
    file, page = game("North", "South"), at_home()
    assert page.reply_to("delete", page.request()).status == 404
    assert saved_games() == [file.path]


def test_every_game_is_reached_with_unfinished_games_first(pocket):
    oldest = game("North", "South", date="2020-01-01")
    won = [game("North", "South", won=True, date=f"2021-01-{day:02}") for day in range(1, 24)]
    game("East", "West")
    screen = pocket.view(screen="games")["games"]
    assert (screen["others"][0]["key"], screen["longLists"]) == (id_of(oldest.path), ["finished"])
    pages = [pocket.view(screen="list", list="finished", page=n)["list"] for n in ("1", "99")]
    keys = [row["key"] for each in pages for row in each["rows"]]
    assert keys == [id_of(each.path) for each in reversed(won)]
    pocket.do("resume", key=keys[-1])
    assert current() == won[0].path


def test_a_near_miss_that_is_brought_points_to_rename(tmp_path, pocket):
    game("North", "South")
    data = GameFile.create(tmp_path / "brought.toml", "mille", ["North", "Suoth"]).path.read_bytes()
    query = {"files": json.dumps([["brought.toml", len(data)]]), "answers": "{}"}
    reply = pocket.app.handle(Request("POST", "/e/bring", query=query, body=data))
    (doubt,) = (line for line in json.loads(reply.body)["report"] if "Did you mean South?" in line)
    assert "join them with Rename" in doubt
