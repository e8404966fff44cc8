"""What a phone can do to a shared game. Each runs within SharedGame.make, and gives new notes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations_with_replacement

from scorekeep.entry import carrying
from scorekeep.entry.keypad import Taps, seat_of, taps_for
from scorekeep.entry.notes import Notes
from scorekeep.entry.open_round import Ask, OpenRound
from scorekeep.entry.shared import SharedGame
from scorekeep.entry.slate import Given, Slate, SlateStep, Trail
from scorekeep.entry.snapshot import Snapshot
from scorekeep.games.game import Game
from scorekeep.model.english import listed
from scorekeep.model.problems import Faults, Refusal, illegal
from scorekeep.model.scores import Line, Score
from scorekeep.referee.changes import check_under_way, likely_marks
from scorekeep.referee.rulings import entry_faults

_MOST_MARKS = 3


def tried(round_: OpenRound, player: str, taps: Taps) -> OpenRound:
    """The round with this entry in it. Only an entry that is illegal by itself is refused."""
    game = round_.base.game
    seat = seat_of(game, taps)
    round_ = round_.with_seat(player, seat)
    if seat.entry:
        Faults(entry_faults(game, seat.entry, misdeal=True)).refuse()
        if game.every_hand_counts and not seat.entry.cards:
            raise illegal("no-cards", hand_counts_too(game))
    return round_


def hand_counts_too(game: Game) -> str:
    """Why it is not enough to have laid nothing, in a game in which it isn't."""
    return f"In {game.title} the cards left in hand count too." if game.every_hand_counts else ""


def enter(now: Snapshot, request: str, player: str, taps: Taps, replaces: Sequence[str]) -> Notes:
    """`replaces` has the version that the phone saw, and any that it has sent since."""
    check_under_way(now.standings)
    tried(now.round, player, taps)
    old = now.slate.given.get(player)
    if old and old.taps == taps:
        slate = now.slate.with_given(player, old._replace(versions=[*old.versions, request]))
        notes = now.notes.with_trail(now.round_id, now.trail.amended(slate))
    elif old and player not in now.round.waiting and set(old.versions).isdisjoint(replaces):
        raise illegal("entered-meanwhile", f"Another phone has entered for {player}.")
    else:
        slate = now.slate.with_given(player, Given(taps, [request]))
        # The new cards may put a misdeal right. If they don't, the table is asked again.
        slate = slate._replace(options=slate.options | {"misdeal": False})
        notes = now.with_step(slate, f"{player}'s entry", request)
    # An earlier entry of this phone's may still be on its way, and must then change nothing.
    return notes.with_requests(*(each for each in replaces if each not in notes.requests))


def answer(now: Snapshot, request: str, ask: Ask, choice: int, seen: Mapping[str, str]) -> Notes:
    """`seen` has the version of each entry that the question was about."""
    round_, slate, player = now.round, now.slate, ask.player or ""
    about = [player] if player else round_.players
    if ask not in round_.asks() or not _are_as_seen(now, about, seen):
        raise illegal("answered-meanwhile", "That question is no longer open.")
    readings, marks = round_.seat(player).readings, list(mark_choices(round_, player))
    if ask.kind == "reading" and choice in range(len(readings)):
        chosen = Given(taps_for(now.ledger.game, readings[choice]), [request])
        return now.with_step(
            slate.with_given(player, chosen), f"{player}'s choice of melds", request
        )
    if ask.kind == "marks" and choice in range(len(marks)):
        marked = Given(slate.given[player].taps, [request], marks[choice])
        return now.with_step(slate.with_given(player, marked), f"{player}'s marks", request)
    if ask.kind == "suits":
        return now.with_step(slate._replace(suits_settled=True), "the answer about suits", request)
    if player:
        raise illegal("usage", "That is not one of the answers.")
    label = "allowing a misdeal" if ask.kind == "misdeal" else "the answer about the stock"
    return now.with_step(slate._replace(options=round_.answered(ask, True).options), label, request)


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


def save(
    game: SharedGame,
    now: Snapshot,
    request: str,
    seen: Mapping[str, str],
    laid_nothing: Collection[str],
) -> Notes:
    """Save the round, unless it has a question or a fault. The page shows those."""
    check_under_way(now.standings)
    waiting = now.round.waiting
    if not _are_as_seen(now, now.round.players, seen):
        cause = "The entries changed meanwhile, so the round was not saved."
        raise illegal("entries-changed", cause, "Check them, and save again.")
    if waiting and (now.ledger.game.every_hand_counts or not set(waiting) <= set(laid_nothing)):
        raise illegal("player-missing", f"The round is waiting for {listed(waiting)}.")
    slate = now.slate.with_nothing_laid(waiting, request)
    round_, _ = slate.opened_in(now.ledger)
    if not round_.asks() and not round_.problems():
        warnings = [warning.finding for warning in carrying.save(round_, game.file).warnings]
        return replace(now.with_round_closed(), notices=warnings, notices_digest=game.now().digest)
    if waiting:
        return now.with_step(slate, f"{listed(waiting)} laying nothing", request)
    return now.notes


def check_undo(now: Snapshot, undo_token: str) -> None:
    if undo_token != now.undo_token or not now.undo_label:
        cause = "The game has changed since you saw it, so nothing more was undone."
        raise illegal("undo-gone", cause, "Look at it again.")


def undo(game: SharedGame, now: Snapshot, request: str) -> Notes:
    if now.undoes_an_entry:
        return now.notes.with_trail(now.round_id, now.trail.back())
    notes = now.notes
    if now.last_change == f"adding round {len(now.ledger.rounds)}":
        reopened = Slate.as_saved(now.ledger, len(now.ledger.rounds), request)
        notes = notes.with_trail(now.round_id - 1, Trail([SlateStep(reopened)]))
        # The next round's entries were undone on the way here, and are wanted again after it.
        notes = notes.with_trail(now.round_id, now.trail._replace(undone=0))
        game.keep(now, notes)  # first, so that a kill cannot take the round and leave no entries
    game.file.undo(expect=now.ledger)
    return notes


def _are_as_seen(now: Snapshot, players: Sequence[str], seen: Mapping[str, str]) -> bool:
    """A player with no version was seen to be waiting. Whoever has left since was seen too."""

    def is_as_seen(player: str) -> bool:
        if player in now.round.waiting:
            return not seen.get(player)
        return seen.get(player) in now.slate.given[player].versions

    has_left = any(version and name not in now.round.players for name, version in seen.items())
    return all(map(is_as_seen, players)) and not has_left
