"""The file that holds the nights."""

import pytest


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
    sk("night --in Zoë")
    present = {"North", "East", "South", "Zoë"} - {old}
    assert set(sk("night --json").json["present"]) == present
    assert "# a wet evening" in record.read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("format = 2", "format = 3", "newer-format"),
        ("arrived", "arived", "unknown-key"),
        ("number = 1", "number = 0", "bad-value"),
        ("number = 1, ", "", "missing-key"),
        ('"repeats"', '"luck"', "bad-value"),
        ('"mille"', '"snap"', "unknown-game"),
        ("[[draws]]", "[[draws]", "bad-toml"),
    ],
)
def test_a_broken_one_is_reported_and_games_go_on(sk, club, record, home, old, new, code):
    record.write_text(record.read_text().replace(old, new))
    for command in ("night", "night --in West", "tables mille A B --start"):
        assert sk(f"{command} --json", status=2).codes == [code]
    night = club.look()
    assert (night.id, len(night.tables), str(home) in night.problem) == ("", 1, False)
    assert night.problem
    sk("end")
    sk("undo")
    sk("new mille North East")
