"""Text to melds and entries. Where the reading depends on the game, the game is asked."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from scorekeep.games.game import Game
from scorekeep.model.cards import Cards, written
from scorekeep.model.english import quoted
from scorekeep.model.melds import SMALLEST_MELD, Entry, Meld, Melds, Unreadable, cards_in
from scorekeep.model.problems import NOT_UNDERSTOOD, Action, Faults, Refusal, unreadable
from scorekeep.notation.cards import as_written, is_suit_or_of, read_cards, read_words
from scorekeep.notation.values import check_length


def read_entry(text: str, game: Game) -> Entry:
    """Read MELDS / HAND."""
    melds_text, hand_text = split_entry(text)
    faults = Faults()
    with faults:
        melds = read_melds(melds_text, game)
    with faults:
        hand = read_hand(hand_text, game) if hand_text else ()
    faults.refuse()
    return Entry(melds, hand)


def entry_or_unreadable(text: str, game: Game) -> Entry | Unreadable:
    try:
        return read_entry(text, game)
    except Refusal as refusal:
        return Unreadable(text, refusal.problems)


def read_only_melds(text: str, game: Game) -> Melds:
    melds, hand = split_entry(text)
    if hand is not None:
        action = Action("command", "score", when="To count a hand too")
        cause = "Only melds can be checked."
        raise unreadable("unexpected-hand", cause, "Leave out the hand.", action)
    return read_melds(melds, game)


def split_entry(text: str) -> tuple[str, str | None]:
    """An entry's melds, and its hand if it has the / for one."""
    text = _tidied(text)
    if "hand" in text.lower():  # far quicker than the search, and nearly always false
        text = re.sub(r"(?i)\bhand\b", "/", text)
    melds, slash, hand = text.partition("/")
    if "/" in hand:
        cause = f"{quoted(text.strip())} has more than one hand."
        remedy = "Separate the melds with commas, and put one / before the hand."
        raise unreadable("two-hands", cause, remedy)
    return melds, hand if slash else None


def read_melds(text: str, game: Game) -> Melds:
    melds: list[Meld] = []
    faults = Faults()
    for group in _tidied(text).split(";"):
        pieces: list[Meld] = []
        for piece in group.split(","):
            with faults:
                pieces += _read_piece(piece.strip(), game)
        if len(pieces) > 1 and all(len(meld.cards) == 1 and not meld.kind for meld in pieces):
            pieces = [game.judge(tuple(meld.cards[0] for meld in pieces))]
        melds += pieces
    faults += [meld.fault for meld in melds if meld.fault and meld.fault.status == NOT_UNDERSTOOD]
    faults.refuse()
    return _with_suits_inferred(tuple(melds), game)


def read_hand(text: str, game: Game) -> Cards:
    """Read cards that are not grouped. A word that is a run, such as 4567S, is all of one suit."""
    text = _tidied(text).replace(",", " ").replace(";", " ")
    if cards := as_written(text):
        return cards
    hand: Cards = ()
    for word in read_words(text, game.deck.jokers > 0):
        meld = game.judge(word)
        hand += meld.cards if meld.kind else word
    return hand


def join_melds(arguments: Sequence[str]) -> str:
    """Arguments separate melds as commas do, though not in the middle of "queen of spades"."""
    parts = [(" " if is_suit_or_of(word.strip(",; ")) else ",") + word for word in arguments]
    return "".join(parts)[1:]


def _with_suits_inferred(melds: Melds, game: Game) -> Melds:
    laid = cards_in(melds)
    known = game.rules.with_suits_inferred(laid)
    if known is laid:
        return melds
    cards = iter(known)
    return tuple(meld._replace(cards=tuple(next(cards) for _ in meld.cards)) for meld in melds)


def _tidied(text: str) -> str:
    check_length(text, "entry")
    return text if text.isascii() else unicodedata.normalize("NFKC", text)


@lru_cache(maxsize=8192)
def _read_piece(text: str, game: Game) -> Melds:
    """What lies between two commas: one meld, or one to each word."""
    cards = read_cards(text, game.deck.jokers > 0)
    if not cards:
        return ()
    whole = game.judge(cards)
    words = _meld_sized_words(text, game) if len(cards) >= 2 * SMALLEST_MELD else []
    if len(words) < 2:
        return (whole,)
    apart = tuple(game.judge(word) for word in words)
    if not whole.kind:
        return apart
    if (
        all(meld.kind for meld in apart)
        and game.score(Entry(apart)).total != game.score(Entry((whole,))).total
    ):
        spelt = [written(word).replace(" ", "") for word in words]
        raise unreadable(
            "two-readings",
            f"{quoted(text)} could be one meld or {len(apart)}, and they score differently.",
            f'Write "{", ".join(spelt)}" with a comma for {len(apart)}, '
            f'or "{"".join(spelt)}" with no space for one.',
        )
    return (whole,)


def _meld_sized_words(text: str, game: Game) -> list[Cards]:
    """The piece's words, if each could be a meld: KKK 777, or K-K-K 7-7-7."""
    words = read_words(text, game.deck.jokers > 0)
    if any(len(word) < SMALLEST_MELD for word in words):
        try:
            words = [read_cards(word, game.deck.jokers > 0) for word in text.split()]
        except Refusal:  # "of" and "spades" mean nothing alone
            return []
    return words if all(len(word) >= SMALLEST_MELD for word in words) else []


def example_melds(game: Game) -> str:
    return "456S, 999" if game.has_runs else "KKKK, 772, QS Q Q"
