"""In play, an entry with a count, a range or a word in it is read back."""

import pytest


def read_back(sk, *answers):
    out = sk("play", stdin="".join(f"{answer}\n" for answer in (*answers, "quit"))).out
    return [line.strip() for line in out.splitlines() if "Read as" in line]


@pytest.mark.parametrize(
    ("answers", "cards"),
    [
        (["four kings, three 7s", "3"], "K K K K, 7 7 7 / 3"),
        (["KKK", "two eights and a 7"], "K K K / 8 8 7"),
        (["4xK / 3"], "K K K K / 3"),
        (["two nines w/ a wild / k"], "9 9 2 / K"),
        (["99 w/ k"], "9 9 2 / K"),
    ],
)
def test_words_are_read_back(sk, mille, answers, cards):
    assert read_back(sk, *answers) == [f"Read as {cards}"]


def test_plain_notation_is_not(sk, mille):
    assert read_back(sk, "KKK, 777", "a 7 9") == []


def test_a_range_is_read_back(sk):
    sk("new militaire North South")
    assert read_back(sk, "North: 3-9s /") == ["Read as 3♠ 4♠ 5♠ 6♠ 7♠ 8♠ 9♠"]
