"""Mille: two players, two decks, sets only, and wild 2s."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from scorekeep.games.base import Ending, Game
from scorekeep.games.mille import scoring, stakes
from scorekeep.games.mille.best import best
from scorekeep.games.mille.melds import judge
from scorekeep.games.mille.rulebook import DECK, HAND_SIZE, RULEBOOK
from scorekeep.model.cards import Cards
from scorekeep.model.melds import Entry, Meld, Melds
from scorekeep.model.problems import Problem
from scorekeep.model.scores import Layout, Score

if TYPE_CHECKING:
    from scorekeep.games.guide import Guide
    from scorekeep.games.turn import Position, Turn


class Mille(Game):
    name = "mille"
    title = "Mille"
    deck = DECK
    hand_size = HAND_SIZE
    seats = range(2, 3)
    rulebook = RULEBOOK
    goal = "emptying their hand"
    example = "KKKK, 772, QS Q Q"

    def judge(self, cards: Cards) -> Meld:
        return judge(cards, self.rules)

    def is_out(self, entry: Entry) -> bool:
        return scoring.is_out(entry)

    def too_few_cards(self, entry: Entry) -> Problem | None:
        return scoring.too_few_cards(entry)

    def worths(self, melds: Melds) -> list[int]:
        return scoring.worths(melds, self.rules)

    def score(self, entry: Entry) -> Score:
        return scoring.score(entry, self.rules)

    def caught(self, score: Score) -> Score:
        return scoring.with_chapeau(score)

    def best(self, cards: Cards) -> Layout:
        return best(cards, self.rules)

    def caveat_on_best(self, layout: Layout) -> str | None:
        return (
            "Nothing was discarded. If the discard is still to come, ask again without that card."
        )

    def ending(
        self, winner: str, totals: Mapping[str, int], marks: Mapping[str, Sequence[str]]
    ) -> Ending:
        return stakes.ending(winner, totals, marks, self.rules)

    def start_turn(self, position: Position) -> Turn:
        from scorekeep.games.mille.turns import MilleTurn

        return MilleTurn(self, position)

    def guide(self) -> Guide:
        from scorekeep.games.mille.guide import guide

        return guide(self)
