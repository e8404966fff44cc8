"""All that each phrase could mean, in the plain notation: "four kings" is KKKK.

Nothing is chosen here. That is for the card reader, which sees the whole entry.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.model.cards import ACE, KING, RANK_LETTERS, Card
from scorekeep.model.english import quoted
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.notation import phrases
from scorekeep.notation.cards import read_cards
from scorekeep.notation.phrases import CARD, COUNT, NAME, PLURAL, RANK, SUIT, SUIT_WORD
from scorekeep.notation.values import DASHES

_SAID_SUIT = r"(?i)\b(?:of|spade|heart|diamond|club)"


class Doubt(NamedTuple):
    """A less likely meaning. It is never taken, and gets a warning if it scores differently."""

    meaning: str
    read_as: str  # what was taken instead: "an ace"
    code: str = "other-reading"
    insists: bool = False  # if so, it gets its warning even where it would be illegal


class Phrase(NamedTuple):
    meanings: tuple[str, ...]  # all equally likely
    doubt: Doubt | None = None
    rather: str | None = None  # what it means first, if that can be laid
    otherwise: str | None = None  # what it means if nothing else can be laid
    typed: str = ""


class Interpreter:
    """For one meld or one hand. Each method gives the meanings of one kind of phrase."""

    def __init__(self, game: Game, text: str, *, is_meld: bool, spoken: bool, stored: bool) -> None:
        self._game = game
        self._text = _with_suit_before_joker(text) if game.deck.jokers else text
        self._is_meld = is_meld
        self._spoken = spoken  # true of the whole entry
        self._stored = stored
        self._found = list(phrases.scan(self._text, stored=stored))
        self._at = 0

    def phrases(self) -> list[Phrase]:
        signed = re.search(rf"(?:(?<!\S)[{DASHES}+]|^\s*[{DASHES}+]\s*)\d+(?!\S)", self._text)
        if signed and not self._stored:
            cause = f"{quoted(signed[0].strip())} is a number with a sign, not cards."
            raise unreadable("unknown-card", cause, "Give a player's cards or their points.")
        read = []
        for at, (kind, match) in enumerate(self._found):
            self._at = at
            phrase: Phrase = getattr(self, f"_{kind}")(match[0], *match.groups())
            read.append(phrase._replace(typed=phrase.typed or match[0]))
        return read

    def _count(self, typed: str, number: str, plural: str) -> Phrase:
        count, card = _number(number), self._card(plural)
        # In "four queens with a queen of spades", the speaker may have counted it already.
        if more := self._next(rf"\s+with\s+(?:({COUNT})\s+|(?:an?|the|one)\s+)?({PLURAL}|{CARD})"):
            fewer = card.ascii * (count - _number(more[1] or "1"))
            if self._card(more[2]).rank == card.rank:
                doubt = Doubt(fewer, "more cards, not as one of them", "one-more")
                return Phrase((card.ascii * count,), doubt, typed=typed + more[0])
        return Phrase((card.ascii * count,))

    def _wilds(self, typed: str, number: str, plural: str) -> Phrase:
        return Phrase((self._game.rulebook.wild.ascii * _number(number),))

    def _plural(self, typed: str, number: str, plural: str) -> Phrase:
        """In "two qs" the s may be a plural or a suit, and the count may be a card."""
        count, spade = _number(number), self._card(plural)
        counted = self._count(typed, number, plural[:-1])
        if spade in self._game.rules.named_cards and count <= self._game.deck.packs:
            return Phrase((*counted.meanings, spade.ascii * count))
        if "pair" in number.lower():
            return counted
        if count > self._game.deck.of_a_rank and not self._is_meld:  # there are no ten jacks
            return Phrase((typed,), Doubt(counted.meanings[0], "two cards", "not-a-count", True))
        return counted._replace(otherwise=typed)

    def _digit(self, typed: str, digit: str, plural: str) -> Phrase:
        count, spade = int(digit), self._card(plural)
        counted = Card(spade.rank).ascii * count
        if self._is_meld and re.fullmatch(phrases.ONLY_DIGIT_COUNTS, self._text):
            return Phrase((typed,), otherwise=counted)
        if count > self._game.deck.of_a_rank:
            return Phrase((typed,))
        if self._spoken:
            return Phrase((typed, *self._plural(typed, digit, plural).meanings))
        is_named = spade in self._game.rules.named_cards and not plural.istitle()
        is_plain = is_named or (self._game.has_runs and self._next(rf"\s+{RANK}s"))
        return Phrase((typed,), None if is_plain else Doubt(counted, "two cards", "not-a-count"))

    def _copies(self, typed: str, number: str, card: str) -> Phrase:
        copies = self._card(card).ascii * _number(number)
        if "pair" in number.lower():
            return Phrase((copies,))
        return Phrase((copies, typed)) if self._spoken else self._uncounted(typed, copies)

    def _two(self, typed: str, card: str) -> Phrase:
        may_count = self._is_spoken_here() and self._card(card) in self._game.rules.named_cards
        return self._copies(typed, "2", card) if may_count else Phrase((typed,))

    def _singular(self, typed: str, number: str, name: str) -> Phrase:
        return self._uncounted(typed, self._card(name).ascii * _number(number))

    def _uncounted(self, typed: str, copies: str) -> Phrase:
        as_cards = " ".join(map(self._plain, typed.split()))
        return Phrase((as_cards,), Doubt(copies, "two cards", "not-a-count"))

    def _wild(self, typed: str, name: str) -> Phrase:
        """The words "wild two" are one card, or a wild card and then a 2."""
        wild = self._game.rulebook.wild
        one, both = wild.ascii, f"{wild.ascii} {self._plain(name)}"
        if name.lower() != "card" and self._card(name) != wild:
            return Phrase((both,))
        if name.lower() == "card" or self._kind(-1) in ("a", "one"):
            return Phrase((one,))
        return Phrase((one, both)) if self._spoken else Phrase((both,), Doubt(one, "two cards"))

    def _times(self, typed: str, left: str, right: str) -> Phrase:
        deck, readings = self._game.deck, []
        for number, what in ((left, right), (right, left)):
            if number.isdigit() and not (what.isdigit() and not 2 <= int(what) <= 10):
                card = self._card(what)
                if int(number) > deck.packs and re.fullmatch(f"(?i){RANK}s", what):
                    card = Card(card.rank)  # 4xKs cannot be four kings of spades
                readings.append((int(number), card))
        possible = [(count, card) for count, card in readings if count <= deck.of_a_rank]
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
        apart, is_range = f"{self._plain(start)}-{self._plain(end)}", low and len(suits) < 2
        if sign.strip() not in DASHES:
            return Phrase((run if is_range else typed,))
        if not is_range or high - low < 2 or not self._game.has_runs:
            return Phrase((apart,))
        doubt = Doubt(run, "two cards, not as a range", "not-a-range", insists=True)
        return Phrase((run, apart) if self._is_meld else (apart,), doubt, rather=apart)

    def _one(self, typed: str, card: str) -> Phrase:
        """It counts the next card. But in a list, such as 1 2 3 4, it may be the ace."""
        may_be_ace = typed.lower() in ("1", "one") and self._is_in_a_list() and not self._stored
        return Phrase(("", "A") if may_be_ace else ("",))

    def _a(self, typed: str, card: str) -> Phrase:
        """The ace, or the a of "a king"."""
        is_name = bool(re.fullmatch(f"(?i){NAME}", card))
        ace, article, either = Phrase(("A",)), Phrase(("",), otherwise="A"), Phrase(("", "A"))
        if self._stored:
            return article if is_name and self._spoken else ace
        if card.lower() == "a":
            return ace
        if not self._spoken:
            is_plain = (typed + card).isupper() or not (is_name or card != card.lower())
            doubt = None if is_plain else Doubt("", "an ace and another card")
            return Phrase(("A",), doubt, typed=f"{typed} {card}")
        if is_name or self._is_spoken_here():
            return either if self._is_in_a_list() or not (is_name or typed == "a") else article
        return ace if self._is_in_a_list() else either

    def _joiner(self, typed: str) -> Phrase:
        return Phrase(("",))

    def _suit(self, typed: str, suit: str, rank: str) -> Phrase:
        """In "7 spade queen" the suit may go with either card."""
        card, backward = self._card(rank), f"{suit} {self._plain(rank)}"
        forward = card.ascii + suit[0].upper()
        follows_of = self._at and self._found[self._at - 1].match[0].lower() == "of"
        if follows_of or not card.rank or self._next(SUIT_WORD):
            return Phrase((backward,))
        if self._kind(-1) in (None, "suit", "a", "one", "joiner"):
            return Phrase((forward,))
        if suit.lower().endswith("s"):
            return Phrase((backward,), Doubt(forward, "the suit of the card before it"))
        return Phrase((backward, forward))

    def _word(self, typed: str) -> Phrase:
        is_wild = typed.lower().startswith("w" if self._stored else "ws")
        if typed[-1] in "sS" and not is_wild and re.fullmatch(f"(?i){PLURAL}", typed):
            remedy = f"Put the number first, as in three {typed.lower()}."
            raise unreadable("unknown-card", f"{quoted(typed)} does not say how many.", remedy)
        return self._with_later_suit(typed) or Phrase((self._plain(typed),))

    def _with_later_suit(self, typed: str) -> Phrase | None:
        """In "queen and king of spades" the suit may be meant for both."""
        has_suit_word = re.search(_SAID_SUIT, self._text) and not self._stored
        if not has_suit_word or not re.fullmatch(f"(?i){NAME}|{RANK}", typed):
            return None
        later = self._next(rf"(?:\s+(?:,|and|&|(?!a\s){CARD}))*?\s+((?:{NAME}|{RANK}){SUIT_WORD})")
        if not later or not re.search(_SAID_SUIT, later[1]):
            return None
        card, last = self._card(typed), self._card(later[1])
        suited = Card(card.rank, last.suit)
        is_named = suited in self._game.rules.named_cards
        may_run = self._game.has_runs and card.rank and not self._is_meld
        if card.rank == last.rank or not (is_named or may_run):
            return None
        if is_named and re.search(r"(?i)\band\b|&", later[0]):
            return Phrase((card.ascii, suited.ascii))
        return Phrase((card.ascii,), Doubt(suited.ascii, "a card with no suit"))

    def _next(self, pattern: str) -> re.Match[str] | None:
        """The words after this phrase, if they fit."""
        end = self._found[self._at].match.end()
        return re.compile(rf"(?i){pattern}(?!\S)").match(self._text, end)

    def _kind(self, step: int) -> str | None:
        at = self._at + step
        return self._found[at].kind if 0 <= at < len(self._found) else None

    def _is_in_a_list(self) -> bool:
        """Whether a card stands by itself just before this word, or just after the next card."""
        return any(
            self._kind(step) in ("word", "range")
            and (step > 0 or self._kind(-2) not in ("a", "one"))
            and re.match(rf"(?i){CARD}\b", self._found[self._at + step].match[0])
            for step in (-1, 2)
        )

    def _is_spoken_here(self) -> bool:
        return self._spoken and phrases.is_spoken(self._text, stored=self._stored)

    def _plain(self, word: str) -> str:
        """The word with its wild cards spelt out, unless it would still not be cards."""
        wild = self._game.rulebook.wild.ascii
        plain = re.sub("(?i)wilds?|w", wild, re.sub("(?i)deuce", "2", word))
        if plain != word and word.upper() != "TWO":
            with suppress(Refusal):
                read_cards(plain)
                return plain
        return word

    def _card(self, text: str) -> Card:
        word, *suit = text.split()
        if found := re.fullmatch(rf"(?i)({NAME})(?:e?s|['’]s)|(.+)['’]s|(w)s", word):
            word = "".join(filter(None, found.groups()))
        (card,) = read_cards(" ".join([self._plain(word), *suit]), has_joker=True)
        return card


def _with_suit_before_joker(text: str) -> str:
    """The joker has no suit, so in "9 8 joker hearts" the suit goes with the 8."""
    text = re.sub(rf"(?i)(?<=[\dajqkt])(w|wild|joker)({SUIT})", r"\2\1", text)
    joker = r"\s+(?:(?:and|with)\s+)?(?:(?:a|the)\s+)?(?:w|wild|joker|jk)"

    def swapped(found: re.Match[str]) -> str:
        last, wild, suit = found.groups()
        repeats = last.lower() == suit.split()[-1][0].lower()  # as in "9H 8H joker hearts"
        return last + wild if repeats else f"{last} {suit}{wild}"

    return re.sub(rf"(?i)([^\s,])({joker})({SUIT_WORD}|{SUIT})(?!\S)", swapped, text)


def _number(word: str) -> int:
    return int(word) if word.isdigit() else phrases.NUMBERS.get(word.lower(), 2)  # or "a pair of"
