"""Whether a reading of a sheet, which nothing refused, also makes sense as rummy."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from scorekeep.sheets import cells
from scorekeep.sheets.reader import Sheet

Rounds = Sequence[Mapping[str, int]]
_HEADING = r"(?:(?:winn|los)\w* )?(?:score|points|pts) ?\d*"


def has_headings_as_players(sheet: Sheet) -> bool:
    """Under "Score 1" or "Winner's points" is the score of whoever another column names."""
    return any(re.fullmatch(_HEADING, cells.words_in(name)) for name in sheet.players)


def never_falls(rounds: Rounds) -> bool:
    return len(rounds) > 2 and all(step >= 0 for step in _steps(rounds))


def may_be_running(rounds: Rounds, target: int) -> bool:
    """Running totals can fall, but mostly rise, and added up they soon pass the target."""
    rises = [step >= 0 for step in _steps(rounds)]
    mostly_rise = 3 * sum(rises) >= 2 * len(rises)
    return never_falls(rounds) or (mostly_rise and goes_on_after_the_end(rounds, target))


def _steps(rounds: Rounds) -> Iterator[int]:
    return (now[name] - was.get(name, 0) for was, now in pairwise(rounds) for name in now)


def are_whole_games(rounds: Rounds, target: int) -> bool:
    """Whether somebody reaches the target in most of them."""
    return 2 * sum(max(scores.values()) >= target for scores in rounds) > len(rounds)


def goes_on_after_the_end(rounds: Rounds, target: int) -> bool:
    totals = Counter[str]()
    for scores in rounds[:-1]:
        totals.update(scores)
        if any(totals[name] >= target for name in scores):
            return True
    return False


def has_hands_as_games(sheet: Sheet, target: int) -> bool:
    """Whether a season's rows are numbered as hands, and have no more than a hand's scores."""
    titles = [title for title, _ in _counters(sheet)]
    counts_games = any(cells.is_game(title) or cells.is_occasion(title) for title in titles[-1:])
    counts_hands = any(map(cells.is_hand, titles)) or (bool(titles) and not counts_games)
    return counts_hands and not are_whole_games(sheet.rounds, target)


def has_games_as_one(sheet: Sheet) -> bool:
    """Whether the rounds' numbers go back, or a game's number changes beside them."""
    counters = _counters(sheet)
    numbers_hands = any(cells.is_hand(title) for title, _ in counters)
    for title, numbers in counters:
        says_rounds = cells.kind_of_column(title) == "round"
        if says_rounds and numbers != sorted(numbers):
            return True
        if numbers_hands and cells.is_game(title) and len(set(numbers)) > 1:
            return True
    return False


def _counters(sheet: Sheet) -> list[tuple[str, list[int]]]:
    """The title and the numbers of each column that numbers the rows."""
    counters = []
    for at in sheet.table.labels[:9]:
        labels = [row.cell(at) for row in sheet.rows.rounds]
        numbers = [number for number in map(cells.round_number, labels) if number is not None]
        if 2 * len(numbers) > len(labels):
            # "Hand 1" says what it counts, where the column has no title.
            title = sheet.table.header.cell(at) or labels[0].rstrip("0123456789 ")
            counters.append((title, numbers))
    return counters
