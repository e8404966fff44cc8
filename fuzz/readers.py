"""Fuzz a reader with atheris. A Refusal is a right answer; any other exception is a finding.

    pip install atheris
    python fuzz/readers.py cards|ledger|sheet CORPUS_FOLDER -max_total_time=600

For ledger and sheet, start the folder with copies of the sample games.
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["scorekeep"]):
    import scorekeep
    from scorekeep.games import GAMES
    from scorekeep.games.turn import Position
    from scorekeep.model.problems import Refusal
    from scorekeep.notation.card_reader import CardReader, read_stored_entry
    from scorekeep.notation.entries import split_points, split_round
    from scorekeep.notation.house_rules import find_game
    from scorekeep.notation.moves import read_moves
    from scorekeep.referee.ledger import Round
    from scorekeep.referee.rulings import score_entry
    from scorekeep.referee.standings import get_standings
    from scorekeep.sheets.grid import read_csv
    from scorekeep.sheets.ledgers import ledger_of
    from scorekeep.sheets.reader import read_sheet
    from scorekeep.storage import editor
    from scorekeep.storage.reader import parse_ledger
    from scorekeep.storage.text import decode
    from scorekeep.storage.writer import ledger_text
    from scorekeep.views.exports import as_csv, as_json


def cards(data: bytes) -> None:
    text = data.decode("utf-8", "surrogateescape")
    for game in map(find_game, GAMES):
        for question in (scorekeep.check_melds, scorekeep.best_layout):
            with suppress(Refusal):
                question(game.name, text)
        with suppress(Refusal):
            hand, _, moves = text.partition("|")
            position = Position(CardReader(game).cards(hand)[1:], CardReader(game).cards(hand)[:1])
            game.start_turn(position).play(read_moves(moves.split("|"), CardReader(game)))
        try:
            entry = score_entry(game, CardReader(game).entry(text)).entry
        except Refusal:
            continue
        assert CardReader(game).entry(entry.ascii) == entry
        assert read_stored_entry(entry.ascii, game) == entry
    for split in (split_round, split_points):
        with suppress(Refusal):
            split(text.split("|"), ("N", "A N", "=1"))


def ledger(data: bytes) -> None:
    """Whatever can be read can also be shown, added to, renamed and cut down."""
    try:
        read = parse_ledger(data, "")
        standings = get_standings(read)
    except Refusal:
        return
    as_json(standings)
    assert read_sheet(read_csv(as_csv(standings)), read.game.seats).players == list(read.players)

    text, first = decode(data).text, read.players[0]
    points = dict.fromkeys(read.players, 1)
    new = Round(points=points, scores=points, dealer=first)
    longer = editor.updated(text, read, read.with_round(len(read.rounds) + 1, new))
    assert parse_ledger(longer.encode(), "").rounds == (*read.rounds, new)
    renamed = editor.with_player_renamed(text, first, "Someone Else")
    assert parse_ledger(renamed.encode(), "").rounds == read.renamed(first, "Someone Else").rounds
    if read.rounds:
        if not read.seatings:
            shorter = editor.with_round_removed(text, 0)
            assert parse_ledger(shorter.encode(), "").rounds == read.rounds[1:]
        changed = editor.updated(text, read, read.with_round(1, new))
        assert parse_ledger(changed.encode(), "").rounds == (new, *read.rounds[1:])


def sheet(data: bytes) -> None:
    for running in (False, True):
        with suppress(Refusal):
            sheet = read_sheet(
                read_csv(decode(data).text), range(2, 8), blank="away", running=running
            )
            ledger = ledger_of(sheet, find_game("militaire"), None).with_dealers_stated()
            assert parse_ledger(ledger_text(ledger).encode(), "") == ledger


if __name__ == "__main__":
    target = {"cards": cards, "ledger": ledger, "sheet": sheet}[sys.argv.pop(1)]
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
