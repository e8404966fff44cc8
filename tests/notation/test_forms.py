"""Words are read only in the forms that the manual lists, and other meanings are named."""

import random
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from scorekeep.model.cards import shown
from scorekeep.model.problems import Refusal
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.forms import FORMS, has_words, scan
from scorekeep.notation.grammar import Grammar
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.stored import read_stored_entry
from tests.examples import ROOT, TYPED

MANUAL = (ROOT / "docs" / "reference" / "cards.md").read_text("utf-8")
LISTED = re.findall(r"(?m)^\| ([a-z ]+) \| `(.+?)` \| (.+?) \|", MANUAL)
NUMBERS = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NAMES = dict(zip("3456789", NUMBERS[3:], strict=False)) | {"10": "ten", "K": "king", "A": "ace"}
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def read(name, text):
    """The score or None, and the entries that a warning or a refusal offers, with their scores."""
    reader = CardReader(game := find_game(name))
    try:
        score = game.score(reader.entry(text)).total
        said = " ".join(warning.message for warning in reader.warnings)
    except Refusal as refusal:
        score, said = None, str(refusal)
    offered = {entry: int(points) for entry, points in re.findall(r'"([^"]+)" for (-?\d+)', said)}
    for entry, points in offered.items():
        assert read(name, entry) == (points, {}), "what is offered can be typed back"
    return score, offered


def test_the_manual_lists_the_forms_one_for_one():
    assert sorted(form for form, _, _ in LISTED) == sorted(FORMS)


@pytest.mark.parametrize(("form", "example", "cards"), LISTED)
def test_the_example_of_each_form(form, example, cards):
    game = find_game("militaire" if form == "range" else "mille")
    assert form in [found.form for found in scan(example)]
    assert shown(CardReader(game).entry(example).cards) == cards


@pytest.mark.parametrize(
    ("game", "text", "score"),
    [
        ("mille", "two kings and a wild king", 10 + 10 + 20),
        ("mille", "two nines and two wild nines / 3", 5 + 5 + 20 + 20 - 5),
        ("mille", "two nines w/ a wild / k", 30 - 10),
        ("mille", "kkk / two eights w/ a 7", 30 - 15),
        ("mille", "99 w/ k", 30 - 10),
        ("mille", "99w/k", 30 - 10),
        ("mille", "k k k w/5", 50 - 5),
        ("mille", "king wild king king / 3", 50 - 5),
        ("mille", "kkk / wild wild", 30 - 40),
        ("mille", "kkk / two eights and a 7", 30 - 15),
        ("mille", "kkk / a 7, two eights", 30 - 15),
        ("mille", "kkk-777 / 3", 45 - 5),
        ("mille", "kkk - 777 / 3", 45 - 5),
        ("mille", "kkk - 777 - aaa", (30 + 15 + 45) * 2),
        ("militaire", "4s 6s w/ joker", 10),
        ("militaire", "9 9 joker 9", 15),
        ("militaire", "four of hearts 5 6 7 8", 25),
        ("militaire", "four five six seven eight of hearts", 25),
        ("militaire", "3 hearts 4 hearts 5 hearts 6 hearts", 20),
    ],
)
def test_one_likely_meaning_gets_no_warning(game, text, score):
    assert read(game, text) == (score, {})


@pytest.mark.parametrize(
    ("game", "text", "meant"),
    [
        ("mille", "3 jacks w/ JD", "JJJJD"),
        ("mille", "3 jacks w JD", "JJJJD"),
        ("mille", "kkk w/ qs", "KKK / QS"),
        ("mille", "kk wild king", "KK2"),
        ("mille", "aa and a wild as an ace", "AA2"),
        ("mille", "99 and two wild 9s", "9922"),
        ("mille", "KKK 777 -AAA", "KKK, 777 / A A A"),
        ("mille", "kkk - 5 9 k", "KKK / 5 9 K"),
        ("mille", "kkk -555", "KKK / 5 5 5"),
        ("mille", "kkk / two eights a 7", "KKK / 8 8 A 7"),
        ("mille", "kkk / a 5, a 9, a king", "KKK / 5 9 K"),
        ("mille", "kkk / two 9", "KKK / 9 9"),
        ("mille", "kkk 777 minus aaa", "KKK, 777 / A A A"),
        ("mille", "kkk 777 aaa left", "KKK, 777 / A A A"),
        ("mille", "four jacks including the jd", "JJJJD"),
        ("mille", "kk+2", "KK2"),
        ("militaire", "two 9s and a joker 9", "99JOKER"),
        ("militaire", "four hearts 5 6 7 8", "5H6H7H8H"),
        ("militaire", "four hearts 6 7 8 9", "6H7H8H9H"),
        ("militaire", "5 6 7 8 four hearts", "5H6H7H8H"),
        ("militaire", "5 thru 8 hearts", "5H6H7H8H"),
    ],
)
def test_what_may_be_meant_is_offered(game, text, meant):
    assert meant in read(game, text)[1]


@pytest.mark.parametrize("text", ["kkk / that 7", "kkk / was 5 9", "kkk / two 9s at 5", "kkk jokr"])
def test_a_word_is_neither_split_into_cards_nor_left_out(text):
    assert read("mille", text) == (None, {})


def test_where_only_melds_go_no_hand_is_offered(sk):
    assert sk("check mille --json", "KKK -AAA").json["warnings"] == []
    assert len(sk("check mille --json", "2 jacks w/ JD").json["melds"]) == 1


def a_set(dice, rank, size):
    name = NAMES[rank]
    plural = dice.choice([name + ("es" if name == "six" else "s"), f"{rank}'s"])
    return f"{dice.choice([size, NUMBERS[size]])} {plural}"


def doubtful_entries(dice):
    """Each kind of doubtful wording, and what it means in the plain notation."""
    first, second, third = dice.sample(sorted(NAMES), 3)
    size, pick = dice.randint(3, 4), dice.choice
    said, laid = a_set(dice, first, size), first * size
    yield "mille", f"{said} {pick(['w/ ', 'W/', 'w '])}a wild", f"{laid}2"
    stands_for = pick([first, NAMES[first]])
    yield "mille", f"{said} {pick(['and a', 'with one', '& the'])} wild {stands_for}", f"{laid}2"
    yield "mille", f"{laid} wild {stands_for}", f"{laid}2"
    held = pick([second * 3, a_set(dice, second, 3)])
    yield "mille", f"{said}{pick([' -', ' - ', ', −', ' – '])}{held}", f"{laid} / {second * 3}"
    if third != "A":
        pair = a_set(dice, second, 2)
        hand = pick([f"{pair} a {third}", f"a {third} {pair}"])
        yield "mille", f"{laid} / {hand}", f"{laid} / {second * 2} A {third}"
    low, suit = dice.randint(2, 6), pick(sorted(SUITS))
    ranks = [str(rank) for rank in range(low, low + size)]
    run = pick([" ".join(ranks), "".join(ranks), f"{ranks[0]} to {ranks[-1]}"])
    yield "militaire", f"{pick([size, NUMBERS[size]])} {SUITS[suit]} {run}", "".join(ranks) + suit


def test_no_wording_of_a_doubtful_kind_is_scored_wrongly_in_silence():
    dice = random.Random(1)
    for _ in range(60):
        for name, text, meant in doubtful_entries(dice):
            game = find_game(name)
            points = game.score(read_stored_entry(meant, game)).total
            score, offered = read(name, text)
            assert points in (score, *offered.values()), text


@pytest.mark.parametrize(
    ("game", "text", "entry"),
    [
        ("mille", "3 jacks w/ JD", "J J J 2 / JD"),
        ("mille", "two kings and a wild king", "K K 2 K"),
        ("mille", "KKK 777 -AAA", "K K K, 7 7 7, A A A"),
        ("mille", "kkk / two eights a 7", "K K K / 8 8 A 7"),
        ("mille", "kkk / that", "K K K / 10H A 10"),
        ("militaire", "four hearts 5 6 7 8", "4H 5H 6H 7H 8H"),
    ],
)
def test_words_in_a_ledger_keep_their_meaning(game, text, entry):
    assert read_stored_entry(text, find_game(game)).ascii == entry


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_typed_ledger_of_any_format_is_read_with_no_warning(sk, ledger, version):
    text = re.sub(r"(?m)^format = \d+\n", "", TYPED).replace("weather", "#")
    text = text.replace("kkkk, 777", "two kings and a wild king -777")
    ledger.write_text(f"format = {version}\n{text}", "utf-8")
    answer = sk("standings --json")
    # A wild card takes the place of one king, so the 200 points are 210 and are not doubled.
    assert (answer.json["totals"]["North"], answer.err) == (210, "")


@pytest.mark.parametrize(
    "text", ["3-9s", "3 9s", "4xK", "999 456h and a seven", "99 joker", "5 hand 6"]
)
def test_counts_ranges_and_words_are_noticed(text):
    assert has_words(text)


@pytest.mark.parametrize("text", ["kkk 777 / a 7 9", "K-K-K, QsQq2 / 10H", "99w/jk", ""])
def test_plain_notation_has_no_words(text):
    assert not has_words(text)


@given(st.lists(st.sampled_from([*"23atqkshd   ", "10", "jack", "qs", " , "]), max_size=10))
@example(["3 ", "jacks"])
@example(["2 qh 3 qs a k"])
def test_plain_cards_fall_into_the_same_forms_with_no_shortcut(parts):
    def phrases(found):
        return [(form, match[0]) for form, match in found]

    text = "".join(parts)
    assert phrases(scan(text)) == phrases(Grammar(FORMS, shortcuts={}).scan(text))
