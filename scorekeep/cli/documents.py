"""Documents out: export, and what it shares with stats."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from scorekeep.cli import terminal
from scorekeep.cli.folder import about_its_copies
from scorekeep.cli.options import AsJson, File, flag, option
from scorekeep.cli.output import Answer, give
from scorekeep.cli.output_file import write_output
from scorekeep.cli.viewing import LedgerName, standings_of
from scorekeep.model.english import did_you_mean, listed, quoted
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.storage.paths import expanded
from scorekeep.storage.text import decode, read_bytes
from scorekeep.views.documents import ENDINGS
from scorekeep.views.exports import FORMATS
from scorekeep.views.printouts import BLANK_FORMATS
from scorekeep.views.text import fixed

Format = Annotated[str | None, option("FORMAT", f"{listed(FORMATS, 'or')}.", "--format")]
_OUTPUT_HELP = "A file to write; its ending gives the format."


def export(
    ledger: LedgerName = None,
    format_: Format = None,
    output: Annotated[Path | None, option("PATH", _OUTPUT_HELP, "--output", "-o")] = None,
    blank: Annotated[bool, flag("--blank", "An empty sheet, to fill in by pencil.")] = False,
    file: File = None,
    json: AsJson = False,
) -> int:
    """Write a game as CSV, JSON, Markdown or a web page."""
    output = None if str(output) == "-" else output
    if not (format_ or output):
        if json:
            format_ = "json"
        elif blank:
            format_ = "markdown"
    chosen = format_for(output, format_, BLANK_FORMATS if blank else FORMATS)
    standings = standings_of(ledger, file)
    terminal.warn([*standings.warnings, *about_its_copies(standings.ledger.source)])
    document = BLANK_FORMATS[chosen](standings.ledger) if blank else FORMATS[chosen](standings)
    if output:
        return give(write_document(output, chosen, document, json), json)
    terminal.say_document(document)
    return 0


def format_for(output: Path | None, typed: str | None, formats: Collection[str]) -> str:
    if output and _is_ledger(expanded(output)):
        cause = "That is a ledger, or is named like one, and an export never overwrites a ledger."
        raise unreadable("file-exists", cause, "Name another file.").at(file=str(output))
    if typed:
        ending = f".{typed}"
    elif output:
        ending = output.suffix
    else:
        ending = ""
    chosen = ENDINGS.get(ending.lower(), "")
    if chosen in formats:
        return chosen
    if typed:
        remedy = f"{did_you_mean(typed, formats)}Give {listed(formats, 'or')}."
        raise unreadable("usage", f"{quoted(typed)} is not a format for this.", remedy)
    if output:
        endings = listed((ending for ending, name in ENDINGS.items() if name in formats), "or")
        raise unreadable("usage", "The file's ending names no format for this.", f"Use {endings}.")
    raise unreadable("usage", "No format was given.", f"Add --format {listed(formats, 'or')}.")


def write_document(output: Path, format_: str, document: str, json: bool) -> Answer:
    output = expanded(output)
    # Without the mark, Excel reads UTF-8 as the local code page.
    data = document.encode("utf-8-sig" if format_ == "csv" else "utf-8")
    done = write_output(output, data, json)
    keys = {"file": str(output), "format": format_}
    return Answer(lambda: [fixed(done)], lambda: keys)


def _is_ledger(path: Path) -> bool:
    """By its name or by its look, since even a broken ledger is someone's game."""
    if ".toml" in (path.suffix.lower(), Path(os.path.realpath(path)).suffix.lower()):
        return True
    with suppress(Refusal):
        text = decode(read_bytes(path)).text if os.path.isfile(path) else ""
        lines = (rf"""(?im)^[ \t"']*{key}[ \t"']*=""" for key in ("game", "players"))
        return all(re.search(line, text) for line in lines)
    return False
