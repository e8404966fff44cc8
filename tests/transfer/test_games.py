"""An older copy never wins, no game counts twice, and what was lost comes back."""

import shutil
from pathlib import Path

import pytest

from tests.transfer.places import MOMENT, edit_by_hand, exchange, ledger, warnings_in

ONE, TWO, THREE, FIXED = (10, 20), (30, 40), (50, 60), (15, 20)


@pytest.fixture(params=["started", MOMENT, "2026-03-06"])
def shared(request, computer, pocket):
    """A game of two rounds in both places. Gives the zip that brought it."""
    if request.param == "started":
        pocket.play(ONE, TWO)
    else:
        pocket.do("use", pocket.write("game.toml", ledger(ONE, TWO, date=request.param)))
    first = pocket.send()
    assert len(computer.bring(first)["added"]) == 1
    computer.do("use mille")
    return first


def test_a_game_is_not_doubled(shared, computer, pocket, carry):
    before = computer.contents
    said = computer.do("bring", *carry(pocket)).text
    assert said == "Nothing new was brought. Already here: 1 game."
    assert computer.contents == before


def test_an_update_can_be_undone_and_then_stays_undone(shared, computer, pocket):
    pocket.do("round North=50 South=60")
    assert len(computer.bring(pocket.send())["updated"]) == 1
    assert computer.scores == [[ONE, TWO, THREE]]
    computer.do("undo")
    exchange(computer, pocket)
    assert computer.scores == pocket.scores == [[ONE, TWO]]


@pytest.mark.parametrize(
    ("change", "rounds"), [("edit 1 North=15", [FIXED, TWO]), ("remove 2", [ONE])]
)
def test_a_change_stays_and_goes_back(shared, computer, pocket, carry, change, rounds):
    computer.do(change)
    assert "Passed over an older copy of 1 game" in computer.do("bring", *carry(pocket)).text
    pocket.bring(*carry(computer))
    pocket.bring(shared)
    assert computer.scores == pocket.scores == [rounds]
    assert computer.doubts == pocket.doubts == {}


def test_the_same_correction_in_both_places_is_no_disagreement(shared, computer, pocket):
    for place in (computer, pocket):
        place.do("edit 1 North=15")
    computer.bring(pocket.send())
    computer.do("round North=50 South=60")
    pocket.bring(computer.send())
    assert (pocket.scores, pocket.doubts) == ([[FIXED, TWO, THREE]], {})


def test_an_edit_by_hand_travels(shared, computer, pocket, carry):
    edit_by_hand(computer.file, "North = 10", "North = 15")
    pocket.bring(*carry(computer))
    assert (pocket.scores, pocket.doubts) == ([[FIXED, TWO]], {})


def test_an_edit_by_hand_that_goes_back_is_passed_over_but_not_in_silence(shared, computer, pocket):
    edit_by_hand(computer.file, "North = 10", "North = 15")
    pocket.bring(computer.send())
    edit_by_hand(computer.file, "North = 15", "North = 10")
    assert "Passed over an older copy" in pocket.do("bring", computer.send()).text


def test_a_moved_file_is_the_same_game(shared, computer, pocket):
    computer.file.rename(computer.folder / "friday.toml")
    pocket.do("round North=50 South=60")
    assert computer.bring(pocket.send())["updated"] == ["friday.toml"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_saving_a_file_again_is_no_change(shared, computer, pocket, encoding):
    text = computer.file.read_text("utf-8")
    computer.file.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert computer.bring(shared)["already_there"] == 1
    pocket.do("round North=50 South=60")
    assert len(computer.bring(pocket.send())["updated"]) == 1


def test_losing_the_programs_own_folder_doubles_nothing(shared, computer):
    computer.do("edit 1 North=15")
    shutil.rmtree(computer.folder / ".scorekeep")
    computer.bring(shared)
    assert computer.scores == [[FIXED, TWO]]


def test_a_missing_game_is_restored(shared, computer, pocket):
    computer.file.unlink()
    assert pocket.bring(computer.send())["deleted"] == []
    computer.bring(shared)
    assert computer.scores == [[ONE, TWO]]


def test_a_broken_game_is_restored_beside_its_file(shared, computer):
    broken = computer.file
    broken.write_bytes(b"game =")
    assert len(computer.bring(shared)["added"]) == 1
    assert broken.read_bytes() == b"game ="
    computer.do("delete", broken)
    assert computer.scores == [[ONE, TWO]]


@pytest.mark.parametrize("dates", [(MOMENT, "2026-03-06 21:00:00.5"), ("2026-03-06",) * 2])
def test_two_games_with_one_file_name(computer, dates):
    for _ in range(2):
        computer.bring_data(ledger(ONE, date=dates[0]), "game.toml")
        computer.bring_data(ledger(TWO, date=dates[1]), "game.toml")
    assert computer.scores == [[ONE], [TWO]]


def test_a_typed_copy_that_was_used_as_a_form_replaces_nothing(computer):
    computer.bring_data(ledger(ONE, TWO), "game.toml")
    computer.bring_data(ledger(THREE, (70, 80)), "game.toml")
    assert computer.scores == [[ONE, TWO], [THREE, (70, 80)]]


@pytest.fixture
def overwritten(computer, pocket):
    """Every score is changed by hand, so it may be another game."""
    path = pocket.play(ONE)
    computer.bring(pocket.send())
    edit_by_hand(path, "North = 10\nSouth = 20", "North = 50\nSouth = 60")


def test_a_ledger_overwritten_elsewhere_replaces_nothing(overwritten, computer, pocket, carry):
    assert "began as a copy" in warnings_in(computer.bring(*carry(pocket)))["possible-copy"]
    assert computer.bring(*carry(pocket))["added"] == []
    pocket.bring(*carry(computer))
    assert computer.scores == pocket.scores == [[ONE], [THREE]]


def test_a_correction_that_was_taken_for_another_game_never_counts_twice_in_silence(
    overwritten, computer, pocket, spare
):
    spare.bring(pocket.send())  # which has never seen the game as it was
    computer.bring(pocket.send())
    computer.bring(spare.send())
    assert computer.scores == [[THREE]] or "possible-copy" in computer.doubts


def test_a_night_travels(computer, pocket, carry):
    computer.do("tables mille North South --start --rule stakes=1-3")
    computer.do("round North=1250 South=700 -f", computer.file)
    assert pocket.bring(*carry(computer))["nights"] == 1
    night = pocket.ask("night")
    assert night["present"] == ["North", "South"]
    assert [table["winner"] for draw in night["draws"] for table in draw["tables"]] == ["North"]


def test_a_link_stays_a_link(shared, computer, pocket):
    link = computer.file
    far = Path(shutil.move(link, "far.toml")).resolve()
    try:
        link.symlink_to(far)
    except OSError:
        pytest.skip("links cannot be made here")
    pocket.do("edit 1 North=15")
    computer.bring(pocket.send())
    assert (link.is_symlink(), "North = 15" in far.read_text()) == (True, True)
