"""The night's payments."""

import random
from collections import Counter

from scorekeep.views.night import payment_line
from tests.club.test_night import FOUR, code_of


def lines(club):
    return list(map(payment_line, club.look().payments))


def test_two_taps_record_one_payment(club, win):
    club.check(arriving=FOUR)
    win("North", "South")
    (debt,) = club.look().payments
    for _ in range(2):
        club.pay("South", "North", seen=debt.token, payment_id="tap")
    assert code_of(club.pay, "South", "North", seen=debt.token, payment_id="b") == "debt-changed"
    assert (lines(club), club.look().payments[0].payment_ids) == (
        ["South pays North 9. Paid."],
        ("tap",),
    )


def test_paid_means_the_nights_payment(sk, club, win):
    win("North", "South")
    win("North", "South")
    sk("paid South North 3")
    club.check(arriving=FOUR)
    win("North", "South")
    sk("paid South North 4")
    assert lines(club) == ["South pays North 9, of which 5 is still to pay."]
    assert sk("paid So No --json").json["recorded"]["amount"] == 5
    sk("paid --undo")
    # All that is owed: three games, less the two payments. Only 5 of it is for the night.
    answer = sk("paid South North 20 --json").json
    assert (answer["owed"], answer["warnings"]) == ([], [])
    assert lines(club) == ["South pays North 9. Paid."]


def test_the_list_adds_up_and_a_payment_changes_only_its_own_line(club, win):
    dice, names, won = random.Random(1), [*FOUR, "Red", "Blue"], Counter()
    club.check(arriving=names)
    for _ in range(12):
        winner, loser = dice.sample(names, 2)
        more = dice.randrange(5)
        win(winner, loser, 1200 + 100 * more)
        won.update({winner: 9 + more, loser: -9 - more})
        before, listed = club.look().payments, Counter()
        for debt in before:
            listed.update({debt.payee: debt.amount, debt.payer: -debt.amount})
        assert listed == won
        debt = dice.choice([each for each in before if each.left])
        club.pay(debt.payer, debt.payee, seen=debt.token)
        expected = [(*each[:3], 0 if each is debt else each.left) for each in before]
        assert [each[:4] for each in club.look().payments] == expected


def test_a_payment_keeps_its_night_when_it_is_sent(sk, club, win, home, monkeypatch):
    club.check(arriving=FOUR)
    win("North", "South")
    night = sk("paid South North --json").json["recorded"]["night"]
    sk("send -o games.zip")
    monkeypatch.setenv("SCOREKEEP_HOME", str(home.with_name("other")))
    sk("bring games.zip")
    assert [each["night"] for each in sk("paid --json").json["paid"]] == [night]
    assert sk("bring --json", home).json["problems"] == []
