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
    return [
        fault
        for rank, alike in by_rank.items()
        if len(alike) > (rules.deck.packs if rank else rules.deck.jokers)
        for fault in _rank_faults(rules, rank, alike, holdings)
    ]


def could_be_dealt(rules: Rules, cards: Cards) -> bool:
    """Whether one player could hold all these cards."""
    return not deck_faults(rules, [Holding("hand", rules.with_suits_inferred(cards))])


def _rank_faults(
    rules: Rules, rank: int, cards: list[Card], holdings: Sequence[Holding]
) -> list[Problem]:
    deck, noun = rules.deck, RANK_NAMES[rank]
    if rank == JOKER.rank:
        return [_excess(holdings, JOKER.__eq__, counted(len(cards), noun), deck.jokers)]
    suits = [card.suit for card in cards if card.suit]
    if len(suits) - len(set(suits)) >= deck.packs:
        repeats = [(card, n) for card, n in Counter(cards).items() if card.suit and n > deck.packs]
        if repeats:
            return [_excess(holdings, c.__eq__, f"{n} × {c}", deck.packs) for c, n in repeats]
    if len(cards) > deck.of_a_rank:
        what = f"{len(cards)} {noun}s" if noun.isalpha() else f"{len(cards)} cards of rank {noun}"
        return [_excess(holdings, lambda card: card.rank == rank, what, deck.of_a_rank)]
    named = [card for card in rules.named_cards if card.rank == rank]
    room = deck.of_a_rank - deck.packs * len(named)
    if named and (others := sum(card not in named for card in cards)) > room:
        what = f"{counted(others, noun)} other than {listed(map(str, named))}"
        fault = _excess(holdings, lambda card: card.rank == rank and card not in named, what, room)
        remedy = f"Give the suit of each {listed(map(str, named))}, as in {named[0].ascii}."
        return [fault._replace(remedy=remedy)]
    return []


def _excess(
    holdings: Sequence[Holding], counts: Callable[[Card], bool], what: str, most: int
) -> Problem:
    found = [(holding, n) for holding in holdings if (n := sum(map(counts, holding.cards)))]
    owners = dict.fromkeys(holding.player for holding, _ in found)
    places = listed(f"{n} in {holding}" for holding, n in found)
    where = f" ({places})" if len(found) > 1 else ""
    cause = f"That makes {what}{where}, and the deck has {most or 'none'}."
    return Problem("deck", cause, "Look at those cards again: one is mistyped.").of(*owners)
