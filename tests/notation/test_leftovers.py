"""When cards cannot all be cut into melds, only those left over are at fault."""

import pytest

from scorekeep.entry.keypad import Taps, seat_of
from scorekeep.model.cards import written
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.stored import read_stored_entry


def at_fault(entry):
    return [written(meld.cards) for meld in entry.melds if meld.fault]


LEFTOVERS = [
    ("mille", "K K K 5 5 5 8 8", ["8 8"]),
    ("mille", "8 8 K K K 5 5 5", ["8 8"]),
    ("mille", "K K K 8 8 5 5 5", ["8 8"]),
    ("mille", "K K K 8 8", ["8 8"]),
    ("mille", "9 K K K 8 8 5 5 5 4", ["9", "8 8", "4"]),
    ("mille", "K K K 2 8 8 5", ["5"]),  # with the 2 among the kings, three would be left
    ("mille", "K K K 4 5 6 9 9 9", ["4 5 6"]),
    ("mille", "7 7 7 , K K K 5 5 5 8 8", ["8 8"]),
    ("militaire", "K K K 5 5 5 8 8", ["8 8"]),
    ("militaire", "Q Q 4 5 6 S 9 9 9", ["Q Q"]),
    ("militaire", "K K K 4 5 7 S 9 9 9", ["4 5 7S"]),
]
MISTYPED = [
    ("mille", "7 7 7 8", "it mixes 7s and 8s"),
    ("mille", "8 7 7 7", "it mixes 7s and 8s"),
    ("mille", "7 7 8 7 7", "it mixes 7s and 8s"),
    ("mille", "3 4 5 2 2", "Mille has no runs"),
    ("militaire", "4 S 5 S 6 S 8 S 9 S", "the 7♠ is missing"),
    ("militaire", "3 S 4 S 5 S 6 H 7 S 8 S 9 S", "a run is all of one suit"),
    ("militaire", "K K K K K", "a set has 3 or 4 cards"),
    ("militaire", "Q S K S A S 2 S 3 S", "round the corner"),
]


def typed_and_tapped(name, keys):
    game = find_game(name)
    (tapped,) = seat_of(game, Taps(keys.split())).readings
    return CardReader(game).entry(keys.replace(" ", "")), tapped


@pytest.mark.parametrize(("game", "keys", "left_over"), LEFTOVERS)
def test_only_the_fewest_cards_left_over_are_at_fault(game, keys, left_over):
    typed, tapped = typed_and_tapped(game, keys)
    assert at_fault(typed) == at_fault(tapped) == left_over


@pytest.mark.parametrize(("game", "keys", "why"), MISTYPED)
def test_one_mistyped_meld_is_explained_whole(game, keys, why):
    for entry in typed_and_tapped(game, keys):
        (meld,) = entry.melds
        assert why in meld.fault.cause


def test_a_set_with_too_many_wild_cards_is_explained_whole(sk):
    assert sk("score mille --rule naturals=2 K2222 --json", status=1).codes == ["too-few-naturals"]


@pytest.mark.parametrize("cards", ["K K K 5 5 5 8 8", "kkk55588", "'KKK 555 88'"])
def test_a_ruling_names_only_the_leftover_cards(sk, cards):
    (problem,) = sk(f"score mille {cards} --json", status=1).json["problems"]
    assert problem["message"].startswith("8 8 is too short")


def test_a_round_names_only_the_leftover_cards(sk, mille):
    text = sk("round", "North: kkk55588", "South=5", status=1).text
    assert "8 8 is too short" in text
    assert "K K K" not in text


def test_play_names_only_the_leftover_cards(sk, mille):
    assert "8 8 is too short" in sk("play", stdin="kkk55588\n").text


def test_a_word_that_holds_two_melds_is_not_blamed_for_the_next():
    assert at_fault(CardReader(find_game("mille")).entry("KKK555 889")) == ["8 8 9"]


def test_a_leftover_run_is_asked_for_its_suit(sk):
    assert sk("score militaire KKK456 --json", status=2).codes == ["no-suit"]


def test_check_still_refuses_two_melds_typed_as_one(sk):
    assert sk("check mille KKK555 --json", status=1).codes == ["not-a-meld"]
    assert sk("check mille KKK555 88 --json", status=1).codes == ["not-a-meld", "short-meld"]


def test_a_stored_entry_is_not_cut_up():
    assert at_fault(read_stored_entry("KKK55588", find_game("mille"))) == ["K K K 5 5 5 8 8"]


def test_the_search_grows_only_in_step_with_the_cards(monkeypatch):
    game = find_game("mille")
    judge, judged = game.judge, []
    monkeypatch.setattr(game, "judge", lambda cards: judged.append(cards) or judge(cards))
    cards = "".join(rank * 8 for rank in "3456789T") + "22222222" + "AK" * 8
    assert at_fault(CardReader(game).entry(cards)) == [" ".join("K" + "AK" * 7)]
    assert len(judged) < 40 * len(cards)
