"""The round being entered, and a state machine that types at random into play."""

import random
import re

import pytest

from scorekeep import GameFile
from scorekeep.cli.play.prompt import PipedPrompt, Quit
from scorekeep.entry.open_round import Ask, OpenRound, Seat
from scorekeep.notation.card_reader import CardReader


def opened(game, **entries):
    ledger = GameFile.create(None, game, ["North", "East", "South"]).ledger()
    round_ = OpenRound.next_in(ledger)
    for name, text in entries.items():
        round_ = round_.with_seat(name, Seat(tuple(CardReader(ledger.game).readings(text))))
    return round_


def test_a_clash_shows_before_everyone_has_entered():
    round_ = opened("militaire", North="KKK", South="KKK")
    assert [(each.code, each.players) for each in round_.problems()] == [
        ("deck", ("North", "South"))
    ]
    assert round_.asks() == [Ask("melds", "East")]


@pytest.mark.parametrize(("cards", "kind"), [("KKK", "stalled"), ("KKK, 999", "misdeal")])
def test_the_table_is_asked_last(cards, kind):
    round_ = opened("militaire", North=cards, East="", South="")
    assert round_.asks() == [Ask(kind)]
    settled = round_.answered(Ask(kind), True)
    assert (settled.asks(), settled.problems()) == ([], [])
    assert round_.answered(Ask(kind), False).asks()[0] == Ask("melds", "North")


SETS = {"North": "KKK", "East": "999", "South": "AAA", "West": "JJJ"}


class Typist:
    """Remembers what play acknowledged, forgets only what it announces, and checks each save."""

    def __init__(self, seed, capsys, file):
        self.dice, self.capsys, self.file = random.Random(seed), capsys, file
        self.told, self.last, self.rounds, self.lines, self.saves = {}, ("", None), 0, 0, 0

    def __call__(self, question):
        self.take_in(" ".join("".join(self.capsys.readouterr()).split()), question.label)
        self.lines += 1
        if self.lines > 120:
            raise Quit
        self.last = self.next_line(question.label)
        return self.last[0]

    def next_line(self, label):
        if "[" in label:
            return "y", None
        name, number = self.dice.choice(list(SETS)), self.dice.randrange(1, 9)
        asked = label.partition("'")[0]
        answer = f"={5 * number}" if "points" in label or number < 3 else SETS[asked]
        return self.dice.choice(
            [
                *[(answer, (asked, "entry", answer))] * 8,
                (f"adjust {name}={number}", (name, "adjustment", number)),
                (f"dealer {name}", ("", "dealer", name)),
                (f"note n{number}", ("", "note", f"n{number}")),
                *((word, None) for word in ("undo", "undo", "back", "points", "redo")),
                *((f"{word} {name}", None) for word in ("join", "leave")),
                (f"set value.K={number}", None),
                (self.dice.choice(["cancel", "swap 1 North East"]), None),
            ]
        )

    def take_in(self, said, label):
        line, fact = self.last
        if fact and not re.search("not a player|not at the table", said):
            self.told[fact[:2]] = fact[2]
        ledger = self.file.ledger()
        if "total" in said and len(ledger.rounds) > self.rounds and line != "redo":
            self.check_saved(ledger.rounds[-1])
        if len(ledger.rounds) < self.rounds:
            assert "Undone: adding round" in said
            assert not self.told
        self.rounds = len(ledger.rounds)
        announced = {
            (name, kind)
            for name, kind in self.told
            if f"{name}'s {kind} is dropped" in said
            or "round was not recorded" in said
            or (kind == "dealer" and "as dealer is dropped" in said)
            or (kind == "adjustment" and f"Taken back: adjust {name}=" in said)
            or (not name and re.search(f"Taken back: (the )?{kind}", said))
            or (kind == "entry" and "Back one question" in said and label.startswith(name))
        }
        self.told = {key: value for key, value in self.told.items() if key not in announced}

    def check_saved(self, saved):
        for (name, kind), value in self.told.items():
            if kind == "adjustment":
                assert saved.adjust[name] == value
            elif kind == "entry" and value.startswith("="):
                assert saved.points[name] == int(value[1:])
            elif kind == "entry":
                assert saved.cards[name].ascii == " ".join(value)
            else:
                assert getattr(saved, kind) == value
        self.saves += bool(self.told)
        self.told = {}


@pytest.mark.parametrize("seed", range(25))
def test_whatever_was_acknowledged_is_saved_or_its_loss_announced(
    sk, ledger, capsys, monkeypatch, seed
):
    sk("new militaire North East South --rule target=100000")
    typist = Typist(seed, capsys, GameFile(ledger))
    monkeypatch.setattr(PipedPrompt, "_read", lambda _, question: typist(question))
    sk("play")
    assert typist.saves
