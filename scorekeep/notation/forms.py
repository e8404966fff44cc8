"""The closed set of forms in which words are read. The manual lists them one for one."""

import re

from scorekeep.games.game import Game
from scorekeep.model.english import quoted
from scorekeep.model.problems import unreadable
from scorekeep.notation import counts, spoken
from scorekeep.notation.grammar import Form, Grammar, pieces
from scorekeep.notation.phrases import (
    CARD,
    COUNT,
    JOINER,
    NAME,
    NO_COUNT,
    NUMBER,
    PLURAL,
    RANK,
    SUIT_NAME,
    SUIT_WORD,
    SYMBOL,
    Sentence,
)
from scorekeep.notation.values import DASHES

_SUITED = f"({RANK}(?:[hdc]|{SYMBOL}))"  # not a spade, since its s may be a plural
_BEFORE_A_CARD = rf"(?= (?:{SUIT_NAME} )?({CARD})(?!\S))"
_WILD_AS = rf"2|two|deuce|joker|card|(?!wild)(?:{NAME}|{RANK})(?=$| {JOINER} )"
_SIGN = f"[{DASHES}+]"
_SIGNED_NUMBER = rf"(?:(?<!\S){_SIGN}|^\s*{_SIGN}\s*)\d+(?!\S)"
_NO_CARDS = r"(?i:nothing|none|no melds)"
_NOTHING = rf"(?i)(?:[\s,;]|{JOINER})*(?:{_NO_CARDS}(?:[\s,;]|{JOINER})*)?"
# Elsewhere the "a" could be the last ace of the meld before.
_ARTICLE = r"(?:^|[,;]|\b(?:and|with|melded|laid)\b) *(?:a|the|one) "
_MELD_OPENING = (
    rf"(?i)(?:{_ARTICLE})?\b(?:(?<!perfect )(?:set|run)(?: of)?(?= +[^\s,;])|(?=perfect set))"
    r"|\b(?:melded|laid)\b"
)

FORMS = {
    "perfect set": Form(f"perfect set of ({PLURAL}|{RANK}s)", counts.perfect_set, is_speech=True),
    "wild count": Form(f"({COUNT}) wild (?:{PLURAL}|2s|card['’]?s)", counts.wilds, is_speech=True),
    "count": Form(f"({COUNT})[ -]*({PLURAL}(?:{SUIT_WORD})?)", counts.count, is_speech=True),
    "short count": Form(f"({NUMBER}) ({RANK}s)", counts.short_count, is_speech=True),
    "times": Form(counts.TIMES, counts.times, is_speech=True),
    "range": Form(f"({CARD})( ?[{DASHES}] ?| to | through )({CARD})", counts.range_),
    "digit count": Form(f"([2-9]|10) ({RANK}s)", counts.digit_count),
    "copies": Form(f"({NUMBER}) {_SUITED}", counts.copies),
    "two copies": Form(f"2 {_SUITED}", counts.two_copies),
    "wild": Form(f"wild {NO_COUNT}({_WILD_AS})", spoken.wild),
    "singular": Form(
        f"(two|three|four) ((?:jack|queen|king|ace|wild)(?:{SUIT_WORD})?)", counts.singular
    ),
    "one": Form(f"(?:one|1|an|the){_BEFORE_A_CARD}", spoken.one, is_speech=True),
    "a": Form(rf"a(?= {NO_COUNT}\S){_BEFORE_A_CARD}", spoken.a),
    "and": Form(JOINER, spoken.nothing, is_speech=True),
    "suit first": Form(f"({SUIT_NAME}s?) {NO_COUNT}({NAME}|{RANK})", spoken.suit_first),
    "cards": Form(r"\S+", spoken.cards),
}

BARE_RANKS = r"(?i:[ \datjqk,/]*)"
_NO_WORD_A = r"(?!(?:.* )?a(?!\S))"
_ONLY_CARDS = rf"(?i)(?!.*jack)(?:{RANK}[shdc]?|[ ,])*"  # "jack" spells J, A♣ and K
_TYPED = Grammar(
    FORMS,
    shortcuts={
        _NO_WORD_A + BARE_RANKS: ("cards",),
        _ONLY_CARDS: ("digit count", "two copies", "a", "cards"),
    },
    speech_words=frozenset({"of"}),
)
scan = _TYPED.scan
is_spoken = _TYPED.is_spoken


def read_sentence(game: Game, melds: str, hand: str) -> Sentence:
    """All that each phrase of a typed entry could mean."""
    melds = re.sub(_MELD_OPENING, ", ", melds)
    melds, hand = (_without_nothing(half) for half in (melds, hand))
    for text in pieces(melds, hand):
        if signed := re.search(_SIGNED_NUMBER, text):
            cause = f"{quoted(signed[0].strip())} is a number with a sign, not cards."
            raise unreadable("unknown-card", cause, "Give a player's cards or their points.")
    return counts.in_one_order(game, _TYPED.read(game, melds, hand))


def is_nothing(half: str) -> bool:
    return bool(re.fullmatch(_NOTHING, half))


def _without_nothing(half: str) -> str:
    """Among cards the word is refused, since it may mark the start of the hand."""
    if is_nothing(half):
        return re.sub(_NO_CARDS, "", half)
    if found := re.search(_NO_CARDS, half):
        cause = f"{quoted(found[0])} stands for no cards, but there is more beside it."
        remedy = "Put a / between the melds and the hand, as in: nothing / 3 4 K."
        raise unreadable("unknown-card", cause, remedy)
    return half


def has_words(text: str) -> bool:
    """Whether the text has a count, a range or a word, and so may not mean what it seems to."""
    if re.search(rf"(?i){NAME}|{SUIT_NAME}|hand|holding|set|run|laid|melded|\bw/", text):
        return True
    return any(found.form not in ("cards", "a") for found in _TYPED.scan_entry(text))
