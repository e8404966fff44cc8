"""Rounds to totals, the next dealer and the winner."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from scorekeep.model import limits
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Action, Problem, Refusal, unreadable
from scorekeep.model.scores import Line, Score, Settlement
from scorekeep.referee.ledger import Ledger, Round
from scorekeep.referee.rulings import referee_round


class ScoredRound(NamedTuple):
    number: int
    dealer: str
    written: Round
    cards: Mapping[str, Entry]  # empty in an unchecked round
    working: Mapping[str, Score]
    scores: Mapping[str, int]
    out: str | None
    warnings: tuple[Problem, ...] = ()

    @property
    def checked(self) -> bool:
        return self.written.cards is not None

    @property
    def note(self) -> str:
        return self.written.note

    @property
    def marks(self) -> dict[str, tuple[str, ...]]:
        return {name: score.marks for name, score in self.working.items()}


class Standings(NamedTuple):
    ledger: Ledger
    rounds: tuple[ScoredRound, ...]
    not_counted: tuple[ScoredRound, ...]  # recorded after the game was won
    totals: Mapping[str, int]
    winner: str | None
    next_dealer: str | None
    skunked: str | None = None
    settlement: Settlement | None = None

    @property
    def target(self) -> int:
        return self.ledger.game.rules.target

    @property
    def all_rounds(self) -> tuple[ScoredRound, ...]:
        return self.rounds + self.not_counted

    @property
    def unchecked_rounds(self) -> int:
        return sum(not round_.checked for round_ in self.rounds)

    @property
    def places(self) -> dict[str, int]:
        totals = self.totals
        return {
            name: 1 + sum(other > total for other in totals.values())
            for name, total in totals.items()
        }

    @property
    def is_tied_at_the_end(self) -> bool:
        return not self.winner and max(self.totals.values()) >= self.target

    @property
    def repeats_last_round(self) -> bool:
        def facts(round_: ScoredRound) -> object:
            return round_.scores, {
                name: sorted(entry.cards) for name, entry in round_.cards.items()
            }

        return len(self.rounds) > 1 and facts(self.rounds[-1]) == facts(self.rounds[-2])

    def running_totals(self, player: str) -> list[int]:
        """The player's total before the first round, and after each."""
        totals = [0]
        for round_ in self.rounds:
            totals.append(totals[-1] + round_.scores[player])
        return totals

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return (*self.ledger.warnings, *self.disagreements())

    def disagreements(self) -> Iterator[Problem]:
        """Where the scores written in the ledger are not what the cards make."""
        for round_ in self.all_rounds:
            for name, stated in round_.written.scores.items():
                if stated != round_.scores[name]:
                    cause = f"The ledger says {stated}, but the cards make {round_.scores[name]}."
                    action = Action("command", "edit", round_.number, "To rewrite the score")
                    problem = Problem("score-mismatch", cause, "Check the cards.", action).of(name)
                    yield problem.at(file=self.ledger.source, round=round_.number)


def get_standings(ledger: Ledger) -> Standings:
    """Referee every round of a ledger, and add them up."""
    rounds = []
    problems: list[Problem] = []
    for number, (round_, dealer) in enumerate(
        zip(ledger.rounds, ledger.dealers(), strict=False), start=1
    ):
        try:
            rounds.append(score_round(ledger, round_, number, dealer))
        except Refusal as refusal:
            problems += refusal.at(file=ledger.source, round=number).problems
            if len(problems) >= limits.PROBLEMS:
                break
    if problems:
        # A wrong encoding may be the real cause.
        raise Refusal(*problems, *(note for note in ledger.warnings if note.code == "not-utf-8"))
    return add_up(ledger, rounds)


def score_round(ledger: Ledger, round_: Round, number: int, dealer: str) -> ScoredRound:
    if round_.faults:
        raise Refusal(*round_.faults)
    entries: Mapping[str, Entry] = {}
    out = None
    if round_.cards is None:
        working = _unchecked_working(ledger.players, round_)
    else:
        entries, working, out = referee_round(ledger.game, ledger.players, round_)
    for name, points in round_.adjust.items():
        working[name] = working[name]._replace(
            lines=(*working[name].lines, Line(points, "adjustment"))
        )
    scores = {name: score.total for name, score in working.items()}
    for name in round_.adjust:
        if abs(scores[name]) > limits.SCORE:
            cause = f"The adjustment takes the score past the limit of ±{limits.SCORE:,}."
            raise unreadable("bad-points", cause, "Make it smaller.").of(name)
    return ScoredRound(number, dealer, round_, entries, working, scores, out)


def add_up(ledger: Ledger, rounds: Sequence[ScoredRound]) -> Standings:
    totals = dict.fromkeys(ledger.players, 0)
    for count, round_ in enumerate(rounds, start=1):
        for name, points in round_.scores.items():
            totals[name] += points
        if winner := _winner(totals, ledger.game.rules.target):
            counted, later = tuple(rounds[:count]), tuple(rounds[count:])
            marks = {
                name: [mark for r in counted for mark in r.working[name].marks] for name in totals
            }
            ending = ledger.game.ending(winner, totals, marks)
            return Standings(ledger, counted, later, totals, winner, None, *ending)
    return Standings(ledger, tuple(rounds), (), totals, None, ledger.dealers()[-1])


def _winner(totals: Mapping[str, int], target: int) -> str | None:
    highest = max(totals.values())
    if highest < target:
        return None
    leaders = [name for name, total in totals.items() if total == highest]
    return leaders[0] if len(leaders) == 1 else None


def _unchecked_working(players: Sequence[str], round_: Round) -> dict[str, Score]:
    if missing := [name for name in players if name not in round_.scores]:
        cause = "No points were given, and a round without cards needs everyone's."
        remedy = "Give them even if they are 0. In a ledger, they go under [rounds.scores]."
        problem = Problem("player-missing", cause, remedy)
        raise Refusal(*(problem._replace(action=Action("points", n)).of(n) for n in missing))
    points = round_.points
    return {name: Score((Line(points[name], "points as given"),)) for name in players}
