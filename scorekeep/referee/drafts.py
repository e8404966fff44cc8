"""What someone has just said about a round, and the record that comes of it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from scorekeep.model.names import find_player
from scorekeep.model.problems import Action, Faults, Problem
from scorekeep.notation.entries import has_cards, split_entries, split_points
from scorekeep.notation.values import read_note
from scorekeep.referee.ledger import Ledger, Round
from scorekeep.referee.standings import ScoredRound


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
    unchecked = round_.cards is None and bool(round_.scores)
    if draft.points or (unchecked and draft.cards is None):
        cards, scores = None, _unchecked_scores(round_, draft, adjust)
    else:
        cards, scores = {**(round_.cards or {}), **(draft.cards or {})}, {}
        if unchecked:
            _check_no_points_are_dropped(round_, cards)
    return Round(
        cards=cards,
        scores=scores,
        adjust=adjust,
        dealer=round_.dealer if draft.dealer is None else find_player(draft.dealer, ledger.players),
        note=round_.note if draft.note is None else read_note(draft.note),
        stalled=round_.stalled if draft.stalled is None else draft.stalled,
        misdeal=round_.misdeal if draft.misdeal is None else draft.misdeal,
    )


def _unchecked_scores(round_: Round, draft: Draft, adjust: Mapping[str, int]) -> dict[str, int]:
    # Cards cannot stand beside points, so a round that had cards keeps nobody's score.
    points = round_.points if round_.cards is None else {}
    points |= draft.points or {}
    return {name: score + adjust.get(name, 0) for name, score in points.items()}


def _check_no_points_are_dropped(round_: Round, cards: Mapping[str, str]) -> None:
    faults = Faults()
    for name, points in round_.points.items():
        if points and name not in cards:
            cause = "This player has points and no cards, and a round is all one or the other."
            remedy = "Give an empty entry if they laid nothing."
            faults.append(Problem("player-missing", cause, remedy, Action("cards", name)).of(name))
    faults.refuse()


def unmended_faults(round_: Round, draft: Draft, players: Sequence[str]) -> list[Problem]:
    """What could not be read cannot be carried over, so a correction has to replace it whole."""
    replaced = {
        "dealer": draft.dealer is not None,
        "note": bool(draft.note),
        "scores": bool(draft.points or draft.cards or round_.cards),
        "cards": len(draft.cards or ()) == len(players),
    }
    advice = "Mend it in an editor, or remove the round."
    return [
        fault._replace(remedy=f"{fault.remedy} {advice}")
        for fault in round_.faults
        if not replaced.get(fault.place.part or "")
    ]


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
