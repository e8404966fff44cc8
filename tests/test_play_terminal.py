"""The program on a real pseudo-terminal. The screen is checked, as a person would see it."""

import os
import time

import pexpect
import pyte
import pytest

from tests.examples import NORTH, PROGRAM, ROUND, SAMPLES

pytestmark = pytest.mark.skipif(os.name != "posix", reason="pexpect needs a POSIX pseudo-terminal")
UP, CLEAR_LINE, BACKSPACE, CTRL_C, CTRL_D = "\x1b[A", "\x15", "\x7f", "\x03", "\x04"


class Terminal:
    def __init__(self, *arguments, **environment):
        self.screen = pyte.Screen(80, 50)
        self.raw = ""
        self._stream = pyte.Stream(self.screen)
        environment = os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | environment
        self._child = pexpect.spawn(
            PROGRAM[0],
            [*PROGRAM[1:], *map(str, arguments)],
            env=environment,
            dimensions=(50, 80),
            encoding="utf-8",
        )
        self._child.delaybeforesend = None
        self.screen.write_process_input = self._child.send

    @property
    def line(self):
        return self.screen.display[self.screen.cursor.y].rstrip()

    @property
    def below(self):
        return " ".join(" ".join(self.screen.display[self.screen.cursor.y + 1 :]).split())

    @property
    def text(self):
        return " ".join(" ".join(self.screen.display).split())

    def wait(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.screen.display).rstrip()
            try:
                self.raw += (data := self._child.read_nonblocking(10_000, timeout=0.05))
                self._stream.feed(data)
            except (pexpect.TIMEOUT, pexpect.EOF):
                time.sleep(0.01)

    def at(self, line, keys):
        """Wait until the line being edited reads so, then press keys."""
        self.wait(lambda: self.line == line and self.below)
        self._child.send(keys)

    def answer(self, line, text):
        self.at(line, text + "\r")

    def sees_below(self, words):
        self.wait(lambda: words in self.below)

    def finish(self):
        self._child.expect(pexpect.EOF)
        self.raw += self._child.before
        self._stream.feed(self._child.before)
        self._child.close()
        return self._child.exitstatus


def test_a_whole_game_of_mille_with_mistakes(sk):
    play = Terminal("play")
    play.answer("Which game, Militaire or Mille?", "mille")
    play.answer("Player 1:", "North")
    play.answer("Player 2:", "South")
    play.answer("Who deals first? [North]", "")

    play.at("North's melds:", "KKKK 778")
    play.sees_below("7 7 8 is not a set")
    play.answer("North's melds: KKKK 778", "")
    play.wait(lambda: "7 7 8 is not a set" in play.text.removesuffix(play.below))
    play.at("North's melds: KKKK 778", BACKSPACE + "7 QQQ")
    play.sees_below("K K K K, 7 7 7, Q Q Q (10 cards, 85 laid) 3 plain queens not counted as Q♠")
    play.answer("North's melds: KKKK 777 QQQ", "S 55555")
    play.answer("North's hand:", "")
    play.answer("South's melds:", "999 AA2")
    play.answer("South's hand:", "JD 3 3 4 6 8 8 10")  # one card short
    play.answer("South's melds: 999 AA2", "")
    assert "South: That is 14 cards" in play.text
    play.answer("South's hand: JD 3 3 4 6 8 8 10", " K")

    for _ in range(2):
        play.answer("North's melds:", NORTH)
        play.answer("North's hand:", "")
        play.answer("South's melds:", "999, AA2")
        play.answer("South's hand:", "JD 3 3 4 6 8 8 10 K")
    play.answer("A rematch, with the same players and rules? [y/N]", "n")
    assert play.finish() == 0
    assert "North wins with 1200 after 3 rounds" in play.text
    assert sk("standings --json").json["totals"] == {"North": 1200, "South": -105}


def test_a_whole_game_of_militaire_with_mistakes(sk):
    sk("new militaire North East")
    play = Terminal("play")
    play.answer("North's melds:", "456 999")
    play.answer("North's melds: 456 999", CLEAR_LINE + "456S 999")
    play.answer("North's hand:", "KD")
    play.answer("East's melds:", "JQKD")  # North has that king
    play.answer("North's melds: 456S 999", "")
    play.answer("North's hand: KD", BACKSPACE + "H")
    play.answer("East's melds: JQKD", "")
    play.answer("North's melds:", "edit 1")
    play.answer("North's melds: 4S 5S 6S, 9 9 9", "")
    play.answer("North's hand: KH", CLEAR_LINE + "AH")
    play.answer("East's melds: JD QD KD", "")
    play.answer("North's melds:", "789TJQKS")
    play.answer("East's melds:", "")
    for _ in range(2):
        play.at("North's melds:", UP)
        play.answer("North's melds: 789TJQKS", "")
        play.answer("East's melds:", "")
    play.answer("A rematch, with the same players and rules? [y/N]", "")
    assert play.finish() == 0
    assert sk("standings --json").json["totals"] == {"North": 69 + 3 * 155, "East": 30}


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D], ids=["Ctrl-C", "Ctrl-D"])
def test_leaving_loses_no_finished_round(sk, militaire, key):
    play = Terminal("play")
    for name, melds in (("North", "4567S 999"), ("East", ""), ("South", ""), ("North", "JJJ")):
        play.answer(f"{name}'s melds:", melds)
    play.at("East's melds:", key)
    assert play.finish() == 0
    resumed = Terminal("play")
    resumed.answer("North's melds:", "quit")
    assert resumed.finish() == 0
    assert "Total 85 0 0" in resumed.text
    assert "Round 2: East deals" in resumed.text


def test_edit_alone_opens_the_old_entries(sk, mille):
    sk(ROUND)
    edit = Terminal("edit", 1)
    edit.answer("North's melds: K K K K, 7 7 7, QS Q Q, 5 5 5 5 5", BACKSPACE + "2")
    edit.answer("North's hand:", "")
    edit.answer("South's melds: 9 9 9, A A 2", "")
    edit.answer("South's hand: JD 3 3 4 6 8 8 10 K", "")
    assert edit.finish() == 0
    assert sk("standings --json").json["totals"] == {"North": 215, "South": -35}


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_unless_it_is_turned_off(no_color, coloured):
    terminal = Terminal("show", 1, "-f", SAMPLES / "mille-finished.toml", NO_COLOR=no_color)
    assert terminal.finish() == 0
    assert ("\x1b[" in terminal.raw) == coloured


def test_a_long_run_shows_progress_on_a_terminal_only(sk, tmp_path):
    for number in range(200):
        (tmp_path / f"{number}.toml").write_text('game = "mille"\nplayers = ["North", "South"]')
    terminal = Terminal("stats", tmp_path)
    assert terminal.finish() == 0
    assert "100%" in terminal.raw
    assert sk("stats", tmp_path).err == ""
