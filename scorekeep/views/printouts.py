"""Things to print: the league table, and a score sheet to fill in by pencil."""

from collections.abc import Callable

from scorekeep.league.records import Stats
from scorekeep.referee.ledger import Ledger
from scorekeep.sheets.cells import ROUND, TOTAL, as_cell, as_title
from scorekeep.views import league
from scorekeep.views.documents import csv_text, escaped, html, markdown, markdown_table
from scorekeep.views.rules import crib_lines

_BLANK_ROUNDS = 16


def league_facts(stats: Stats, full: bool, unread: int) -> dict[str, object]:
    """What league_parts.html needs."""
    return {
        "tables": league.league_tables(stats, full=full, stakes_first=True),
        "payments": league.payment_lines(stats),
        "key": league.KEY,
        "left_out": league.left_out(unread),
        "footnote": league.footnote(stats),
    }


def _league_as_html(stats: Stats, full: bool, unread: int) -> str:
    return html("league.html", **league_facts(stats, full, unread))


def _league_as_markdown(stats: Stats, full: bool, unread: int) -> str:
    parts = ["# League table", *league.left_out(unread)]
    for title, grids in league.league_tables(stats, full=full).items():
        parts.append(f"## {title}")
        for grid in grids:
            left = range(len(league.NAMING.intersection(grid[0])))
            parts.append(markdown_table([list(map(escaped, row)) for row in grid], left))
    payments = map(escaped, league.payment_lines(stats))
    return markdown(*parts, league.KEY, *payments, league.footnote(stats))


def _league_as_csv(stats: Stats, full: bool, unread: int) -> str:
    rows = league.flat_table(stats, full=full)
    for row in rows[1:]:
        game, place, _, *figures = ("" if cell == "-" else cell.lstrip("+") for cell in row)
        row[:] = [game, place, as_cell(row[2]), *figures]
    return csv_text([*rows, *([line] for line in league.left_out(unread))])


def _blank_grid(ledger: Ledger, written: Callable[[str], str]) -> list[list[str]]:
    labels = [*map(str, range(1, _BLANK_ROUNDS + 1)), TOTAL]
    empty = [""] * len(ledger.seated)
    return [[ROUND, *map(written, ledger.seated)], *([label, *empty] for label in labels)]


def _blank_as_html(ledger: Ledger) -> str:
    widths = {name: _widest_word(name) for name in ledger.seated}
    crib = crib_lines(ledger.game)
    return html("blank.html", ledger=ledger, rounds=_BLANK_ROUNDS, crib=crib, widths=widths)


def _widest_word(name: str) -> float:
    """In ems, for a font as wide as DejaVu Sans Bold. The page has no script to measure it."""
    return max(sum(map(_letter_width, word)) for word in name.split())


def _letter_width(letter: str) -> float:
    if letter in "fijlrtIJ":
        return 0.5
    if letter in "mwMW":
        return 1.1
    return 0.85 if letter.isupper() else 0.72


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
