import pytest

from scorekeep.games import GAMES
from scorekeep.notation.house_rules import find_game
from tests.examples import ROUND


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("mille --rule taget=2000", "Did you mean target?"),
        (
            "mille --rule ace=high",
            "target, deal, naturals, stakes, stake_points, value.RANK and value.CARD",
        ),
        ("mille --rule value.joker=5", "not a house rule of this game"),
        ("mille --rule value.X=5", "not a house rule"),
        ("mille --rule value.KK=5", "not a house rule"),
        ("militaire --rule bonus.run8=5", "bonus.run7"),
        ("militaire --rule ace=middle", 'ace cannot be "middle". It takes low, high or both.'),
        ("mille --rule naturals=4", "from 1 to 3"),
        ("mille --rule naturals=0", "from 1 to 3"),
        ("mille --rule target=0", "from 1 to"),
        ("mille --rule target=1.5", "whole number"),
        ("mille --rule value.7=-1", "from 0 to 1,000"),
        ("mille --rule value.7=1001", "from 0 to 1,000"),
        ("mille --rule stake_points=0", "from 1 to"),
        ("mille --rule stakes=3-1", "the small stake then the large"),
        ("mille --rule stakes=3", "1-3"),
        ("mille --rule stakes=nan-inf", "1-3"),
        ("mille --rule target", "KEY=VALUE"),
    ],
)
def test_a_wrong_rule_is_refused_with_the_valid_ones(sk, rule, words):
    assert words in sk(f"rules {rule}", status=2).text


@pytest.mark.parametrize(
    ("game", "typed", "house"),
    [
        (
            "mille",
            {"Value.q♠": "50", "VALUE.t": 1, "value.ace": 0},
            {"value.QS": 50, "value.10": 1, "value.A": 0},
        ),
        (
            "mille",
            {"value.jack_of_diamonds": 1000, "Stake-Points": 1},
            {"value.JD": 1000, "stake_points": 1},
        ),
        ("mille", {"stakes": " 0.25 – 0.75"}, {"stakes": "0.25-0.75"}),
        ("mille", {"stakes": "2-2", "naturals": 3}, {"stakes": "2-2", "naturals": 3}),
        ("mille", {"stakes": "None", "target": 1200, "value.7": 5, "deal": "rotate"}, {}),
        ("militaire", {"value.JK": 15, " ace ": " HIGH"}, {"value.joker": 15, "ace": "high"}),
    ],
)
def test_rules_have_one_stored_form(game, typed, house):
    assert find_game(game, typed.items()).rules.house == house


def test_each_kind_of_mistake_has_its_code(sk):
    assert sk("rules mille --rule x=1 --rule deal=1 --json", status=2).codes == [
        "unknown-rule",
        "bad-rule",
    ]
    assert sk("rules poker --json", status=2).codes == ["unknown-game"]
    assert sk("rules mille --rule bonus.7=1 --json", status=2).codes == ["unknown-rule"]


def test_rules_are_kept_in_the_ledger_and_shown(sk, ledger):
    sk("new mille North South --rule value.7=7 --rule target=400")
    assert sk(ROUND, "--json").json["totals"]["North"] == 412
    assert "House rules: target=400, value.7=7" in sk("standings").out


def test_questions_follow_the_current_game_and_say_so(sk):
    sk("new mille North South --rule value.7=7")
    followed = sk("score mille 77777777 --json")
    assert (followed.json["score"], followed.err) == (
        224,
        "Following the current game's house rules: value.7=7\n",
    )
    overridden = sk("score mille 77777777 --rule value.7=5 --json")
    assert (overridden.json["score"], overridden.err) == (160, "")
    assert sk("score militaire 777 --json").json["score"] == 15
    assert "eight 7s in a natural finish are 224" in sk("rules").text


def test_a_broken_current_game_does_not_stop_a_question(sk, ledger):
    ledger.write_text("game = ")
    assert "house rules were not used" in sk("check mille KKK").err
    sk("check mille KKK --file", ledger, status=2)


def figures(sk, arguments, title):
    sections = sk(f"rules {arguments} --json").json["sections"]
    return next(section["figures"] for section in sections if section["title"].startswith(title))


def test_the_printed_figures_are_those_that_score(sk):
    assert figures(sk, "mille", "Card values") == {
        "Q♠": 100,
        "J♦": 50,
        "2": 20,
        "A": 15,
        "10 J Q K": 10,
        "3 4 5 6 7 8 9": 5,
    }
    assert figures(sk, "militaire --rule value.joker=15", "Card values") == {
        "joker": 15,
        "10 J Q K": 10,
        "2 3 4 5 6 7 8 9": 5,
        "A": 1,
    }
    bonuses = figures(sk, "militaire --rule bonus.set3=33", "Bonuses")
    assert list(bonuses.values()) == [33, 40, 10, 20, 50, 100]
    assert figures(sk, "militaire --rule last_discard=optional", "Bonuses")["run of 5"] == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("militaire", "2 to 7 players use a deck of 52 cards, with 1 joker"),
        ("militaire --rule ace=high", "The ace is high"),
        ("militaire --rule draw=any", "or any one card of the discard pile"),
        ("militaire --rule deal=fixed", "stays with that player"),
        ("mille", "eight 5s are 80, and eight queens 520"),
        ("mille --rule stakes=1-3 --rule target=900", "large stake (3)"),
        ("mille --rule target=900", "target=900 (usually 1200)"),
    ],
)
def test_the_rules_in_words_follow_the_house_rules(sk, arguments, words):
    assert words in sk(f"rules {arguments}").text


def test_with_no_game_all_the_rules_print_within_80_columns(sk):
    out = sk("rules").out
    assert all(name.upper() in out for name in GAMES)
    assert max(map(len, out.splitlines())) <= 80


def test_games_compare_by_their_name_and_rules():
    mille = GAMES["mille"]
    assert mille({"target": 500, "naturals": 2}) == mille({"naturals": 2, "target": 500})
    assert {mille({}), mille({"target": 1200})} == {find_game("mille")}
    assert mille({}) not in (mille({"target": 500}), GAMES["militaire"]({}))
