"""A move in a turn."""

from typing import NamedTuple

from scorekeep.model.cards import Cards, shown


class Move(NamedTuple):
    verb: str
    cards: Cards = ()
    onto: Cards = ()

    def __str__(self) -> str:
        onto = f" to {shown(self.onto)}" if self.onto else ""
        return f"{self.verb} {shown(self.cards)}{onto}".rstrip()
