"""Militaire's figures."""

from scorekeep.games.rules import Choice, Number, Rulebook, common_options
from scorekeep.model import limits
from scorekeep.model.cards import ACE, JOKER, RANKS, Card, Deck

HAND_SIZE = 7
LARGEST_SET = 4
LONG_RUNS = (6, 7)
DRAWS = {"top": "the top discard", "any": "any one card of the discard pile"}
BONUSES = {
    ("set", 3): 30,
    ("set", 4): 40,
    ("run", 3): 10,
    ("run", 4): 20,
    ("run", 5): 0,
    ("run", 6): 50,
    ("run", 7): 100,
}

RULEBOOK = Rulebook(
    deck=Deck(packs=1, jokers=1),
    wild=JOKER,
    seats=range(2, 8),
    hand_size=HAND_SIZE,
    options={
        **common_options(target=500),
        **{
            f"bonus.{kind}{size}": Number(
                points, f"the bonus for a {kind} of {size}", 0, limits.BONUS
            )
            for (kind, size), points in BONUSES.items()
        },
        "draw": Choice("top", "which one card may be taken from the discard pile", ("any",)),
        "last_discard": Choice(
            "required", "whether the turn that makes a contract needs a discard", ("optional",)
        ),
        "ace": Choice("low", "the end of a run at which an ace may stand", ("high", "both")),
        "packs": Number(1, "packs in the deck, which has one joker either way", 1, 2),
    },
    values={Card(rank): 5 if rank < 10 else 10 for rank in RANKS} | {Card(ACE): 1, JOKER: 0},
)
