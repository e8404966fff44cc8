import json
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeep.storage.text import decode
from tests.examples import PROGRAM, ROUND, SAMPLES, TYPED, without_identity

CLEAN = """\
game = "mille"
date = 2026-12-25
players = ["Zoë", "South"]

[rules]
value.7 = 7

[[rounds]]
dealer = "South"
misdeal = true
[rounds.cards]
"Zoë" = "777, KKK"
South = "333 / QS"

[[rounds]]
[rounds.scores]
"Zoë" = 10
South = -20
"""
INLINE = """\
game = "mille"
date = 2026-12-25
players = ["Zoë", "South"]
rules = { "value.7" = 7 }
rounds = [
  { dealer = "South", misdeal = true, cards = { "Zoë" = "777, KKK", South = "333 / QS" } },
  { scores = { "Zoë" = 10, South = -20 } },
]
"""
SAVED_AS = {
    "clean": CLEAN.encode(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "decomposed once": CLEAN.replace('"Zoë" =', '"zoe\u0308" =').encode(),
    "capitals": CLEAN.replace("rounds", "Rounds")
    .replace("game", "GAME")
    .replace("cards", "Cards")
    .encode(),
    "stray spaces": CLEAN.replace('= "', '=   " ').replace('"Zoë"', '" Zoë "').encode(),
    "quoted values": CLEAN.replace("2026-12-25", '"2026-12-25"')
    .replace("-20", '"−20"')
    .replace("true", '"yes"')
    .replace("= 7", '= "7"')
    .encode(),
    "a time of day": CLEAN.replace("12-25", "12-25T20:30:00").encode(),
    "dotted keys": CLEAN.replace("[rounds.scores]\n", "scores.")
    .replace("South = -", "scores.South = -")
    .encode(),
    "inline tables": INLINE.encode(),
    "no final newline": CLEAN.rstrip().encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_reads_and_takes_every_change(sk, ledger, form):
    ledger.write_bytes(SAVED_AS[form])
    answer = sk("standings --json")
    assert answer.json["totals"] == {"Zoë": 102 + 10, "South": -85 - 20}
    assert (answer.json["date"], answer.json["next_dealer"]) == ("2026-12-25", "South")
    assert "read as Windows-1252" in answer.err if form == "Windows-1252" else answer.err == ""

    changes = [
        "round z=1 s=2",
        "edit 1 s: 444 / 3 --note é",
        "edit 2 z=30",
        "rename z 李",
        "remove 2",
    ]
    for change in changes:
        sk(change)
    assert sk("standings --json").json["totals"] == {"李": 102 + 1, "South": 10 + 2}
    assert 'note = "é"' in ledger.read_text("utf-8")
    for _ in changes:
        sk("undo")
    encoding = {"UTF-16": "utf-16", "Windows-1252": "cp1252"}.get(form, "utf-8-sig")
    typed = SAVED_AS[form].decode(encoding)
    newline = re.search(r"\r\n|\r|\n", typed)[0]
    assert without_identity(ledger).splitlines() == ["format = 4", *typed.splitlines()]
    assert set(re.findall(r"\r\n|\r|\n", ledger.read_bytes().decode())) == {newline}


def test_a_typed_ledger_needs_only_game_and_players(sk, ledger):
    ledger.write_text(TYPED, "utf-8")
    answer = sk("standings --json")
    assert answer.json["totals"] == {"North": 400, "South": -35}
    assert answer.json["rounds"][0]["dealer"] == "North"
    assert 'game.toml, line 4: The key "weather" is not known' in answer.err


@pytest.mark.parametrize(
    ("old", "new", "status", "words"),
    [
        ('♦ 3 3 4 6 8 8 10 K"\n', "\n", 2, "game.toml, line 9: This is not valid TOML"),
        (
            "[[rounds]]  # over in minutes\n[rounds.",
            "[[round]]\n[round.",
            2,
            'line 6: The table "round" is not known. Did you mean rounds?',
        ),
        ("[[rounds]]", "[rounds]", 2, "double brackets"),
        (
            "rounds.cards",
            "rounds.card",
            2,
            'round 1: The table "card" is not known. Did you mean cards?',
        ),
        ("# On the train", "format = 99", 2, 'line 1: Its format is "99"'),
        ("# On the train", "format = 0", 2, "is not a format"),
        ("# On the train", 'GAME = "mille"', 2, "twice"),
        ("# On the train", 'date = "01/02/2026"', 2, 'line 1: "01/02/2026" could be'),
        ("# On the train", 'first_dealer = "West"', 2, '"West" is not a player'),
        ("# On the train", "rules.stakes = 3", 2, 'stakes cannot be "3"'),
        ("# On the train", "rules.foo = {}", 2, '"foo" is not a house rule'),
        ("# over in minutes", "\nscores.North = 1.000", 2, '"1.000" is not a score'),
        ("# On the train", "rules.taget = 5", 2, "Did you mean target?"),
        ("# On the train", 'rules = {value.q = 5, "value.Q" = 6}', 2, "value.Q is there twice"),
        ('game = "Mille"', "", 2, "names no game"),
        ('"Mille"', '"Mile"', 2, 'line 2: "Mile" is not a game. Did you mean mille?'),
        ("game =", "game\u00a0=", 2, "no-break space"),
        ('"Mille"', "“Mille”", 2, "straight quotation marks"),
        ('["North", "South"]', '"North, South"', 2, "line 3: The value is"),
        ('"South"]', '"South", "West"]', 2, "for 2 players"),
        ('"South"]', '"So\\u001b[2Juth"]', 2, "control character"),
        (
            "south =",
            "sout =",
            2,
            'round 1, cards: "sout" is not a player here. Did you mean South?',
        ),
        ("south =", "NORTH =", 2, "North: This player is there twice"),
        ('"kkkk, 777, q♠ q q, 55555"', "400", 2, "North: The value is"),
        ("777", "7y7", 2, 'game.toml, round 1: North: "7y7" is not a card'),
        ("777", "778", 1, "game.toml, round 1: North: 7 7 8 is not a set"),
        ("# over in minutes", "\nstalled = 3", 2, "round 1, stalled: The value is"),
        (
            "# over in minutes",
            "\nscores.North = 1.5",
            2,
            'round 1, scores: North: "1.5" is not a score',
        ),
        ("# over in minutes", "\n[[rounds]]", 1, "round 1: North: No points were given"),
        ("# over in minutes", "\nnote = '" + "x" * 2001 + "'", 2, "2,000"),
        (
            "# over in minutes",
            "\nscores.North = " + "9" * 5000,
            2,
            "line 7: A number is far too long",
        ),
        (
            "# over in minutes",
            "\nscores.North = 0x" + "f" * 5000,
            2,
            "a huge number is not a score",
        ),
    ],
)
def test_a_fault_gives_its_place_and_the_file_is_left_alone(sk, ledger, old, new, status, words):
    assert old in TYPED
    ledger.write_text(TYPED.replace(old, new), "utf-8")
    for command in (
        "standings",
        ROUND,
        "show 1",
        "verify game.toml",
        "export --format csv",
        "rename n X",
    ):
        assert words in sk(command, status=status).text


def test_damaged_utf8_says_how_it_was_read(sk, ledger):
    ledger.write_bytes(CLEAN.encode() + b"# caf\xe9\n")
    assert "read as Windows-1252" in sk("standings").err
    ledger.write_bytes(TYPED.encode() + b"# caf\xe9\n")  # its suit symbols are garbled
    assert "read as Windows-1252" in sk("standings", status=2).err


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_needs_its_byte_order_mark(sk, ledger, encoding):
    ledger.write_bytes(CLEAN.encode(encoding))
    assert "with a byte-order mark. Save the file as UTF-8" in sk("standings", status=2).text


@given(st.text(st.sampled_from("€♠ëé“ ab=\n") | st.characters(codec="utf-8", min_codepoint=1)))
def test_valid_utf8_is_always_read_as_utf8(text):
    assert decode(f"#{text}".encode()) == (f"#{text}", "UTF-8")


@given(
    st.text(st.characters(codec="cp1252", min_codepoint=1)),
    st.sampled_from(["Windows-1252", "UTF-16"]),
)
def test_other_encodings_are_read_however_the_file_starts(text, encoding):
    assert decode(f"{text}café".encode(encoding)) == (f"{text}café", encoding)


def test_files_that_cannot_be_read(sk, mille, tmp_path):
    assert "no such file. Did you mean game.toml?" in sk("standings -f gmae.toml", status=2).text
    assert "cannot be read" in sk("standings -f", tmp_path, status=2).text
    assert "no such file" in sk("round N=1 S=1 -f gone.toml", status=2).text
    mille.write_bytes(b"")
    assert "names no players" in sk("standings", status=2).text


def test_the_cards_outrank_the_written_scores(sk, ledger):
    ledger.write_text(TYPED + "[rounds.scores]\nNorth = 200\nSouth = -35\n", "utf-8")
    words = "round 1: North: The ledger says 200, but the cards make 400."
    assert words in sk("verify game.toml", status=1).text
    answer = sk("standings --json")
    assert answer.json["totals"]["North"] == 400
    assert words in answer.err
    sk("edit 1")
    assert sk("verify --json").json["ok"]


def test_verify_lists_every_fault_of_every_file_and_the_worst_status_wins(sk, tmp_path):
    deep = tmp_path / "archive" / "2026"
    deep.mkdir(parents=True)
    (deep / "a.toml").write_text(TYPED, "utf-8")
    (deep / "b.toml").write_text(TYPED.replace("777", "778").replace("999", "998"), "utf-8")
    (deep / "notes.txt").write_text("not a ledger")

    def verify(status):
        out = sk("verify --json", deep.parent, deep / "a.toml", status=status).out
        return [json.loads(line) for line in out.splitlines()]

    sound, illegal = verify(1)
    assert (sound["ok"], sound["totals"]["North"]) == (True, 400)
    assert (illegal["ok"], len(illegal["problems"])) == (False, 2)
    (deep / "0.toml").write_text("=")
    assert [line["ok"] for line in verify(2)] == [False, True, False]
    assert "no ledger here" in sk("verify .", status=2).text


def test_a_ledger_of_format_1_still_opens(sk):
    """This text stands for the ledgers that people already have. Never change it."""
    Path("old.toml").write_text(
        'format = 1\ngame = "militaire"\ndate = 2026-12-25\nplayers = ["North", "South"]\n'
        'first_dealer = "South"\n[rules]\ntarget = 500\n"value.joker" = 15\n'
        '[[rounds]]\ndealer = "South"\nnote = "a note"\nmisdeal = true\n'
        '[rounds.cards]\nNorth = "4S JOKER 6S, 9 9 9"\n[rounds.adjust]\nSouth = -5\n'
        "[rounds.scores]\nNorth = 80\nSouth = -5\n"
        '[[rounds]]\ndealer = "North"\nstalled = true\n[rounds.scores]\nNorth = 1\nSouth = 2\n'
    )
    assert sk("verify old.toml --json").json["totals"] == {"North": 81, "South": -3}


HEAD = 'game = "mille"\nplayers = ["North", "South"]\n'
ABSURD = {
    "past 16 MB": lambda: HEAD + "#" * 2**24,
    "deep lists": lambda: HEAD + "x = " + "[" * 100_000,
    "deep inline tables": lambda: HEAD + "x = " + "{a=" * 100_000,
    "a key of many parts": lambda: HEAD + "a." * 20_000 + "a = 1",
    "many deep keys": lambda: HEAD + "".join(f"k{n}{'.a' * 900} = 1\n" for n in range(5_000)),
    "many tables": lambda: HEAD + "".join(f"[k{n}.a.b.c.d]\n" for n in range(800_000)),
    "many empty rounds": lambda: HEAD + "[[rounds]]\n" * 300_000,
    "a huge entry": lambda: HEAD + f'[[rounds]]\ncards.North = "{"K" * 15_000_000}"',
    "a huge name": lambda: HEAD.replace("South", "é" * 7_000_000),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on memory")
@pytest.mark.parametrize("kind", ABSURD)
def test_an_absurd_file_gets_a_short_refusal_within_500_mb(ledger, kind):
    import resource

    ledger.write_text(ABSURD[kind](), "utf-8")
    done = subprocess.run(
        [*PROGRAM, "standings"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (500 * 10**6,) * 2),
    )
    assert done.returncode == (1 if kind == "many empty rounds" else 2), done.stderr[:500]
    assert len(done.stderr) < 6_000


def test_full_stops_in_notes_and_comments_are_not_nesting(sk, ledger):
    dots = "a." * 100
    ledger.write_text(
        (SAMPLES / "mille-finished.toml").read_text() + f'[extra]\nx = "\\"{dots}" # {dots}\n'
    )
    assert sk("standings --json").json["winner"] == "North"


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("Big North = 40", "A name with a space"),
        ("scores = {South = 5, Big North = 40}", "A name with a space"),
        ("Zoë = 40", "an accent"),
        ("L'Ouest = 40", "needs quotes"),
        ("South = –35", "Type a plain minus"),
        ("Big North = −35", "Type a plain minus (-), not a dash. A name with a space"),
        ("South = 90-120", "Write a number as"),
        ("South = 1,055 # lucky", "Write a number as"),
        ("date = 25/12/2026", "a date as"),
        ("South = 777, KKK", "Text goes in quotes"),
        ('South = "KKK', "Close the quotation marks"),
        ("South = “KKK”", "straight quotation marks"),
        ("South\u00a0= 5", "no-break space"),
        ("us = [North, South]", "Each name goes in quotes"),
        ("game = 'mille'", "there twice"),
        ("South: 40", "KEY = VALUE"),
    ],
)
def test_a_line_that_is_not_toml_gets_the_remedy_that_fixes_it(sk, ledger, line, remedy):
    ledger.write_text(f"{HEAD}{line}\n", "utf-8")
    text = sk("standings", status=2).text
    assert remedy in text
    assert ("Text goes in" in text) == ("Text goes in" in remedy)


@pytest.mark.parametrize(
    "decoy",
    [
        'note = "see the date."',
        "note = '''\ndate = 1'''",
        "extra.date = 1",
        'extra = {x = ["date"]}',
    ],
)
def test_a_fault_is_placed_at_its_key_and_not_at_a_mention_of_it(sk, ledger, decoy):
    above = f"{HEAD}{decoy}\n\n"
    ledger.write_text(f'{above}"date" = "soon"\n')
    assert f"line {len(above.splitlines()) + 1}: " in sk("standings", status=2).text


@pytest.mark.parametrize(
    ("opening", "closing"), [("[", "]"), ("{a=", "}")], ids=["lists", "tables"]
)
def test_whatever_nesting_can_be_read_can_be_changed(sk, ledger, opening, closing):
    def write(depth):
        deep = f"extra = {opening * depth}1{closing * depth}\n"
        ledger.write_text(f"{HEAD}{deep}[[rounds]]\nscores = {{North = 5, South = 5}}\n{deep}")

    write(400)
    for change in ("edit 1 North=10", "rename South West", "set target=900", "end"):
        sk(change)
    assert sk("standings --json").json["totals"] == {"North": 10, "West": 5}
    write(402)
    assert "limit of 400 levels" in sk("standings", status=2).text
