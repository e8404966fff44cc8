"""Mille's figures."""

from scorekeep.games.rules import Money, Number, Rulebook, common_options
from scorekeep.model import limits
from scorekeep.model.cards import ACE, JACK, QUEEN, RANKS, TWO, Card, Deck

DECK = Deck(packs=2, jokers=0)
HAND_SIZE = 15
WILD = TWO
NATURAL, CHAPEAU = "natural", "chapeau"

RULEBOOK = Rulebook(
    deck=DECK,
    wild=Card(WILD),
    seats=range(2, 3),
    hand_size=HAND_SIZE,
    options={
        **common_options(target=1200),
        "naturals": Number(1, "natural cards that a set needs", 1, 3),
        "stakes": Money("what the loser pays on"),
        "stake_points": Number(100, "points of difference to one small stake", 1, limits.SCORE),
    },
    values={Card(rank): 5 if rank < 10 else 10 for rank in RANKS}
    | {Card(ACE): 15, Card(TWO): 20, Card(JACK, "D"): 50, Card(QUEEN, "S"): 100},
)
