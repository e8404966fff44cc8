from pathlib import Path

import pytest
from openskill.models import PlackettLuce

from tests.examples import ROUND, SAMPLES, write_game


@pytest.fixture
def archive():
    """By date, though not by file name, Zoë wins, wins, loses and wins at Mille."""
    write_game("d", "2026-01-01", {"Zoë": 700, "South": 100}, {"Zoë": 500, "South": -50})
    write_game("a", "2026-01-02", {"Zoë": 1300, "West": 200})
    write_game("c", "2026-01-03", {"ZOE\u0308": 0, "south": 1250})
    write_game("b", "2026-01-04", {"South": 10, "zoë": 1200})
    write_game("e", "2026-01-05", {"Zoë": 20, "South": 40})  # unfinished
    write_game("f", "2026-01-06", {"West": 500, "Zoë": 30, "South": 30}, game="militaire")


def test_records(sk, archive):
    players = sk("stats . --json").json["players"]
    assert set(players) == {"Zoë", "South", "West"}
    zoe = players["Zoë"]
    assert [zoe[key] for key in ("games", "wins", "rounds", "best_round", "streak")] == [
        5,
        3,
        7,
        1300,
        0,
    ]
    assert zoe["head_to_head"] == {
        "South": {"won": 2, "lost": 1, "tied": 1},
        "West": {"won": 1, "lost": 1, "tied": 0},
    }
    mille = zoe["by_game"]["mille"]
    assert [mille[key] for key in ("win_rate", "average_round", "streak", "longest_streak")] == [
        0.75,
        620,
        1,
        2,
    ]
    assert (mille["checked_rounds"], mille["net_stakes"]) == (0, None)
    assert "Zoë 6 1300 0 - 0" in sk("stats . --full").text


def test_ratings_follow_the_dates_and_each_game_has_its_own(sk, archive):
    model = PlackettLuce()
    ratings = {name: model.rating() for name in ("Zoë", "South", "West")}
    for winner, loser in [("Zoë", "South"), ("Zoë", "West"), ("South", "Zoë"), ("Zoë", "South")]:
        [ratings[winner]], [ratings[loser]] = model.rate([[ratings[winner]], [ratings[loser]]])
    players = sk("stats . --json").json["players"]
    for name, rating in ratings.items():
        assert players[name]["ratings"]["mille"]["rating"] == pytest.approx(rating.ordinal())
    militaire = {name: player["ratings"]["militaire"]["mu"] for name, player in players.items()}
    assert militaire["West"] > 25 > militaire["Zoë"] == pytest.approx(militaire["South"])


@pytest.mark.parametrize(
    ("options", "figures"),
    [
        ("--game militaire", {"West": (1, 1, 1), "Zoë": (1, 0, 1), "South": (1, 0, 1)}),
        ("--since 2026-01-04 --game Mille", {"zoë": (1, 1, 2), "South": (1, 0, 2)}),
        ("--player we", {"West": (2, 1, 2)}),
    ],
)
def test_filters(sk, archive, options, figures):
    players = sk(f"stats . {options} --json").json["players"]
    assert {name: (p["games"], p["wins"], p["rounds"]) for name, p in players.items()} == figures


def test_since_says_which_games_have_no_date(sk):
    write_game("old", None, {"North": 1, "South": 2})
    answer = sk("stats . --since 2020-01-01 --json")
    assert (answer.json["players"], "old.toml" in answer.err) == ({}, True)


def test_a_broken_ledger_is_named_and_skipped(sk, archive):
    Path("broken.toml").write_text("game = ")
    answer = sk("stats . --json", status=2)
    assert answer.json["players"]["Zoë"]["games"] == 5
    assert "Skipped broken.toml" in answer.err
    sk("stats a.toml --player Nobody", status=2)


def test_figures_from_the_cards(sk):
    players = sk("stats --json", *SAMPLES.glob("*-finished.toml")).json["players"]
    north, south = (players[name]["by_game"] for name in ("North", "South"))
    assert north["militaire"]["feats"] == {"two sets": 1, "run and set": 2, "long run": 2}
    assert (north["militaire"]["went_out"], north["militaire"]["lost_in_hand"]) == (5, 5 + 1 + 0)
    assert north["mille"]["feats"] == {"natural": 3, "perfect set": 1}
    assert south["mille"]["feats"] == {"chapeau": 2, "natural": 1, "perfect set": 1}
    assert north["mille"]["lost_in_hand"] == 30 + 130
    assert (north["mille"]["net_stakes"], south["mille"]["net_stakes"]) == (31, -31)


def test_with_no_path_it_is_the_games_folder(sk):
    assert "No games" in sk("stats").out
    sk("new mille North South")
    sk(ROUND)
    answer = sk("stats --json")
    assert (answer.json["players"]["North"]["rounds"], answer.err) == (1, "")
