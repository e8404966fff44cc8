"""Mille's rules for a turn."""

from scorekeep.games.mille.melds import has_wild, rank_of
from scorekeep.games.mille.rulebook import WILD
from scorekeep.games.turn import Turn
from scorekeep.model.cards import RANK_NAMES, Card, Cards, shown
from scorekeep.model.melds import Meld
from scorekeep.model.moves import Move
from scorekeep.model.problems import Action, illegal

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
            self._owed = top
            self._taken_rank = top.rank
        self.hand += self.pile
        self.pile.clear()

    def make(self, move: Move) -> None:
        if self._owed:
            move = move._replace(cards=self._first_meld(move, self._owed))
            self._owed = None
        super().make(move)

    def meld(self, cards: Cards) -> None:
        super().meld(cards)
        self._check_no_wild(cards, rank_of(cards))

    def add(self, cards: Cards, onto: Cards) -> None:
        rank = rank_of(onto)
        at = self._set_meant(onto)
        if strangers := [card for card in cards if card.rank not in (rank, WILD)]:
            fitting = "2s" if rank == WILD else f"{RANK_NAMES[rank]}s and 2s"
            cause = f"{shown(strangers)} cannot join {shown(self.table[at].cards)}."
            raise illegal("wrong-rank", cause, f"Only {fitting} are added to that set.")
        self._check_no_wild(cards, rank)
        longer = self.legal_meld(self.table[at].cards + self.give_up(cards))
        self.table = (*self.table[:at], longer, *self.table[at + 1 :])

    def _check_pair(self, top: Card) -> None:
        held = [card.rank for card in self.hand].count(top.rank)
        if held < _PAIR:
            noun = RANK_NAMES[top.rank]
            is_wild = top.rank == WILD
            others = "A 2 is not taken as a wild card" if is_wild else "Wild 2s don't count"
            count = str(held) if held else "none"
            cause = f"The pile needs two natural {noun}s in your hand, and you hold {count}."
            remedy = f"{others}, nor do cards on the table or in the pile. Draw from the stock."
            raise illegal("no-pair", cause, remedy)

    def _first_meld(self, move: Move, top: Card) -> Cards:
        """Exactly which cards the move lays: the top card, then the hand's, then the pile's."""
        remedy = f"First {self._duty(top)}."
        tops = [at for at, card in enumerate(move.cards) if self.could_be(card, top)]
        if move.verb == "discard" or not tops:
            cause = f"The {top} that took the pile must be melded at once."
            raise illegal("top-card-not-melded", cause, remedy)
        the_set = move.onto if move.onto else move.cards
        if rank_of(the_set) != top.rank or has_wild(move.cards):
            cause = "The meld that takes the pile holds natural cards only."
            raise illegal("wild-with-top-card", cause, remedy)
        for at in sorted(tops, key=lambda at: move.cards[at] != top):
            others = move.cards[:at] + move.cards[at + 1 :]
            from_hand, from_pile = self.pick(others, list(self.start.hand))
            if len(from_hand) >= _PAIR:
                return (top if top.suit else move.cards[at], *from_hand, *from_pile)
        cause = f"The {top} must be melded with two cards that were in the hand before the pile."
        raise illegal("no-pair", cause, remedy)

    def _set_meant(self, named: Cards) -> int:
        """Where the player's set lies. Its rank will do, unless the opponent's fits better."""
        ranks = {card.rank for card in named if card.rank != WILD}
        if not ranks:
            ranks = {WILD}

        def exactly(meld: Meld) -> bool:
            _, missing = self.pick(named, list(meld.cards))
            return len(meld.cards) == len(named) and not missing

        def by_rank(meld: Meld) -> bool:
            return ranks == {rank_of(meld.cards)}

        for fits in (exactly, by_rank):
            for at, meld in enumerate(self.table):
                if fits(meld):
                    return at
            if any(map(fits, self.start.opponent)):
                cause = f"{shown(named)} is your opponent's set, and you add only to your own."
                raise illegal("opponents-set", cause, "Lay a set of your own, or keep the card.")
        cause = f"You have no set {shown(named)} on the table."
        action = Action("option", "table", "MELDS", "If you have laid it")
        raise illegal("no-such-set", cause, action=action)

    def _check_no_wild(self, cards: Cards, rank: int) -> None:
        if rank == self._taken_rank and rank != WILD and any(card.rank == WILD for card in cards):
            noun = RANK_NAMES[rank]
            cause = f"The {noun}s took the pile, so no wild card joins them in this turn."
            raise illegal("wild-with-top-card", cause, "Add the 2 on a later turn.")

    @staticmethod
    def _duty(top: Card) -> str:
        return f"meld the {top} with your two {RANK_NAMES[top.rank]}s"
