"""Mille's rules for a turn."""

from scorekeep.cards import RANK_NAMES, Card, Cards, shown
from scorekeep.games.mille.melds import has_wild, rank_of
from scorekeep.games.mille.rulebook import WILD
from scorekeep.games.turn import Turn
from scorekeep.notation.moves import Move
from scorekeep.problems import illegal
from scorekeep.table import Melds

_PAIR = 2


class MilleTurn(Turn):
    _owed: Card | None = None  # the top of the pile, from when it is taken until it is melded
    _taken_rank: int | None = None

    @property
    def round_over(self) -> bool:
        return not self.hand

    @property
    def still_to_do(self) -> str | None:
        return f"{self._duty(self._owed)}, then discard" if self._owed else super().still_to_do

    def take(self, card: Card | None) -> None:
        top = self.pile[-1]
        if card and not self.could_be(card, top):
            cause = f"The pile is taken whole, by its top card, and that is the {top}."
            raise illegal("not-top-card", cause, "Just say take.")
        turned_up_at_the_deal = self.start.first and top.rank == WILD
        if not turned_up_at_the_deal:
            self._check_pair(top)
            self._owed, self._taken_rank = top, top.rank
        self.hand += self.pile
        self.pile.clear()

    def make(self, move: Move) -> None:
        if self._owed:
            self._check_first_meld(move, self._owed)
            # Name the top card, lest a plain card of the move be matched with another of its rank.
            self.hand.insert(0, self.hand.pop())
            self._owed = None
        super().make(move)

    def meld(self, cards: Cards) -> None:
        super().meld(cards)
        self._check_no_wild(cards, rank_of(cards))

    def add(self, cards: Cards, onto: Cards) -> None:
        rank, at = rank_of(onto), _find_set(self.table, onto)
        if at is None:
            if _find_set(self.start.opponent, onto) is not None:
                cause = f"{shown(onto)} is your opponent's set, and you add only to your own."
                raise illegal("opponents-set", cause, "Lay a set of your own, or keep the card.")
            raise illegal(
                "no-such-set",
                f"You have no set {shown(onto)} on the table.",
                "Give your sets with --table.",
            )
        if strangers := [card for card in cards if card.rank not in (rank, WILD)]:
            fitting = "2s" if rank == WILD else f"{RANK_NAMES[rank]}s and 2s"
            cause = f"{shown(strangers)} cannot join {shown(self.table[at].cards)}."
            raise illegal("wrong-rank", cause, f"Only {fitting} are added to that set.")
        self._check_no_wild(cards, rank)
        longer = self.legal_meld(self.table[at].cards + self.give_up(cards))
        self.table = (*self.table[:at], longer, *self.table[at + 1 :])

    def _check_pair(self, top: Card) -> None:
        held = sum(card.rank == top.rank for card in self.hand)
        if held < _PAIR:
            noun = RANK_NAMES[top.rank]
            others = (
                "A 2 is not taken as a wild card" if top.rank == WILD else "Wild 2s don't count"
            )
            raise illegal(
                "no-pair",
                f"The pile needs two natural {noun}s in your hand, and you hold {held or 'none'}.",
                f"{others}, nor do cards on the table or in the pile. Draw from the stock.",
            )

    def _check_first_meld(self, move: Move, top: Card) -> None:
        remedy = f"First {self._duty(top)}."
        if move.verb == "discard" or not any(self.could_be(card, top) for card in move.cards):
            raise illegal(
                "top-card-not-melded",
                f"The {top} that took the pile must be melded at once.",
                remedy,
            )
        if rank_of(move.onto or move.cards) != top.rank or has_wild(move.cards):
            raise illegal(
                "wild-with-top-card",
                "The meld that takes the pile holds natural cards only.",
                remedy,
            )
        found, _ = self.pick(move.cards, [top, *self.start.hand])
        if len(found) <= _PAIR:
            cause = (
                f"The {top} must be melded with two cards from the hand as it was before the pile."
            )
            raise illegal("no-pair", cause, remedy)

    def _check_no_wild(self, cards: Cards, rank: int) -> None:
        if rank == self._taken_rank and rank != WILD and any(card.rank == WILD for card in cards):
            cause = (
                f"The {RANK_NAMES[rank]}s took the pile, so no wild card joins them in this turn."
            )
            raise illegal("wild-with-top-card", cause, "Add the 2 on a later turn.")

    @staticmethod
    def _duty(top: Card) -> str:
        return f"meld the {top} with your two {RANK_NAMES[top.rank]}s"


def _find_set(melds: Melds, named: Cards) -> int | None:
    """Where the set that these cards name lies. Its rank is enough to tell."""
    rank = rank_of(named)
    if any(card.rank not in (rank, WILD) for card in named):
        return None
    return next((at for at, meld in enumerate(melds) if rank_of(meld.cards) == rank), None)
