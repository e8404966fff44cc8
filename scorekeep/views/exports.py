"""A game as a document: CSV, JSON, Markdown or HTML."""

import json

from scorekeep.model.english import one_line, visible
from scorekeep.referee.standings import Standings
from scorekeep.sheets import cells
from scorekeep.sheets.cells import NOTE, ROUND, TOTAL, as_cell, as_title
from scorekeep.views import score_sheet
from scorekeep.views.as_json import standings_json
from scorekeep.views.documents import csv_text, escaped, markdown, markdown_table
from scorekeep.views.page import game_page


def as_csv(standings: Standings) -> str:
    ledger = standings.ledger
    rows = [[ROUND, *map(as_title, ledger.players), NOTE]]
    rows += [[*row, ""] for row in score_sheet.opening_rows(standings)]
    for round_ in standings.rounds:
        points = (score_sheet.points(round_, name) for name in ledger.players)
        rows.append([str(round_.number), *points, as_cell(visible(one_line(round_.note)))])
    rules = " ".join(ledger.game.rules.house_as_typed)
    facts = [
        cells.BLANK_IS_AWAY if any(round_.away for round_ in standings.rounds) else "",
        cells.ENDED_EARLY if standings.ended else "",
        cells.RULES_PREFIX + rules if rules else "",
    ]
    return csv_text([*rows, [TOTAL, *standings.totals.values(), " ".join(filter(None, facts))]])


def as_json(standings: Standings) -> str:
    return json.dumps(standings_json(standings), indent=2) + "\n"


def as_markdown(standings: Standings) -> str:
    ledger = standings.ledger
    rows = [[*row, ""] for row in score_sheet.opening_rows(standings)]
    for round_ in standings.all_rounds:
        scores = (escaped(score_sheet.cell(round_, name)) for name in ledger.players)
        rows.append([score_sheet.round_label(standings, round_), *scores, escaped(round_.note)])
    rows += [[f"**{label}**", *rest, ""] for label, *rest in score_sheet.summary_rows(standings)]
    header = [ROUND, *map(escaped, ledger.players), NOTE]
    afterword = score_sheet.afterword(standings)
    return markdown(
        f"# {score_sheet.title(ledger)}",
        *map(escaped, [score_sheet.verdict(standings), *score_sheet.house_rules(ledger.game)]),
        markdown_table([header, *rows], left=(0, len(header) - 1)),
        escaped(score_sheet.key_to_signs(standings)),
        *("\n- ".join(map(escaped, [line, *items])) for line, items in afterword.items()),
    )


def as_html(standings: Standings) -> str:
    return game_page(standings)


FORMATS = {"csv": as_csv, "json": as_json, "markdown": as_markdown, "html": as_html}
