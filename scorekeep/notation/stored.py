"""A ledger's entries. They must never change their meaning, so no form is ever added here."""

import re
from contextlib import suppress

from scorekeep.games.game import Game
from scorekeep.model import limits
from scorekeep.model.melds import Entry, Unreadable, are_legal
from scorekeep.model.problems import Refusal
from scorekeep.notation import spoken
from scorekeep.notation.cards import as_written
from scorekeep.notation.choosing import likeliest, refuse_if_unclear, the_only
from scorekeep.notation.forms import BARE_RANKS, FORMS
from scorekeep.notation.grammar import Grammar, pieces
from scorekeep.notation.halves import at_the_mark
from scorekeep.notation.laying import Layer
from scorekeep.notation.phrases import NAME, Phrase, Place, plain


def _a(place: Place, card: str) -> Phrase:
    is_article = place.is_spoken and re.fullmatch(f"(?i){NAME}", card)
    return spoken.ARTICLE if is_article else spoken.ACE


def _cards(place: Place) -> Phrase:
    if not place.typed.lower().startswith("w"):
        spoken.refuse_a_plural(place.typed)
    return Phrase((plain(place.typed, place.game),))


_STORED = Grammar(
    forms={
        "count": FORMS["count"],
        "short count": FORMS["short count"],
        "times": FORMS["times"],
        "range": FORMS["range"],
        "digit count": FORMS["digit count"],
        "copies": FORMS["copies"],
        "one": FORMS["one"]._replace(meaning=spoken.nothing),
        "a": FORMS["a"]._replace(meaning=_a),
        "and": FORMS["and"],
        "cards": FORMS["cards"]._replace(meaning=_cards),
    },
    shortcuts={BARE_RANKS: ("cards",)},
)


def read_stored_entry(text: str, game: Game) -> Entry | Unreadable:
    """The plain notation comes first. Words are read, and cards are cut, only if that fails."""
    if entry := _as_a_ledger_writes_it(text, game):
        return entry
    with suppress(Refusal):
        as_typed = [Phrase((piece,), typed=piece) for piece in pieces(*at_the_mark(text))]
        entry = _chosen(text, game, Layer(game, cutting=False).entries(as_typed))
        if are_legal(entry.melds):
            return entry
    try:
        sentence = _STORED.read(game, *at_the_mark(text))
        return _chosen(text, game, Layer(game, cutting=True).entries(sentence))
    except Refusal as refusal:
        return Unreadable(text, tuple(dict.fromkeys(refusal.problems)))


def _chosen(text: str, game: Game, entries: list[Entry]) -> Entry:
    entry = the_only(game, text, likeliest(game, entries, may_miscount=True))
    refuse_if_unclear(entry)
    return entry


def _as_a_ledger_writes_it(text: str, game: Game) -> Entry | None:
    """The quick way, for a legal entry with every card written out."""
    if len(text) > limits.TEXT_LENGTH:
        return None
    melds_text, _, hand_text = text.partition("/")
    hand = as_written(hand_text)
    if hand is None:
        return None
    melds = []
    for piece in filter(None, melds_text.split(",")):
        cards = as_written(piece)
        if cards is None:
            return None
        meld = game.judge(cards)
        if not meld.kind:
            return None
        melds.append(meld)
    return game.with_suits_inferred(Entry(tuple(melds), hand))
