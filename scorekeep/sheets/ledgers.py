"""A sheet as a ledger of unchecked rounds, with its comings and goings."""

from itertools import takewhile

from scorekeep.games.game import Game
from scorekeep.model.names import clean_names, find_player
from scorekeep.model.problems import unreadable
from scorekeep.referee.ledger import Ledger, Round, rekeyed
from scorekeep.referee.seats import Seating, check_newcomers
from scorekeep.sheets.reader import Sheet


def ledger_of(sheet: Sheet, game: Game, dealer: str | None) -> Ledger:
    players = clean_names(sheet.players)
    names = dict(zip(sheet.players, players, strict=True))
    check_newcomers(game, len(players))
    head_starts = rekeyed(sheet.head_starts, names)
    scores = [rekeyed(round_, names) for round_ in sheet.rounds]
    # Only a newcomer has a head start, so those before the first of them began the game.
    level = [name for name in players if name not in head_starts]
    starters = tuple(takewhile(level.__contains__, players)) or tuple(level)
    if not starters:
        raise unreadable("bad-sheet", "Every player has a head start.", "Make the smallest one 0.")
    tables = [tuple(round_) for round_ in scores] or [players[: game.seats[-1]]]
    # Someone who played no round is seated just long enough to be in the game.
    absent = set(players).difference(starters, *tables)
    seated: list[tuple[int, tuple[str, ...]]]
    seated = [(1, (starters[0], name)) for name in players if name in absent]
    seated += enumerate(tables, start=1)
    seatings, last = [], starters
    for number, table in seated:
        if table != last:
            given = {name: head_starts.pop(name) for name in table if name in head_starts}
            seatings.append(Seating(number, last := table, given))
    noted = zip(scores, sheet.notes, strict=True)
    rounds = tuple(Round(points=each, scores=each, note=note) for each, note in noted)
    first_dealer = starters[0] if dealer is None else find_player(dealer, starters)
    return Ledger(
        game, starters, first_dealer, rounds=rounds, seatings=tuple(seatings), ended=sheet.ended
    )
