"""A sheet that has no one plain reading: what is in it, and the shapes that can be read."""

from collections.abc import Sequence
from decimal import Decimal

from wcwidth import wcwidth

from scorekeep.model.english import counted, one_line, visible
from scorekeep.sheets.overview import Column
from scorekeep.views.as_json import Json
from scorekeep.views.tables import table
from scorekeep.views.text import Text, fixed

_MOST_COLUMNS = 200
_WIDEST_CELL = 24
_NARROWEST_CELL = 6

_SHAPES = {
    "A row is a round, with a column for each player": "--players NAME,NAME",
    "A row is a finished game, with a column for each player": "--season --players NAME,NAME",
    "A row is one player's score in a round": "--long ROUND,NAME,SCORE",
    "A row is one player's final total in a game": "--season --long GAME,NAME,SCORE",
}
_DETAILS = {
    "The figures are running totals": "--running",
    "An empty cell is a score of 0": "--blank zero",
    "An empty cell is a round sat out": "--blank away",
}
_NAMING = (
    "Put the columns' titles in place of the capitals. Call one that has no title of its own by "
    'its number, as in --players "column 2,column 3". If it takes two columns to tell the games '
    "apart, give both, as in DATE,GAME,NAME,SCORE. The rounds of several games in one sheet are "
    "not read. Any other shape has to be rearranged in a spreadsheet first."
)


def columns_view(columns: Sequence[Column], width: int) -> Text:
    shown = columns[:_MOST_COLUMNS]
    sums = ["" if column.sum is None else str(column.sum) for column in shown]
    room = width - len("Column") - max(map(len, ["Sum", *sums])) - len("  ") * 3
    titles = [_cut(column.title, min(_WIDEST_CELL, room // 2)) for column in shown]
    room -= max(map(_width, ["Title", *titles]))
    grid = [["Column", "Title", "First values", "Sum"]]
    for column, title, total in zip(shown, titles, sums, strict=True):
        values = ", ".join(_cut(value, _WIDEST_CELL) for value in column.first_values)
        grid.append([str(column.number), title, _cut(values, room), total])
    lines = table(grid, width, labels=3)
    if more := len(columns) - len(shown):
        lines.append(f"And {counted(more, 'more column')}.")
    return lines


def shapes_view() -> Text:
    def entries(meanings: dict[str, str]) -> Text:
        lines: Text = []
        for meaning, options in meanings.items():
            lines += [f"  {meaning}:", fixed(f"      {options}", "bold")]
        return lines

    return [
        "These shapes can be read. Add the options for the one that this sheet has.",
        *entries(_SHAPES),
        "For rounds, add any of these that is true.",
        *entries(_DETAILS),
        _NAMING,
    ]


def overview_json(columns: Sequence[Column]) -> Json:
    return {
        "columns": [
            {
                "number": column.number,
                "title": column.title,
                "first_values": column.first_values,
                "sum": float(column.sum) if isinstance(column.sum, Decimal) else column.sum,
            }
            for column in columns
        ],
        "shapes": [
            {"meaning": meaning, "options": options}
            for meaning, options in (_SHAPES | _DETAILS).items()
        ],
    }


def _cut(text: str, most: int) -> str:
    most = max(most, _NARROWEST_CELL)
    text = visible(one_line(text))
    if len(text) <= most and _width(text) <= most:
        return text
    text = text[:most]
    while _width(text) > most - len("..."):
        text = text[:-1]
    return f"{text}..."


def _width(text: str) -> int:
    return sum(max(0, wcwidth(character)) for character in text)
