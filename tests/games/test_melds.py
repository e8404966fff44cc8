from itertools import combinations, combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeep import check_melds
from scorekeep.model.cards import JOKER, Card, written
from scorekeep.notation.house_rules import find_game
from tests.slow_rules import PACK, militaire_melds, mille_is_set


@pytest.mark.parametrize(
    ("question", "melds", "contract"),
    [
        ("militaire 4♠-5♠-6♠-7♠", [("run", 20, 20)], None),
        ("militaire 4s 6s 5s", [("run", 15, 15)], None),
        ("militaire 9H,9D,9C", [("set", 15, 15)], None),
        ("militaire 'AS 2S 3S'", [("run", 11, 11)], None),
        ("militaire '3H 4H JOKER 6H 7H 8H'", [("run", 25, 25)], "long run"),
        ("militaire 'QS KS JK'", [("run", 20, 20)], None),
        ("militaire '999 JK'", [("set", 15, 15)], None),
        ("militaire 45678S", [("run", 25, 25)], None),
        ("militaire '456S, 789S'", [("run", 15, 15), ("run", 15, 15)], None),
        ("militaire '4567S 999'", [("run", 20, 20), ("set", 15, 15)], "run and set"),
        ("militaire 999 456S", [("set", 15, 15), ("run", 15, 15)], "run and set"),
        ("militaire AAA KKKK", [("set", 3, 3), ("set", 40, 40)], "two sets"),
        ("militaire jack of clubs queen of clubs king of clubs", [("run", 30, 30)], None),
        ("militaire 'QS KS AS' --rule ace=both", [("run", 21, 21)], None),
        ("militaire 'QS KS AS' --rule ace=high", [("run", 21, 21)], None),
        (
            "militaire 45678S 999 --rule last_discard=optional",
            [("run", 25, 25), ("set", 15, 15)],
            "run and set",
        ),
        ("mille 55555555", [("set", 40, 80)], None),
        ("mille KKKK KKKK 333", [("set", 40, 80), ("set", 40, 80), ("set", 15, 15)], None),
        ("mille KKKK KKKK2", [("set", 40, 40), ("set", 60, 60)], None),
        ("mille KKKKKKK2", [("set", 90, 90)], None),
        ("mille 'Q 2 2'", [("set", 50, 50)], None),
        ("mille '2S 2H 2D'", [("set", 60, 60)], None),
        ("mille 'QS QS QH'", [("set", 210, 210)], None),
        ("mille QQQQQQ", [("set", 60, 60)], None),
        ("mille 222 --rule naturals=3", [("set", 60, 60)], None),
        ("mille QQ2 --rule naturals=2", [("set", 40, 40)], None),
    ],
)
def test_legal_melds(sk, question, melds, contract):
    answer = sk(f"check {question} --json").json
    assert [(meld["kind"], meld["points"], meld["worth"]) for meld in answer["melds"]] == melds
    assert (answer["legal"], answer["contract"], answer["problems"]) == (True, contract, [])


@pytest.mark.parametrize(
    ("question", "code", "words"),
    [
        ("militaire '4S 5S 7S'", "gap-in-run", "4♠ 5♠ 7♠ is not a run: the 6♠ is missing."),
        ("militaire 458S", "gap-in-run", "4♠ 5♠ 8♠ is not a run: the 6♠ and 7♠ are missing."),
        ("militaire 459S", "gap-in-run", "the 6♠, 7♠ and 8♠ are missing."),
        (
            "militaire '4S 7S JK'",
            "gap-in-run",
            "4♠ 7♠ JOKER is not a run: the 5♠ and 6♠ are missing, and the joker",
        ),
        ("militaire JKAS --rule ace=both", "gap-in-run", "the Q♠ is missing"),
        ("militaire 45TS", "not-a-meld", "neither a set (one rank) nor a run"),
        ("militaire '4S 5H 6S'", "mixed-suits", "a run is all of one suit"),
        ("militaire '4S 5H 7S'", "not-a-meld", "neither"),
        ("militaire 998", "not-a-meld", "9 9 8 is neither"),
        ("militaire 'QS KS AS'", "ace", "the ace is low. The house rule ace=both"),
        ("militaire A23S --rule ace=high", "ace", "the ace is high"),
        ("militaire 'KS AS 2S'", "ace", "round the corner"),
        ("militaire 'KS AS 2S' --rule ace=both", "ace", "round the corner"),
        ("militaire 'KH KD KS KS'", "deck", "2 × K♠, and the deck has 1."),
        ("militaire '5H 5H JOKER'", "deck", "2 × 5♥"),
        ("militaire '55 JK, 66 JK'", "deck", "2 jokers, and the deck has 1."),
        ("militaire '9999, 789S'", "deck", "5 cards of rank 9, and the deck has 4."),
        ("militaire '9S 9H 9D 9C JOKER'", "long-set", "a set has 3 or 4 cards"),
        ("militaire 99", "short-meld", "9 9 is too short: a meld has 3 cards or more."),
        ("militaire '4444, 9999'", "too-many-laid", "Each meld is legal, but that is 8 cards laid"),
        ("militaire '45678S, 999'", "too-many-laid", "last_discard=optional"),
        ("militaire 23456789S", "too-many-laid", "nobody lays more than 7"),
        ("militaire 23456789S --rule last_discard=optional", "too-many-laid", "only as a contract"),
        (
            "militaire 2345S 6789S --rule last_discard=optional",
            "too-many-laid",
            "only as a contract",
        ),
        ("militaire 234567S 999 --rule last_discard=optional", "too-many-laid", "9 cards laid"),
        ("militaire 222 333 444", "too-many-laid", "9 cards laid"),
        ("mille '4S 5S 6S'", "not-a-meld", "Mille has no runs"),
        ("mille 778", "not-a-meld", "it mixes 7s and 8s"),
        ("mille 4267", "not-a-meld", "Mille has no runs"),
        ("mille 4268", "not-a-meld", "it mixes 4s, 6s and 8s"),
        ("mille 457", "not-a-meld", "it mixes 4s, 5s and 7s"),
        ("mille KK2 --rule naturals=3", "too-few-naturals", "asks for 3"),
        ("mille 379", "not-a-meld", "it mixes 3s, 7s and 9s"),
        ("mille 22", "short-meld", "too short"),
        ("mille 'QS QS QS'", "deck", "3 × Q♠, and the deck has 2."),
        (
            "mille QQQQQQQ",
            "deck",
            "7 queens other than Q♠, and the deck has 6. Give the suit of each Q♠, as in QS.",
        ),
        ("mille 'JJJJJ JH JS'", "deck", "7 jacks other than J♦"),
        ("mille KKKKKKKKK", "deck", "9 kings, and the deck has 8."),
        ("mille 'Q 2 2' --rule naturals=2", "too-few-naturals", "it has 1 natural card."),
        ("mille " + "K" * 105, "deck", "105 cards, and the deck has 104."),
    ],
)
def test_a_ruling_gives_its_reason(sk, question, code, words):
    answer = sk(f"check {question} --json", status=1)
    assert (answer.json["legal"], answer.json["contract"], answer.codes) == (False, None, [code])
    assert words in sk(f"check {question}", status=1).text


def test_eight_cards_are_called_legal_only_if_they_are(sk):
    assert "Each meld is legal" not in sk("check militaire 4444 9998", status=1).text


@pytest.mark.parametrize(
    ("question", "code"),
    [
        ("check mille ,", "no-cards"),
        ("best mille ,", "no-cards"),
        ("check mille KKK/3", "unexpected-hand"),
        ("check militaire 456", "no-suit"),
        ("check mille KKK --rule target", "bad-rule"),
    ],
)
def test_questions_not_understood(sk, question, code):
    assert sk(f"{question} --json", status=2).codes == [code]


def test_mille_has_no_joker(sk):
    text = sk("check mille 'K K JOKER'", status=1).text
    assert "Mille has no joker" in text
    assert "1 joker, and the deck has none" in text


@pytest.mark.parametrize(
    ("question", "hint"),
    [
        ("mille KKK777", "Those cards could be laid as 7 7 7, K K K."),
        ("mille 'KKK7, 77'", "Those cards could be laid as 7 7 7, K K K."),
        ("mille 'KKK, K'", "K K K K could be laid as K K K K."),
        ("mille KKK7779", "could be laid as 7 7 7, K K K / 9."),
        ("militaire '456S 999 KD'", "could be laid as 9 9 9, 4♠ 5♠ 6♠ / K♦."),
        ("militaire 'KH 456S 999'", "could be laid as 9 9 9, 4♠ 5♠ 6♠ / K♥."),
        ("militaire 456S999", "could be laid as 9 9 9, 4♠ 5♠ 6♠."),
        ("militaire '4S 9H 5S 9D 6S 9C KD'", "could be laid as 9♣ 9♦ 9♥, 4♠ 5♠ 6♠ / K♦."),
        ("militaire '4S 4H 4D KS KH KD QC AC'", "/ A♣, discarding the Q♣."),
    ],
)
def test_badly_grouped_cards_are_refused_with_a_way_to_lay_them(sk, question, hint):
    assert hint in sk(f"check {question}", status=1).text


@pytest.mark.parametrize("question", ["mille KKK7", "mille KKK 333 778", "militaire 4568S"])
def test_no_hint_where_regrouping_would_not_help(sk, question):
    assert "could be laid" not in sk(f"check {question}", status=1).text


@pytest.mark.parametrize("ace", ["low", "high", "both"])
def test_militaire_agrees_with_the_slow_rules(ace):
    """Every three-card hand, every meld, each with a card more, and every one-suit hand."""
    game, legal, deck = find_game("militaire", [("ace", ace)]), militaire_melds(ace), [*PACK, JOKER]
    hands = {*map(frozenset, combinations(deck, 3)), *legal}
    hands |= {meld | {card} for meld in legal if len(meld) < 8 for card in deck}
    hands |= {
        frozenset(cards)
        for size in range(4, 15)
        for cards in combinations([*PACK[:13], JOKER], size)
    }
    assert [sorted(hand) for hand in hands if game.judge(tuple(hand)).kind != legal.get(hand)] == []


@pytest.mark.parametrize("naturals", [1, 2, 3])
def test_mille_agrees_with_the_slow_rules(naturals):
    """Every three-card hand; every longer set, and each with a stranger in it."""
    game = find_game("mille", [("naturals", naturals)])
    hands = list(combinations_with_replacement(PACK, 3))
    sets = [
        (Card(rank),) * n + (Card(2),) * w
        for rank in range(1, 14)
        for n in range(9)
        for w in range(9)
    ]
    hands += [cards + extra for cards in sets for extra in ((), (Card(9),)) if cards]
    assert [
        hand for hand in hands if bool(game.judge(hand).kind) != mille_is_set(hand, naturals)
    ] == []


@given(st.sampled_from(["mille", "militaire"]), st.data())
def test_card_order_changes_nothing(game, data):
    near = [
        card for card in [*PACK, JOKER] if card.rank < 3 or (card.rank < 8 and card.suit == "S")
    ]
    cards = data.draw(st.lists(st.sampled_from(near), min_size=3, max_size=5))

    def ruling(cards):
        check = check_melds(game, written(cards))
        return check.contract, [p.code for p in check.problems], [meld[1:] for meld in check.melds]

    assert ruling(data.draw(st.permutations(cards))) == ruling(cards)
