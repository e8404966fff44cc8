"""The cut for the first deal."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeep.games.deck_check import Holding, deck_faults
from scorekeep.games.game import Game
from scorekeep.model.cards import JOKER, Cards, shown
from scorekeep.model.problems import Faults, illegal, unreadable
from scorekeep.referee.seats import Table


class Cut(NamedTuple):
    dealer: str | None = None
    first: str | None = None
    again: tuple[str, ...] = ()


def settle_cut(game: Game, cuts: Mapping[str, Cards]) -> Cut:
    """Who deals, from each player's cuts in the order that they were made. The ace is lowest."""
    for name, cards in cuts.items():
        if not cards:
            remedy = f"Write it like this: {name}:9H."
            raise unreadable("no-cards", "No card was cut.", remedy).of(name)
    unused = {name: list(cards) for name, cards in cuts.items()}
    lowest = list(cuts)
    cutting = list(cuts)
    ranks: dict[str, int] = {}
    while cutting:
        # Cards go back between cuts, so only those cut together must differ.
        cut = {name: unused[name].pop(0) for name in cutting if unused[name]}
        holdings = [Holding("cut", (card,), name) for name, card in cut.items()]
        Faults(deck_faults(game.rules, holdings)).refuse()
        ranks |= {name: card.rank for name, card in cut.items()}
        cutting = [name for name in cutting if name not in cut or cut[name] == JOKER]
        if cutting and not cut:
            return Cut(again=tuple(cutting))
        if not cutting:
            lowest_rank = min(ranks[name] for name in lowest)
            lowest = [name for name in lowest if ranks[name] == lowest_rank]
            cutting = lowest if len(lowest) > 1 else []
    for name, spare in unused.items():
        if extra := shown(spare):
            cause = f"{extra} is a cut too many: only a joker or a tie for lowest cuts again."
            raise illegal("needless-cut", cause, "Leave that cut out.").of(name)
    players = tuple(cuts)
    dealer = lowest[0]
    return Cut(dealer, first=Table(seated=players, chairs=players).next_seated(dealer))
