"""The commands and options in the manual's text exist. test_manual.py runs its sessions."""

import re
import shlex
from functools import cache

import pytest
import typer

from scorekeep.cli.main import COMMANDS, build_app
from tests.examples import ROOT
from tests.upgrades.manual import prose_of, spans

PAGES = ["README.md", *sorted(p.relative_to(ROOT).as_posix() for p in ROOT.glob("docs/**/*.md"))]
# Any other word that is shown with an option is taken for one of scorekeep's commands.
OTHER_PROGRAMS = {"bean-check", "git", "mypy", "npm", "pip", "pipx", "pytest", "python", "python3"}


@cache
def program():
    return typer.main.get_command(build_app())


def options_of(*commands):
    parameters = [each for command in commands for each in command.params]
    return {"-h", "--help", *(name for p in parameters for name in p.opts + p.secondary_opts)}


def unknown_in(shown):
    """The command or the options that scorekeep lacks, in a line or a piece of one."""
    words = shown.removeprefix("scorekeep ").split()
    options = [word.partition("=")[0] for word in words if re.match(r"--[a-z]|-[a-z]$", word)]
    is_whole = shown.startswith("scorekeep ")
    if not (options or is_whole) or words[0] in OTHER_PROGRAMS:
        return []
    if words[0] in COMMANDS:
        known = options_of(program().commands[words[0]])
    elif words[0] in options and is_whole:
        known = options_of(program())
    elif words[0] in (*options, "COMMAND"):
        known = options_of(program(), *program().commands.values())
    else:
        return [words[0]]
    return [option for option in options if option not in known]


def lines_to_type(page):
    blocks = re.findall(r"(?ms)^```sh\n(.*?)^```", (ROOT / page).read_text("utf-8"))
    return re.findall(r"(?m)^scorekeep .*", "".join(blocks))


@pytest.mark.parametrize("page", PAGES)
def test_commands_and_options_exist(page):
    shown = spans(prose_of(page)) + [line.partition(" #")[0] for line in lines_to_type(page)]
    assert {each: unknown_in(each) for each in shown if unknown_in(each)} == {}


@pytest.mark.parametrize("line", sorted({line for page in PAGES for line in lines_to_type(page)}))
def test_a_line_to_type_has_the_arguments_that_its_command_takes(line):
    _, name, *words = shlex.split(line, comments=True)
    program().commands[name].make_context(name, words)


@pytest.mark.parametrize(
    ("shown", "unknown"),
    [
        ("scorekeep deal", ["deal"]),
        ("deal --json", ["deal"]),
        ("scorekeep --json", ["--json"]),
        ("games --json --season", ["--season"]),
        ("--season --seasons", ["--seasons"]),
    ],
)
def test_a_command_or_an_option_that_is_gone_is_noticed(shown, unknown):
    assert unknown_in(shown) == unknown
