"""What a phone can do at a shared table. Each runs within SharedTable.make."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import combinations_with_replacement

from scorekeep.entry import carrying
from scorekeep.entry.keypad import Taps, seat_of, taps_for
from scorekeep.entry.open_round import Ask, OpenRound
from scorekeep.entry.shared import SharedTable, Snapshot
from scorekeep.entry.slate import Given, Slate
from scorekeep.game_file import GameFile
from scorekeep.model.english import listed
from scorekeep.model.problems import Faults, Refusal, illegal
from scorekeep.model.scores import Line, Score
from scorekeep.referee.changes import check_under_way, likely_marks
from scorekeep.referee.rulings import entry_faults

_MOST_MARKS = 3


def tried(now: Snapshot, player: str, taps: Taps) -> OpenRound:
    """The round with this entry in it. Only an entry that is illegal by itself is refused."""
    game = now.round.base.game
    seat = seat_of(game, taps)
    round_ = now.round.with_seat(player, seat)
    if seat.entry:
        Faults(entry_faults(game, seat.entry, misdeal=True)).refuse()
        if game.every_hand_counts and not seat.entry.cards:
            raise illegal("no-cards", f"In {game.title} the cards left in hand count too.")
    return round_


def enter(table: SharedTable, now: Snapshot, player: str, taps: Taps, version: str) -> None:
    """`version` is that of the entry which the phone saw, and means to replace."""
    check_under_way(now.standings)
    tried(now, player, taps)
    if old := now.slate.given.get(player):
        if old.taps == taps:
            return
        if old.version != version and player not in now.round.waiting:
            raise illegal("entered-meanwhile", f"Another phone has entered for {player}.")
    table.write(now.slate.with_given(player, Given(taps)), f"{player}'s entry")


def answer(table: SharedTable, now: Snapshot, ask: Ask, choice: int, version: str) -> None:
    round_, slate, player = now.round, now.slate, ask.player or ""
    given = slate.given.get(player)
    if ask not in round_.asks() or (player and (not given or given.version != version)):
        raise illegal("answered-meanwhile", "That question is no longer open.")
    readings, marks = round_.seat(player).readings, list(mark_choices(round_, player))
    if given and ask.kind == "reading" and choice in range(len(readings)):
        chosen = Given(taps_for(round_.base.game, readings[choice]))
        table.write(slate.with_given(player, chosen), f"{player}'s choice of melds")
    elif given and ask.kind == "marks" and choice in range(len(marks)):
        table.write(
            slate.with_given(player, given._replace(marks=marks[choice])), f"{player}'s marks"
        )
    elif ask.kind == "suits":
        table.write(slate._replace(suits_settled=True), "the answer about suits")
    elif not player:
        label = "allowing a misdeal" if ask.kind == "misdeal" else "the answer about the stock"
        table.write(slate._replace(options=round_.answered(ask, True).options), label)
    else:
        raise illegal("usage", "That is not one of the answers.")


def mark_choices(round_: OpenRound, player: str) -> Iterator[tuple[str, ...]]:
    """The marks that could go with a player's points, the likeliest first."""
    game, score = round_.base.game, Score((Line(round_.seat(player).points or 0),))
    likely = likely_marks(game, round_.draft()).get(player, ())
    sizes = range(_MOST_MARKS + 1)
    others = (each for size in sizes for each in combinations_with_replacement(game.marks, size))
    for marks in dict.fromkeys([likely, *others]):
        with suppress(Refusal):
            if game.marked(score, marks, (), may_be_caught=True).marks == marks:
                yield marks


def save(table: SharedTable, now: Snapshot, laid_nothing: Collection[str]) -> None:
    """Save the round, unless it has a question or a fault. The page shows those."""
    check_under_way(now.standings)
    ledger, slate, waiting = now.round.base, now.slate, now.round.waiting
    if waiting and (ledger.game.every_hand_counts or not set(waiting) <= set(laid_nothing)):
        raise illegal("player-missing", f"The round is waiting for {listed(waiting)}.")
    for name in waiting:
        slate = slate.with_given(name, Given(Taps()))
    round_, _ = slate.opened_in(ledger)
    if not round_.asks() and not round_.problems():
        table.close_round(carrying.save(round_, table.file).warnings)
    elif waiting:
        table.write(slate, f"{listed(waiting)} laying nothing")


def undo(table: SharedTable, now: Snapshot, undo_token: str) -> None:
    if undo_token != now.undo_token or not now.undo:
        raise illegal("round-gone", "Something else changed meanwhile, so nothing was undone.")
    if now.undoes_slate:
        return table.unwrite()
    ledger = now.round.base
    if ledger.rounds:  # in case it is a round that goes, its entries are made safe first
        table.keep_for_reopening(len(ledger.rounds), Slate.reopening(ledger))
    if len(table.file.undo(expect=ledger).after.rounds) != len(ledger.rounds) - 1:
        table.keep_for_reopening(len(ledger.rounds), Slate({}, {}))
    return None


def rematch(table: SharedTable, now: Snapshot) -> GameFile:
    ledger = now.round.base
    if not now.standings.over:
        raise illegal("usage", "This game is not over yet.")
    file = GameFile.create(None, ledger.game.name, ledger.seated, rules=ledger.game.rules.house)
    table.close_round()
    return file
