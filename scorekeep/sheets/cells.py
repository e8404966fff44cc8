"""What an exported sheet and its reader agree on."""

import re

from scorekeep.model.names import folded

ROUND, NOTE, TOTAL = "Round", "Note", "Total"
# In the total row's note, since the target decides which rounds count.
HEAD_START = "Head start"
BLANK_IS_AWAY = "An empty cell is a round away."
ENDED_EARLY = "The game was ended early."
RULES_PREFIX = "House rules: "

_TITLES = {
    "round": r"(?:rounds?|rnd|rd|hand|deal|game)? ?(?:#|no|nr|n°|number)?",
    "note": r"(?:note|comment|remark)s?",
    "other": r"dealer|date|time|winner|.*\b(?:totals?|sum|running|cumulative)\b.*",
}
# A spreadsheet would run these as formulas, or turn them into numbers, dates or truth values.
_NOT_LEFT_AS_TEXT = re.compile(r"(?i)\s*(?:[=+\-@＝＋－＠]|[\d.,][\d.,e+\-/:% ]*$|(?:true|false)$)")


def kind_of_column(title: str) -> str:
    """What a column with this title holds: "round", "note", "other" or "player"."""
    if title.startswith("'"):
        return "player"
    words = folded(title).rstrip(".:")
    return next((kind for kind, form in _TITLES.items() if re.fullmatch(form, words)), "player")


def as_cell(text: str) -> str:
    """Text that stays text in a spreadsheet, by the leading apostrophe that they all honour."""
    return f"'{text}" if _NOT_LEFT_AS_TEXT.match(text.lstrip("'")) else text


def text_of(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and as_cell(cell[1:]) == cell else cell


def as_title(name: str) -> str:
    """The same apostrophe tells a player called Total from a column of totals."""
    return f"'{name}" if kind_of_column(name.lstrip("'")) != "player" else as_cell(name)


def name_of(title: str) -> str:
    return title[1:] if title.startswith("'") and as_title(title[1:]) == title else title
