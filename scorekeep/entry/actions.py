"""What a phone can do to a shared game. Each runs within SharedGame.make, and gives new notes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations_with_replacement

from scorekeep.entry import carrying, corrections
from scorekeep.entry.corrections import changed_totals
from scorekeep.entry.entries import Entries, EntryHistory, EntryStep, Given
from scorekeep.entry.keypad import Taps, seat_of, taps_for
from scorekeep.entry.live_round import LiveRound, SavedRound
from scorekeep.entry.notes import Notes
from scorekeep.entry.open_round import Ask, OpenRound
from scorekeep.entry.shared import SharedGame
from scorekeep.entry.snapshot import Snapshot
from scorekeep.games.game import Game
from scorekeep.model.english import listed
from scorekeep.model.problems import Faults, Refusal, illegal
from scorekeep.model.scores import Line, Score
from scorekeep.referee.changes import likely_marks
from scorekeep.referee.rulings import entry_faults
from scorekeep.referee.steps import Kind, Step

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


def enter(live: LiveRound, request: str, player: str, taps: Taps, replaces: Sequence[str]) -> Notes:
    """`replaces` has the version that the phone saw, and any that it has sent since."""
    live.check_can_be_entered()
    tried(live.round, player, taps)
    old = live.entries.given.get(player)
    if old and old.taps == taps:
        entries = live.entries.with_given(player, old._replace(versions=[*old.versions, request]))
        notes = live.amended(entries)
    elif old and player not in live.round.waiting and set(old.versions).isdisjoint(replaces):
        raise illegal("entered-meanwhile", f"Another phone has entered for {player}.")
    else:
        entries = live.entries.with_given(player, Given(taps, [request]))
        # The new cards may put a misdeal right. If they don't, the table is asked again.
        entries = entries._replace(options=entries.options | {"misdeal": False})
        notes = live.with_step(entries, request, "{}'s entry", player)
    # An earlier entry of this phone's may still be on its way, and must then change nothing.
    return notes.with_requests(*(each for each in replaces if each not in notes.requests))


def answer(live: LiveRound, request: str, ask: Ask, choice: int, seen: Mapping[str, str]) -> Notes:
    """`seen` has the version of each entry that the question was about."""
    round_ = live.round
    entries = live.entries
    player = ask.player or ""
    about = [player] if player else round_.players
    if ask not in round_.asks() or not _are_as_seen(live, about, seen):
        raise illegal("answered-meanwhile", "That question is no longer open.")
    readings = round_.seat(player).readings
    marks = list(mark_choices(round_, player))
    if ask.kind == "reading" and choice in range(len(readings)):
        chosen = Given(taps_for(live.now.ledger.game, readings[choice]), [request])
        return live.with_step(
            entries.with_given(player, chosen), request, "{}'s choice of melds", player
        )
    if ask.kind == "marks" and choice in range(len(marks)):
        marked = Given(entries.given[player].taps, [request], marks[choice])
        return live.with_step(entries.with_given(player, marked), request, "{}'s marks", player)
    if ask.kind == "suits":
        return live.with_step(
            entries._replace(suits_settled=True), request, "the answer about suits"
        )
    if player:
        raise illegal("usage", "That is not one of the answers.")
    label = "allowing a misdeal" if ask.kind == "misdeal" else "the answer about the stock"
    return live.with_step(
        entries._replace(options=round_.answered(ask, True).options), request, label
    )


def mark_choices(round_: OpenRound, player: str) -> Iterator[tuple[str, ...]]:
    """The marks that could go with a player's points, the likeliest first."""
    game = round_.base.game
    score = Score((Line(round_.seat(player).points or 0),))
    likely = likely_marks(game, round_.draft()).get(player, ())
    sizes = range(_MOST_MARKS + 1)
    others = (each for size in sizes for each in combinations_with_replacement(game.marks, size))
    for marks in dict.fromkeys([likely, *others]):
        with suppress(Refusal):
            if game.marked(score, marks, (), may_be_caught=True).marks == marks:
                yield marks


def save(
    game: SharedGame,
    live: LiveRound,
    request: str,
    seen: Mapping[str, str],
    laid_nothing: Collection[str],
    still_entering: Collection[str] = (),
) -> Notes:
    """Save the round, unless it has a question or a fault. The page shows those."""
    live.check_can_be_entered()
    check_as_seen(live, seen, "so the round was not saved")
    if passed_over := [name for name in live.round.players if name in still_entering]:
        raise illegal("still-entering", f"Cards are still being tapped for {listed(passed_over)}.")
    waiting = live.round.waiting
    may_be_left_out = set() if live.now.ledger.game.every_hand_counts else set(laid_nothing)
    if not may_be_left_out.issuperset(waiting):
        raise illegal("player-missing", f"The round is waiting for {listed(waiting)}.")
    entries = live.entries.with_nothing_laid(waiting, request)
    round_ = live.opened_with(entries)
    if round_.asks() or round_.problems():
        if not waiting:
            return live.now.notes
        return live.with_step(entries, request, "{} laying nothing", *waiting)
    if isinstance(live, SavedRound):
        return corrections.save(game, live)
    warnings = [warning.finding for warning in carrying.save(round_, game.file).warnings]
    return game.announcing(corrections.with_round_closed(live.now), *warnings)


def check_as_seen(live: LiveRound, seen: Mapping[str, str], consequence: str) -> None:
    if not _are_as_seen(live, live.round.players, seen):
        raise illegal("entries-changed", f"The entries changed meanwhile, {consequence}.")


def check_undo(now: Snapshot, undo_token: str) -> None:
    if undo_token != now.undo_token or not now.undo_label:
        cause = "The game has changed since you saw it, so nothing more was undone."
        raise illegal("undo-gone", cause, "Look at it again.")


def check_undo_is_of(live: LiveRound) -> None:
    """From a saved round's screen, Undo reaches no other round."""
    now = live.now
    if isinstance(live, SavedRound) and now.saved_numbers.get(now.round_to_undo) != live.number:
        cause = f"The latest change was not to round {live.number}, so nothing was undone."
        raise illegal("undo-gone", cause)


def undo(game: SharedGame, now: Snapshot, request: str) -> Notes:
    if now.undoes_an_entry:
        return now.notes.with_history(now.round_id, now.history.back())
    notes = now.notes
    if now.last_change == Step(Kind.ADDING, len(now.ledger.rounds)):
        reopened = Entries.as_saved(now.ledger, len(now.ledger.rounds), request)
        saved = SavedRound(now, len(now.ledger.rounds))
        for name in saved.changed_players:  # corrections that were handed in, and not yet saved
            reopened = reopened.with_given(name, saved.entries.given[name])
        notes = saved.without_changes()
        notes = notes.with_history(now.round_id - 1, EntryHistory([EntryStep(reopened)]))
        # The next round's entries were undone on the way here, and are wanted again after it.
        notes = notes.with_history(now.round_id, now.history._replace(undone=0))
    change = game.file.undo(expect=now.ledger)
    return game.announcing(notes, f"Undone: {change.label}.", *changed_totals(change))


def _are_as_seen(live: LiveRound, players: Sequence[str], seen: Mapping[str, str]) -> bool:
    """A player with no version was seen to be waiting. Whoever has left since was seen too."""

    def is_as_seen(player: str) -> bool:
        if player in live.round.waiting:
            return not seen.get(player)
        return seen.get(player) in live.entries.given[player].versions

    has_left = any(version and name not in live.round.players for name, version in seen.items())
    return all(map(is_as_seen, players)) and not has_left
