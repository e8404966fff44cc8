"""Games go both ways between the pocket edition and a computer.

At stakes of 1-3, the loser of a game of Mille pays 3, and 1 for each 100 points of difference.
"""

import re

from playwright.sync_api import expect

from tests.examples import write_game
from tests.web.steps import hand_in

SET_THE_CLOCK_BACK = """(weeks) => {
  self.trueNow ??= Date.now;
  Date.now = () => trueNow() - weeks * 7 * 24 * 60 * 60 * 1000;
}"""


def weeks_ago(phone, weeks):
    phone.in_the_worker(f"({SET_THE_CLOCK_BACK})({weeks})")


def play_round(phone, **points):
    for player, score in points.items():
        hand_in(phone, player, f"Points {' '.join(str(score))}")
        phone.press("No marks")
        expect(phone.button("No marks")).to_have_count(0)
    phone.press("Save round")


def adjust_round_1(phone, player, points):
    phone.press("Scores")
    phone.page.get_by_role("button", name=re.compile(r"^Round 1\b")).click()
    phone.press("Add an adjustment")
    phone.page.get_by_label("Player", exact=True).select_option(label=player)
    phone.page.get_by_label("Points").fill(str(points))
    phone.press("Save adjustment")
    expect(phone.button("Save adjustment")).to_have_count(0)
    phone.press("Back", "Back")


def to_the_computer(phone, sk, folder):
    phone.press("Games")
    return sk("bring", phone.download("Send games", folder))


def to_the_phone(phone, sk):
    sent = sk("send --json").json["file"]
    phone.press("Games")
    phone.bring(sent)


def files(sk):
    """Oldest first."""
    games = sorted(sk("games --json").json["games"], key=lambda game: game["date"])
    return [game["file"] for game in games]


def totals(sk):
    return [sk("standings --json --file", file).json["totals"] for file in files(sk)]


def undo_bringing(phone):
    phone.page.locator("#outcome").get_by_role("button", name="Undo").click()
    phone.sees("has been taken back")


def test_three_weeks_with_a_correction_on_each_side_a_misspelt_name_and_a_debt(
    tab, host, sk, tmp_path
):
    phone = tab().started()
    host.stop()

    weeks_ago(phone, 2)
    phone.new_game("Mille", "North", "South", Stakes="1-3")
    play_round(phone, North=1200, South=1000)
    phone.sees("South pays North 5")
    to_the_computer(phone, sk, tmp_path)
    sk("edit 1 South=900 --file", *files(sk))

    # The phone has not heard of that correction, and its owner waves the question away.
    weeks_ago(phone, 1)
    phone.press("New game", "North")
    phone.fill("Name", "Suoth")
    phone.press("Add")
    phone.sees("Suoth is a new player. Did you mean South?")
    phone.press("No, Suoth is new", "Start")
    play_round(phone, North=600, Suoth=400)
    phone.sees_totals(600, 400)
    assert "Did you mean South?" in to_the_computer(phone, sk, tmp_path).text
    sk("rename Suoth South --all")
    assert totals(sk) == [{"North": 1200, "South": 900}, {"North": 600, "South": 400}]

    # The game goes on under the misspelt name, so the computer's copy of it is the older one.
    weeks_ago(phone, 0)
    phone.press("Back")
    play_round(phone, North=600, Suoth=400)
    phone.sees("Suoth pays North 7")
    adjust_round_1(phone, "Suoth", -100)
    phone.sees_totals(1200, 700)
    to_the_phone(phone, sk)
    phone.sees("The other place renamed Suoth to South. Do that here too?")
    phone.press("Yes")
    phone.sees("Updated 1 game")
    expect(phone.page.locator("#debts b")).to_have_text(["South owes North 14."])  # 6 and 8
    phone.press("Paid")
    phone.sees("South paid North 14")

    to_the_computer(phone, sk, tmp_path)
    assert totals(sk) == [{"North": 1200, "South": 900}, {"North": 1200, "South": 700}]
    books = sk("paid --json").json
    assert (books["owed"], [each["amount"] for each in books["paid"]]) == ([], [14])
    assert len({game["date"] for game in sk("games --json").json["games"]}) == 2

    to_the_phone(phone, sk)
    phone.sees("Nothing new was brought")
    expect(phone.page.locator("#unsettled")).to_have_count(0)
    phone.press("League table")
    for row in ("1 North Games 2 Wins 2 Net stakes +14", "2 South Games 2 Wins 0 Net stakes -14"):
        expect(phone.page.get_by_role("row", name=row)).to_be_visible()

    phone.press("Games", "New game")
    phone.fill("Name", "Suoth")
    phone.press("Add")
    phone.sees("Suoth was renamed, and now means South.")


def test_a_choice_of_version_and_of_payment_travels(tab, sk, tmp_path):
    phone = tab().started()
    phone.new_game("Mille", "North", "South", Stakes="1-3")
    play_round(phone, North=1200, South=1000)
    phone.sees("South pays North 5")
    to_the_computer(phone, sk, tmp_path)
    phone.press("Paid")
    phone.sees("South paid North 5")
    phone.press("Back")
    adjust_round_1(phone, "South", -20)
    sk("paid South North 4")
    sk("edit 1 South=960 --file", *files(sk))

    to_the_phone(phone, sk)
    phone.sees("Kept both versions of 1 game")
    expect(phone.page.get_by_text("There is something to settle")).to_be_in_viewport()
    phone.press("Back")
    phone.sees("was changed in two places")
    phone.sees("Choose one under Games")
    phone.press("Games")
    versions = phone.page.get_by_role("button", name="Keep version")
    expect(versions).to_have_count(2)
    expect(versions.filter(has_text="South 980")).to_have_count(1)
    versions.filter(has_text="South 960").click()
    expect(versions).to_have_count(0)
    phone.sees("That may be one payment, recorded twice")
    phone.press("They are two payments")
    expect(phone.page.locator("#unsettled")).to_have_count(0)
    phone.sees("North owes South 4")  # 5 was due, and 5 and 4 were paid
    phone.press("Back")
    phone.sees_totals(1200, 960)

    to_the_computer(phone, sk, tmp_path)
    books = sk("paid --json").json
    assert totals(sk) == [{"North": 1200, "South": 960}]
    assert (books["warnings"], sorted(each["amount"] for each in books["paid"])) == ([], [4, 5])


def test_bringing_asks_first_and_can_be_taken_back(tab, sk, tmp_path):
    write_game("ours", "2020-01-01", {"North": 100, "South": 50})
    sk("bring ours.toml")
    phone = tab().started()
    to_the_phone(phone, sk)
    phone.sees("Added 1 game")
    phone.page.get_by_role("button", name="South").click()
    phone.sees_totals(100, 50)

    (first,) = files(sk)
    write_game("later", "2020-01-08", {"East": 70, "South": 30})
    sk("bring later.toml")
    sk("rename South West --all")
    sk("delete", first)
    deletion = "deleted 1 game: Mille on 2020-01-01, North 100, South 50. Delete it here too?"

    to_the_phone(phone, sk)
    phone.sees(deletion)
    phone.press("Yes")
    phone.sees("renamed South to West")
    phone.press("Bring nothing", "Back")
    phone.sees_totals(100, 50)

    to_the_phone(phone, sk)
    phone.sees(deletion)
    phone.press("Yes")
    phone.sees("renamed South to West")
    phone.press("Yes")
    phone.sees("Deleted 1 game")
    phone.press("Back")
    phone.sees("No game is under way")
    phone.page.reload()
    phone.started().press("Games")
    undo_bringing(phone)
    expect(phone.page.get_by_role("button", name="East")).to_have_count(0)
    phone.press("Back")
    expect(phone.page.locator(".scores bdi")).to_have_text(["North", "South"])

    to_the_phone(phone, sk)
    phone.sees(deletion)
    phone.press("No, keep mine")
    phone.sees("renamed South to West")
    phone.press("No, keep mine")
    phone.sees("Added 1 game")
    expect(phone.page.get_by_role("button", name="East")).to_contain_text("South")
    to_the_phone(phone, sk)  # the same questions are not asked every week
    phone.sees("Nothing new was brought")
    phone.press("Back")
    phone.sees_totals(100, 50)


def test_a_photo_is_named_for_what_it_is(tab, tmp_path):
    (photo := tmp_path / "table.jpg").write_bytes(b"\xff\xd8\xff\xe0\x00\x10JFIF\x00")
    phone = tab().started()
    phone.press("Games")
    phone.bring(photo)
    phone.sees("table.jpg: This is a picture")
    expect(phone.button("Undo")).to_have_count(0)
