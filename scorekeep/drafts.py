"""What someone has just said about a round, and the record that comes of it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from scorekeep.names import find_player
from scorekeep.notation.entries import has_cards, split_entries, split_points
from scorekeep.notation.values import read_note
from scorekeep.record import Ledger, Round
from scorekeep.standings import ScoredRound


class Draft(NamedTuple):
    """A new round, or a correction to one. Whatever is None stays as it was."""

    cards: Mapping[str, str] | None = None
    points: Mapping[str, int] | None = None
    adjust: Mapping[str, int] | None = None
    dealer: str | None = None
    note: str | None = None
    stalled: bool | None = None
    misdeal: bool | None = None

    def with_entries(
        self, entries: Sequence[str], adjust: Sequence[str], players: Sequence[str]
    ) -> "Draft":
        """Read entries and adjustments in the form that a command line gives them."""
        draft = self._replace(adjust=split_points(adjust, players))
        if has_cards(entries):
            return draft._replace(cards=split_entries(entries, players))
        return draft._replace(points=split_points(entries, players) or None)


def amended(round_: Round, draft: Draft, ledger: Ledger) -> Round:
    adjust = {
        name: points for name, points in {**round_.adjust, **(draft.adjust or {})}.items() if points
    }
    cards, scores = round_.cards, {}
    if draft.cards is not None or not (draft.points or cards or round_.scores):
        cards = {**(cards or {}), **(draft.cards or {})}
    elif draft.points or cards is None:
        # Cards cannot stand beside points, so a round that had cards needs everyone's points.
        kept = round_.scores if cards is None else {}
        points = {name: score - round_.adjust.get(name, 0) for name, score in kept.items()}
        points |= draft.points or {}
        cards, scores = None, {name: score + adjust.get(name, 0) for name, score in points.items()}
    return Round(
        cards=cards,
        scores=scores,
        adjust=adjust,
        dealer=round_.dealer if draft.dealer is None else find_player(draft.dealer, ledger.players),
        note=round_.note if draft.note is None else read_note(draft.note),
        stalled=round_.stalled if draft.stalled is None else draft.stalled,
        misdeal=round_.misdeal if draft.misdeal is None else draft.misdeal,
    )


def as_stored(scored: ScoredRound, as_typed: Collection[str] = ()) -> ScoredRound:
    """The round with its scores filled in, and its cards in the one written form.

    The entries of the players in `as_typed` keep their spelling.
    """
    cards = typed = scored.record.cards
    if typed is not None:
        entries = scored.entries
        cards = {
            name: typed[name] if name in as_typed else entries[name].ascii
            for name in entries
            if name in typed
        }
        # With no entry at all, the round would read back as unchecked.
        cards = cards or dict.fromkeys(entries, "")
    return scored._replace(record=scored.record._replace(cards=cards, scores=scored.scores))
