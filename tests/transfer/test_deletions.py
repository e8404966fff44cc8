"""Deleting travels, and so does undoing that. A whole bring can be taken back."""

import errno
import os
import signal
import threading
from pathlib import Path

import pytest

from scorekeep.storage.atomic import undisturbed
from tests.transfer.places import edit_by_hand, exchange

OWED = [("South", "North", 9)]


@pytest.fixture
def game(computer, pocket):
    """Its file on the computer. The phone has it too."""
    path = computer.play((1250, 700))
    pocket.bring(computer.send())
    return path


def test_a_deletion_travels_and_a_script_is_told(game, computer, pocket, carry):
    old = pocket.send()
    computer.do("delete", game)
    said = pocket.do("bring", *carry(computer)).text
    assert f"Deleted 1 game, as the other place did: {game.stem}." in said
    assert "scorekeep bring --undo" in said
    assert (pocket.bring(old)["left_deleted"], pocket.files) == (1, [])


def test_it_passes_through_a_device_that_never_had_the_game(game, computer, pocket, spare):
    computer.do("delete", game)
    spare.bring(computer.send())
    assert pocket.bring(spare.send())["deleted"] == [game.name]


@pytest.mark.parametrize("where", ["computer", "pocket"])
def test_undoing_it_travels(game, computer, pocket, request, where):
    computer.do("delete", game)
    deletion = computer.send()
    pocket.bring(deletion)
    place = request.getfixturevalue(where)
    place.do("undo -f", place.folder / game.name)
    exchange(computer, pocket)
    pocket.bring(deletion)
    assert computer.owed == pocket.owed == OWED


def test_taking_back_a_draw_travels(computer, pocket):
    computer.do("tables mille North South East West --start")
    pocket.bring(computer.send())
    computer.do("tables --undo")
    assert len(pocket.bring(computer.send())["deleted"]) == 2
    assert (pocket.files, pocket.ask("night")["draws"]) == ([], [])


def test_taking_back_an_import_of_one_game_travels(computer, pocket):
    Path("paper.csv").write_text("North,South\n10,20\n30,45\n")
    computer.do("import mille paper.csv")
    pocket.bring(computer.send())
    computer.do("import --undo")
    assert (len(pocket.bring(computer.send())["deleted"]), pocket.files) == (1, [])


@pytest.fixture
def news(game, computer, pocket):
    """A zip from the computer, with every kind of change."""
    second = computer.play((1250, 900), date="2026-03-13")
    pocket.bring(computer.send())
    computer.do("delete", game)
    computer.do("edit 1 South=500 -f", second)
    computer.play((10, 20), date="2026-03-20")
    for line in ("paid South North 4", "rename South West --all", "night --in East"):
        computer.do(line)
    return computer.send()


def test_a_whole_bring_is_taken_back_here_only(news, computer, pocket):
    before = pocket.contents
    pocket.bring(news)
    assert pocket.owed == [("West", "North", 10)]
    pocket.do("bring --undo")
    assert pocket.contents == before
    computer.bring(pocket.send())
    assert computer.owed == [("West", "North", 10)]
    pocket.bring(news)
    assert pocket.owed == computer.owed


def test_a_bring_of_nothing_new_hides_no_earlier_one(news, pocket):
    before = pocket.contents
    for _ in range(2):
        pocket.bring(news)
    pocket.do("bring --undo")
    assert pocket.contents == before


def test_taking_back_a_bring_wipes_out_no_later_change(game, pocket):
    edit_by_hand(pocket.file, "South = 700", "South = 900")
    (problem,) = pocket.ask("bring --undo", status=1)["problems"]
    assert (problem["code"], game.name in problem["message"]) == ("changed-since", True)
    assert pocket.owed == [("South", "North", 7)]


def test_there_may_be_no_bring_to_take_back(sk, game):
    assert sk("bring --undo --json", status=1).codes == ["nothing-to-undo"]
    assert sk("bring --json", status=2).codes == ["usage"]
    assert sk("bring --undo --json", game, status=2).codes == ["usage"]


def test_a_bring_that_cannot_be_finished_changes_nothing(news, pocket):
    (pocket.folder / "deletions.toml").write_text("format = 99\n")
    before = pocket.contents
    assert pocket.bring(news, status=2)["problems"][0]["code"] == "newer-format"
    assert pocket.contents == before


@pytest.fixture
def ctrl_c_works():
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)


@pytest.mark.usefixtures("ctrl_c_works")
def test_ctrl_c_waits_for_the_last_file(news, computer, pocket, monkeypatch):
    replace = os.replace

    def replace_and_interrupt(old, new):
        replace(old, new)
        if Path(new).suffix == ".toml":
            signal.raise_signal(signal.SIGINT)

    with monkeypatch.context() as patch:
        patch.setattr("os.replace", replace_and_interrupt)
        pocket.do("bring", news, status=130)
    assert pocket.contents == computer.contents


@pytest.mark.usefixtures("ctrl_c_works")
def test_ctrl_c_is_held_back_even_if_another_thread_gets_it():
    go = threading.Event()
    thread = threading.Thread(target=lambda: go.wait() and signal.raise_signal(signal.SIGINT))
    thread.start()
    is_finished = False
    with pytest.raises(KeyboardInterrupt), undisturbed():
        go.set()
        thread.join()
        is_finished = True
    assert is_finished


def test_a_file_that_is_held_open_leaves_no_half_of_a_bring(news, computer, pocket, monkeypatch):
    replace, before = os.replace, pocket.contents

    def refuse_the_payments(old, new):
        if Path(new).name == "payments.toml":
            raise OSError(errno.EBUSY, "Busy")
        replace(old, new)

    with monkeypatch.context() as patch:
        patch.setattr("os.replace", refuse_the_payments)
        pocket.do("bring", news, status=2)
    pocket.do("games")
    assert pocket.contents in (before, computer.contents)
