"""The ruling on a whole round: everyone's cards or points, who is out, and the scores."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeep.games.deck_check import deck_faults
from scorekeep.games.game import Game
from scorekeep.model import limits
from scorekeep.model.english import listed
from scorekeep.model.melds import Entry, Unreadable
from scorekeep.model.problems import Action, Faults, Problem, Refusal, illegal, unreadable
from scorekeep.model.scores import Line, Score
from scorekeep.referee.ledger import Deal, Ledger, Round
from scorekeep.referee.rulings import holdings, meld_faults, regrouped
from scorekeep.referee.seats import away

_NOTHING_LAID = Entry()
_AWAY = Score((), "is away")
MISDEAL = Action("option", "misdeal", True, "If the deal was wrong")


class ScoredRound(NamedTuple):
    number: int
    dealer: str
    written: Round
    cards: Mapping[str, Entry]  # none for a player who was away, or was given as points
    working: Mapping[str, Score]
    scores: Mapping[str, int]
    out: str | None
    away: tuple[str, ...] = ()
    warnings: tuple[Problem, ...] = ()

    @property
    def checked(self) -> bool:
        return not self.written.points

    @property
    def note(self) -> str:
        return self.written.note

    @property
    def marks(self) -> dict[str, tuple[str, ...]]:
        return {name: score.marks for name, score in self.working.items()}

    @property
    def out_first(self) -> list[str]:
        """Those who played, starting with whoever is out."""
        played = (name for name in self.scores if name not in self.away)
        return sorted(played, key=lambda name: name != self.out)


def referee_round(ledger: Ledger, round_: Round, deal: Deal) -> ScoredRound:
    """Score a round, or refuse it with all its faults at once."""
    game = ledger.game
    seated = deal.table.seated
    if round_.faults:
        raise Refusal(*round_.faults)
    absent = tuple([name for name in ledger.players if name not in seated])
    if absent:
        named = {round_.dealer, *round_.points, *round_.adjust}
        if round_.cards:
            named.update(round_.cards)
        Faults(away(name) for name in absent if name in named).refuse()
    with_cards = [name for name in seated if name not in round_.points]
    entries, out = _judged_cards(game, with_cards, round_)

    working = dict.fromkeys(ledger.players, _AWAY)
    for name, entry in entries.items():
        working[name] = game.score(entry)
    for name, points in round_.points.items():
        outcome = "is out" if name == out else ""
        working[name] = Score((Line(points, "points as given"),), outcome)
    if out:
        for name in seated:
            if name != out:
                working[name] = game.caught(working[name])
    for name in round_.marks:
        working[name] = _with_marks(game, round_, name, working[name], out)
    for name, points in round_.adjust.items():
        lines = (*working[name].lines, Line(points, "adjustment"))
        working[name] = working[name]._replace(lines=lines)
        if abs(working[name].total) > limits.SCORE:
            cause = f"The adjustment takes the score past the limit of ±{limits.SCORE:,}."
            raise unreadable("bad-points", cause, "Make it smaller.").of(name)
    scores = {name: score.total for name, score in working.items()}
    return ScoredRound(
        number=deal.number,
        dealer=round_.dealer if round_.dealer else deal.dealer,
        written=round_,
        cards=entries,
        working=working,
        scores=scores,
        out=out,
        away=absent,
    )


def _with_marks(game: Game, round_: Round, name: str, score: Score, out: str | None) -> Score:
    if name not in round_.points:
        cause = "Marks are given only with points. Cards make their own."
        raise illegal("bad-mark", cause, "Leave the mark out.").of(name)
    others = [mark for other, given in round_.marks.items() if other != name for mark in given]
    may_be_caught = name != out and not round_.stalled
    try:
        return game.marked(score, round_.marks[name], others, may_be_caught=may_be_caught)
    except Refusal as refusal:
        raise refusal.of(name) from None


def _judged_cards(
    game: Game, players: Sequence[str], round_: Round
) -> tuple[dict[str, Entry], str | None]:
    """The entries of these players, who were not given as points, and who is out."""
    if round_.cards is None:
        cause = "No points were given, and a round without cards needs everyone's."
        problem = Problem("player-missing", cause, "Give them even if they are 0.")
        missing = (problem._replace(action=Action("points", name)).of(name) for name in players)
        Faults(missing).refuse()
        return {}, None
    entries: dict[str, Entry] = {}
    sound: list[str] = []  # the players whose melds are legal
    problems = Faults()
    for name in players:
        entry = round_.cards.get(name, _NOTHING_LAID)
        if isinstance(entry, Unreadable):
            problems += [problem.of(name) for problem in entry.problems]
            continue
        if game.every_hand_counts and not (entry.melds or entry.hand):
            cause = f"No cards were given, and in {game.title} every player's cards count."
            problems.append(Problem("player-missing", cause, "", Action("cards", name)).of(name))
            continue
        entry = game.with_suits_inferred(entry)
        entries[name] = entry
        faults = meld_faults(game, entry.melds)
        if not faults:
            sound.append(name)
        miscount = game.too_many_cards(entry)
        if miscount is None:
            miscount = game.too_few_cards(entry)
        if miscount and not round_.misdeal:
            faults.append(miscount._replace(action=MISDEAL))
        problems += [fault.of(name) for fault in faults]
    problems += deck_faults(game.rules, holdings(entries)) + game.round_faults(entries)

    out = [name for name in sound if game.is_out(entries[name])]
    # A player whose cards are gone, unread or at fault may be the one who is out.
    if out or (len(sound) == len(players) and not round_.points):
        problems += _ending_faults(game, entries, out, round_.stalled)
    problems.refuse()
    if not out and not round_.stalled and game.every_hand_counts and len(round_.points) == 1:
        out = list(round_.points)  # everyone else was caught with cards in hand
    return entries, out[0] if out else None


def _ending_faults(
    game: Game, entries: Mapping[str, Entry], out: list[str], stalled: bool
) -> list[Problem]:
    rule = f"A player goes out by {game.goal}."
    if len(out) > 1:
        cause = f"{listed(out)} are each out, but a round ends with the first."
        return [Problem("several-out", cause, f"{rule} Check their cards.").of(*out)]
    if out and stalled:
        cause = "This player is out, so the round was not stalled."
        action = Action("option", "stalled", False, "If they are right")
        return [Problem("not-stalled", cause, "Check the cards.", action).of(*out)]
    if out or stalled:
        return []
    hints = []
    for name, entry in entries.items():
        layout = regrouped(game, entry.laid) if entry.melds else None
        if layout and layout.contract:
            hints.append(f"{name}'s cards are a contract only if they were laid as {layout.entry}.")
    action = Action("option", "stalled", True, "If the stock ran out")
    return [Problem("nobody-out", f"Nobody is out. {rule}", " ".join(hints), action)]
