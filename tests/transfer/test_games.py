import contextlib
import os
import shutil
import signal

import pytest

from scorekeep.model.problems import unreadable
from scorekeep.records.transfer.shelf import Shelf
from scorekeep.storage.atomic import undisturbed
from tests.transfer.places import MOMENT, ledger, unzipped, zip_of

ONE, TWO, THREE, FIXED = (10, 20), (30, 40), (50, 60), (15, 20)


@pytest.fixture(params=["as sent", "zipped again"])
def carry(request):
    """A zip that another program made has lost its comments."""
    if request.param == "as sent":
        return lambda place: place.send()
    return lambda place: zip_of(unzipped(place.send()))


@pytest.fixture(params=[MOMENT, "2026-03-06"])
def shared(request, computer, pocket, carry):
    """A game of two rounds in both places. Gives the zip that brought it."""
    pocket.write("game.toml", ledger(ONE, TWO, date=request.param))
    pocket.do("use game")
    first = carry(pocket)
    assert len(computer.bring(first).added) == 1
    computer.do("use mille")
    return first


def test_the_zip_holds_ordinary_files_and_nothing_else(pocket):
    (pocket.folder / "old").mkdir()
    pocket.write("old/game.toml", ledger(ONE))
    pocket.write("broken.toml", b"game =")
    pocket.write("notes.txt", b"mine")
    pocket.do("paid North South 4")
    files = unzipped(pocket.send())
    assert sorted(files) == ["broken.toml", "old/game.toml", "payments.toml"]
    assert all(data == (pocket.folder / name).read_bytes() for name, data in files.items())


def test_games_can_be_sent_when_nothing_can_be_written(pocket, monkeypatch):
    def full(_):
        raise unreadable("unwritable", "The disk is full.")

    pocket.write("game.toml", ledger(ONE))
    monkeypatch.setattr(Shelf, "save", full)
    assert unzipped(pocket.send()) == {"game.toml": ledger(ONE)}


def test_a_game_is_not_doubled(shared, computer):
    assert computer.bring(shared).lines() == ["Nothing new was brought.", "Already here: 1 game."]
    assert computer.scores == [[ONE, TWO]]


def test_an_update_can_be_undone_and_then_stays_undone(shared, computer, pocket, carry):
    pocket.do("round North=50 South=60")
    second = carry(pocket)
    assert len(computer.bring(second).updated) == 1
    assert computer.scores == [[ONE, TWO, THREE]]
    computer.do("undo")
    assert not computer.bring(second).set_aside
    assert computer.scores == [[ONE, TWO]]


def test_an_old_zip_rolls_nothing_back(shared, computer, pocket, carry):
    pocket.do("round North=50 South=60")
    never_brought = carry(pocket)
    pocket.do("round North=70 South=80")
    computer.bring(carry(pocket))
    for old in (shared, never_brought):
        assert not computer.bring(old).set_aside
        assert computer.scores == [[ONE, TWO, THREE, (70, 80)]]


@pytest.mark.parametrize("change", ["edit 1 North=15", "remove 2", "rename North West --all"])
def test_a_change_stays_and_goes_back_with_no_conflict(shared, computer, pocket, carry, change):
    computer.do(change)
    changed = computer.file.read_bytes()
    assert not computer.bring(carry(pocket)).set_aside
    assert computer.file.read_bytes() == changed
    assert not pocket.bring(computer.send()).set_aside
    assert pocket.file.read_bytes() == changed
    pocket.do("edit 1 South=25")
    assert len(computer.bring(pocket.send()).updated) == 1


def test_a_loose_ledger_that_changed_only_there_is_an_update(computer):
    computer.bring(ledger(ONE, date="2026-03-06"), "game.toml")
    computer.bring(ledger(FIXED, date="2026-03-06"), "game.toml")
    assert computer.scores == [[FIXED]]


def test_a_round_undone_there_is_undone_here(shared, computer, pocket):
    pocket.do("round North=50 South=60")
    computer.bring(pocket.send())
    pocket.do("undo")
    computer.bring(pocket.send())
    assert computer.scores == [[ONE, TWO]]


def test_a_deleted_game_stays_deleted(shared, computer, pocket, carry):
    computer.do("delete mille")
    assert computer.bring(shared).left_deleted == 1
    pocket.do("round North=50 South=60")
    assert len(computer.bring(carry(pocket)).set_aside) == 1
    assert computer.files == []


def test_a_moved_file_is_the_same_game(shared, computer, pocket, carry):
    computer.file.rename(computer.folder / "friday.toml")
    pocket.do("round North=50 South=60")
    assert computer.bring(carry(pocket)).updated == ["friday.toml"]


def test_changed_in_both_places(sk, shared, computer, pocket, carry):
    computer.do("edit 1 North=15")
    computer.send()  # which never reaches the phone
    pocket.do("round North=50 South=60")
    second = carry(pocket)
    (told,) = computer.bring(second).set_aside
    assert (computer.folder / told.copy).read_bytes() == pocket.file.read_bytes()
    assert not computer.bring(second).set_aside
    pocket.do("round North=70 South=80")
    said = " ".join(computer.bring(carry(pocket)).lines())
    assert told.copy in said
    assert str(computer.folder) not in said
    computer.bring(second)
    assert [path.read_bytes() for path in computer.aside] == [pocket.file.read_bytes()]
    assert computer.scores == [[FIXED, TWO]]
    assert sk("stats --json").json["ledgers"] == 1
    sk("standings --file", computer.aside[0])


def test_the_other_version_can_be_put_in_our_place(shared, computer, pocket, carry):
    computer.do("edit 1 North=15")
    pocket.do("round North=50 South=60")
    computer.bring(carry(pocket))
    shutil.copy(computer.aside[0], computer.file)
    assert computer.bring(carry(pocket)).already_there == 1
    pocket.do("round North=70 South=80")
    assert len(computer.bring(carry(pocket)).updated) == 1


@pytest.mark.parametrize(
    ("change", "theirs", "scores", "conflicts"),
    [
        ("show 1", [ONE, TWO, THREE], [[ONE, TWO, THREE]], 0),
        ("show 1", [ONE], [[ONE, TWO]], 0),
        ("edit 1 North=15", [ONE, TWO], [[FIXED, TWO]], 0),
        ("remove 2", [ONE, TWO], [[ONE]], 0),
        ("remove 2", [ONE, TWO, THREE], [[ONE]], 1),
        ("delete game", [ONE, TWO], [], 0),
    ],
)
def test_a_game_that_was_copied_away_by_hand(computer, change, theirs, scores, conflicts):
    computer.write("game.toml", ledger(ONE, TWO))
    computer.do("use game")
    computer.do(change)
    assert len(computer.bring(ledger(*theirs), "game.toml").set_aside) == conflicts
    assert computer.scores == scores


@pytest.mark.parametrize("dates", [(MOMENT, "2026-03-06 21:00:00.5"), ("2026-03-06",) * 2])
def test_two_games_with_one_file_name(computer, dates):
    for _ in range(2):
        computer.bring(ledger(ONE, date=dates[0]), "game.toml")
        computer.bring(ledger(TWO, date=dates[1]), "game.toml")
    assert computer.scores == [[ONE], [TWO]]


@pytest.mark.parametrize(("date", "games"), [(MOMENT, 1), ("2026-03-06", 2)])
def test_equal_ledgers_are_copies_only_if_they_have_a_moment(computer, date, games):
    twins = zip_of({"a.toml": ledger(ONE, date=date), "b.toml": ledger(ONE, date=date)})
    computer.bring(twins)
    computer.bring(twins)
    assert len(computer.files) == games


def test_a_copy_that_was_used_as_a_form_replaces_nothing(computer):
    computer.bring(ledger(ONE, TWO), "game.toml")
    computer.bring(ledger(THREE, (70, 80)), "game.toml")
    assert [ONE, TWO] in computer.scores


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saving_a_file_again_is_no_change(shared, computer, pocket, carry, encoding):
    text = computer.file.read_text("utf-8")
    computer.file.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert computer.bring(shared).already_there == 1
    pocket.do("round North=50 South=60")
    assert len(computer.bring(carry(pocket)).updated) == 1


@pytest.mark.parametrize("writes", range(14))
def test_a_kill_doubles_nothing(computer, pocket, monkeypatch, writes):
    class Killed(BaseException):
        pass

    def replace(*paths):
        if not left:
            raise Killed  # and so does every later write
        left.pop()
        real(*paths)

    pocket.write("a.toml", ledger(ONE))
    computer.bring(pocket.send())
    pocket.write("a.toml", ledger(ONE, TWO))
    pocket.write("b.toml", ledger(THREE, date="2026-03-07"))
    pocket.write("c.toml", ledger(THREE, date="2026-03-07"))
    pocket.do("paid North South 4")
    data, left, real = pocket.send(), [None] * writes, os.replace
    with monkeypatch.context() as patch, contextlib.suppress(Killed):
        patch.setattr(os, "replace", replace)
        computer.bring(data)
    assert not computer.bring(data).set_aside
    assert computer.scores == [[ONE, TWO], [THREE], [THREE]]
    assert len(computer.payments) == 1


@pytest.mark.parametrize("memory", [b"", b"[]", b'{"games": [3], "payments": {}}'])
def test_a_damaged_memory_doubles_nothing(shared, computer, memory):
    computer.write(".scorekeep/memory/transfers.json", memory)
    assert computer.bring(shared).already_there == 1


def test_a_browser_has_no_signals_to_hold_back(monkeypatch):
    monkeypatch.delattr(signal, "pthread_sigmask", raising=False)
    with undisturbed():
        pass
