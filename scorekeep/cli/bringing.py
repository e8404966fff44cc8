"""Games and records to and from a phone or another computer: send and bring."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from scorekeep.cli import terminal
from scorekeep.cli.asking import has_person
from scorekeep.cli.corrections import about_renaming
from scorekeep.cli.folder import games_folder
from scorekeep.cli.options import AsJson, argument, flag, option
from scorekeep.cli.output import Answer, give
from scorekeep.cli.output_file import write_output
from scorekeep.cli.play import open_prompt
from scorekeep.cli.play.prompt import Quit
from scorekeep.model import limits
from scorekeep.model.english import counted
from scorekeep.model.problems import Faults, Problem, unreadable
from scorekeep.records.folder import GamesFolder
from scorekeep.records.renaming import rename_everywhere
from scorekeep.records.transfer import bringing, sending, sources
from scorekeep.storage.paths import expanded, with_wildcards_expanded
from scorekeep.storage.text import read_start
from scorekeep.views.as_json import problems_json
from scorekeep.views.bringing import done_lines, refusal_lines, report_json
from scorekeep.views.text import Text, bold, dim, fixed

_OUTPUT_HELP = "The zip to write, if not one named for today."


def send(
    output: Annotated[Path | None, option("FILE", _OUTPUT_HELP, "--output", "-o")] = None,
    json: AsJson = False,
) -> int:
    """Write all the games and records as one zip.

    Keep it as a backup, or bring it to a phone or another computer.
    """
    path = expanded(output or sending.zip_name())
    if os.path.isdir(path):
        path /= sending.zip_name()
    if path.suffix.lower() != ".zip":
        raise unreadable("usage", "The file's name does not end in .zip.", "Name another file.")
    done = write_output(path, sending.packed(games_folder()), json)
    games = len(games_folder().catalog().results)
    text: Text = [fixed(f"{done}, with {counted(games, 'game')}.")]
    warnings = sending.about_broken_files(games_folder())
    keys = {"file": str(path), "games": games, "warnings": problems_json(warnings)}
    return give(Answer(lambda: text, lambda: keys, warnings), json)


def bring(
    files: Annotated[
        list[Path] | None, argument("FILE...", "Zips, folders or single files.")
    ] = None,
    undo: Annotated[bool, flag("--undo", "Take back the latest bring, here only.")] = False,
    json: AsJson = False,
) -> int:
    """Take in games and records from elsewhere.

    Nothing is doubled, and an older copy never wins.
    """
    here = games_folder()
    if undo == bool(files):
        cause = "Bringing takes files, and --undo takes none."
        raise unreadable("usage", cause, "For the forms and an example: scorekeep bring --help")
    if not files:
        restored = bringing.undo_bring(here)
        text: Text = [bold("Undone: the latest bring, here only.")]
        return give(Answer(lambda: text, lambda: {"files": restored}), json)
    unread = Faults()
    places = _opened(files, here, unread)
    asks = has_person(json)
    try:
        answers = _ask(here, places) if asks else None
    except Quit:
        terminal.say("Nothing was brought.")
        return 0
    report = bringing.bring(here, places, answers)
    report.problems += unread
    text = [*done_lines(report)]
    if report.deleted or report.renamed:
        text.append(dim("To take it all back: scorekeep bring --undo"))
    misspelt = [each for each in report.warnings if asks and each.code == "similar-names"]
    warnings = [each for each in report.warnings if each not in misspelt]
    give(Answer(lambda: text, lambda: report_json(report), warnings), json)
    if not json:
        terminal.complain(*refusal_lines(report))
    with suppress(Quit):
        _ask_about_names(here, misspelt)
    return report.status


def _opened(typed: list[Path], here: GamesFolder, unread: Faults) -> list[GamesFolder]:
    folders = []
    files = []
    for path in (path for each in typed for path in with_wildcards_expanded(each)):
        with unread:
            if os.path.isdir(path):
                folders.append(sources.from_folder(path, here))
            else:
                files.append((path.name, read_start(path, limits.BROUGHT_BYTES + 1)))
    return folders + sources.from_files(files, here, unread)


def _ask(here: GamesFolder, places: Sequence[GamesFolder]) -> dict[str, bool]:
    answers: dict[str, bool] = {}
    for question in bringing.questions(here, places):
        terminal.say(question.news)
        answer = open_prompt().confirm(question.words, default=False)
        answers |= dict.fromkeys(question.keys, answer)
    return answers


def _ask_about_names(here: GamesFolder, near_misses: Sequence[Problem]) -> None:
    for near_miss in near_misses:
        if open_prompt().confirm(near_miss.cause, default=False):
            give(about_renaming(rename_everywhere(here, *near_miss.players)), json=False)
