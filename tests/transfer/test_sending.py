"""What the zip holds, and what it does not."""

import datetime
import errno
import zipfile
from pathlib import Path

import pytest

from tests.transfer.places import ledger, unzipped


def test_the_zip_holds_the_games_and_records_and_nothing_else(computer):
    Path("season.csv").write_text("Date,North,South\n2026-01-02,1250,700\n2026-01-09,1250,900\n")
    computer.do("import mille season.csv --season")
    computer.write("old/game.toml", ledger((10, 20)))
    computer.do("delete", computer.play((30, 40)))
    for line in ("paid North South 4", "night --in East", "rename North West --all"):
        computer.do(line)
    computer.write("broken.toml", b"game =")
    expected = computer.contents
    computer.write("notes.txt", b"mine")
    computer.write(".scorekeep/secret.toml", b'key = "secret"')
    sent = computer.send()
    assert unzipped(sent) == expected
    records = {"payments.toml", "nights.toml", "names.toml", "deletions.toml", "seasons.json"}
    assert records <= expected.keys()
    with zipfile.ZipFile(sent) as archive:
        assert not any([archive.comment, *(each.comment for each in archive.infolist())])


def test_nothing_of_a_deleted_game_is_sent_but_its_id_and_versions(computer):
    rows = "2026-01-02,1250,700,\n2026-01-09,1250,,98765\n"
    Path("season.csv").write_text("Date,North,South,Hidden\n" + rows)
    computer.do("import mille season.csv --season --blank away")
    (game,) = (each for each in computer.ask("games")["games"] if "Hidden" in each["players"])
    text = Path(game["file"]).read_bytes()
    computer.do("delete", game["file"])
    computer.write("stale copy.toml", text)
    sent = repr(unzipped(computer.send())).lower()
    assert game["id"] in sent
    assert [words for words in ("hidden", "98765", "2026-01-09") if words in sent] == []


def test_the_zip_is_named_for_today(sk, computer):
    computer.play((10, 20))
    name = f"scorekeep-games-{datetime.date.today()}.zip"
    assert sk("send --json").json == {"file": name, "games": 1, "warnings": []}
    assert sk("send").text == f"Replaced {name}, with 1 game."
    Path("stick").mkdir()
    sk("send -o stick")
    assert unzipped(Path("stick", name)) == computer.contents


def test_the_zip_never_takes_the_place_of_a_ledger(sk, computer):
    assert sk("send --json -o", computer.play((10, 20)), status=2).codes == ["usage"]


def test_games_can_be_sent_when_the_folder_is_full(computer, monkeypatch):
    make_folder = Path.mkdir

    def full(path, *arguments, **options):
        if path.is_relative_to(computer.folder):
            raise OSError(errno.ENOSPC, "No space left on device")
        make_folder(path, *arguments, **options)

    computer.write("game.toml", ledger((10, 20)))
    monkeypatch.setattr(Path, "mkdir", full)
    assert unzipped(computer.send()) == {"game.toml": ledger((10, 20))}
    assert [path.name for path in computer.folder.iterdir()] == ["game.toml"]


def test_an_empty_games_folder_is_nothing_to_bring(computer, pocket, carry):
    assert computer.do("bring", *carry(pocket)).text == "Nothing new was brought."


def test_bringing_a_folder_changes_nothing_in_it(computer, pocket):
    pocket.write("game.toml", ledger((10, 20)))
    computer.bring(pocket.folder)
    assert [path.name for path in pocket.folder.iterdir()] == ["game.toml"]


def test_bringing_the_games_folder_itself_changes_nothing(computer):
    computer.play((10, 20))
    before = computer.contents
    assert computer.bring(computer.folder)["already_there"] == 1
    assert computer.contents == before


@pytest.mark.parametrize(
    "name",
    ["old.toml", "payments.toml", "nights.toml", "names.toml", "deletions.toml", "seasons.json"],
)
def test_a_backup_names_each_file_that_it_cannot_restore(sk, home, name):
    sk("new mille North South")
    assert sk("send --json").json["warnings"] == []
    (home / name).write_text("junk[")
    (warning,) = sk("send --json").json["warnings"]
    assert name in warning["message"]
    assert "The zip cannot restore this file" in sk("send").text
