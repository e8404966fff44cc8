"""Mille's figures."""

import re

from scorekeep.games.house_rules import Option, Rulebook, common_options, number
from scorekeep.model import limits
from scorekeep.model.cards import ACE, JACK, QUEEN, RANKS, TWO, Card, Deck
from scorekeep.notation.values import DASHES

DECK = Deck(packs=2, jokers=0)
HAND_SIZE = 15
WILD = TWO
NATURAL, CHAPEAU = "natural", "chapeau"
NO_STAKES = "none"


def _read_stakes(value: object) -> str | None:
    text = "".join(value.lower().split()) if isinstance(value, str) else ""
    if text == NO_STAKES:
        return text
    amount = r"([0-9]{1,6}(?:\.[0-9]{1,4})?|\.[0-9]{1,4})"
    found = re.fullmatch(f"{amount}[{DASHES}]{amount}", text)
    return f"{found[1]}-{found[2]}" if found and float(found[1]) <= float(found[2]) else None


RULEBOOK = Rulebook(
    options={
        **common_options(target=1200),
        "naturals": number(1, "natural cards that a set needs", 1, 3),
        "stakes": Option(
            NO_STAKES,
            "what the loser pays on",
            "the small stake then the large, as in 1-3 or 0.25-0.75, or none",
            _read_stakes,
        ),
        "stake_points": number(100, "points of difference to one small stake", 1, limits.SCORE),
    },
    values={Card(rank): 5 if rank < 10 else 10 for rank in RANKS}
    | {Card(ACE): 15, Card(TWO): 20, Card(JACK, "D"): 50, Card(QUEEN, "S"): 100},
)
