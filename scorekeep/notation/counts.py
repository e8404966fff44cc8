"""The meanings of the forms that give several cards at once: "four kings" is KKKK."""

import re
from collections.abc import Iterator

from scorekeep.games.game import Game
from scorekeep.model.cards import ACE, JOKER, KING, RANK_LETTERS, Card
from scorekeep.model.melds import SMALLEST_MELD
from scorekeep.notation.phrases import (
    CARD,
    COUNT,
    ONLY_DIGIT_COUNTS,
    PLURAL,
    RANK,
    Doubt,
    Phrase,
    Place,
    number,
    one_card,
    plain,
)
from scorekeep.notation.values import DASHES

_WITH_MORE = f" with (?:(?P<count>{COUNT}) |(?:an?|the|one) )?(?P<card>{PLURAL}|{CARD})"


def count(place: Place, how_many: str, plural: str) -> Phrase:
    card = one_card(plural, place.game)
    copies = card.ascii * number(how_many)
    # In "four queens with a queen of spades", the speaker may have counted it already.
    more = place.followed_by(_WITH_MORE)
    if more and one_card(more["card"], place.game).rank == card.rank:
        how_many_more = number(more["count"]) if more["count"] else 1
        fewer = card.ascii * (number(how_many) - how_many_more)
        doubt = Doubt(fewer, "more cards, not as one of them", "one-more")
        return Phrase((copies,), doubt, typed=place.typed + more[0])
    return Phrase((copies,))


def wilds(place: Place, how_many: str) -> Phrase:
    return Phrase((place.game.rulebook.wild.ascii * number(how_many),))


def short_count(place: Place, how_many: str, plural: str) -> Phrase:
    """In "two qs" the s may be a plural or a suit, and the count may be a card."""
    game = place.game
    size = number(how_many)
    spade = one_card(plural, game)
    counted = count(place, how_many, plural[:-1])
    if spade in game.rules.named_cards and size <= game.deck.packs:
        return Phrase((*counted.meanings, spade.ascii * size))
    if "pair" in how_many.lower():
        return counted
    if size > game.deck.of_a_rank and not place.is_meld:  # there are no ten jacks
        doubt = Doubt(counted.meanings[0], "two cards", "not-a-count", insists=True)
        return Phrase((place.typed,), doubt)
    return counted._replace(otherwise=place.typed)


def digit_count(place: Place, digit: str, plural: str) -> Phrase:
    game = place.game
    as_cards = (place.typed,)
    spade = one_card(plural, game)
    counted = Card(spade.rank).ascii * int(digit)
    if place.is_meld and re.fullmatch(ONLY_DIGIT_COUNTS, place.text):
        return Phrase(as_cards, otherwise=counted)
    if int(digit) > game.deck.of_a_rank:
        return Phrase(as_cards)
    if place.is_spoken:
        return Phrase((*as_cards, *short_count(place, digit, plural).meanings))
    is_named = spade in game.rules.named_cards and not plural.istitle()
    if is_named or (game.has_runs and place.followed_by(f" {RANK}s")):
        return Phrase(as_cards)
    return Phrase(as_cards, Doubt(counted, "two cards", "not-a-count"))


def copies(place: Place, how_many: str, card: str) -> Phrase:
    counted = one_card(card, place.game).ascii * number(how_many)
    if "pair" in how_many.lower():
        return Phrase((counted,))
    return Phrase((counted, place.typed)) if place.is_spoken else singular(place, how_many, card)


def two_copies(place: Place, card: str) -> Phrase:
    if place.is_spoken_here and one_card(card, place.game) in place.game.rules.named_cards:
        return copies(place, "2", card)
    return Phrase((place.typed,))


def singular(place: Place, how_many: str, card: str) -> Phrase:
    """With no plural, "three king" is likelier to be two cards than a count."""
    as_cards = " ".join(plain(word, place.game) for word in place.typed.split())
    counted = one_card(card, place.game).ascii * number(how_many)
    return Phrase((as_cards,), Doubt(counted, "two cards", "not-a-count"))


def times(place: Place, left: str, right: str) -> Phrase:
    """Either side may be the number."""
    game = place.game
    counts = [*_copies_of(right, left, game), *_copies_of(left, right, game)]
    if not counts:
        return Phrase((place.typed,))
    possible = [cards for cards in counts if len(cards) <= game.deck.of_a_rank]
    return Phrase(tuple(dict.fromkeys(map("".join, possible or counts[:1]))))


def _copies_of(what: str, digits: str, game: Game) -> Iterator[list[str]]:
    """The cards, if one word is a card and the other is a number."""
    is_no_rank = what.isdigit() and not 2 <= int(what) <= 10
    if digits.isdigit() and not is_no_rank:
        card = one_card(what, game)
        if int(digits) > game.deck.packs and re.fullmatch(f"(?i){RANK}s", what):
            card = Card(card.rank)  # 4xKs cannot be four kings of spades
        yield [card.ascii] * int(digits)


def range_(place: Place, start: str, sign: str, end: str) -> Phrase:
    game = place.game
    first, last = one_card(start, game), one_card(end, game)
    ranks = _ranks_between(first, last)
    suits = {card.suit for card in (first, last) if card.suit}
    run = "".join([*ranks, *suits])
    is_range = JOKER not in (first, last) and len(suits) < 2
    if sign.strip() not in DASHES:
        return Phrase((run if is_range else place.typed,))
    apart = f"{plain(start, game)}-{plain(end, game)}"
    if not is_range or len(ranks) < SMALLEST_MELD or not game.has_runs:
        return Phrase((apart,))
    doubt = Doubt(run, "two cards, not as a range", "not-a-range", insists=True)
    return Phrase((run, apart) if place.is_meld else (apart,), doubt, rather=apart)


def _ranks_between(first: Card, last: Card) -> list[str]:
    """An ace goes at the nearer end."""
    low, high = sorted((first.rank, last.rank))
    ranks = list(range(low, high + 1))
    if low == ACE and high > KING // 2 + 1:
        ranks = [*range(high, KING + 1), ACE]
    return [RANK_LETTERS[rank] for rank in ranks]
