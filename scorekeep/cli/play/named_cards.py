"""Cards with a value of their own, such as Mille's Q♠, whose suit is easily forgotten."""

import re
from collections.abc import Mapping

from scorekeep.cli.play.prompt import Prompt
from scorekeep.games.game import Game
from scorekeep.model.cards import Card, Cards
from scorekeep.model.english import listed
from scorekeep.model.melds import Entry
from scorekeep.model.names import find_player
from scorekeep.model.problems import unreadable
from scorekeep.notation.cards import read_cards
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.rounds import ScoredRound


def first_to_leave_out_suits(ledger: Ledger, entries: Mapping[str, Entry]) -> list[str]:
    """Who has plain queens or jacks, if they are the first queens or jacks typed in the game."""
    named = set(ledger.game.rules.named_cards)
    plain = {Card(card.rank) for card in named}
    stored = (entry for round_ in ledger.rounds for entry in (round_.cards or {}).values())
    earlier = {card for entry in stored if isinstance(entry, Entry) for card in entry.cards}
    now = {card for entry in entries.values() for card in entry.cards}
    if earlier & (named | plain) or now & named:
        return []
    return [name for name, entry in entries.items() if plain.intersection(entry.cards)]


def question(game: Game) -> str:
    named = game.rules.named_cards[::-1]
    spellings = listed(card.ascii for card in named)
    return f"Did anyone have the {listed(map(str, named), 'or')}, which you type as {spellings}?"


def corrected(game: Game, round_: ScoredRound, text: str, prompt: Prompt) -> dict[str, Entry]:
    """Read [NAME] CARD, and turn one of that player's cards of its rank into that card."""
    name, typed = re.findall(r"(?i)^(.*?)\s*(\S*(?:\s+of\s+\S+)?)$", text)[0]
    if len(cards := read_cards(typed)) != 1:
        remedy = "fix NAME QS counts a plain queen as Q♠, and fix NAME Q does the reverse."
        raise unreadable("usage", "Say which card to fix in the last round.", remedy)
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
        raise unreadable(
            "usage", f"There is no card to change into {new}.", "To retype the round, type edit."
        )
    if len(owners) > 1:
        raise unreadable(
            "usage", f"That could be {listed(owners, 'or')}.", f"Type fix NAME {new.ascii}."
        )
    if len(ways) > 1:
        return {owners[0]: ways[owners[0], not prompt.confirm("Was it in a meld?", default=True)]}
    return {owners[0]: next(iter(ways.values()))}


def _swapped(game: Game, entry: Entry, new: Card, *, in_hand: bool) -> Entry | None:
    named = game.rules.named_cards

    def swap(cards: Cards) -> Cards | None:
        for at, old in enumerate(cards):
            if old.rank == new.rank and (old in named) != (new in named):
                return (*cards[:at], new, *cards[at + 1 :])
        return None

    if in_hand:
        return entry._replace(hand=hand) if (hand := swap(entry.hand)) else None
    for at, meld in enumerate(entry.melds):
        if cards := swap(meld.cards):
            return entry._replace(
                melds=(*entry.melds[:at], game.judge(cards), *entry.melds[at + 1 :])
            )
    return None
