"""The cut for the first deal."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeep.games.deck_check import Holding, deck_faults
from scorekeep.games.game import Game
from scorekeep.model.cards import JOKER, Card, Cards, shown
from scorekeep.model.problems import Refusal, illegal, unreadable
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
    # Cards go back between cuts, so only those cut together must differ.
    _check_deck(game, {name: cards[0] for name, cards in cuts.items()})
    for name, cards in cuts.items():
        if JOKER in cards:
            _check_deck(game, {name: JOKER})

    unused = {name: [card for card in cards if card != JOKER] for name, cards in cuts.items()}
    lowest = list(cuts)
    while len(lowest) > 1:
        if again := tuple(name for name in lowest if not unused[name]):
            return Cut(again=again)
        cut = {name: unused[name].pop(0) for name in lowest}
        _check_deck(game, cut)
        rank = min(card.rank for card in cut.values())
        lowest = [name for name in lowest if cut[name].rank == rank]
    for name, spare in unused.items():
        if spare:
            cause = (
                f"{shown(spare)} is a cut too many: only a joker or a tie for lowest cuts again."
            )
            raise illegal("needless-cut", cause, "Leave that cut out.").of(name)
    players = tuple(cuts)
    return Cut(lowest[0], Table(players, players).next_seated(lowest[0]))


def _check_deck(game: Game, cut: Mapping[str, Card]) -> None:
    if faults := deck_faults(
        game.rules, [Holding("cut", (card,), name) for name, card in cut.items()]
    ):
        raise Refusal(*faults)
