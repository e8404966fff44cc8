"""Copies of the records, under the names that file managers and sync tools give them."""

import pytest

from tests.transfer.places import ledger

NAMES = {
    "Windows": "{} - Copy.toml",
    "Windows again": "{} - Copy (2).toml",
    "older Windows": "Copy of {}.toml",
    "a download": "{} (1).toml",
    "macOS": "{} copy.toml",
    "iCloud": "{} 2.toml",
    "Dropbox": "{} (North's conflicted copy 2026-03-06).toml",
    "Syncthing": "{}.sync-conflict-20260306-201500-ABCDEFG.toml",
    "OneDrive": "{}-DESKTOP-4F2K9QX.toml",
}


@pytest.fixture(params=NAMES)
def split(request, computer):
    """Runs two commands as if on two computers, whose sync tool then kept both files."""

    def in_two_places(record, ours, theirs):
        path = computer.folder / f"{record}.toml"
        shared = path.read_bytes()
        computer.do(theirs)
        copy = path.read_bytes()
        path.write_bytes(shared)
        computer.do(ours)
        return computer.write(NAMES[request.param].format(record), copy)

    computer.play((1250, 500))
    return in_two_places


def test_payments_are_more_payments_and_none_counts_twice(computer, split):
    computer.do("paid South North 1")
    copy = split("payments", "paid South North 2", "paid South North 4")
    assert (computer.owed, computer.doubts) == ([("South", "North", 7)], {})
    assert len(computer.files) == 1
    computer.do("paid South North 3")
    copy.unlink()
    assert computer.paid == [1, 2, 3, 4]


def test_a_payment_undone_in_either_is_undone(computer, split):
    computer.do("paid South North 1")
    split("payments", "paid South North 2", "paid --undo")
    assert computer.paid == [2]


def test_a_payment_that_only_the_copy_has_can_be_undone(computer, split):
    computer.do("paid South North 1")
    split("payments", "paid South North 2", "paid South North 4")
    (key,) = (each["id"] for each in computer.ask("paid")["paid"] if each["amount"] == 4)
    computer.do("paid --undo --id", key)
    assert computer.paid == [1, 2]


def test_nights_are_more_of_the_night(computer, split):
    computer.do("tables mille Red Blue --start")
    split("nights", "night --in East", "night --in West")
    night = computer.ask("night")
    assert (sorted(night["present"]), len(night["draws"])) == (["Blue", "East", "Red", "West"], 1)
    assert computer.ask("games")["problems"] == []


def test_names_are_more_names(computer, split):
    computer.do("rename North Red --all")
    split("names", "rename Red Blue --all", "rename South Green --all")
    assert computer.owed == [("Green", "Blue", 14)]


def test_a_ledger_with_such_a_name_is_a_game(computer):
    computer.write("friday nights 2.toml", ledger((10, 20)))
    assert computer.scores == [[(10, 20)]]


def test_a_broken_copy_is_named_and_the_payments_still_count(sk, computer):
    computer.play((1250, 700))
    computer.do("paid South North 4")
    computer.write("payments (1).toml", b"[[payments]")
    answer = sk("paid --json", status=2).json
    assert "payments (1).toml" in answer["problems"][0]["message"]
    assert answer["owed"][0]["amount"] == 5
