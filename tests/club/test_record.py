"""The file that holds the nights."""

import os
import signal
from itertools import count

import pytest

from scorekeep.cli.main import run
from scorekeep.club.keeper import Club


@pytest.fixture
def record(sk, home):
    sk("tables mille North East South --start --rule value.7=7")
    return home / "nights.toml"


def test_it_is_never_taken_for_a_game(sk, record):
    assert len(sk("games --json").json["games"]) == 1
    assert sk("stats --json").json["problems"] == []
    assert sk("standings --json --file", record, status=2).codes == ["not-a-game"]
    sk("delete", record, status=2)


@pytest.mark.parametrize("old", ["North", "East", "South"])
def test_a_renaming_covers_it_and_comments_stay(sk, record, old):
    record.write_text(record.read_text().replace("[[draws]]", "# a wet evening\n[[draws]]"))
    sk(f"night --out {old}")
    assert sk(f"rename {old} Zoë --all --json").json["records"] == [str(record)]
    sk("tables --undo")
    text = record.read_text("utf-8")
    assert (old in text, text.count("Zoë"), "# a wet evening" in text) == (False, 3, True)


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("format = 1", "format = 2", "newer-format"),
        ("arrived", "arived", "unknown-key"),
        ("number = 1", "number = 0", "bad-value"),
        ("number = 1, ", "", "missing-key"),
        ('"repeats"', '"luck"', "bad-value"),
        ('"mille"', '"snap"', "unknown-game"),
        ("[[draws]]", "[[draws]", "bad-toml"),
    ],
)
def test_a_broken_one_is_reported_and_games_go_on(sk, record, home, old, new, code):
    record.write_text(record.read_text().replace(old, new))
    for command in ("night", "night --in West", "tables mille A B --start"):
        assert sk(f"{command} --json", status=2).codes == [code]
    night = Club().look()
    assert (night.id, len(night.tables), str(home) in night.problem) == ("", 1, False)
    assert night.problem
    sk("end")
    sk("undo")
    sk("new mille North East")


def is_killed_at(step, command):
    """Run the command in a process that is killed just before that one of its writes."""
    if child := os.fork():
        return os.WIFSIGNALED(os.waitpid(child, 0)[1])
    steps = count()

    def dying(write):
        def call(*arguments, **options):
            if next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)
            return write(*arguments, **options)

        return call

    try:
        for name in ("replace", "fsync", "unlink", "mkdir", "rmdir"):
            setattr(os, name, dying(getattr(os, name)))
        run(command.split())
    finally:
        os._exit(0)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("first", ["games", "night"])
@pytest.mark.parametrize("undoing", [False, True])
def test_a_killed_draw_is_whole_or_not_at_all(sk, home, monkeypatch, undoing, first):
    start, outcomes = "tables mille A B C D E F --start", set()
    for step in count():
        monkeypatch.setenv("SCOREKEEP_HOME", str(home / str(step)))
        if undoing:
            sk(start)
        was_killed = is_killed_at(step, "tables --undo" if undoing else start)
        answers = sk(first, "--json").json
        answers = sk("games --json").json | sk("night --json").json | answers
        tables = [table for draw in answers["draws"] for table in draw["tables"]]
        assert {each["file"] for each in tables} == {each["file"] for each in answers["games"]}
        assert len(answers["present"]) == (6 if tables or undoing else 0)
        outcomes.add(len(tables))
        if not tables:
            sk(start)
        if not was_killed:
            break
    assert outcomes == {0, 3}
