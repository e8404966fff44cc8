"""What a cell or a title means, and what an exported sheet and its reader agree on."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from scorekeep.model.names import folded
from scorekeep.notation.values import DASHES, whole_number

ROUND, NOTE, TOTAL = "Round", "Note", "Total"
HEAD_START = "Head start"
# These go in the total row's note.
BLANK_IS_AWAY = "An empty cell is a round away."
ENDED_EARLY = "The game was ended early."
RULES_PREFIX = "House rules: "

NO_VALUE = "\ufffc"  # stands for a formula whose value the workbook does not hold
NOT_AVAILABLE = frozenset({"NA", "N/A", "n/a", "na"})  # but Na is a name

_TOTAL = r"\b(?:(?:sub)?tot(?:als?)?|ttl|sum|so far|running|run$|cum(?:ul\w*)?)\b|^final( score)?$"
_TITLES = {
    "round": r"(?:rounds?|rnd|rd|hand|deal|game)? ?(?:#|no|nr|n°|number)?",
    "note": r"(?:note|comment|remark)s?",
    "date": r"date|time",
    "other": r"dealer|winner",
}
_COUNTER = r" ?(?:id|no|nr|n|num|number)?"
# A spreadsheet would run these as formulas, or turn them into truth values.
_FORMULA = r"(?i)\s*(?:[=+\-@＝＋－＠]|(?:true|false)$)"
# It may take these for dates in its own language, as in 5 mai, 5. Mai 2020 and 5月5日.
_DAY_FIRST = r"\s*\d+[ ./-]*(?:de )?[^\W\d]+[\d ./,-]*[日일]?$"
# It finds numbers, money, times and dates in text that has a digit and no other words than these.
_WORDS_OF_FIGURES = (
    r"(?i)(?<![a-z])(?:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)"
    r"[a-z]*|[ap]m?|st|nd|rd|th|[etz])(?![a-z])"
)


@lru_cache(maxsize=4096)
def is_figures(text: str) -> bool:
    """True for 1e5, $5, (35) and May 5."""
    if not re.search(r"\d", text):
        return False
    return not any(map(str.isalpha, re.sub(_WORDS_OF_FIGURES, "", text)))


@lru_cache(maxsize=4096)
def is_date(cell: str) -> bool:
    return is_figures(cell) and bool(re.search(r"\d/\d|\d[-.]\d+[-.]\d|\d:\d|(?i:[a-z]{3})", cell))


def is_blank(cell: str) -> bool:
    return cell in NOT_AVAILABLE or not cell.strip(DASHES + NO_VALUE)


def signed(cell: str) -> str:
    """An accountant's (35) as -35."""
    return f"-{cell[1:-1]}" if cell.startswith("(") and cell.endswith(")") else cell


@lru_cache(maxsize=4096)
def looks_like_score(cell: str) -> bool:
    # 007 is a name.
    return whole_number(signed(cell)) is not None and not re.fullmatch(r"0\d+", cell)


@lru_cache(maxsize=4096)
def round_number(cell: str) -> int | None:
    form = r"(?i)(?:round|rnd|rd|r|hand|deal|game|#)?\s*(\d{1,9})(?:[.):]|[.,]0+)?"
    return int(found[1]) if (found := re.fullmatch(form, cell)) else None


def is_number_or_date(cell: str) -> bool:
    return round_number(cell) is not None or is_figures(cell)


@lru_cache(maxsize=1024)
def says_total(cell: str) -> bool:
    """The one test of whether a title or a label stands for a total."""
    return not cell.isdigit() and bool(re.search(_TOTAL, words_in(cell)))


def without_total(cell: str) -> str:
    """Whose total it is, if it says: "north" for North Tot."""
    return words_in(re.sub(_TOTAL, "", words_in(cell)))


def is_name(cell: str) -> bool:
    is_figure = is_number_or_date(cell) or is_blank(cell)
    return kind_of_column(cell) == "player" and not is_figure


def kind_of_column(title: str) -> str:
    """What a column with this title holds: "player", "total", or a key of _TITLES."""
    if title.startswith("'"):
        return "player"
    words = folded(title).rstrip(".:")
    kinds = (kind for kind, form in _TITLES.items() if re.fullmatch(form, words))
    return next(kinds, "total" if says_total(title) else "player")


def is_occasion(title: str) -> bool:
    """Whether a column with this title says when or where a season's game was played."""
    return bool(re.match(r"(?i)(?:week|night|table|match|season|year|id|game id|venue)\b", title))


def is_hand(title: str) -> bool:
    """Whether a column with this title counts the rounds within a game."""
    return bool(re.fullmatch(f"(?:round|rnd|rd|hand|deal)s?{_COUNTER}", words_in(title)))


def is_game(title: str) -> bool:
    return bool(re.fullmatch(f"(?:game|match)s?{_COUNTER}", words_in(title)))


def mostly(test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    sample = [cell for cell in cells[:50] if not says_total(cell)]
    return 2 * sum(map(test, sample)) > len(sample)


def words_in(title: str) -> str:
    """Both NorthTot and North's (tot.) give "north tot"."""
    spaced = folded(re.sub("(?<=[a-z])(?=[A-Z])", " ", title))
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"'s\b", "", spaced)))


def as_cell(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from changing the text or running it."""
    bare = text.lstrip("'")
    may_change = re.match(_FORMULA, bare) or re.match(_DAY_FIRST, bare) or is_figures(bare)
    return f"'{text}" if may_change else text


def text_of(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and as_cell(cell[1:]) == cell else cell


def as_title(name: str) -> str:
    """The same apostrophe tells a player called Total from a column of totals."""
    bare = name.lstrip("'")
    is_plain = kind_of_column(bare) == "player"
    return as_cell(name) if is_plain else f"'{name}"


def name_of(title: str) -> str:
    return title[1:] if title.startswith("'") and as_title(title[1:]) == title else title
