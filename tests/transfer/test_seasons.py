"""Imported games in more than one place."""

from pathlib import Path

import pytest

from tests.transfer.places import commands_in, exchange, warnings_in

IMPORT = "import mille season.csv --season --rule stakes=1-3"


def write_season(*losing_scores):
    """North has 1250 each week. South then owes 9 for 700, 7 for 900 and 14 for 500."""
    rows = (f"2026-01-{day:02},1250,{score}\n" for day, score in enumerate(losing_scores, 1))
    Path("season.csv").write_text("Date,North,South\n" + "".join(rows))


def owing(amount):
    return [("South", "North", amount)]


def test_games_of_ones_and_zeros_stay_apart(computer, pocket, spare, carry):
    Path("season.csv").write_text("North,South\n1,0\n0,1\n1,0\n1,0\n0,1\n")
    for place in (pocket, spare):
        place.do(IMPORT)
        computer.bring(*carry(place))
        assert (len(computer.files), computer.doubts) == (5, {})


def test_a_sheet_imported_in_two_places_at_different_lengths(computer, pocket, carry):
    write_season(700, 900)
    computer.do(IMPORT)
    write_season(700, 900, 500)
    pocket.do(IMPORT)
    report = computer.bring(*carry(pocket))
    assert (len(report["added"]), report["warnings"], computer.owed) == (1, [], owing(30))


def test_a_season_is_updated_in_another_place(computer, pocket, carry):
    write_season(700, 900)
    computer.do(IMPORT)
    pocket.bring(*carry(computer))
    write_season(500, 900)
    pocket.do(IMPORT, "--update")
    computer.bring(*carry(pocket))
    assert computer.owed == owing(21)
    write_season(900, 900)
    computer.do(IMPORT, "--update")
    assert (computer.owed, computer.doubts) == (owing(14), {})


@pytest.mark.parametrize("is_updated", [False, True])
def test_a_row_corrected_between_two_first_imports_is_pointed_out(computer, pocket, is_updated):
    write_season(700, 900, 900)
    computer.do(IMPORT)
    write_season(500, 900, 900)
    pocket.do(IMPORT)
    if is_updated:
        computer.do(IMPORT, "--update")
    (update,) = commands_in(warnings_in(computer.bring(pocket.send()))["imported-twice"])
    computer.do(update)
    assert pocket.bring(computer.send())["warnings"] == []
    assert computer.owed == pocket.owed == owing(28)


def test_an_import_that_is_taken_back_and_made_again(computer, pocket, spare):
    write_season(700, 900)
    computer.do(IMPORT)
    pocket.bring(computer.send())
    computer.do("import --undo")
    assert len(pocket.bring(computer.send())["deleted"]) == 2
    spare.bring(pocket.send())
    for place in (computer, pocket, spare):
        place.do(IMPORT)
    exchange(computer, pocket, spare)
    assert (computer.owed, computer.doubts) == (owing(16), {})


def test_a_row_whose_game_was_deleted_stays_out_elsewhere(computer, pocket):
    write_season(700, 900, 500)
    computer.do(IMPORT)
    computer.do("delete 2026-01-01")
    pocket.bring(computer.send())
    pocket.do(IMPORT)
    assert pocket.owed == owing(21)
