"""The files that people bring, sound or not."""

import json
import random
import struct
import zipfile
from pathlib import Path

import pytest

from scorekeep.cli.main import run
from scorekeep.model import limits
from scorekeep.model.problems import Faults
from scorekeep.records.folder import GamesFolder
from scorekeep.records.transfer.bringing import bring
from scorekeep.records.transfer.sources import from_files
from scorekeep.storage.store import Store
from tests.transfer.places import ledger, zip_of

GAME = ledger((10, 20))
OTHER = ledger((30, 40), date="2026-03-07")
FLAGS, SIZE = 8, 24  # offsets in a zip's entry for a file


def upload(place, *files):
    """As a phone does, which may give them any names."""
    here = GamesFolder(Store(place.folder))
    bring(here, from_files(files, here, Faults()))


def patched(data, offset, value):
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


def test_a_zip_made_again_by_macos_or_windows(computer):
    junk = ["__MACOSX/games/._a.toml", "games/._a.toml", "games/.DS_Store", "games/Thumbs.db"]
    files = {"games/": b"", "games/a.toml": GAME, "games\\B.TOML": OTHER}
    files |= dict.fromkeys([*junk, "games/.scorekeep/x.toml"], b"\0\5\26\7")
    report = computer.bring_data(zip_of(files))
    assert (len(report["added"]), report["problems"]) == (2, [])


@pytest.mark.parametrize("name", ["../x.toml", "{}/x.toml", "..\\x.toml", "C:x.toml", "\x1b.toml"])
def test_a_name_is_never_a_path(computer, tmp_path, name):
    name = name.format(tmp_path)
    upload(computer, ("games.zip", zip_of({name: GAME})), (name, OTHER))
    made = [f"2026-03-0{day}-mille-north-south.toml" for day in (6, 7)]
    assert sorted(tmp_path.rglob("*.toml")) == [computer.folder / each for each in made]


BAD_MEMBERS = {
    "syntax": lambda: zip_of({"bad.toml": b"game =", "a.toml": GAME}),
    "empty": lambda: zip_of({"bad.toml": b"", "a.toml": GAME}),
    "newer": lambda: zip_of({"bad.toml": b"format = 99\n" + OTHER, "a.toml": GAME}),
    "illegal": lambda: zip_of(
        {
            "bad.toml": OTHER + b'[[rounds]]\ncards = {North = "3 4 5", South = "/ 9"}',
            "a.toml": GAME,
        }
    ),
    "nested": lambda: zip_of({"bad.zip": zip_of({"b.toml": OTHER}), "a.toml": GAME}),
    "large": lambda: zip_of({"bad.toml": b" " * (16 * 2**20 + 1), "a.toml": GAME}),
    "locked": lambda: patched(zip_of({"bad.toml": OTHER, "a.toml": GAME}), FLAGS, b"\1"),
    "false size": lambda: patched(
        zip_of({"bad.toml": b" " * 2**24, "a.toml": GAME}), SIZE, struct.pack("<I", 9)
    ),
}


@pytest.mark.parametrize("kind", BAD_MEMBERS)
def test_a_bad_file_is_refused_by_name_and_the_rest_are_brought(computer, kind):
    Path("games.zip").write_bytes(BAD_MEMBERS[kind]())
    result = computer.do("bring games.zip", status=1 if kind == "illegal" else 2)
    assert result.err.replace("\\", "/").startswith("Not brought: games.zip/bad.")
    assert computer.scores == [[(10, 20)]]


BAD_ZIPS = {
    "not a whole zip": lambda: zip_of({"a.toml": GAME})[:-30],
    "no games": lambda: zip_of({"photo.jpg": b""}),
    "unusual way": lambda: zip_of({"a.toml": GAME}, zipfile.ZIP_BZIP2),
    "Unpacked, the zip is past the limit of 64 MB": lambda: zip_of(
        {f"{number}.toml": b" " * 2**24 for number in range(5)}
    ),
    "The zip is past the limit of 64 MB": lambda: bytes(limits.BROUGHT_BYTES + 1),
    "50,000 files": lambda: zip_of(dict.fromkeys(map(str, range(50_001)), b""), 0),
}


@pytest.mark.parametrize("cause", BAD_ZIPS)
def test_a_bad_zip_is_refused(computer, cause):
    (problem,) = computer.bring_data(BAD_ZIPS[cause](), status=2)["problems"]
    assert cause in problem["message"]
    assert computer.files == []


def test_any_damage_to_a_zip_is_a_refusal_at_worst(computer):
    whole, chance = zip_of({"a.toml": GAME}), random.Random(1)
    for at in range(len(whole)):
        upload(computer, ("games.zip", whole[:at] + chance.randbytes(1) + whole[at + 1 :]))
    assert computer.scores == [[(10, 20)]]


def test_the_command_takes_wildcards_and_folders(sk):
    Path("week").mkdir()
    Path("week/a.toml").write_bytes(GAME)
    Path("b.zip").write_bytes(zip_of({"b.toml": OTHER}))
    assert "Added 2 games" in sk("bring week *.zip").text
    assert sk("bring week/*.toml b.zip --json").json["already_there"] == 2
    assert sk("bring missing.zip --json", status=2).codes == ["no-file"]


def test_the_command_fails_if_one_file_is_refused(capsys):
    Path("a.toml").write_bytes(GAME)
    Path("bad.toml").write_bytes(b"game =")
    assert run(["bring", "bad.toml", "a.toml", "--json"]) == 2
    answer = json.loads(capsys.readouterr().out)
    assert answer["added"] == ["2026-03-06-mille-north-south.toml"]
    assert "bad.toml" in answer["problems"][0]["message"]


@pytest.mark.parametrize(
    ("command", "name", "data", "words"),
    [
        ("bring", "photo.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0", "This is a picture"),
        ("bring", "season.csv", b"North,South\n1,0\n", "use scorekeep import"),
        ("bring", "season.xlsx", zip_of({"xl/workbook.xml": b""}), "This is a spreadsheet"),
        ("stats", "games.zip", zip_of({"a.toml": GAME}), "This is a zip"),
        ("verify", "games.zip", zip_of({"a.toml": GAME}), "use scorekeep bring"),
    ],
    ids=["photo", "csv", "workbook", "stats", "verify"],
)
def test_a_wrong_file_is_named_for_what_it_is(sk, command, name, data, words):
    Path(name).write_bytes(data)
    said = sk(command, name, status=2).text
    assert name in said
    assert words in said


def test_a_games_folder_zipped_by_a_file_manager_has_its_records(computer, pocket):
    Path("wins.csv").write_text("North,South\n1,0\n1,0\n")
    pocket.do("import mille wins.csv --season")
    pocket.do("paid South North 4")
    pocket.do("rename South West --all")
    computer.bring_data(zip_of({f"games/{name}": data for name, data in pocket.contents.items()}))
    assert computer.contents == pocket.contents
