"""Cards as people say them, and with no commas."""

import random
import re
from collections import Counter

import pytest

from benchmarks.played import keys, played_rounds
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.stored import read_stored_entry
from tests.examples import TYPED


@pytest.mark.parametrize(
    ("game", "text", "entry", "score"),
    [
        ("mille", "four kings, five 9s and two wilds", "K K K K, 9 9 9 9 9 2 2", 105),
        ("mille", "4 kings, 3 sevens", "K K K K, 7 7 7", 110),
        ("mille", "four kings three sevens two nines and a wild", "K K K K, 7 7 7, 9 9 2", 85),
        ("mille", "a pair of jacks with a deuce, three sixes", "J J 2, 6 6 6", 55),
        ("mille", "two queens and the queen of spades", "Q Q QS", 240),
        ("mille", "two queens of spades and one queen", "QS QS Q", 420),
        ("mille", "4xK, 9x3", "K K K K, 9 9 9", 110),
        ("mille", "K×4 3 x 10 2xQS w", "K K K K, 10 10 10, QS QS 2", 290),
        ("mille", "99w / K", "9 9 2 / K", 20),
        ("mille", "two 9s two 2s", "9 9 2 2", 50),
        ("mille", "three qs", "Q Q Q", 60),
        ("mille", "3 9s", "9 9 9", 30),
        ("mille", "3 9s 4 ks", "9 9 9, K K K K", 110),
        ("mille", "3 9s and a wild", "9 9 9 2", 35),
        ("mille", "KKK / three 2s two 10s two Q’s", "K K K / 2 2 2 10 10 Q Q", -70),
        ("mille", "KKK / two Q's", "K K K / Q Q", 10),
        ("mille", "KKK / 4 qs", "K K K / 4 QS", -75),
        ("mille", "KKK / 3-9", "K K K / 3 9", 20),
        ("mille", "KKK / two nines and a king", "K K K / 9 9 K", 10),
        ("mille", "KKK / an ace and a two", "K K K / A 2", -5),
        ("mille", "KKK / a two kings", "K K K / A K K", -5),
        ("mille", "kkk / two 4s and a 7", "K K K / 4 4 7", 15),
        ("mille", "kkk / a queen of spades", "K K K / QS", -70),
        ("mille", "kkk / two kings and the spade queen", "K K K / K K QS", -90),
        ("mille", "two 5s and a wild two", "5 5 2", 30),
        ("mille", "two 5s and two wild 2s", "5 5 2 2", 50),
        ("mille", "55 wild card", "5 5 2", 30),
        ("mille", "a a and a wild", "A A 2", 50),
        ("mille", "kkk / a 7 9", "K K K / A 7 9", 5),
        ("mille", "four kings / a 7 9", "K K K K / A 7 9", 15),
        ("mille", "kkk / 2 QS", "K K K / 2 QS", -90),
        ("mille", "kkk / a qs 2 JD", "K K K / A QS 2 JD", -155),
        ("mille", "kkk / 4 5 in hand", "K K K / 4 5", 20),
        ("mille", "K-K-K / 3-9-K", "K K K / 3 9 K", 10),
        ("militaire", "1 2 3 hearts", "AH 2H 3H", 11),
        ("militaire", "three 9s, three kings / a 7", "9 9 9, K K K / 7", 100),
        ("mille", "KKK / 4K 88", "K K K / 4 K 8 8", 5),
        ("mille", "kkkk777qsqq55555", "K K K K, 7 7 7, QS Q Q, 5 5 5 5 5", 400),
        ("mille", "kkk 10 10 10", "K K K, 10 10 10", 120),
        ("mille", "KKK222", "K K K 2 2 2", 90),
        ("mille", "kkk222555 / 3", "K K K 2 2 2, 5 5 5 / 3", 100),
        ("mille", "KKK 222 555", "K K K, 2 2 2, 5 5 5", 210),
        ("militaire", "3x7", "7 7 7", 15),
        ("militaire", "4-7S", "4S 5S 6S 7S", 20),
        ("militaire", "4 to 7 of spades, 999", "4S 5S 6S 7S, 9 9 9", 85),
        ("militaire", "K–10 hearts three 9s", "10H JH QH KH, 9 9 9", 105),
        ("militaire", "ace through six of clubs / 9", "AC 2C 3C 4C 5C 6C / 9", 71),
        ("militaire", "three 4s 5s", "3S 4S 5S", 15),
        ("militaire", "9 8 joker hearts", "8H 9H JOKER", 10),
        ("militaire", "9h 8h jk of hearts", "8H 9H JOKER", 10),
        ("militaire", "98wh", "8H 9H JOKER", 10),
        ("militaire", "99 jk 888 / 4", "9 9 JOKER, 8 8 8 / 4", 80),
        ("militaire", "3333456S", "3 3 3 3, 4S 5S 6S", 85),
        ("militaire", "456s789s / 2", "4S 5S 6S 7S 8S 9S / 2", 75),
    ],
)
def test_text_with_one_meaning_is_read(game, text, entry, score):
    reader = CardReader(find_game(game))
    read = reader.entry(text)
    assert (read.ascii, reader.game.score(read).total, reader.warnings) == (entry, score, [])


@pytest.mark.parametrize(
    ("question", "readings"),
    [
        ("check mille 4x7", ["7777", "4444444"]),
        ("score mille 'four kings three deuces'", ["KKKK222", "KKKK, 222"]),
        (
            "score mille 'four kings with three wilds three fives'",
            ["KKKK222, 555", "KKKK, 222, 555"],
        ),
        ("score mille 'KKK / two qs'", ["/ Q Q", "/ QS QS"]),
        ("score mille 'KKK / 2 kings 2 qs'", ["K K 2 QS", "K K Q Q"]),
        ("score mille 'KKK / two kings two jd'", ["K K JD JD", "K K 2 JD"]),
        ("score mille kkk222555", ["KKK222, 555", "KKK, 222, 555"]),
        ("score mille 'kkk / queen and king of spades'", ["/ Q KS", "/ QS KS"]),
        ("score mille 'kkk / 7 spade queen'", ["/ 7S Q", "/ 7 QS"]),
        ("score mille 'kkk, 777, 4 in hand'", ["KKK, 777 / 4", "KKK / 7 7 7 4"]),
        ("score mille 'four kings / a 7'", ["/ 7", "/ A 7"]),
        ("score mille 'two 5s and wild 2'", ["552", "5522"]),
        ("score militaire '1 2 3 4 hearts'", ["2H3H4H", "AH2H3H4H"]),
        ("score militaire 'a two three four of hearts'", ["2H3H4H", "AH2H3H4H"]),
        ("score militaire 3333456S --rule bonus.set4=50", ["3333, 4S5S6S", "333, 3S4S5S6S"]),
        ("best mille KKK two qs", ["K K K Q Q", "K K K QS QS"]),
        ("turn mille --hand 'two qs' --pile Q take", ["Q Q", "QS QS"]),
    ],
)
def test_text_with_two_meanings_names_both(sk, question, readings):
    answer = sk(question, "--json", status=2)
    assert answer.codes == ["two-readings"]
    assert all(f'{reading}"' in answer.json["problems"][0]["message"] for reading in readings)


@pytest.mark.parametrize(
    ("question", "score", "code"),
    [
        ("score mille 'KKK / 3 9s'", 20, "not-a-count"),
        ("score mille '2 9s 9'", 30, "not-a-count"),
        ("score mille 'KKK / ten js'", 10, None),  # the deck has no ten jacks
        ("score militaire '4-6S jk'", 10, "not-a-range"),
        ("score militaire '4-6S 5S'", 15, "not-a-range"),
        ("best militaire 4-7S", 0, "not-a-range"),
        ("best militaire 3 4s 5s 6s", 15, None),
        ("score militaire 4-5-6S", 15, None),
    ],
)
def test_text_that_stays_two_cards_gets_a_warning(sk, question, score, code):
    answer = sk(question, "--json")
    codes = [warning["code"] for warning in answer.json["warnings"]]
    assert (answer.json["score"], codes, bool(answer.err)) == (
        score,
        [code] * bool(code),
        bool(code),
    )


@pytest.mark.parametrize(
    ("question", "status", "words"),
    [
        ("check mille 88", 1, "too short"),
        ("score mille KKK77", 1, "7 7 is too short"),
        ("score mille K7K7K7", 1, "mixes 7s and kings"),
        ("check mille KKK777", 1, "Not legal."),
        ("check mille kings", 2, "does not say how many"),
        ("check mille two kings and wilds", 2, "does not say how many"),
        ("score mille 'kkk / -35'", 2, '"-35" is a number with a sign'),
        ("score mille 'kkk / - 35'", 2, '"- 35" is a number with a sign'),
        ("score mille 'kkk/4 5 −5'", 2, "is a number with a sign"),
        ("check militaire 4-7", 2, "has no suit"),
        ("check militaire five 9s", 1, "a set has 3 or 4"),
        ("score mille '" + "4x7 " * 400 + "'", 2, "too many ways"),
        ("score mille " + "KKK777" * 333, 1, "the deck has 104"),
    ],
)
def test_what_is_still_refused(sk, question, status, words):
    assert words in sk(question, status=status).text


@pytest.mark.parametrize(
    ("question", "points"),
    [
        ("mille four kings", [40]),
        ("mille 3 9s", [15]),
        ("mille a pair of 9\\'s and a wild", [30]),
        ("mille KKK,777 222", [30, 15, 60]),
        ("militaire 4 to 7 of spades 999", [20, 15]),
        ("militaire 456 spades 789 spades", [15, 15]),
    ],
)
def test_a_phrase_may_run_over_the_arguments_of_check(sk, question, points):
    assert [meld["points"] for meld in sk(f"check {question} --json").json["melds"]] == points


@pytest.mark.parametrize("word", ["pique", "stakes"])
def test_no_far_fetched_suggestion(sk, word):
    assert "Did you mean" not in sk("check mille", f"Q {word}", status=2).text


def test_the_whole_deck_with_no_commas():
    sets = [rank * 8 for rank in "A3456789TJQK"]
    text = "2".join(sets[:9]) + "".join(sets[9:])  # each 2 could spoil either neighbour
    assert len(CardReader(find_game("mille")).readings(text)) > 2


def test_a_round_warns_once_and_the_ledger_stores_plain_cards(sk, mille):
    answer = sk("round n: kkkk777qsqq55555 s: three 9s, aaw / jd 3 3 4 6 8 8 10 K --json")
    assert (answer.json["totals"], answer.err) == ({"North": 400, "South": -35}, "")
    assert 'South: "6 8s" was read as two' in sk("edit 1 s: 999aa2 / jd334 6 8s 8tk").err
    assert '"K K K K, 7 7 7, QS Q Q, 5 5 5 5 5"' in mille.read_text()
    assert sk("standings").err == ""


@pytest.mark.parametrize(
    ("hand", "cost"),
    [
        ("three 2s two 10s two Qs 4 5 6", 190),
        ("3 9s 4 5 6 7 8 8 K", 50),
        ("nine aces", None),
        ("a queen of spades 3 3 4 6 8 8 10 K", 165),
        ("3 3 4 6 8 8 10 K -35", 60),
    ],
)
def test_a_ledger_keeps_the_reading_that_it_had(sk, ledger, hand, cost):
    ledger.write_text(TYPED.replace("J♦ 3 3 4 6 8 8 10 K", hand).replace("weather", "#"), "utf-8")
    answer = sk("standings --json", status=0 if cost else 1)
    assert (answer.json.get("totals", {}).get("South"), answer.err) == (cost and 65 - cost, "")


def test_a_typed_ledger_may_use_the_spoken_forms(sk, ledger):
    ledger.write_text(TYPED.replace("kkkk, 777", "four kings 777"), "utf-8")
    assert sk("standings --json").json["totals"]["North"] == 400


def test_the_current_game_needs_no_naming(sk):
    assert "Name the game first" in sk("check QQ2", status=2).text
    sk("new mille North South")
    assert sk("check QQ2 --json").json["melds"][0]["points"] == 40
    assert sk("score QQ2 / 3 --json").json["score"] == 35
    assert sk("best Q 2 Q --json").json["score"] == 40
    assert sk("turn take --hand QQ4 --pile Q --json").json["legal"]
    assert sk("cut North:4H South:5D --json").json["dealer"] == "North"
    assert "Did you mean militaire?" in sk("check miltaire 999", status=2).text


@pytest.mark.parametrize(
    ("cards", "score", "discard"),
    [
        ("kkk 2 999 888 777 666", 180, "2"),
        ("KKK QS 4", 25, "QS"),
        ("KKKK", 80, None),
        ("9", 0, "9"),
    ],
)
def test_best_can_choose_the_discard(sk, cards, score, discard):
    answer = sk(f"best mille {cards} --discard --json").json
    assert (answer["score"], answer["discard"]) == (score, discard)


NUMBERS = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NAMES = ["wild", "ace", "deuce", *NUMBERS[3:], "jack", "queen", "king"]
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def spoken(cards, dice):
    phrases = []
    for card, count in Counter(cards).items():
        name = NAMES[card.rank] + (f" of {SUITS[card.suit]}" if card.suit else "")
        word, _, suit = name.partition(" ")
        plurals = [f"{word}{'es' if word == 'six' else 's'} {suit}"]
        plurals += [] if card.suit else [f"{card.ascii}'s", *[f"{card.ascii}s"] * (card.rank < 11)]
        number = dice.choice([NUMBERS[count], *["a pair of"] * (count == 2)])
        one = f"{'an' if name[0] in 'ae' else 'a'} {name}"
        phrases.append(one if count == 1 else f"{number} {dice.choice(plurals)}")
    return dice.choice([" and ", " with "]).join(phrases) if len(phrases) > 1 else "".join(phrases)


def spoken_entry(entry, dice):
    def meld_in_words(meld):
        if meld.kind == "set":
            return spoken(meld.cards, dice)
        suit = SUITS["".join(card.suit for card in meld.cards)]
        ranks = [NAMES[card.rank] for card in meld.cards]
        return f"{' '.join(ranks) if 'wild' in ranks else f'{ranks[0]} to {ranks[-1]}'} of {suit}"

    hand = spoken(entry.hand, dice)
    return ", ".join(map(meld_in_words, entry.melds)) + " / " + re.sub("^an? ", "one ", hand)


@pytest.mark.parametrize(("name", "least"), [("mille", 0.88), ("militaire", 0.95)])
def test_entries_from_played_games_are_never_scored_wrongly(name, least):
    game, dice, read = find_game(name), random.Random(1), Counter()
    entries = [entry for round_ in played_rounds(game, 120) for entry in round_ if entry.cards]
    for entry in entries:
        expected = game.score(read_stored_entry(entry.ascii, game)).total
        for style, text in (
            ("keys", " / ".join(keys(entry))),
            ("spoken", spoken_entry(entry, dice)),
        ):
            readings = CardReader(game).readings(text)
            # A count may include what follows "with", so only "and" can be read unasked.
            read[style] += len(CardReader(game).readings(text.replace(" with ", " and "))) == 1
            assert expected in [game.score(each).total for each in readings], text
    assert read["keys"] >= least * len(entries)
    assert read["spoken"] >= 0.99 * len(entries)


@pytest.mark.parametrize(
    ("text", "score", "other"),
    [
        ("kkk / a king", 5, '"KKK / K" for 20'),
        ("kkk / a QS", -85, '"KKK / QS" for -70'),
        ("kkk / 2 Qs", -90, '"KKK / Q Q" for 10'),
        ("2 Qs w", 140, '"QQ2" for 40'),
    ],
)
def test_plain_notation_keeps_its_reading_with_a_warning_that_gives_the_other(
    sk, text, score, other
):
    answer = sk("score mille --json", text).json
    assert answer["score"] == score
    assert [other in warning["message"] for warning in answer["warnings"]] == [True]
