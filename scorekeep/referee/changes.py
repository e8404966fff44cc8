"""Changes to a game, as values: each takes a ledger and gives the ledger that follows."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from scorekeep.model.melds import Entry, Unreadable
from scorekeep.model.problems import Action, Faults, Problem, Refusal, illegal, unreadable
from scorekeep.referee.ledger import Ledger, Round
from scorekeep.referee.standings import ScoredRound, Standings, score_round


class Draft(NamedTuple):
    """A new round, or a correction to one. Whatever is not given stays as it was."""

    cards: Mapping[str, Entry | Unreadable]
    points: Mapping[str, int]
    adjust: Mapping[str, int]
    dealer: str | None = None
    note: str | None = None
    stalled: bool | None = None
    misdeal: bool | None = None
    warnings: tuple[Problem, ...] = ()  # about how it was typed


class Change(NamedTuple):
    label: str  # "adding round 3"
    before: Ledger
    after: Ledger
    standings: Standings | None  # None while any round is at fault
    problems: tuple[Problem, ...] = ()  # those faults
    warnings: tuple[Problem, ...] = ()


def new_round(standings: Standings, draft: Draft) -> ScoredRound:
    ledger = standings.ledger
    if standings.winner:
        cause = f"The game is over: {standings.winner} won in round {len(standings.rounds)}."
        action = Action("command", "new", when="To start another game")
        raise illegal("game-over", cause, "A wrong round can still be edited or undone.", action)
    dealer = draft.dealer or ledger.dealers()[-1]
    return _scored(ledger, _amended(Round(dealer=dealer), draft), len(ledger.rounds) + 1, dealer)


def with_round_corrected(ledger: Ledger, number: int, draft: Draft) -> Ledger:
    old = ledger.round(number)
    if faults := _faults_left(old, draft, ledger.players):
        raise Refusal(*faults).at(file=ledger.source, round=number)
    dealer = draft.dealer or ledger.dealers()[number - 1]
    return ledger.with_round(number, _scored(ledger, _amended(old, draft), number, dealer).written)


def without_round(ledger: Ledger, number: int) -> Ledger:
    ledger.round(number)
    following = ledger.rounds[number : number + 1]
    if following and not following[0].faults:
        # A typed round may take its dealer from the one before, which is about to go.
        pinned = following[0]._replace(dealer=ledger.dealers()[number])
        ledger = ledger.with_round(number + 1, pinned)
    return ledger.with_round(number)


def _scored(ledger: Ledger, round_: Round, number: int, dealer: str) -> ScoredRound:
    """The round refereed, and written as a ledger holds it: in seat order, with its scores."""
    scored = score_round(ledger, round_, number, dealer)
    cards = round_.cards
    if cards is not None:
        # With no entry at all, the round would read back as unchecked.
        cards = {name: cards[name] for name in scored.cards if name in cards} or scored.cards
    return scored._replace(written=round_._replace(cards=cards, scores=scored.scores))


def _amended(round_: Round, draft: Draft) -> Round:
    if draft.cards and draft.points:
        remedy = "Give every player's cards, or every player's points."
        raise unreadable("mixed-entries", "This round mixes cards with points.", remedy)
    adjust = {name: points for name, points in {**round_.adjust, **draft.adjust}.items() if points}
    points = round_.points if round_.cards is None else {}
    cards, scores = None, {}
    if draft.points or (points and not draft.cards):
        scores = {name: n + adjust.get(name, 0) for name, n in {**points, **draft.points}.items()}
    else:
        cards = {**(round_.cards or {}), **draft.cards}
        _check_no_points_are_dropped(points, cards)
    options = {key: getattr(draft, key) for key in ("dealer", "note", "stalled", "misdeal")}
    given = {key: value for key, value in options.items() if value is not None}
    return round_._replace(cards=cards, scores=scores, adjust=adjust, faults=(), **given)


def _check_no_points_are_dropped(points: Mapping[str, int], cards: Collection[str]) -> None:
    cause = "This player has points and no cards, and a round is all one or the other."
    remedy = "Give an empty entry if they laid nothing."
    Faults(
        Problem("player-missing", cause, remedy, Action("cards", name)).of(name)
        for name in points
        if points[name] and name not in cards
    ).refuse()


def _faults_left(round_: Round, draft: Draft, players: Sequence[str]) -> list[Problem]:
    """A part that could not be read cannot be kept, so a correction has to replace all of it."""
    replaced: dict[str | None, object] = {
        "dealer": draft.dealer,
        "note": draft.note,
        "scores": draft.points or draft.cards or round_.cards,
        "cards": len(draft.cards) == len(players),
    }
    return [
        fault._replace(remedy=f"{fault.remedy} Fix it in an editor, or remove the round.")
        for fault in round_.faults
        if not replaced.get(fault.place.part)
    ]
