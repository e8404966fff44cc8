"""Militaire: seven cards each, sets and runs, and three contracts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scorekeep.games.base import Game
from scorekeep.games.militaire import scoring
from scorekeep.games.militaire.best import best, regroup
from scorekeep.games.militaire.melds import judge
from scorekeep.games.militaire.rulebook import DECK, DRAWS, HAND_SIZE, RULEBOOK
from scorekeep.model.cards import JOKER, Cards
from scorekeep.model.melds import Entry, Meld, Melds, cards_in
from scorekeep.model.problems import Problem
from scorekeep.model.scores import Layout, Score

if TYPE_CHECKING:
    from scorekeep.games.guide import Guide
    from scorekeep.games.turn import Position, Turn


class Militaire(Game):
    name = "militaire"
    title = "Militaire"
    deck = DECK
    hand_size = HAND_SIZE
    seats = range(2, 8)
    rulebook = RULEBOOK
    goal = "laying a contract: two sets, a run and a set, or one run of 6 or 7"
    example = "456S, 999"
    joker_words = ("JK",)
    has_contracts = True
    every_hand_counts = False

    def judge(self, cards: Cards) -> Meld:
        return judge(cards, self.rules)

    def contract(self, melds: Melds) -> str | None:
        return scoring.contract(melds, self.rules)

    def is_out(self, entry: Entry) -> bool:
        return self.contract(entry.melds) is not None

    def laying_fault(self, melds: Melds) -> Problem | None:
        return scoring.laying_fault(melds, self.rules)

    def too_many_cards(self, entry: Entry) -> Problem | None:
        return scoring.too_many_cards(entry)

    def too_few_cards(self, entry: Entry) -> Problem | None:
        return scoring.too_few_cards(entry, self.rules)

    def needs_hand(self, melds: Melds) -> bool:
        return self.contract(melds) is not None and len(cards_in(melds)) < HAND_SIZE

    def score(self, entry: Entry) -> Score:
        return scoring.score(entry, self.rules)

    def best(self, cards: Cards) -> Layout:
        return best(cards, self.rules)

    def free_draw(self) -> str | None:
        allowed = DRAWS[str(self.rules["draw"])]
        return f"A player may always take {allowed}, and no more, without melding it."

    def caveat_on_best(self, layout: Layout) -> str | None:
        plain = any(not card.suit and card != JOKER for card in layout.entry.hand)
        return "Cards without a suit were tried in sets only." if plain else None

    def regroup(self, cards: Cards) -> Layout | None:
        return regroup(cards, self.rules)

    def start_turn(self, position: Position) -> Turn:
        from scorekeep.games.militaire.turns import MilitaireTurn

        return MilitaireTurn(self, position)

    def guide(self) -> Guide:
        from scorekeep.games.militaire.guide import guide

        return guide(self)
