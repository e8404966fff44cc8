"""Many games: a night's money, and a season's table."""

import datetime
import os
import shutil
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeep.league.payments import settle
from scorekeep.league.results import GameResult
from scorekeep.league.tonight import tonight
from tests.examples import write_game


@pytest.fixture
def game(sk):
    """Play a game of Mille in one round."""

    def play(options="", **scores):
        sk(f"new mille {options}", *scores)
        return Path(sk("round --json", *(f"{name}={n}" for name, n in scores.items())).json["file"])

    return play


def places(sk, options=""):
    return [
        (row["name"], row["place"]) for row in sk(f"stats --json {options}").json["league"]["mille"]
    ]


def counted(sk):
    """North's games and rounds, and the warnings."""
    answer = sk("stats --json").json
    north = answer["players"]["North"]
    return north["games"], north["rounds"], [warning["code"] for warning in answer["warnings"]]


def test_only_net_balances_are_paid(sk, game):
    game("--rule stakes=1-3", North=1200, South=600)
    game("--rule stakes=1-3", South=1200, East=600)
    assert sk("stats --on today --json").json["payments"] == [
        {"payer": "East", "payee": "North", "amount": 3 + 6}
    ]
    assert "East pays North 9." in sk("stats").text


@given(st.lists(st.decimals(-50, 50, places=2), max_size=9))
def test_payments_clear_everyone(amounts):
    balances = {str(n): each for n, each in enumerate([*amounts, -sum(amounts, Decimal(0))])}
    payments = settle(balances)
    for payer, payee, amount in payments:
        assert amount > 0
        balances[payer] += amount
        balances[payee] -= amount
    assert (any(balances.values()), len(payments) < len(balances)) == (False, True)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--until 2026-06-30", (1, 1)),
        ("--on 2026-07-01", (1, 0)),
        ("--since 2026-06-30 --until 2026-07-01", (2, 1)),
    ],
)
def test_a_season_has_its_first_and_last_day(sk, game, options, expected):
    game("--date 2026-06-30", North=1200, South=0)
    game("--date 2026-07-01", North=0, South=1200)
    north = sk(f"stats {options} --json").json["players"]["North"]
    assert (north["games"], north["wins"]) == expected


def test_the_order_is_wins_then_win_rate_then_average_and_guests_have_no_place(sk, game):
    game(North=1200, South=0)
    game(North=1200, South=5)
    game(South=1200, East=0)
    game(West=1200, East=0)
    game(Zoë=1300, Yan=0)
    order = ["North", "Zoë", "West", "South", "East", "Yan"]
    assert places(sk) == list(zip(order, [1, 2, 3, 4, 5, 5], strict=True))
    guests = [(name, None) for name in ("Zoë", "West", "Yan")]
    assert places(sk, "--min-games 2") == [("North", 1), ("South", 2), ("East", 3), *guests]
    assert places(sk, "--player West") == [("West", 3)]
    assert len(sk("stats").out.splitlines()) == 6 + 6


@pytest.mark.parametrize("name", ["a.toml", "z.toml"])
def test_the_fuller_copy_counts_once(sk, game, name):
    path = game(North=600, South=0)
    shutil.copy(path, path.with_name(name))
    assert counted(sk) == (0, 1, ["copied-game"])
    sk("round North=600 South=10")
    assert counted(sk) == (1, 2, ["copied-game"])


def test_of_two_full_copies_the_corrected_one_counts(sk, game):
    path = game(North=1200, South=0)
    os.utime(shutil.copy(path, path.with_name("0.toml")), (0, 0))
    sk("edit 1 South=50")
    assert sk("stats --json").json["players"]["South"]["best_round"] == 50


def test_a_correction_of_every_score_is_still_the_same_game(sk, game):
    path = game(North=1200, South=0)
    shutil.copy(path, path.with_name("first.toml"))
    sk("edit 1 North=15 South=1250")
    assert counted(sk) == (1, 1, ["copied-game"])


def test_two_real_games_that_are_alike_both_count(sk, game):
    game(North=1200, South=0)
    game(North=1200, South=0)
    assert counted(sk) == (2, 2, [])


@pytest.mark.parametrize(
    ("dates", "games", "warnings"),
    [
        (["2026-01-01"] * 2, 1, ["copied-game"]),
        ([None] * 2, 1, ["copied-game"]),
        (["2026-01-01 19:00:00", "2026-01-01 21:00:00"], 2, []),
    ],
)
def test_equal_typed_games_are_one_unless_each_has_its_time(
    sk, monkeypatch, dates, games, warnings
):
    monkeypatch.setenv("SCOREKEEP_HOME", ".")
    for name, date in enumerate(dates):
        write_game(name, date, {"North": 1200, "South": 0})
    assert counted(sk) == (games, games, warnings)


@pytest.mark.parametrize(
    ("one", "other", "warns"),
    [
        ("Nord-Est", "Nord Est", True),
        ("Élan", "elan", True),
        ("Łąka", "Laka", True),
        ("Est", "East", False),
        ("?", "!", False),
    ],
)
def test_one_name_spelt_two_ways_is_pointed_out(sk, game, one, other, warns):
    game(**{one: 1200, "South": 0})
    game(**{other: 1200, "South": 5})
    answer = sk("stats --json")
    assert (answer.json["players"][one]["games"], "--all" in answer.err) == (1, warns)


def test_rename_in_every_game(sk, game):
    for name in ("Élan", "Elan", "Elan", "Elance"):
        game(**{name: 1200, "South": 0})
    assert "in 2 games" in sk("rename elan Élan --all").text
    answer = sk("stats --json")
    assert (answer.json["players"]["Élan"]["games"], answer.err) == (3, "")
    sk("rename Ela Élan --all", status=2)


def test_two_who_met_cannot_become_one_person(sk, game):
    game(North=1200, South=0)
    last = game(North=1200, West=0)
    assert last.name in sk("rename North West --all", status=2).err


def test_a_night_runs_past_midnight():
    def started(day, hour):
        time = None if hour is None else datetime.time(hour)
        date = datetime.date(2026, 1, day)
        return GameResult(None, "mille", date, time, 1, True, None, {}, id=f"{day} {hour}")

    night = [started(2, None), started(2, 19), started(2, 23), started(3, 1)]
    others = [started(1, None), started(1, 23), started(2, 11), started(4, 20)]
    now = datetime.datetime(2026, 1, 3, 2).timestamp()
    assert tonight([*night, *others], {}, [], now).games == night


def test_play_gives_tonights_tally_for_these_players(sk, game):
    game("--rule stakes=1-3 --date 2026-01-01", North=1200, South=600)
    game("--rule stakes=1-3", North=1200, West=600)
    game("--rule stakes=1-3", North=1200, South=600)
    sk("new mille South North --rule stakes=1-3")
    text = sk("play", stdin="points\n1200\n1000\n").text
    assert "Games won tonight: North 1, South 1." in text
    assert f"To settle the night: South pays North {(3 + 6) - (3 + 2)}." in text


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("a.csv", "Mille,1,'=<b>,1,1,100%,1200.0,9,"),
        ("a.md", "| 1 | =&lt;b&gt; | 1 | 1 | 100% | 1200.0 | +9 |"),
        ("a.html", "<bdi>=&lt;b&gt;</bdi>"),
    ],
)
def test_the_table_for_the_notice_board(sk, game, name, row):
    game("--rule stakes=1-3", **{"=<b>": 1200, "South": 600})
    sk("stats -o", name)
    assert row in " ".join(Path(name).read_text("utf-8").split())
    sk("stats -o league.toml", status=2)


def test_a_copy_with_entries_swapped_is_still_a_copy(sk, game):
    path = game(North=1200, South=50)
    shutil.copy(path, path.with_name("copy.toml"))
    sk("swap 1")
    assert counted(sk) == (1, 1, ["copied-game"])


def test_a_copy_with_scores_of_its_own_is_not_called_needless(sk, game):
    path = game(North=400, South=50)
    copy = shutil.copy(path, path.with_name("copy.toml"))
    sk("round North=900 South=50 -f", copy)
    sk("round North=500 South=100 -f", path)
    assert "was changed in two places" in sk("stats").err


def test_an_older_copy_in_which_someone_was_renamed(sk):
    for name in ("North", "Nord"):
        write_game(name, "2026-01-01", {name: 400, "South": 50}, {name: 900, "South": 5})
    assert "Both are counted" in sk("stats .").err
