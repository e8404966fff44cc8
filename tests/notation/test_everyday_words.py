"""The words that newcomers use, and the one rule for words with two fair readings."""

import pytest

from scorekeep.model.melds import Unreadable
from scorekeep.model.problems import Refusal
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.stored import read_stored_entry


def readings(game, text):
    reader = CardReader(find_game(game))
    entries = {entry.ascii.replace(" ", "") for entry in reader.readings(text)}
    assert reader.warnings == []
    return entries


@pytest.mark.parametrize(
    ("game", "text", "entry"),
    [
        ("mille", "Three kings. Three aces. Holding a king.", "KKK,AAA/K"),
        ("mille", "KKK. 222.", "KKK,222"),
        ("mille", "No melds, stuck with 3 4", "/34"),
        ("mille", "KKK / none", "KKK"),
        ("mille", "KKK and nothing in hand", "KKK"),
        ("mille", "KKK / caught with 3", "KKK/3"),
        ("mille", "kkk and three 4s in hand", "KKK/444"),
        ("mille", "KKK, 4 in hand", "KKK/4"),
        ("mille", "two kings w/ a wild, 4 in hand", "KK2/4"),
        ("mille", "three kings in hand", "/KKK"),
        ("mille", "two kings, a four and a five in hand", "/KK45"),
        ("mille", "laid a set of three kings and melded 777, left with 4", "KKK,777/4"),
        ("mille", "a a a set 777", "AAA,777"),
        ("mille", "a perfect set of fives", "55555555"),
        ("mille", "4xK 3x7 / 2x9", "KKKK,777/99"),
        ("mille", "Kx4 3x7", "KKKK,3333333"),
        ("mille", "three queens and the queen of spades", "QQQQS"),
        ("mille", "five kings and one wild", "KKKKK2"),
        ("mille", "three 9s and two 2s", "99922"),
        ("mille", "two kings with a wild", "KK2"),
        ("mille", "KKK / two kings one wild", "KKK/KK2"),
        ("militaire", "run of 456s run 789s", "4S5S6S,7S8S9S"),
        ("militaire", "jjj666k", "JJJ,666/K"),
        ("militaire", "456s, 999 8s", "4S5S6S,999/8S"),
        ("militaire", "JJJ 666 6", "JJJ,6666"),
    ],
)
def test_words_with_one_reading(game, text, entry):
    assert readings(game, text) == {entry}


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("three queens with the queen of spades", {"QQQQS", "QQQS"}),
        ("five kings one wild", {"KKKKK2", "KKKK2"}),
        ("four jacks one jd", {"JJJJJD", "JJJJD"}),
        ("five jacks with two jacks of diamonds", {"JJJJJJDJD", "JJJJDJD"}),
        ("four queens with the QS with a wild", {"QQQQQS2", "QQQQS2", "QQQS2"}),
        ("nothing / two jd", {"/2JD", "/JDJD"}),
        ("kkk / three king", {"KKK/3K", "KKK/KKK"}),
        ("kkk / queen king of spades", {"KKK/QKS", "KKK/QSKS"}),
        ("kkk holding a 7", {"KKK/7", "KKK/A7"}),
        ("55 wild 2", {"5522", "552"}),
        ("three kings - three aces", {"KKK,AAA", "KKK/AAA"}),
        ("4xK, Qx3, 3x7", {"KKKK,QQQ,777", "KKKK,QQQ,3333333"}),
    ],
)
def test_words_with_two_fair_readings_give_both(text, entries):
    assert readings("mille", text) == entries


@pytest.mark.parametrize(
    ("game", "text", "entries"),
    [
        ("militaire", "run of 3 456S, 999", {"3S4S5S6S,999", "4S5S6S,999"}),
        ("militaire", "run of 3 4-6S, set of 3 9s", {"3S4S5S6S,999", "4S5S6S,999"}),
        ("militaire", "a run of 4 5 6 7 8 hearts", {"4H5H6H7H8H", "5H6H7H8H"}),
        ("mille", "set of 4 4 4 4 4", {"44444", "4444"}),
        # These numbers cannot be the size of what follows them.
        ("militaire", "run of 3 4 5 spades", {"3S4S5S"}),
        ("militaire", "run of 4 5 6 7 hearts", {"4H5H6H7H"}),
        ("mille", "set of 3 3 3", {"333"}),
    ],
)
def test_a_number_after_run_of_may_be_its_size(game, text, entries):
    assert readings(game, text) == entries


def test_a_size_that_is_no_card_of_the_meld_is_refused_with_the_meaning(sk):
    refusal = sk("score militaire 'Run of seven, three to nine of clubs.'", status=2)
    assert '"3C4C5C6C7C8C9C" for 135' in refusal.text  # seven cards of 5, and the bonus of 100


@pytest.mark.parametrize("text", ["holding 4, laid KKK", "holding 4, set KKK", "nothing, KKK"])
def test_a_word_on_the_wrong_side_is_refused(text):
    with pytest.raises(Refusal):
        readings("mille", text)


@pytest.mark.parametrize("text", ["No melds. Two kings and a four.", "nothing, KKK", "KKK none"])
def test_a_word_for_no_cards_beside_cards_asks_for_the_slash(sk, text):
    assert "Put a / between the melds and the hand" in sk("score mille", text, status=2).text


@pytest.mark.parametrize("text", ["456s 999 7s", "JJJ 6668", "JJJ 666 K /"])
def test_a_seventh_card_that_may_have_been_laid_is_refused(sk, text):
    sk("score militaire", text, status=1)


@pytest.mark.parametrize(
    "text", ["KKK 777 please", "KKK left", "KKK. 777. AAA in hand.", "KKK, 4 and 5 in hand"]
)
def test_no_suggestion_moves_every_card_to_the_hand(sk, text):
    assert '"/ ' not in sk("score mille", text, status=2).text


def test_a_hand_of_several_items_after_a_meld_is_not_guessed(sk):
    """Perhaps nothing was laid."""
    refusal = sk("score mille 'three kings, two fives and a four in hand'", status=2)
    assert 'Put a / before it. You may mean "KKK / 5 5 4" for 15.' in refusal.text


def test_an_ace_that_makes_too_many_cards_is_named(sk):
    refusal = sk("score militaire 'JJJ 666 / a king'", status=2)
    assert '"JJJ, 666 / K" for 95' in refusal.text
    sk("score militaire 'JJJ 666 / A K'", status=1)


def test_a_size_that_makes_too_many_cards_is_named_in_play(sk, militaire):
    text = sk("play", stdin="North: run of 3 456S, 999 / K\n").text
    assert 'too many cards. You may mean "4S5S6S, 999 / K" for 60.' in text


@pytest.mark.parametrize("text", ["KKK.", "set KKK", "nothing / 3", "KKK holding 3"])
def test_a_ledger_takes_none_of_these_words(text):
    assert isinstance(read_stored_entry(text, find_game("mille")), Unreadable)
