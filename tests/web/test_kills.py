"""A server that is killed at each step of a request, and the phone that then asks again."""

from tempfile import mkdtemp

import pytest

from tests.kills import at_every_step
from tests.web.games_folder import current, saved_games
from tests.web.test_evening_requests import CONTRACT, THREE, at_home, finished, game


@pytest.fixture
def after_each_kill(tmp_path, monkeypatch):
    """Gives a new server and the request, which `prepare` made in a new games folder.

    By `state`, each kill must leave things `before` or `after`, and both must come about.
    """

    def run(action, prepare, state, before, after):
        def afresh():
            monkeypatch.setenv("SCOREKEEP_HOME", mkdtemp(dir=tmp_path))
            return prepare(at_home())

        states = []
        for request in at_every_step(afresh, lambda request: at_home().post(action, request)):
            states.append(state(at_home()))
            assert states[-1] in (before, after)
            yield at_home(), request
            assert state(at_home()) == after
        *killed, _ = states
        assert before in killed and after in killed, "no kill fell on one side of the change"

    return run


def rounds(page):
    """The totals, the open round's entries, and how much is said about them."""
    shown = page.game()
    entered = [seat["name"] for seat in shown["round"]["seats"] if seat["versions"]]
    waiting = [each for each in shown["notices"] if "not used" in each or "not saved" in each]
    return page.totals(), entered, len(waiting)


def games(page):
    label = page.game()["undo"]["label"]  # looking is what finishes a killed change
    return len(saved_games()), label


def test_a_killed_save_leaves_the_entries_or_the_round(after_each_kill):
    def prepare(page):
        game()
        page.enter("North", CONTRACT)
        page.enter("East", points=30)
        return page.request(seen=page.seen(), nothing=["South"])

    before, after = ([0, 0, 0], ["North", "East"], 0), ([85, 30, 0], [], 0)
    for page, request in after_each_kill("save", prepare, rounds, before, after):
        page.post("save", request)


def test_a_killed_correction_is_waiting_or_saved(after_each_kill):
    def prepare(page):
        game("militaire", THREE, (60, 30, 0))
        round_id = page.saved(1)["round"]["id"]
        page.enter("North", points=85, round=round_id, replaces=["saved"])
        return page.request(round=round_id, seen=page.seen(page.saved(1)), nothing=[])

    before, after = ([60, 30, 0], [], 1), ([85, 30, 0], [], 0)
    for page, request in after_each_kill("save", prepare, rounds, before, after):
        page.post("save", request)


def test_a_killed_undo_leaves_the_round_or_its_entries(after_each_kill):
    def prepare(page):
        game("militaire", THREE, (15, 0, 0), (60, 30, 0))
        return page.request(undo=page.game()["undo"]["token"])

    before, after = ([75, 30, 0], [], 0), ([15, 0, 0], THREE, 0)
    for page, request in after_each_kill("undo", prepare, rounds, before, after):
        page.post("undo", request)


@pytest.mark.parametrize("request_id", [{}, {"id": "another-phone"}])
def test_a_killed_rematch_makes_one_game(after_each_kill, request_id):
    def prepare(page):
        finished()
        return page.request()

    before, after = (1, "adding round 1"), (2, "the rematch")
    for page, request in after_each_kill("rematch", prepare, games, before, after):
        is_too_late = request_id and games(page) == after
        page.post("rematch", request | request_id, 409 if is_too_late else 200)


def test_a_killed_undo_of_a_new_game_leaves_no_game_behind(sk, after_each_kill):
    started = []

    def prepare(page):
        finished()
        page.start()
        started.append(current())
        return page.request(undo=page.game()["undo"]["token"])

    before, after = (2, "the new game"), (1, "adding round 1")
    for page, request in after_each_kill("undo", prepare, games, before, after):
        page.post("undo", request)
    sk("undo --file", started[-1])  # like any deleted game, it can be brought back
    assert started[-1].exists()
