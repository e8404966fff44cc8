"""With stakes of 1-3, a game won by 1250 to 700 costs 3 for the game and 6 for the difference."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeep import Refusal
from scorekeep.cli import completion
from scorekeep.league.debts import still_owed
from scorekeep.league.payments import Paid
from scorekeep.league.results import GameResult, Share
from scorekeep.records.debts import Bookkeeper
from scorekeep.records.folder import GamesFolder

TYPED = """# The tin is on the shelf.
format = 1

[[payments]]
id = "a"
time = 2020-01-02 21:00:00
Payer = "south"  # in coins
payee = "North"
amount = 4
"""
INLINE = """payments = [
  { id = "a", time = 2020-01-02, payer = "South", payee = "North", amount = "4" },  # in coins
]
"""
LEDGER = 'game = "mille"\nplayers = ["Red", "Blue"]\n'


@pytest.fixture
def win(sk):
    def play(winner, loser, stakes="1-3"):
        sk(f"new mille {winner} {loser} --rule stakes={stakes}")
        return Path(sk(f"round {winner}=1250 {loser}=700 --json").json["file"])

    return play


@pytest.fixture
def file(home, win):
    """The payments file, not yet there, when South owes North 9."""
    win("North", "South")
    return home / "payments.toml"


def owed(sk):
    return [tuple(each.values()) for each in sk("paid --json").json["owed"]]


def test_paying_in_parts_and_undoing(sk, file):
    assert "To settle these games: South pays North 9." in sk("stats").text
    figures = sk("stats --json").json
    assert "South owes North 5." in sk("paid south n 4").text
    assert "Nobody owes anything." in sk("paid South North").text
    assert [each["amount"] for each in sk("paid --json").json["paid"]] == [5, 4]
    assert sk("stats --json").json == figures | {"payments": [], "owed_in_all": True}
    assert sk("paid --undo --json").json["undone"]["amount"] == 5
    sk("paid --undo")
    assert owed(sk) == [("South", "North", 9)]
    assert file.read_text("utf-8").count("undone = true") == 2
    assert sk("paid --undo --json", status=1).codes == ["nothing-to-undo"]


def test_amounts_are_exact(sk, win):
    win("North", "South", "0.1-0.3")
    for amount in ("0.1", "0,2", "$0.0001"):
        sk("paid South North", amount)
    assert owed(sk) == [("South", "North", 0.5999)]


def test_too_much_is_owed_back(sk, file):
    assert "South owed North 9, and paid 10" in sk("paid South North 10").err
    assert owed(sk) == [("North", "South", 1)]


@pytest.mark.parametrize(
    ("words", "status", "says"),
    [
        ("North South", 1, "South owes North 9"),
        ("South", 2, "two people"),
        ("South south 1", 2, "two people"),
        ("South West 1", 2, "not a player"),
        ("South North --undo", 2, "Leave out the names"),
        ("South North -4", 2, "never negative"),
        *((f"South North {n}", 2, "not an amount") for n in ("0", "1,000", "nan", "1e3", "9" * 20)),
    ],
)
def test_refusals(sk, file, words, status, says):
    assert says in sk(f"paid {words}", status=status).text


def test_an_empty_games_folder(sk):
    assert owed(sk) == []
    assert sk("paid South North --json", status=2).codes == ["unknown-player"]


def test_strangers_are_kept_apart_and_a_chain_is_netted(sk, win):
    win("North", "South")
    win("Red", "Blue", "2-6")
    win("Gold", "Red")
    sk("paid Blue North 1")
    expected = {("South", "North", 9), ("Blue", "Red", 9), ("Blue", "Gold", 9)}
    assert set(owed(sk)) == expected | {("North", "Blue", 1)}


def test_a_correction_a_copy_and_a_deletion(sk, win):
    game = win("North", "South")
    sk("paid South North")
    sk("edit 1 North=1350")
    shutil.copy(game, copy := game.with_name("copy.toml"))
    assert owed(sk) == [("South", "North", 1)]
    copy.unlink()
    sk("delete", game)
    assert owed(sk) == [("North", "South", 9)]


def test_a_broken_ledger_is_named(sk, file):
    file.with_name("torn.toml").write_text("game =")
    assert "torn.toml" in sk("paid", status=2).err
    assert "torn.toml" in sk("paid South North").err


def result(winner, loser, amount):
    stakes = {winner: Decimal(amount), loser: Decimal(-amount)}
    shares = {name: Share((), 0, 0, 0, (), 0, 1, won) for name, won in stakes.items()}
    return GameResult(None, "mille", None, None, 1, True, winner, shares)


MOVES = st.lists(st.tuples(st.permutations("ABCDEFG"), st.integers(1, 12)), max_size=10)


@given(MOVES, MOVES, st.data())
def test_paying_a_listed_debt_changes_no_other(games, earlier, data):
    results = [result(*names[:2], amount) for names, amount in games]
    paid = [Paid("", datetime.min, *names[:2], Decimal(amount)) for names, amount in earlier]
    while before := still_owed(results, paid):
        debt = data.draw(st.sampled_from(before))
        part = data.draw(st.integers(1, int(debt.amount)))
        paid.append(Paid("", datetime.min, debt.payer, debt.payee, Decimal(part)))
        after = [d._replace(amount=d.amount - part) if d == debt else d for d in before]
        assert still_owed(results, paid) == [each for each in after if each.amount]
    for name in "ABCDEFG":
        won = sum(each.shares[name].stakes for each in results if name in each.shares)
        assert won == sum(p.amount * ((p.payee == name) - (p.payer == name)) for p in paid)


def test_many_taps_on_one_debt_record_one_payment(file):
    accounts = Bookkeeper(GamesFolder.of_the_user()).look()

    def tap(_):
        try:
            Bookkeeper(GamesFolder.of_the_user()).pay(
                "South", "North", seen=accounts.token(accounts.owed[0])
            )
        except Refusal as refusal:
            return refusal.problems[0].code
        return "paid"

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(tap, range(4))) == ["debt-changed"] * 3 + ["paid"]


def test_a_request_sent_again_counts_once(file):
    books = Bookkeeper(GamesFolder.of_the_user())
    token = books.look().token(books.look().owed[0])
    for _ in range(2):
        books.pay("South", "North", seen=token, payment_id="tap")
    assert [each.id for each in books.look().paid] == ["tap"]
    for _ in range(2):
        books.undo("tap")
    books.pay("South", "North", seen=token, payment_id="tap")
    accounts = books.look()
    assert (accounts.paid, accounts.among(["north"])) == ([], [("South", "North", 9)])
    assert accounts.token(accounts.owed[0]) != token


@pytest.mark.parametrize("text", [TYPED, INLINE], ids=["tables", "inline"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_typed_file_keeps_its_comments(sk, file, text, encoding):
    file.write_text(text, encoding, newline="\r\n")
    sk("paid South North 0.50")
    assert sk("rename South Zoë --all --json").json["records"] == [str(file)]
    assert owed(sk) == [("Zoë", "North", 4.5)]
    sk("paid --undo")
    assert owed(sk) == [("Zoë", "North", 5)]
    assert b"# in coins\r\n" in file.read_bytes()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "empty-file"),
        (TYPED + "oops", "bad-toml"),
        (TYPED.replace("format = 1", "format = 3"), "newer-format"),
        (TYPED.replace("[payments]", "[payment]"), "unknown-key"),
        (TYPED + "undon = true", "unknown-key"),
        (TYPED.replace("amount = 4", ""), "missing-key"),
        (TYPED.replace("amount = 4", "amount = -4"), "bad-amount"),
        (TYPED + TYPED.partition("\n\n")[2], "repeated-id"),
        ('game = "mille"\n' + TYPED, "unknown-key"),
    ],
)
def test_a_broken_file_is_reported_and_left_alone(sk, file, text, code):
    file.write_text(text)
    for line in ("paid", "paid South North", "paid --undo", "rename South West --all"):
        assert sk(line, "--json", status=2).codes == [code]
    assert "payments.toml" in sk("stats").err
    assert sk("stats --json").json["problems"] == []


def test_a_payer_and_their_payee_cannot_become_one_person(sk, file, win):
    win("Red", "Blue")
    sk("paid South Red 1")
    assert sk("rename South Red --all --json", status=2).codes == ["repeated-name"]


def test_no_command_takes_the_payments_for_a_game(sk, file, home):
    assert sk("new mille A B --json -f", file, status=2).codes == ["not-a-game"]
    sk("paid South North")
    shutil.copytree(home, "copy")
    for paths in (["copy"], ["copy/*.toml"], list(home.glob("*.toml"))):
        assert "1 ledger checked" in sk("verify", *paths).text
    assert len(sk("games --json").json["games"]) == 1
    assert sk("stats --on tonight --json").json["problems"] == []
    for line in ("use", "delete", "verify", "stats", "undo -f", "standings -f", "end -f"):
        assert sk(line, file, "--json", status=2).codes == ["not-a-game"]
    sk("delete payments", status=2)
    sk("new mille A B -f", file, status=2)


def test_a_ledger_of_that_name_is_still_a_game(sk, file):
    file.write_text(LEDGER)
    sk("use payments")
    sk("round Red=10 Blue=20")
    sk("rename Red Gold --all")
    assert len(sk("games --json").json["games"]) == 2
    assert owed(sk) == [("South", "North", 9)]
    assert "Rename the file" in sk("paid South North", status=2).text


def test_play_says_what_is_owed_in_all_only_if_that_differs(sk, home):
    def play():
        sk("new mille North South --rule stakes=1-3")
        return sk("play", stdin="points\n1250\n\n700\n\n").text

    assert "South pays North 9" in (first := play())
    assert "in all" not in first
    sk("paid South North 4")
    assert "in all, counting every game and payment: South pays North 14." in play()
    (home / "payments.toml").write_text("oops")
    assert "not known" in play()


def test_tab_offers_people_from_earlier_games(file, win):
    win("Red", "Blue")
    assert completion.people("S") == ["South"]
