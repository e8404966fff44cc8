import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeep.model.cards import JOKER, RANKS, Card, shown, written
from scorekeep.model.problems import Refusal
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.cards import read_cards
from scorekeep.notation.entries import split_points, split_round
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.values import read_date, read_points

any_card = st.just(JOKER) | st.builds(Card, st.sampled_from(RANKS), st.sampled_from(["", *"SHDC"]))


def read_entry(text, game):
    return CardReader(game).entry(text)


def read_hand(text, game):
    return CardReader(game).cards(text)


def refusal(read, *arguments):
    with pytest.raises(Refusal) as caught:
        read(*arguments)
    assert caught.value.status == 2
    return caught.value


@pytest.mark.parametrize(
    "text",
    ["QS", "qs", "Q♠", "Q♤", "Q♠\ufe0f", "♠Q", "queen of spades", "Q ♠", "ＱＳ", "SQ", "\ufeffQS"],
)
def test_ways_to_write_the_queen_of_spades(text):
    assert read_cards(text) == (Card(12, "S"),)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("10H TH th ♥10 10❤️", "10H 10H 10H 10H 10H"),
        ("JOKER 🃏 joker 99joker", "JOKER JOKER JOKER 9 9 JOKER"),
        ("K K K", "K K K"),
        ("KKK", "K K K"),
        ("K-K–K—K−K\u00a0K", "K K K K K K"),
        ("101010", "10 10 10"),
        ("QSQQ", "QS Q Q"),
        ("QQQS", "Q Q QS"),
        ("♠Q♥Q", "QS QH"),
        ("Ace of Hearts ten of clubs jack", "AH 10C J"),
        ("JK", "J K"),
        ("", ""),
    ],
)
def test_cards(text, cards):
    assert written(read_cards(text)) == cards


@pytest.mark.parametrize(
    "text",
    [
        "16S",
        "1S",
        "11",
        "QX",
        "♠",
        "♠Q♥",
        "QSS",
        "hat",
        "three kings",
        "of",
        "JOKER S",
        "QS ♠",
        "0",
    ],
)
def test_what_is_no_card_is_refused(text):
    assert refusal(read_cards, text).problems[0].code == "unknown-card"


@pytest.mark.parametrize(
    ("text", "words"),
    [("16S", '"16S" is not a card. Did you mean 10S?'), ("1H", "AH or 10H"), ("jokr", "joker?")],
)
def test_an_unknown_card_names_the_nearest(text, words):
    assert words.lower() in str(refusal(read_cards, text)).lower()


@given(st.lists(any_card, max_size=20))
def test_written_cards_read_back_the_same(cards):
    for text in (written(cards), shown(cards), written(cards).lower().replace(" ", "")):
        assert read_cards(text) == tuple(cards)


@pytest.mark.parametrize(
    ("game", "text", "entry"),
    [
        ("militaire", "4567S", "4S 5S 6S 7S"),
        ("militaire", "7 4S 6 5", "4S 5S 6S 7S"),
        ("militaire", "4S,5S,6S", "4S 5S 6S"),
        ("militaire", "4S,5S,6S; 9H,9D,9C", "4S 5S 6S, 9H 9D 9C"),
        ("militaire", ",456S,, 999;", "4S 5S 6S, 9 9 9"),
        ("militaire", "4567S 999", "4S 5S 6S 7S, 9 9 9"),
        ("militaire", "4-5-6S 9-9-9", "4S 5S 6S, 9 9 9"),
        ("militaire", "456S 789", "4S 5S 6S 7S 8S 9S"),
        ("militaire", "QS KS JK", "JOKER QS KS"),
        ("militaire", "JK 4S 6S / jk", "4S JOKER 6S / JOKER"),
        ("militaire", "JQKS", "JS QS KS"),
        ("mille", "KKK 777 QQ2", "K K K, 7 7 7, Q Q 2"),
        ("mille", "KKK KKK", "K K K K K K"),
        ("mille", "KK2 222", "K K 2 2 2 2"),
        ("mille", "KKK222", "K K K 2 2 2"),
        ("mille", "KKK HAND JK, 3", "K K K / J K 3"),
        ("mille", "/ 3 4", "/ 3 4"),
        ("mille", "KKK /", "K K K"),
        ("mille", "KKK，777／3", "K K K, 7 7 7 / 3"),
        ("mille", "QQQQQQQQ", "QS QS Q Q Q Q Q Q"),
        ("mille", "JJJJ, JD JJJ2", "JD J J J, JD J J J 2"),
        ("mille", "QQQQQQ / QQ", "Q Q Q Q Q Q / Q Q"),
    ],
)
def test_entries(game, text, entry):
    assert read_entry(text, find_game(game)).ascii == entry
    assert read_entry(entry, find_game(game)).ascii == entry


@pytest.mark.parametrize(
    ("game", "text", "code"),
    [
        ("mille", "KKK 222", "two-readings"),
        ("mille", "K-K-K 2-2-2", "two-readings"),
        ("mille", "KKKKKKKK 222", "two-readings"),
        ("militaire", "456S 789S", "two-readings"),
        ("militaire", "4 5 6", "no-suit"),
        ("militaire", "456 999", "no-suit"),
        ("mille", "KKK / 3 / 4", "two-hands"),
        ("mille", "K" * 2001, "too-long"),
    ],
)
def test_the_reader_never_guesses(game, text, code):
    assert refusal(read_entry, text, find_game(game)).problems[0].code == code


def test_every_unreadable_part_is_reported():
    assert len(refusal(read_entry, "KXK, 7Y7 / Z", find_game("mille")).problems) == 3


def test_in_loose_cards_only_a_run_shares_its_suit():
    assert (
        written(read_hand("4567S 999H 2, 3D", find_game("militaire"))) == "4S 5S 6S 7S 9 9 9H 2 3D"
    )


@pytest.mark.parametrize(
    ("players", "arguments", "entries"),
    [
        ("North,South", ["n: KKK", "SOUTH:777 / 3"], {"North": "KKK", "South": "777 / 3"}),
        (
            "North,South",
            ["North:", "KKK,", "777", "South:", "/", "3"],
            {"North": "KKK, 777", "South": "/ 3"},
        ),
        ("North,South", ["North: KKK;South: 777"], {"North": "KKK;", "South": "777"}),
        ("North,South", ["North:", "South: 777"], {"North": "", "South": "777"}),
        (
            "North,Big North",
            ["North:", "KKK", "Big", "North:", "777"],
            {"North": "KKK", "Big North": "777"},
        ),
        (
            "North,A North",
            ["A North: KKK / A", "North: 777"],
            {"A North": "KKK / A", "North": "777"},
        ),
        (
            "North,A North",
            ["North: KKK / 3", "A North: 777"],
            {"North": "KKK / 3", "A North": "777"},
        ),
        ("North,Northern", ["North: KKK", "Northe: 777"], {"North": "KKK", "Northern": "777"}),
        ("007,K", ["007: KKK / K K: 777"], {"007": "KKK / K", "K": "777"}),
        ("Zoë,=1+1", ["ZOE\u0308: KKK", "=1+1: 777"], {"Zoë": "KKK", "=1+1": "777"}),
        ("L'Ouest,a/b", ["l’ouest: KKK", "a/b: 777"], {"L'Ouest": "KKK", "a/b": "777"}),
    ],
)
def test_arguments_are_split_at_each_name(players, arguments, entries):
    assert split_round(arguments, players.split(",")) == (entries, {})


@pytest.mark.parametrize(
    ("players", "arguments", "code"),
    [
        ("North,Northern", ["No: KKK"], "ambiguous-name"),
        ("North,South,A North", ["South: KKK / A North: 777"], "ambiguous-name"),
        ("North,South", ["North: KKK", "n: 777"], "repeated-name"),
        ("North,South", ["North: KKK", "West: 777"], "unknown-player"),
        ("North,South", [": KKK"], "unknown-player"),
    ],
)
def test_names_that_cannot_be_told(players, arguments, code):
    assert refusal(split_round, arguments, players.split(",")).problems[0].code == code


def test_points_entries():
    players = ["Big North", "=1+1", "South"]
    arguments = ["Big", "North=10,", "=1+1=−35", "s", "=", "+5"]
    assert split_points(arguments, players) == {"Big North": 10, "=1+1": -35, "South": 5}


@pytest.mark.parametrize(
    ("value", "points"),
    [("−35", -35), (" +5 ", 5), ("400.0", 400), ("1,200", 1200), ("-1000000", -(10**6))],
)
def test_points(value, points):
    assert read_points(value) == points


@pytest.mark.parametrize(
    "value", ["1.5", "1.200", "1e5", "1_0", True, 1.5, 10**6 + 1, float("inf"), "", [1]]
)
def test_what_is_no_score(value):
    assert refusal(read_points, value).problems[0].code == "bad-points"


@pytest.mark.parametrize(
    "text",
    ["2026-12-25", "2026/12/25", "25.12.2026", "12/25/2026", "25 Dec 2026", "2026-12-25T20:00"],
)
def test_dates(text):
    assert read_date(text) == datetime.date(2026, 12, 25)


def test_a_date_with_two_readings_names_both():
    assert "2026-01-02 or 2026-02-01" in str(refusal(read_date, "01/02/2026"))


@pytest.mark.parametrize(
    "arguments",
    [
        ["North: KKK", "South=10"],
        ["South=10", "North: KKK"],
        ["n:", "KKK", "s=4", "+", "6"],
        ["s=10 n: KKK"],
    ],
)
def test_cards_and_points_in_any_order(arguments):
    assert split_round(arguments, ["North", "South"]) == ({"North": "KKK"}, {"South": 10})
