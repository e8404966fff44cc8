"""One whole game in Safari's engine."""

import pytest

from tests.webkit import webkit_phone

OUT_WITH_400 = "4_kings 3_sevens 3_queens Q♠ 5_fives"  # (40 + 15 + 120 + 25) × 2


@pytest.fixture
def safari(tmp_path):
    with webkit_phone(tmp_path / "webkit") as phone:
        yield phone


def test_a_whole_game_of_mille(safari, sk, serve):
    sk("new mille North South --rule target=800")
    server = serve("--entry")
    safari.open(server.entry_url)

    safari.enter("North", OUT_WITH_400)
    safari.tap("South", "3_nines 2_aces wild_with_aces Hand J♦ 3 3")
    safari.driver.refresh()
    safari.press("4", "6", "8", "8", "10", "K", "Done")
    safari.sees("-35 points", within=".seat.in")  # 65 laid, 100 in hand
    safari.press("Save round")
    safari.sees("Round 2")

    safari.press("Undo")
    safari.sees("400 points", within=".seat.in")
    safari.press("Save round")
    safari.sees("Round 2")

    safari.tap("North", OUT_WITH_400)
    safari.driver.back()
    safari.enter("South", "Points 2 0")
    safari.enter("North", "")
    safari.press("Save round")
    safari.sees("North wins with 800")
    assert sk("standings --json").json["totals"] == {"North": 400 + 400, "South": -35 + 20}

    safari.open(server.url)
    safari.sees("North wins with 800")
