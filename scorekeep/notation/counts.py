"""The meanings of the forms that give several cards at once: "four kings" is KKKK."""

import re
from collections.abc import Iterator

from scorekeep.games.game import Game
from scorekeep.model.cards import ACE, JOKER, KING, RANK_LETTERS, Card
from scorekeep.model.melds import SMALLEST_MELD
from scorekeep.model.problems import unreadable
from scorekeep.notation.phrases import (
    CARD,
    COUNT,
    DIGITS,
    NAME,
    NO_COUNT,
    ONLY_DIGIT_COUNTS,
    PLURAL,
    RANK,
    SUIT_NAME,
    SUIT_WORD,
    Caution,
    Phrase,
    Place,
    Sentence,
    number,
    one_card,
    plain,
)
from scorekeep.notation.values import DASHES

_FACTOR = f"({DIGITS}|{PLURAL}|{CARD})"
TIMES = f"{_FACTOR} ?[x×] ?{_FACTOR}"
_MORE = (
    f"(?i)(?: with)?(?: (?P<count>{COUNT})| an?| the| one|(?<= with))(?: {SUIT_NAME})?"
    f" (?P<card>{PLURAL}|{RANK}s|{CARD})"
    rf"(?:(?<=wild) {NO_COUNT}(?:cards?|{PLURAL}|{NAME}|2s?))?(?:{SUIT_WORD})?(?!\S)"
)


def count(place: Place, how_many: str, plural: str) -> Phrase:
    card = one_card(plural, place.game)
    size = number(how_many)
    fewer = (card.ascii * (size - more) for more in _counted_already(place, card) if more < size)
    return Phrase((card.ascii * size,), tuple(fewer))


def _counted_already(place: Place, counted: Card) -> Iterator[int]:
    """How many of the next cards a count may include, as in "five kings one wild".

    It never includes a card after "and".
    """
    total, at = 0, place.found[place.at].match.end()
    while more := re.compile(_MORE).match(place.text, at):
        card = one_card(more["card"], place.game)
        stands_in = place.is_meld and card.rank == place.game.rulebook.wild.rank
        if card.rank != counted.rank and not stands_in:
            return
        total += number(more["count"]) if more["count"] else 1
        at = more.end()
        yield total


def perfect_set(place: Place, plural: str) -> Phrase:
    if place.game.has_runs:
        cause = "Only Mille has perfect sets."
        raise unreadable("unknown-card", cause, "Say how many cards there are, as in four fives.")
    return Phrase((Card(one_card(plural, place.game).rank).ascii * place.game.deck.of_a_rank,))


def wilds(place: Place, how_many: str) -> Phrase:
    return Phrase((place.game.rulebook.wild.ascii * number(how_many),))


def short_count(place: Place, how_many: str, plural: str) -> Phrase:
    """In "two qs" the s may be a plural or a suit, and the count may be a card."""
    game = place.game
    size = number(how_many)
    spade = one_card(plural, game)
    counted = count(place, how_many, plural[:-1])
    if spade in game.rules.named_cards and size <= game.deck.packs:
        return counted._replace(meanings=(*counted.meanings, spade.ascii * size))
    if "pair" in how_many.lower():
        return counted
    if size > game.deck.of_a_rank and not place.is_meld:  # there are no ten jacks
        return Phrase((place.typed,))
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
        said = short_count(place, digit, plural)
        return Phrase((*as_cards, *said.meanings), said.doubts)
    is_named = spade in game.rules.named_cards and not plural.istitle()
    if is_named or (game.has_runs and place.followed_by(f" {RANK}s")):
        return Phrase(as_cards)
    return Phrase(as_cards, (counted,), Caution("two cards", "not-a-count"))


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
    """With no plural, "three king" may be two cards or a count."""
    as_cards = " ".join(plain(word, place.game) for word in place.typed.split())
    counted = one_card(card, place.game).ascii * number(how_many)
    return Phrase((as_cards,), (counted,))


def times(place: Place, left: str, right: str) -> Phrase:
    """Either side may be the number."""
    game = place.game
    counts = [*_copies_of(right, left, game), *_copies_of(left, right, game)]
    if not counts:
        return Phrase((place.typed,))
    possible = [cards for cards in counts if len(cards) <= game.deck.of_a_rank]
    return Phrase(tuple(dict.fromkeys(map("".join, possible or counts[:1]))))


def in_one_order(game: Game, sentence: Sentence) -> Sentence:
    """In "4xK 3x7" the count that is clear shows which side the number is on in the other."""
    sides = [_by_side_of_number(game, phrase) for phrase in sentence]
    clear = {side for meanings in sides if len(meanings) == 1 for side in meanings}
    if len(clear) != 1:
        return sentence
    (side,) = clear
    slash = [phrase.typed for phrase in sentence].index("/")
    ordered = list(sentence)
    for at, (phrase, meanings) in enumerate(zip(sentence, sides, strict=True)):
        if len(phrase.meanings) > 1 and meanings:
            cards = meanings.pop(side)
            (other,) = meanings.values()
            if at < slash and len(cards) < SMALLEST_MELD:  # it needs the cards beside it
                ordered[at] = phrase._replace(rather="".join(cards))
            else:
                ordered[at] = phrase._replace(meanings=("".join(cards),), otherwise="".join(other))
    return ordered


def _by_side_of_number(game: Game, phrase: Phrase) -> dict[str, list[str]]:
    found = re.fullmatch(f"(?i){TIMES}", phrase.typed) if set(phrase.typed) & set("xX×") else None
    if not found:
        return {}
    left, right = found.groups()
    ways = {"left": _copies_of(right, left, game), "right": _copies_of(left, right, game)}
    return {
        side: cards
        for side, way in ways.items()
        for cards in way
        if "".join(cards) in phrase.meanings
    }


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
    caution = Caution("two cards, not as a range", "not-a-range", insists=True)
    return Phrase((run, apart) if place.is_meld else (apart,), (run,), caution, rather=apart)


def _ranks_between(first: Card, last: Card) -> list[str]:
    """An ace goes at the nearer end."""
    low, high = sorted((first.rank, last.rank))
    ranks = list(range(low, high + 1))
    if low == ACE and high > KING // 2 + 1:
        ranks = [*range(high, KING + 1), ACE]
    return [RANK_LETTERS[rank] for rank in ranks]
