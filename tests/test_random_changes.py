"""Every kind of change in any order, against a plain model of the game."""

import copy
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from scorekeep.referee.standings import get_standings
from scorekeep.storage.reader import load_ledger

CONTRACT = "456S, 999 / KD"  # 20 in cards after the king, 10 for the run, and the set's bonus
SEATS = st.integers(0, 20)
ENTRIES = st.lists(st.sampled_from([0, 10, 30, 200, CONTRACT]), min_size=7, max_size=7).filter(
    lambda entries: entries.count(CONTRACT) < 2
)
NAMES = st.sampled_from(["Zoë", "L'Ouest", "007", "Big North", 'a"b.c', "West"])


@dataclass
class Model:
    """Players go by their numbers, so that a new name changes nothing else."""

    names: list
    seated: list
    rounds: list = field(default_factory=list)  # each is {player: entry}
    head_starts: dict = field(default_factory=dict)  # {player: (rounds before it, points)}
    target: int = 500
    bonus: int = 30
    ended: bool = False

    def outcome(self):
        """The totals, the winner, and whether the game is over."""
        totals = [0] * len(self.names)
        for at, round_ in enumerate([*self.rounds, None]):
            for player, (before, points) in self.head_starts.items():
                totals[player] += points * (before == at)
            for player, entry in (round_ or {}).items():
                totals[player] += 30 + self.bonus if entry == CONTRACT else entry
            highest = max(totals)
            leader = self.names[totals.index(highest)] if totals.count(highest) == 1 else None
            if round_ and leader and highest >= self.target:
                return totals, leader, True
        return totals, leader if self.ended else None, self.ended


def test_random_changes_agree_with_a_plain_model(sk, monkeypatch):
    class Changes(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.path = Path(tempfile.mkdtemp(dir=".")) / "game.ledger"
            monkeypatch.setenv("SCOREKEEP_FILE", str(self.path))
            self.path.write_text('# mine\ngame = "militaire"\nplayers = ["North", "South"] # us\n')
            self.states, self.at = [Model(["North", "South"], [0, 1])], 0

        @property
        def now(self):
            return self.states[self.at]

        @property
        def over(self):
            return self.now.outcome()[2]

        @contextmanager
        def change(self, *command, status=0, keeps_dealers=True):
            """Run a command, and let the rule make the same change to a copy of the model."""
            before, dealers = self.path.read_bytes(), self.dealers()
            sk(*command, status=status)
            yield (model := copy.deepcopy(self.now))
            if self.path.read_bytes() != before:
                self.states[self.at + 1 :] = [model]
                self.at += 1
            assert status or model == self.now
            assert not keeps_dealers or self.dealers()[: len(dealers)] == dealers

        def standings(self):
            return get_standings(load_ledger(self.path))

        def dealers(self):
            return [round_.dealer for round_ in self.standings().all_rounds]

        def arguments(self, round_):
            return [
                self.now.names[player] + (": " if entry == CONTRACT else "=") + str(entry)
                for player, entry in round_.items()
            ]

        @rule(entries=ENTRIES)
        def add(self, entries):
            round_ = dict(zip(self.now.seated, entries, strict=False))
            with self.change("round", *self.arguments(round_), status=int(self.over)) as model:
                model.rounds.append(round_)

        @precondition(lambda self: self.now.rounds)
        @rule(entries=ENTRIES, pick=SEATS)
        def edit(self, entries, pick):
            at = pick % len(self.now.rounds)
            round_ = dict(zip(self.now.rounds[at], entries, strict=False))
            with self.change("edit", at + 1, *self.arguments(round_)) as model:
                model.rounds[at] = round_

        @precondition(lambda self: self.now.rounds)
        @rule(pick=SEATS)
        def remove(self, pick):
            at, dealers = pick % len(self.now.rounds), self.dealers()
            with self.change("remove", at + 1, keeps_dealers=False) as model:
                del model.rounds[at], dealers[at]
                for player, (before, points) in model.head_starts.items():
                    model.head_starts[player] = before - (before > at), points
            assert self.dealers() == dealers

        @precondition(lambda self: self.now.rounds)
        @rule()
        def swap(self):
            one, *_, other = self.now.rounds[-1]
            with self.change("swap last", self.now.names[one], self.now.names[other]) as model:
                last = model.rounds[-1]
                last[one], last[other] = last[other], last[one]

        @rule(name=NAMES, pick=SEATS)
        def rename(self, name, pick):
            if name not in self.now.names:
                player = pick % len(self.now.names)
                with self.change(
                    "rename", self.now.names[player], name, keeps_dealers=False
                ) as model:
                    model.names[player] = name

        @precondition(lambda self: len(self.now.seated) < 7)
        @rule(name=NAMES, pick=SEATS, points=st.sampled_from([0, 40]))
        def join(self, name, pick, points):
            is_new = name not in self.now.names
            player = len(self.now.names) if is_new else self.now.names.index(name)
            at = pick % len(self.now.seated)
            options = ["--after", self.now.names[self.now.seated[at]], "--points", points * is_new]
            status = 1 if self.over else 2 * (player in self.now.seated)
            with self.change("join", name, *options, status=status) as model:
                model.seated.insert(at + 1, player)
                if is_new:
                    model.names.append(name)
                    model.head_starts[player] = len(model.rounds), points

        @rule(pick=SEATS)
        def leave(self, pick):
            player = self.now.seated[pick % len(self.now.seated)]
            status = 1 if self.over else 2 * (len(self.now.seated) == 2)
            with self.change("leave", self.now.names[player], status=status) as model:
                model.seated.remove(player)

        @rule()
        def seats(self):
            names = [self.now.names[player] for player in reversed(self.now.seated)]
            with self.change("seats", *names, status=int(self.over)) as model:
                model.seated.reverse()

        @rule(goal=st.sampled_from([200, 500, 900]), bonus=st.sampled_from([30, 35]))
        def set_rules(self, goal, bonus):
            with self.change(f"set target={goal} bonus.set3={bonus}") as model:
                model.target, model.bonus = goal, bonus

        @precondition(lambda self: len(self.now.rounds) > 2)
        @rule()
        def end(self):
            with self.change("end", status=int(self.over)) as model:
                model.ended = True

        @rule(step=st.sampled_from([-1, -1, 1]))
        def undo_or_redo(self, step):
            possible = 0 <= self.at + step < len(self.states)
            sk("undo" if step < 0 else "redo", status=int(not possible))
            self.at += step * possible

        @rule()
        def delete_and_bring_back(self):
            sk("delete", self.path)
            assert not self.path.exists()
            sk("undo")

        @invariant()
        def the_file_agrees(self):
            standings, (totals, winner, over) = self.standings(), self.now.outcome()
            assert standings.totals == dict(zip(self.now.names, totals, strict=True))
            assert (standings.winner, standings.over, standings.warnings) == (winner, over, ())
            assert standings.ledger.seated == tuple(self.now.names[at] for at in self.now.seated)
            assert len(standings.all_rounds) == len(self.now.rounds)
            text = self.path.read_text("utf-8")
            assert text.startswith("# mine\n")
            assert "] # us\n" in text

    run_state_machine_as_test(Changes, settings=settings(max_examples=30, stateful_step_count=30))
