"""A sheet as one game of unchecked rounds, or as a season of games."""

import datetime
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import repeat, takewhile

from scorekeep.games.game import Game
from scorekeep.model.names import clean_names, find_player
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.notation.values import read_note
from scorekeep.referee.ledger import Ledger, Round, rekeyed
from scorekeep.referee.seats import Seating, check_count, check_newcomers
from scorekeep.referee.standings import get_standings
from scorekeep.sheets import cells, figures
from scorekeep.sheets.dates import days_of
from scorekeep.sheets.grid import Row
from scorekeep.sheets.reader import Sheet

Names = tuple[str, ...]


def season_of(sheet: Sheet, game: Game, day: datetime.date | None) -> Iterator[Ledger]:
    """A finished game for each row."""
    names = dict(zip(sheet.players, clean_names(sheet.players), strict=True))
    days = repeat(day) if day else days_of(sheet.rows.rounds, sheet.rows.date_column)
    for round_, date in zip(_rounds(sheet, names), days, strict=False):
        yield game_of_totals(game, round_.points, date, round_.note)


def game_of_totals(
    game: Game, totals: Mapping[str, int], date: datetime.date | None, note: str = ""
) -> Ledger:
    """The highest total wins, even below the target."""
    players = tuple(totals)
    round_ = Round(points=dict(totals), scores=dict(totals), note=note)
    ledger = Ledger(game, players, players[0], date, rounds=(round_,), totals_only=True)
    return replace(ledger, ended=not get_standings(ledger).over, imported=True)


def ledger_of(sheet: Sheet, game: Game, dealer: str | None) -> Ledger:
    """With its comings and goings."""
    players = clean_names(sheet.players)
    names = dict(zip(sheet.players, players, strict=True))
    check_newcomers(game, len(players))
    if len(players) < game.seats[0]:
        check_count(game, len(players), "A sheet needs a column for each player.")
    starts = zip(players, figures.head_starts(sheet.table, sheet.rows.head_start), strict=True)
    head_starts, rounds = {name: n for name, n in starts if n}, tuple(_rounds(sheet, names))
    # Only a newcomer has a head start, so those before the first of them began the game.
    level = [name for name in players if name not in head_starts]
    starters = tuple(takewhile(level.__contains__, players)) or tuple(level)
    if not starters:
        raise unreadable("bad-sheet", "Every player has a head start.", "Make the smallest one 0.")
    tables = [tuple(round_.points) for round_ in rounds] or [players[: game.seats[-1]]]
    seatings = _seatings(players, starters, tables, head_starts)
    may_deal = [name for name in players if name in starters or (rounds and name in tables[0])]
    first_dealer = may_deal[0] if dealer is None else find_player(dealer, may_deal)
    if first_dealer not in starters:  # a ledger names a newcomer as the dealer only in a round
        rounds = (rounds[0]._replace(dealer=first_dealer), *rounds[1:])
        first_dealer = starters[0]
    ledger = Ledger(game, starters, first_dealer, rounds=rounds, seatings=seatings)
    return replace(ledger, ended=cells.ENDED_EARLY in sheet.table.export_facts, imported=True)


def _seatings(
    players: Names, starters: Names, tables: list[Names], head_starts: dict[str, int]
) -> tuple[Seating, ...]:
    """One wherever a round's players are not those of the round before."""
    # Someone who played no round is seated just long enough to be in the game.
    absent = set(players).difference(starters, *tables)
    seated: list[tuple[int, Names]]
    seated = [(1, (starters[0], name)) for name in players if name in absent]
    seated += enumerate(tables, start=1)
    waiting = dict(head_starts)
    seatings, last = [], starters
    for number, table in seated:
        if table != last:
            given = {name: waiting.pop(name) for name in table if name in waiting}
            seatings.append(Seating(number, table, given))
            last = table
    return tuple(seatings)


def _rounds(sheet: Sheet, names: dict[str, str]) -> Iterator[Round]:
    for row, typed in zip(sheet.rows.rounds, sheet.rounds, strict=True):
        note = _note(sheet, row)
        yield Round(points=rekeyed(typed, names), scores=rekeyed(typed, names), note=note)


def _note(sheet: Sheet, row: Row) -> str:
    try:
        return read_note(cells.text_of(row.cell(sheet.table.note).strip(cells.NO_VALUE)))
    except Refusal as refusal:
        raise row.located(refusal, sheet.table.note) from None
