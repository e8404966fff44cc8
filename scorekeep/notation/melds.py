"""The plain notation for melds and hands. Where it depends on the game, the game is asked."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from scorekeep.games.game import Game
from scorekeep.model.cards import Cards
from scorekeep.model.melds import SMALLEST_MELD, Entry, Melds, are_legal
from scorekeep.model.problems import Refusal
from scorekeep.notation.cards import read_cards, read_words

_SEVERAL_WORDS_OR_A_COUNT = r"\S[\s,;]+\S|\d[wx×-]|[x×]\d"


def read_piece(text: str, game: Game) -> list[Melds]:
    """What lies between two commas: one meld, one to each word, or either."""
    cards = read_cards(text, game.deck.jokers > 0)
    if not cards:
        return [()]
    whole = (game.judge(cards),)
    apart = tuple(map(game.judge, _meld_sized_words(text, game.deck.jokers > 0)))
    if len(apart) < 2:
        return [whole]
    if not are_legal(whole):
        return [apart]
    differ = are_legal(apart) and game.score(Entry(apart)).total != game.score(Entry(whole)).total
    return [whole, apart] if differ else [whole]


def read_loose_cards(text: str, game: Game) -> Cards:
    """Cards that are not grouped. A word that is a run, such as 4567S, is all of one suit."""
    melds = map(game.judge, read_words(text, game.deck.jokers > 0))
    return tuple(card for meld in melds for card in meld.cards)


def join_melds(arguments: Sequence[str]) -> str:
    """Arguments separate melds as commas do, unless they are the words of a phrase."""
    sizes = list(map(_size, arguments))
    if 0 not in sizes and set(sizes) != {1}:
        return ",".join(arguments)
    text = arguments[0]
    for argument, (size_before, size) in zip(arguments[1:], pairwise(sizes), strict=True):
        starts_a_meld = size > 1 and size_before != 1
        text += f",{argument}" if starts_a_meld else f" {argument}"
    return text


def _size(argument: str) -> int:
    """About how many cards an argument holds by itself: none for "kings" or "of"."""
    with suppress(Refusal):
        return len(read_cards(argument, has_joker=True))
    return SMALLEST_MELD if re.search(_SEVERAL_WORDS_OR_A_COUNT, argument) else 0


def example_melds(game: Game) -> str:
    return "456s999, or 4-6s three 9s" if game.has_runs else "kkkk77wqsqq, or four kings"


def _meld_sized_words(text: str, has_joker: bool) -> list[Cards]:
    """The piece's words, if each could be a meld: KKK 777, or K-K-K 7-7-7."""
    words = read_words(text, has_joker)
    if any(len(word) < SMALLEST_MELD for word in words):
        try:
            words = [read_cards(word, has_joker) for word in text.split()]
        except Refusal:  # "of" and "spades" mean nothing alone
            return []
    return words if all(len(word) >= SMALLEST_MELD for word in words) else []
