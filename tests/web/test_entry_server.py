"""The entry page's server, without a browser: its addresses, its guards, and late requests."""

import errno
import json
import shutil
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from select import select
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest

from scorekeep.records.folder import GamesFolder
from tests.phones import fetch
from tests.web.games_folder import folder
from tests.web.test_evening_requests import at_home

CONTRACT = "4 5 6 7 S 9 9 9"  # 35 for the cards, 20 for the run of 4 and 30 for the set
JSON = {"Content-Type": "application/json"}
RELEASED = Path(__file__).parent.parent / "released"


@pytest.fixture
def server(militaire, serve):
    return serve("--entry")


@pytest.fixture
def other_server(server, serve):
    return serve("--entry", "--port", 0)


@pytest.fixture
def wait_for_change():
    """Send the request that an idle page sends. Its reply is read from what this gives."""
    with ExitStack() as stack:

        def start(server):
            url = f"{server.entry_url}/view"
            # It gives up before the server would end the wait, so only a change can answer it.
            link = stack.enter_context(closing(HTTPConnection(urlsplit(url).netloc, timeout=20)))
            headers = {"If-None-Match": fetch(url).tag, "Prefer": "wait=25"}
            link.request("GET", urlsplit(url).path, headers=headers)
            server.view()  # by the end of this, the request above is being held
            return link

        yield start


def game_from(link):
    answer = link.getresponse()
    assert answer.status == 200
    return json.loads(answer.read())["game"]


def saving(server):
    seen = server.seen()
    return server.request(seen=seen, nothing=[player for player in seen if not seen[player]])


def undoing(server):
    return server.request(undo=server.game()["undo"]["token"])


def seats(game):
    return {seat["name"]: seat for seat in game["round"]["seats"]}


def summary(server, player):
    return seats(server.game())[player]["summary"]


def notices(server):
    return " ".join(server.game()["notices"])


def totals(sk):
    return list(sk("standings --json").json["totals"].values())


def test_the_addresses_stay_the_same_and_are_private(home, server, serve):
    server.kill()
    again = serve("--entry")
    assert again.keys == server.keys
    secret = server.entry_url.rpartition("/")[2]
    assert secret not in fetch(server.url).text
    (kept,) = (path for path in home.rglob("*.json") if secret in path.read_text())
    assert (stat.S_IMODE(kept.stat().st_mode), kept.parts[-3]) == (0o600, ".scorekeep")
    again.kill()
    plain = serve()
    assert (list(plain.keys), fetch(server.entry_url).status) == (["url"], 404)


def test_another_port_is_used_for_one_run_only(server, serve):
    server.kill()
    with socket.create_server(("127.0.0.1", urlsplit(server.url).port)):
        other = serve()
        assert fetch(other.url).status == 200
        assert "is in use, so this is port" in other.kill()
        assert serve("--port", 0).kill() == ""
    assert serve().url == server.url


@pytest.mark.parametrize(
    ("action", "body", "headers", "status"),
    [
        ("save", "{}", {"Content-Type": "text/plain"}, 415),
        ("save", "[" * 10_000, JSON, 400),
        ("save", "[]", JSON, 400),
        ("save", b"\xff", JSON, 400),
        ("save", '{"id": 1}', JSON, 400),
        ("preview", '{"player": "North", "melds": [[]]}', JSON, 400),
        ("preview", '{"player": "North", "points": "1e9"}', JSON, 422),
        ("enter", '{"id": "' + "x" * 16_384 + '"}', JSON, 413),
        ("delete", "{}", JSON, 404),
    ],
)
def test_a_bad_request_gets_a_clear_answer(server, action, body, headers, status):
    answer = fetch(f"{server.entry_url}/{action}", "POST", body, **headers)
    assert (answer.status, '"message"' in answer.text) == (status, True)


def test_only_seated_players_and_real_keys_are_taken(server):
    assert "not at the table" in str(server.enter("West", "K K K", status=409))
    assert "is not a key" in str(server.enter("North", "three kings", status=422))
    assert "follows no card" in str(server.enter("North", "S 4 5 6", status=422))
    assert fetch(f"{server.entry_url}/save").status == 405
    assert fetch(f"{server.url}/save", "POST", "{}", **JSON).status == 404


def test_a_request_counts_once_even_after_a_restart(server, serve):
    first = server.request(player="East", melds=["K"] * 3)
    server.post("enter", first)
    server.enter("East", "9 9 9", replaces=[server.seen()["East"]])
    server.kill()
    game = serve("--entry").post("enter", first)["view"]["game"]
    assert seats(game)["East"]["taps"]["melds"] == ["9"] * 3


def test_phones_that_save_together_make_one_round(sk, server):
    server.enter("North", CONTRACT)
    requests = [json.dumps(saving(server)) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        url = f"{server.entry_url}/save"
        answers = pool.map(lambda body: fetch(url, "POST", body, **JSON).status, requests)
    assert (sorted(answers), totals(sk)) == ([200] + [409] * 5, [85, 0, 0])


def test_a_late_save_or_undo_leaves_other_rounds_alone(sk, server):
    server.enter("North", CONTRACT)
    late_save = saving(server)
    server.post("save", saving(server))
    late_undo = undoing(server)
    server.post("undo", undoing(server))
    server.post("save", late_save, 409)
    server.post("save", saving(server))
    server.post("undo", late_undo, 409)
    late_undo = undoing(server)
    sk("edit 1 East=15")
    server.post("undo", late_undo, 409)
    assert totals(sk) == [85, 15, 0]


def test_undo_reopens_a_typed_round_with_all_that_went_with_it(sk, server):
    sk("round --note late --adjust East=-5 --dealer East", "North: 45wH 999 / KD", "South=15")
    typed = sk("show --json").json
    server.post("undo", undoing(server))
    assert totals(sk) == [0, 0, 0]
    server.post("save", saving(server))
    assert sk("show --json").json == typed


def test_entries_follow_changes_to_the_game_or_their_loss_is_shown(sk, server):
    sk("round North=15 East=0 South=0")
    server.enter("North", "A 2 3 S")
    server.enter("East", "K K K")
    sk("rename East West")
    assert "30 points" in summary(server, "West")
    sk("set ace=high")
    assert "new rules do not allow it" in notices(server)
    sk("remove 1")
    assert "30 points" in summary(server, "West")
    sk("undo")
    assert "30 points" in summary(server, "West")
    sk("round North=30 West=0 South=0")
    assert "Round 2 was saved elsewhere" in notices(server)


def test_changes_that_wait_for_the_lock_hold_up_no_view_or_question(sk, server):
    server.enter("North", CONTRACT)
    save, cards = saving(server), server.request(player="East", melds=["K"] * 3, hand=[])
    body = json.dumps(save)
    address = urlsplit(f"{server.entry_url}/save")
    with ExitStack() as stack:
        links = [stack.enter_context(closing(HTTPConnection(address.netloc))) for _ in range(50)]
        with folder().changing():
            for link in links:  # more than the server has threads
                link.request("POST", address.path, body, JSON)
            for _ in range(10):
                assert fetch(server.url).status == 200
                assert "85 points" in summary(server, "North")
                for question in ("preview", "ruling"):
                    assert "30 points" in server.post(question, cards)["total"]
            assert select([link.sock for link in links], [], [], 0)[0] == []
        assert {link.getresponse().status for link in links} == {200}
    assert totals(sk) == [85, 0, 0]


def test_a_save_that_waited_for_the_lock_is_judged_by_what_came_in_meanwhile(sk, militaire, server):
    server.enter("North", CONTRACT)
    with ThreadPoolExecutor() as pool:
        with folder().changing():
            waiting = pool.submit(server.post, "save", saving(server), 409)
            at_home(militaire).enter("East", "K K K")
        assert waiting.result()["problems"][0]["code"] == "entries-changed"
    server.post("save", saving(server))
    assert totals(sk) == [85, 30, 0]


def test_a_broken_ledger_shows_no_path(militaire, server):
    request = saving(server)
    militaire.write_text("game = ")
    assert "game.toml" not in str(server.post("save", request, 422))
    assert server.view() == {"notice": "The game cannot be read.", "mayChooseGame": False}


def test_sixty_entries_sent_together_to_two_servers_are_all_kept(sk, ledger, serve):
    players = ["North", "East", "South", "West", "Upper", "Lower"]
    sk("new militaire --rule target=10000", *players)
    servers = [serve("--entry", "--port", 0) for _ in range(2)]
    with ThreadPoolExecutor(len(players)) as pool:
        for _ in range(10):
            game = servers[0].game()
            entries = [servers[0].request(game, player=name, points=5) for name in players]
            list(pool.map(lambda server, entry: server.post("enter", entry), servers * 3, entries))
            servers[1].post("save", saving(servers[0]))
    assert totals(sk) == [50] * 6


def test_an_entry_that_cannot_be_written_is_refused_until_it_can(militaire):
    server = at_home(militaire)
    entry = server.request(player="East", melds=["K"] * 3)
    with patch("os.replace", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        for _ in range(2):
            reply = server.post("enter", entry, 422)
            assert reply["problems"][0]["code"] == "unwritable"
            assert seats(reply["view"]["game"])["East"]["summary"] == "waiting"
    server.post("enter", entry)
    assert "30 points" in summary(server, "East")


def test_a_view_that_is_read_during_a_save_does_not_show_the_round_emptied(militaire):
    saver, reader = at_home(militaire), at_home(militaire)
    saver.enter("North", CONTRACT)
    save = saving(saver)

    recall = GamesFolder.recall

    def recall_after_the_save(games, name):
        if name.startswith("entries/"):
            with patch.object(GamesFolder, "recall", recall):
                saver.post("save", save)
        return recall(games, name)

    with patch.object(GamesFolder, "recall", recall_after_the_save):
        game = reader.game()
    assert (game["round"]["number"], game["totals"][0]["total"]) == (2, 85)


def test_a_view_that_has_not_changed_is_not_sent_again(server):
    url = f"{server.entry_url}/view"
    known = {"If-None-Match": fetch(url).tag}
    assert fetch(url, **known).status == 304
    server.enter("East", "K K K")
    assert fetch(url, **known).status == 200


def test_a_waiting_phone_hears_of_a_command(sk, server, wait_for_change):
    link = wait_for_change(server)
    sk("round North=15 East=0 South=0")
    assert [each["total"] for each in game_from(link)["totals"]] == [15, 0, 0]


def test_a_waiting_phone_hears_of_an_entry_on_another_server(server, other_server, wait_for_change):
    link = wait_for_change(server)
    other_server.enter("East", "K K K")
    assert "30 points" in seats(game_from(link))["East"]["summary"]


def test_more_waiting_phones_than_threads_do_not_hold_up_an_entry(server, wait_for_change):
    links = [wait_for_change(server) for _ in range(50)]
    server.enter("East", "K K K")
    for link in links:
        assert "30 points" in seats(game_from(link))["East"]["summary"]


def test_entries_that_an_earlier_release_left_open_are_still_there(sk, home, serve):
    shutil.copytree(RELEASED / "open-entries", home)
    (home / "dot-scorekeep").rename(home / ".scorekeep")
    server = serve("--entry")
    assert "85 points" in summary(server, "North")
    assert "30 points" in summary(server, "West")
    assert (notices(server), server.game()["undo"]["label"]) == ("", "West's entry")
    server.post("save", saving(server))
    assert totals(sk) == [85, 30 + 30, 0]
