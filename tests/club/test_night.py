"""A stored night: who is here, its draws, its standings and its tables."""

import datetime
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from scorekeep.club.keeper import Club
from scorekeep.club.one_table import game_at
from scorekeep.club.proposal import Proposal
from scorekeep.model.problems import Refusal
from scorekeep.notation.house_rules import find_game
from scorekeep.records.folder import GamesFolder
from scorekeep.records.game_file import GameFile

MILLE, MILITAIRE = find_game("mille"), find_game("militaire")
FOUR = ["North", "East", "South", "West"]


def code_of(change, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        change(*arguments, **options)
    return refused.value.problems[0].code


def seat(club, *tables, game=MILITAIRE, by="repeats"):
    draw = club.start(Proposal(game, by, [each.split() for each in tables], []))
    return [Path(table.file) for table in draw.tables]


def finish(path, **points):
    GameFile(path).record(points=points)
    if not GameFile(path).standings().over:
        GameFile(path).end()


def files_at_tables(night):
    return {number: Path(night.file_of(game)) for number, game in night.tables.items()}


def test_people_come_and_go(sk):
    sk("night --in North, --in 'South Jr' --in East --in north")
    assert sk("night --out Ea --in West --json").json["present"] == ["North", "South Jr", "West"]
    sk("night --out East")
    assert sk("night --in East --json").json["present"][-1] == "East"
    assert sk("night --in Red --out Blue --json", status=2).codes == ["unknown-player"]


def test_a_comma_ends_no_new_name(sk):
    assert sk("new militaire North, East , South --json").json["players"] == FOUR[:3]
    assert sk("seats South, East, North --json").json["seated"] == FOUR[2::-1]


def test_a_night_ends_after_six_hours_of_nothing(sk, club, later):
    (path,) = seat(club, "North South")
    later(5)
    GameFile(path).record(points={"North": 10, "South": 5})
    later(5)
    night = club.look()
    assert (night.present, night) == (["North", "South"], Club(GamesFolder.of_the_user()).look())
    later(2)
    GameFile(path).edit(1, points={"North": 15})
    assert (club.look().id, club.look().games) == ("", {})
    club.check(arriving=["West"])
    assert (club.look().present, "West" in club.known_players()) == (["West"], False)
    later(-24)
    assert club.look().id == ""


def test_an_earlier_night_is_shown_by_its_day(sk, club, later):
    finish(*seat(club, "North South"), North=10, South=5)
    day = club.look().date - datetime.timedelta(days=7)
    later(7 * 24)
    assert sk(f"night --on {day} --json").json["standings"][0]["name"] == "North"
    assert str(day) in sk("night --on 2001-01-01", status=2).text
    assert "No night is under way" in sk("night").text


def test_only_games_of_those_who_are_here_are_the_nights(sk, club, win):
    club.check(arriving=FOUR)
    at_home, own = win("North", "Red"), win("East", "South")
    night = club.look()
    assert (files_at_tables(night), night.sitting_out) == ({1: own}, ["North", "West"])
    assert night.tally(["North", "Red"]).payments == [("Red", "North", 9)]
    club.check(leaving=["East"])
    assert (
        bool(game_at(club.look(), own)),
        game_at(club.look(), at_home) in club.look().games,
    ) == (True, False)


def test_the_next_draw_is_like_the_last_and_leaves_out_those_still_playing(sk, club):
    first = sk("tables militaire A B C D E F G H I --size 3 --rule target=99 --start --json").json
    sk("end --file", first["tables"][0]["file"])
    sk("end --file", first["tables"][2]["file"])
    second = sk("tables --start --json").json["tables"]
    assert [(each["number"], len(each["players"])) for each in second] == [(1, 3), (3, 3)]
    assert sk("standings --json").json["target"] == 99
    assert sk("tables militaire --json", status=2).codes == ["still-playing"]


def test_everyone_deals_first_as_often(sk, club):
    club.check(arriving=FOUR)
    dealers = Counter()
    for _ in range(8):
        (table,) = club.start(club.propose(MILITAIRE)).tables
        dealers[table.standings.next_dealer] += 1
        GameFile(Path(table.file)).end()
    assert dealers == dict.fromkeys(FOUR, 2)


@pytest.mark.parametrize("by", ["repeats", "standing"])
def test_sitting_out_goes_round_from_week_to_week(club, later, by):
    rested = []
    for _ in range(3):
        club.check(arriving=FOUR[:3])
        rested += club.start(club.propose(MILLE, by=by)).sitting_out
        later(7 * 24)
    assert sorted(rested) == sorted(FOUR[:3])


def test_like_plays_like_and_the_final_settles_the_top(sk, club):
    one, two = seat(club, "North East", "South West")
    assert code_of(club.propose, by="final") == "no-leaders"
    finish(one, North=90, East=10)
    assert [each.code for each in club.propose(by="final", names=["North", "East"]).warnings] == [
        "not-finished"
    ]
    finish(two, South=80, West=20)
    assert not club.propose(by="final").warnings
    tables = club.propose(by="standing", size=2).tables
    assert list(map(set, tables)) == [{"North", "South"}, {"East", "West"}]
    # West gains two wins while the final is played, and still comes after both finalists.
    (final,) = club.start(club.propose(by="final", size=2)).tables
    for _ in range(2):
        finish(*seat(club, "East West"), East=5, West=50)
    assert club.look().champion is None
    finish(Path(final.file), North=5, South=10)
    night = sk("night --json").json
    places = [(each["name"], each["place"]) for each in night["standings"]]
    assert places == [("South", 1), ("North", 2), ("West", 3), ("East", 4)]
    sk("night -o night.html")
    assert "South is the champion." in Path("night.html").read_text("utf-8")


def test_a_stale_or_unsound_proposal_starts_nothing(club):
    club.check(arriving=FOUR)
    draw, token = club.propose(MILLE), club.look().token
    assert code_of(club.start, draw._replace(tables=[FOUR])) == "player-count"
    assert code_of(club.start, draw._replace(sitting_out=["north"])) == "repeated-name"
    assert code_of(club.start, draw._replace(tables=draw.tables[:1]), seen=token) == "draw-changed"
    club.start(draw, seen=token)
    assert code_of(club.start, draw) == "still-playing"
    assert code_of(club.undo_draw, seen=token) == "draw-changed"
    club.undo_draw(seen=club.look().token)
    assert code_of(club.start, draw, seen=token) == "draw-changed"
    assert (club.look().draws, club.look().free) == ([], FOUR)


def test_many_taps_start_one_draw(club, home):
    club.check(arriving=FOUR)
    draw, token = club.propose(MILLE), club.look().token
    with ThreadPoolExecutor(4) as pool:
        taps = [pool.submit(club.start, draw, seen=token) for _ in range(4)]
    assert [tap.exception() for tap in taps].count(None) == 1
    assert len(list(home.glob("*mille*"))) == 2


def test_a_table_keeps_its_number(sk, club):
    one, two, three = seat(club, "A B", "C D", "E F")
    one.unlink()
    two.write_text("game = ")
    night = club.look()
    assert (files_at_tables(night), night.unread) == ({3: three}, [str(two)])
    assert sk("use 'Table 3' --json").json["file"] == str(three)
    assert club.propose(names=["A", "B", "X", "Y"], size=2).numbers == [1, 4]
    assert "No game is at table 9" in sk("use 'table 9'", status=2).text


def test_nobody_is_put_at_two_tables(sk, club):
    one, two = map(club.file_at_table, seat(club, "A B C", "D E F"))
    assert code_of(two.join, "a") == "still-playing"
    one.leave("A")
    assert "A" not in club.look().present
    two.join("A")
    assert (code_of(one.undo), "A" in club.look().present) == ("still-playing", True)
    two.undo()
    assert "A" not in club.look().present
    one.undo()
    assert (code_of(two.redo), "A" in club.look().present) == ("still-playing", True)
    warnings = sk("join A --json --file", two.path).json["warnings"]
    assert [each["code"] for each in warnings] == ["still-playing"]
    sk("leave A --file", one.path)
    assert "A" in club.look().present


def test_an_old_game_can_be_corrected_but_not_undone_onto_a_second_table(club):
    (path,) = seat(club, "North South", game=MILLE)
    old = club.file_at_table(path)
    old.record(points={"North": 1200, "South": 0})
    (new,) = seat(club, "North South", game=MILLE)
    assert code_of(old.undo) == "still-playing"
    old.edit(1, points={"North": 120})
    assert files_at_tables(club.look()) == {1: new, 2: path}
    old.undo()
    old.redo()


def test_play_checks_people_in_and_out(sk, club):
    sk("tables militaire North East South --start")
    sk("play", stdin="join West\nleave East\njoin Red\nundo\n")
    assert club.look().present == ["North", "South", "West"]


def test_an_old_game_counts_tonight_only_if_play_went_on(sk, club, win, later):
    corrected = win("North", "South")
    sk("new mille North South --rule stakes=1-3")
    later(72)
    sk("edit 1 North=1300 --file", corrected)
    assert club.look().games == {}
    assert "South pays North 9." in sk("play", stdin="y\npoints\n1200\n600\n").text
    assert club.look() == Club(GamesFolder.of_the_user()).look()
    assert club.look().tally(FOUR).payments == [("South", "North", 9)]
    assert sk("stats --on tonight --json").json["ledgers"] == 1


def test_a_game_outside_the_folder_is_seen_on_request(club):
    path = GameFile.create(Path("away.toml").absolute(), "mille", FOUR[:2]).path
    assert (club.look().tables, files_at_tables(club.look(also=[path]))) == ({}, {1: path})
