"""Changes to a game, as values: each takes a ledger and gives the ledger that follows."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypedDict, TypeVar

from scorekeep.games.game import Game
from scorekeep.model.english import listed
from scorekeep.model.melds import Entry, Unreadable
from scorekeep.model.names import clean_name, clean_names, find_player
from scorekeep.model.problems import RULED_AGAINST, Action, Faults, Problem, Refusal, illegal
from scorekeep.model.scores import Line, Score
from scorekeep.referee.ledger import Deal, Ledger, Round
from scorekeep.referee.rounds import ScoredRound, referee_round
from scorekeep.referee.seats import Seating, away, seat_players
from scorekeep.referee.standings import Standings, get_standings
from scorekeep.referee.steps import Step

T = TypeVar("T")
Marks = TypeVar("Marks", covariant=True)
Points = TypeVar("Points", covariant=True)


class RoundOptions(TypedDict, Generic[Marks, Points], total=False):
    """All that goes with a round besides its entries, as typed or as read. None says nothing."""

    marks: Mapping[str, Marks] | None
    adjust: Mapping[str, Points] | None
    dealer: str | None
    note: str | None
    stalled: bool | None
    misdeal: bool | None


TypedOptions = RoundOptions[str | Sequence[str], int | str]
Options = RoundOptions[tuple[str, ...], int]


class Draft(NamedTuple):
    """A new round, or a correction to one. Whatever is not given stays as it was."""

    cards: Mapping[str, Entry | Unreadable]
    points: Mapping[str, int]
    options: Options
    warnings: tuple[Problem, ...] = ()  # about how it was typed


class Change(NamedTuple):
    step: Step
    before: Ledger
    after: Ledger
    standings: Standings | None  # None while any round is at fault
    problems: tuple[Problem, ...] = ()  # those faults
    warnings: tuple[Problem, ...] = ()

    @property
    def label(self) -> str:
        """Such as "adding round 3"."""
        return self.step.label


def new_round(standings: Standings, draft: Draft) -> ScoredRound:
    check_under_way(standings)
    return scored_draft(standings.ledger, len(standings.ledger.rounds) + 1, draft)


def with_round_corrected(ledger: Ledger, number: int, draft: Draft) -> Ledger:
    old = ledger.round(number)
    seated = ledger.deals[number - 1].table.seated
    if faults := _faults_left(old, draft, seated):
        raise Refusal(*faults).at(file=ledger.source, round=number)
    try:
        new = scored_draft(ledger, number, draft).written
    except Refusal as refusal:
        at_fault = {name for problem in refusal.problems for name in problem.players or seated}
        omissions = _halves_left_out(ledger.game, old, draft, at_fault)
        raise Refusal(*refusal.problems, *omissions) from None
    has_new_entries = (new.cards, new.points) != (old.cards, old.points)
    if new.misdeal and has_new_entries and not draft.options.get("misdeal"):
        with suppress(Refusal):  # the mark stays only if a count is still wrong
            new = _scored(ledger, new._replace(misdeal=False), ledger.deals[number - 1]).written
    return ledger.with_round(number, new)


def scored_draft(ledger: Ledger, number: int, draft: Draft) -> ScoredRound:
    """The round with this number, or the next one, as the draft would leave it."""
    deal = ledger.deals[number - 1]
    old = ledger.round(number) if number <= len(ledger.rounds) else Round(dealer=deal.dealer)
    return _scored(ledger, _amended(ledger.game, old, draft, deal), deal)


def with_entries_swapped(ledger: Ledger, number: int, one: str, other: str) -> Ledger:
    """Cards, points and marks change places. An adjustment stays with its player."""
    old = ledger.round(number)
    deal = ledger.deals[number - 1]
    Faults(away(name) for name in (one, other) if name not in deal.table.seated).refuse()
    swapped = old.renamed({one: other, other: one})._replace(adjust=old.adjust, dealer=old.dealer)
    return ledger.with_round(number, _scored(ledger, swapped, deal).written)


def without_round(ledger: Ledger, number: int) -> Ledger:
    seatings = tuple(
        each._replace(from_round=each.from_round - 1) if each.from_round > number else each
        for each in ledger.seatings
    )
    shorter = replace(ledger.with_round(number), seatings=seatings)
    return _keeping_dealers(shorter, [*ledger.deals[: number - 1], *ledger.deals[number:]])


def with_final_totals(ledger: Ledger, totals: Mapping[str, int]) -> Ledger:
    """In the place of any rounds. The highest total wins, even below the target."""
    if missing := [name for name in ledger.players if name not in totals]:
        cause = f"There is no total for {listed(missing)}."
        raise illegal("player-missing", cause, "Give one for everyone who played.")
    # The totals hold any head start already, and are for those who have left too.
    seatings = [Seating(1, each.players) for each in ledger.seatings]
    if ledger.seated != ledger.players:
        seatings.append(Seating(1, seat_players(ledger.game, ledger.players)))
    points = {name: totals[name] for name in ledger.players}
    round_ = Round(points=points, scores=points)
    final = replace(
        ledger, rounds=(round_,), seatings=tuple(seatings), ended=False, totals_only=True
    )
    return replace(final, ended=not get_standings(final).over).with_dealers_stated()


def rescored(before: Ledger, after: Ledger) -> Ledger:
    """`after` is the same game under other rules. Its written scores are brought up to date."""
    after = _keeping_dealers(after, before.deals)
    try:
        rounds = get_standings(after).all_rounds
    except Refusal as refusal:
        cause = "Under those rules a round would be illegal, so they were not changed."
        faults = (each._replace(status=RULED_AGAINST) for each in refusal.problems)
        problem = Problem("rules-break-round", cause, "Correct the round first.")
        raise Refusal(problem, *faults) from None
    rewritten = []
    for round_ in rounds:
        scores = {name: round_.scores[name] for name in round_.written.scores}
        rewritten.append(round_.written._replace(scores=scores))
    return replace(after, rounds=tuple(rewritten))


def checked_renaming(ledger: Ledger, old: str, new: str) -> tuple[str, str]:
    """Both names, as the ledger will spell them."""
    get_standings(ledger)
    old = find_player(old, ledger.players)
    new = clean_name(new)
    clean_names(new if name == old else name for name in ledger.players)
    return old, new


def check_under_way(standings: Standings) -> None:
    if standings.over:
        won = f"{standings.winner} won in round {len(standings.rounds)}"
        how = "it was ended early" if standings.ended else won
        cause = f"The game is over: {how}."
        action = Action("command", "new", when="To start another game")
        raise illegal("game-over", cause, "A mistake can still be edited or undone.", action)


def unlikely_points(game: Game, draft: Draft) -> Iterator[Problem]:
    for name, points in draft.points.items():
        if not draft.options.get("misdeal") and not game.could_score(points):
            cause = f"No cards score {points} under these rules."
            yield Problem("unlikely-points", cause, "Check the sum.").of(name)


def likely_marks(game: Game, draft: Draft) -> dict[str, tuple[str, ...]]:
    """With stakes and no cards, the marks that would be due if the other player was out."""
    if draft.cards or draft.options.get("stalled") or not game.rules.stakes:
        return {}
    due = {}
    for name, points in draft.points.items():
        score = Score(lines=(Line(points),))
        if marks := game.caught(score).marks:
            due[name] = marks
    return due if len(due) == 1 else {}  # if both were caught, nobody was out


def unsaid_marks(game: Game, draft: Draft) -> Iterator[Problem]:
    given = draft.options.get("marks")
    for name, marks in likely_marks(game, draft).items():
        if given is None or name not in given:
            cause = f"Points below zero are nearly always a {listed(marks)}, but none was given."
            action = Action("option", "mark", f"{name}={','.join(marks)}", "In the edit")
            yield Problem("likely-mark", cause, "To pay it, edit the round.", action).of(name)


def _keeping_dealers(ledger: Ledger, deals: Sequence[Deal]) -> Ledger:
    """A typed round need not name its dealer. Name one wherever a change would bring in another."""
    rounds = []
    for round_, was, now in zip(ledger.rounds, deals, ledger.deals, strict=False):
        if round_.faults or was.dealer == now.dealer:
            rounds.append(round_)
        else:
            rounds.append(round_._replace(dealer=was.dealer))
    pinned = replace(ledger, rounds=tuple(rounds))
    return pinned if pinned == ledger else _keeping_dealers(pinned, deals)


def _scored(ledger: Ledger, round_: Round, deal: Deal) -> ScoredRound:
    """The round refereed, and written as a ledger holds it: in seat order, with its scores."""
    scored = referee_round(ledger, round_, deal)
    cards = round_.cards
    if cards is not None:
        cards = {name: entry for name, entry in scored.cards.items() if name in cards}
        if not cards:  # with no entry at all, the round would read back as one of points
            cards = scored.cards
    scores = {name: scored.scores[name] for name in deal.table.seated}
    return scored._replace(written=round_._replace(cards=cards, scores=scores))


def _amended(game: Game, round_: Round, draft: Draft, deal: Deal) -> Round:
    points = {name: n for name, n in round_.points.items() if name not in draft.cards}
    gains_cards = draft.cards and round_.cards is None
    if gains_cards and not (game.every_hand_counts or any(points.values()) or draft.points):
        points = {}  # those who had 0 points laid nothing
    points |= draft.points

    cards: dict[str, Entry | Unreadable] = {}
    keeps_cards = False
    if round_.cards is not None:
        cards = {name: entry for name, entry in round_.cards.items() if name not in points}
        keeps_cards = any(name not in points for name in deal.table.seated)
    cards.update(draft.cards)
    has_cards = bool(draft.cards) or keeps_cards or not points

    given: dict[str, Any] = {key: each for key, each in draft.options.items() if each is not None}
    kept_marks = {name: marks for name, marks in round_.marks.items() if name in points}
    given["marks"] = _updated(kept_marks, given.get("marks", {}))
    given["adjust"] = _updated(round_.adjust, given.get("adjust", {}))
    return round_._replace(cards=cards if has_cards else None, points=points, faults=(), **given)


def _updated(old: Mapping[str, T], new: Mapping[str, T]) -> dict[str, T]:
    """Giving a player no marks, or an adjustment of 0, takes the old one away."""
    merged = {**old, **new}
    return {name: value for name, value in merged.items() if value}


def _halves_left_out(
    game: Game, old: Round, draft: Draft, at_fault: Collection[str]
) -> Iterator[Problem]:
    """Someone who corrects only the melds, or only the hand, may expect the other half to stay."""
    for name, was in (old.cards or {}).items():
        now = draft.cards.get(name)
        if name not in at_fault or not (isinstance(was, Entry) and isinstance(now, Entry)):
            continue
        if was.hand and not now.hand and game.hand_counts(now.melds):
            cause = "The hand was left out"
        elif was.melds and not now.melds:
            cause = "The melds were left out"
        else:
            continue
        cause += ", and a correction replaces the whole entry."
        remedy = f"Give both melds and hand. The old entry is: {was.ascii}"
        yield Problem("half-left-out", cause, remedy).of(name)


def _faults_left(round_: Round, draft: Draft, players: Sequence[str]) -> list[Problem]:
    """A part that could not be read cannot be kept, so a correction has to replace all of it."""
    is_replaced: dict[str | None, bool] = {
        "dealer": bool(draft.options.get("dealer")),
        "note": bool(draft.options.get("note")),
        "marks": bool(draft.options.get("marks")),
        "scores": any((draft.points, draft.cards, round_.cards)),
        "cards": len(draft.cards) == len(players),
        "points": bool(draft.points),
    }
    return [
        fault._replace(remedy=f"{fault.remedy} Fix it in an editor, or remove the round.")
        for fault in round_.faults
        if not is_replaced.get(fault.place.part)
    ]
