"""Rounds to totals, the next dealer and the winner."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, dropwhile
from typing import NamedTuple

from scorekeep.model import limits
from scorekeep.model.problems import Action, Problem, Refusal
from scorekeep.model.scores import Settlement
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.rounds import ScoredRound, referee_round


class Standings(NamedTuple):
    ledger: Ledger
    rounds: tuple[ScoredRound, ...]
    not_counted: tuple[ScoredRound, ...]  # recorded after the game was won
    totals: Mapping[str, int]
    winner: str | None = None
    next_dealer: str | None = None
    ended: bool = False  # early, by agreement
    skunked: str | None = None
    settlement: Settlement | None = None

    @property
    def target(self) -> int:
        return self.ledger.game.rules.target

    @property
    def over(self) -> bool:
        return self.next_dealer is None

    @property
    def all_rounds(self) -> tuple[ScoredRound, ...]:
        return self.rounds + self.not_counted

    @property
    def unchecked_rounds(self) -> int:
        return len([round_ for round_ in self.rounds if not round_.checked])

    @property
    def places(self) -> dict[str, int]:
        highest_first = sorted(self.totals.values(), reverse=True)
        return {name: highest_first.index(total) + 1 for name, total in self.totals.items()}

    @property
    def on_show(self) -> list[str]:
        """Those at the table, and the winner even if they have left it."""
        seated = self.ledger.seated
        return [name for name in self.ledger.players if name in seated or name == self.winner]

    @property
    def head_starts(self) -> dict[str, int]:
        """Those that count: none is given after the game is won."""
        was_won_in_play = self.over and not self.ended
        last = len(self.rounds) if was_won_in_play else len(self.rounds) + 1
        head_starts: dict[str, int] = {}
        for seating in self.ledger.seatings:
            if seating.from_round <= last:
                head_starts.update(seating.head_start)
        return head_starts

    @property
    def is_tied_at_the_end(self) -> bool:
        reached = bool(self.rounds) and max(self.totals.values()) >= self.target
        return reached and not self.over and not _leader(self.totals)

    @property
    def repeats_last_round(self) -> bool:
        def facts(round_: ScoredRound) -> object:
            return round_.scores, {name: sorted(each.cards) for name, each in round_.cards.items()}

        return len(self.rounds) > 1 and facts(self.rounds[-1]) == facts(self.rounds[-2])

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return (*self.ledger.warnings, *self.disagreements())

    def running_totals(self, player: str) -> dict[int, int]:
        """The player's total after each round, by its number, from just before their first."""
        played = list(dropwhile(lambda round_: player in round_.away, self.rounds))
        scores = (round_.scores[player] for round_ in played)
        totals = accumulate(scores, initial=self.head_starts.get(player, 0))
        return dict(enumerate(totals, start=len(self.rounds) - len(played)))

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
    for round_, deal in zip(ledger.rounds, ledger.deals, strict=False):
        try:
            rounds.append(referee_round(ledger, round_, deal))
        except Refusal as refusal:
            problems += refusal.at(file=ledger.source, round=deal.number).problems
            if len(problems) >= limits.PROBLEMS:
                break
    if problems:
        # A wrong encoding may be the real cause.
        raise Refusal(*problems, *(note for note in ledger.warnings if note.code == "not-utf-8"))
    return add_up(ledger, rounds)


def add_up(ledger: Ledger, rounds: Sequence[ScoredRound]) -> Standings:
    totals = dict.fromkeys(ledger.players, 0)
    seatings = deque(ledger.seatings)

    def give_head_starts(number: int) -> None:
        while seatings and seatings[0].from_round <= number:
            for name, points in seatings.popleft().head_start.items():
                totals[name] += points

    for count, round_ in enumerate(rounds, start=1):
        give_head_starts(count)
        for name, points in round_.scores.items():
            totals[name] += points
        if max(totals.values()) >= ledger.game.rules.target and _leader(totals):
            counted, not_counted = tuple(rounds[:count]), tuple(rounds[count:])
            return _settled(Standings(ledger, counted, not_counted, totals))
    give_head_starts(len(rounds) + 1)
    standings = Standings(ledger, tuple(rounds), (), totals, ended=ledger.ended)
    if ledger.ended:
        return _settled(standings)
    return standings._replace(next_dealer=ledger.deals[-1].dealer)


def _settled(standings: Standings) -> Standings:
    totals = standings.totals
    winner = _leader(totals)
    if not winner:
        return standings
    marks: dict[str, list[str]] = {name: [] for name in totals}
    for round_ in standings.rounds:
        for name in totals:
            marks[name] += round_.working[name].marks
    skunked, settlement = standings.ledger.game.ending(winner, totals, marks, early=standings.ended)
    return standings._replace(winner=winner, skunked=skunked, settlement=settlement)


def _leader(totals: Mapping[str, int]) -> str | None:
    highest = max(totals.values())
    leaders = [name for name, total in totals.items() if total == highest]
    return leaders[0] if len(leaders) == 1 else None
