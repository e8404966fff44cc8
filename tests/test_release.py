"""Files and programs that worked with a release must keep working."""

import datetime
import hashlib
import os
import shutil
from pathlib import Path

import pytest

import scorekeep
from tests.examples import NORTH, SOUTH

RELEASED = Path(__file__).parent / "released"
MILLE, MILITAIRE = "2026-11-13-mille-north-south", "2026-11-06-militaire-north-zoe-south"


@pytest.fixture
def old_games(home):
    shutil.copytree(RELEASED / "games", home)
    (home / "dot-scorekeep").rename(home / ".scorekeep")
    return home


@pytest.fixture
def old_games_in_place(old_games):
    """The release named each history after its ledger's full path, which differs here."""
    for history in list(old_games.glob(".scorekeep/history/*")):
        name = MILLE if "West" in (history / "steps.json").read_text() else MILITAIRE
        path = os.fsencode(os.path.normcase(os.path.realpath(old_games / f"{name}.toml")))
        history.rename(history.with_name(hashlib.sha256(path).hexdigest()[:24]))
    return old_games


def test_a_ledger_opens_whole(sk, old_games):
    answer = sk("standings --json", MILITAIRE).json
    # Zoë: a run of 21 and a set of 25, with bonuses of 10 and 30, less 5 unused.
    assert answer["totals"] == {"North": -5 + 15, "Zoë": 81, "South": 30 + 90}
    assert answer["house_rules"] == {"ace": "both", "value.joker": 15}
    assert (answer["date"], answer["warnings"]) == ("2026-11-06", [])
    facts = [(r["dealer"], r["note"], r["stalled"], r["misdeal"]) for r in answer["rounds"]]
    assert facts == [
        ("South", 'a "note"', False, False),
        ("Zoë", "", True, False),
        ("South", "", False, True),
    ]


@pytest.mark.parametrize("folder", ["old_games_in_place", "old_games"], ids=["in_place", "moved"])
def test_a_history_redoes_and_undoes_to_the_start(sk, request, folder):
    request.getfixturevalue(folder)
    assert sk("redo --json").json["settlement"]["amount"] == 4 * 3 + 12
    assert [sk("undo --json").json["totals"] for _ in range(5)] == [
        {"North": 500, "West": 15},
        {"North": 500, "South": 15},
        {"North": 500, "South": -15},
        {"North": 400, "South": -35},
        {"North": 0, "South": 0},
    ]
    sk("undo", status=1)


def test_new_changes_go_on_top_of_an_old_history(sk, old_games_in_place):
    sk("round North=5 West=5")
    assert sk("undo --json").json["totals"] == {"North": 500, "West": 15}
    assert sk("undo --json").json["totals"] == {"North": 500, "South": 15}


def test_results_have_their_attributes(old_games):
    check = scorekeep.check_melds("mille", "55555555")
    assert isinstance(check, scorekeep.Check)
    assert (check.legal, check.contract, check.problems) == (True, None, ())
    assert [(meld.kind, meld.points, meld.worth) for meld in check.melds] == [("set", 40, 80)]

    layout = scorekeep.best_layout("militaire", "444 KKK QC AC")
    assert isinstance(layout, scorekeep.Layout)
    assert (str(layout.entry), str(layout.discard)) == ("4 4 4, K K K / A♣", "Q♣")
    assert (layout.contract, layout.score.total) == ("two sets", 104)
    assert [(line.points, line.reason) for line in layout.score.lines][-1] == (-1, "unused")

    round_ = scorekeep.score_round("mille", {"North": NORTH, "South": SOUTH})
    assert isinstance(round_, scorekeep.ScoredRound)
    assert (round_.number, round_.dealer, round_.out, round_.checked) == (1, "North", "North", True)
    assert (round_.scores, round_.working["South"].total) == ({"North": 400, "South": -35}, -35)
    assert round_.marks == {"North": ("natural",), "South": ("chapeau",)}

    ledger = scorekeep.load_ledger(old_games / f"{MILLE}.toml")
    assert isinstance(ledger, scorekeep.Ledger)
    assert (ledger.players, ledger.first_dealer) == (("North", "West"), "North")
    assert (ledger.date, ledger.warnings) == (datetime.date(2026, 11, 13), ())

    game = scorekeep.get_standings(ledger)
    assert isinstance(game, scorekeep.Standings)
    assert (game.ledger, game.target, game.winner, game.next_dealer) == (
        ledger,
        1200,
        None,
        "North",
    )
    assert (game.totals, game.places) == ({"North": 500, "West": 15}, {"North": 1, "West": 2})
    assert (len(game.rounds), game.not_counted) == (2, ())

    with pytest.raises(scorekeep.Refusal) as caught:
        scorekeep.score_round("militaire", {"East": "457S", "West": ""})
    (problem,) = caught.value.problems
    assert isinstance(problem, scorekeep.Problem)
    assert (caught.value.status, problem.status) == (1, 1)
    assert (problem.code, problem.players) == ("gap-in-run", ("East",))
    assert "the 6♠ is missing" in problem.message


def test_a_piped_session_gets_the_same_questions(sk):
    script = [line.split("|") for line in (RELEASED / "play.txt").read_text("utf-8").splitlines()]
    out = sk("play --rule target=500", stdin="".join(f"{answer}\n" for _, answer in script)).out
    printed = iter(out.splitlines())
    for question, answer in script:
        assert f"{question} {answer}".strip() in printed, question
    games = sk("games --json").json["games"]
    assert [game["totals"] for game in games] == [
        {"North": 400 + 5 + 100, "South": -35 + 15 + 20},
        {"North": 0, "South": 0},
    ]
