"""The lines that say which game a ledger is, as people and other programs treat them."""

import re
import shutil
import tomllib

import pytest
import tomli_w
import tomlkit

from tests.examples import ROUND, TYPED, totals, without_identity, write_game


def identity(path):
    return tomllib.loads(path.read_text("utf-8"))["identity"]


def inline(text):
    keys = tomllib.loads(text)["identity"]
    table = ", ".join(f'{key} = "{value}"' for key, value in keys.items())
    return re.sub(r"(?m)(^identity\..*\n)+", f"identity = {{ {table} }}\n", text)


def as_last_table(text):
    table = tomli_w.dumps({"identity": tomllib.loads(text)["identity"]})
    return re.sub(r"(?m)^identity\..*\n", "", text) + "\n" + table


REFORMATTED = {
    "tomli_w": lambda text: tomli_w.dumps(tomllib.loads(text)),
    "tomlkit": lambda text: tomlkit.dumps(tomllib.loads(text), sort_keys=True),
    "inline": inline,
    "last table": as_last_table,
    "single quotes": lambda text: re.sub(r'(identity\.\w+) = "(.*)"', r"\1='\2'", text),
    "one line only": lambda text: text.replace("identity.meaning =", "identity.meaning   ="),
    "indented": lambda text: text.replace("identity.", "  identity."),
    "quoted keys": lambda text: re.sub(r"identity\.(\w+)", r'"identity"."\1"', text),
    "a comment": lambda text: re.sub(r"(identity\.id.*)", r"\1  # what is this?", text),
    "no heading": lambda text: re.sub(r"# scorekeep.*\n", "", text),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "no format": lambda text: text.replace("format = 4\n", ""),
    "windows": lambda text: text.replace("\n", "\r\n"),
}


@pytest.fixture
def game(sk, home):
    home.mkdir()
    sk("new mille North South -f", home / "game.toml")
    sk(ROUND)
    return home / "game.toml"


def test_every_change_and_undo_is_a_new_version_of_the_same_game(sk, game):
    seen = [identity(game)]
    for command in ("round North=5 South=0", "undo", "redo", "rename North West", "end"):
        sk(command)
        now = identity(game)
        assert now["id"] == seen[0]["id"]
        assert {each["version"] for each in seen} < set(now["ancestors"].split())
        seen.append(now)
    assert len({each["version"] for each in seen}) == 6
    assert seen[2]["meaning"] == seen[0]["meaning"] != seen[1]["meaning"]


@pytest.mark.parametrize("how", REFORMATTED)
def test_a_reformatted_ledger_is_the_same_version_and_plays_on(sk, game, how):
    before = identity(game)
    shutil.copy(game, game.with_name("copy.toml"))
    game.write_bytes(REFORMATTED[how](game.read_text("utf-8")).encode())
    assert sk("round North=5 South=10 --json").json["warnings"] == []
    after = identity(game)
    assert (after["id"], after["ancestors"].split()[-1]) == (before["id"], before["version"])
    assert game.read_text("utf-8").count("tells this game's copies apart") == 1
    stats = sk("stats --json").json
    assert (stats["ledgers"], stats["players"]["North"]["rounds"]) == (1, 2)
    sk("undo")
    assert (totals(sk), identity(game)["id"]) == ([400, -35], before["id"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (r"identity\.id.*\n", ""),
        (r"identity\.version.*\n", ""),
        (r"identity\.meaning.*\n", ""),
        (r"identity\.id.*", 'identity.id = "../../game"'),
        (r"identity\.id.*", 'identity.id = "one two"'),
        (r"identity\.id.*", "identity.id = 7"),
        (r"identity\.version.*", 'identity.version = ""'),
        (r"identity\.ancestors", "identity.ancestor"),
        (r"identity\.ancestors.*", 'identity.ancestors = "a, b"'),
        (r"identity\.ancestors.*", 'identity.ancestors = ["a"]'),
    ],
)
def test_damaged_lines_are_named_and_deleting_them_mends_the_ledger(sk, game, old, new):
    game.write_text(re.sub(old, new, game.read_text("utf-8")), "utf-8")
    for command in ("standings", "round North=5 South=0", "stats"):
        assert "say which game this is are damaged" in sk(command, status=2).text
    game.write_text(re.sub(r"identity\..*\n", "", game.read_text("utf-8")), "utf-8")
    sk("round North=5 South=0")
    assert (totals(sk), sk("stats --json").json["ledgers"]) == ([405, -35], 1)


@pytest.mark.parametrize(
    "own",
    [
        '\n[extra]\nidentity.id = "abc"\nidentity.card = "123"\n',
        '\n[extra]\nstory = """\nidentity.id = "abc"\nformat = 1\n"""\n',
    ],
)
def test_the_owners_lines_that_look_like_ours_are_kept(sk, ledger, own):
    ledger.write_text(TYPED + own, "utf-8")
    sk(ROUND)
    sk("edit 1 --note quick")
    assert own in ledger.read_text("utf-8")


def test_a_typed_ledger_gains_only_its_format_and_identity(sk, ledger):
    ledger.write_text(TYPED, "utf-8")
    sk(ROUND)
    sk("undo")
    assert without_identity(ledger) == TYPED.replace("game =", "format = 4\ngame =")


@pytest.mark.parametrize("name", ["friday.toml", "2026/friday.toml"])
def test_a_ledger_keeps_its_undo_when_it_is_renamed_or_moved(sk, game, home, name):
    sk("round North=5 South=0")
    sk("undo")
    (home / name).parent.mkdir(exist_ok=True)
    game.rename(home / name)
    assert sk("redo --json").json["file"] == str(home / name)
    sk("undo")
    sk("undo")
    assert (totals(sk), list(home.rglob("*.toml"))) == ([0, 0], [home / name])


def test_a_ledger_keeps_its_undo_when_it_is_moved_out_of_the_games_folder(sk, game):
    game.rename("away.toml")
    assert sk("undo --json -f away.toml").json["rounds"] == []


def test_reading_never_rewrites_a_file(sk, game, home):
    def files():
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in home.glob("*.toml")}

    shutil.copy(game, home / "older.toml")
    game.write_text(game.read_text("utf-8") + "\n[[rounds]]\nscores = { North = 5, South = 0 }\n")
    (home / "typed.toml").write_text(TYPED, "utf-8")
    (home / "blank.toml").write_text('game = "mille"\nplayers = ["East", "West"]\n')
    before = files()
    for is_new_here in (False, True):
        if is_new_here:
            shutil.rmtree(home / ".scorekeep")
        for command in ("use typed", "standings", "show 1", "export --format csv", "use game"):
            sk(command)
        for command in ("games", "stats", "paid", "night", f"verify {home}", "send -o games.zip"):
            sk(command)
        assert files() == before


def test_a_key_that_had_no_meaning_gets_none_by_deleting_and_undoing(sk, home):
    home.mkdir()
    text = TYPED.replace('weather = "snow"', "ended = true")
    (home / "old.toml").write_text(text, "utf-8")
    sk("delete old")
    sk("undo -f", home / "old.toml")
    assert (home / "old.toml").read_text("utf-8") == text


def test_a_round_of_noughts_does_not_make_a_typed_ledger_look_like_another(sk, home):
    home.mkdir()
    write_game(home / "one", None, {"North": 0, "South": 0})
    write_game(home / "other", None, {"North": 400, "South": -35})
    assert sk("stats --json").json["warnings"] == []
