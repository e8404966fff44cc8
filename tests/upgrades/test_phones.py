"""Entries that were left open on phones, and a pocket edition's storage."""

import json
from pathlib import Path

import pytest

from scorekeep.web.pocket import Pocket
from tests.phones import Server
from tests.upgrades.folders import (
    BEING_ENTERED,
    FOURTH,
    RELEASED,
    THIRD,
    games,
    owed,
    payments,
    since,
    totals_after,
    unpack,
)

with_open_entries = pytest.mark.parametrize("release", since(THIRD))

WON, REMATCH = "2025-04-04-mille-north-south", "2025-04-04-mille-north-south-2"
NATURAL_FINISH = {"North": 400, "South": -35}
SOUTH = ("9 9 9 A A 2", "JD 3 3 4 6 8 8 10 K")
STAKE = 3 * 4 + 4  # the game, a natural, a chapeau and a skunk, and 435 points


class InAPocket(Server):
    def __init__(self):
        self.pocket = Pocket()

    def view(self, **query):
        return json.loads(self.pocket.handle("GET", "view", json.dumps(query), b"").body)

    def post(self, action, request, status=200):
        reply = self.pocket.handle("POST", action, "{}", json.dumps(request).encode())
        assert reply.status == status, reply.body
        return reply.body


@pytest.fixture
def pocket(home):
    unpack(FOURTH, home, "pocket")
    return InAPocket()


def summaries(server):
    """Of the entries that are in."""
    seats = server.game()["round"]["seats"]
    return {seat["name"]: seat["summary"] for seat in seats if seat["versions"]}


def save(server):
    seen = server.seen()
    server.post("save", server.request(seen=seen, nothing=[id_ for id_ in seen if not seen[id_]]))


def undo(server):
    server.post("undo", server.request(undo=server.game()["undo"]["token"]))


@with_open_entries
def test_open_entries_are_shown_and_saved(sk, folder, serve):
    server = serve("--entry", "--port", 0)
    shown = summaries(server)
    assert list(shown) == ["North", "East"]
    assert "85 points" in shown["North"]  # 35 for the cards, 20 for the run and 30 for the set
    assert "30 points" in shown["East"]
    save(server)
    assert games(sk)[BEING_ENTERED] == {"North": 10 + 85, "East": 20 + 30, "South": 30}
    undo(server)
    assert shown.items() <= summaries(server).items()


@with_open_entries
def test_open_entries_are_undone_and_then_the_round_before_them(sk, folder, serve):
    server = serve("--entry", "--port", 0)
    for left in (["North"], []):
        undo(server)
        assert list(summaries(server)) == left
    undo(server)
    assert games(sk)[BEING_ENTERED] == {"North": 0, "East": 0, "South": 0}


@with_open_entries
def test_open_entries_outlast_a_change_at_the_keyboard(sk, folder, serve):
    sk("rename East West")
    save(serve("--entry", "--port", 0))
    assert games(sk)[BEING_ENTERED] == {"North": 10 + 85, "West": 20 + 30, "South": 30}


def test_a_pocket_goes_on_with_its_open_entry(sk, pocket):
    (shown,) = summaries(pocket).values()
    assert "400 points" in shown
    pocket.enter("South", *SOUTH)
    save(pocket)
    assert games(sk) == {WON: NATURAL_FINISH, REMATCH: NATURAL_FINISH}


def test_a_pocket_knows_what_was_paid_and_when_it_last_sent(sk, pocket):
    screen = pocket.view(screen="games")["games"]
    assert "4 April 2025" in screen["files"]["lastSent"]
    (payment,) = screen["debts"]["paid"]
    assert screen["debts"]["owed"] == []
    pocket.post("unpaid", pocket.request(payment=payment["id"]))
    assert owed(sk) == [("South", "North", STAKE)]


def test_undo_in_a_pocket_leads_from_a_rematch_to_the_game_before(sk, pocket):
    undo(pocket)  # North's entry
    undo(pocket)  # the rematch
    assert games(sk) == {WON: NATURAL_FINISH}
    assert [each["total"] for each in pocket.game()["totals"]] == [400, -35]


def test_a_pocket_game_is_undone_to_its_start(sk, pocket, home):
    assert totals_after(sk, "undo", home / WON) == {"North": 0, "South": 0}


def test_a_pocket_updates_the_games_that_it_sent_before(sk, pocket, tmp_path, monkeypatch):
    pocket.enter("South", *SOUTH)
    save(pocket)
    Path("later.zip").write_bytes(pocket.post("games.zip", {}))

    monkeypatch.setenv("SCOREKEEP_HOME", str(tmp_path / "computer"))
    sk("bring", RELEASED / FOURTH / "pocket.zip")
    assert games(sk) == {WON: NATURAL_FINISH, REMATCH: {"North": 0, "South": 0}}
    assert sk("bring later.zip --json").json["set_aside"] == []
    assert games(sk) == {WON: NATURAL_FINISH, REMATCH: NATURAL_FINISH}
    assert payments(sk("paid --json").json["paid"]) == [("South", "North", STAKE)]
