"""Which points a player of Militaire could score in a round."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product

from scorekeep.games.game import Game
from scorekeep.games.militaire.melds import LADDERS
from scorekeep.games.militaire.rulebook import HAND_SIZE, LARGEST_SET, LONG_RUNS
from scorekeep.games.militaire.scoring import most_laid
from scorekeep.model.cards import JOKER, RANKS, Card, Cards
from scorekeep.model.melds import SMALLEST_MELD


def could_score(game: Game, points: int) -> bool:
    def bonus(kind: str, size: int) -> int:
        return game.rules.number(f"bonus.{kind}{size}")

    def with_seventh_card(size: int, score: int) -> bool:
        return score == points if size >= HAND_SIZE else score - points in unused

    unused = {game.rules.values[card] for card in game.deck.cards}
    melds = sorted({(kind, len(cards), game.rules.points(cards)) for kind, cards in _melds(game)})
    for kind, size, value in melds:
        if (
            with_seventh_card(size, value + bonus(kind, size))
            if size in LONG_RUNS
            else value == points
        ):
            return True
    for first, second in combinations_with_replacement(melds, 2):
        size, value = first[1] + second[1], first[2] + second[2]
        if first[0] == second[0] == "run":
            if size <= HAND_SIZE and value == points:
                return True
        elif size <= most_laid(game) and with_seventh_card(
            size, value + bonus(*first[:2]) + bonus(*second[:2])
        ):
            return True
    return points == 0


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
