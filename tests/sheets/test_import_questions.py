"""On a terminal, an unclear sheet is asked about."""

import shlex
from pathlib import Path

import pytest

from scorekeep.cli.play.prompt import PlainPrompt
from tests.sheets.test_import import imported
from tests.sheets.test_import_unclear import RISING, TOTALS, long_sheet


@pytest.fixture
def answering(monkeypatch):
    def answer(*answers):
        waiting = iter(answers)
        monkeypatch.setenv("TERM", "dumb")
        monkeypatch.setattr("scorekeep.cli.terminal.interactive", lambda: True)
        monkeypatch.setattr(PlainPrompt, "_read", lambda *_: next(waiting))

    return answer


@pytest.mark.parametrize(
    ("sheet", "answers", "totals"),
    [
        (RISING, ["2"], {"North": 150, "South": 140}),
        (RISING, ["7", "1"], {"North": 385, "South": 310}),
        (long_sheet("Hand _ Score Total"), ["4", "hand", "9", "2,3", "2", "3"], TOTALS),
        ("A,B,Out\n60,,A\n5,100,B\n", ["1", "1-2", "1"], {"A": 65, "B": 100}),
    ],
)
def test_the_answers_read_the_sheet_and_so_does_the_command(sk, answering, sheet, answers, totals):
    answering(*answers, "y")
    out = imported(sk, sheet, "--date=2026-01-02", game="militaire").out
    assert sk("standings --json").json["totals"] == totals
    (command,) = [line for line in out.splitlines() if line.startswith("  scorekeep import")]
    again = sk("import", *shlex.split(command)[2:], "--json").json
    assert (again["totals"], again["date"]) == (totals, "2026-01-02")


@pytest.mark.parametrize("answers", [["quit"], ["2", "n"]])
def test_nothing_is_saved_without_a_yes(sk, answering, home, answers):
    answering(*answers)
    assert "Nothing was saved" in imported(sk, RISING).text
    assert not list(Path(home).glob("*.toml"))
