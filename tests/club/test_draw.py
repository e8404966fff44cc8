"""The draw, and which games are tonight's."""

import datetime
import random
from itertools import combinations, permutations
from pathlib import Path

import pytest

from scorekeep.league.draw import draw_tables
from scorekeep.league.results import GameResult
from scorekeep.notation.house_rules import find_game

MILITAIRE = find_game("militaire")
TWELVE = [f"{wind}{n}" for wind in ("North", "East", "South", "West") for n in "ABC"]


def result(players, minute=0, *, over=True, game="militaire", microsecond=1):
    time = datetime.time(20, minute, microsecond=microsecond)
    shares = dict.fromkeys(players)
    return GameResult(None, game, datetime.date(2026, 1, 2), time, 1, over, None, shares, players)


def seatings(names, sizes):
    if not sizes:
        yield []
        return
    for table in combinations(names, sizes[0]):
        for others in seatings([name for name in names if name not in table], sizes[1:]):
            yield [table, *others]


@pytest.mark.parametrize(
    ("count", "size", "sizes"),
    [(7, 2, [2, 2, 2]), (9, 4, [3, 3, 3]), (10, 4, [4, 3, 3]), (11, 7, [6, 5]), (12, 4, [4, 4, 4])],
)
def test_the_draw_is_the_least_of_every_seating(count, size, sizes):
    dice, names = random.Random(count), TWELVE[:count]
    tonight = [result(dice.sample(names, 3)) for _ in range(6)]
    records = [*tonight, *(result(dice.sample(names, 4)) for _ in range(25))]
    played = {name: sum(name in each.shares for each in tonight) for name in names}
    shared = {
        pair: [sum(set(pair) <= set(each.shares) for each in games) for games in (tonight, records)]
        for pair in permutations(names, 2)
    }

    def repeats(tables):
        pairs = [shared[pair] for table in tables for pair in combinations(table, 2)]
        return tuple(map(sum, zip(*pairs, strict=True)))

    def is_fair(tables):
        out = set(names).difference(*tables)
        return all(played[name] == max(played.values()) for name in out)

    draw = draw_tables(MILITAIRE, names, [*records, result(names, game="mille")], tonight, size)
    assert (list(map(len, draw.tables)), is_fair(draw.tables)) == (sizes, True)
    least = min(map(repeats, filter(is_fair, seatings(names, sizes))))
    assert repeats(draw.tables) == (draw.repeats_tonight, draw.repeats) == least


@pytest.mark.parametrize(("count", "size", "draws"), [(64, 4, 8), (15, 2, 8), (24, 4, 5)])
def test_a_large_club_needs_no_repeat_for_many_draws(count, size, draws):
    names, night, benched = [f"P{n}" for n in range(count)], [], []
    for _ in range(draws):
        draw = draw_tables(MILITAIRE, names, night, night, size)
        assert (draw.repeats, sorted(sum(draw.tables, draw.sitting_out))) == (0, sorted(names))
        night += map(result, draw.tables)
        benched += draw.sitting_out
    assert len(set(benched)) == len(benched)


def test_only_the_seed_changes_a_draw(sk):
    first = sk("tables militaire --json", *TWELVE).json
    assert sk("tables militaire --json", *TWELVE[::-1]).json["tables"] == first["tables"]
    assert sk("tables militaire --json --seed 1", *TWELVE).json["tables"] != first["tables"]
    assert (first["new_names"], sk("games --json").json["games"]) == (TWELVE, [])


def test_known_names_keep_their_spelling_and_near_ones_are_pointed_out(sk):
    sk("new mille North Zoë")
    sk("round North=1200 Zoë=0")
    assert "Nrth: Did you mean North?" in sk("tables mille Nrth ZOË").text
    answer = sk("tables mille north ZOË --json").json
    assert (sorted(answer["tables"][0]["players"]), answer["repeats"]) == (["North", "Zoë"], 1)


def test_nobody_is_started_in_a_second_game(sk):
    first, _ = sk("tables mille A B C D --start --rule target=600 --json").json["tables"]
    assert sk("standings --json").json["file"] == first["file"]
    refusal = sk("tables militaire --start X", first["players"][0], status=2).text
    assert f"scorekeep end --file {first['file']}" in refusal
    sk("end")
    sk("tables militaire --start X", first["players"][0])


def test_with_no_stored_night_a_table_keeps_its_number(win, club):
    for pair in ("AB", "CD", "EF", "CX"):
        win(*pair)
    night = club.look()
    seated = {number: night.games[game].ledger.seated for number, game in night.tables.items()}
    assert seated == {1: ("A", "B"), 2: ("C", "X"), 3: ("E", "F")}


def test_tonight_has_no_imported_or_earlier_game(sk):
    now = datetime.datetime.now()
    for hours_ago in (20, 10, 5):
        sk("new mille North South --date", (now - datetime.timedelta(hours=hours_ago)).isoformat())
        path = Path(sk("standings --json").json["file"])
        path.write_text(path.read_text() + "[[rounds]]\nscores = { North = 1200, South = 0 }\n")
    Path("sheet.csv").write_text("North,South\n0,1300\n")
    sk("import mille sheet.csv")
    players = sk("stats --on tonight --json").json["players"]
    assert (players["North"]["wins"], players["South"]["wins"]) == (2, 0)


def test_whoever_played_no_round_is_left_out_of_the_records(sk):
    sk("new mille North South")
    sk("end")
    sk("new militaire North East")
    sk("round North=30 East=15")
    sk("join West --points 100")
    sk("end")
    answer = sk("stats --json").json
    assert (answer["ledgers"], list(answer["players"])) == (1, ["North", "East"])
    assert answer["players"]["North"]["wins"] == 1
    assert sk("tables militaire North West --json").json["repeats"] == 0


def test_use_and_new_switch_games_in_play(sk):
    sk("new mille North South")
    lines = [
        "KKK",
        "new militaire East West --rule target=50",
        "",
        "=15",
        "=0",
        "use mille",
        "=5",
        "=10",
    ]
    assert "unfinished round was not recorded" in sk("play", stdin="\n".join(lines)).text
    games = sk("games --json").json["games"]
    assert [(list(each["totals"].values()), each["current"]) for each in games] == [
        ([15, 0], False),
        ([5, 10], True),
    ]
