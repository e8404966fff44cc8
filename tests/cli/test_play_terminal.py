"""The program on a real pseudo-terminal. The screen is checked, as a person would see it."""

import os
import time
from pathlib import Path

import pexpect
import pyte
import pytest

from tests.examples import NORTH, PROGRAM, ROUND, SAMPLES, write_game

pytestmark = pytest.mark.skipif(os.name != "posix", reason="pexpect needs a POSIX pseudo-terminal")
RIGHT = "\x1b[C"
UP, CLEAR_LINE, BACKSPACE, CTRL_C, CTRL_D = "\x1b[A", "\x15", "\x7f", "\x03", "\x04"


class Terminal:
    def __init__(self, *arguments, size=(80, 50), **environment):
        self.screen = pyte.Screen(*size)
        self.raw = ""
        self._stream = pyte.Stream(self.screen)
        environment = os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | environment
        self._child = pexpect.spawn(
            PROGRAM[0],
            [*PROGRAM[1:], *map(str, arguments)],
            env=environment,
            dimensions=size[::-1],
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
    play.answer("Play to how many points? [1200]", "")
    play.answer("Stakes, small-large? [none]", "")
    play.answer("Who deals first? [North]", "")

    play.at("North's melds:", "KKKK 778")
    play.sees_below("7 7 8 is not a set")
    play.answer("North's melds: KKKK 778", "")
    play.wait(lambda: "7 7 8 is not a set" in play.text.removesuffix(play.below))
    play.sees_below("Type it again")
    assert play.text.count("is not a set") == 1
    play.at("North's melds: KKKK 778", BACKSPACE + "7 QQQ")
    play.sees_below("K K K K, 7 7 7, Q Q Q (10 cards, 85 laid)")
    play.answer("North's melds: KKKK 777 QQQ", "S 55555")
    play.answer("North's hand:", "")
    play.answer("South's melds:", "999 AA2")
    play.answer("South's hand:", "JD 3 3 4 6 8 8 10")  # one card short
    play.answer("South's melds: 999 AA2", "")
    assert "South: That is 14 cards" in play.text
    play.answer("South's hand: JD 3 3 4 6 8 8 10", RIGHT + " K")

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
    play.answer("North's melds: 456 999", "456S 999")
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
    for number in range(1, 201):
        write_game(tmp_path / str(number), None, {"North": number, "South": -number})
    terminal = Terminal("stats", tmp_path)
    assert terminal.finish() == 0
    assert "100%" in terminal.raw
    assert sk("stats", tmp_path).err == ""


def test_readings_are_offered_by_number_after_the_hand(sk, mille):
    play = Terminal("play")
    play.answer("North's melds:", "kkk222555888999")
    play.answer("North's hand:", "")
    play.answer("North's reading:", "3")
    play.answer("North's reading:", "2")
    assert "2: K K K, 2 2 2, 5 5 5, 8 8 8, 9 9 9 (270 points)" in play.text
    play.answer("South's melds:", "aaa222444")  # with a hand, both readings score the same
    play.answer("South's hand:", "jd3366t")
    play.answer("North's melds:", "quit")
    assert play.finish() == 0
    assert sk("standings --json").json["totals"] == {"North": 270, "South": 120 - 80}


def test_plain_queens_are_asked_about_once_a_game(sk, mille):
    play = Terminal("play")
    for number in range(2):
        play.answer("North's melds:", "kkkk77755555qqq /")
        play.answer("South's melds:", f"999aa2 / 3334688t{number + 5}")
        if number == 0:
            play.answer("Did anyone have the Q♠ or J♦, which you type as QS and JD? [y/N]", "y")
            play.answer("North's melds: kkkk77755555qqq", "h")
            play.answer("North's hand:", "")
    play.answer("North's melds:", "quit")
    assert play.finish() == 0
    assert sk("standings --json").json["totals"]["North"] == 2 * 220


def test_a_new_game_offers_the_last_ones_answers(sk):
    sk("new mille East West --rule target=5 --rule stakes=1-3 --rule naturals=2")
    sk("round East=5 West=0")
    play = Terminal("play")
    play.answer("Which game, Militaire or Mille? [Mille]", "")
    play.answer("Player 1 (Enter for East and West):", "North and South")
    play.answer('Is "North and South" one name? [y/N]', "")
    play.answer("Play to how many points? [5]", "600")
    play.answer("Stakes, small-large? [1-3]", "")
    play.answer("Keep the house rules naturals=2? [Y/n]", "")
    play.answer("Who deals first? [North]", "s\t")
    play.answer("North's melds:", "quit")
    assert (play.finish(), "Who deals first? [North] South" in play.text) == (0, True)
    answer = sk("standings --json").json
    assert answer["players"] == ["North", "South"]
    assert answer["house_rules"] == {"target": 600, "stakes": "1-3", "naturals": 2}


def test_any_unfinished_game_is_offered(sk):
    sk("new militaire East West")
    sk("new mille North South")
    sk("round North=1200 South=0")
    play = Terminal("play")
    play.answer("Go on with which, or start a new one? [new]", "1")
    play.answer("East's melds:", "quit")
    assert (play.finish(), sk("standings --json").json["game"]) == (0, "militaire")


@pytest.mark.parametrize("paste", ["\x1b[200~{}\x1b[201~", "{}"], ids=["bracketed", "plain"])
def test_a_paste_answers_several_questions(sk, mille, paste):
    play = Terminal("play")
    play.at("North's melds:", paste.format(f"{NORTH}\r\r999aa2\rjd334688t"))
    play.answer("South's hand: jd334688t", "k")
    play.answer("North's melds:", "quit")
    assert play.finish() == 0
    assert sk("standings --json").json["totals"] == {"North": 400, "South": -35}


def test_a_dumb_terminal_gets_plain_questions(sk, militaire):
    play = Terminal("play", TERM="dumb")
    for name, answer in (("North", "4-7s 999"), ("East", ""), ("South", "jjj"), ("North", "quit")):
        play.wait(lambda name=name: play.line == f"{name}'s melds:")
        play._child.sendline(answer)
    assert (play.finish(), "\x1b" in play.raw) == (0, False)
    assert sk("standings --json").json["totals"] == {"North": 85, "East": 0, "South": 30}


@pytest.mark.parametrize("command", ["show 4", "standings --chart", "rules", "stats", "best KKK 9"])
def test_output_fits_40_columns(command):
    sample = SAMPLES / "mille-finished.toml"
    terminal = Terminal(*command.split(), "-f", sample, size=(40, 20), NO_COLOR="1")
    assert terminal.finish() == 0
    assert [line for line in terminal.raw.splitlines() if len(line) > 40] == []


def test_marks_are_asked_for_when_there_are_stakes(sk):
    sk("new mille North South --rule stakes=1-3")
    play = Terminal("play")
    play.answer("North's melds:", "=1230")
    play.answer("North's marks:", "=-15")
    play.wait(lambda: "is not a mark" in play.text)
    play.answer("North's marks:", "2 naturals")
    play.answer("South's melds:", "=-15")
    play.answer("South's marks:", "c")
    play.wait(lambda: f"South pays North {5 * 3 + 12}" in play.text)


@pytest.mark.parametrize(("answer", "games"), [("", 1), ("n", 0)])
def test_import_shows_what_it_understood_and_asks(sk, answer, games):
    Path("sheet.csv").write_text("North,South\n" + "".join(f"{n},5\n" for n in range(70, 0, -10)))
    terminal = Terminal("import", "mille", "sheet.csv")
    terminal.answer("Save this game? [Y/n]", answer)
    assert terminal.finish() == 0
    assert "5 unchecked 30 5 2 more Total 280 35" in terminal.text
    assert len(sk("games --json").json["games"]) == games


def test_a_long_question_wraps_between_words(sk, mille):
    sk("round North=1200 South=0")
    play = Terminal("play", size=(40, 20))
    play.answer("rules? [y/N]", "n")
    assert play.finish() == 0


def test_a_chapeau_is_the_default_below_zero_and_n_is_queried(sk):
    sk("new mille North South --rule stakes=1-3")
    play = Terminal("play")
    play.answer("North's melds:", "=400")
    play.answer("North's marks:", "n")
    play.wait(lambda: "n could be no, or natural" in play.text)
    play.answer("North's marks:", "no naturals")
    play.answer("South's melds:", "=-35")
    play.answer("South's marks:", "")
    play.answer("North's melds:", "quit")
    assert play.finish() == 0
    assert sk("show --json").json["marks"] == {"North": [], "South": ["chapeau"]}


def test_a_round_saved_elsewhere_is_shown_and_not_added_twice(sk, militaire):
    play = Terminal("play")
    play.at("North's melds:", "")
    sk("round North=15 East=0 South=0")
    play.wait(lambda: "North 15, total 15" in play.text and "Round 2: East deals" in play.text)
    play.answer("North's melds:", "4567S 999")
    play.at("East's melds:", "")
    sk("round", "North: 4567S 999")
    play.wait(lambda: "type cancel" in play.text)
    play.answer("East's melds:", "")
    play.answer("South's melds:", "")
    play.answer("Add the round just typed too? [y/N]", "")
    play.answer("North's melds:", "quit")
    assert (play.finish(), sk("standings --json").json["totals"]["North"]) == (0, 100)


def test_play_goes_on_to_a_rematch_that_was_started_elsewhere(sk):
    sk("new mille North South")
    play = Terminal("play")
    play.at("North's melds:", "")
    sk("round North=1200 South=0")
    play.at("A rematch, with the same players and rules? [y/N]", "")
    sk("new mille North South")
    play.answer("North's melds:", "quit")
    assert play.finish() == 0


def test_refused_text_does_not_stick(sk, militaire):
    play = Terminal("play")
    play.answer("North's melds:", "hint")
    play.at("North's melds: hint", CLEAR_LINE)
    play.answer("North's melds:", "hint")
    play.answer("North's melds: hint", "check 777")
    play.answer("North's melds:", "hint")
    play.answer("North's melds: hint", "")
    play.answer("East's melds:", "777")
    play.answer("South's melds:", "")
    play.answer("Did the stock run out? [y/N]", "y")
    play.answer("North's melds:", "quit")
    assert play.finish() == 0
    assert sk("standings --json").json["totals"] == {"North": 0, "East": 15, "South": 0}


def test_setting_up_with_second_thoughts(sk):
    play = Terminal("play")
    play.answer("Which game, Militaire or Mille?", "mille")
    play.answer("Player 1:", "North")
    play.answer("Player 2:", "check 778")
    play.wait(lambda: "7 7 8 is not a set" in play.text)
    play.answer("Player 2:", "back")
    play.answer("Player 1:", "East West")
    play.wait(lambda: 'Is "East West" one name?' in play.line)
    play.answer(play.line, "n")
    play.answer("Play to how many points? [1200]", "")
    play.answer("Stakes, small-large? [none]", "")
    play.answer("Who deals first? [East]", "back")
    play.answer("Stakes, small-large? [none]", "£2-£5")
    play.answer("Who deals first? [East]", "w")
    play.answer("East's melds:", "quit")
    assert play.finish() == 0
    assert "Round 1: West deals" in play.text
    assert sk("standings --json").json["players"] == ["East", "West"]
    assert "stakes=2-5" in sk("standings").text


def test_only_recent_games_are_offered(sk, home):
    for other in ("East", "West", "South"):
        sk(f"new mille North {other}")
    os.utime(next(home.glob("*east*")), (0, 0))
    play = Terminal("play")
    play.wait(lambda: "Go on with which" in play.line)
    assert ("West" in play.text, "East" in play.text) == (True, False)
    play.answer(play.line, "east")
    play.answer("North's melds:", "quit")
    assert (play.finish(), "East" in play.text) == (0, True)


@pytest.mark.parametrize("word", ["back", "undo"])
def test_typing_replaces_an_answer_that_was_taken_back(sk, word):
    sk("new mille North South")
    play = Terminal("play")
    play.answer("North's melds:", "points")
    play.answer("North's points:", "10")
    play.answer("South's points:", word)
    play.answer("North's points: 10", "20")
    play.answer("South's points:", word)
    play.answer("North's points: 20", RIGHT + "0")  # an arrow keeps it
    play.answer("South's points:", word)
    play.answer("North's points: 200", "")  # and so does Enter
    play.answer("South's points:", "5")
    play.answer("North's melds:", "edit")
    play.answer("North's points: 200", "+50")  # a saved entry is there to be added to
    play.answer("South's points: 5", word)
    play.answer("North's points: 200+50", "30")
    play.answer("South's points: 5", "")
    play.answer("North's melds:", "quit")
    assert play.finish() == 0
    assert sk("standings --json").json["totals"] == {"North": 30, "South": 5}


def test_typing_replaces_the_hand_too_after_going_back_twice(sk):
    sk("new mille North South")
    play = Terminal("play")
    play.answer("North's melds:", "999")
    play.answer("North's hand:", "K")
    play.answer("South's melds:", "back")
    play.answer("North's hand: K", "back")
    play.answer("North's melds: 999", "888")
    play.at("North's hand: K", "4")
    play.sees_below("8 8 8 / 4 (")
    play.answer("North's hand: 4", CTRL_C)


@pytest.mark.parametrize(
    "command", ["export -o a.csv", "stats -o a.csv", "night -o a.html", "send -o a.zip"]
)
def test_a_person_is_asked_before_a_file_is_replaced(sk, mille, command):
    path = Path(command.split()[-1])
    path.write_bytes(b"last season")
    question = f"{path} is there already. Replace it? [y/N]"

    screen = Terminal(*command.split())
    screen.answer(question, "")
    assert (screen.finish(), path.read_bytes()) == (2, b"last season")
    assert "Nothing was written" in screen.text

    screen = Terminal(*command.split())
    screen.answer(question, "y")
    assert screen.finish() == 0
    assert f"Replaced {path}" in screen.text
    assert path.read_bytes() != b"last season"
