"""The plain notation for melds and hands. Where it depends on the game, the game is asked."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from scorekeep.games.game import Game
from scorekeep.model.cards import Cards
from scorekeep.model.english import quoted
from scorekeep.model.melds import SMALLEST_MELD, Entry, Melds, are_legal
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.notation.cards import read_cards, read_words
from scorekeep.notation.forms import scan
from scorekeep.notation.phrases import JOINER
from scorekeep.notation.values import check_length

_WORD_START = "(?<![^ ,;])"
_WORD_END = "(?![^ ,;])"
_SEVERAL_WORDS_OR_A_COUNT = r"\S[\s,;]+\S|\d[wx×-]|[x×]\d"


def split_entry(text: str) -> tuple[str, str | None]:
    """An entry's melds, and its hand if it has the / for one."""
    text = tidied(text)
    melds, slash, hand = re.sub(r"(?i)\b(?:in +)?hand\b", "/", text).partition("/")
    if "/" in hand:
        remedy = "Separate the melds with commas, and put one / before the hand."
        raise unreadable("two-hands", f"{quoted(text.strip())} has more than one hand.", remedy)
    return melds, hand if slash else None


def splits(text: str) -> list[tuple[str, str | None]]:
    """Each way to split an entry into its melds and its hand."""
    wordings = _with_or_wild(" ".join(tidied(text).split()))
    return [halves for wording in wordings for halves in _splits(wording)]


def _with_or_wild(text: str) -> list[str]:
    """The word "w/" is "with", unless it may be what marks the hand.

    Then it may also be a wild card before the /, or stand for "with these in hand".
    """
    parts = re.split(f"(?i){_WORD_START}w/(?=.)", text)
    wordings = [" with ".join(parts)]
    if len(parts) > 1 and not re.search(r"(?i)/|\bhand\b", wordings[0]):
        melds, hand = " with ".join(parts[:-1]), parts[-1]
        wordings.append(f"{melds} w / {hand}")
        if hand.startswith(" "):
            wordings.append(f"{melds} / {hand}")
    return wordings


def _splits(text: str) -> list[tuple[str, str | None]]:
    """With "in hand" after the cards, the hand may start anywhere."""
    said_last = re.fullmatch(r"(?is)(.*\S)\s+in +hand\W*", text)
    cards, hand = split_entry(said_last[1] if said_last else text)
    if hand is not None or not said_last:
        return [(cards, hand)]
    # "four kings 7 9" may be split at a space, but not in the middle of a phrase.
    cards = " ".join(cards.split())
    starts = [sign.start() for sign in re.finditer(f"(?i){_WORD_START}{JOINER}{_WORD_END}", cards)]
    starts += [comma.end() for comma in re.finditer("[,;]", cards)]
    if not starts:
        starts = [found.match.start() for found in scan(cards)]
    return [(cards[:start], cards[start:]) for start in sorted({0, *starts}, reverse=True)]


def tidied(text: str) -> str:
    check_length(text, "entry")
    return text if text.isascii() else unicodedata.normalize("NFKC", text)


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
