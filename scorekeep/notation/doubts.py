"""What else an entry might mean. Such a meaning is never taken: it is only offered."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from scorekeep.games.game import Game
from scorekeep.model.english import did_you_mean
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Refusal
from scorekeep.notation.cards import CARD_WORDS
from scorekeep.notation.forms import has_words, is_spoken, read_sentence
from scorekeep.notation.halves import splits
from scorekeep.notation.phrases import (
    CARD,
    COUNT,
    JOINER,
    NAME,
    NO_COUNT,
    NUMBER,
    PLURAL,
    RANK,
    SUIT,
    SUIT_NAME,
    SUIT_WORD,
    SYMBOL,
    Caution,
    Phrase,
    Sentence,
    number,
)
from scorekeep.notation.values import DASHES

_MOST_DOUBTS = 12


class Trial(NamedTuple):
    """A whole entry, with some of its words taken in another way."""

    sentence: Sentence
    typed: str = ""
    caution: Caution | None = None
    size: int = 0  # if the words are taken to count a meld's cards, it must have that many

    def fits(self, entry: Entry, chosen: Entry) -> bool:
        sizes = [len(meld.cards) for meld in entry.melds if meld not in chosen.melds]
        return not self.size or self.size in sizes


_STANDS_FOR = f"(?: as(?: an?| the)?)? (?!wild){NO_COUNT}"
_A_WILD = f"(?:^|, |{JOINER} |{PLURAL} )(?:an?|the|one|{COUNT}) (?:wild|joker|deuce)"
_NOT_IN_A_LIST = rf"(?!(?: {NO_COUNT}{CARD}|{SUIT_WORD})(?!\S))"
_NO_PLURAL = rf"(?!{RANK}s(?!\S)(?! {RANK}s))"  # "three 9s" is a count, but "three 4s 5s" a run
_SIZE = f"(?P<size>{COUNT})"
_SAID_SUIT = f"(?P<suit>{SUIT_NAME}s?|{SYMBOL})"
_WORD_OR_RANGE = r"\S+(?: (?:to|through|-) \S+)?"
_OPENING_COUNT = "(?:^|, )(?:two|three|four)"
_ONE_RANK = f"(?P<rank>{RANK})(?P=rank)*"
_DASH = f"[{DASHES}]"

_ONE_WILD = r"\g<wild>"
_WITH = r"\g<cards> with"
_AS_LAID = Caution("cards that were laid, not as the hand")

# Words that reach across phrases. Each pattern has the other way to put it.
_ANYWHERE = {
    # 3 jacks w JD
    f"(?P<cards>{COUNT} (?:{PLURAL}|{RANK}s)) w(?= [^,;])": _WITH,
    # QQ w the spade queen
    rf"(?P<cards>\S+) w(?= (?:an|the|one|a {NAME})\b)": _WITH,
}
_IN_MELDS = _ANYWHERE | {
    # KK wild king
    f"(?P<wild>wild){_STANDS_FOR}(?:{NAME}|{RANK}){_NOT_IN_A_LIST}": _ONE_WILD,
    # 4S 6S and a joker 5S
    f"(?P<wild>{_A_WILD}){_STANDS_FOR}{CARD}(?:{SUIT_WORD})?{_NOT_IN_A_LIST}": _ONE_WILD,
    # four hearts 5 6 7 8
    rf"{_SIZE} {_SAID_SUIT}(?: ,)? (?P<cards>{_WORD_OR_RANGE})": r"\g<cards> \g<suit>",
    # four hearts 5H 6H 7H 8H
    rf"{_SIZE} {_SAID_SUIT} (?P<cards>\S+{SUIT})": r"\g<cards>",
    # 5 6 7 8 four hearts
    f"{_SIZE} {_SAID_SUIT}": r"\g<suit>",
    # four 5678H
    f"(?P<size>{NUMBER}) {_NO_PLURAL}(?P<cards>(?:{RANK}{SUIT}?-?)+)": r"\g<cards>",
    # run of 3 456S
    rf"(?P<opening>(?:set|run) of) {_SIZE}(?: ,)? (?P<cards>[^\s,;]+)": r"\g<opening> \g<cards>",
    # KKK -AAA
    rf"{_DASH}+(?P<hand>\S+)(?<!{_DASH})": r"/ \g<hand>",
}
# KKK - AAA. With two such dashes, or with a hand, they only keep the melds apart.
_WITH_ONE_DASH = {rf"(?P<laid>\S*?){_DASH}+ (?P<hand>\S+)": r"\g<laid> / \g<hand>"}
_IN_A_HAND = _ANYWHERE | {
    # two 9; three 555
    f"(?P<count>{_OPENING_COUNT}) {_ONE_RANK}{_NOT_IN_A_LIST}": r"\g<count> \g<rank>'s",
}

_WORD_WITH_A_VOWEL = r"\b(?!(?:left|stuck|caught) with)(?=[a-z]*[aeiou])[a-z]{2,}\b"
_SIGNS = r"[:!?+*|\\()\[\]]+"
_WORD_OR_SIGN = f"(?i){_WORD_WITH_A_VOWEL}|{_SIGNS}"
_STRAY = "\0"
_KNOWN_WORD = (
    f"(?i){NAME}|{PLURAL}|{SUIT_NAME}s?|{JOINER}|(?:joker|wild|[atjqkshdcwx])+"
    "|an|the|one|pair|of|to|through|cards?|hand|in|holding|set|run|perfect|melded|laid"
)


def of_phrases(sentence: Sentence) -> Iterator[Trial]:
    """Each phrase's doubts by themselves, and then mixed with those of the phrases like it."""
    doubtful = [(at, phrase) for at, phrase in enumerate(sentence) if phrase.doubts]
    for at, phrase in doubtful[:_MOST_DOUBTS]:
        doubted = Phrase(phrase.doubts, typed=phrase.typed)
        yield Trial([*sentence[:at], doubted, *sentence[at + 1 :]], phrase.typed, phrase.caution)
    if len(doubtful) > 1:
        _, first = doubtful[0]
        mixed = [
            Phrase(each.doubts + each.meanings, typed=each.typed)
            if each.doubts and bool(each.caution) == bool(first.caution)
            else each
            for each in sentence
        ]
        caution = first.caution._replace(insists=False) if first.caution else None
        yield Trial(mixed, first.typed, caution)


def of_wording(game: Game, melds: str, hand: str) -> Iterator[Trial]:
    """The entry with each doubtful run of words put in another way."""
    has_one_dash = len(re.findall(f"{_DASH} ", melds)) == 1 and not hand.strip()
    in_melds = _IN_MELDS | _WITH_ONE_DASH if has_one_dash else _IN_MELDS
    for found, reworded in islice(_reworded(melds, in_melds), _MOST_DOUBTS):
        laid, dash, held = reworded.partition("/")
        size = number(found["size"]) if "size" in found.groupdict() else 0
        caution = _AS_LAID if dash and not is_spoken(melds) else None
        with suppress(Refusal):
            yield Trial(read_sentence(game, laid, f"{held} {hand}"), found[0], caution, size)
    for _, reworded in islice(_reworded(hand, _IN_A_HAND), _MOST_DOUBTS):
        with suppress(Refusal):
            yield Trial(read_sentence(game, melds, reworded))


def of_strays(game: Game, text: str) -> Iterator[Sentence]:
    """The entry without its words and signs that are in no form, or with a known word for one."""
    first, *rest = re.sub(_WORD_OR_SIGN, _marked_if_stray, text).split(_STRAY)
    if not rest:
        return
    for word in ("", "with", "in hand", "to"):
        with suppress(Refusal):
            for melds, hand in splits(" ".join([first, word, *rest]))[:_MOST_DOUBTS]:
                sentence = read_sentence(game, melds, hand)
                yield sentence
                yield from (trial.sentence for trial in of_phrases(sentence))


def _marked_if_stray(found: re.Match[str]) -> str:
    """A misspelt card is no stray: to leave it out would lose a card."""
    is_known = re.fullmatch(_KNOWN_WORD, found[0]) or did_you_mean(found[0], CARD_WORDS)
    return found[0] if is_known else _STRAY


def _reworded(text: str, doubts: dict[str, str]) -> Iterator[tuple[re.Match[str], str]]:
    if not has_words(text) and not re.search(r"[^\w\s,;]", text):
        return  # plain notation is in no doubt, and the patterns are slow to compile
    text = " ".join(re.sub("([,;])", r" \1 ", text).split())
    for pattern, replacement in doubts.items():
        for found in re.finditer(rf"(?i)(?<!\S)(?:{pattern})(?!\S)", text):
            before, after = text[: found.start()], text[found.end() :]
            yield found, before + found.expand(replacement) + after
