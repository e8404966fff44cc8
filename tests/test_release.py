"""Files and programs that worked with a release must keep working."""

import datetime
import hashlib
import inspect
import json
import os
import re
import shutil
from operator import attrgetter
from pathlib import Path
from typing import get_args, get_origin

import pytest
import typer

import scorekeep
from scorekeep.cli.main import build_app
from tests.examples import NORTH, SOUTH

RELEASED = Path(__file__).parent / "released"
INTERFACE = json.loads((RELEASED / "interface.json").read_text("utf-8"))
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


@pytest.mark.parametrize("command", INTERFACE["flags"])
def test_flags(sk, command):
    offered = re.findall(r"(?<![\w-])--?[a-z][a-z-]*", sk(command, "--help").out)
    assert set(INTERFACE["flags"][command]) <= set(offered)


@pytest.mark.parametrize("command", INTERFACE["arguments"])
def test_commands_take_their_arguments(command):
    """Each is given as whether it is required, and how many words it takes: -1 for any number."""
    parameters = typer.main.get_command(build_app(command)).commands[command].params
    now = [each for each in parameters if each.param_type_name == "argument"]
    released = INTERFACE["arguments"][command]
    assert len(now) >= len(released)
    for argument, (name, was_required, words) in zip(now, released, strict=False):
        assert argument.nargs in (words, -1), name
        assert was_required or not argument.required, name
    assert not any(argument.required for argument in now[len(released) :])


def key_paths(value, path=""):
    """Every key in a JSON value, as in rounds.working.North.points."""
    if isinstance(value, list):
        return {found for item in value for found in key_paths(item, path)}
    if isinstance(value, dict):
        inner = {f"{path}.{key}".lstrip("."): item for key, item in value.items()}
        return {*inner, *(found for key, item in inner.items() for found in key_paths(item, key))}
    return set()


@pytest.mark.parametrize("session", ["json", "json_c5937c0"])
def test_json_keys(sk, session):
    for name, text in INTERFACE["sheets"].items():
        Path(name).write_text(text)
    for line, status, keys in INTERFACE[session]:
        assert set(keys.split(",")) - key_paths(sk(line, "--json", status=status).json) == set(), (
            line
        )


def test_json_keys_of_serve(mille, serve):
    assert set(INTERFACE["json_of_serve"]) <= set(serve("--entry", "--port", 0).keys)


def test_public_names():
    assert set(INTERFACE["names"]) <= set(scorekeep.__all__)


@pytest.mark.parametrize("function", INTERFACE["signatures"])
def test_any_call_that_fitted_still_does(function):
    signature = inspect.signature(attrgetter(function)(scorekeep))
    released = INTERFACE["signatures"][function]
    by_place, by_name = released["by_place"], released["by_name"]
    assert list(signature.parameters)[: len(by_place)] == by_place
    signature.bind(*by_place, *released["more_by_place"], **dict.fromkeys(by_name))
    signature.bind(**dict.fromkeys(by_place + by_name))
    signature.bind(**dict.fromkeys(released["required"]))
    names = set(signature.parameters)
    if "options" in names:  # **options binds any name, so its type has to say which it knows
        (options,) = get_args(signature.parameters["options"].annotation)
        names |= set(get_origin(options).__annotations__)
    assert set(by_name) <= names


def results():
    """One of each kind of result. The first player wins, with a payment."""
    rules = {"target": 400, "stakes": "1-3"}
    file = scorekeep.GameFile.create("game.toml", "mille", ["North", "South"], rules=rules)
    change = file.record({"North": NORTH, "South": SOUTH})
    check = scorekeep.check_melds("mille", "KKK")
    layout = scorekeep.best_layout("militaire", "444 KKK QC AC")
    with pytest.raises(scorekeep.Refusal) as caught:
        scorekeep.score_round("militaire", {"East": "456S", "West": ""})  # nobody is out
    (problem,) = caught.value.problems
    return {
        "GameFile": file,
        "Change": change,
        "Ledger": change.after,
        "Standings": change.standings,
        "ScoredRound": change.standings.rounds[0],
        "Check": check,
        "meld": check.melds[0],
        "Layout": layout,
        "line": layout.score.lines[0],
        "TurnRuling": scorekeep.rule_on_turn("mille", "take", hand="Q Q 4", pile="Q"),
        "Refusal": caught.value,
        "Problem": problem,
    }


def test_every_documented_attribute_is_kept():
    found = results()
    for kind, names in INTERFACE["attributes"].items():
        attrgetter(*names)(found[kind])


@pytest.mark.parametrize(
    ("function", "by_place", "by_name"),
    [
        ("check_melds", "game melds", "rules"),
        ("best_layout", "game cards", "rules"),
        ("score_round", "game cards", "players rules stalled misdeal"),
        ("load_ledger", "path", ""),
        ("get_standings", "ledger", ""),
    ],
)
def test_functions_take_their_arguments(function, by_place, by_name):
    signature = inspect.signature(getattr(scorekeep, function))
    bound = signature.bind(*by_place.split(), **{name: name for name in by_name.split()})
    assert all(name == value for name, value in bound.arguments.items())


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
