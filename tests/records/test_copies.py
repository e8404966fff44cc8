"""One games folder, after its ledgers were copied, moved and edited as people do."""

import os
import shutil
from pathlib import Path

import pytest

from tests.transfer.places import commands_in, edit_by_hand, ledger, warnings_in

ONE, TWO, THREE = (10, 20), (30, 40), (50, 60)


@pytest.fixture
def game(computer):
    return computer.play(ONE, TWO)


def passed_over(computer):
    warnings = computer.ask("stats")["warnings"]
    return [each["message"] for each in warnings if each["code"] == "copied-game"]


def test_a_saved_ledger_states_its_id_and_reading_rewrites_nothing(computer):
    typed = computer.write("game.toml", b"# mine\n" + ledger(ONE))
    for line in ("games", "stats", "paid", "night", "use game", "standings", "send"):
        computer.do(line)
    assert typed.read_bytes() == b"# mine\n" + ledger(ONE)
    game_id = computer.ask("games")["games"][0]["id"]
    computer.do("round North=30 South=40")
    lines = typed.read_text().splitlines()
    assert {"# mine", "format = 4", f'identity.id = "{game_id}"'} <= set(lines)


@pytest.mark.parametrize("name", ["a.toml", "z.sync-conflict-1.toml", "old/game (1).toml"])
@pytest.mark.parametrize(
    ("line", "rounds"),
    [
        ("round North=50 South=60", [ONE, TWO, THREE]),
        ("edit 1 North=15", [(15, 20), TWO]),
        ("undo", [ONE]),
    ],
)
def test_a_descendant_wins_whatever_the_names_and_times(computer, game, name, line, rounds):
    stale = game.read_bytes()
    computer.do(line)
    computer.write(name, stale)
    os.utime(game, (1e9, 1e9))
    assert computer.scores == [rounds]
    (told,) = passed_over(computer)
    assert Path(name).name in told
    assert "older copy" in told


def test_stats_names_every_copy(computer, game):
    for name in ("one", "two", "three"):
        shutil.copy(game, game.with_stem(f"{game.stem} {name}"))
    assert (computer.files, len(passed_over(computer))) == ([game], 3)


def test_an_edit_by_hand_is_newer(computer, game):
    computer.write("a.toml", game.read_bytes())
    edit_by_hand(game, "North = 10", "North = 15")
    assert (computer.scores, computer.doubts) == ([[(15, 20), TWO]], {})
    computer.do("round North=50 South=60 -f", game)
    assert (computer.scores, computer.doubts) == ([[(15, 20), TWO, THREE]], {})


def test_a_comment_is_no_change(computer, game):
    copy = computer.write("copy.toml", b"# a good evening\n" + game.read_bytes())
    computer.do("edit 1 North=15 -f", game)
    assert (computer.files, computer.doubts) == ([game], {})
    assert copy.name in passed_over(computer)[0]


def test_an_older_copy_can_be_chosen(computer, game):
    """It may be an edit by hand that went back to what the game was."""
    stale = game.read_bytes()
    computer.do("edit 1 North=15")
    newer = game.read_bytes()
    computer.write("game (copy).toml", stale)
    (keep,) = commands_in(passed_over(computer)[0])
    computer.do(keep)
    computer.write("later.toml", newer)
    assert (computer.scores, computer.doubts) == ([[ONE, TWO]], {})


def test_a_copy_made_between_two_edits_by_hand_is_a_disagreement(computer, game):
    edit_by_hand(game, "North = 10", "North = 15")
    computer.write("copy.toml", game.read_bytes())
    edit_by_hand(game, "North = 15", "North = 25")
    assert len(computer.files) == 1
    told = computer.doubts["changed-in-two-places"]
    assert "round 1 has North 15" in told
    assert "round 1 has North 25" in told


@pytest.fixture
def overwritten(computer, game):
    path = computer.write("next.toml", game.read_bytes())
    for old, new in zip((10, 20, 30, 40), (15, 25, 35, 45), strict=True):
        edit_by_hand(path, f" = {old}\n", f" = {new}\n")
    return path


def test_a_ledger_overwritten_with_another_game_is_its_own(computer, overwritten):
    assert computer.scores == [[ONE, TWO], [(15, 25), (35, 45)]]
    assert "began as a copy" in computer.doubts["possible-copy"]


@pytest.mark.parametrize("which", ["game", "overwritten"])
def test_both_stay_games_when_one_is_played_on(computer, overwritten, request, which):
    computer.do("round North=50 South=60 -f", request.getfixturevalue(which))
    assert sorted(map(len, computer.scores)) == [2, 3]


def test_a_copy_emptied_to_start_another_game_takes_no_rounds_away(computer, game):
    form = computer.write("next.toml", game.read_bytes().partition(b"[[rounds]]")[0])
    computer.do("round North=50 South=60 -f", form)
    assert computer.scores == [[ONE, TWO], [THREE]]


def test_a_typed_ledger_with_another_first_round_is_pointed_out_and_not_joined(computer):
    computer.write("a.toml", ledger(ONE, TWO, date="2026-03-06"))
    computer.write("b.toml", ledger((15, 20), TWO, date="2026-03-06"))
    assert len(computer.files) == 2
    assert "same day and scores" in computer.doubts["possible-copy"]


def test_a_typed_ledger_that_went_on_is_newer(computer):
    computer.write("a.toml", ledger(ONE, date="2026-03-06"))
    computer.write("b.toml", ledger(ONE, TWO, date="2026-03-06"))
    assert (computer.scores, computer.doubts) == ([[ONE, TWO]], {})


def test_a_copy_of_a_deleted_game_does_not_count(computer, game):
    text = game.read_bytes()
    computer.do("delete", game)
    computer.write("copy.toml", text)
    computer.play(THREE)
    assert computer.scores == [[THREE]]
    (keep,) = commands_in(passed_over(computer)[0])
    computer.do(keep)
    assert computer.scores == [[ONE, TWO], [THREE]]


def test_a_moved_ledger_keeps_its_undo(computer, game):
    moved = computer.write("old/friday.toml", game.read_bytes())
    game.unlink()
    computer.do("undo -f", moved)
    assert computer.scores == [[ONE]]


def test_equal_imported_rows_stay_apart_when_they_are_moved_and_copied(computer):
    Path("wins.csv").write_text("North,South\n1,0\n1,0\n0,1\n")
    computer.do("import mille wins.csv --season")
    for number, path in enumerate(computer.files):
        computer.write(f"old/{number}.toml", path.read_bytes())
        path.rename(path.with_stem(f"moved-{number}"))
    computer.do("import mille wins.csv --season")
    assert (computer.ask("stats")["ledgers"], computer.doubts) == (3, {})


def test_a_stale_copy_is_warned_of_where_it_is_shown(computer, game):
    stale = computer.write(f"{game.stem} copy.toml", game.read_bytes())
    computer.do("undo")
    assert "older copy" in warnings_in(computer.ask("standings -f", stale))["copied-game"]


@pytest.mark.parametrize("option", ["", "--deleted"])
def test_keep_refuses_when_there_is_no_choice(sk, game, option):
    shutil.copy(game, "far.toml")
    for path in (game, "far.toml"):
        assert sk(f"keep --json {option}", path, status=1).codes == ["no-copy"]
