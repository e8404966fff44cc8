"""Militaire's rules for a turn."""

from scorekeep.games.turn import Turn
from scorekeep.model.cards import Card, Cards, shown
from scorekeep.model.problems import illegal


class MilitaireTurn(Turn):
    @property
    def round_over(self) -> bool:
        # A contract laid in this turn still needs its discard, if a card is left for one.
        waiting_for_discard = self.drawn and not self.discarded and bool(self.hand)
        return self.game.contract(self.table) is not None and not waiting_for_discard

    @property
    def still_to_do(self) -> str | None:
        if not self.finished and (contract := self.game.contract(self.table)):
            return f"discard one card, and the contract ({contract}) ends the round"
        return super().still_to_do

    def take(self, card: Card | None) -> None:
        top = self.pile[-1]
        if card is None or self.could_be(card, top):
            self.pile.pop()
            self.hand.append(card if card and card.suit else top)
        elif self.game.rules["draw"] == "top":
            cause = f"Only the top discard, the {top}, may be taken."
            remedy = "The house rule draw=any allows any one card of the pile."
            raise illegal("not-top-card", cause, remedy)
        else:
            found, missing = self.pick((card,), self.pile)
            if missing:
                cause = f"The {card} is not in the pile."
                raise illegal("not-in-pile", cause, f"It holds {shown(self.pile)}.")
            self.hand += found

    def meld(self, cards: Cards) -> None:
        super().meld(cards)
        is_optional = self.game.rules["last_discard"] == "optional"
        if not self.hand and not (is_optional and self.game.contract(self.table)):
            cause = "That leaves no card to discard, and even the last turn ends with one."
            remedy = "Keep a card back, or see the house rule last_discard."
            raise illegal("no-discard", cause, remedy)

    def add(self, cards: Cards, onto: Cards) -> None:
        cause = "In Militaire nobody adds to a meld once it is laid, not even its owner."
        raise illegal("no-adding", cause, "Keep the card for a new meld, or discard it.")
