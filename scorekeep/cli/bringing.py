"""Games and payments from a phone or another computer: bring."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from scorekeep.cli import terminal
from scorekeep.cli.options import AsJson, argument
from scorekeep.cli.output import Answer, give
from scorekeep.model import limits
from scorekeep.model.problems import Faults
from scorekeep.records.folder import files_in, with_wildcards_expanded
from scorekeep.records.transfer import bringing
from scorekeep.storage.text import read_start
from scorekeep.views.as_json import problems_json


def bring(
    files: Annotated[list[Path], argument("FILE...", "Zips, ledgers, payments or folders.")],
    json: AsJson = False,
) -> int:
    """Take in games and payments from a phone.

    Nothing is doubled, and a change made here stays.
    """
    unread = Faults()
    report = bringing.bring(_contents(files, unread))
    report.problems += unread
    keys = vars(report) | {
        "set_aside": [each._asdict() for each in report.set_aside],
        "problems": problems_json(report.problems),
        "warnings": problems_json(report.warnings),
    }
    give(Answer(lambda: [*report.done()], lambda: keys, report.warnings), json)
    if not json:
        terminal.complain(*report.refusals())
    return report.status


def _contents(typed: list[Path], unread: Faults) -> Iterator[tuple[str, bytes]]:
    named = (path for each in typed for path in with_wildcards_expanded(each))
    for given in named:
        inside = files_in(given) if os.path.isdir(given) else []
        for path in inside or [given]:
            with unread:
                yield path.name, read_start(path, limits.BROUGHT_BYTES + 1)
