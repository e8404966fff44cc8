"""A game that was changed in two places."""

import shutil

import pytest

from tests.transfer.places import commands_in, exchange, rounds_in, warnings_in

CODE = "changed-in-two-places"


@pytest.fixture
def shared(computer, pocket):
    computer.do("tables mille North South --start --rule stakes=1-3")
    computer.do("use", computer.file)
    computer.do("round North=1250 South=700")
    pocket.bring(computer.send())
    pocket.do("use mille")


@pytest.fixture
def disputed(shared, computer, pocket):
    computer.do("edit 1 South=900")
    pocket.do("edit 1 South=500")
    exchange(computer, pocket)


def command_for(place, words):
    """For the version that the warning describes with these words."""
    message = place.doubts[CODE]
    versions = message.split("Version ")[1:-1]
    (command,) = (c for v, c in zip(versions, commands_in(message), strict=True) if words in v)
    return command


def test_every_device_counts_the_same_and_has_both(disputed, computer, pocket, spare, carry):
    spare.bring(*carry(pocket))
    assert computer.owed == pocket.owed == spare.owed
    assert computer.owed in ([("South", "North", 7)], [("South", "North", 14)])
    assert len(spare.files) == 1
    kept = sorted(map(rounds_in, spare.folder.glob("*mille*.toml")))
    assert kept == [((1250, 500),), ((1250, 900),)]


@pytest.mark.parametrize("line", ["standings", "show 1", "games", "stats", "paid", "night"])
def test_it_is_said_wherever_the_game_counts(disputed, computer, line):
    said = computer.do(line).text
    for words in ("changed in two places", "round 1 has South 900", "round 1 has South 500"):
        assert words in said


@pytest.mark.parametrize(("words", "debt"), [("South 900", 7), ("South 500", 14)])
def test_a_choice_travels_and_no_old_zip_reopens_it(disputed, computer, pocket, words, debt):
    old = pocket.send()
    computer.do(command_for(computer, words))
    pocket.bring(computer.send())
    for place in (computer, pocket):
        place.bring(old)
        assert (place.owed, place.doubts) == ([("South", "North", debt)], {})
        assert len(list(place.folder.glob("*mille*.toml"))) == 1


def test_a_choice_can_be_undone(disputed, computer):
    computer.do(command_for(computer, "South 900"))
    computer.do("undo")
    assert computer.owed == [("South", "North", 14)]


def test_opposite_choices_are_a_disagreement_again(disputed, computer, pocket):
    computer.do(command_for(computer, "South 900"))
    pocket.do(command_for(pocket, "South 500"))
    assert CODE in warnings_in(computer.bring(pocket.send()))


def test_changing_one_version_chooses_nothing(disputed, computer):
    computer.do("edit 1 North=1300 -f", computer.file)
    assert CODE in computer.doubts


def test_the_version_with_more_rounds_counts(computer, pocket):
    computer.play((10, 20))
    pocket.bring(computer.send())
    computer.do("edit 1 North=15")
    pocket.do("round North=30 South=40 -f", pocket.file)
    assert "Kept both versions of 1 game" in computer.do("bring", pocket.send()).text
    assert computer.scores == [[(10, 20), (30, 40)]]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("set stakes=2-5", "stakes=2-5"),
        ("edit 1 --note late", "the note"),
        ("edit 1 --dealer South", "South dealing"),
        ("rename South West", "North and West"),
    ],
)
def test_the_message_says_what_differs(shared, computer, pocket, change, words):
    computer.do(change)
    pocket.do("edit 1 North=1300")
    told = warnings_in(computer.bring(pocket.send()))[CODE]
    assert words in told.partition("Version 1:")[2]


@pytest.mark.parametrize("has_a_twin", [False, True])
@pytest.mark.parametrize(("words", "owed"), [("deleted", []), ("500", [("South", "North", 14)])])
def test_a_deletion_loses_no_change(shared, computer, pocket, has_a_twin, words, owed):
    computer.do("delete mille")
    pocket.do("edit 1 South=500")
    exchange(computer, pocket)
    assert computer.owed == pocket.owed == [("South", "North", 14)]
    if has_a_twin:
        shutil.copy(pocket.file, pocket.folder / "copy.toml")
    pocket.do(command_for(pocket, words))
    computer.bring(pocket.send())
    assert (computer.owed, computer.doubts, pocket.owed) == (owed, {}, owed)


def test_a_deletion_is_chosen_over_two_versions_and_undone(shared, computer, pocket, spare):
    spare.bring(computer.send())
    spare.do("delete mille")
    computer.do("edit 1 South=900")
    pocket.do("edit 1 South=500")
    computer.bring(pocket.send(), spare.send())
    counted = computer.owed
    undo = computer.ask(command_for(computer, "deleted"))["undo"]
    assert (computer.files, computer.doubts) == ([], {})
    computer.do(undo.removeprefix("scorekeep "))
    assert (computer.owed, computer.doubts) == (counted, {})
