"""Cards typed with no commas, cut into legal melds in the order that they were typed."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from scorekeep.games.deck_check import could_be_dealt
from scorekeep.games.game import Game
from scorekeep.model.cards import Cards
from scorekeep.model.melds import SMALLEST_MELD, Entry, Meld, Melds, are_legal, cards_in

_LONGEST_MELD = 16  # eight of a rank and eight wild cards


def outcome(game: Game, entry: Entry) -> tuple[object, ...]:
    """Readings with the same outcome need not be told apart."""
    score = game.score(entry)
    return score.total, score.marks, game.is_out(entry)


def cuts(game: Game, cards: Cards) -> Iterator[Melds]:
    """Every legal cut, except those that needlessly split one meld. Longer melds come first."""

    @cache
    def melds_from(start: int) -> list[Meld]:
        """The melds that start here, and after which the rest can be cut."""
        melds = []
        longest = min(len(cards) - start, _LONGEST_MELD)
        for size in reversed(range(SMALLEST_MELD, longest + 1)):
            end = start + size
            meld = game.judge(cards[start:end])
            if meld.kind and (end == len(cards) or melds_from(end)):
                melds.append(meld)
        return melds

    @cache
    def are_one_meld(first: Meld, second: Meld) -> bool:
        both = game.judge(first.cards + second.cards)
        if not both.kind:
            return False
        return outcome(game, Entry((both,))) == outcome(game, Entry((first, second)))

    def extended(laid: Melds, start: int) -> Iterator[Melds]:
        if start == len(cards):
            yield laid
        for meld in melds_from(start):
            splits_one_meld = laid and are_one_meld(laid[-1], meld)
            if not splits_one_meld and not game.laying_fault((*laid, meld)):
                yield from extended((*laid, meld), start + len(meld.cards))

    # Checking the deck first keeps the search small, however long the text.
    if could_be_dealt(game.rules, cards):
        yield from extended((), 0)


def with_blame_narrowed(game: Game, entry: Entry) -> Entry:
    """The entry with its refused melds cut up, so that only cards that fit nowhere are at fault."""
    melds = tuple(piece for meld in entry.melds for piece in _with_leftovers(game, meld))
    # This only places the blame. It never makes a refused entry legal.
    return entry if are_legal(melds) else entry._replace(melds=melds)


def _with_leftovers(game: Game, refused: Meld) -> Melds:
    """A refused meld as the legal melds in it, and the pieces left over between them.

    What looks like one mistyped meld stays whole, since its own fault explains it best.
    """
    if not refused.is_jumble or not could_be_dealt(game.rules, refused.cards):
        return (refused,)
    cut = _closest_cut(game, refused.cards)
    if len(cut) == 2 and _left_over(cut) == 1:  # one wrong card, as in 7 7 7 8
        return (refused,)
    pieces: list[Meld] = []
    for is_legal, alike in groupby(cut, key=lambda piece: bool(piece.kind)):
        if is_legal:
            pieces += alike
        else:
            pieces.append(game.judge(cards_in(tuple(alike))))
    return tuple(pieces)


def _closest_cut(game: Game, cards: Cards) -> Melds:
    """Legal melds and single cards: the fewest single cards, and then the fewest melds."""
    best_from: dict[int, Melds] = {len(cards): ()}
    for start in reversed(range(len(cards))):
        ways = []
        for end in range(min(len(cards), start + _LONGEST_MELD), start, -1):
            piece = game.judge(cards[start:end])
            if piece.kind or len(piece.cards) == 1:
                ways.append((piece, *best_from[end]))
        best_from[start] = min(ways, key=lambda way: (_left_over(way), len(way)))
    return best_from[0]


def _left_over(pieces: Melds) -> int:
    return sum(len(piece.cards) for piece in pieces if not piece.kind)
