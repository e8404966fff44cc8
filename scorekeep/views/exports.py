"""A game as a document: CSV, JSON, Markdown or HTML."""

import csv
import io
import json
import re
from collections.abc import Callable

from scorekeep.model.english import one_line, visible
from scorekeep.referee.standings import Standings
from scorekeep.sheets.cells import (
    BLANK_IS_AWAY,
    ENDED_EARLY,
    NOTE,
    ROUND,
    RULES_PREFIX,
    TOTAL,
    as_cell,
    as_title,
)
from scorekeep.views import score_sheet
from scorekeep.views.as_json import standings_json


def as_csv(standings: Standings) -> str:
    ledger = standings.ledger
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow([ROUND, *map(as_title, ledger.players), NOTE])
    writer.writerows([*row, ""] for row in score_sheet.opening_rows(standings))
    for round_ in standings.rounds:
        points = (score_sheet.points(round_, name) for name in ledger.players)
        note = as_cell(visible(one_line(round_.note)))
        writer.writerow([round_.number, *points, note])
    rules = " ".join(ledger.game.rules.house_as_typed)
    facts = [
        BLANK_IS_AWAY * any(round_.away for round_ in standings.rounds),
        ENDED_EARLY * standings.ended,
        rules and RULES_PREFIX + rules,
    ]
    writer.writerow([TOTAL, *standings.totals.values(), " ".join(filter(None, facts))])
    return file.getvalue()


def as_json(standings: Standings) -> str:
    return json.dumps(standings_json(standings), indent=2) + "\n"


def as_markdown(standings: Standings) -> str:
    from tabulate import tabulate

    ledger = standings.ledger
    rows = [[*row, ""] for row in score_sheet.opening_rows(standings)]
    for round_ in standings.all_rounds:
        cells = (_escaped(score_sheet.cell(round_, name)) for name in ledger.players)
        rows.append([score_sheet.round_label(standings, round_), *cells, _escaped(round_.note)])
    rows += [[f"**{label}**", *cells, ""] for label, *cells in score_sheet.summary_rows(standings)]
    header = [ROUND, *map(_escaped, ledger.players), NOTE]
    align = ["left", *["right"] * len(ledger.players), "left"]
    paragraphs = [
        f"# {score_sheet.title(ledger)}",
        *map(_escaped, [score_sheet.verdict(standings), *score_sheet.house_rules(ledger.game)]),
        tabulate(rows, header, tablefmt="pipe", disable_numparse=True, colalign=align),
        _escaped(score_sheet.key_to_signs(standings)),
        *(
            ("- " if line.startswith(" ") else "") + _escaped(line)
            for line in score_sheet.afterword(standings)
        ),
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def as_html(standings: Standings) -> str:
    from scorekeep.views.page import page

    return page(standings)


FORMATS: dict[str, Callable[[Standings], str]] = {
    "csv": as_csv,
    "json": as_json,
    "markdown": as_markdown,
    "html": as_html,
}
ENDINGS = {
    ".csv": "csv",
    ".json": "json",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
}


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|~#$@]|(?<=www)\.|:(?=//)", r"\\\g<0>", visible(one_line(text)))
    text = re.sub(
        r"^(?:[-+](?!\d)|(\d+)(?=[.)] ))",
        lambda found: f"{found[1]}\\" if found[1] else f"\\{found[0]}",
        text,
    )
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
