"""The program: its list of commands, and how every one of them ends."""

import errno
import gc
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from scorekeep import __version__
from scorekeep.cli import streams, terminal
from scorekeep.cli.folder import explained, games_folder
from scorekeep.cli.output import refuse
from scorekeep.model.problems import Refusal, unreadable

PROGRAM_FAULT = 70
_INTERRUPTED = 130
_PIPE_CLOSED = 141

# Each command's module, then its examples. Only the module that is needed gets imported.
_GROUPS: dict[str, dict[str, tuple[str, ...]]] = {
    "Keep score": {
        "play": ("play", "play"),
        "new": ("scorekeeping", "new mille North South --rule stakes=1-3"),
        "round": (
            "scorekeeping",
            'round "East: 456S, 999 / KD" "South: JJJ"',
            "round North=120 South=90-125",
        ),
        "set": ("scorekeeping", "set target=1000"),
        "end": ("scorekeeping", "end"),
    },
    "See the score": {
        "standings": ("viewing", "standings --chart"),
        "show": ("viewing", "show 1"),
        "serve": ("serving", "serve --share --entry"),
    },
    "Come and go": {
        "join": ("seating", "join West --after North --points 50"),
        "leave": ("seating", "leave West"),
        "seats": ("seating", "seats North South East"),
    },
    "Fix a mistake": {
        "undo": ("corrections", "undo"),
        "redo": ("corrections", "redo"),
        "edit": ("corrections", 'edit last "South: JJJJ"'),
        "swap": ("corrections", "swap last East North"),
        "remove": ("corrections", "remove 1"),
        "rename": ("corrections", "rename South West", "rename West South --all", "rename --undo"),
        "keep": ("corrections", "keep friday-2"),
    },
    "Settle a dispute": {
        "check": ("card_rulings", 'check militaire "4567S, 999"'),
        "score": ("card_rulings", 'score mille "999, A A 2 / JD 3 3"'),
        "best": ("card_rulings", "best militaire 9H 4S 9D 6S KD 5S 9C"),
        "turn": ("table_rulings", 'turn mille --hand "Q Q 4 9" --pile "3 5 K Q" take'),
        "cut": ("table_rulings", "cut militaire North:9H East:4S,KD South:4D,7C"),
        "rules": ("table_rulings", "rules mille"),
    },
    "Run a club night": {
        "night": ("club", "night --in Red --in Blue", "night -o night.html"),
        "tables": ("club", "tables militaire A B C D E F G H --start"),
    },
    "Keep records": {
        "games": ("many_games", "games"),
        "use": ("many_games", "use north-east-south"),
        "delete": ("many_games", "delete mille-north-south"),
        "verify": ("many_games", "verify sample_games"),
        "stats": ("league", "stats sample_games --game mille", "stats --on tonight"),
        "paid": ("paying", "paid", "paid East North 4", "paid --undo"),
        "export": ("documents", "export -o tonight.html", "export --blank -o sheet.html"),
        "import": ("importing", "import mille sample_games/paper-sheet.csv --running"),
        "send": ("bringing", "send -o games.zip"),
        "bring": ("bringing", "bring sample_games"),
    },
}
COMMANDS = {name: command for group in _GROUPS.values() for name, command in group.items()}
_SAVING_MODULES = ("scorekeeping", "seating", "corrections")
_SAVING = {name for name, (module, *_) in COMMANDS.items() if module in _SAVING_MODULES}
_SAVING |= {"play", "use", "delete", "import", "night", "tables", "paid", "bring"}
_RULINGS = ("check", "score", "best", "turn")  # their JSON always has the key "legal"
# Other words for the standings. By spelling alone, they would lead to score, stats or nowhere.
_FOR_STANDINGS = ("scores", "status", "scoreboard", "total", "totals", "points", "results")


class _GroupedHelp(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, COMMANDS))
        for title, names in _GROUPS.items():
            summaries = {name: self.commands[name].get_short_help_str(80) for name in names}
            with formatter.section(title):
                formatter.write_dl([(name.ljust(widest), summaries[name]) for name in names])


def _show_version(wanted: bool) -> None:
    if wanted:
        terminal.say(f"scorekeep {__version__}")
        raise typer.Exit


_VERSION = typer.Option(
    "--version", callback=_show_version, is_eager=True, help="Show the version and exit."
)


def _top(context: typer.Context, version: Annotated[bool, _VERSION] = False) -> None:
    """Keep score and referee the rummy games Militaire and Mille.

    \b
    To start with:
      scorekeep new militaire North South
      scorekeep round "North: 456S 999 / KD" "South: JJJ"
      scorekeep check "7 7 7"
      scorekeep standings

    Or type `scorekeep play`, which asks for everything that it needs.
    """
    if context.invoked_subcommand is None:
        terminal.say(*context.get_help().splitlines())


def build_app(only: str | None = None) -> typer.Typer:
    width = min(terminal.width(), 80) - 2
    # Without rich, help is quick, and [brackets] in it are not taken for markup.
    app = typer.Typer(
        cls=_GroupedHelp,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        add_completion=only is None,
        context_settings={"help_option_names": ["-h", "--help"], "terminal_width": width},
    )
    app.callback(invoke_without_command=True)(_top)
    for name in [only] if only else COMMANDS:
        module, *examples = COMMANDS[name]
        functions = vars(import_module(f"scorekeep.cli.{module}"))
        epilog = "\n  scorekeep ".join(["\b\nExample:", *examples])
        # A function that would hide a keyword or a built-in has an underscore, as round_ does.
        function = functions.get(f"{name}_") or functions[name]
        app.command(name, epilog=epilog)(function)
    return app


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and give its exit status."""
    if arguments and arguments[0] == "help":
        arguments = [*arguments[1:2], "--help"]
    command = arguments[0] if arguments and arguments[0] in COMMANDS else None
    games_folder.cache_clear()
    if command in _SAVING:
        streams.go_on_if_output_is_lost()
    try:
        try:
            app = typer.main.get_command(build_app(command))
            status = app.main(list(arguments), prog_name="scorekeep", standalone_mode=False)
            return status if isinstance(status, int) else 0
        except typer.TyperException as error:
            raise _usage_error(error.format_message(), command) from None
    except Refusal as refusal:
        json = "--json" in arguments
        refuse(explained(refusal), json, {"legal": False} if command in _RULINGS else None)
        is_partly_done = any(problem.code == "partly-done" for problem in refusal.problems)
        if command in ("round", "edit", "import", "rename") and not (json or is_partly_done):
            terminal.complain("Nothing was recorded.")
        return refusal.status
    except (KeyboardInterrupt, typer.Abort):
        return _INTERRUPTED


def _usage_error(message: str, command: str | None) -> Refusal:
    if command in ("round", "edit") and re.match(r"No such option: -\d", message):
        return unreadable("usage", "A negative score needs a player's name.", "Write NAME=-35.")
    if command == "paid" and re.match(r"No such option: -[\d.]", message):
        return unreadable("usage", "A payment is never negative.", "Name the payer first.")
    unknown = re.match(r"No such command '(\w+)'\.", message)
    if unknown and unknown[1].lower() in _FOR_STANDINGS:
        message = f"{unknown[0]} Did you mean 'standings'?"
    usage = f"scorekeep {command} --help" if command else "scorekeep --help"
    return unreadable("usage", message[:400], f"For the forms and an example: {usage}")


def _report_lost_output(error: OSError) -> int:
    if error.errno in (None, errno.EPIPE, errno.EBADF, errno.EINVAL):  # the last is Windows's
        return _PIPE_CLOSED
    cause = f"The output was cut short: {error.strerror}."
    return refuse(unreadable("io-error", cause, "Make room, or send it elsewhere."), json=False)


def main() -> NoReturn:
    terminal.prepare()
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except streams.OutputLost as lost:
        status = _report_lost_output(lost.error)
    except OSError as error:
        cause = f"Reading or writing failed: {error}."
        saves = len(sys.argv) > 1 and sys.argv[1] in _SAVING
        remedy = "A change may have been saved: look at the standings." if saves else ""
        status = refuse(unreadable("io-error", cause, remedy), json=False)
    except Exception as error:
        if os.environ.get("SCOREKEEP_DEBUG"):
            raise
        terminal.complain(
            f"This is a fault in scorekeep itself: {type(error).__name__}: {str(error)[:200]}",
            "Please report it, with what SCOREKEEP_DEBUG=1 shows.",
        )
        status = PROGRAM_FAULT
    gc.freeze()  # spares Python a last search for cycles on its way out
    sys.exit(status)
