"""The meanings of the forms that give one card, or none: "a wild king" is one wild card.

Nothing is chosen here. That needs the whole entry, and is done in choosing.py.
"""

import re

from scorekeep.model.cards import Card
from scorekeep.model.english import quoted
from scorekeep.model.problems import unreadable
from scorekeep.notation.phrases import (
    CARD,
    JOINER,
    NAME,
    PLURAL,
    RANK,
    SUIT_NAME,
    SUIT_WORD,
    Caution,
    Phrase,
    Place,
    one_card,
    plain,
)

_SAID_SUIT = rf"(?i)\b(?:of|{SUIT_NAME})"
_ANY_RANK = f"(?:{NAME}|{RANK})"
_A_AS_AN_ARTICLE = rf"(?i)\ba (?:{NAME}|{CARD} , a {CARD})"
_UP_TO_A_SUIT = f"(?: (?:,|and|&|(?!a ){CARD}))*? (?P<last>{_ANY_RANK}{SUIT_WORD})"
_ARTICLES = ("a", "one")
_SPELT_LIKE_CARDS = ("that", "thats", "was", "ask")  # "that" would be 10♥, an ace and a 10
ACE = Phrase(("A",))
ARTICLE = Phrase(("",), otherwise="A")
_ACE_OR_ARTICLE = Phrase(("", "A"))


def nothing(place: Place, *words: str) -> Phrase:
    return Phrase(("",))


def wild(place: Place, name: str) -> Phrase:
    """The words "wild two" and "wild king" are one card, or a wild card and then another."""
    card = place.game.rulebook.wild
    one = card.ascii
    both = f"{card.ascii} {plain(name, place.game)}"
    has_article = place.form(-1) in _ARTICLES
    if name.lower() == "card":
        return Phrase((one,))
    if one_card(name, place.game) != card:  # only a wild card that is laid stands for another
        stands_for_it = has_article and place.is_meld and place.is_spoken
        return Phrase((one,), otherwise=both) if stands_for_it else Phrase((both,))
    if has_article:
        return Phrase((one,))
    return Phrase((one, both)) if place.is_spoken else Phrase((both,), (one,))


def one(place: Place, card: str) -> Phrase:
    """It counts the next card. But in a list, such as 1 2 3 4, it may be the ace."""
    may_be_ace = place.typed.lower() in ("1", "one") and _is_in_a_list(place)
    return _ACE_OR_ARTICLE if may_be_ace else nothing(place)


def a(place: Place, card: str) -> Phrase:
    """The ace, or the a of "a king"."""
    is_name = re.fullmatch(f"(?i){NAME}", card)
    if card.lower() == "a":
        return ACE
    if not place.is_spoken:
        return _ace_in_a_plain_entry(place, card)
    if _is_in_a_list(place):
        return _ACE_OR_ARTICLE if is_name or place.is_spoken_here else ACE
    if is_name:
        return ARTICLE
    if not place.is_spoken_here or place.typed == "A":
        return _ACE_OR_ARTICLE
    if _stands_apart(place):
        return ARTICLE
    return ARTICLE._replace(doubts=("A",))


def suit_first(place: Place, suit: str, rank: str) -> Phrase:
    """In "7 spade queen" the suit may go with either card."""
    card = one_card(rank, place.game)
    forward = card.ascii + suit[0].upper()
    backward = f"{suit} {plain(rank, place.game)}"
    if place.words(-1).lower() == "of" or not card.rank or place.followed_by(SUIT_WORD):
        return Phrase((backward,))
    if place.form(-1) in (None, "suit first", "and", *_ARTICLES):
        return Phrase((forward,))
    if suit.lower().endswith("s"):
        return Phrase((backward,), (forward,))
    return Phrase((backward, forward))


def cards(place: Place) -> Phrase:
    """Plain notation, or the name of a rank or a suit. Any other word is refused."""
    word = place.typed.lower()
    if word != "ws":
        refuse_a_plural(place.typed)
    if word in _SPELT_LIKE_CARDS or (word == "at" and place.is_spoken_here):
        remedy = "If you mean the cards that it spells, put spaces between them."
        raise unreadable("unknown-card", f"{quoted(place.typed)} is a word, not cards.", remedy)
    return _with_later_suit(place) or Phrase((plain(place.typed, place.game),))


def refuse_a_plural(word: str) -> None:
    if re.fullmatch(f"(?i){PLURAL}", word):
        remedy = f"Put the number first, as in three {word.lower()}."
        raise unreadable("unknown-card", f"{quoted(word)} does not say how many.", remedy)


def _ace_in_a_plain_entry(place: Place, card: str) -> Phrase:
    """It is an ace. A name, a card in capitals or "a 5, a 9" hints that it may not be."""
    typed = f"{place.typed} {card}"
    has_hint = card != card.lower() or re.search(_A_AS_AN_ARTICLE, place.text)
    if has_hint and not typed.isupper():
        return Phrase(("A",), ("",), Caution("an ace and another card"), typed=typed)
    return ACE


def _stands_apart(place: Place) -> bool:
    """Whether this word and the next card are one item, as in "two 8s and a 7"."""
    starts_an_item = place.words(-1) in ("", ",")
    ends_an_item = place.followed_by(rf" \S+(?:{SUIT_WORD})?(?:$| ,| {JOINER})")
    return place.form(-1) == "and" or bool(starts_an_item and ends_an_item)


def _is_in_a_list(place: Place) -> bool:
    """Whether a card stands by itself just before this word, or just after the next card."""

    def is_a_card(step: int) -> bool:
        is_plain = place.form(step) in ("cards", "range")
        return is_plain and bool(re.match(rf"(?i){CARD}\b", place.words(step)))

    return is_a_card(2) or (is_a_card(-1) and place.form(-2) not in _ARTICLES)


def _with_later_suit(place: Place) -> Phrase | None:
    """In "queen and king of spades" the suit may be meant for both."""
    game = place.game
    later = _later_card_with_a_suit(place)
    if not later:
        return None
    card, last = one_card(place.typed, game), one_card(later["last"], game)
    suited = Card(card.rank, last.suit)
    is_named = suited in game.rules.named_cards
    may_run = game.has_runs and card.rank and not place.is_meld
    if card.rank == last.rank or not (is_named or may_run):
        return None
    if is_named and re.search(r"(?i)\band\b|&", later[0]):
        return Phrase((card.ascii, suited.ascii))
    return Phrase((card.ascii,), (suited.ascii,))


def _later_card_with_a_suit(place: Place) -> re.Match[str] | None:
    """The words from a rank with no suit up to a card whose suit is said in words."""
    if re.search(_SAID_SUIT, place.text) and re.fullmatch(f"(?i){_ANY_RANK}", place.typed):
        later = place.followed_by(_UP_TO_A_SUIT)
        if later and re.search(_SAID_SUIT, later["last"]):
            return later
    return None
