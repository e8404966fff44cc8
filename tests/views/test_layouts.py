"""Every page on a TV, a phone and paper, with long names and a full table."""

import re
import shlex
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.examples import ROOT, ROUND
from tests.phones import fetch

LONG = ["Christopher", "Alexandria", "Margaret Thompson", "Grandmother", "W" * 40, "דנה", "Lou"]
TVS = [{"width": 1280, "height": 720}, {"width": 1920, "height": 1080}]
PHONE = {"width": 390, "height": 664}

# The words that are broken over two lines.
BROKEN = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
  while (walker.nextNode()) for (const word of walker.currentNode.data.matchAll(/[a-z]{2,}/gi)) {
    const range = new Range();
    range.setStart(walker.currentNode, word.index);
    range.setEnd(walker.currentNode, word.index + word[0].length);
    const tops = new Set([...range.getClientRects()].map((box) => box.top));
    if (tops.size > 1 && !word[0].startsWith("WW")) broken.push(word[0]);
  }
  return broken;
}"""
# The parts that are off the first screen, or cut short.
HIDDEN = """(parts) => parts.filter((part) => {
  const box = part.getBoundingClientRect();
  const outer = (part.closest("li") || part).getBoundingClientRect();
  const isTall = part.matches("div") && part.scrollHeight > part.clientHeight + 1;
  const isCut = isTall || part.scrollWidth > part.clientWidth;
  const spills = box.bottom > outer.bottom + 2 || box.top < outer.top - 2;
  const isOff = box.bottom > innerHeight || box.right > innerWidth;
  return spills || isOff || isCut && !part.textContent.startsWith("WWW");
}).map((part) => part.textContent)"""


def least_size(page, parts):
    sizes = "parts => parts.map(part => parseFloat(getComputedStyle(part).fontSize))"
    return min(page.locator(parts).evaluate_all(sizes))


def check_tv(page, parts, totals):
    for size in TVS:
        page.set_viewport_size(size)
        page.reload()
        assert page.locator(".total").count() == totals
        assert page.locator(parts).evaluate_all(HIDDEN) == []
        assert least_size(page, ".total") >= size["height"] / 18
        assert page.evaluate(BROKEN) == []


def points(sk, names, *scores, file=()):
    sk("round", *file, "--", *(f"{name}={n}" for name, n in zip(names, scores, strict=False)))


def page_of(sk, browser, command, size=PHONE):
    sk(f"{command} -o page.html")
    browser.set_viewport_size(size)
    browser.set_content(Path("page.html").read_text("utf-8"))
    return browser


def fonts_drawn(page, selector):
    """The fonts that Chromium really drew the first such element in."""
    tools = page.context.new_cdp_session(page)
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    tools.send("CSS.enable")
    node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
    return tools.send("CSS.getPlatformFontsForNode", node)["fonts"]


@pytest.mark.parametrize("family", ["system-ui", "sans-serif", "serif", "monospace", "Arial"])
def test_the_browser_has_only_the_one_wide_font(browser, family):
    browser.set_content(f'<p style="font-family: {family}">North</p>')
    assert [font["familyName"] for font in fonts_drawn(browser, "p")] == ["DejaVu Sans"]


def test_suits_are_drawn_in_the_text_font_named_for_them(sk, militaire, browser):
    sk("round", "North: 456S", "--stalled")
    page = page_of(sk, browser, "export")
    faces = "document.fonts.ready.then((all) => [...all].map((each) => [each.family, each.status]))"
    assert page.evaluate(faces) == [["Suits", "loaded"]]


@pytest.mark.parametrize("count", [2, 4, 5, 7])
def test_a_tv_shows_every_player_on_its_first_screen(sk, serve, browser, count):
    names = LONG[:count]
    for score in (500, 100):
        sk("new militaire", *names)
        points(sk, names, score, -72, -1072, 5, 5, 5, 5)
    sk(f"leave {names[-1]}" if count > 2 else "standings")
    sk("join Zoë" if count > 2 else "standings")
    browser.goto(serve().url)
    expect(browser.locator(".tally")).to_contain_text("Games won")
    check_tv(browser, ".screen .fit, mark", count)
    assert browser.locator(".last").first.inner_text() == "+100 last round"
    assert (f"{names[-1]} " in browser.locator(".away").inner_text()) == (count > 2)


def test_a_tv_shows_the_payment_and_the_tally_after_a_win(sk, serve, browser):
    names = ["Margaret Thompson", "Bartholomew Featherstonehaugh"]
    sk("new mille --rule stakes=0.25-0.75", *names)
    sk("round", "--mark=Mar=2 naturals", "--mark=Bar=chapeau", "Mar=1300", "Bar=-35")
    browser.goto(serve().url)
    expect(browser.locator(".tally")).to_contain_text("To settle the night")
    check_tv(browser, ".screen .fit, .afterword p", 2)
    browser.set_viewport_size(TVS[0])
    assert least_size(browser, ".paid") >= 40
    assert "(2 naturals)" in browser.locator(".round").inner_text()


@pytest.mark.parametrize(("game", "size"), [("militaire", 7), ("militaire", 4), ("mille", 2)])
def test_six_tables_fit_a_tv(sk, serve, browser, game, size):
    names = [*LONG, *(f"Member {n}x" for n in range(35))][: 6 * size]
    rules = ["--rule=stakes=1-3"] if game == "mille" else []
    for table in sk(f"tables {game} --start --json --size {size}", *rules, *names).json["tables"]:
        scores = [1300 if rules else 120, -72, 5, 5, 5, 5, 5]
        points(sk, table["players"], *scores, file=["-f", table["file"]])
    browser.goto(serve("--tables").url)
    check_tv(browser, ".table .total, .table .facts, .table h2, div.fit, .league tr", len(names))


def test_the_boards_use_nothing_that_chromium_68_lacks(mille, serve):
    too_new = (
        r"\d(cq|dv|sv)[whi]|[ :(](min|max|clamp)\(|[ ;{]gap:|inset:|:(is|where|has)\("
        r"|-(block|inline)(-\w+)?:|\?\.\w|\?\?|replaceChildren|replaceAll|\.at\(|\.flat"
    )
    for options in ([], ["--tables", "--port", 0]):
        assert re.findall(too_new, fetch(serve(*options).url).text) == []
    for script in ("board.js", "http.js", "patch.js"):
        text = (ROOT / "scorekeep/web/pages/static" / script).read_text("utf-8")
        assert re.findall(too_new, text) == []
        assert set(re.findall(r'(?m)^import .* "./(.*)";', text)) <= {"http.js", "patch.js"}
    assert re.search(too_new, (ROOT / "scorekeep/web/pages/static/entry.css").read_text("utf-8"))


def test_undo_leaves_the_score_sheet_under_the_thumb(sk, serve, browser):
    sk("new mille North South --rule stakes=1-3 --rule target=1000")
    for round_ in ("round North=100 South=5", "round North=550 South=5", ROUND):
        sk(round_)
    browser.set_viewport_size(PHONE)
    browser.goto(serve().url)
    expect(browser.locator(".tally")).to_contain_text("Games won")
    browser.evaluate("document.querySelector('.pair').scrollIntoView()")
    top = browser.locator(".sheet").bounding_box()["y"]
    for rounds in (2, 1, 0):
        sk("undo")
        expect(browser.locator(".sheet tbody tr")).to_have_count(rounds)
        expect(browser.locator(".tally")).to_be_empty()
        assert browser.locator(".sheet").bounding_box()["y"] == pytest.approx(top, abs=2)


@pytest.fixture
def crowded(sk):
    sk("new militaire", *LONG)
    points(sk, LONG, *[15] * 7)
    for old, new in (("Lou", "Red"), ("Red", "Blue")):
        sk("leave", old)
        sk("join", new)
        sk("round", f"{new}: 4567S 999")


def test_a_score_sheet_on_a_phone_keeps_its_labels(sk, crowded, browser):
    page = page_of(sk, browser, "export")
    page.evaluate("document.querySelector('.scroll').scrollLeft = 9999")
    assert page.evaluate(
        "[document.querySelector('.scroll').scrollLeft > 0, document.documentElement.scrollWidth]"
    ) == [True, 390]
    boxes = [each.bounding_box() for each in page.locator(".sheet th[scope=row]").all()]
    assert {(box["x"], round(box["height"] / 28)) for box in boxes} == {(16, 1)}
    assert page.locator("thead th", has_text="(away)").all_inner_texts() == [
        "Lou (away)",
        "Red (away)",
    ]
    assert page.evaluate(BROKEN) == []


def test_every_line_of_the_chart_has_its_own_look_and_name(sk, crowded, browser):
    page = page_of(sk, browser, "export")
    looks = "lines => lines.map(getComputedStyle).map(s => s.stroke + s.strokeDasharray)"
    assert len(set(page.locator("polyline").evaluate_all(looks))) == 9
    tops = sorted(float(each.get_attribute("y")) for each in page.locator(".label").all())
    assert (len(tops), min(b - a for a, b in pairwise(tops)) > 13) == (9, True)


def test_the_league_page_shows_the_money_and_says_what_is_left_out(sk, home, browser):
    for loser in LONG[1:]:
        sk("new mille --rule stakes=10-30 Christopher", loser)
        points(sk, ["Christopher", loser], 1300, 5)
    (home / "broken.toml").write_text("game = ")
    sk("stats --full -o league.html", status=2)
    browser.set_viewport_size(PHONE)
    browser.set_content(Path("league.html").read_text("utf-8"))
    money = browser.get_by_text("+1140").bounding_box()
    assert money["x"] + money["width"] <= 390 - 16
    name = browser.locator("td.who").first.bounding_box()
    browser.evaluate("document.querySelector('.scroll').scrollLeft = 9999")
    assert browser.locator("td.who").first.bounding_box()["x"] == pytest.approx(name["x"], abs=1)
    text = browser.inner_text("body")
    assert all(words in text for words in ("1 game cannot be read", "Average:"))
    heard = browser.locator("body").aria_snapshot()
    assert all(words in heard for words in ("Net stakes +1140", "against"))
    heading = "cell => parseFloat(getComputedStyle(cell, '::before').fontSize)"
    assert browser.get_by_text("+1140").evaluate(heading) >= 12
    assert browser.evaluate(BROKEN) == []
    for name in ("league.md", "league.csv"):
        sk("stats --full -o", name, status=2)
        assert all(words in Path(name).read_text("utf-8") for words in ("Streak", "left out"))


def test_a_name_from_right_to_left_stays_before_its_figure_and_no_page_says_type(sk, browser):
    sk("new mille South 'מרים כהן' --rule stakes=1-3 --rule target=100")
    sk("round", "מרים: KKKK 777 QQQ 55555", "South=5")
    page = page_of(sk, browser, "export", TVS[0])
    ends = """line => [line.querySelector("bdi"), line.lastChild].map(node => {
      const range = new Range();
      range.selectNode(node);
      return range.getBoundingClientRect().left;
    })"""
    name, figure = page.locator(".paid").evaluate(ends)
    assert name < figure
    assert ("plain queens" in page.content(), "type QS" in page.content()) == (True, False)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(
    "game",
    [
        f"militaire {shlex.join(LONG)} --rule ace=both --rule last_discard=optional",
        "militaire Mohammed EMMANUEL Wolfgang Ann Bo Cy Di",
        "mille 'Margaret Thompson' Grandmother --rule stakes=1-3 --rule value.7=7",
    ],
)
def test_a_blank_sheet_is_one_page(sk, browser, paper, game):
    sk(f"new {game}")
    page = page_of(sk, browser, "export --blank", {"width": 601, "height": 864})
    page.emulate_media(media="print")
    assert page.locator("thead th").evaluate_all(HIDDEN) == page.evaluate(BROKEN) == []
    margin = dict.fromkeys(["top", "right", "bottom", "left"], "1in")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper, margin=margin))) == 1


def test_the_entry_page_breaks_no_name_and_needs_no_sideways_scrolling(sk, crowded, serve, phone):
    for options in (["--entry"], ["--entry", "--tables", "--port", 0]):
        small = phone(serve(*options).entry_url)
        small.sees("Margaret Thompson")
        assert small.page.evaluate(BROKEN) == []
        assert small.page.evaluate("document.documentElement.scrollWidth") == 360
