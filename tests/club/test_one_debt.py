"""An evening with part payments: wherever a debt is shown, it is what is still owed."""

import re

import pytest

from tests.phones import fetch

OWED = 9 + 9 - 5 - 2


@pytest.fixture
def evening(sk, win):
    """Each game's own result is 9."""
    win("North", "South")
    sk("paid South North 5")
    win("North", "South")
    sk("paid South North 2")


def amounts_in(text):
    """Of every sentence that asks South to pay North."""
    words = " ".join(re.sub(r"<[^>]*>", "", text).split())
    return {
        int(amount) for amount in re.findall(r"South (?:still )?(?:pays|owes) North (\d+)", words)
    }


def test_every_view_gives_the_same_debt(sk, evening, serve, tmp_path):
    debt = {"payer": "South", "payee": "North", "amount": OWED}
    assert sk("paid --json").json["owed"] == [debt]
    for choice in ("", "--on tonight", "--on today"):
        assert sk(f"stats {choice} --json").json["payments"] == [debt]
    assert [each["left"] for each in sk("night --json").json["payments"]] == [OWED]

    for command in ("paid", "stats", "stats --on tonight", "night"):
        assert amounts_in(sk(command).text) == {OWED}, command
    for command, name in [
        ("stats", "league.html"),
        ("stats", "league.md"),
        ("night", "night.html"),
    ]:
        sk(f"{command} -o", str(tmp_path / name))
        assert amounts_in((tmp_path / name).read_text(encoding="utf-8")) == {OWED}, name

    home = serve("--port", 0, "--entry")
    assert amounts_in(fetch(home.url).text) == {9, OWED}  # the last game's result is shown too
    assert amounts_in(str(home.view("?screen=games")["games"])) == {OWED}
    assert amounts_in(fetch(serve("--port", 0, "--tables").url).text) == {OWED}


def test_play_gives_it_after_the_game(sk, win):
    win("North", "South")
    sk("paid South North 7")
    sk("new mille North South --rule stakes=1-3")
    assert amounts_in(sk("play", stdin="points\n1200\n600\n\n").text) == {9, OWED}
