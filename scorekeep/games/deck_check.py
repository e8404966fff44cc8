"""Could one deck have supplied all these cards?"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from scorekeep.games.rules import Rules
from scorekeep.model.cards import JOKER, RANK_NAMES, Card, Cards
from scorekeep.model.english import counted, listed
from scorekeep.model.problems import Problem


class Holding(NamedTuple):
    place: str  # "melds", "hand", "pile"
    cards: Cards
    player: str = ""

    def __str__(self) -> str:
        return f"{self.player}'s {self.place}" if self.player else f"the {self.place}"


def deck_faults(rules: Rules, holdings: Sequence[Holding]) -> list[Problem]:
    cards: Cards = ()
    for holding in holdings:
        cards += holding.cards
    if rules.deck.plainly_holds(cards):
        return []
    if len(cards) > len(rules.deck.cards):
        cause = f"That is {len(cards)} cards, and the deck has {len(rules.deck.cards)}."
        fault = Problem("deck", cause, "Look for cards that were typed twice.")
        return [fault.of(*dict.fromkeys(holding.player for holding in holdings))]
    by_rank: dict[int, list[Card]] = {}
    for card in cards:
        by_rank.setdefault(card.rank, []).append(card)
    faults = []
    for rank, alike in by_rank.items():
        copies_of_a_card = rules.deck.jokers if rank == JOKER.rank else rules.deck.packs
        if len(alike) > copies_of_a_card:
            faults += _rank_faults(rules, rank, alike, holdings)
    return faults


def could_be_dealt(rules: Rules, cards: Cards) -> bool:
    """Whether one player could hold all these cards."""
    return not deck_faults(rules, [Holding("hand", rules.with_suits_inferred(cards))])


def _rank_faults(
    rules: Rules, rank: int, cards: list[Card], holdings: Sequence[Holding]
) -> list[Problem]:
    deck = rules.deck
    noun = RANK_NAMES[rank]
    if rank == JOKER.rank:
        return [_excess(holdings, JOKER.__eq__, counted(len(cards), noun), deck.jokers)]
    suits = [card.suit for card in cards if card.suit]
    if len(suits) - len(set(suits)) >= deck.packs:
        repeats = [
            _excess(holdings, card.__eq__, f"{copies} × {card}", deck.packs)
            for card, copies in Counter(cards).items()
            if card.suit and copies > deck.packs
        ]
        if repeats:
            return repeats
    if len(cards) > deck.of_a_rank:
        what = f"{len(cards)} {noun}s" if noun.isalpha() else f"{len(cards)} cards of rank {noun}"
        return [_excess(holdings, lambda card: card.rank == rank, what, deck.of_a_rank)]
    named = [card for card in rules.named_cards if card.rank == rank]
    if not named:
        return []
    room = deck.of_a_rank - deck.packs * len(named)
    others = len([card for card in cards if card not in named])
    if others > room:
        what = f"{counted(others, noun)} other than {listed(map(str, named))}"
        fault = _excess(holdings, lambda card: card.rank == rank and card not in named, what, room)
        remedy = f"Give the suit of each {listed(map(str, named))}, as in {named[0].ascii}."
        return [fault._replace(remedy=remedy)]
    return []


def _excess(
    holdings: Sequence[Holding], counts: Callable[[Card], bool], what: str, most: int
) -> Problem:
    owners, places = [], []
    for holding in holdings:
        if matching := [card for card in holding.cards if counts(card)]:
            owners.append(holding.player)
            places.append(f"{len(matching)} in {holding}")
    where = f" ({listed(places)})" if len(places) > 1 else ""
    in_the_deck = str(most) if most else "none"
    cause = f"That makes {what}{where}, and the deck has {in_the_deck}."
    fault = Problem("deck", cause, "Look at those cards again: one is mistyped.")
    return fault.of(*dict.fromkeys(owners))
