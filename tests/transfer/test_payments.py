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


def won(place, day, winner="North", loser="South"):
    """At 1-3, by 1200 to 600: 3 for the game and 6 for the margin."""
    place.do(f"new mille North South --rule stakes=1-3 --date 2026-03-{day:02}")
    place.do(f"round {winner}=1200 {loser}=600")


def paying(*payments):
    """Each is an id, a day of March, the payer and the payee of 9."""
    form = '[[payments]]\nid = "{}"\ntime = 2026-03-{:02}\npayer = "{}"\npayee = "{}"\namount = 9\n'
    return "".join(form.format(*each) for each in payments).encode()


def test_a_debt_paid_in_both_places_is_pointed_out_with_the_way_back(sk, computer, pocket):
    won(pocket, 6)
    computer.bring(pocket.send())
    computer.do("paid South North")
    pocket.do("paid South North")
    pocket.do("new mille East West --rule stakes=1-3")
    pocket.do("round East=1200 West=600")
    pocket.do("paid West East")  # so the latest payment is not the one to take back
    sent = pocket.write("games.zip", pocket.send())
    result = sk("bring", sent)
    assert "South paid North 9" in result.err
    assert "more than was owed" in result.text
    command = result.text.partition("use scorekeep ")[2].partition(".")[0]
    sk(command)
    assert [each.get("undone", False) for each in computer.payments] == [False, True, False]
    assert sk("bring --json", sent).json["warnings"] == []


@pytest.mark.parametrize(("here", "there"), [(6, 6), (6, 7), (7, 6)])
def test_a_double_payment_is_seen_though_a_later_game_hides_it(computer, here, there):
    won(computer, 6)
    won(computer, 13)
    computer.write("payments.toml", paying(("a", here, "South", "North")))
    report = computer.bring(paying(("b", there, "South", "North")), "payments.toml")
    assert [each.code for each in report.warnings] == ["overpaid"]
    assert "Undo" in " ".join(report.lines())
    assert len(computer.payments) == 2


@pytest.mark.parametrize(
    ("winner", "payments"),
    [
        ("North", [("a", 6, "South", "North"), ("b", 13, "South", "North")]),
        ("North", [("a", 13, "South", "North"), ("b", 13, "South", "North")]),
        ("South", [("a", 6, "South", "North")]),
        ("South", [("a", 6, "South", "North"), ("b", 13, "North", "South")]),
    ],
)
def test_payments_that_were_due_are_brought_without_a_word(computer, pocket, winner, payments):
    won(pocket, 6)
    won(pocket, 13, winner, "South" if winner == "North" else "North")
    pocket.write("payments.toml", paying(*payments))
    report = computer.bring(pocket.send())
    assert (report.payments_added, report.warnings) == (len(payments), [])


def test_an_old_overpayment_is_not_blamed_on_what_is_brought(computer):
    won(computer, 6)
    computer.write("payments.toml", paying(("a", 6, "South", "North"), ("b", 6, "South", "North")))
    assert computer.bring(paying(("c", 7, "North", "South")), "payments.toml").warnings == []


def test_a_payment_is_taken_back_by_its_id_only_with_undo(sk, computer):
    won(computer, 6)
    sk("paid South North")
    assert sk("paid --id a --json", status=2).codes == ["usage"]
    assert sk("paid --undo --id a --json", status=1).codes == ["nothing-to-undo"]
