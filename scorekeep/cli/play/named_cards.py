"""Cards with a value of their own, such as Mille's Q♠, whose suit is easily forgotten."""

import re

from scorekeep.cli.play.prompt import Prompt
from scorekeep.games.game import Game
from scorekeep.model.cards import Card, Cards
from scorekeep.model.english import listed
from scorekeep.model.melds import Entry
from scorekeep.model.names import find_player
from scorekeep.model.problems import unreadable
from scorekeep.notation.cards import read_cards
from scorekeep.referee.rounds import ScoredRound

# The card is the last word, or the last three as in "queen of spades".
_NAME_AND_CARD = re.compile(r"(?i)^(.*?)\s*(\S*(?:\s+of\s+\S+)?)$")


def corrected(game: Game, round_: ScoredRound, text: str, prompt: Prompt) -> dict[str, Entry]:
    """Read [NAME] CARD, and turn one of that player's cards of its rank into that card."""
    name, typed = _NAME_AND_CARD.findall(text)[0]
    cards = read_cards(typed)
    if len(cards) != 1:
        remedy = "fix NAME QS counts a plain queen as Q♠, and fix NAME Q does the reverse."
        raise unreadable("usage", "Say which card to fix, or give a round's number.", remedy)
    (new,) = cards
    players = [find_player(name, list(round_.scores))] if name else list(round_.cards)
    ways = {
        (player, in_hand): entry
        for player in players
        for in_hand in (False, True)
        if (entry := _swapped(game, round_.cards.get(player, Entry()), new, in_hand=in_hand))
    }
    owners = list(dict.fromkeys(player for player, _ in ways))
    if not owners:
        cause = f"There is no card to change into {new}."
        raise unreadable("usage", cause, f"To retype the round, type edit {round_.number}.")
    if len(owners) > 1:
        cause = f"That could be {listed(owners, 'or')}."
        raise unreadable("usage", cause, f"Type fix {round_.number} NAME {new.ascii}.")
    (owner,) = owners
    if len(ways) > 1:
        was_laid = prompt.confirm("Was it in a meld?", default=True)
        return {owner: ways[owner, not was_laid]}
    (entry,) = ways.values()
    return {owner: entry}


def _swapped(game: Game, entry: Entry, new: Card, *, in_hand: bool) -> Entry | None:
    named = game.rules.named_cards

    def swap(cards: Cards) -> Cards | None:
        for at, old in enumerate(cards):
            if old.rank == new.rank and (old in named) != (new in named):
                return (*cards[:at], new, *cards[at + 1 :])
        return None

    if in_hand:
        hand = swap(entry.hand)
        return entry._replace(hand=hand) if hand else None
    for at, meld in enumerate(entry.melds):
        if cards := swap(meld.cards):
            melds = (*entry.melds[:at], game.judge(cards), *entry.melds[at + 1 :])
            return entry._replace(melds=melds)
    return None
