"""The pages keep to a game and its players, whatever is done to their files and names."""

import re
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from unittest.mock import patch

import pytest

from scorekeep.records.folder import GamesFolder
from scorekeep.records.game_file import GameFile
from scorekeep.web.sites.club import ClubSite
from scorekeep.web.sites.following import Following
from scorekeep.web.sites.one_table import OneTableSite
from scorekeep.web.sites.room import Room
from scorekeep.web.sites.scoreboard import ClubScoreboard, Scoreboard
from tests.web.games_folder import folder, id_of, saved_games
from tests.web.test_evening_requests import THREE, TWO, Page, at_home, game

PLACES = ["friday.toml", "2026/club/friday.toml"]
COPIES = ["a.sync-conflict-1.toml", "0 backup/g.toml"]
DISAGREEMENT = "was changed in two places"


@pytest.fixture
def room():
    with ThreadPoolExecutor(1) as looker:
        yield Room(folder(), looker)


@pytest.fixture(params=["the current game", "one file", "a club table"])
def pages(request, room):
    """Serve the current game. Gives its entry page, and a way to read the TV."""

    def start(path):
        if request.param == "a club table":
            page = Page(ClubSite(room), player="South")
            board, address = ClubScoreboard(room), f"/table/{id_of(path)}"
        else:
            following = Following(folder(), path if request.param == "one file" else None)
            page = Page(OneTableSite(following))
            board, address = Scoreboard(following.path, room), ""

        def tv():
            room.look_now()  # so that no test waits for a change to be noticed
            return words_in(board.get("/tv", address, {}))

        assert "South" in tv()
        return page, tv

    return start


def words_in(reply):
    assert reply.status == 200
    body = reply.body.decode().partition("<body")[2]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", body)).split())


def entries(page):
    seats = page.game()["round"]["seats"]
    return {seat["name"]: seat["taps"]["points"] for seat in seats if seat["versions"]}


def placed(name):
    path = folder().path / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def totals_in(path):
    return GameFile(path).standings().totals


@pytest.mark.parametrize("name", ["Next to South", "South to East"])
def test_a_name_that_reads_like_a_renaming_confuses_no_players(sk, name):
    file, page = game(), at_home()
    page.enter("North", points=85)
    on_its_way = page.request(player="South", points=30)
    sk("rename North", name)
    assert list(page.seen()) == THREE
    page.post("enter", on_its_way)
    assert entries(page) == {name: 85, "South": 30}
    page.do("save", seen=page.seen(), nothing=["East"])
    assert totals_in(file.path) == {name: 85, "East": 0, "South": 30}


@pytest.mark.parametrize("place", PLACES)
def test_open_entries_follow_a_ledger_that_is_moved(pages, place):
    file = game("militaire", THREE, (115, 0, 0))
    page, tv = pages(file.path)
    page.enter("North", points=85)
    on_its_way, before = page.request(player="South", points=30), tv()
    moved = file.path.rename(placed(place))
    page.post("enter", on_its_way)
    assert tv() == before
    assert entries(page) == {"North": 85, "South": 30}
    page.do("save", seen=page.seen(), nothing=["East"])
    assert (saved_games(), totals_in(moved)) == ([moved], {"North": 200, "East": 0, "South": 30})
    page.undo()
    assert (page.totals(), entries(page)["North"]) == ([115, 0, 0], 85)


@pytest.mark.parametrize("place", PLACES)
def test_open_entries_follow_a_typed_ledger_too(place):
    typed = placed("typed.toml")
    typed.write_text('game = "militaire"\nplayers = ["North", "South"]\n')
    page = at_home(typed)
    page.enter("North", points=85)
    moved = typed.rename(placed(place))
    assert entries(page) == entries(at_home(moved)) == {"North": 85}


def test_open_entries_and_corrections_survive_renaming_in_all_games(sk, pages):
    file = game("militaire", THREE, (15, 0, 0))
    page, _ = pages(file.path)
    page.enter("North", points=85)
    page.enter("North", points=60, round=page.saved(1)["round"]["id"], replaces=["saved"])
    correction = page.request(round=page.saved(1)["round"]["id"], seen=page.seen(page.saved(1)))
    save = page.request(seen=page.seen(), nothing=["East", "South"])
    sk("rename --all North Polar")
    assert entries(page) == {"Polar": 85}
    page.post("save", correction)
    page.post("save", save)
    assert totals_in(file.path) == {"Polar": 60 + 85, "East": 0, "South": 0}


@pytest.mark.parametrize("command", ["rename North Polar", "rename --all North Polar"])
def test_every_page_has_the_new_name_and_not_the_old(sk, pages, room, command):
    file = game("militaire", THREE, (15, 0, 0))
    page, tv = pages(file.path)
    page.correct(1, "North", points=60)
    page.enter("North", points=85)
    sk(command)
    board, shown = tv(), page.game()
    assert [each["name"] for each in shown["totals"]] == ["Polar", "East", "South"]
    assert "North" not in " ".join(shown["notices"])
    all_tables = words_in(ClubScoreboard(room).get("/tv", "", {}))
    for text in (board, all_tables, shown["working"], str(page.view(screen="scores")["scores"])):
        assert "Polar" in text and "North" not in text


def test_undo_names_an_entrys_player_as_they_are_called_now(sk):
    game()
    page = at_home()
    page.enter("North", points=85)
    sk("rename --all North Polar")
    assert page.game()["undo"]["label"] == "Polar's entry"
    page.undo()
    assert entries(page) == {}


def test_a_club_phone_follows_its_players_new_name(sk, room):
    game()
    sk("rename --all North Polar")
    view = Page(ClubSite(room), player="North").view()
    assert (view["player"], view["game"]["table"]) == ("Polar", 1)


def test_club_phones_leave_it_to_the_room_to_go_through_the_games(room):
    game()
    lookers, catalog = set(), GamesFolder.catalog

    def noting_who_looks(games):
        lookers.add(threading.current_thread())
        return catalog(games)

    page = Page(ClubSite(room), player="North")
    with patch.object(GamesFolder, "catalog", noting_who_looks):
        page.enter("North", points=85)
    assert lookers and threading.current_thread() not in lookers


@pytest.mark.parametrize("place", COPIES)
@pytest.mark.parametrize("is_copy_newer", [True, False])
def test_the_copy_that_counts_is_shown_and_added_to(pages, place, is_copy_newer):
    file = game("militaire", THREE, (115, 0, 0))
    page, tv = pages(file.path)
    page.enter("East", points=30)
    stale = file.path.read_bytes()
    file.edit(1, points={"North": 235})
    newer, older = (placed(place), file.path) if is_copy_newer else (file.path, placed(place))
    newer.write_bytes(file.path.read_bytes())
    older.write_bytes(stale)
    board = tv()
    assert "235" in board and "115" not in board
    assert (page.totals(), page.game()["notices"]) == ([235, 0, 0], [])
    page.do("save", seen=page.seen(), nothing=["North", "South"])
    assert (totals_in(newer)["East"], older.read_bytes()) == (30, stale)


def test_a_stale_copy_is_not_in_the_tally(pages):
    file = game("mille", TWO, (1200, 1000), stakes="1-3")
    _, tv = pages(file.path)
    stale = file.path.read_bytes()
    file.edit(1, points={"South": 700})  # 3 for the game, and 5 for the 500 points of difference
    shutil.copy(file.path, placed(COPIES[0]))
    file.path.write_bytes(stale)
    assert set(re.findall(r"South pays North \d+", tv())) == {"South pays North 8"}


def test_pages_say_when_a_game_was_changed_in_two_places(sk, home, pages, room):
    file = game("militaire", THREE, (115, 0, 0))
    page, tv = pages(file.path)
    start = file.path.read_bytes()
    file.edit(1, points={"North": 235})
    elsewhere = file.path.read_bytes()
    file.path.write_bytes(start)
    file.record(points={"North": 0, "East": 30, "South": 0})
    placed(COPIES[0]).write_bytes(elsewhere)

    def screens():
        return tv(), words_in(ClubScoreboard(room).get("/tv", "", {})), str(page.game()["notices"])

    for text in screens():
        assert text.count(DISAGREEMENT) == 1
        assert str(home) not in text
    assert page.totals() == [115, 30, 0]  # the version with the most rounds counts meanwhile
    sk("keep", placed(COPIES[0]))
    assert DISAGREEMENT not in " ".join(screens())
    assert page.totals() == [235, 0, 0]
