"""Rounds in which some or all of the cards were swept up."""

import random

import pytest

from scorekeep import best_layout
from scorekeep.model.cards import written
from scorekeep.notation.house_rules import find_game
from tests import slow_rules
from tests.examples import NORTH, ROUND, SOUTH


def last_round(sk, *arguments):
    return sk("round --json", *arguments).json["rounds"][-1]


def test_cards_for_one_and_points_for_the_other(sk, mille):
    round_ = last_round(sk, f"North: {NORTH}", "South=-35")
    assert (round_["scores"], round_["out"], round_["checked"]) == (
        {"North": 400, "South": -35},
        "North",
        False,
    )
    assert round_["marks"] == {"North": ["natural"], "South": ["chapeau"]}
    assert "[rounds.points]\nSouth = -35\n" in mille.read_text()


def test_in_mille_if_one_is_caught_the_other_is_out(sk, mille):
    round_ = last_round(sk, "North=400", f"South: {SOUTH}")
    assert (round_["out"], round_["marks"]) == ("North", {"North": [], "South": ["chapeau"]})
    round_ = last_round(sk, "North=40", f"South: {SOUTH}", "--stalled")
    assert (round_["out"], round_["marks"]) == (None, {"North": [], "South": []})


def test_in_militaire_who_is_out_may_be_unknown(sk, militaire):
    round_ = last_round(sk, "North: JJJ", "East=60")
    assert (round_["out"], round_["scores"]) == (None, {"North": 30, "East": 60, "South": 0})


def test_cards_beside_points_are_refereed(sk, mille):
    assert sk("round 'North: KKK, 777' South=-35 --json", status=1).codes == ["too-few-cards"]


@pytest.mark.parametrize(
    ("marks", "large_stakes"), [("", 2), ("--mark North=natural --mark South=chapeau", 4)]
)
def test_only_marks_that_are_given_are_paid(sk, marks, large_stakes):
    sk("new mille North South --rule stakes=1-3")
    paid = sk(f"round North=1230 South=-15 {marks} --json").json["settlement"]
    assert (paid["payer"], paid["amount"]) == ("South", large_stakes * 3 + 12)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("North=100 South=15 --mark South=chapeau", 1),
        (f"'North: {NORTH}' South=15 --mark North=natural", 1),
        ("North=-5 South=-5 --mark North=chapeau --mark South=chapeau", 1),
        ("North=100 South=15 --mark North=hat", 2),
    ],
)
def test_marks_that_cannot_be(sk, mille, arguments, status):
    assert sk(f"round {arguments} --json", status=status).codes == ["bad-mark"]


def test_points_may_be_a_sum_but_not_in_a_ledger(sk, mille):
    answer = sk("round North=40+15 South=90-120 --json").json
    assert (answer["totals"], answer["warnings"]) == ({"North": 55, "South": -30}, [])
    mille.write_text(mille.read_text().replace("-30", '"90-120"'))
    sk("standings", status=2)


@pytest.mark.parametrize(
    ("game", "points", "warns"),
    [
        ("mille", 72, True),
        ("mille --rule value.7=7", 72, False),
        ("militaire", 700, True),
        ("militaire", 59, False),
    ],
)
def test_points_that_no_cards_could_score(sk, game, points, warns):
    sk(f"new {game} North South")
    answer = sk(f"round North={points} South=0 --json").json
    assert (answer["totals"]["North"], bool(answer["warnings"])) == (points, warns)
    assert sk("standings").err == ""


def test_no_score_from_real_cards_is_doubted():
    game, dice = find_game("militaire"), random.Random(1)
    melds = sorted(map(sorted, slow_rules.militaire_melds()))
    hands = (
        {*dice.choice(melds), *dice.choice(melds[::7]), dice.choice(slow_rules.PACK)}
        for _ in range(2000)
    )
    scores = {
        best_layout("militaire", written(hand)).score.total for hand in hands if len(hand) <= 8
    }
    assert len(scores) > 30
    assert all(map(game.could_score, scores))


def test_swap(sk, militaire):
    sk("round 'East: 456S, 999 / KD' South=30 --adjust East=-5")
    assert sk("swap last East North --json").json["totals"] == {
        "North": 60,
        "East": -5,
        "South": 30,
    }
    assert "Name both" in sk("swap 1", status=2).text


def test_two_players_need_not_be_named_in_a_swap(sk, mille):
    sk(ROUND)
    assert sk("swap 1 --json").json["totals"] == {"North": -35, "South": 400}


def test_last_does_for_a_number(sk, mille):
    sk(ROUND)
    sk("round North=5 South=5")
    assert "edit last --adjust" in sk("round --adjust North=5", status=2).text
    sk("edit last --adjust North=5")
    assert sk("show LAST --json").json["scores"] == {"North": 10, "South": 5}
    assert sk("remove last --json").json["totals"] == {"North": 400, "South": -35}


def test_points_at_a_question_keep_what_was_typed(sk, mille):
    sk("play", stdin=f"{NORTH}\n\n999\n=65-100\n=400\nmark North=natural\n{SOUTH}\n")
    marks = {"North": ["natural"], "South": ["chapeau"]}
    rounds = sk("standings --json").json["rounds"]
    assert [(each["scores"], each["marks"]) for each in rounds] == [
        ({"North": 400, "South": -35}, marks)
    ] * 2


@pytest.mark.parametrize(
    ("typed", "marks"),
    [("no naturals", []), ("no chapeau, 2 naturals", ["natural"] * 2), ("n", ["natural"])],
)
def test_no_before_a_mark_means_none(sk, mille, typed, marks):
    answer = sk("round North=120 South=60 --json --mark", f"North={typed}").json
    assert answer["rounds"][0]["marks"]["North"] == marks


@pytest.mark.parametrize("typed", ["natural no", "none, natural", "2 and natural"])
def test_marks_that_contradict_themselves_are_refused(sk, mille, typed):
    assert "unclear" in sk("round North=120 South=60 --mark", f"North={typed}", status=2).text


@pytest.mark.parametrize(
    ("round_", "warns"),
    [
        ("North=-35 South=400", True),
        ("North=-35 South=400 --mark North=none", False),
        ("North=-35 South=400 --mark North=chapeau", False),
        ("North=-35 South=400 --stalled", False),
        ("North=-35 South=-5", False),
        ("North=35 South=400", False),
    ],
)
def test_a_likely_chapeau_is_pointed_out_when_there_are_stakes(sk, round_, warns):
    sk("new mille North South --rule stakes=1-3")
    assert ("--mark North=chapeau" in sk(f"round {round_}").err) == warns
    sk("new mille North South")
    assert sk(f"round {round_}").err == ""
