"""Things to print: the league table, and a score sheet to fill in by pencil."""

from collections.abc import Callable

from scorekeep.league.records import Stats
from scorekeep.referee.ledger import Ledger
from scorekeep.sheets.cells import ROUND, TOTAL, as_cell, as_title
from scorekeep.views.documents import csv_text, escaped, html, markdown, markdown_table
from scorekeep.views.league import footnote, league_tables, payment_lines
from scorekeep.views.rules import crib_lines

_BLANK_ROUNDS = 16


def _league_as_html(stats: Stats) -> str:
    tables, payments = league_tables(stats), payment_lines(stats)
    return html("league.html", tables=tables, payments=payments, footnote=footnote(stats))


def _league_as_markdown(stats: Stats) -> str:
    tables = (
        f"## {title}\n\n" + markdown_table([list(map(escaped, row)) for row in grid], left=(0, 1))
        for title, grid in league_tables(stats).items()
    )
    return markdown("# League table", *tables, *map(escaped, payment_lines(stats)), footnote(stats))


def _league_as_csv(stats: Stats) -> str:
    rows: list[list[str]] = []
    for title, (header, *players) in league_tables(stats, same_columns=True).items():
        rows += [] if rows else [["Game", *header]]
        for row in players:
            place, _, *figures = ("" if cell == "-" else cell.lstrip("+") for cell in row)
            rows.append([title, place, as_cell(row[1]), *figures])
    return csv_text(rows)


def _blank_grid(ledger: Ledger, written: Callable[[str], str]) -> list[list[str]]:
    labels = [*map(str, range(1, _BLANK_ROUNDS + 1)), TOTAL]
    empty = [""] * len(ledger.seated)
    return [[ROUND, *map(written, ledger.seated)], *([label, *empty] for label in labels)]


def _blank_as_html(ledger: Ledger) -> str:
    return html("blank.html", ledger=ledger, rounds=_BLANK_ROUNDS, crib=crib_lines(ledger.game))


def _blank_as_markdown(ledger: Ledger) -> str:
    return markdown(
        f"# {ledger.game.title} to {ledger.game.rules.target}",
        markdown_table(_blank_grid(ledger, escaped), left=(0,)),
        *(f"**{title}.** {escaped(line)}" for title, line in crib_lines(ledger.game).items()),
    )


def _blank_as_csv(ledger: Ledger) -> str:
    crib = ([f"{title}. {line}"] for title, line in crib_lines(ledger.game).items())
    return csv_text([*_blank_grid(ledger, as_title), [], *crib])


LEAGUE_FORMATS = {"html": _league_as_html, "csv": _league_as_csv, "markdown": _league_as_markdown}
BLANK_FORMATS = {"html": _blank_as_html, "csv": _blank_as_csv, "markdown": _blank_as_markdown}
