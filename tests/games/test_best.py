import random

import pytest

from scorekeep import best_layout
from scorekeep.model.cards import JOKER, written
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.house_rules import find_game
from scorekeep.referee.rulings import score_entry
from tests import slow_rules
from tests.slow_rules import PACK


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (
            "militaire '9H 4S 9D 6S KD 5S 9C'",
            {"score": 60, "contract": "run and set", "hand": "KD", "discard": None},
        ),
        ("militaire '4S 5S 6S 7S 8S 9S JOKER'", {"score": 130, "contract": "long run"}),
        ("militaire '4S 4H 4D KS KH KD QC AC'", {"score": 104, "hand": "AC", "discard": "QC"}),
        ("militaire 4567S 999", {"score": 85, "melds": ["9 9 9", "4S 5S 6S 7S"]}),
        ("militaire 4 5 6 999", {"score": 15, "hand": "4 5 6", "contract": None}),
        ("militaire 4444 9999", {"score": 105, "hand": ""}),
        ("militaire 4444 9999 --rule last_discard=optional", {"score": 120, "discard": None}),
        ("militaire 2S 5H 9D", {"score": 0, "melds": []}),
        ("militaire 2S 3S JK --rule value.2=0 --rule value.3=0", {"hand": ""}),
        ("militaire 222 333 KD --rule value.K=100", {"score": 15, "contract": None}),
        ("mille 'K K K 2 2 2'", {"score": 180, "melds": ["K K K", "2 2 2"]}),
        ("mille 'QS Q 3 3 2 9'", {"score": 115, "melds": ["QS Q 2"], "discard": None}),
        ("mille 'KKKKKKKK 333 2'", {"score": 195, "hand": ""}),
        ("mille 'KKKKKKKK 2'", {"score": 140, "hand": "2"}),
        ("mille QQQQQQQQ", {"score": 1040}),
        ("militaire 444 KKK AC QC --rule value.A=50", {"discard": "AC", "hand": "QC"}),
        ("militaire 222 333 --rule value.2=0 --rule bonus.set3=0", {"contract": "two sets"}),
        ("militaire 2345S --rule value.2=0", {"hand": ""}),
        ("mille 333 44 2 --rule value.4=0 --rule value.2=0 --rule value.3=0", {"hand": ""}),
        ("mille 2 2", {"score": -40}),
        ("mille KKKKKKKK 2S 2H 33 --rule value.2S=1 --rule value.2H=1", {"score": 172}),
    ],
)
def test_best(sk, question, expected):
    answer = sk(f"best {question} --json").json
    assert {key: answer[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("question", "code"),
    [
        ("militaire 23456789TS", "too-many-cards"),
        ("militaire 4S 4S", "deck"),
        ("mille " + "K2" * 500, "deck"),
    ],
    ids=["nine", "twice", "a thousand"],
)
def test_cards_that_nobody_could_hold(sk, question, code):
    assert sk(f"best {question} --json", status=1).codes == [code]


def test_the_whole_deck_of_mille():
    # Thirteen perfect sets in a natural finish. One pack is worth 4 × 110 + 90 + 40.
    assert best_layout("mille", written(PACK * 2)).score.total == 2 * 570 * 4


def assert_can_be_laid(game, rules, cards, layout):
    assert sorted([*layout.entry.cards, *filter(None, [layout.discard])]) == sorted(cards)
    judge = find_game(game, rules.items())
    assert score_entry(judge, CardReader(judge).entry(layout.entry.ascii)).score == layout.score


@pytest.mark.parametrize(
    "rules", [{}, {"ace": "both"}, {"ace": "high", "last_discard": "optional"}]
)
def test_militaire_agrees_with_brute_force(rules):
    dice, legal = random.Random(1), slow_rules.militaire_melds(rules.get("ace", "low"))
    contracts = set()
    for _ in range(500):
        # A narrow part of the deck, so that most hands have choices to make.
        low, span, suits = (
            dice.randrange(13),
            dice.randint(3, 9),
            dice.sample("SHDC", dice.randint(1, 4)),
        )
        pool = [
            JOKER,
            *(card for card in PACK if (card.rank - low) % 13 < span and card.suit in suits),
        ]
        cards = dice.sample(pool, min(len(pool), dice.choice([5, 7, 8, 8])))
        layout = best_layout("militaire", written(cards), rules=rules)
        assert layout.score.total == slow_rules.militaire_best(
            cards, legal, optional="last_discard" in rules
        )
        assert layout == best_layout("militaire", written(cards[::-1]), rules=rules)
        assert_can_be_laid("militaire", rules, cards, layout)
        contracts.add(layout.contract)
    assert contracts == {None, "two sets", "run and set", "long run"}


@pytest.mark.parametrize("naturals", [1, 2, 3])
def test_mille_agrees_with_brute_force(naturals):
    dice, rules = random.Random(naturals), {"naturals": naturals}
    for _ in range(120):
        ranks = [2, *dice.sample([1, 5, 11, 12, 13], 3)]
        cards = []
        for rank in ranks:
            cards += dice.sample(
                [c for c in PACK * 2 if c.rank == rank], dice.choice([1, 1, 2, 2, 3, 4, 8])
            )
        cards = cards[dice.choice([0, 0, 1]) : 14]
        layout = best_layout("mille", written(cards), rules=rules)
        assert layout.score.total == slow_rules.mille_best(cards, naturals)
        assert_can_be_laid("mille", rules, cards, layout)


def test_best_says_what_it_did_not_try(sk):
    assert "Nothing was discarded" in sk("best mille KKK 9").out
    assert "tried in sets only" in sk("best militaire 4 5 6").out
    assert "tried in sets only" not in sk("best militaire 999 4S JK KD").out


def test_the_discard_leaves_the_most_ways_to_go_out(sk):
    """After 6H 7H 8H only a set will do, and the kings are the one pair."""
    answer = sk('best militaire "7h 7s 8h 9c kd kc 2s 6h" --json').json
    assert answer["melds"] == ["6H 7H 8H"]
    assert answer["discard"] in ("7S", "9C", "2S")


@pytest.mark.parametrize(
    ("cards", "is_stuck"), [("JQKS JQKH 2D", True), ("JQKS 999 2D", False), ("JQKS 2D 5C", False)]
)
def test_best_warns_of_melds_that_lead_to_no_contract(sk, cards, is_stuck):
    assert ("cannot go out" in sk(f"best militaire {cards}").text) == is_stuck
