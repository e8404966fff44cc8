"""What a phone can do to a saved round. Each runs within SharedGame.make, and gives new notes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeep.entry.live_round import LiveRound, SavedRound, moved_on, saved_round
from scorekeep.entry.notes import Notes
from scorekeep.entry.shared import SharedGame
from scorekeep.entry.snapshot import Snapshot
from scorekeep.model.english import listed
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Refusal, illegal
from scorekeep.referee.changes import Change
from scorekeep.referee.standings import get_standings


def as_saved(live: LiveRound) -> SavedRound:
    if not isinstance(live, SavedRound):
        raise moved_on()
    return live


def save(game: SharedGame, saved: SavedRound) -> Notes:
    """Only the entries that were changed are written again."""
    players = saved.changed_players
    draft = saved.round.draft()
    if not players:
        return saved.without_changes()

    cards = {
        name: entry
        for name, entry in draft.cards.items()
        if name in players and isinstance(entry, Entry)
    }
    points = {name: given for name, given in draft.points.items() if name in players}
    change = game.file.edit(saved.number, cards, points, expect=saved.now.ledger, **draft.options)
    phrases = (f"{name} has {_entry_in_words(saved, name)}" for name in players)
    headline = f"Round {saved.number} was corrected: {listed(phrases)}."
    notes = _without_lost_corrections(saved.now, saved.without_changes())
    return game.announcing(notes, headline, *changed_totals(change))


def swap(game: SharedGame, saved: SavedRound, players: Sequence[str]) -> Notes:
    if saved.has_changes:
        raise illegal("unsaved", "Save or drop the changes to this round first.")
    change = game.file.swap(saved.number, *players, expect=saved.now.ledger)
    headline = f"The entries of {listed(players or saved.round.players)} in round {saved.number}"
    return game.announcing(
        saved.without_changes(), f"{headline} were swapped.", *changed_totals(change)
    )


def remove(game: SharedGame, saved: SavedRound) -> Notes:
    change = game.file.remove(saved.number, expect=saved.now.ledger)
    headline = f"Round {saved.number} was removed."
    return game.announcing(saved.without_changes(), headline, *changed_totals(change))


def adjust(game: SharedGame, saved: SavedRound, player: str, points: str) -> Notes:
    """It takes the place of any adjustment that the player had in this round."""
    change = game.file.edit(saved.number, adjust={player: points}, expect=saved.now.ledger)
    amount = change.after.round(saved.number).adjust.get(player)
    has = f"an adjustment of {amount:+d}" if amount else "no adjustment"
    headline = f"In round {saved.number}, {player} now has {has}."
    return game.announcing(saved.now.notes, headline, *changed_totals(change))


def note(game: SharedGame, saved: SavedRound, text: str) -> Notes:
    change = game.file.edit(saved.number, note=text, expect=saved.now.ledger)
    has = "a new note" if change.after.round(saved.number).note else "no note now"
    return game.announcing(saved.now.notes, f"Round {saved.number} has {has}.")


def changed_totals(change: Change) -> list[str]:
    """A sentence for each total that the change moved."""
    try:
        old = get_standings(change.before).totals
    except Refusal:
        return []
    new = change.standings.totals if change.standings else {}
    moved = (name for name in new if name in old and old[name] != new[name])
    return [f"{name}'s total is now {new[name]}, not {old[name]}." for name in moved]


def notices(now: Snapshot) -> Iterator[str]:
    """A change that was handed in, and is not in the ledger, is never passed over in silence."""
    for key, entries in now.notes.corrections.items():
        saved = saved_round(now, key)
        if not saved or not entries.players_changed_from(saved.as_saved):
            continue
        if saved.key == key:
            yield f"Round {saved.number} has changes that are not saved yet. It is under Scores."
        else:
            yield f"Round {saved.number} was changed elsewhere, so the changes here were not used."


def with_round_closed(now: Snapshot) -> Notes:
    """Once the open round is saved, whatever was said about entries that went unused is past."""
    later = {id_: history for id_, history in now.notes.histories.items() if id_ > now.round_id}
    return _without_lost_corrections(now, replace(now.notes, histories=later, follows=""))


def _without_lost_corrections(now: Snapshot, notes: Notes) -> Notes:
    def is_still_possible(key: str) -> bool:
        saved = saved_round(now, key)
        return saved is not None and saved.key == key

    kept = {key: entries for key, entries in notes.corrections.items() if is_still_possible(key)}
    return replace(notes, corrections=kept)


def _entry_in_words(saved: SavedRound, player: str) -> str:
    seat = saved.round.seat(player)
    if seat.entry is None:
        return f"{seat.points} points"
    return str(seat.entry) if seat.entry.cards else "nothing laid"
