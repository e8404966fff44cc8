"""Payments that were recorded in more than one place."""

import datetime
import tomllib

import pytest

from tests.transfer.places import commands_in, edit_by_hand, exchange, warnings_in

TYPED = b"""[[payments]]
id = "a"
time = 2026-03-06
payer = "South"
payee = "North"
amount = 4.50
note = "in coins"
extra = { pocket = "left" }
"""
PAY = "paid South North"


@pytest.fixture
def debt(computer, pocket):
    """In both places, South owes North 9."""
    computer.play((1250, 700))
    pocket.bring(computer.send())


def test_a_whole_debt_paid_in_two_places_is_one_payment(debt, computer, pocket, carry):
    for place in (computer, pocket):
        place.do(PAY)
    report = computer.bring(*carry(pocket))
    assert (report["payments_added"], report["payments_already_there"]) == (0, 1)
    pocket.bring(*carry(computer))
    for place in (computer, pocket):
        assert (place.owed, place.paid, place.doubts) == ([], [9], {})


def test_undoing_it_undoes_both_records(debt, computer, pocket):
    for place in (computer, pocket):
        place.do(PAY)
    computer.bring(pocket.send())
    computer.do("paid --undo")
    pocket.bring(computer.send())
    assert computer.owed == pocket.owed == [("South", "North", 9)]


def test_it_is_one_under_two_spellings(debt, computer, pocket):
    computer.do("rename South West --all")
    computer.do("paid West North")
    pocket.do(PAY)
    computer.bring(pocket.send())
    assert (computer.paid, computer.doubts) == ([9], {})


def test_money_given_back_in_two_places_is_one_payment(debt, computer, pocket):
    computer.do(PAY)
    computer.do("delete mille")
    computer.play((10, 20))
    pocket.bring(computer.send())
    for place in (computer, pocket):
        place.do("paid North South")
    computer.bring(pocket.send())
    assert (computer.owed, computer.paid, computer.doubts) == ([], [9, 9], {})


@pytest.mark.parametrize("knows_the_first", [False, True])
def test_equal_payments_for_different_games_are_two(computer, pocket, knows_the_first):
    computer.play((1250, 700))
    computer.do(PAY)
    if knows_the_first:
        pocket.bring(computer.send())
    pocket.play((1250, 700))
    pocket.do(PAY)
    computer.bring(pocket.send())
    assert (computer.owed, computer.paid, computer.doubts) == ([], [9, 9], {})


def test_equal_parts_recorded_in_one_place_are_two(debt, computer, pocket):
    for _ in range(2):
        pocket.do(PAY, 4)
    computer.bring(pocket.send())
    assert (computer.paid, computer.doubts) == ([4, 4], {})


def test_a_correction_that_doubles_a_debt_makes_a_second_payment(debt, computer, pocket):
    computer.do(PAY)
    computer.do("set stakes=2-6")
    computer.do(PAY)
    pocket.bring(computer.send())
    assert (pocket.owed, pocket.paid, pocket.doubts) == ([], [9, 9], {})


@pytest.fixture(params=[(4, 4), (4, 9)])
def doubtful(request, debt, computer, pocket):
    for place, amount in zip((computer, pocket), request.param, strict=True):
        place.do(PAY, amount)
    exchange(computer, pocket)
    return request.param


def test_following_the_warning_in_both_places_leaves_one(doubtful, computer, pocket):
    assert computer.paid == list(doubtful)
    assert computer.doubts == pocket.doubts
    undo, _ = commands_in(computer.doubts["paid-twice"])
    for place in (computer, pocket):
        place.do(undo)
    exchange(computer, pocket)
    assert (len(pocket.paid), pocket.doubts) == (1, {})


def test_the_answer_that_they_are_two_travels(doubtful, computer, pocket):
    _, keep = commands_in(computer.doubts["paid-twice"])
    computer.do(keep)
    assert pocket.bring(computer.send())["payments_updated"] > 0
    assert pocket.bring(computer.send())["payments_updated"] == 0
    assert (pocket.paid, pocket.doubts, computer.doubts) == (list(doubtful), {}, {})


def test_a_later_game_does_not_end_the_doubt(doubtful, computer):
    computer.play((1250, 500), date=datetime.date.today() + datetime.timedelta(days=7))
    assert "paid-twice" in computer.doubts


def test_a_debt_paid_alone_and_as_a_part_of_a_larger_one_is_doubtful(debt, computer, pocket):
    computer.do(PAY)
    pocket.play((1250, 900), date="2026-03-13")
    pocket.do(PAY)
    assert "paid-twice" in warnings_in(computer.bring(pocket.send()))


@pytest.mark.parametrize(("days", "codes"), [((6, 7), ["paid-twice"]), ((6, 13), [])])
def test_payments_that_name_no_games_go_by_what_was_owed(computer, days, codes):
    for day in (6, 13):
        computer.play((1250, 700), date=f"2026-03-{day:02}")
    for day in days:
        typed = TYPED.replace(b"03-06", b"03-%02d" % day).replace(b'"a"', b'"a%d"' % day)
        computer.bring_data(typed.replace(b"4.50", b"9"), "payments.toml")
    assert (computer.paid, list(computer.doubts)) == ([9, 9], codes)


def test_a_payment_undone_anywhere_stays_undone(debt, computer, pocket):
    pocket.do(PAY, 4)
    old = pocket.send()
    computer.bring(old)
    computer.do("paid --undo")
    assert pocket.bring(computer.send())["payments_undone"] == 1
    pocket.bring(old)
    assert pocket.paid == []


def test_an_edit_by_hand_travels(debt, computer, pocket):
    computer.do(PAY, 4)
    pocket.bring(computer.send())
    edit_by_hand(computer.folder / "payments.toml", "amount = 4", "amount = 5")
    exchange(computer, pocket)
    assert (computer.paid, pocket.paid, pocket.doubts) == ([5], [5], {})


def test_a_payment_edited_in_two_ways_is_pointed_out(debt, computer, pocket):
    computer.do(PAY, 4)
    pocket.bring(computer.send())
    for place, amount in ((computer, 6), (pocket, 5)):
        edit_by_hand(place.folder / "payments.toml", "amount = 4", f"amount = {amount}")
    exchange(computer, pocket)
    assert (computer.paid, computer.doubts) == (pocket.paid, pocket.doubts)
    told = computer.doubts["payment-differs"]
    assert "North 5." in told
    assert "North 6." in told
    computer.do(*commands_in(told))
    assert (computer.paid, computer.doubts) == ([], {})


@pytest.mark.parametrize("left", [None, b"", b"[[payments]", b"format = 2\npayments = []\n"])
def test_payments_that_are_missing_or_broken_are_restored(debt, computer, left):
    computer.do(PAY, 4)
    backup = computer.send()
    (computer.folder / "payments.toml").unlink()
    if left is not None:
        computer.write("payments.toml", left)
    assert (computer.bring(backup)["payments_added"], computer.paid) == (1, [4])


def test_a_broken_file_is_kept_under_another_name(computer):
    computer.write("payments.toml", b"[[payments]")
    told = warnings_in(computer.bring_data(TYPED, "payments.toml"))["broken-record"]
    (kept,) = (name for name, data in computer.contents.items() if data == b"[[payments]")
    assert kept in told


def test_newer_payments_here_are_left_alone_and_games_still_come(computer, pocket):
    ours = computer.write("payments.toml", b"format = 99\n")
    pocket.play((1250, 700))
    pocket.do(PAY)
    report = computer.bring(pocket.send(), status=2)
    assert (len(report["added"]), ours.read_bytes()) == (1, b"format = 99\n")


@pytest.mark.parametrize("name", ["payments.toml", "Payments (1).toml", "download"])
def test_notes_come_along_and_comments_stay(computer, name):
    ours = computer.write("payments.toml", b"# ours\nformat = 1\n")
    computer.bring_data(TYPED, name)
    (payment,) = tomllib.loads(ours.read_text())["payments"]
    assert (payment["note"], payment["extra"]) == ("in coins", {"pocket": "left"})
    assert ours.read_bytes().startswith(b"# ours\n")


def test_each_payment_is_shown_with_its_date(computer):
    computer.write("payments.toml", TYPED)
    assert "2026-03-06 South paid North" in computer.do("paid").text


def test_an_id_goes_with_undo_or_keep(sk, debt):
    for line in ("paid --id a", "paid --keep", "paid --keep --undo --id a"):
        assert sk(line, "--json", status=2).codes == ["usage"]
    assert sk("paid --undo --id a --json", status=1).codes == ["nothing-to-undo"]
    assert sk("paid --keep --id a --json", status=1).codes == ["no-payment"]
