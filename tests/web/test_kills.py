"""A server that is killed at each write of a request, and the phone that then asks again."""

import os
from contextlib import suppress
from unittest.mock import patch

import pytest

from scorekeep.entry import actions
from scorekeep.records.folder import current_ledger, saved_games
from tests.web.test_entry_model import Killed, killed_after
from tests.web.test_evening_requests import THREE, at_home, finished, game


def killed_once_saved(page, file, request):
    unsaved, real_replace = file.path.read_bytes(), os.replace

    def replace(old, new):
        if file.path.read_bytes() != unsaved:
            raise Killed
        real_replace(old, new)

    with patch("os.replace", replace), pytest.raises(Killed):
        page.post("save", request)


def unused():
    return [each for each in at_home().game()["notices"] if "not used" in each]


@pytest.mark.parametrize("is_same_phone", [True, False])
@pytest.mark.parametrize("writes", range(8))
def test_a_killed_rematch_makes_one_game(writes, is_same_phone):
    first, page = finished(), at_home()
    request, another = page.request(), page.request()
    with suppress(Killed), killed_after(writes):
        page.post("rematch", request)
    page = at_home()
    page.reply_to("rematch", request if is_same_phone else another)
    assert current_ledger() != first.path
    assert set(saved_games()) == {first.path, current_ledger()}
    assert page.game()["undo"]["label"] == "the rematch"


@pytest.mark.parametrize("writes", range(6))
def test_a_killed_undo_of_a_new_game_leaves_no_game_behind(sk, writes):
    first, page = finished(), at_home()
    page.start()
    new = current_ledger()
    request = page.request(undo=page.game()["undo"]["token"])
    with suppress(Killed), killed_after(writes):
        page.post("undo", request)
    at_home().reply_to("undo", request)
    assert (current_ledger(), saved_games()) == (first.path, [first.path])
    sk("undo --file", new)  # like any deleted game, it can be brought back
    assert new.exists()


LATER = [
    ["edit 1 North=90"],
    ["swap 1 North East"],
    ["remove 1"],
    ["edit 1 North=90", "rename North West", "round West=5 East=0 South=0"],
]


@pytest.mark.parametrize("commands", LATER)
def test_cards_saved_just_before_a_kill_were_used_whatever_follows(sk, commands):
    file, page = game(), at_home()
    for name, points in zip(THREE, (85, 30, 0), strict=True):
        page.enter(name, points=points)
    killed_once_saved(page, file, page.request(seen=page.seen(), nothing=[]))
    for command in commands:
        sk(command)
    assert unused() == []


@pytest.mark.parametrize("commands", LATER)
def test_a_correction_saved_just_before_a_kill_was_used_whatever_follows(sk, commands):
    file, page = game("militaire", THREE, (60, 30, 0)), at_home()
    round_id = page.saved(1)["round"]["id"]
    page.enter("North", points=85, round=round_id, replaces=["saved"])
    request = page.request(round=round_id, seen=page.seen(page.saved(1)), nothing=[])
    killed_once_saved(page, file, request)
    for command in commands:
        sk(command)
    assert unused() == []


def test_cards_that_were_typed_over_are_still_spoken_of_after_an_edit(sk):
    game()
    at_home().enter("North", points=85)
    sk("round North=60 East=0 South=0")
    sk("edit 1 North=90")
    assert len(unused()) == 1


def test_a_correction_back_to_an_old_entry_is_not_taken_for_saved(sk):
    game("militaire", THREE, (85, 30, 0))
    sk("edit 1 North=60")
    page = at_home()
    page.enter("North", points=85, round=page.saved(1)["round"]["id"], replaces=["saved"])
    sk("edit 1 North=90")
    assert len(unused()) == 1


def test_undo_keeps_a_new_game_that_an_editor_has_just_changed(monkeypatch):
    finished()
    page = at_home()
    page.start()
    new = current_ledger()
    request = page.request(undo=page.game()["undo"]["token"])
    edited = new.read_bytes().replace(b"North", b"West")
    check_undo = actions.check_undo

    def check_and_then_edit(*arguments):
        check_undo(*arguments)
        new.write_bytes(edited)

    monkeypatch.setattr(actions, "check_undo", check_and_then_edit)
    page.reply_to("undo", request)
    assert (current_ledger(), new.read_bytes()) == (new, edited)
