"""Mille in words."""

from scorekeep.games.game import Game
from scorekeep.games.guide import Guide, Section, card_values, house_rules, opening, rulings
from scorekeep.games.mille.rulebook import HAND_SIZE
from scorekeep.model.cards import QUEEN, Card
from scorekeep.model.english import counted


def guide(game: Game) -> Guide:
    rules = game.rules

    def all_eight(rank: int) -> int:
        return rules.points(card for card in game.deck.cards if card.rank == rank)

    turn = [
        "Draw the top card of the stock, or take the whole discard pile, which lies in view.",
        "To take the pile, meld its top card at once with two natural cards of that rank, and no "
        "wild card. A 2 on top is taken only with two 2s. The one exception is a 2 turned up at "
        "the deal, which the non-dealer may take on the first turn without melding it.",
        "Lay any sets, and add to your own, never to your opponent's. Laid cards stay with their "
        "rank.",
        "Discard one card. The round ends as soon as a hand is empty, by a meld or by the discard.",
    ]
    melds = [
        "The only meld is the set: 3 or more cards of one rank. There are no runs.",
        f"2s are wild. A set needs at least {counted(rules.number('naturals'), 'natural card')}.",
        "A set of nothing but 2s is natural, and only 2s are added to it.",
        "A perfect set is all eight cards of a rank, and no wild card.",
    ]
    scoring = [
        "Each set scores its cards. A perfect set scores double, for either player: eight 5s are "
        f"{2 * all_eight(5)}, and eight queens {2 * all_eight(QUEEN)}.",
        "The player who is out scores their sets, all doubled if none holds a wild 2.",
        "The other player scores their sets less their hand, which may be negative.",
    ]
    small = f" ({rules.stakes.small})" if rules.stakes else ""
    large = f" ({rules.stakes.large})" if rules.stakes else ""
    marks = [
        "A natural goes to a player who is out with no wild 2, and one more for each perfect set.",
        "A chapeau goes to a player whose cards score below zero when the other goes out.",
        f"A loser with less than half of {rules.target} is skunked, unless the game is ended "
        "early. Marks never change a score.",
        f"With stakes, the loser pays the large stake{large} for the game, each of the winner's "
        "naturals, each of the loser's chapeaus and a skunk; and the small "
        f"stake{small} for each {rules['stake_points']} points of difference, to the nearest, "
        "a half going up.",
    ]
    return [
        opening(rules),
        Section("A turn", turn),
        Section("Melds", melds),
        Section("Scoring", scoring),
        card_values(rules),
        Section("Marks and stakes", marks),
        rulings(
            "A player's sets of one rank count as one, so four kings and four more are perfect.",
            "The pair that takes the pile comes from the hand as it was before. Wild cards may "
            "join that set on a later turn. A 2 further down the pile is an ordinary wild card "
            "once taken.",
            "There is no other bonus for going out.",
            f"A 7 is worth {rules.values[Card(7)]} here, so eight 7s in a natural finish are "
            f"{4 * all_eight(7)}. One published example counts each 7 as seven; "
            "value.7=7 follows it.",
        ),
        house_rules(rules),
    ]


def crib(game: Game) -> Guide:
    rules = game.rules
    naturals = counted(rules.number("naturals"), "natural card")
    turn = [
        f"Hands are {HAND_SIZE} cards. Draw from the stock, or take the whole pile by melding its",
        "top card with a natural pair. Lay sets, or add to your own. Discard.",
    ]
    melds = [
        f"Sets of 3 or more of a rank, with at least {naturals}.",
        "2s are wild, and other cards are natural. No runs.",
    ]
    scoring = [
        "Score your sets, less your hand. All eight of a rank, with no wild 2, score double.",
        "If you go out with no wild 2, everything doubles.",
    ]
    marks = [
        "A natural for going out with no wild 2, and for each eight of a rank.",
        "A chapeau for scoring below zero when the other goes out.",
        f"A loser with less than half of {rules.target} is skunked.",
    ]
    crib = [
        Section("A turn", turn),
        Section("Melds", melds),
        Section("Scoring", scoring),
        card_values(rules),
        Section("Marks", marks),
    ]
    if stakes := rules.stakes:
        paid = [
            f"The loser pays {stakes.large} for the game, a skunk, each of the winner's naturals",
            f"and each of their own chapeaus; and {stakes.small} for each {rules['stake_points']}",
            "points of difference.",
        ]
        crib.append(Section("Stakes", paid))
    return crib
