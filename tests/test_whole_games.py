"""Games from shuffled decks go through the turn referee, and the round referee must accept them."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from scorekeep import Refusal
from scorekeep.games.turn import Position
from scorekeep.model.melds import Entry
from scorekeep.model.moves import Move
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.melds import read_entry
from scorekeep.referee.ledger import Ledger, Round
from scorekeep.referee.standings import get_standings


class Table:
    """Players who know no rules: they try moves, and keep those that the referee allows."""

    def __init__(self, game, players, dice, tally):
        self.game, self.players, self.dice, self.tally = game, players, dice, tally
        self.stock = dice.sample(game.deck.cards, len(game.deck.cards))
        self.hands = {
            name: tuple(self.stock.pop() for _ in range(game.rulebook.hand_size))
            for name in players
        }
        self.melds = dict.fromkeys(players, ())
        self.pile = (self.stock.pop(),)

    def play(self):
        for number in range(200):
            name = self.players[number % len(self.players)]
            if not self.stock:
                break
            if self.turn(name, first=number == 0):
                return name
        return None

    def turn(self, name, first):
        others = tuple(
            meld for other in self.players if other != name for meld in self.melds[other]
        )
        position = Position(self.hands[name], self.pile, self.melds[name], others, first)
        moves = []

        def attempt(*more):
            turn = self.game.start_turn(position)
            try:
                turn.play([*moves, *more])
            except Refusal:
                self.tally["refused"] += 1
                return None
            moves.extend(more)
            self.tally.update(move.verb for move in more)
            return turn

        top = self.pile[-1]
        alike = tuple(card for card in position.hand if card.rank == top.rank)
        turn = attempt(Move("take"), Move("meld", (top, *alike)))
        turn = turn or attempt(Move("draw", (self.stock.pop(),)))
        for meld in self.game.best(tuple(turn.hand)).entry.melds:
            turn = attempt(Move("meld", meld.cards)) or turn
        for card in list(turn.hand):
            for meld in turn.table:
                if card.rank in (2, meld.cards[0].rank):
                    turn = attempt(Move("add", (card,), meld.cards)) or turn
        if not turn.finished:
            ranks = Counter(card.rank for card in turn.hand)
            loneliest = min(turn.hand, key=lambda card: ranks[card.rank] + self.dice.random())
            turn = attempt(Move("discard", (loneliest,)))
        assert turn.finished
        self.hands[name], self.melds[name], self.pile = (
            tuple(turn.hand),
            turn.table,
            tuple(turn.pile),
        )
        return turn.round_over

    def entries(self):
        return {name: Entry(self.melds[name], self.hands[name]) for name in self.players}


@pytest.mark.parametrize(
    ("name", "seats", "rules"),
    [
        ("mille", 2, {}),
        ("mille", 2, {"naturals": 2}),
        ("militaire", 3, {}),
        ("militaire", 5, {"last_discard": "optional", "ace": "both", "target": 300}),
    ],
)
def test_every_round_that_can_be_played_is_accepted(name, seats, rules):
    game, players, tally = find_game(name, rules.items()), tuple("ABCDEFG"[:seats]), Counter()
    for seed in range(3):
        dice, ledger = random.Random(seed), Ledger(game, players, players[0])
        while not get_standings(ledger).winner:
            table = Table(game, tuple(dice.sample(players, seats)), dice, tally)
            out = table.play()
            entries = table.entries()
            everything = [
                *table.stock,
                *table.pile,
                *(c for entry in entries.values() for c in entry.cards),
            ]
            assert sorted(everything) == sorted(game.deck.cards)
            round_ = Round(
                {player: read_entry(entry.ascii, game) for player, entry in entries.items()},
                stalled=not out,
            )
            ledger = replace(ledger, rounds=(*ledger.rounds, round_))
            assert get_standings(ledger).rounds[-1].out == out
    assert min(tally[verb] for verb in ("draw", "take", "meld", "discard", "refused")) > 10
    assert (tally["add"] > 0) == (name == "mille")
