"""Which points a player of Militaire could score in a round."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.games.militaire.melds import LADDERS
from scorekeep.games.militaire.rulebook import HAND_SIZE, LARGEST_SET, LONG_RUNS
from scorekeep.games.militaire.scoring import most_laid
from scorekeep.model.cards import JOKER, RANKS, Card, Cards
from scorekeep.model.melds import SMALLEST_MELD


class _Laid(NamedTuple):
    kind: str
    size: int
    value: int


def could_score(game: Game, points: int) -> bool:
    return points in _possible_scores(game)


@lru_cache(maxsize=8)
def _possible_scores(game: Game) -> set[int]:
    def going_out(*laid: _Laid) -> set[int]:
        """With the bonuses, and less any seventh card."""
        score = sum(value + game.rules.number(f"bonus.{kind}{size}") for kind, size, value in laid)
        all_laid = sum(meld.size for meld in laid) >= HAND_SIZE
        return {score} if all_laid else {score - value for value in seventh_cards}

    seventh_cards = {game.rules.values[card] for card in game.deck.cards}
    melds = {_Laid(kind, len(cards), game.rules.points(cards)) for kind, cards in _melds(game)}
    scores = {0}
    for meld in melds:
        scores |= going_out(meld) if meld.size in LONG_RUNS else {meld.value}
    for one, other in combinations_with_replacement(melds, 2):
        size = one.size + other.size
        if "set" in (one.kind, other.kind) and size <= most_laid(game):
            scores |= going_out(one, other)
        elif size <= HAND_SIZE:  # two runs are no contract
            scores.add(one.value + other.value)
    return scores


def _melds(game: Game) -> Iterator[tuple[str, Cards]]:
    for rank in RANKS:
        alike = [card for card in game.deck.cards if card.rank in (rank, JOKER.rank)]
        for size in range(SMALLEST_MELD, LARGEST_SET + 1):
            yield from (("set", cards) for cards in combinations(alike, size))
    suits = {"", *(card.suit for card in game.rules.named_cards)}
    for ladder, suit in product(LADDERS[str(game.rules["ace"])], suits):
        for size in range(SMALLEST_MELD, HAND_SIZE + 1):
            for start in range(len(ladder) - size + 1):
                run = tuple(Card(rank, suit) for rank in ladder[start : start + size])
                yield "run", run
                yield from (("run", (*run[:at], JOKER, *run[at + 1 :])) for at in range(size))
