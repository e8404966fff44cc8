"""A step of history is stored as data, and its words are made from that."""

import json

import pytest

from scorekeep import GameFile
from scorekeep.referee.steps import Kind, Step


@pytest.mark.parametrize(
    ("command", "stored", "label"),
    [
        ("round North=5 East=0 South=0", ["adding", 2, []], "adding round 2"),
        ("end", ["ending", 0, []], "ending the game"),
        ("join West", ["joining", 0, ["West"]], "seating West"),
        ("leave East", ["leaving", 0, ["East"]], "letting East leave"),
        ("edit 1 North=5", ["editing", 1, []], "editing round 1"),
        (
            "swap 1 North South",
            ["swapping", 1, ["North", "South"]],
            "swapping North and South in round 1",
        ),
        ("remove 1", ["removing", 1, []], "removing round 1"),
        (
            "rename North 'Next to South'",
            ["renaming", 0, ["North", "Next to South"]],
            "renaming North to Next to South",
        ),
        ("seats South East North", ["reseating", 0, []], "changing seats"),
        ("set target=900", ["setting_rules", 0, []], "changing the house rules"),
    ],
)
def test_what_a_history_holds_of_each_change(sk, militaire, home, command, stored, label):
    sk("round North=15 East=0 South=30")
    sk(command)
    (history,) = (home / ".scorekeep" / "undo").iterdir()
    assert json.loads(history.read_bytes())["done"][-1][0] == stored
    kind, round_, names = stored
    undone = GameFile(militaire).undo()
    assert (undone.step, undone.label) == (Step(Kind(kind), round_, tuple(names)), label)
