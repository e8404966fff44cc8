"""Every example in the manual is run, and must print what the manual shows."""

import contextlib
import doctest
import io
import re
import shlex
import shutil
from pathlib import Path

import pytest

from scorekeep.cli.main import COMMANDS, run
from scorekeep.games import GAMES
from tests.examples import ROOT, ROUND, SAMPLES

PAGES = {
    path.relative_to(ROOT).as_posix().removeprefix("docs/"): path
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGES[page].read_text("utf-8"))


def output_of(command):
    out = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n")
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(out):
        run(shlex.split(command)[1:])
    return out.buffer.getvalue().decode().replace("\\", "/")


@pytest.fixture(autouse=True)
def like_a_clone(monkeypatch):
    shutil.copytree(SAMPLES, "sample_games")
    monkeypatch.setenv("SCOREKEEP_HOME", "games")
    monkeypatch.setenv("COLUMNS", "80")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_console_examples(page):
    for example in "".join(blocks(page, "console")).removeprefix("$ ").split("\n$ "):
        command, _, shown = example.partition("\n")
        assert output_of(command).strip() == shown.strip(), command


def test_the_round_at_the_top_of_the_readme(sk, mille):
    (shown,) = blocks("README.md", "text")
    answers = re.findall(r"(?m)^\w+'s \w+: ?(.*\n)", shown)
    assert shown in sk("play", stdin="".join(answers)).out


def test_the_round_in_the_keyboard_guide(sk, mille):
    _, shown, dispute = blocks("keyboard.md", "text")
    answers = re.findall(r"(?m)^\w+'s \w+: ?(.*\n)", shown + dispute)
    printed = sk("play", stdin="".join(answers)).out
    assert (shown in printed, dispute in printed) == (True, True)


def test_python_examples():
    result = doctest.testfile(str(PAGES["api.md"]), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 10) == (0, True)


def test_the_example_ledgers_are_what_the_program_writes(sk):
    sk("new mille North South --date 2026-12-25T20:15 -f game.toml")
    sk(ROUND, "--note", "first hand of the evening")
    first, second, payments, nights = blocks("reference/ledger.md", "toml")
    by_chance = r'(?<=:00\.)\d+|(?<=")[0-9a-f]{12,16}(?=")'
    written = Path("game.toml").read_text("utf-8")
    assert re.sub(by_chance, "", written) == re.sub(by_chance, "", first)
    Path("typed.toml").write_text(second, "utf-8")
    answer = sk("verify --json typed.toml").json
    assert (answer["totals"], answer["winner"]) == ({"North": 10, "South": 50, "West": 80}, "West")
    Path("games/payments.toml").write_text(payments, "utf-8")
    assert sk("paid --json").json["owed"] == [{"payer": "North", "payee": "South", "amount": 4.5}]
    Path("games/nights.toml").write_text(nights, "utf-8")
    assert sk("night --on 2026-12-25 --json").json["draws"][0]["sitting_out"] == ["East"]


def test_the_examples_in_the_help_work(sk):
    """In an order in which each has the game that it needs."""
    examples = {
        name: re.findall(r"(?m)^ +scorekeep (.*)", sk(name, "--help").out) for name in COMMANDS
    }
    sk("new militaire North East South")
    sk(examples["round"].pop(0))
    first = "edit swap join leave seats undo redo show export new round end use remove rename"
    shutil.copy(sk("standings --json").json["file"], "games/friday-2.toml")  # for keep
    examples["serve"] = []  # it runs until it is stopped
    for name in dict.fromkeys([*first.split(), *COMMANDS]):
        for example in examples[name]:
            sk(example.replace("South West", "South Zoë").replace("West South", "Zoë Red"))


def test_every_house_rule_is_in_the_manual():
    page = PAGES["house-rules.md"].read_text("utf-8")
    assert [
        key for game in GAMES.values() for key in game.rulebook.options if f"`{key}`" not in page
    ] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", PAGES[page].read_text("utf-8"))
    for file, heading in links:
        target = PAGES[page].parent / file if file else PAGES[page]
        assert target.exists(), file
        assert not heading or heading in headings_of(target), f"{file}#{heading}"


def headings_of(path):
    titles = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
