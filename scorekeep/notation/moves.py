"""Text to the moves of a turn."""

import re
from collections.abc import Sequence

from scorekeep.model.english import did_you_mean, quoted
from scorekeep.model.moves import Move
from scorekeep.model.problems import Refusal, unreadable
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.values import check_length

VERBS = ("draw", "take", "meld", "add", "discard")
_BEFORE_A_VERB = rf"(?i)\b(?=(?:{'|'.join(VERBS)})\b)"
_TO = r"(?i)\bto\b"
_FORMS = "A move is: draw CARD, take [CARD], meld CARDS, add CARDS to MELD, or discard CARD."


def read_moves(arguments: Sequence[str], reader: CardReader) -> list[Move]:
    """Read moves, quoted or not: each starts at its verb."""
    check_length(" ".join(arguments), "turn")
    texts: list[str] = []
    for argument in arguments:
        before, *at_verbs = re.split(_BEFORE_A_VERB, argument)
        has_verb = re.match(r"\s*[a-zA-Z]{3,}\s+\S", before)
        if texts and (not has_verb or _reads_as_cards(before, reader)):
            texts[-1] += " " + before
        elif before.strip():
            texts.append(before)
        texts += at_verbs
    if not texts:
        raise unreadable("unknown-move", "The turn has no move.", _FORMS)
    return [move for text in texts for move in _read_move(text.strip(" ,;"), reader)]


def _reads_as_cards(text: str, reader: CardReader) -> bool:
    try:
        CardReader(reader.game).cards(re.sub(_TO, " ", text))
    except Refusal:
        return False
    return True


def _read_move(text: str, reader: CardReader) -> list[Move]:
    verb, _, rest = " ".join(text.split()).partition(" ")
    verb = verb.lower()
    if verb == "take" and rest.lower() in ("pile", "the pile"):
        rest = ""
    try:
        if verb == "meld":
            melds = reader.melds(rest)
            if melds:
                return [Move(verb, meld.cards) for meld in melds]
        parts = re.split(_TO, rest)
        if verb == "add" and len(parts) == 2:
            cards, onto = (reader.cards(part) for part in parts)
            if cards and onto:
                return [Move(verb, cards, onto)]
        if verb in ("draw", "take", "discard"):
            cards = reader.cards(rest)
            if len(cards) == 1 or (verb == "take" and not cards):
                return [Move(verb, cards)]
    except Refusal as refusal:
        problems = (each._replace(remedy=f"{each.remedy} {_FORMS}") for each in refusal.problems)
        raise Refusal(*problems).at(part=f"In the move {quoted(text)}") from None
    guess = "" if verb in VERBS else did_you_mean(verb, VERBS)
    raise unreadable("unknown-move", f"{quoted(text)} is not a move.", guess + _FORMS)
