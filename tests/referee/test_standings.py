import pytest

from scorekeep import get_standings, load_ledger
from tests.examples import ROUND, SAMPLES


def test_exactly_the_target_wins_and_ends_the_game(sk, mille):
    sk(ROUND)
    assert sk(ROUND, "--json").json["winner"] is None
    answer = sk(ROUND, "--json").json
    assert answer["totals"] == {"North": 1200, "South": -105}
    assert (answer["winner"], answer["next_dealer"], answer["skunk"]) == ("North", None, True)
    assert "North wins with 1200 after 3 rounds. South is skunked." in sk("standings").out
    assert sk(ROUND, "--json", status=1).codes == ["game-over"]


def test_a_tie_over_the_target_plays_on(sk, mille):
    answer = sk("round North=1250 South=1250 --json").json
    assert (answer["winner"], answer["places"]) == (None, {"North": 1, "South": 1})
    assert "North and South are tied" in sk("standings").out
    assert sk("round North=-100 South=-60 --json").json["winner"] is None
    assert sk("round North=50 South=9 --json").json["winner"] == "North"


def test_the_higher_of_two_over_the_target_wins(sk, militaire):
    answer = sk("round North=510 East=520 South=-5 --json").json
    assert (answer["winner"], answer["skunk"]) == ("East", False)


def test_places_are_shared_and_the_next_is_skipped(sk, militaire):
    assert sk("round North=5 East=9 South=9 --json").json["places"] == {
        "North": 3,
        "East": 1,
        "South": 1,
    }


@pytest.mark.parametrize(("deal", "dealers"), [("rotate", "SNNES"), ("fixed", "SSNNN")])
def test_the_deal(sk, deal, dealers):
    sk(f"new militaire N E S --dealer S --rule deal={deal}")
    for option in ("", "", "--dealer N", ""):
        answer = sk(f"round N=1 E=1 S=1 {option} --json").json
    assert (
        "".join(round_["dealer"] for round_ in answer["rounds"]) + answer["next_dealer"] == dealers
    )


@pytest.mark.parametrize(
    ("rules", "last_round", "skunk", "amount"),
    [
        # After a first round in which North has a natural and South a chapeau: 400 to -35.
        ("stakes=1-3", "North=830 South=620", True, 4 * 3 + 6),
        ("stakes=1-3", "North=830 South=635", False, 3 * 3 + 6),  # exactly half is no skunk
        ("stakes=1-3", "North=849 South=635", False, 3 * 3 + 6),
        ("stakes=1-3", "North=850 South=635", False, 3 * 3 + 7),  # 650: a half goes up
        ("stakes=0.1-0.7", "North=800 South=935", False, 2.4),
        ("stakes=1-3 --rule stake_points=10", "North=800 South=1200", False, 3 * 3 + 4),
        ("stakes=1-3 --rule target=801", "North=401 South=435", True, 4 * 3 + 4),
    ],
)
def test_settling_up(sk, rules, last_round, skunk, amount):
    sk(f"new mille North South --rule {rules}")
    assert sk(ROUND, "--json").json["settlement"] is None
    answer = sk(f"round {last_round} --json").json
    settlement = answer["settlement"]
    assert (answer["skunk"], settlement["payer"], settlement["payee"]) == (skunk, "South", "North")
    assert settlement["amount"] == amount
    assert "1 unchecked round" in sk("standings").text


def test_the_losers_naturals_and_the_winners_chapeaus_are_not_paid_on(sk):
    sk("new mille North South --rule stakes=1-3")
    sk(ROUND)
    sk("round North=790 South=1245")
    assert "North pays South 3: 3 for the game, 1 × 3 For points" in sk("standings").text


@pytest.mark.parametrize(
    ("name", "totals", "winner"),
    [
        (
            "militaire-finished",
            {"North": 100 + 105 + 89 + 3 + 15 + 155 + 66, "East": 275, "South": 326},
            "North",
        ),
        ("mille-finished", {"North": 400 + 55 - 55 + 400 + 385 + 155, "South": 300}, "North"),
        (
            "militaire-latecomer",
            {"North": 125, "East": 60 + 30, "South": 30 + 75 + 30, "West": 50 + 3 + 100},
            "West",
        ),
        ("mille-in-progress", {"East": 570 - 20 - 15, "West": 50 + 215 + 190}, None),
    ],
)
def test_the_sample_games(name, totals, winner):
    standings = get_standings(load_ledger(SAMPLES / f"{name}.toml"))
    assert (standings.totals, standings.winner, standings.warnings) == (totals, winner, ())


def test_the_samples_show_every_bonus_and_penalty(sk):
    assert "4 ledgers checked, none with faults" in sk("verify", SAMPLES).out
    lines = sk("verify --json", SAMPLES).out
    bonuses = [
        f"bonus for a {meld}" for meld in ("set of 3", "set of 4", *(f"run of {n}" for n in "3467"))
    ]
    for reason in (
        *bonuses,
        "unused",
        "perfect set",
        "natural finish",
        "in hand",
        "adjustment",
        "chapeau",
    ):
        assert reason in lines


def test_the_settlement_of_the_sample_is_itemised(sk):
    settlement = sk("standings --json", SAMPLES / "mille-finished.toml").json["settlement"]
    assert [(item["reason"], item["amount"]) for item in settlement["items"]] == [
        ("the game, 1 × 3", 3),
        ("North's 3 naturals, 3 × 3", 9),
        ("South's 2 chapeaus, 2 × 3", 6),
        ("the skunk, 1 × 3", 3),
        ("the difference of 1040, 10 × 1", 10),
    ]
