import json
import os
import re
import subprocess

import pytest
from wcwidth import wcswidth

import scorekeep
from scorekeep.cli import main
from tests.examples import PROGRAM, ROUND, SAMPLES, TYPED

NAMES = ["Zoë", "L'Ouest", "李小龍", "007", "1e5", "[red]", "Big North"]


def process(*arguments, stdin=b"", **environment):
    return subprocess.run(
        [*PROGRAM, *arguments], input=stdin, capture_output=True, env=os.environ | environment
    )


def test_names_print_as_typed_and_line_up(sk):
    sk("new militaire", *NAMES)
    sk("round", *(f"{name}={-n}" for n, name in enumerate(NAMES)))
    out = sk("standings").out
    header, total = (
        next(line for line in out.splitlines() if line.startswith(word))
        for word in ("Round", "Total")
    )

    def ends(line, cells):
        return [wcswidth(line[: line.rindex(cell) + len(cell)]) for cell in cells]

    assert ends(header, NAMES[:6]) == ends(total, ["0", "-1", "-2", "-3", "-4", "-5"])
    assert all(name in out and name in sk("stats").out for name in NAMES)


@pytest.mark.parametrize("width", [5, 14, 40])
def test_seven_players_and_forty_rounds_fit_80_columns(sk, ledger, width):
    names = [letter * width for letter in "ABCDEFG"]
    scores = "".join(f"{name} = {n * 4 - 12}\n" for n, name in enumerate(names))
    ledger.write_text(
        f'game = "militaire"\nplayers = {names}\n' + f"[[rounds]]\n[rounds.scores]\n{scores}" * 40
    )
    out = sk("standings --chart").out
    assert max(map(len, out.splitlines())) <= 80
    totals = [
        cell for line in out.splitlines() if line.startswith("Total") for cell in line.split()[1:]
    ]
    assert totals == ["-480", "-320", "-160", "0", "160", "320", "480"]


def test_the_chart_puts_each_total_at_its_height(sk, mille):
    assert "1200 |" in sk("standings --chart").out
    sk("round North=1200 South=0")
    rows = [line for line in sk("standings --chart").out.splitlines() if "|" in line]
    assert (rows[0][:6], rows[0][-1]) == ("1200 |", "N")
    assert (rows[-1][:6], rows[-1][-1]) == ("   0 |", "S")


def test_a_long_hand_wraps(sk):
    out = sk("score mille /", "10 " * 8 + "KKKKKKKK 99999999 88888888 77777777 QS QS").out
    assert max(map(len, out.splitlines())) <= 80
    assert "-480" in out


@pytest.mark.parametrize("control", ["\x1b[2J", "\x9b2J", "\x07", "\r", "\u202e"])
def test_control_characters_never_reach_the_terminal(sk, ledger, control):
    escaped = "".join(f"\\u{ord(character):04x}" for character in control)
    ledger.write_text(
        TYPED.replace("# over in minutes", f'\nnote = "a{escaped}b"\n"k{escaped}y" = 1'), "utf-8"
    )
    results = [sk(command) for command in ("show", "show --json", "edit 1 --note x", "undo")]
    results += [sk(f"export --format {form}") for form in ("csv", "json", "markdown", "html")]
    for before in (
        "",
        "check mille",
        "check",
        "standings -f",
        "rules --rule",
        "use",
        "show",
        "rename n",
        "verify",
    ):
        results.append(sk(before, f"x{control}y", status=2))
    results.append(sk("check", f"--x{control}y", status=2))
    assert [result for result in results if control in result.out + result.err] == []


def test_a_cp1252_console_gets_letters_for_suits():
    sample = SAMPLES / "militaire-finished.toml"
    assert b"4S 5S 6S" in process("show", "1", "-f", sample, PYTHONIOENCODING="cp1252").stdout
    assert (
        b"the 6S is missing"
        in process("score", "militaire", "457S", PYTHONIOENCODING="cp1252").stderr
    )
    assert process("standings", "--chart", sample, PYTHONIOENCODING="ascii").returncode == 0
    page = process("export", sample, "--format", "html", PYTHONIOENCODING="cp1252").stdout
    assert "4♠" in page.decode("utf-8")


def test_a_game_can_start_under_an_ascii_locale(tmp_path):
    (tmp_path / "sheet.csv").write_text("Zoë,李\n1,2\n", "utf-8")
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert process("import", "mille", tmp_path / "sheet.csv", **ascii_locale).returncode == 0


def test_a_pipe_gets_no_colour():
    assert b"\x1b" not in process("standings", SAMPLES / "mille-finished.toml").stdout


@pytest.mark.parametrize("command", ["check", "score", "best"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_questions_from_standard_input(sk, command, encoding):
    questions = f"K♠KK\r\nQS QS QS\r\n\r\nnonsense\r\n{'K' * 100_000}\r\n777".encode(encoding)
    answers = sk(f"{command} mille - --json", stdin=questions, status=2).out.splitlines()
    assert [json.loads(answer)["legal"] for answer in answers] == [True, False, False, False, True]
    lines = sk(f"{command} mille -", stdin=questions, status=2).out.splitlines()
    assert [line.startswith("Not") for line in lines] == [False, True, True, True, False]
    sk(f"{command} mille -", stdin="QS QS QS\nKKK\n", status=1)


@pytest.mark.parametrize("command", main.COMMANDS)
def test_every_command_has_an_example_and_answers_in_json(sk, command):
    out = sk(command, "--help").out
    assert re.search(rf"Examples?.*:\n +scorekeep {command}", out)
    assert ("--json" in out) == (command != "play")


def test_usage_errors(sk):
    assert "standings" in sk("standing", status=2).text
    assert sk("check mille --json", status=2).codes == ["usage"]
    assert "use score" in sk("check mille KKK / 3", status=2).text
    assert "Fix a mistake: undo" in sk("").text
    assert sk("help round").out == sk("round --help").out


def test_version():
    assert process("--version").stdout.decode().strip() == f"scorekeep {scorekeep.__version__}"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("scorekeep sta", "standings stats"),
        ("scorekeep new mill", "mille"),
        ("scorekeep round --dealer S", "South"),
        ("scorekeep use 2026", "2026-01-02-mille-north-south"),
        ("scorekeep export --format m", "markdown"),
        ("scorekeep new mille --rule dr", "draw=top draw=any"),
    ],
)
def test_shell_completion(sk, typed, offered):
    sk("new mille North South --date 2026-01-02")
    cursor = str(len(typed.split()) - 1)
    done = process(_SCOREKEEP_COMPLETE="complete_bash", COMP_WORDS=typed, COMP_CWORD=cursor)
    assert done.stdout.decode().split() == offered.split()


def test_a_fault_in_the_program_is_status_70_without_a_traceback(monkeypatch, capsys):
    monkeypatch.setattr(main, "run", lambda _: 1 / 0)
    with pytest.raises(SystemExit) as exit_:
        main.main()
    assert exit_.value.code == 70
    assert "fault in scorekeep itself: ZeroDivisionError" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "unused"),
    [
        ("check mille KKK", "tabulate filelock tomli_w tomlkit jinja2 rich webencodings"),
        ("round N=1 S=2", "tabulate tomlkit rich"),
    ],
)
def test_a_command_imports_only_what_it_uses(sk, mille, command, unused):
    sk(ROUND)
    imported = set(
        re.findall(
            r"\| +(\w+)", process(*command.split(), PYTHONPROFILEIMPORTTIME="1").stderr.decode()
        )
    )
    assert "tomli" in imported
    assert imported.isdisjoint(unused.split())


def test_the_public_api_is_small_and_named():
    public = [name for name in dir(scorekeep) if callable(getattr(scorekeep, name))]
    assert public == sorted(scorekeep.__all__)
    assert {"GameFile", "check_melds"} < set(public)
    held = {name for name, value in vars(scorekeep).items() if callable(value)}
    assert held == {*public, "__getattr__", "__dir__"}
    assert not hasattr(scorekeep, "find_game")


def test_a_piped_line_in_another_encoding_is_refused(sk):
    text = sk("play", stdin="mille\nZoë\nZoe\nSouth\n\n".encode("cp1252")).text
    assert "neither UTF-8 nor UTF-16" in text
    assert sk("standings --json").json["players"] == ["Zoe", "South"]
    assert sk("check mille - --json", stdin=b"KKK \xeb", status=2).codes == ["bad-encoding"]


def test_even_a_short_piped_line_is_answered_as_it_arrives():
    command = [*PROGRAM, "check", "mille", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        for line, answer in ((b"K\n", b"Not legal."), (b"KKK\n", b"Legal.")):
            child.stdin.write(line)
            child.stdin.flush()
            assert child.stdout.readline().startswith(answer)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_piped_answers_after_a_byte_order_mark(sk, encoding, newline):
    answers = newline.join(["\N{BYTE ORDER MARK}mille", "Zoë", "上", "", ""])
    sk("play", stdin=answers.encode(encoding))
    assert sk("standings --json").json["players"] == ["Zoë", "上"]
