import pytest

from tests.transfer.places import ledger

TYPED = b"""[[payments]]
id = "a"
time = 2026-03-06
payer = "South"
payee = "North"
amount = 4.50
note = "in coins"
extra = { pocket = "left" }
"""


@pytest.fixture
def first(computer, pocket):
    pocket.write("game.toml", ledger((10, 20)))
    pocket.do("paid South North 4")
    data = pocket.send()
    assert computer.bring(data).payments_added == 1
    return data


def test_an_equal_payment_is_added_and_a_copy_is_not(first, computer, pocket):
    pocket.do("paid South North 4")
    report = computer.bring(pocket.send())
    assert (report.payments_added, report.payments_already_there) == (1, 1)
    assert computer.payments == pocket.payments


def test_a_payment_undone_anywhere_stays_undone(first, computer, pocket):
    computer.do("paid --undo")
    computer.bring(pocket.send())
    assert pocket.bring(computer.send()).payments_undone == 1
    pocket.bring(first)
    assert [each["undone"] for each in computer.payments + pocket.payments] == [True, True]


def test_a_renaming_stays_and_travels(first, computer, pocket):
    computer.do("rename South West --all")
    assert not computer.bring(first).set_aside
    assert pocket.bring(computer.send()).payments_updated == 1
    pocket.bring(first)
    assert [each["payer"] for each in computer.payments + pocket.payments] == ["West", "West"]


def test_a_payment_taken_out_in_an_editor_stays_out(first, computer):
    computer.write("payments.toml", b"format = 1\npayments = []\n")
    computer.bring(first)
    assert computer.payments == []


def test_a_payment_changed_in_both_places(computer):
    computer.bring(TYPED, "payments.toml")
    computer.write("payments.toml", TYPED.replace(b"4.50", b"5"))
    theirs = TYPED.replace(b"4.50", b"6")
    assert [len(computer.bring(theirs, "payments.toml").set_aside) for _ in range(2)] == [1, 0]
    assert computer.payments[0]["amount"] == 5
    assert [path.read_bytes() for path in computer.aside] == [theirs]


@pytest.mark.parametrize("name", ["payments.toml", "Payments (1).toml", "download"])
def test_notes_come_along_and_comments_stay(computer, name):
    computer.write("payments.toml", b"# ours\nformat = 1\n")
    computer.bring(TYPED, name)
    (payment,) = computer.payments
    assert (payment["note"], payment["extra"]) == ("in coins", {"pocket": "left"})
    assert (computer.folder / "payments.toml").read_bytes().startswith(b"# ours\n")


def test_our_broken_payments_are_left_alone_and_games_still_come(computer, pocket):
    ours = computer.write("payments.toml", b"[[payments]")
    pocket.write("payments.toml", TYPED)
    pocket.write("game.toml", ledger((10, 20)))
    report = computer.bring(pocket.send())
    assert "already here" in report.lines()[-1]
    assert (len(report.added), report.status, ours.read_bytes()) == (1, 2, b"[[payments]")
    ours.unlink()
    assert computer.bring(pocket.send()).payments_added == 1
