"""Militaire in words."""

from scorekeep.games.game import Game
from scorekeep.games.guide import Guide, Section, card_values, house_rules, opening, rulings
from scorekeep.games.militaire.rulebook import BONUSES, DRAWS, HAND_SIZE

_ACES = {
    "low": "The ace is low: A 2 3 is a run, and Q K A and K A 2 are not.",
    "high": "The ace is high: Q K A is a run, and A 2 3 and K A 2 are not.",
    "both": "The ace is low or high: A 2 3 and Q K A are runs, and K A 2 is not.",
}
_LAST_DISCARDS = {
    "required": "The last turn ends with a discard, so nobody lays more than seven cards: "
    "no 4 + 4, no 5 + 3, no run of 8. A run of 5 is a legal meld that can't be part of a contract.",
    "optional": "The last discard is optional here, so 4 + 4 and 5 + 3 are contracts. "
    "A run of 8 is not.",
}


def guide(game: Game) -> Guide:
    rules = game.rules
    turn = [
        f"Draw one card: the top of the stock, or {DRAWS[str(rules['draw'])]}.",
        "Lay any melds. Nobody adds to a meld once it is laid, not even its owner.",
        "Discard one card.",
    ]
    repeats = " It may repeat a suit." if rules.deck.packs > 1 else ""
    melds = [
        f"A set is 3 or 4 cards of one rank.{repeats}",
        "A run is 3 or more cards of one suit, in a row.",
        _ACES[str(rules["ace"])],
    ]
    contracts = [
        "The round ends when a player has laid two sets, a run and a set, or one run of 6 or 7.",
        "Two runs are legal melds and no contract, even if they could have been one run.",
    ]
    scoring = [
        "Everyone scores the cards that they laid. The first dealer keeps the score.",
        "The player who made the contract adds a bonus for each meld, and takes off the value "
        "of an unused seventh card. The others' hands cost nothing.",
    ]
    return [
        opening(rules),
        Section("A turn", turn),
        Section("Melds", melds),
        Section("Contracts", contracts),
        Section("Scoring", scoring),
        card_values(rules),
        _bonuses(game),
        rulings(
            "The joker stands for any one card, and counts toward a meld's length and bonus. "
            "It cannot make a set of five.",
            _LAST_DISCARDS[str(rules["last_discard"])],
        ),
        house_rules(rules),
    ]


def crib(game: Game) -> Guide:
    rules = game.rules
    optional = rules["last_discard"] == "optional"
    turn = [
        f"Hands are {HAND_SIZE} cards.",
        f"Draw from the stock, or {DRAWS[str(rules['draw'])]}.",
        "Lay any melds, and add to none.",
        "The last discard is optional." if optional else "Always discard.",
    ]
    melds = [
        "A set is 3 or 4 of a rank.",
        "A run is 3 or more of a suit, in a row. The joker is wild.",
        _ACES[str(rules["ace"])],
    ]
    scoring = [
        "Everyone scores what they laid.",
        "Whoever is out adds the bonuses, and takes off an unused seventh card.",
    ]
    return [
        Section("A turn", turn),
        Section("Melds", melds),
        Section("Contracts", ["Go out with two sets, a run and a set, or one run of 6 or 7."]),
        Section("Scoring", scoring),
        card_values(rules),
        _bonuses(game),
    ]


def _bonuses(game: Game) -> Section:
    rules = game.rules
    bonuses = tuple(
        (f"{kind} of {size}", rules.number(f"bonus.{kind}{size}"))
        for kind, size in BONUSES
        if size != 5 or rules["last_discard"] == "optional"
    )
    return Section("Bonuses for the melds of a contract", [], bonuses)
