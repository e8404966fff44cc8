"""Renamings travel, and cover whatever arrives later."""

import pytest

from scorekeep.model.problems import Refusal
from scorekeep.records.folder import GamesFolder
from scorekeep.records.transfer import bringing, sources
from scorekeep.storage.store import Store
from tests.transfer.places import commands_in, exchange, warnings_in


@pytest.fixture
def misspelt(computer, pocket):
    pocket.play((1250, 700), players=("North", "Suoth"))
    computer.bring(pocket.send())


def answering(answer, place, other):
    """Gives what was asked."""
    here = GamesFolder(Store(place.folder))
    brought = [sources.from_folder(other.folder, here)]
    asked = bringing.questions(here, brought)
    bringing.bring(here, brought, {key: answer for each in asked for key in each.keys})
    return [each.news for each in asked]


def test_later_changes_under_the_old_name_still_come(misspelt, computer, pocket, carry):
    computer.do("rename Suoth South --all")
    pocket.do("edit 1 Suoth=500")
    pocket.do("paid Suoth North 4")
    assert computer.bring(*carry(pocket))["warnings"] == []
    assert pocket.bring(*carry(computer))["renamed"] == [{"old": "Suoth", "new": "South"}]
    assert computer.owed == pocket.owed == [("South", "North", 10)]


def test_undoing_a_renaming_travels(misspelt, computer, pocket):
    computer.do("rename Suoth South --all")
    old = computer.send()
    pocket.bring(old)
    computer.do("rename --undo")
    assert "Renamed South to Suoth" in pocket.do("bring", computer.send()).text
    pocket.bring(old)
    assert pocket.players == ["North", "Suoth"]


def test_two_new_names_for_one_person_end_as_one(misspelt, computer, pocket):
    computer.do("rename Suoth South --all")
    pocket.do("rename Suoth West --all")
    exchange(computer, pocket)
    assert computer.players == pocket.players
    assert computer.players in (["North", "South"], ["North", "West"])


def test_a_renaming_that_would_seat_someone_twice_is_pointed_out(misspelt, computer, pocket):
    computer.do("rename Suoth South --all")
    both = pocket.play((1250, 900), players=("South", "Suoth"), date="2026-03-13")
    assert "renamed as one person" in warnings_in(computer.bring(pocket.send()))["seated-twice"]
    shown = computer.ask("standings -f", computer.folder / both.name)
    assert list(shown["totals"]) == ["South", "Suoth"]
    assert "seated-twice" in warnings_in(shown)


def test_a_script_is_told_of_a_name_that_is_close_to_a_known_one(computer, pocket):
    computer.play((1250, 900), date="2026-03-13")
    pocket.play((1250, 700), players=("North", "Suoth"))
    told = warnings_in(computer.bring(pocket.send()))["similar-names"]
    assert "Did you mean South?" in told
    computer.do(*commands_in(told))
    assert computer.owed == [("South", "North", 16)]


def test_a_person_is_asked_about_once_and_a_no_holds(misspelt, computer, pocket, spare):
    """Two devices made the same renaming, and one went on from it."""
    spare.bring(pocket.send())
    for place in (computer, spare):
        place.do("rename Suoth South --all")
    computer.bring(spare.send())
    assert answering(False, pocket, computer) == ["The other place renamed Suoth to South."]
    assert pocket.players == ["North", "Suoth"]
    assert answering(True, pocket, computer) == []
    assert pocket.players == ["North", "Suoth"]


def test_a_chain_of_names_is_one_question_and_each_person_another(misspelt, computer, pocket):
    for names in ("Suoth Sotuh", "North East", "Sotuh South"):
        computer.do(f"rename --all {names}")
    assert answering(True, pocket, computer) == [
        "The other place renamed Suoth to South.",
        "The other place renamed North to East.",
    ]
    assert pocket.owed == [("South", "East", 9)]


def test_nobody_is_asked_about_someone_with_no_games_here(misspelt, computer, spare):
    computer.do("rename Suoth South --all")
    spare.play((10, 20), players=("East", "West"))
    assert answering(False, spare, computer) == []
    assert spare.owed == [("South", "North", 9)]


def test_a_broken_record_here_takes_away_no_question(misspelt, computer, pocket):
    computer.do("rename Suoth South --all")
    pocket.write("names.toml", b"[[names]")
    assert answering(False, pocket, computer) == ["The other place renamed Suoth to South."]


def test_a_question_that_came_up_meanwhile_stops_the_bring(misspelt, computer, pocket):
    computer.do("rename Suoth South --all")
    here = GamesFolder(Store(pocket.folder))
    with pytest.raises(Refusal, match="while you were being asked"):
        bringing.bring(here, [sources.from_folder(computer.folder, here)], {})
    assert pocket.players == ["North", "Suoth"]
