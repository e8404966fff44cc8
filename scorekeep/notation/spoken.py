"""Cards as people say them, rewritten in the plain notation: "four kings" becomes KKKK."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.model.cards import ACE, KING, RANK_LETTERS, Card
from scorekeep.model.english import quoted
from scorekeep.model.problems import Problem, Refusal, unreadable
from scorekeep.notation.cards import RANK_WORDS, read_cards
from scorekeep.notation.values import DASHES

_NUMBERS = {word.lower(): rank for rank, word in enumerate(RANK_WORDS[1:10], start=2)}
_NUMBER = rf"(?:{'|'.join(_NUMBERS)}|(?:(?:a|one)\s+)?pair\s+of)"
_DIGITS = "(?:1[0-6]|[1-9])"
_NAME = f"(?:{'|'.join(RANK_WORDS)}|deuce|joker|wild)"
_RANK = "(?:10|[2-9atjqk])"
_SYMBOL = "[♠♤♥♡♦♢♣♧]\ufe0f?"
_SUIT = f"(?:[shdc]|{_SYMBOL})"
_SUIT_WORD = rf"(?:\s+of)?\s+(?:(?:spade|heart|diamond|club)s?|{_SUIT})"
_PLURAL = rf"(?:{_NAME}(?:e?s|['’]s)|(?:{_RANK}|w)['’]s|ws)"
_CARD = rf"(?:{_NAME}|{_RANK}{_SUIT}?|jk|w)"
_OPERAND = rf"(?:{_DIGITS}|{_PLURAL}|{_CARD})"

# The first that fits a whole word or words is taken. Each has a method of Rewriter.
_PHRASES = {
    "count": rf"({_NUMBER}|{_DIGITS})[\s-]*({_PLURAL}(?:{_SUIT_WORD})?)",
    "plural": rf"({_NUMBER})\s+({_RANK}s)",
    "times": rf"({_OPERAND})\s*[x×]\s*({_OPERAND})",
    "range": rf"({_CARD})(\s*[{DASHES}]\s*|\s+(?:to|through)\s+)({_CARD})",
    "digit": rf"([2-9]|10)\s+({_RANK}s)",
    "copies": rf"({_NUMBER})\s+({_RANK}(?:[hdc]|{_SYMBOL}))",
    "one": rf"(?:one|1|an|the)(?=\s+{_CARD}(?!\S))",
    "a": rf"a(?=\s+{_NAME}(?!\S))(?!\s+{_NUMBER}\s+(?:{_PLURAL}|{_RANK}s)(?!\S))",
    "joiner": "and|with|&",
    "word": r"(\S+)",
}
_SIGNS_OF_SPEECH = ("count", "plural", "times", "one", "joiner")
_ONLY_DIGIT_COUNTS = rf"(?i)(?:\s*[3-8]\s+{_RANK}s(?!\S))+\s*"


class Phrase(NamedTuple):
    meanings: tuple[str, ...]
    otherwise: str | None = None  # what it means if none of those can be laid
    warning: Problem | None = None  # due if the cards are read as they were typed
    is_dash: bool = False


def is_spoken(melds: str, hand: str = "") -> bool:
    """Whether an entry has counts, "and" or "with". That changes what "a" and "2 qs" can mean."""
    pieces = re.split("[,;]", melds)
    return any(
        kind in _SIGNS_OF_SPEECH
        for piece in pieces + re.split("[,;]", hand)
        for kind, _ in _scan(piece)
    ) or any(
        re.fullmatch(_ONLY_DIGIT_COUNTS, piece) and len(piece.split()) == 2 for piece in pieces
    )


def _scan(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    # Bare ranks are only words, and the other patterns are slow to compile.
    kinds = ["word"] if re.fullmatch(r"(?i)[\s\datjqk]*", text) else _PHRASES
    at = 0
    while word := re.compile(r"\S").search(text, at):
        kind, found = next(
            (kind, found) for kind in kinds if (found := _pattern(kind).match(text, word.start()))
        )
        yield kind, found
        at = found.end()


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?:{_PHRASES[kind]})(?!\S)")


class Rewriter:
    def __init__(self, game: Game, *, spoken: bool) -> None:
        self._game = game
        self._spoken = spoken
        self._digits_count = False  # in a meld such as 3 9s

    def phrases(self, text: str, *, is_meld: bool) -> list[Phrase]:
        text = self._with_suit_before_joker(text)
        self._digits_count = is_meld and bool(re.fullmatch(_ONLY_DIGIT_COUNTS, text))
        phrases = [
            getattr(self, f"_{kind}")(found[0], *found.groups()) for kind, found in _scan(text)
        ]
        return phrases + self._one_of_them(text)

    def _one_of_them(self, text: str) -> list[Phrase]:
        """In "four queens with the queen of spades", the speaker may have counted it already."""
        found = "with" in text.lower() and re.search(
            rf"(?i)\b({_PLURAL})\s+with\s+(?:the\s+)?({_CARD})(?!\S)", text
        )
        if not found or self._card(found[1]).rank != self._card(found[2]).rank:
            return []
        cause = f"The card after {quoted(found[1] + ' with')} was read as one more."
        remedy = "If it was among them, count one fewer. If not, say and."
        return [Phrase(("",), warning=Problem("one-more", cause, remedy))]

    def _count(self, typed: str, number: str, plural: str) -> Phrase:
        return Phrase((self._card(plural).ascii * _number(number),))

    def _plural(self, typed: str, number: str, plural: str) -> Phrase:
        count, spade = _number(number), self._card(plural)
        plain = Card(spade.rank).ascii * count
        as_cards = None if "pair" in number.lower() else typed
        if spade in self._game.rules.named_cards and count <= self._game.deck.packs:
            return Phrase((plain, spade.ascii * count))
        return Phrase((plain,), as_cards)

    def _digit(self, typed: str, digit: str, plural: str) -> Phrase:
        count, spade = int(digit), self._card(plural)
        counted = Card(spade.rank).ascii * count
        if self._digits_count:
            return Phrase((typed,), counted)
        if count > self._game.deck.of_a_rank:
            return Phrase((typed,))
        if self._spoken:
            return Phrase((typed, *self._plural(typed, digit, plural).meanings))
        cause = f"{quoted(typed)} was read as two cards, {digit} and {spade}."
        remedy = f"If you meant {count} of them, type {counted}."
        named = spade in self._game.rules.named_cards
        return Phrase((typed,), warning=None if named else Problem("not-a-count", cause, remedy))

    def _copies(self, typed: str, number: str, card: str) -> Phrase:
        copies = self._card(card).ascii * _number(number)
        if "pair" in number.lower():
            return Phrase((copies,))
        return Phrase((copies, typed) if self._spoken else (typed,))

    def _times(self, typed: str, left: str, right: str) -> Phrase:
        most = self._game.deck
        readings = []
        for number, what in ((left, right), (right, left)):
            if number.isdigit() and not (what.isdigit() and not 2 <= int(what) <= 10):
                card = self._card(what)
                if (
                    what[-1] in "sS"
                    and int(number) > most.packs
                    and re.fullmatch(f"(?i){_RANK}s", what)
                ):
                    card = Card(card.rank)  # 4xKs cannot be four kings of spades
                readings.append((int(number), card))
        possible = [(count, card) for count, card in readings if count <= most.of_a_rank]
        meanings = (card.ascii * count for count, card in possible or readings[:1])
        return Phrase(tuple(dict.fromkeys(meanings)) or (typed,))

    def _range(self, typed: str, start: str, sign: str, end: str) -> Phrase:
        first, last = self._card(start), self._card(end)
        low, high = sorted((first.rank, last.rank))
        if low == ACE and high > KING // 2 + 1:
            low, high = high, KING + 1
        suits = {first.suit, last.suit} - {""}
        run = "".join(RANK_LETTERS[rank if rank <= KING else ACE] for rank in range(low, high + 1))
        run += "".join(suits)
        apart = f"{self._plain(start)}-{self._plain(end)}"
        if not low or len(suits) > 1:
            return Phrase((apart if sign.strip() in DASHES else typed,))
        if sign.strip() not in DASHES:
            return Phrase((run,))
        if high - low < 2 or not self._game.has_runs:
            return Phrase((apart,))
        cause = f"{quoted(typed)} was read as two cards, not as a range."
        warning = Problem("not-a-range", cause, f"For the range, type {run}.")
        return Phrase((run, apart), warning=warning, is_dash=True)

    def _one(self, typed: str) -> Phrase:
        return Phrase(("",))

    def _a(self, typed: str) -> Phrase:
        return Phrase(("",), typed) if self._spoken else Phrase((typed,))

    _joiner = _one

    def _word(self, typed: str, _: str) -> Phrase:
        if re.fullmatch(f"(?i){_PLURAL}", typed) and not typed.lower().startswith("w"):
            remedy = f"Put the number first, as in three {typed.lower()}."
            raise unreadable("unknown-card", f"{quoted(typed)} does not say how many.", remedy)
        return Phrase((self._plain(typed),))

    def _plain(self, word: str) -> str:
        """The word with its wild cards spelt out, unless it would still not be cards."""
        plain = re.sub(
            "(?i)wilds?|w", self._game.rulebook.wild.ascii, re.sub("(?i)deuce", "2", word)
        )
        if plain != word and word.upper() != "TWO":
            with suppress(Refusal):
                read_cards(plain)
                return plain
        return word

    def _card(self, text: str) -> Card:
        word, *suit = text.split()
        if found := re.fullmatch(rf"(?i)({_NAME})(?:e?s|['’]s)|(.+)['’]s|(w)s", word):
            word = "".join(filter(None, found.groups()))
        (card,) = read_cards(" ".join([self._plain(word), *suit]), has_joker=True)
        return card

    def _with_suit_before_joker(self, text: str) -> str:
        """The joker has no suit, so in "9 8 joker hearts" the suit goes with the 8."""
        if not self._game.deck.jokers:
            return text
        text = re.sub(rf"(?i)(?<=[\dajqkt])(w|wild|joker)({_SUIT})", r"\2\1", text)
        joker = r"\s+(?:(?:and|with)\s+)?(?:(?:a|the)\s+)?(?:w|wild|joker|jk)"

        def swapped(found: re.Match[str]) -> str:
            last, wild, suit = found.groups()
            repeats = last.lower() == suit.split()[-1][0].lower()  # as in "9H 8H joker hearts"
            return last + wild if repeats else f"{last} {suit}{wild}"

        return re.sub(rf"(?i)(\S)({joker})({_SUIT_WORD}|{_SUIT})(?!\S)", swapped, text)


def _number(word: str) -> int:
    return int(word) if word.isdigit() else _NUMBERS.get(word.lower(), 2)  # else "a pair of"
