"""The entry page's server, without a browser: its addresses, its guards, and late requests."""

import re
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from scorekeep.storage.lock import locked
from tests.phones import fetch

CONTRACT = "4 5 6 7 S 9 9 9"
JSON = {"Content-Type": "application/json"}


@pytest.fixture
def server(militaire, serve):
    return serve("--entry")


def saving(server):
    return server.request(nothing=["North", "East", "South"])


def undoing(server):
    return server.request(undo=re.search(r'data-undo="(.*?)"', server.state()["html"])[1])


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
    first = server.request(player="East", melds=["K"] * 3, version="")
    version = server.post("enter", first)["state"]["seats"]["East"]["version"]
    server.enter("East", "9 9 9", version=version)
    server.kill()
    assert serve("--entry").post("enter", first)["state"]["seats"]["East"]["melds"] == ["9"] * 3


def test_phones_that_save_together_make_one_round(sk, server):
    server.enter("North", CONTRACT)
    requests = [str(saving(server)).replace("'", '"') for _ in range(6)]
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
    assert "30 points" in server.state()["seats"]["West"]["summary"]
    sk("set ace=high")
    assert "new rules do not allow it" in server.state()["html"]
    sk("remove 1")
    assert server.state()["seats"]["West"]["summary"] == "waiting"
    sk("undo")
    assert "30 points" in server.state()["seats"]["West"]["summary"]
    sk("round North=30 West=0 South=0")
    assert "Round 2 was saved elsewhere" in server.state()["html"]


def test_a_save_that_waits_for_the_lock_holds_up_nobody(sk, militaire, server):
    server.enter("North", CONTRACT)
    with ThreadPoolExecutor() as pool:
        with locked(militaire):
            waiting = pool.submit(server.post, "save", saving(server))
            for _ in range(20):
                assert fetch(server.url).status == 200
            server.enter("East", "K K K")
            assert not waiting.done()
        waiting.result()
    assert totals(sk) == [85, 30, 0]


def test_a_broken_ledger_shows_no_path(militaire, server):
    request = saving(server)
    militaire.write_text("game = ")
    assert "game.toml" not in str(server.post("save", request, 422))
    assert server.state() == {"notice": "The game cannot be read."}
