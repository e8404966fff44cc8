"""Text to cards."""

import re
import unicodedata
from functools import lru_cache
from itertools import zip_longest

from scorekeep.model.cards import EVERY_CARD, JOKER, RANK_LETTERS, SUIT_SYMBOLS, Card, Cards
from scorekeep.model.english import did_you_mean, quoted
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.notation.values import DASHES

_RANK_OF = {letter: rank for rank, letter in enumerate(RANK_LETTERS)} | {"T": 10}
RANK_WORDS = ("ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING").split()  # noqa: SIM905
_SUIT_NAMES = ("SPADE", "SPADES", "HEART", "HEARTS", "DIAMOND", "DIAMONDS", "CLUB", "CLUBS")
_SUIT_WORDS = {name: name[0] for name in _SUIT_NAMES}
_WORDS = dict(zip(RANK_WORDS, RANK_LETTERS[1:], strict=True)) | _SUIT_WORDS
CARD_WORDS = ("joker", "wild", "deuce", *map(str.lower, _WORDS))
_SYMBOLS = str.maketrans(
    dict(zip("♠♤♥♡❤♦♢♣♧", "SSHHHDDCC", strict=True))
    | dict.fromkeys("🃏🂿🃟", "JOKER")
    | dict.fromkeys("\ufe0e\ufe0f\u200b\u2060\ufeff", "")  # invisible, and often pasted in
)
_DASHES_TO_SPACES = str.maketrans(dict.fromkeys(DASHES, " "))
_AS_WRITTEN = {card.ascii: card for card in EVERY_CARD}
_RANK = "10|[2-9ATJQK]"
_SUIT_LAST = f"(?P<joker>JOKER)|(?P<rank>{_RANK})(?P<suit>[SHDC]?)"
_SUIT_FIRST = f"(?P<joker>JOKER)|(?P<suit>[SHDC]?)(?P<rank>{_RANK})"


def read_cards(text: str, has_joker: bool = False) -> Cards:
    if cards := as_written(text):
        return cards
    return tuple(card for word in read_words(text, has_joker) for card in word)


def as_written(text: str) -> Cards | None:
    """The cards, if the text is in the one form that ledgers hold. This is the quick way."""
    try:
        return tuple(map(_AS_WRITTEN.__getitem__, text.split()))
    except KeyError:
        return None


def read_words(text: str, has_joker: bool = False) -> list[Cards]:
    """The cards of each word. "queen of spades" and "Q ♠" are one word."""
    words: list[Cards] = []
    typed = text.translate(_DASHES_TO_SPACES).split()
    spelt = [_spelling(word) for word in typed]
    for word, spelling, following in zip_longest(typed, spelt, spelt[1:], fillvalue=""):
        if not spelling or (spelling == "OF" and following in SUIT_SYMBOLS):
            continue
        if has_joker and spelling == "JK":
            words.append((JOKER,))
        elif spelling in SUIT_SYMBOLS:
            word_before = words.pop() if words else ()
            words.append(_with_last_suit(word_before, spelling, word))
        else:
            words.append(_read_word(word))
    return words


def _spelling(word: str) -> str:
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word).translate(_SYMBOLS)
    return _WORDS.get(word.upper(), word.upper())


def _with_last_suit(cards: Cards, suit: str, word: str) -> Cards:
    if not cards or cards[-1].suit or cards[-1] == JOKER:
        cause = f"The suit {quoted(word)} has no rank before it."
        raise unreadable("unknown-card", cause, f"Write the rank, then the suit: Q{suit}.")
    return (*cards[:-1], Card(cards[-1].rank, suit))


@lru_cache(maxsize=4096)
def _read_word(word: str) -> Cards:
    spelling = _spelling(word)
    suit_first = spelling[0] in SUIT_SYMBOLS
    found = list(re.finditer(_SUIT_FIRST if suit_first else _SUIT_LAST, spelling))
    cards = tuple(JOKER if m["joker"] else Card(_RANK_OF[m["rank"]], m["suit"]) for m in found)
    # "♠456" is a run, but "hat" is not the ace of hearts and a ten.
    an_english_word = suit_first and word[0].isalpha() and not all(card.suit for card in cards)
    if "".join(m[0] for m in found) != spelling or an_english_word:
        raise _unknown_card(word, spelling)
    return cards


def _unknown_card(word: str, spelling: str) -> Refusal:
    if re.fullmatch("1[SHDC]?", spelling):
        guess = f"Did you mean A{spelling[1:]} or 10{spelling[1:]}? "
    elif re.fullmatch("1[1-9][SHDC]?", spelling):
        guess = f"Did you mean 10{spelling[2:]}? "
    else:
        guess = did_you_mean(spelling, [*_AS_WRITTEN, *map(str.lower, _WORDS)])
    remedy = f"{guess}A card is a rank (A, 2 to 10, J, Q, K), then any suit (S, H, D, C)."
    return unreadable("unknown-card", f"{quoted(word)} is not a card.", remedy)
