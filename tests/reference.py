"""The command reference, made from the commands' own help. Run this module to rewrite it."""

import contextlib
import io

from scorekeep.cli.main import COMMANDS, run
from tests.examples import ROOT

PATH = ROOT / "docs" / "reference.md"


def help_of(*command):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        run([*command, "--help"])
    return f"```text\n{out.getvalue()}```\n"


def reference():
    pages = [f"## {name}\n\n{help_of(name)}" for name in COMMANDS]
    head = "# Command reference\n\nThis page is made from `--help`.\n"
    return "\n".join([head, help_of(), *pages])


if __name__ == "__main__":
    PATH.write_text(reference(), "utf-8")
