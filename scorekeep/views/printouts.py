"""Things to print: the league table, and a score sheet to fill in by pencil."""

from collections.abc import Callable

from scorekeep.league.table import Stats
from scorekeep.referee.ledger import Ledger
from scorekeep.sheets.cells import ROUND, TOTAL, as_cell, as_title
from scorekeep.views import league
from scorekeep.views.documents import csv_text, escaped, html, markdown, markdown_table
from scorekeep.views.rules import crib_lines
from scorekeep.views.short_names import row_names, short_names, width

_BLANK_ROUNDS = 16
# In pixels. The players' columns share what A4 leaves between margins of an inch.
_ROOM_FOR_NAMES = 545
_CELL_EDGES = 11  # with some to spare, since small letters are rounded up to whole pixels
_SMALLEST_NAME, _LARGEST_NAME = 8, 14


def league_facts(stats: Stats, full: bool, unread: int) -> dict[str, object]:
    """What league_parts.html needs."""
    records = [record for players in stats.by_game.values() for record in players.values()]
    # With only some players' rows, their opponents are still named.
    opponents = [name for record in records for name in record.head_to_head]
    return {
        "names": row_names([*(record.name for record in records), *opponents]),
        "tables": league.league_tables(stats, full=full, stakes_first=True),
        "payments": league.payment_lines(stats),
        "payments_title": league.payments_title(stats),
        "key": league.KEY,
        "no_games": league.NO_GAMES,
        "left_out": league.left_out(unread),
        "footnote": league.footnote(stats),
    }


def _league_as_html(stats: Stats, full: bool, unread: int) -> str:
    return html("league.html", **league_facts(stats, full, unread))


def _league_as_markdown(stats: Stats, full: bool, unread: int) -> str:
    parts = ["# League table", *league.left_out(unread)]
    if not stats.by_game:
        return markdown(*parts, league.NO_GAMES)
    for title, grids in league.league_tables(stats, full=full).items():
        parts.append(f"## {title}")
        for grid in grids:
            left = range(len(league.NAMING.intersection(grid[0])))
            parts.append(markdown_table([list(map(escaped, row)) for row in grid], left))
    in_all = [league.OWED_IN_ALL] if stats.is_owed_in_all else []
    payments = map(escaped, [*in_all, *league.payment_lines(stats)])
    return markdown(*parts, league.KEY, *payments, escaped(league.footnote(stats)))


def _league_as_csv(stats: Stats, full: bool, unread: int) -> str:
    header, *players = league.flat_table(stats, full=full)
    rows = [header]
    for game, place, name, *figures in players:
        rows.append([game, _as_number(place), as_cell(name), *map(_as_number, figures)])
    if not stats.by_game:
        rows.append([league.NO_GAMES])
    rows += [[line] for line in league.left_out(unread)]
    return csv_text(rows)


def _as_number(cell: str) -> str:
    """As a spreadsheet would have it."""
    return "" if cell == "-" else cell.lstrip("+")


def _blank_grid(ledger: Ledger, written: Callable[[str], str]) -> list[list[str]]:
    labels = [*map(str, range(1, _BLANK_ROUNDS + 1)), TOTAL]
    empty = [""] * len(ledger.seated)
    return [[ROUND, *map(written, ledger.seated)], *([label, *empty] for label in labels)]


def _blank_as_html(ledger: Ledger) -> str:
    """A name is made smaller until its longest word fits, and only then shortened."""
    room = _ROOM_FOR_NAMES / len(ledger.seated) - _CELL_EDGES
    names = short_names(ledger.seated, room / _SMALLEST_NAME, lines=3)
    sizes = {}
    for name, short in names.items():
        widest_word = max(1, *map(width, short.split()))
        sizes[name] = min(room / widest_word, _LARGEST_NAME)
    crib = crib_lines(ledger.game)
    return html(
        "blank.html", ledger=ledger, rounds=_BLANK_ROUNDS, crib=crib, names=names, sizes=sizes
    )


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
