"""What a newcomer meets, with only the help to go on."""

import re

import pytest

NORTH = "'North: KKK QQQ 555 777 999'"
SOUTH = "'South: 444 / 3 3 6 6 8 8 T T J J A A'"


def test_the_help_begins_with_an_example_that_works(sk):
    opening = sk("--help").out.partition("Options:")[0]
    examples = re.findall(r"(?m)^ +scorekeep (.*)", opening)
    assert [line.split()[0] for line in examples] == ["new", "round", "check", "standings"]
    for line in examples:
        sk(line)
    assert sk("standings --json").json["totals"] == {"North": 60, "South": 30}


@pytest.mark.parametrize("word", ["scores", "status", "Totals"])
def test_other_words_for_the_standings_lead_there(sk, word):
    assert "Did you mean 'standings'?" in sk(word, status=2).text


@pytest.mark.parametrize(
    "question",
    [
        "check {} 777",
        "score {} 777",
        "best {} 777",
        "turn {} --hand '3 4 5 7 7 9 K' 'draw 7'",
        "cut {} North:9H South:4S",
    ],
)
def test_a_question_says_which_game_it_took(sk, question):
    sk("new militaire North South")
    assert sk(question.format("")).err == "Following the current game: Militaire\n"
    assert sk(question.format("militaire")).err == ""


@pytest.mark.parametrize("command", ["score", "best"])
def test_a_contract_of_six_cards_mentions_the_seventh(sk, command):
    assert "No seventh card" in sk(f"{command} militaire '456S, 999'").text
    assert "No seventh card" in sk(f"{command} militaire -", stdin="456S, 999\n").text
    assert "No seventh card" in sk(f"{command} militaire '456S, 999' --json").json["notes"][0]
    for question in ("militaire '4567S, 999'", "militaire 999", "mille '444, 999'"):
        assert "seventh" not in sk(f"{command} {question}").text


@pytest.mark.parametrize(
    ("entry", "words"),
    [("4444", "The hand was left out"), ("/ 3 3 6 6 8 8 T T J J A K", "The melds were left out")],
)
def test_an_edit_of_half_an_entry_shows_the_old_one(sk, mille, entry, words):
    sk(f"round {NORTH} {SOUTH}")
    text = sk(f"edit 1 'South: {entry}'", status=1).text
    assert f"South: {words}" in text
    assert "4 4 4 / 3 3 6 6 8 8" in text
    assert "old entry" not in sk("edit 1 'South: 444 / 3'", status=1).text


def test_fix_takes_a_round(sk, mille):
    def scores():
        return [round_["scores"]["North"] for round_ in sk("standings --json").json["rounds"]]

    for _ in range(3):
        sk(f"round {NORTH} {SOUTH}")
    first, second, third = scores()
    assert "Correcting round 2." in sk("play", stdin="fix 2\ncancel\n").text
    sk("play", stdin="fix 1 qs\nfix qs\n")
    more = 2 * (100 - 10)  # Q♠ for a plain queen, in a natural finish
    assert scores() == [first + more, second, third + more]


@pytest.mark.parametrize(("card", "rank"), [("JD", "jack"), ("QS", "queen")])
def test_plain_cards_are_not_noted_once_both_named_ones_are_seen(sk, mille, card, rank):
    north = f"'North: KKK {card} {card[0]} {card[0]}, 555 777 999'"
    south = "'South: 444 / 3 3 6 6 8 8 T T A A A {}'"
    assert f"plain {rank}" in sk(f"round {north} {south.format('K')}").text
    assert f"plain {rank}" not in sk(f"round {north} {south.format(card)}").text
    assert sk("standings --json").json["rounds"][1]["notes"] == {"North": [], "South": []}
    assert sk("export --format html").out.count(f"plain {rank}") == 1  # for the first round
    assert "plain" not in sk(f"check mille '{card} {card} {card[0]}'").text
