"""Rulings on one player's cards, and on a turn."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeep.games.deck_check import Holding, deck_faults
from scorekeep.games.game import Game
from scorekeep.games.turn import Position
from scorekeep.model.cards import JOKER, Card, Cards, shown
from scorekeep.model.melds import Entry, Melds, cards_in
from scorekeep.model.moves import Move
from scorekeep.model.problems import Faults, Problem, Refusal, unreadable
from scorekeep.model.scores import Layout


class CheckedMeld(NamedTuple):
    cards: Cards
    kind: str | None
    points: int
    worth: int


class Check(NamedTuple):
    melds: tuple[CheckedMeld, ...]
    contract: str | None
    problems: tuple[Problem, ...]
    warnings: tuple[Problem, ...] = ()

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def cards(self) -> Cards:
        return tuple(card for meld in self.melds for card in meld.cards)


class TurnRuling(NamedTuple):
    """Why a turn is illegal, or else how things stand after it."""

    problems: tuple[Problem, ...]
    finished: bool = False
    to_do: str | None = None
    round_over: bool = False
    hand: Cards = ()
    table: Melds = ()
    pile: Cards = ()
    warnings: tuple[Problem, ...] = ()

    @property
    def legal(self) -> bool:
        return not self.problems


def check_melds(game: Game, melds: Melds) -> Check:
    if not melds:
        raise _no_cards()
    melds = game.with_suits_inferred(Entry(melds)).melds
    problems = entry_faults(game, Entry(melds))
    checked = tuple(
        CheckedMeld(meld.cards, meld.kind, game.rules.points(meld.cards), worth)
        for meld, worth in zip(melds, game.worths(melds), strict=True)
    )
    return Check(checked, None if problems else game.contract(melds), tuple(problems))


def score_entry(game: Game, entry: Entry) -> Layout:
    """One player's score, as they laid their cards, with no least number of cards."""
    if not entry.cards:
        raise _no_cards()
    entry = game.with_suits_inferred(entry)
    Faults(entry_faults(game, entry)).refuse()
    return Layout(entry, game.score(entry), game.contract(entry.melds))


def best_layout(game: Game, cards: Cards, *, discard: bool = False) -> Layout:
    if not cards:
        raise _no_cards()
    if not game.deck.plainly_holds(cards):
        cards = game.rules.with_suits_inferred(cards)
        Faults(deck_faults(game.rules, [Holding("hand", cards)])).refuse()
    layout = game.best(cards)
    if not discard and not layout.discard:
        return layout
    if layout.discard and layout.contract:
        return layout
    return _best_with_a_discard(game, cards, layout)


def _best_with_a_discard(game: Game, cards: Cards, of_all_cards: Layout) -> Layout:
    layouts = []
    # A player who goes out by laying every card has nothing to discard.
    if not of_all_cards.entry.hand and game.is_out(of_all_cards.entry):
        layouts.append(of_all_cards)
    for card in sorted(set(cards), key=lambda card: (-game.rules.values[card], card)):
        at = cards.index(card)
        layouts.append(game.best(cards[:at] + cards[at + 1 :])._replace(discard=card))

    def merit(layout: Layout) -> tuple[int, ...]:
        entry = layout.entry
        helpful = game.helpful_cards(entry, layout.discard) if layout.discard else 0
        return game.can_go_out(entry.melds), helpful, -len(entry.hand)

    highest = max(layout.score.total for layout in layouts)
    return max((layout for layout in layouts if layout.score.total == highest), key=merit)


def rule_on_turn(game: Game, position: Position, moves: Sequence[Move]) -> TurnRuling:
    turn = game.start_turn(position)
    try:
        turn.play(moves)
    except Refusal as refusal:
        return TurnRuling(refusal.problems)
    return TurnRuling(
        problems=(),
        finished=turn.finished,
        to_do=turn.still_to_do,
        round_over=turn.round_over,
        hand=tuple(sorted(turn.hand)),
        table=turn.table,
        pile=tuple(turn.pile),
    )


def entry_faults(game: Game, entry: Entry, *, misdeal: bool = False) -> list[Problem]:
    """What is wrong with one player's cards, taken alone."""
    held = holdings({"": game.with_suits_inferred(entry)})
    faults = meld_faults(game, entry.melds) + deck_faults(game.rules, held)
    miscount = None if misdeal else game.too_many_cards(entry)
    if miscount:
        faults.append(miscount)
    return faults


def meld_faults(game: Game, melds: Melds) -> list[Problem]:
    faults = [meld.fault for meld in melds if meld.fault]
    hint = _regrouping(game, melds) if faults else None
    if hint:
        faults[-1] = faults[-1]._replace(remedy=hint)
    if fault := game.laying_fault(melds):
        faults.append(fault)
    return faults


def _regrouping(game: Game, melds: Melds) -> str | None:
    """How refused melds could be laid: by themselves if that will do, or else with the others."""
    refused = cards_in(tuple(meld for meld in melds if meld.fault))
    partly = None
    for cards in (refused, cards_in(melds)):
        fits_the_deck = not deck_faults(game.rules, [Holding("melds", cards)])
        layout = regrouped(game, cards) if fits_the_deck else None
        if layout:
            discard = f", discarding the {layout.discard}" if layout.discard else ""
            subject = "Those cards" if cards == refused else shown(cards)
            hint = f"{subject} could be laid as {layout.entry}{discard}."
            if not layout.entry.hand or layout.contract:
                return hint
            if cards == refused and len(layout.entry.melds) > 1:
                partly = hint
    return partly


def regrouped(game: Game, cards: Cards) -> Layout | None:
    """The best layout, allowing that a suit may have been meant for a whole run, as in 456S999."""
    ranks = [card.rank for card in cards]
    unsuited = [card for card in cards if not card.suit and card != JOKER]
    lone = {card for card in unsuited if ranks.count(card.rank) == 1}
    suits = [""]
    if game.has_runs:
        suits += [card.suit for card in cards]

    def in_suit(suit: str) -> Cards:
        return tuple(Card(card.rank, suit) if card in lone else card for card in cards)

    try:
        layouts = [game.best(in_suit(suit)) for suit in dict.fromkeys(suits)]
    except Refusal:  # more cards than a player can hold
        return None
    return max(layouts, key=lambda layout: (layout.score.total, -len(layout.entry.hand)))


def _no_cards() -> Refusal:
    remedy = "Type them by rank, as in KKK or 4S 5S 6S."
    return unreadable("no-cards", "No cards were given.", remedy)


def holdings(entries: Mapping[str, Entry]) -> list[Holding]:
    held = []
    for name, entry in entries.items():
        if laid := entry.laid:
            held.append(Holding("melds", laid, name))
        if entry.hand:
            held.append(Holding("hand", entry.hand, name))
    return held
