"""The live scoreboard. Nothing here listens or sends beyond loopback."""

import re
import socket
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import segno
from playwright.sync_api import expect

from scorekeep.web.server import running as server
from scorekeep.web.sites.following import Following
from tests.examples import NORTH, ROUND, SOUTH
from tests.phones import fetch
from tests.web.games_folder import folder


@pytest.fixture
def board(sk, serve):
    sk("new mille North South --rule stakes=1-3")
    return serve("--port", 0)


@pytest.fixture
def url(ledger):
    """A board in this process."""
    with server.serving(folder(), Following(folder(), ledger)) as served:
        yield served.url(served.board)


def test_a_browser_follows_the_game_into_a_rematch_and_keeps_its_place(sk, board, browser):
    requests = set()
    browser.on("request", lambda request: requests.add(request.url))
    browser.set_viewport_size({"width": 390, "height": 400})
    browser.goto(board.url)
    totals = browser.locator(".total")
    expect(totals).to_have_text(["0", "0"])
    browser.evaluate("window.notReloaded = true; scrollTo(0, 60)")

    sk(ROUND)
    expect(totals).to_have_text(["400", "-35"])
    expect(browser.locator(".facts")).to_have_text(["1st, 800 to go", "2nd, 1235 to go, deals"])
    expect(browser.locator(".round")).to_contain_text("natural finish")
    assert browser.evaluate("[window.notReloaded, scrollY]") == [True, 60]

    sk("end")
    sk("new mille North South")
    expect(totals).to_have_text(["0", "0"])
    expect(browser.locator("main")).to_contain_text(f"South pays North {3 * 3 + 4}.")
    assert [url for url in requests if not url.startswith(board.url)] == []

    expect(browser.locator("#lost")).to_be_hidden()
    board.process.terminate()
    expect(browser.locator("#lost")).to_be_visible()
    assert board.process.wait() == 0


def test_it_only_reads_and_only_at_its_own_address(mille, url):
    root, _, secret = url.rpartition("/")
    assert (urlsplit(url).hostname, len(secret)) == ("127.0.0.1", 20)
    for other in (f"{root}/", url[:-1], f"{url}/", f"{url}/../game.toml", f"{root}/docs"):
        assert fetch(other).status == 404
    assert {fetch(url, method).status for method in ("POST", "PUT", "DELETE", "OPTIONS")} == {405}


def test_an_unchanged_page_is_not_sent_again(sk, mille, url):
    known = {"If-None-Match": fetch(url).tag}
    assert fetch(url, **known).status == 304
    sk(ROUND)
    assert fetch(url, **known).status == 200


def test_a_broken_ledger_leaves_the_last_good_scores_and_shows_no_path(sk, ledger, url):
    assert "Welcome" in fetch(url).text
    sk("new mille '<img src=x>' South")
    sk("round '<=435' South=5 --note '<script>'")
    good = ledger.read_text()
    assert "cannot be read" not in fetch(url).text
    ledger.write_text("game = ")
    page = fetch(url).text
    assert ("435" in page, "last good scores" in page) == (True, True)
    assert "scorekeep verify" in page
    assert [each for each in ("game.toml", "<img", "<script>") if each in page] == []
    ledger.write_text(good)
    assert "last good scores" not in fetch(url).text
    sk("delete", ledger)
    assert "No game is under way" in fetch(url).text


def test_a_broken_ledger_never_shows_the_scores_of_the_game_before(sk, tmp_path):
    first, second = tmp_path / "first.toml", tmp_path / "second.toml"
    sk("new mille North South -f", first)
    sk("round North=435 South=5 -f", first)
    second.write_text("game = ")
    following = Following(folder(), first)
    with server.serving(folder(), following) as served:
        assert ">435<" in fetch(served.url(served.board)).text
        following.show(second)
        page = fetch(served.url(served.board)).text
    assert "scorekeep verify" in page
    assert [each for each in (">435<", "last good scores", "Welcome") if each in page] == []


def test_a_welcome_comes_before_the_game_and_the_chart_after_round_1(sk, serve, browser):
    browser.goto(serve("--port", 0).url)
    expect(browser.get_by_role("heading")).to_have_text("Welcome")
    expect(browser.locator(".notice:visible")).to_have_count(0)
    sk("new mille North South")
    expect(browser.locator(".total")).to_have_text(["0", "0"])
    expect(browser.locator(".chart")).to_have_count(0)
    sk(ROUND)
    expect(browser.locator(".chart")).to_be_visible()


def test_a_notice_is_in_view_and_moves_nothing(sk, mille, url, browser):
    sk(ROUND)
    good = mille.read_text()
    browser.goto(url)
    notice = browser.locator("#trouble")
    for width, height, scrolled in [(360, 640, 0), (360, 640, 400), (1280, 720, 300)]:
        browser.set_viewport_size({"width": width, "height": height})
        browser.evaluate(f"dispatchEvent(new Event('resize')); scrollTo(0, {scrolled})")
        parts = browser.locator(".total, .sheet").all()
        places = [part.bounding_box() for part in parts]
        mille.write_text("game = ")
        expect(notice).to_be_in_viewport(ratio=0.99)
        assert [part.bounding_box() for part in parts] == places
        mille.write_text(good)
        expect(notice).to_be_hidden()


def test_a_reader_at_the_foot_is_not_left_on_a_blank_screen(sk, board, browser):
    browser.set_viewport_size({"width": 360, "height": 400})
    browser.goto(board.url)
    for commands in (["undo"], ["end", "new mille North South"]):
        sk(ROUND)
        expect(browser.locator(".round")).to_be_visible()
        browser.evaluate("scrollTo(0, document.body.scrollHeight)")
        for command in commands:
            sk(command)
        expect(browser.locator(".round")).to_have_count(0)
        expect(browser.locator("#totals")).to_be_in_viewport()


def test_a_port_in_use(sk):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in sk("serve --port", taken.getsockname()[1], status=2).text


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second loopback address")
def test_an_address_that_cannot_be_bound_is_skipped_and_the_code_suits_any_terminal(
    sk, mille, monkeypatch
):
    # The first is taken by the server's own socket for this computer.
    monkeypatch.setattr(server, "home_addresses", lambda: {"127.0.0.1": "a", "127.0.0.2": "wlan0"})
    answer = sk("play", stdin="share\ny\n")
    url = re.search(r"(http://127.0.0.2\S+)  \(wlan0\)", answer.out)[1]
    assert "a is skipped" in answer.err
    wanted = [list(row) for row in segno.make(url, micro=False).matrix_iter(border=4)]
    size = len(wanted)
    lines = [line for line in answer.out.splitlines() if "█" in line]
    inked = [[int(c in half) for c in line] for line in lines for half in ("▀█", "▄█")][:size]
    assert [row[:size] for row in inked] == wanted
    assert [[1 - module for module in row[-size:]] for row in inked] == wanted


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second loopback address")
def test_share_in_play_asks_first_and_ends_with_play(sk, mille, monkeypatch, capsys):
    monkeypatch.setattr(server, "home_addresses", lambda: {"127.0.0.2": "wlan0"})
    seen = SimpleNamespace()

    def answers():
        yield from ("share", "")
        assert "http" not in capsys.readouterr().out
        yield from ("share", "y", NORTH, "", SOUTH)
        seen.text = capsys.readouterr().out
        seen.url = re.search(r"http://127.0.0.2\S+", seen.text)[0]
        seen.page = fetch(seen.url).text

    monkeypatch.setattr("scorekeep.cli.play.prompt.input_lines", answers)
    sk("play")
    assert ("▀" in seen.text, "home network" in seen.text, ">400<" in seen.page) == (
        True,
        True,
        True,
    )
    with pytest.raises(ConnectionRefusedError):
        fetch(seen.url)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second loopback address")
def test_share_entry_adds_a_second_code(sk, mille, monkeypatch, capsys):
    monkeypatch.setattr(server, "home_addresses", lambda: {"127.0.0.2": "wlan0"})
    pages = []

    def answers():
        yield from ("share", "y", "share entry", "y")
        board, again, entry = re.findall(r"http://127.0.0.2\S+", capsys.readouterr().out)
        pages.extend([board == again, "Mille to 1200" in fetch(f"{entry}/view").text])

    monkeypatch.setattr("scorekeep.cli.play.prompt.input_lines", answers)
    sk("play")
    assert pages == [True, True]
