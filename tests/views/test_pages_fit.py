"""No figure is cut off and no two names look the same, on any page at any size."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from scorekeep.views.short_names import short_names, width
from tests.phones import Phone
from tests.views.fit import faults

SENIOR, JUNIOR = (f"Bartholomew Featherstonehaugh {each}" for each in ("Sr", "Jr"))
NAMES = [SENIOR, JUNIOR, "Northeasterly", "Northeastern", "W" * 40, "W" * 39, "Lou"]
SCREENS = [(320, 568), (360, 640), (844, 340), (1280, 720)]
PAPER = (601, 864)  # A4 wide and Letter high, between margins of an inch


def check(page, what, names=NAMES):
    found = {}
    for media, (wide, high) in [("print", PAPER), *(("screen", size) for size in SCREENS)]:
        page.emulate_media(media=media)
        page.set_viewport_size({"width": wide, "height": high})
        found[f"{what}, {media} {wide}"] = faults(page, names)
    assert {where: each for where, each in found.items() if each} == {}


def show(sk, page, command):
    sk(f"{command} -o page.html")
    page.goto("about:blank")
    page.set_content(Path("page.html").read_text("utf-8"))


def play(sk, names, scores, *file):
    sk("round", *file, "--", *(f"{name}={n}" for name, n in zip(names, scores, strict=False)))


def scrolls(page):
    wider = "all => all.some(each => each.scrollWidth > each.clientWidth)"
    return page.locator(".scroll").evaluate_all(wider)


CUT = "width: 2em; overflow: hidden; text-overflow: ellipsis; white-space: nowrap"
STUCK = "<td style='position: sticky; left: 0; min-width: 90px'></td>"
SHADED = "background: linear-gradient(red, blue) local"
FAULTY = [
    (f"<p style='{CUT}'>-10500</p>", "-10500 is cut off by its p"),
    (f"<div style='{CUT}'><p>-10500</p></div>", "-10500 is cut off by its div"),
    ("<p style='height: 4px; overflow: hidden'>-105</p>", "-105 is cut off by its p"),
    ("<p style='margin-left: 1250px'>-105</p>", "-105 is cut off by the screen"),
    ("<p style='width: 1em; overflow: auto'>105</p>", "105 is cut off by an unmarked scroller"),
    (
        f"<div style='width: 100px; overflow: auto; {SHADED}'><table>{STUCK}<td>105</table>",
        "105 is cut off by a sticky column",
    ),
    (
        f"<p style='{CUT}'>{SENIOR}</p><p style='{CUT}'>{JUNIOR}</p>",
        f"{SENIOR} and {JUNIOR} look the same",
    ),
    (
        f"<b title='{SENIOR}'>Bart</b><b title='{JUNIOR}'>Bart</b>",
        f"{SENIOR} and {JUNIOR} look the same",
    ),
]


def test_the_check_finds_each_kind_of_fault(browser):
    browser.set_content("<p>Lou</p><p>-105</p>")
    assert faults(browser, NAMES) == []
    for body, fault in FAULTY:
        browser.set_content(f"<!doctype html>{body}")
        assert fault in faults(browser, NAMES)


@pytest.mark.parametrize("room", [4, 6, 8, 12, 20])
def test_short_names_fit_and_differ_and_only_those_that_must_are_cut(room):
    names = [*NAMES, "Anna Maria Thompson", "Anna Marta Thompson", "Anna M. T.", "Bart…"]
    short = short_names(names, room)
    assert len(set(short.values())) == len(names)
    assert max(map(width, short.values())) <= room
    assert [n for n in names if short[n] == n] == [n for n in names if width(n) <= room]
    assert (short[SENIOR][-2:], short[JUNIOR][-2:]) == ("Sr", "Jr")


def test_a_short_name_keeps_the_part_that_differs():
    names = ["Margaret Thompson", "Margaret Richardson", "Christopher Lee", "Christopher Law"]
    assert list(short_names(names, 8).values()) == [
        "Margaret T.",
        "Margaret R.",
        "C. Lee",
        "C. Law",
    ]
    assert [each[-2:] for each in short_names(NAMES[2:4], 6).values()] == ["ly", "rn"]


def test_the_pages_of_one_game(sk, serve, browser):
    sk("new mille --rule stakes=10-30", SENIOR, "W" * 40)
    play(sk, [SENIOR, "W" * 40], [1300, -105])
    show(sk, browser, "export")
    check(browser, "export for two")
    browser.set_viewport_size({"width": 320, "height": 568})
    assert not scrolls(browser)

    server = serve("--entry")
    browser.goto(server.url)
    check(browser, "board after a win")
    sk("new militaire", *NAMES)
    play(sk, NAMES, [120, -105, -1072, 5, 5, 5, 5])
    expect(browser.locator(".total")).to_have_count(7)
    check(browser, "board")
    browser.set_viewport_size({"width": 844, "height": 340})
    for total in browser.locator(".total").all():
        expect(total).to_be_in_viewport(ratio=1)

    browser.goto(server.entry_url)
    expect(browser.locator(".scores li")).to_have_count(7)
    check(browser, "totals")
    Phone(browser).press("Scores")
    expect(browser.locator(".sheet")).to_be_visible()
    check(browser, "Scores")

    for command in ("export", "export --blank", "stats --full"):
        show(sk, browser, command)
        check(browser, command)
    browser.set_viewport_size({"width": 320, "height": 568})
    assert not scrolls(browser)


def test_the_pages_of_a_night_with_twelve_tables(sk, serve, browser):
    firsts = ["Margaret", "Christopher", "Alexandria", "Wilhelmina", "Maximilian", "Montague"]
    lasts = ["Thompson", "Richardson", "Montgomery"]
    names = [*NAMES, *(f"{first} {last}" for first in firsts for last in lasts)][:24]
    sk("night", *(f"--in={name}" for name in names))
    tables = sk("tables mille --start --json --rule stakes=10-30", *names).json["tables"]
    for table in tables:
        winning = 1300 if table["number"] % 2 else 300
        play(sk, table["players"], [winning, -105], "-f", table["file"])
    server = serve("--tables", "--entry")

    browser.goto(server.url)
    check(browser, "all tables", names)
    sizes = "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"
    assert min(browser.locator(".name, td.who").evaluate_all(sizes)) >= 720 / 50
    browser.get_by_role("link", name="Table 1", exact=True).click()
    expect(browser.locator(".screen")).to_be_visible()
    check(browser, "a table", names)
    for what, url in [("lobby", server.entry_url), ("organiser", server.keys["organiser_url"])]:
        browser.goto(url)
        expect(browser.get_by_role("button", name=SENIOR, exact=True)).to_be_visible()
        check(browser, what, names)

    show(sk, browser, "night")
    check(browser, "results", names)
    browser.set_viewport_size({"width": 320, "height": 568})
    assert not scrolls(browser)


def test_a_league_on_paper_has_its_headings_where_they_repeat(sk, mille, browser):
    sk("round North=1300 South=5")
    show(sk, browser, f"stats {mille}")
    browser.emulate_media(media="print")
    head = browser.locator("thead")
    assert head.inner_text().split()[:3] == ["Mille", "Place", "Player"]
    # A browser repeats a table's head on each page only if both of these hold.
    expect(head).to_have_css("display", "table-header-group")
    expect(head).to_have_css("break-inside", "avoid")
    expect(browser.locator(".scroll")).to_have_css("overflow-x", "visible")


@pytest.mark.parametrize("name", ["league.html", "league.md", "league.csv"])
def test_a_league_with_no_games_is_written_and_says_so(sk, name):
    said = sk("stats -o", name).text
    assert "No games were found." in said
    assert name in said
    assert "No games were found." in Path(name).read_text("utf-8")
