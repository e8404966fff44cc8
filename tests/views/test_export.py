import csv
import io
import json
import os
import re
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.examples import SAMPLES

SCRIPT = "<img src=x onerror=document.title=1337>"


@pytest.fixture
def awkward(sk, ledger):
    sk("new militaire =1+1 '<b>x</b>' 'a|b' '*[x](y)*' '1. `z`'", SCRIPT)
    sk(
        "round = : 4567S, 999 --adjust a=-35 --note",
        "@SUM(1)|\n<script>document.title=1337</script> &amp;",
    )
    return sk("standings --json").json["players"]


def test_csv_holds_no_formula_and_scores_stay_numbers(sk, awkward):
    header, round_, total = csv.reader(io.StringIO(sk("export --format csv").out))
    assert header[:4] == ["Round", "'=1+1", "<b>x</b>", "a|b"]
    assert round_[:4] == ["1", "85", "0", "-35"]
    assert total[:4] == ["Total", "85", "0", "-35"]
    assert round_[-1].startswith("'@SUM")


def test_markdown_renders_names_and_notes_as_text(sk, awkward):
    tokens = MarkdownIt("commonmark").enable("table").parse(sk("export --format markdown").out)
    inline = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inline for child in children} == {
        "text",
        "strong_open",
        "strong_close",
    }
    cells = ["".join(child.content for child in children) for children in inline]
    assert cells[2:10] == ["Round", *awkward, "Note"]
    assert cells[17] == "@SUM(1)| <script>document.title=1337</script> &amp;"


def test_json_is_the_standings(sk, awkward):
    assert json.loads(sk("export --format json").out)["totals"]["a|b"] == -35


def test_the_page_loads_nothing_and_holds_the_whole_game(sk):
    page = sk("export --format html", SAMPLES / "mille-finished.toml").out
    assert not re.search(r'https?:|src=|url\(|<script|<link|href="(?!#)', page)
    for part in (
        "North wins with 1340",
        "South pays North 31",
        "<polyline",
        "natural finish",
        "Q♠",
    ):
        assert part in page


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.CSV", "\ufeffRound"), ("a.json", "{"), ("a.md", "# Mille"), ("a.html", "<!doctype")],
)
def test_the_ending_picks_the_format(sk, mille, name, start):
    assert name in sk("export -o", name).out
    assert "Replaced" in sk("export -o", name).out
    assert Path(name).read_text("utf-8").startswith(start)


@pytest.mark.parametrize(
    "arguments", ["", "-o a.txt", "--format pdf", "-o . --format csv", "-o no/a.csv"]
)
def test_an_export_that_cannot_be_made(sk, mille, arguments):
    sk(f"export {arguments}", status=2)
    assert os.listdir() == ["game.toml"]


@pytest.mark.parametrize("name", ["5 mai", "5. Mai 2020", "5 de mayo", "5-okt", "5月5日"])
def test_a_name_like_a_date_in_another_language_stays_text_in_a_sheet(sk, name):
    sk("new mille", name, "Player 5")
    assert sk("export --format csv").out.splitlines()[0] == f"Round,'{name},Player 5,Note"


def test_an_export_never_overwrites_a_ledger(sk, mille):
    shutil.copy(mille, "disguised.csv")
    for target in ("game.toml", "disguised.csv"):
        assert "never overwrites a ledger" in sk("export --format csv -o", target, status=2).text
    assert Path("disguised.csv").read_bytes() == mille.read_bytes()


def test_a_browser_shows_the_totals_and_runs_no_script_from_a_name(sk, awkward, browser):
    page = Path("page.html")
    sk("export -o", page)
    # Without its security policy, so that it is the escaping that is tested.
    unguarded = re.sub("<meta http-equiv.*", "", page.read_text("utf-8"))
    browser.set_content(unguarded)
    assert browser.locator("#totals td").all_inner_texts() == ["85", "0", "-35", "0", "0", "0"]
    assert browser.title().startswith("Militaire to 500")

    browser.set_content(unguarded.replace("</main>", SCRIPT))  # the name would run, unescaped
    assert browser.title() == "1337"


@pytest.mark.parametrize("options", ["", "--format html", "--format csv"])
def test_a_blank_sheet_has_the_names_and_the_values_but_no_scores(sk, options):
    sk("new mille North South --rule value.QS=75")
    sk("round North=435 South=0")
    sheet = sk(f"export --blank {options}").text
    assert all(words in sheet for words in ("North", "South", "Total", "Q♠ = 75", "J♦ = 50"))
    assert "435" not in sheet


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("mille --rule stakes=1-3 --rule naturals=2", ["Q♠ = 100", "pays 3", "2 natural cards"]),
        ("militaire --rule ace=both --rule bonus.run7=150", ["run of 7 = 150", "low or high"]),
    ],
)
def test_the_crib_fits_one_screen(sk, game, words):
    crib = sk(f"rules {game} --short")
    lines = crib.out.splitlines()
    assert (len(lines) < 24, max(map(len, lines)) <= 80) == (True, True)
    assert all(each in crib.text for each in words)
