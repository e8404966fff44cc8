import pytest

import scorekeep
from tests.examples import TYPED


def test_each_front_end_words_an_action_its_own_way(sk, militaire):
    with pytest.raises(scorekeep.Refusal) as caught:
        scorekeep.score_round("militaire", {"North": "456S", "South": ""})
    (problem,) = caught.value.problems
    assert problem.action[:3] == ("option", "stalled", True)
    assert problem.message.endswith("If the stock ran out, pass stalled=True.")
    assert "If the stock ran out, add --stalled." in sk("round North: 456S", status=1).text
    assert "If the stock ran out, type stalled." in sk("play", stdin="456S\n\n\n").text


@pytest.mark.parametrize("lines", ["check KKK / 3", "pile\nQ\n,", "undo", "KKK\n\n\n\n"])
def test_play_suggests_nothing_that_it_lacks(sk, mille, lines):
    text = sk("play", stdin=lines + "\n").text.partition("Round 1")[2]
    assert not any(words in text for words in ("--", "use score", "remove", "MELDS"))


def test_a_place_is_data(ledger):
    ledger.write_text(TYPED.replace("777", "778"), "utf-8")
    game = scorekeep.load_ledger(ledger)
    with pytest.raises(scorekeep.Refusal) as caught:
        scorekeep.get_standings(game)
    place = caught.value.problems[0].place
    assert (place.file, place.round, game.warnings[0].place.line) == (str(ledger), 1, 4)
