"""What an exported sheet and its reader agree on."""

import re

ROUND, NOTE, TOTAL = "Round", "Note", "Total"
RULES_PREFIX = (
    "House rules: "  # in the total row's note, since the target decides which rounds count
)

# A spreadsheet would run these as formulas, or turn them into numbers, dates or truth values.
_NOT_LEFT_AS_TEXT = re.compile(
    r"(?i)'*\s*(?:[=+\-@＝＋－＠]|[\d.,][\d.,e+\-/:% ]*$|(?:true|false)$)"
)


def as_cell(text: str) -> str:
    """Text that stays text in a spreadsheet, by the leading apostrophe that they all honour."""
    return f"'{text}" if _NOT_LEFT_AS_TEXT.match(text) else text


def text_of(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_LEFT_AS_TEXT.match(cell) else cell
