import shutil

import pytest

import scorekeep
from scorekeep import GameFile, Refusal
from scorekeep.model.cards import Card
from scorekeep.model.melds import Entry
from tests.examples import NORTH, SOUTH


@pytest.fixture
def game():
    rules = {"target": 500, "stakes": "1-3"}
    return GameFile.create("game.toml", "mille", ["North", "South"], rules=rules)


def test_a_whole_game_prints_nothing_and_is_not_made_current(sk, game, capsys):
    game.record(cards={"North": NORTH, "s": SOUTH}, note="quick")
    assert (
        game.record(points={"North": 10, "South": 20}, adjust={"South": 5}).label
        == "adding round 2"
    )
    assert game.edit(2, points={"North": 100}).standings.winner == "North"
    assert game.undo().standings.totals == {"North": 410, "South": -10}
    game.redo()
    standings = GameFile("game.toml").standings()
    assert (standings.ledger.game.name, standings.ledger.rules["stakes"]) == ("mille", "1-3")
    first = standings.rounds[0]
    assert (first.note, str(first.cards["North"])) == ("quick", "K K K K, 7 7 7, Q♠ Q Q, 5 5 5 5 5")
    # The game, a natural, a chapeau and a skunk at 3 each, and a difference of 510.
    assert (standings.settlement.payer, standings.settlement.amount) == ("South", 4 * 3 + 5)
    assert game.remove(1).standings.totals == {"North": 100, "South": 25}
    assert capsys.readouterr() == ("", "")
    assert "No game is under way" in sk("standings", status=2).text


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"cards": {"North": "KKX", "South": SOUTH}}, "unknown-card"),
        ({"points": {"North": 1.5, "South": 0}}, "bad-points"),
        ({"points": {"North": 1, "West": 0}}, "unknown-player"),
        ({"points": {"North": 1}}, "player-missing"),
    ],
)
def test_a_refused_round_changes_nothing(game, arguments, code):
    before = game.path.read_bytes()
    with pytest.raises(Refusal) as caught:
        game.record(**arguments)
    assert (caught.value.problems[0].code, game.path.read_bytes()) == (code, before)


def test_a_change_can_depend_on_the_game_as_last_seen(game):
    seen = game.ledger()
    game.record(points={"North": 5, "South": 5}, expect=seen)
    with pytest.raises(Refusal, match="changed elsewhere"):
        game.record(points={"North": 5, "South": 5}, expect=seen)


def test_ledgers_compare_by_value(game):
    game.record(cards={"North": NORTH, "South": SOUTH})
    copy = GameFile(shutil.copy(game.path, "copy.toml"))
    copy.path.write_text(copy.path.read_text().replace("K K K K", "kkkk") + "# mine\n")
    assert copy.ledger() == game.ledger()
    assert copy.edit(1, note="different").after != game.ledger()


def test_a_turn_is_ruled_on():
    ruling = scorekeep.rule_on_turn("mille", ["take"], hand="Q Q 4 9", pile="3 Q")
    assert (ruling.legal, ruling.finished, len(ruling.hand)) == (True, False, 6)
    ruling = scorekeep.rule_on_turn("mille", ["take"], hand="Q 2", pile="3 Q")
    assert (ruling.legal, ruling.problems[0].code, ruling.problems[0].place.move) == (
        False,
        "no-pair",
        1,
    )


def test_eight_queens_given_as_cards_hold_both_queens_of_spades():
    file = GameFile.create(None, "mille", ["North", "South"])
    game = file.ledger().game
    melds = (game.judge((Card(12),) * 8), game.judge((Card(5),) * 7))
    change = file.record({"North": Entry(melds)}, {"South": 0})
    assert change.standings.totals["North"] == 2 * (2 * (6 * 10 + 2 * 100) + 7 * 5)


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("swap", [1, "North", "East"]),
        ("remove", [1]),
        ("rename", ["North", "West"]),
        ("join", ["West"]),
        ("leave", ["South"]),
        ("seats", [["South", "East", "North"]]),
        ("set", [{"target": 100}]),
        ("end", []),
        ("delete", []),
        ("undo", []),
        ("redo", []),
    ],
)
def test_every_change_can_expect_a_game(method, arguments):
    file = GameFile.create(None, "militaire", ["North", "East", "South"])
    stale = file.ledger()
    file.record(points={"North": 15, "East": 0, "South": 0})
    file.record(points={"North": 30, "East": 0, "South": 0})
    now = file.undo().after
    with pytest.raises(Refusal, match="changed elsewhere"):
        getattr(file, method)(*arguments, expect=stale)
    saved = file.path.read_bytes()
    getattr(file, method)(*arguments, expect=now)
    assert not file.path.exists() or file.path.read_bytes() != saved
