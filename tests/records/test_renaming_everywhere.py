"""rename --all, which records that two names are one person."""

import shutil
from pathlib import Path

import pytest

from scorekeep import GameFile, load_ledger
from tests.transfer.places import ledger, warnings_in


@pytest.fixture
def game(computer):
    """Suoth owes North 9."""
    return computer.play((1250, 700), players=("North", "Suoth"))


@pytest.fixture
def renamed(computer, game):
    computer.do("rename Suoth South --all")
    return game


def test_no_file_is_rewritten(computer, game):
    computer.do("paid Suoth North 4")
    computer.do("night --in Suoth")
    before = computer.contents
    answer = computer.ask("rename suoth South --all")
    records = [str(computer.folder / name) for name in ("payments.toml", "nights.toml")]
    assert (answer["files"], answer["records"]) == ([str(game)], records)
    after = computer.contents
    assert b'"South"' in after.pop("names.toml")
    assert after == before
    assert computer.owed == [("South", "North", 5)]
    assert computer.ask("night")["present"] == ["South"]


@pytest.mark.parametrize("json", [[], ["--json"]])
@pytest.mark.parametrize("line", ["standings", "show 1", "stats", "paid"])
def test_every_command_uses_the_new_name(computer, renamed, line, json):
    said = computer.do(line, *json).text
    assert ("South" in said, "Suoth" in said) == (True, False)


@pytest.mark.parametrize("suffix", ["csv", "json", "md", "html"])
def test_every_export_uses_the_new_name(computer, renamed, suffix):
    computer.do("export -o", f"out.{suffix}")
    text = Path(f"out.{suffix}").read_text("utf-8")
    assert ("South" in text, "Suoth" in text) == (True, False)


def test_only_the_games_folder_is_covered(computer, renamed):
    shutil.copy(renamed, "far.toml")
    assert GameFile(renamed).ledger().players == ("North", "South")
    assert load_ledger(renamed).players == ("North", "Suoth")
    assert GameFile("far.toml").ledger().players == ("North", "Suoth")
    assert list(computer.ask("standings -f far.toml")["totals"]) == ["North", "Suoth"]


def test_a_game_is_corrected_under_the_new_name(computer, renamed):
    computer.do("edit 1 South=900")
    computer.do("rename --undo")
    assert computer.owed == [("Suoth", "North", 7)]


def test_it_covers_a_ledger_that_comes_later(computer, renamed):
    computer.write("typed.toml", ledger((10, 20), players=("Suoth", "East")))
    assert computer.players == ["East", "North", "South"]


def test_it_covers_a_seasons_new_rows(computer):
    sheet = Path("season.csv")
    sheet.write_text("Date,North,Suoth\n2026-01-02,1250,700\n")
    computer.do("import mille season.csv --season --rule stakes=1-3")
    computer.do("rename Suoth South --all")
    sheet.write_text(sheet.read_text() + "2026-01-09,1250,900\n")
    computer.do("import mille season.csv --season --update")
    assert computer.owed == [("South", "North", 16)]


def test_names_and_deletions_outlast_the_programs_own_folder(computer, renamed):
    other = computer.play((1250, 900), date="2026-03-13")
    text = other.read_bytes()
    computer.do("delete", other)
    shutil.rmtree(computer.folder / ".scorekeep")
    other.write_bytes(text)
    assert computer.owed == [("South", "North", 9)]


def test_two_who_met_cannot_be_joined(sk, game):
    refused = sk("rename Suoth North --all --json", status=2)
    assert refused.codes == ["repeated-name"]
    assert game.name in refused.out


def test_two_with_a_payment_between_them_cannot_be_joined(sk, computer, game):
    computer.play((1250, 900), players=("North", "East"))
    computer.do("paid East Suoth 2")
    assert sk("rename Suoth East --all --json", status=2).codes == ["repeated-name"]


def test_joining_two_people_is_said_and_taken_back_exactly(computer, game):
    computer.play((1250, 900), players=("North", "East"))
    before = computer.ask("stats")
    assert "two people's records are now joined" in computer.do("rename Suoth East --all").text
    assert computer.owed == [("East", "North", 16)]
    computer.do("rename --undo")
    assert computer.ask("stats") == before


def test_a_new_name_joins_nobody(computer, game):
    assert "joined" not in computer.do("rename Suoth South --all").text


def test_renamings_are_taken_back_latest_first(sk, computer, renamed):
    computer.do("rename South West --all")
    computer.do("rename West West --all")
    for name in ("West", "South", "Suoth"):
        computer.do("rename --undo")
        assert computer.owed == [(name, "North", 9)]
    assert sk("rename --undo --json", status=1).codes == ["nothing-to-undo"]


def test_undoing_says_what_still_has_the_new_name(computer, renamed):
    computer.do("paid South North")
    assert "recorded as South stays so" in computer.do("rename --undo").text


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("new mille Suoth East", 0),
        ("edit 1 Suoth=900", 2),
        ("paid Suoth North", 2),
        ("rename Suoth West --all", 2),
        ("rename North Suoth", 2),
        ("new mille Suoth South", 2),
        ("night --in Suoth", 0),
        ("tables mille Suoth East", 0),
    ],
)
def test_someone_who_types_the_old_name_is_told(sk, renamed, line, status):
    said = sk(line, status=status).text
    assert "now means South" in said
    assert "give them a different name" in said


def test_swapping_two_names_cannot_join_them(sk, computer, game):
    computer.do("rename North Someone --all")
    refused = sk("rename Suoth North --all", status=2)
    assert "To swap two names" in refused.text
    assert computer.owed == [("Suoth", "Someone", 9)]


def test_the_way_to_swap_works(computer, game):
    for old, new in (("North", "Someone"), ("Suoth", "North"), ("Someone", "Suoth")):
        computer.do("rename", old, new)
    assert computer.owed == [("North", "Suoth", 9)]


def test_a_person_can_have_their_own_old_name_again(computer, renamed):
    computer.do("rename South Suoth --all")
    assert computer.owed == [("Suoth", "North", 9)]


def test_a_script_is_told_of_a_name_that_is_close_to_a_known_one(computer, game):
    told = warnings_in(computer.ask("new mille Nroth East"))
    assert "Did you mean North?" in told["similar-names"]
    assert "Nroth" in computer.players


def test_names_that_sit_at_one_table_are_two_people(computer, game):
    assert computer.ask("new mille Nroth North")["warnings"] == []


@pytest.mark.parametrize("data", [bytes(range(256)), b'players = ["Suoth"'])
def test_a_broken_file_is_no_obstacle(computer, game, data):
    computer.write("broken.toml", data)
    assert computer.ask("rename Suoth South --all")["files"] == [str(game)]


def test_a_broken_record_of_names_is_reported_and_left_alone(sk, computer, game):
    computer.write("names.toml", b"[[names]")
    assert "names.toml" in sk("rename Suoth South --all", status=2).text
    assert "names.toml" in sk("paid", status=2).text
