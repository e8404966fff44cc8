"""Whole games with the host stopped. Python is slow to start, so each test does a good deal."""

import re
import zipfile

from playwright.sync_api import expect

from tests.examples import SAMPLES, TYPED
from tests.pocket.hosting import READY
from tests.web.steps import CONTRACT, NATURAL_FINISH, hand_in, sees_in, sees_round
from tests.webkit import webkit_phone

# Mille: 65 laid, less 100 in hand = -35
CAUGHT = "3_nines 2_aces wild_with_aces Hand J♦ 3 3 4 6 8 8 10 K"

# The worker is told nothing, and so starts no Python, until the test lets it.
HOLD_PYTHON = """
const post = Worker.prototype.postMessage;
const held = new Promise((resolve) => { window.letPythonStart = resolve; });
Worker.prototype.postMessage = function (...parts) { held.then(() => post.apply(this, parts)); };
"""
SHARE_SHEET = """
window.offered = [];
navigator.canShare = () => true;
navigator.share = async ({ files }) => {
  window.offered.push(files[0].name);
  if (window.offered.length === 1) throw new DOMException("Cancelled", "AbortError");
};
"""


def test_a_game_of_each_kind_is_played_with_no_host_and_verified(tab, host, sk, tmp_path):
    phone = tab().started()
    host.stop()
    phone.page.reload()
    phone.started()

    phone.new_game("Militaire", "East", "West", Target="100")
    for totals in ((60, 30), (120, 60)):
        hand_in(phone, "East", CONTRACT)
        hand_in(phone, "West", "J J J")
        phone.press("Save round")
        phone.sees_totals(*totals)
    phone.sees("East wins")
    phone.press("Rematch")
    sees_round(phone, 1)
    phone.page.get_by_role("button", name="Undo").click()
    phone.sees("East wins")

    phone.new_game("Mille", "North", "South", Target="400", Stakes="1-3")
    hand_in(phone, "North", NATURAL_FINISH)
    hand_in(phone, "South", CAUGHT)
    phone.press("Save round")
    # 3 each for the game, the natural, the chapeau and the skunk, and 4 for a difference of 435.
    phone.sees("South pays North 16")
    phone.press("Paid")
    phone.sees("South paid North 16")

    phone.press("Games")
    phone.sees("never been sent")
    assert "North wins with 400" in phone.download("Send scores", tmp_path).read_text("utf-8")
    with zipfile.ZipFile(phone.download("Send games", tmp_path)) as sent:
        sent.extractall("sent")
        (militaire,) = (name for name in sent.namelist() if "militaire" in name)
        (mille,) = (name for name in sent.namelist() if "mille" in name)
        sk("bring", sent.filename)
    phone.sees("last sent today")
    assert sk("verify --json", f"sent/{militaire}").json["totals"] == {"East": 120, "West": 60}
    assert sk("verify --json", f"sent/{mille}").json["totals"] == {"North": 400, "South": -35}
    assert "East" in sk("stats sent").out
    books = sk("paid --json").json
    assert (books["owed"], [each["amount"] for each in books["paid"]]) == ([], [16])

    phone.press("League table")
    for row in (
        "1 East Games 1 Wins 1 Win rate 100% Average 60.0",
        "2 West Games 1 Wins 0 Win rate 0% Average 30.0",
        "1 North Games 1 Wins 1 Net stakes +16 Win rate 100%",
    ):
        expect(phone.page.get_by_role("row", name=row)).to_be_visible()


def test_a_game_is_played_with_no_host_in_webkit(host, tmp_path):
    with webkit_phone(tmp_path / "webkit", patience=90) as phone:
        phone.open(host.url)
        phone.sees(READY)
        host.stop()
        phone.press("New game", "Mille")
        for name in ("North", "South"):
            phone.fill("Name", name)
            phone.press("Add")
        phone.fill("Target", "800")
        phone.press("Start")
        phone.enter("North", NATURAL_FINISH)
        phone.enter("South", CAUGHT)
        phone.press("Save round")
        phone.sees("Round 2")

        phone.driver.refresh()
        phone.sees(READY)
        phone.enter("North", NATURAL_FINISH)
        phone.enter("South", "Points 2 0")
        phone.press("Save round")
        phone.sees("North wins with 800")
        phone.sees("-15", within=".scores")


def test_the_score_shows_and_cards_are_taken_before_python_has_started(tab, host):
    phone = tab().started()
    host.stop()
    phone.new_game("Militaire", "North", "East")
    hand_in(phone, "North", CONTRACT)
    hand_in(phone, "East", "J J J")
    phone.press("Save round")
    sees_round(phone, 2)
    phone.page.close()

    phone = tab(HOLD_PYTHON)
    phone.sees_totals(60, 30)
    for player, keys in (("North", "7 7 7"), ("East", CONTRACT)):
        phone.tap(player, f"{keys} Done")
        phone.sees("Handing it in")
        phone.press("Back")
    phone.sees("The referee is starting")
    phone.page.evaluate("letPythonStart()")
    phone.started()
    sees_in(phone, "North", "15 points")
    phone.press("Save round")
    phone.sees_totals(60 + 15, 30 + 60)


def test_files_are_brought_and_every_screen_has_what_it_needs(tab, host, sk, tmp_path):
    """Some modules are imported only for unusual text, or to change a ledger that was typed."""
    typed = TYPED.replace("q♠", "qs").replace("J♦", "JD").replace("South", "Zoë")
    (old := tmp_path / "old.toml").write_text(typed.replace("south", '"Zoë"'), "cp1252")
    (wide := tmp_path / "wide.toml").write_text(TYPED.replace("snow", "雪"), "utf-16")
    (broken := tmp_path / "broken.toml").write_text("game = ")
    with zipfile.ZipFile(samples := tmp_path / "samples.zip", "w", zipfile.ZIP_DEFLATED) as file:
        for path in SAMPLES.glob("*.toml"):
            file.write(path, path.name)

    phone = tab().started()
    host.stop()
    phone.press("Games")
    phone.bring(old, broken, wide, samples)
    phone.sees("Added 6 games")
    phone.sees("Not brought: broken.toml")
    phone.bring(old, samples)
    phone.sees("Already here: 5 games")

    phone.page.get_by_role("button", name="Zoë").click()
    phone.sees_totals(400, -35)
    phone.press("Scores")
    phone.page.get_by_role("button", name=re.compile(r"^Round 1\b")).click()
    phone.press("Add a note")
    phone.fill("Note", "Déjà vu, 東")
    phone.press("Save note")
    phone.sees("Déjà vu, 東")
    phone.press("Swap two entries")
    sees_in(phone, "Zoë", "400 points")
    phone.press("Rules")
    phone.sees("2s are wild")
    phone.press("Referee", "K", "K", "K", "Hand", "3")
    phone.sees("Legal: 30 points")  # too few cards for a whole entry, so only the melds count
    phone.press("Back", "Games", "End game", "Yes, end the game")
    phone.sees("Zoë wins")
    phone.press("Games")
    assert "Déjà vu, 東" in phone.download("Send scores", tmp_path).read_text("utf-8")
    sk("bring", phone.download("Send games", tmp_path))
    assert len(sk("games --json").json["games"]) == 6
    phone.press("League table")
    phone.sees("Zoë")

    phone.press("Games")
    phone.new_game("Militaire", "東", "Åsa", Target="60")
    phone.press("Join or leave")
    phone.fill("A latecomer's name", "צפון")
    phone.press("Join")
    hand_in(phone, "東", CONTRACT)
    hand_in(phone, "Åsa", "J J J")
    hand_in(phone, "צפון", "Nothing")
    phone.press("Save round")
    phone.sees("東 wins")
    phone.press("Rematch")
    sees_round(phone, 1)


def test_the_share_sheet_is_used_and_a_cancelled_share_is_not_a_sending(tab):
    phone = tab(SHARE_SHEET).started()
    downloads = []
    phone.page.on("download", lambda download: downloads.append(download))
    phone.new_game("Mille", "North", "South")
    phone.press("Games", "Send games")
    phone.page.wait_for_function("() => offered.length === 1")
    phone.press("Send scores")  # nor is one game's page
    phone.page.wait_for_function("() => offered.length === 2")
    phone.press("Rules")
    phone.sees("2s are wild")
    phone.press("Games")
    phone.sees("never been sent")

    phone.press("Send games")
    phone.sees("last sent today")
    endings = [name.rpartition(".")[2] for name in phone.page.evaluate("offered")]
    assert (endings, downloads) == (["zip", "html", "zip"], [])
