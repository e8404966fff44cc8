"""Rounds played from shuffled decks, and their cards as someone would type them."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

from scorekeep.games.game import Game
from scorekeep.games.turn import Position, Turn
from scorekeep.model.cards import Card, Cards
from scorekeep.model.melds import Entry, Meld, Melds
from scorekeep.model.moves import Move
from scorekeep.model.problems import Refusal


class Table:
    """Players who know no rules: they try moves, and keep those that the referee allows."""

    def __init__(
        self, game: Game, players: Sequence[str], dice: random.Random, tally: Counter[str]
    ) -> None:
        self.game, self.players, self.dice, self.tally = game, players, dice, tally
        self.stock = dice.sample(game.deck.cards, len(game.deck.cards))
        self.hands = {
            name: tuple(self.stock.pop() for _ in range(game.rulebook.hand_size))
            for name in players
        }
        self.melds: dict[str, Melds] = dict.fromkeys(players, ())
        self.pile: Cards = (self.stock.pop(),)

    def play(self) -> str | None:
        for number in range(200):
            name = self.players[number % len(self.players)]
            if not self.stock:
                break
            if self.turn(name, first=number == 0):
                return name
        return None

    def turn(self, name: str, first: bool) -> bool:
        others = tuple(
            meld for other in self.players if other != name for meld in self.melds[other]
        )
        position = Position(self.hands[name], self.pile, self.melds[name], others, first)
        moves: list[Move] = []

        def attempt(*more: Move) -> Turn | None:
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
        assert turn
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
        assert turn and turn.finished
        self.hands[name], self.melds[name], self.pile = (
            tuple(turn.hand),
            turn.table,
            tuple(turn.pile),
        )
        return turn.round_over

    def entries(self) -> dict[str, Entry]:
        return {name: Entry(self.melds[name], self.hands[name]) for name in self.players}


def played_rounds(game: Game, count: int, seed: int = 1, seats: int = 3) -> Iterator[list[Entry]]:
    """Each player's cards, from rounds in which someone went out."""
    dice, players = random.Random(seed), "NESWX"[: min(seats, game.seats[-1])]
    while count:
        table = Table(game, players, dice, Counter())
        if table.play():
            count -= 1
            yield [_as_noted(game, entry) for entry in table.entries().values()]


def keys(entry: Entry, between_melds: str = "") -> tuple[str, str]:
    """The melds and the hand in as few keys as can be: kkk777 and 45t."""

    def typed(cards: Cards) -> str:
        text = "".join(card.ascii for card in cards)
        return text.replace("JOKER", "w").replace("10", "T").lower()

    hand = typed(entry.hand)
    # As a word by itself, jk is Militaire's joker.
    return between_melds.join(typed(m.cards) for m in entry.melds), "kj" if hand == "jk" else hand


def _as_noted(game: Game, entry: Entry) -> Entry:
    """Only the cards and suits that the score needs."""

    def bare(cards: Cards) -> Cards:
        return tuple(c if c in game.rules.named_cards else Card(c.rank) for c in cards)

    def noted(meld: Meld) -> Meld:
        cards = list(bare(meld.cards))
        if meld.kind == "run":
            last = max(at for at, card in enumerate(cards) if card.rank)
            cards[last] = meld.cards[last]
        return meld._replace(cards=tuple(cards))

    hand = bare(entry.hand) if game.hand_counts(entry.melds) else ()
    return Entry(tuple(map(noted, entry.melds)), hand)
