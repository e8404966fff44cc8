"""Cards as taps on a keypad. Each tap is one card, a suit, or the end of a meld.

A key of the grid gives all the taps of a set at once.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, TypedDict

from scorekeep.entry.open_round import Seat
from scorekeep.games.game import Game
from scorekeep.model.cards import JOKER, RANKS, SUIT_SYMBOLS, Card, Cards
from scorekeep.model.english import quoted
from scorekeep.model.melds import Entry
from scorekeep.model.problems import unreadable
from scorekeep.notation.card_reader import CardReader

END_OF_MELD = ","
# In words, since a screen reader makes little of "3 7s".
_RANK_WORDS = "joker ace two three four five six seven eight nine ten jack queen king"


class Taps(NamedTuple):
    """One player's entry: cards, or else points."""

    melds: Sequence[str] = ()
    hand: Sequence[str] = ()
    points: int | None = None


class SetKey(TypedDict):
    size: int
    name: str


class GridRow(TypedDict):
    """The keys for the sets of one rank."""

    plain: str  # the tap for a card of this rank
    named: list[str]  # the taps for those with values of their own
    sets: list[SetKey]
    wildKey: str  # the name of the key that adds a wild card, if there is one


class Grid(TypedDict):
    rows: list[GridRow]
    wild: str  # the tap for a wild card
    copies: int  # of each named card


def grid(game: Game) -> Grid | None:
    """The keys that take a set in one tap, for a game that has only sets."""
    rows = [_grid_row(game, rank, sizes) for rank, sizes in game.set_sizes().items()]
    if not rows:
        return None
    return Grid(rows=rows, wild=game.rulebook.wild.ascii, copies=game.deck.packs)


def _grid_row(game: Game, rank: int, sizes: range) -> GridRow:
    one = _RANK_WORDS.split()[rank]
    many = "sixes" if one == "six" else f"{one}s"
    return GridRow(
        plain=Card(rank).ascii,
        named=[card.ascii for card in game.rules.named_cards if card.rank == rank],
        sets=[SetKey(size=size, name=f"{size} {one if size == 1 else many}") for size in sizes],
        wildKey="" if rank == game.rulebook.wild.rank else f"wild with {many}",
    )


def keys(game: Game) -> dict[str, str]:
    """Each key's name in Taps, and its label."""
    labels = {key: "Joker" if card == JOKER else str(card) for key, card in _cards(game).items()}
    return labels | (SUIT_SYMBOLS if game.has_runs else {})


def seat_of(game: Game, taps: Taps) -> Seat:
    if taps.points is not None:
        return Seat(points=taps.points)
    runs = groupby(taps.melds, key=lambda tap: tap == END_OF_MELD)
    pieces = [cards_of(game, list(run)) for is_end, run in runs if not is_end]
    return Seat(tuple(CardReader(game).grouped(pieces, cards_of(game, taps.hand))))


def taps_for(game: Game, entry: Entry) -> Taps:
    """Taps that can be read in only this way."""
    melds: list[str] = []
    for meld in entry.melds:
        if melds:
            melds.append(END_OF_MELD)
        melds += _pressed(game, meld.cards, is_run=meld.kind == "run")
    return Taps(melds, _pressed(game, entry.hand))


def _cards(game: Game) -> dict[str, Card]:
    named = sorted(game.rules.named_cards, key=lambda card: -game.rules.values[card])
    cards = [*map(Card, RANKS), *named]
    if game.deck.jokers:
        cards.append(JOKER)
    return {card.ascii: card for card in cards}


def cards_of(game: Game, taps: Sequence[str]) -> Cards:
    known = _cards(game)
    cards = []
    for tap in taps:
        if tap in known:
            cards.append(known[tap])
        elif tap in SUIT_SYMBOLS and game.has_runs:
            ranked = [at for at, card in enumerate(cards) if card != JOKER]
            if not ranked or cards[ranked[-1]].suit:
                cause = f"The {SUIT_SYMBOLS[tap]} follows no card that needs a suit."
                raise unreadable("unknown-card", cause, "Tap the cards, then their suit.")
            last = ranked[-1]
            cards[last] = Card(cards[last].rank, tap)
        else:
            raise unreadable("unknown-card", f"{quoted(tap)} is not a key here.", "Take it out.")
    return tuple(cards)


def _pressed(game: Game, cards: Cards, *, is_run: bool = False) -> list[str]:
    if is_run and not set(cards) & set(game.rules.named_cards):
        suit = next(card.suit for card in cards if card.suit)
        return [*(Card(card.rank).ascii for card in cards), suit]
    known = _cards(game)
    taps = []
    for card in cards:
        if card.ascii in known:
            taps.append(card.ascii)
        else:
            taps.append(Card(card.rank).ascii)
            if game.has_runs:
                taps.append(card.suit)
    return taps
