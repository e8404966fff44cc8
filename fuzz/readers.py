"""Fuzz a reader with atheris. A Refusal is a right answer; any other exception is a finding.

    pip install atheris
    python fuzz/readers.py cards|ledger|sheet|payments|nights|zip CORPUS_FOLDER -max_total_time=600

For ledger and sheet, start the folder with copies of the sample games. For payments, nights and
zip, start it with a file of that kind that the program wrote.
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["scorekeep"]):
    import scorekeep
    from scorekeep.games import GAMES
    from scorekeep.games.turn import Position
    from scorekeep.model.problems import Faults, Refusal
    from scorekeep.notation.card_reader import CardReader
    from scorekeep.notation.entries import split_points, split_round
    from scorekeep.notation.house_rules import find_game
    from scorekeep.notation.moves import read_moves
    from scorekeep.notation.stored import read_stored_entry
    from scorekeep.records.folder import GamesFolder
    from scorekeep.records.nights_file import NIGHTS
    from scorekeep.records.payments_file import PAYMENTS
    from scorekeep.records.transfer.zips import unzipped
    from scorekeep.referee.ledger import Ledger, Round
    from scorekeep.referee.rulings import score_entry
    from scorekeep.referee.standings import get_standings
    from scorekeep.sheets.choices import Choices
    from scorekeep.sheets.dates import first_day
    from scorekeep.sheets.grid import read_csv
    from scorekeep.sheets.ledgers import ledger_of, season_of
    from scorekeep.sheets.overview import overview
    from scorekeep.sheets.reader import Sheet, read_sheet
    from scorekeep.storage import editor
    from scorekeep.storage.reader import parse_ledger
    from scorekeep.storage.store import MemoryStore
    from scorekeep.storage.text import decode
    from scorekeep.storage.writer import ledger_text
    from scorekeep.views.exports import as_csv, as_json
    from scorekeep.views.sheet_overview import columns_view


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
    assert parse_ledger(renamed.encode(), "").rounds == read.renamed({first: "Someone Else"}).rounds
    if read.rounds:
        if not read.seatings:
            shorter = editor.with_round_removed(text, 0)
            assert parse_ledger(shorter.encode(), "").rounds == read.rounds[1:]
        changed = editor.updated(text, read, read.with_round(1, new))
        assert parse_ledger(changed.encode(), "").rounds == (new, *read.rounds[1:])


def sheet(data: bytes) -> None:
    """Whatever is read can be stored, and any sheet can be shown."""
    game = find_game("militaire")
    try:
        grid = read_csv(decode(data).text)
    except Refusal:
        return

    def read(choices: Choices) -> Sheet:
        sheet = read_sheet(grid, game.seats, **choices._asdict())
        if choices.season:
            ledgers = list(season_of(sheet, game, None))
        else:
            first_day(sheet.table.titles, sheet.rows.rounds, sheet.rows.date_column)
            ledgers = [ledger_of(sheet, game, None)]
        for ledger in map(Ledger.with_dealers_stated, ledgers):
            assert parse_ledger(ledger_text(ledger).encode(), "") == ledger
        return sheet

    columns = overview(grid)
    columns_view(columns, 80)
    called = [column.called for column in columns]
    for given in (
        Choices(),
        Choices(blank="away", running=True),
        Choices(season=True),
        Choices(players=called[1:3]),
        Choices(long_titles=called[:3]),
    ):
        with suppress(Refusal):
            read(given)


def payments(data: bytes) -> None:
    with suppress(Refusal):
        _folder_with("payments.toml", data).record(PAYMENTS).as_one_file()


def nights(data: bytes) -> None:
    with suppress(Refusal):
        _folder_with("nights.toml", data).record(NIGHTS).as_one_file()


def _folder_with(name: str, data: bytes) -> GamesFolder:
    return GamesFolder(MemoryStore("", {name: data}), brought_to=GamesFolder(MemoryStore("", {})))


def parcel(data: bytes) -> None:
    with suppress(Refusal):
        unzipped("games.zip", data, Faults())


if __name__ == "__main__":
    targets = {each.__name__: each for each in (cards, ledger, sheet, payments, nights)}
    target = (targets | {"zip": parcel})[sys.argv.pop(1)]
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
