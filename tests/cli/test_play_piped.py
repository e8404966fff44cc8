import datetime
from unittest.mock import Mock

import pytest

from scorekeep.cli.play.commands import WORDS
from scorekeep.cli.play.form import Field, RoundForm
from scorekeep.cli.play.prompt import PipedPrompt
from scorekeep.entry.open_round import OpenRound
from scorekeep.notation.house_rules import find_game
from scorekeep.referee.ledger import new_ledger
from tests.examples import NORTH, ROUND, SOUTH


def play(sk, *lines, options=""):
    return sk(f"play {options}", stdin="".join(f"{line}\n" for line in lines))


def totals(sk):
    return list(sk("standings --json").json["totals"].values())


def test_a_game_from_nothing_to_a_rematch(sk, home):
    setup = ["poker", "mill", "North", "north", "South", "West", "s"]
    text = play(sk, *setup, NORTH, "", SOUTH, "maybe", "y", "", options="--rule target=400").text
    for words in (
        "not a game",
        "twice",
        "not a player",
        "Round 1: South deals",
        "North wins with 400",
        "Type y or n",
    ):
        assert words in text
    rematch = sk("standings --json").json
    assert (rematch["players"], rematch["target"], rematch["rounds"]) == (
        ["North", "South"],
        400,
        [],
    )
    assert len(list(home.glob("*.toml"))) == 2


def test_players_can_be_listed_and_taken_back(sk):
    play(
        sk, "militaire", "back", "North, Esat", "back", "A,B,C,D,E,F,G", "East", "Big West", "", ""
    )
    assert sk("standings --json").json["players"] == ["North", "East", "Big West"]


def test_a_rename_in_mid_round_keeps_what_was_entered(sk, militaire):
    sk("rename East West")
    sk("undo")
    play(sk, "adjust East=5", "4567S, 999", "redo", "JJJ", "")
    assert sk("standings --json").json["totals"] == {"North": 85, "West": 35, "South": 0}


def test_leaving_says_what_was_dropped(sk, mille):
    sk(ROUND)
    text = play(sk, "KKK", "edit 1", "777").text
    assert "correction was not made. The unfinished round was not recorded." in text


def test_militaire_asks_for_a_hand_only_where_it_matters(sk, militaire):
    out = play(sk, "", "456S 999", "KD", "JJJ", "4567S, 999", "", "").out
    assert [line for line in out.splitlines() if "'s hand:" in line] == ["East's hand: KD"]
    assert totals(sk) == [85, 60, 30]


def test_mille_asks_for_every_hand(sk, mille):
    out = play(sk, NORTH, "", *SOUTH.split(" / ")).out
    assert ("North's hand:" in out, "South's hand: JD" in out) == (True, True)
    assert totals(sk) == [400, -35]


def test_only_the_entry_at_fault_is_asked_again(sk, mille):
    out = play(sk, NORTH, "", SOUTH[:-2], SOUTH).out
    assert (out.count("North's melds: K"), out.count("South's melds: 9")) == (1, 2)
    assert totals(sk) == [400, -35]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["points", "10", "ten", "20", "-5"], [10, 20, -5]),
        (["456S", "none", "nothing", "stalled"], [15, 0, 0]),
        (["456S, 999", "KD", "", "", "edit", "none", "JQKD, 999", "2C", ""], [0, 80, 0]),
        (["456S, 999", "KD", "JJJ", "", "edit", "", "AD", "", ""], [69, 30, 0]),
        (["points", "1", "2", "3", "edit", "points", "4567S, 999", "", ""], [85, 0, 0]),
        (["456S", "", "", "y"], [15, 0, 0]),
        (["stalled", "456S", "", ""], [15, 0, 0]),
        (["stalled", "4567S, 999", "", "", ""], [85, 0, 0]),
        (["456S", "", "", "n", "4567S, 999", "", ""], [85, 0, 0]),
        (["456S, 999", "", "", "", "misdeal", "456S, 999", ""], [70, 0, 0]),
        (["456S, 999", "", "", "", "456S, 999 misdeal", "456S, 999", ""], [70, 0, 0]),
        (["JJJ", "back", "KKK", "undo", "AAA", "4567S, 999", ""], [3, 85, 0]),
        (["adjust s=-10", "note late", "dealer e", "4567S, 999", "", ""], [85, 0, -10]),
        (["4567S, 999", "", "", "undo"], [0, 0, 0]),
        (["4567S, 999", "", "", "undo", "redo"], [85, 0, 0]),
        (["4567S, 999", "", "", "edit", "456S, 999", "KD", "JJJ", ""], [60, 30, 0]),
        (["4567S, 999", "", "", "AAA", "edit 1", "cancel", "4567S, 999", ""], [88, 85, 0]),
        (["points", "500", "0", "0", "undo", "points", "1", "2", "3"], [1, 2, 3]),
        (["edit", "edit x", "undo", "back", "4567S, 999", "quit"], [0, 0, 0]),
    ],
)
def test_commands_between_answers(sk, militaire, lines, expected):
    play(sk, *lines)
    assert totals(sk) == expected


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["help"], "standings the score sheet"),
        (["standings"], "To go 1200 1200"),
        (["rules"], "2s are wild"),
        (["check 778"], "it mixes 7s and 8s"),
        (["check", "772"], "Legal."),
        (["best KKK222"], "Best: K K K, 2 2 2"),
        (["pile", "Q", "Q Q 4"], "Yes. Then meld the Q with your two queens"),
        (["pile", "Q", "Q 2"], "No. The pile needs two natural queens"),
        (["pile", "2", "8 8", "y"], "Yes."),
        (["stats"], "Type quit, then: scorekeep stats"),
        (["West: 777"], '"West" is not a player here'),
        (["show"], "No round has been recorded yet"),
        (["standigs"], "Did you mean standings?"),
        ([NORTH], "The unfinished round was not recorded"),
    ],
)
def test_asides_change_nothing(sk, mille, lines, words):
    before = mille.read_bytes()
    assert words in play(sk, *lines).text
    assert mille.read_bytes() == before


def test_a_game_from_an_earlier_day_is_resumed_only_after_asking(sk):
    yesterday = datetime.date.today() - datetime.timedelta(1)
    sk(f"new mille North South --date {yesterday}")
    assert f"This game is from {yesterday}" in play(sk, "y", "points", "1", "2").text
    assert totals(sk) == [1, 2]
    play(sk, "n", "militaire", "East", "West", "", "")
    assert sk("standings --json").json["players"] == ["East", "West"]
    assert "This game is from" not in play(sk).text


@pytest.fixture
def meanwhile(monkeypatch):
    """Type a line with ! before it to have another terminal run that command just then."""
    from scorekeep.cli.main import run

    read = PipedPrompt._read

    def read_after_the_other_terminal(self, question):
        while (line := read(self, question)).startswith("!"):
            assert run(line[1:].split()) == 0
        return line

    monkeypatch.setattr(PipedPrompt, "_read", read_after_the_other_terminal)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["points", "1", "!round N=10 S=20", "2", "y"], [411, -13]),
        (["points", "1", "!round N=10 S=20", "2", "n"], [410, -15]),
        (["points", "1", "!round N=1000 S=20", "2", "y"], [1400, -15]),
        (["!round N=10 S=20", "undo"], [410, -15]),
        (["edit 1", NORTH, "!edit 1 N=5 S=6", "", SOUTH], [5, 6]),
        (["edit 1", NORTH, "!remove 1", "", SOUTH], [0, 0]),
    ],
)
def test_what_another_terminal_wrote_is_kept(sk, mille, meanwhile, lines, expected):
    sk(ROUND)
    play(sk, *lines)
    assert totals(sk) == expected


def test_a_round_that_cannot_be_saved_is_kept_for_another_try(sk, mille, monkeypatch):
    confirm = PipedPrompt.confirm

    def fix_the_file_then_answer(*arguments, **options):
        mille.chmod(0o644)
        return confirm(*arguments, **options)

    monkeypatch.setattr(PipedPrompt, "confirm", fix_the_file_then_answer)
    mille.chmod(0o444)
    assert "read-only" in play(sk, "points", "1", "2", "y").text
    assert totals(sk) == [1, 2]


@pytest.mark.parametrize("lines", [["KK", "KKquit"], ["quit now"], ["KK", "KK exit"]])
def test_quit_after_a_refused_line_only_quits(sk, mille, lines):
    sk(ROUND)
    sk("undo")
    play(sk, *lines, "points", "1", "2")
    assert totals(sk) == [0, 0]


@pytest.mark.parametrize(
    "lines",
    [
        ["South: 999aa2", "jd334688tk", "kkkk777qsqq55555", ""],
        [f"s: {SOUTH} n: {NORTH} /"],
        ["South: 778 /", NORTH, "", SOUTH],
    ],
)
def test_players_may_be_entered_in_any_order(sk, mille, lines):
    play(sk, *lines)
    assert totals(sk) == [400, -35]


def test_a_round_ends_with_a_result_to_read_aloud(sk, mille):
    out = play(sk, "kkkk777qsqq55555", "", SOUTH, "show 1").out
    result, _, working = out.partition("North's melds: show 1")
    assert result.splitlines()[-5:] == [
        "North 400 (out, 1 natural), total 400",
        "South -35 (1 chapeau), total -35",
        "Q♠: North. J♦: South. Wrong? Type fix.",
        "",
        "Round 2: South deals.",
    ]
    assert "Read as K K K K, 7 7 7, Q♠ Q Q, 5 5 5 5 5" in result
    assert (out.count("Saved in"), out.count("South deals"), "plain q" in out) == (1, 1, False)
    assert "natural finish" in working


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["fix qs"], [400, 5]),
        (["fix qs", "fix n q"], [220, 5]),
        (["fix South JD"], [220, -35]),
        (["fix", "fix South QS", "fix x"], [220, 5]),
    ],
)
def test_a_forgotten_suit_is_fixed_with_a_word(sk, mille, lines, expected):
    text = play(sk, "kkkk777qqq55555", "", "999aa2", "j334688tk", *lines).text
    assert "Nobody had Q♠ or J♦." in text
    assert totals(sk) == expected


def test_a_script_is_refused_two_readings_and_inherits_nothing(sk):
    sk("new mille East West --rule target=5")
    sk("round East=5 West=0")
    text = play(sk, "", "mille", "North and East", "South", "", "kkk222555888999", "").text
    assert "can be read in 2 ways" in text
    answer = sk("standings --json").json
    assert (answer["players"], answer["target"]) == (["North and East", "South"], 1200)


def test_a_terminal_with_no_console_gets_plain_questions(sk, mille, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("scorekeep.cli.terminal.interactive", lambda: True)
    monkeypatch.setattr(
        "scorekeep.cli.play.line_editor.get_app_session", Mock(side_effect=Exception)
    )
    assert "North 10, total 10" in sk("play", stdin="=10\n=20\n").text


def test_near_misses_get_a_hint(sk, mille):
    text = sk("play", stdin="set target 300\n15\nKKK\n=15\n").text
    for hint in ("type set KEY=VALUE", "type =15", "take the place of North's K K K"):
        assert hint in text


def test_fix_takes_a_card_in_words(sk, mille):
    sk(ROUND)
    sk("play", stdin="fix north queen of spades\n")
    assert sk("standings --json").json["totals"]["North"] == 400 + 2 * 90


@pytest.mark.parametrize(
    "word", ["adjust North=-10", "note late", "dealer East", "stalled", "points"]
)
def test_undo_takes_back_a_word_and_not_the_round_before(sk, militaire, word):
    sk("round North=30 East=15 South=0")
    assert "Taken back" in play(sk, word, "undo", "4567S, 999", "", "").text
    last = sk("show --json").json
    assert (totals(sk), last["note"], last["stalled"]) == ([115, 15, 0], "", False)


@pytest.mark.parametrize(
    ("lines", "words", "expected"),
    [
        (["KKK", "leave North", "4567S, 999", ""], "North's entry is dropped", [0, 85, 0]),
        (["KKK", "leave North", "undo", "4567S, 999", ""], "Undone: letting", [30, 85, 0]),
        (["A23S", "set ace=high", "", "4567S, 999", ""], "not a run", [0, 0, 0]),
        (["KKK", "set value.K=1", "4567S, 999", ""], "Back to round 1", [3, 85, 0]),
        (["KKK", "seats South East North", "", "4567S, 999"], "Back to round 1", [0, 85, 30]),
        (["note late", "cancel"], "was not recorded", [0, 0, 0]),
    ],
)
def test_a_change_in_mid_round_keeps_what_it_can(sk, militaire, lines, words, expected):
    assert words in play(sk, *lines).text
    assert totals(sk) == expected


def test_a_mark_never_vanishes_beside_cards(sk, mille):
    assert "Cards make their own" in play(sk, NORTH, "", "mark North=natural").text
    assert "North's marks are dropped" in play(sk, "mark North=natural", NORTH).text


@pytest.mark.parametrize("name", ["Mark T", "New York", "Set", "End Game"])
def test_a_name_may_start_with_one_of_the_words(sk, name):
    sk("new militaire South", name)
    play(sk, f"{name}: 999", "", "y", f"{name}=15", "=0")
    assert totals(sk) == [0, 30]


def test_points_always_lasts_until_cards(sk, mille):
    play(sk, "points always", "10", "20", "30", "40", "cards", NORTH, "", SOUTH)
    assert totals(sk) == [440, 25]


def test_points_lasts_one_round(sk, mille):
    play(sk, "points", "10", "20", NORTH, "", SOUTH)
    assert totals(sk) == [410, -15]


def test_show_says_when_a_round_is_not_counted(sk, mille):
    sk("round North=500 South=0")
    sk("round North=100 South=0")
    text = play(sk, "set target=400", "show 2").text
    assert "Not counted: the game was already won." in text


def test_help_fits_a_small_terminal_and_help_all_has_every_word(sk, militaire, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    brief, whole = (
        play(sk, words).out.partition(f": {words}\n")[2] for words in ("help", "help all")
    )
    brief, _, _ = brief.partition("\nEvery finished round is saved.")  # said on leaving
    assert len(brief.splitlines()) <= 24 - 3  # the next question takes three rows
    wanted = ("undo", "edit", "fix", "best", "rules")
    assert [word for word in wanted if f"\n  {word} " not in brief] == []
    assert [word for word in WORDS if f"\n  {word} " not in whole] == []


def test_a_pipes_answers_at_the_start_are_always_names(sk):
    play(sk, "mille", "North South", "check 778", "")
    assert sk("standings --json").json["players"] == ["North South", "check 778"]


def test_a_narrow_sheet_ends_with_each_name_beside_its_total(sk, militaire, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    sk("round North=15 East=30 South=0")
    assert sk("standings").out.split()[-6:] == ["North", "15", "East", "30", "South", "0"]


def test_points_does_not_end_points_always(sk, mille):
    play(sk, "points always", "10", "points", "20", "30", "40")
    assert totals(sk) == [40, 60]


def test_an_entry_that_comes_back_with_its_mode_is_announced(sk, mille):
    text = play(sk, "points", "100", "cards", "points", "20").text
    assert ("North's earlier entry is back." in text, totals(sk)) == (True, [100, 20])


def test_an_answer_goes_with_the_mode_that_was_taken_back(sk, mille):
    text = play(sk, "points", "100", "back", "undo", "points", "", "5", "20").text
    assert ("No score was given." in text, totals(sk)) == (True, [5, 20])


@pytest.mark.parametrize("words", [["use mille"], ["use", "back"]])
def test_staying_in_the_same_game_keeps_the_round(sk, words):
    sk("new mille North South")
    play(sk, "=10", *words, "=20")
    assert totals(sk) == [10, 20]


@pytest.mark.parametrize(
    ("typed", "melds", "hand"),
    [
        ("KKK caught with a queen", "KKK", "caught with a queen"),
        ("Three kings. Holding a queen.", "Three kings.", "Holding a queen."),
        ("stuck with a queen", "", "stuck with a queen"),
        ("3, 4, 5 in hand", "", "3 4 5"),
    ],
)
def test_an_answer_is_kept_for_editing_as_its_two_halves(typed, melds, hand):
    form = RoundForm(OpenRound.next_in(new_ledger(find_game("mille"), "NS")), has_person=True)
    form.answer(Field("N", "melds"), typed)
    (read,) = form.round.seat("N").readings
    assert [form.texts[Field("N", part)] for part in ("melds", "hand")] == [melds, hand]
    assert form.read(Field("N", "hand"), hand)[1] == [read]


@pytest.mark.parametrize("word", ["scores", "status"])
def test_other_words_for_the_standings(sk, mille, word):
    sk("round North=35 South=15")
    assert play(sk, word).text.count("Total 35 15") == play(sk).text.count("Total 35 15") + 1
