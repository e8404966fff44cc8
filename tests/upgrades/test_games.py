"""Each release's games open, with their undo histories and the games that were deleted."""

import pytest

from scorekeep import GameFile
from tests.upgrades.folders import (
    BEING_ENTERED,
    CORRECTED,
    DELETED,
    ENDED,
    FINISHED,
    GAMES,
    RELEASES,
    REPLACED,
    SECOND,
    THIRD,
    games,
    since,
    totals_after,
)

pytestmark = pytest.mark.usefixtures("folder")
every_release = pytest.mark.parametrize("release", RELEASES)
since_delete = pytest.mark.parametrize("release", since(SECOND))

CORRECTIONS = [
    {"North": 0, "South": 0},
    {"North": 400, "South": -35},
    {"North": 500, "South": 15},
    {"North": 500, "South": 25},  # round 2 was edited
    {"North": 500, "West": 25},  # the release stopped here,
    {"North": 530, "West": 45},  # having undone this
]


@every_release
def test_every_game_is_listed_and_sound(sk, folder, release):
    assert games(sk) == GAMES[release]
    assert sk("verify", folder).err == ""


@every_release
def test_the_current_game_is_remembered(sk, release):
    current = [game["name"] for game in sk("games --json").json["games"] if game["current"]]
    assert current == [BEING_ENTERED if release in since(THIRD) else CORRECTED]


@every_release
def test_a_finished_game_has_its_winner_and_its_payment(folder):
    game = GameFile(folder / f"{FINISHED}.toml").standings()
    paid = game.settlement
    assert (game.winner, paid.payer, paid.payee, paid.amount) == ("North", "East", "North", 3 + 6)


@every_release
def test_cards_and_marks_are_kept(sk):
    first, second = sk("standings --json", CORRECTED).json["rounds"]
    assert first["marks"] == {"North": ["natural"], "West": ["chapeau"]}
    assert (first["checked"], second["checked"]) == (True, False)


@every_release
def test_the_league_counts_each_game_once(sk, release):
    answer = sk("stats --json --game mille").json
    wins = 1 + (3 if release in since(THIRD) else 0)
    assert (answer["players"]["North"]["wins"], answer["problems"]) == (wins, [])


@every_release
def test_undo_goes_back_to_the_start_and_redo_to_the_end(sk, folder):
    path = folder / CORRECTED
    assert [totals_after(sk, "undo", path) for _ in range(4)] == CORRECTIONS[3::-1]
    assert sk("undo --json -f", f"{path}.toml", status=1).codes == ["nothing-to-undo"]
    assert [totals_after(sk, "redo", path) for _ in range(5)] == CORRECTIONS[1:]
    assert sk("redo --json -f", f"{path}.toml", status=1).codes == ["nothing-to-redo"]


@every_release
def test_what_the_release_undid_can_be_redone_first(sk, folder):
    path = folder / CORRECTED
    assert totals_after(sk, "redo", path) == CORRECTIONS[5]
    assert [totals_after(sk, "undo", path) for _ in range(5)] == CORRECTIONS[4::-1]


@every_release
def test_a_new_change_goes_on_top_of_the_old_ones(sk, folder):
    path = folder / CORRECTED
    assert totals_after(sk, "round North=5 West=10", path) == {"North": 505, "West": 35}
    assert sk("redo --json -f", f"{path}.toml", status=1).codes == ["nothing-to-redo"]
    assert [totals_after(sk, "undo", path) for _ in range(5)] == CORRECTIONS[4::-1]


@since_delete
def test_a_join_and_an_early_end_are_undone(folder):
    file = GameFile(folder / f"{ENDED}.toml")
    assert (file.standings().ended, file.standings().winner) == (True, "West")
    assert not file.undo().standings.ended
    assert [file.undo().standings.totals for _ in range(3)] == [
        {"North": 10, "East": 20, "West": 50},
        {"North": 10, "East": 20},
        {"North": 0, "East": 0},
    ]


@since_delete
def test_a_deleted_game_comes_back_with_its_history(sk, folder, release):
    totals = {"South": 210, "West": 95}
    assert totals_after(sk, "undo", folder / DELETED) == totals
    assert games(sk) == GAMES[release] | {DELETED: totals}
    assert totals_after(sk, "undo", folder / DELETED) == {"South": 0, "West": 0}


@since_delete
def test_a_deleted_copy_comes_back_beside_its_original(sk, folder, release):
    wins = sk("stats --json").json["players"]["North"]["wins"]
    sk("undo --file", folder / "copy.toml")
    assert sk("standings --json", folder / "copy.toml").json["totals"] == GAMES[release][FINISHED]
    assert len(games(sk)) == len(GAMES[release])
    assert sk("stats --json").json["players"]["North"]["wins"] == wins


@since_delete
def test_the_original_of_a_deleted_copy_has_its_own_history(sk, folder, release):
    start = {"North": 0, "East": 0}
    assert totals_after(sk, "undo", folder / FINISHED) == start
    assert games(sk) == GAMES[release] | {FINISHED: start}


@since_delete
def test_undo_leads_to_the_deleted_game_whose_path_was_taken(sk, folder):
    assert totals_after(sk, "undo", folder / REPLACED) == {"East": 0, "West": 0}
    sk("undo --file", folder / f"{REPLACED}.toml")
    assert {"East": 70, "West": 80} in games(sk).values()


@every_release
def test_looking_changes_no_file(sk, folder, release):
    files = [
        path
        for path in folder.rglob("*")
        if path.is_file() and ".scorekeep" not in path.relative_to(folder).parts
    ]
    before = {path: path.read_bytes() for path in files}
    lines = [["games"], ["stats"], ["paid"], ["night"], ["standings"], ["verify", folder]]
    lines += [["standings", name] for name in GAMES[release]]
    if (folder / "nights.toml") in before:
        lines.append(["night --on 2025-03-21"])
    for line in lines:
        sk(*line)
        sk(*line, "--json")
        assert {path: path.read_bytes() for path in files} == before, line
