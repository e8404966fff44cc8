"""The rules in words, for a newcomer. Every figure comes from the rules that do the scoring."""

from typing import NamedTuple

from scorekeep.games.rules import CARD_VALUE, Rules
from scorekeep.model.cards import JOKER, RANKS, Card
from scorekeep.model.english import counted, seats_in_words


class Section(NamedTuple):
    title: str
    points: list[str]
    figures: tuple[tuple[str, int], ...] = ()


Guide = list[Section]


def opening(rules: Rules) -> Section:
    deck = rules.deck
    players = seats_in_words(rules.book.seats)
    jokers = counted(deck.jokers, "joker") if deck.jokers else "no jokers"
    packs = "a deck" if deck.packs == 1 else f"{deck.packs} decks"
    rotates = rules["deal"] == "rotate"
    later_deals = "then passes to the left" if rotates else "and stays with that player"
    points = [
        f"{players} players use {packs} of 52 cards, with {jokers}.",
        f"Everyone cuts a card. The deal goes to the lowest, {later_deals}.",
        f"Deal {rules.book.hand_size} cards each. The rest is the stock; turn up its top card "
        "to start the discard pile. The player to the dealer's left begins.",
        f"After each round, the highest total of {rules.target} or more wins.",
    ]
    return Section("The deck and the deal", points)


def card_values(rules: Rules) -> Section:
    values = rules.values
    jokers = [JOKER] if rules.deck.jokers else []
    cards = [*rules.named_cards, *jokers, *map(Card, RANKS)]
    by_value: dict[int, list[str]] = {}
    for card in dict.fromkeys(cards):
        by_value.setdefault(values[card], []).append("joker" if card == JOKER else str(card))
    rows = ((" ".join(by_value[value]), value) for value in sorted(by_value, reverse=True))
    return Section("Card values", [], tuple(rows))


def rulings(*own: str) -> Section:
    common = [
        "In the cut the ace is lowest and suits don't count. A joker, or a tie for lowest, "
        "cuts again.",
        "A tie for the highest total means another round.",
        "When the stock runs out, shuffle the discards below the top card into a new one, or end "
        "the round as stalled: nobody is out, and everyone scores as a player who did not go out.",
    ]
    return Section("Rulings, where the published rules are silent or disagree", [*common, *own])


def house_rules(rules: Rules) -> Section:
    lines = []
    for key, option in rules.book.options.items():
        usual = f" (usually {option.default})" if key in rules.house else ""
        lines.append(f"{key}={rules[key]}{usual}: {option.meaning}; {option.takes}.")
    lines.append(f"value.RANK, value.CARD: {CARD_VALUE.meaning}; {CARD_VALUE.takes}.")
    return Section("House rules", lines)
