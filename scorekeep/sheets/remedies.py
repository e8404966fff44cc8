"""What would get a refused sheet read. Every choice is tried before it is offered.

A refusal carries leads, which are the choices that bear on it. Each is tried on the grid, and if
that is refused too, its leads are followed in turn. So an offer has all the choices that it needs,
and none is made that only hides a fault, as skipping a player would hide a mistyped score.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.model import limits
from scorekeep.model.english import listed
from scorekeep.model.names import folded
from scorekeep.model.problems import Action, Problem, Refusal
from scorekeep.sheets import beside, cells, columns, figures, sense, shape
from scorekeep.sheets.blocks import block_headings
from scorekeep.sheets.choices import (
    AS_AWAY,
    AS_RUNNING,
    AS_SEASON,
    AS_ZERO,
    WRONG_TITLES,
    Choices,
    naming,
)
from scorekeep.sheets.grid import Row
from scorekeep.sheets.long import ONE_GAME_ONLY
from scorekeep.sheets.long_layout import find_layout
from scorekeep.sheets.reader import Sheet

# Counts and not times, so that every computer makes the same offers.
ROWS_TRIED = 5_000  # rounds or games; far more than a table or a club plays
_MOST_TRIES = 30
_CELLS_TO_READ = 3 * limits.SHEET_CELLS // 2  # in all the tries together
_FEWEST_TRIES = 2
_LARGEST_TRIED = 4 * limits.SHEET_CELLS  # a long sheet grows with the square of its players

Read = Callable[[Choices], Sheet]  # it refuses whatever the import itself would


class Offer(NamedTuple):
    choices: Choices
    sheet: Sheet


class Advice(NamedTuple):
    problems: list[Problem]  # why the sheet is refused; they have no leads left
    offers: list[Offer]  # the best first
    obstacles: list[Problem]  # with no offers: the fault that stopped a likely reading
    is_about_layout: bool  # and not just about a cell or a row that needs correcting
    has_columns_needed: bool  # for a sheet with a row for each player


def advise(refusal: Refusal, grid: list[Row], game: Game, given: Choices, read: Read) -> Advice:
    problems, candidates = _diagnosed(list(refusal.problems), grid, game.seats, given)
    cell_count = sum(len(row.cells) for row in grid) or 1
    tries = max(_FEWEST_TRIES, min(_MOST_TRIES, _CELLS_TO_READ // cell_count))
    offers, obstacles = _search(candidates, given, read, game.rules.target, tries)
    is_long = any(choices.long_titles for choices in candidates)
    # A fault with no leads is the surest. The others are worth naming only if the layout is known.
    obstacles = [each for each in obstacles if not each.action] or (obstacles if is_long else [])
    findings = {problem.finding for problem in problems}
    obstacles = [] if offers else [each for each in obstacles[:1] if each.finding not in findings]
    return Advice(
        [problem._replace(action=None) for problem in problems],
        _best_first(offers, game.rules.target),
        [problem._replace(action=None) for problem in obstacles],
        bool(candidates) or any(problem.action for problem in problems),
        is_long,
    )


def _diagnosed(
    problems: list[Problem], grid: list[Row], seats: range, given: Choices
) -> tuple[list[Problem], list[Choices]]:
    """The true reason, and what to try first.

    The reader expects one table, so of another layout it reports only what it tripped over.
    """
    candidates = list(_following(problems, given))
    if headings := block_headings(grid):
        rows = listed([str(row.number) for row in headings[:3]] + ["more"] * bool(headings[3:]))
        cause = f"The scores are in blocks, each under a date (rows {rows}), and not in one table."
        return list(headings[0].fault(None, cause, "", naming([])).problems), []
    if layout := find_layout(grid):
        readings = layout.readings() if layout.size <= _LARGEST_TRIED else []
        if not given.long_titles:
            problems = list(layout.refusal().problems)
        if set(map(folded, given.long_titles)) not in [set(map(folded, r)) for r in readings]:
            plain = given._replace(players=(), season=False)
            longs = [plain._replace(long_titles=titles) for titles in readings]
            candidates = [each for long in longs for each in (long.as_season(), long)]
        return problems, candidates
    side = beside.side_table(grid)
    if side and not (given.players or given.long_titles):
        names = _players_in(beside.left_of(grid[:ROWS_TRIED], side.column), seats, given.season)
        named = [given._replace(players=names)] if names else []
        if not side.has_labels:
            return problems, [*named, *candidates]
        top = next(row for row in grid if row.cell(side.column))
        cause = "Another table starts here, beside the scores."
        return list(top.fault(side.column, cause, "", naming([])).problems), named
    return problems, candidates


def _players_in(grid: list[Row], seats: range, season: bool) -> tuple[str, ...]:
    with suppress(Refusal):
        table = columns.find_columns(shape.arrange(grid, ()), seats, (), season=season)
        return tuple(table.names_without(columns.holding_words(table, table.body)))
    return ()


def _search(
    candidates: list[Choices], given: Choices, read: Read, target: int, tries: int
) -> tuple[list[Offer], list[Problem]]:
    """The readings that work and make sense, and the faults that stopped the others."""
    waiting, tried = deque(candidates), {given}
    offers: list[Offer] = []
    obstacles: list[Problem] = []
    while waiting and len(tried) <= tries:
        choices = waiting.popleft()
        if choices in tried:
            continue
        tried.add(choices)
        try:
            sheet = read(choices)
            if choices.players and choices.players != given.players and not choices.season:
                figures.check_columns(sheet.table, sheet.rows.rounds)  # naming them turns it off
        except Refusal as refusal:
            waiting.extend(_following(refusal.problems, choices))
            obstacles += refusal.problems
            continue
        offer = Offer(choices, sheet)
        if _makes_sense(offer, target):
            offers.append(offer)
        elif choices.long_titles and not choices.season and sense.has_games_as_one(sheet):
            cause = "The rounds under these titles are those of several games."
            obstacles += sheet.table.header.fault(None, cause, ONE_GAME_ONLY).problems
        waiting.extend(_other_meanings(offer, target))
    return offers, obstacles


def _following(problems: Iterable[Problem], choices: Choices) -> Iterator[Choices]:
    for problem in problems:
        lead = problem.action
        while lead:
            if (changed := _with(lead._replace(also=None), choices)) != choices:
                yield changed
            lead = lead.also


def _with(lead: Action, choices: Choices) -> Choices:
    if lead == AS_SEASON:
        return choices.as_season()._replace(blank=None)
    if lead == AS_RUNNING and not choices.season:
        return choices._replace(running=True)
    if lead in (AS_ZERO, AS_AWAY) and not choices.season:
        return choices._replace(blank="zero" if lead == AS_ZERO else "away")
    if lead == WRONG_TITLES:
        return choices._replace(players=(), long_titles=())
    if lead.name == "players" and isinstance(lead.value, tuple) and len(lead.value) > 1:
        return choices._replace(players=lead.value)
    return choices


def _other_meanings(offer: Offer, target: int) -> Iterator[Choices]:
    """Running totals and whole games can be read as rounds, so no refusal leads to them."""
    choices, rounds = offer.choices, offer.sheet.rounds
    if choices.season or choices.running:
        return
    if sense.are_whole_games(rounds, target):
        yield choices.as_season()._replace(blank=None)
        return
    is_titled_total = any(map(cells.says_total, choices.long_titles[-1:]))
    if is_titled_total or sense.may_be_running(rounds, target):
        yield choices._replace(running=True)


def _makes_sense(offer: Offer, target: int) -> bool:
    if sense.has_headings_as_players(offer.sheet):
        return False
    if offer.choices.season:
        return not sense.has_hands_as_games(offer.sheet, target)
    rounds = offer.sheet.rounds
    are_final_totals = len(rounds) > 1 and sense.are_whole_games(rounds, target)
    return not (are_final_totals or sense.has_games_as_one(offer.sheet))


def _best_first(offers: list[Offer], target: int) -> list[Offer]:
    """A game that goes on after it is won is offered only if there is nothing better."""

    def overruns(offer: Offer) -> bool:
        return not offer.choices.season and sense.goes_on_after_the_end(offer.sheet.rounds, target)

    def rank(offer: Offer) -> int:
        if offer.choices.season:
            return 0 if sense.are_whole_games(offer.sheet.rounds, target) else 3
        return 1 if offer.choices.running else 2  # it was tried only on some evidence

    return sorted([offer for offer in offers if not overruns(offer)] or offers, key=rank)
