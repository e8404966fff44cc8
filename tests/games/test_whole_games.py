"""Games from shuffled decks go through the turn referee, and the round referee must accept them."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.played import Table
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.house_rules import find_game
from scorekeep.referee.ledger import Ledger, Round
from scorekeep.referee.standings import get_standings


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
                {player: CardReader(game).entry(entry.ascii) for player, entry in entries.items()},
                stalled=not out,
            )
            ledger = replace(ledger, rounds=(*ledger.rounds, round_))
            assert get_standings(ledger).rounds[-1].out == out
    assert min(tally[verb] for verb in ("draw", "take", "meld", "discard", "refused")) > 10
    assert (tally["add"] > 0) == (name == "mille")
