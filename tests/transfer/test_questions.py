"""What a person at a terminal is asked."""

import os

import pytest

from tests.cli.test_play_terminal import CTRL_D, Terminal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="pexpect needs a POSIX pseudo-terminal")
DELETE, RENAME = "Delete it here too? [y/N]", "Do that here too? [y/N]"
MISSPELT = "Suoth is a new player. Did you mean South? [y/N]"


@pytest.fixture
def friends(computer, pocket):
    """A zip in which the first of two games is deleted, South is West, and there is a third."""
    computer.play((1250, 700))
    computer.play((1250, 900), date="2026-03-13")
    pocket.bring(computer.send())
    pocket.do("delete 2026-03-06")
    pocket.play((1250, 500), date="2026-03-20")
    pocket.do("rename South West --all")
    return pocket.send()


@pytest.mark.parametrize(
    ("delete", "rename", "owed"),
    [("y", "y", ("West", 21)), ("y", "n", ("South", 21)), ("", "y", ("West", 30))],
)
def test_before_a_game_is_deleted_or_someone_renamed(computer, friends, delete, rename, owed):
    bring = Terminal("bring", friends)
    bring.answer(DELETE, delete)
    bring.answer(RENAME, rename)
    assert bring.finish() == 0
    assert "deleted 1 game: Mille on 2026-03-06, North 1250, South 700." in bring.text
    assert "renamed South to West." in bring.text
    assert computer.owed == [(owed[0], "North", owed[1])]


def test_a_no_is_remembered_until_the_bring_is_taken_back(computer, friends):
    bring = Terminal("bring", friends)
    bring.answer(DELETE, "n")
    bring.answer(RENAME, "n")
    assert bring.finish() == 0
    again = Terminal("bring", friends)
    assert again.finish() == 0
    assert "Kept 1 game that the other place deleted" in again.text
    assert computer.owed == [("South", "North", 30)]
    computer.do("bring --undo")
    computer.bring(friends)
    assert computer.owed == [("West", "North", 21)]


def test_leaving_a_question_brings_nothing(computer, friends):
    before = computer.contents
    bring = Terminal("bring", friends)
    bring.answer(DELETE, "y")
    bring.at(RENAME, CTRL_D)
    assert bring.finish() == 0
    assert "Nothing was brought." in bring.text
    assert computer.contents == before


@pytest.mark.parametrize(("answer", "others"), [("y", []), ("", ["Suoth"])])
@pytest.mark.parametrize("command", ["bring", "new"])
def test_did_you_mean(computer, pocket, command, answer, others):
    computer.play((1250, 700))
    pocket.play((1250, 900), players=("North", "Suoth"))
    arguments = [pocket.send()] if command == "bring" else ["mille", "North", "Suoth"]
    terminal = Terminal(command, *arguments)
    terminal.answer(MISSPELT, answer)
    assert terminal.finish() == 0
    assert (len(computer.files), computer.players) == (2, ["North", "South", *others])


def test_play_asks_too(computer):
    computer.play((1250, 700))
    play = Terminal("play")
    play.answer("Which game, Militaire or Mille? [Mille]", "")
    play.answer("Player 1 (Enter for North and South):", "North, Suoth")
    play.answer("Play to how many points? [1200]", "")
    play.answer("Stakes, small-large? [1-3]", "")
    play.answer("Who deals first? [North]", "Suoth")
    play.answer(MISSPELT, "y")
    play.wait(lambda: "Round 1: South deals." in play.text)
    play.at("North's melds:", CTRL_D)
    assert play.finish() == 0
    assert (len(computer.files), computer.players) == (2, ["North", "South"])


def test_a_script_that_feeds_play_is_warned_and_not_asked(sk, computer):
    computer.play((1250, 700))
    said = sk("play", stdin="mille\nNorth\nSuoth\n\n=10\n=20\n")
    assert "Did you mean South?" in said.err
    assert computer.scores == [[(10, 20)], [(1250, 700)]]
