"""What the Referee screen is told. Nothing here is recorded."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from scorekeep.entry.keypad import Taps, cards_of, seat_of
from scorekeep.games.game import Game
from scorekeep.games.turn import Position
from scorekeep.model.cards import shown
from scorekeep.model.english import counted
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Refusal
from scorekeep.referee import pile, rulings
from scorekeep.views import working
from scorekeep.views.as_json import Json
from scorekeep.web.pages.round_view import preview_of, score_lines


def on_cards(game: Game, taps: Taps) -> Json:
    """Whether they are legal, what they score, whether that is out, and how best to lay them."""
    entry, *other_ways = map(game.with_suits_inferred, seat_of(game, taps).readings)
    best = list(_best_way(game, entry))
    if faults := rulings.entry_faults(game, entry):
        return preview_of("Not legal.", faults=[each.cause for each in faults], remarks=best)
    others = [f"They could also be {each}, for {_points(game, each)}." for each in other_ways]
    remarks = [_whether_out(game, entry), *others, *best]
    return preview_of(f"Legal: {_points(game, entry)}.", _lines(game, entry), remarks=remarks)


def on_the_pile(game: Game, top: Sequence[str], hand: Sequence[str]) -> Json:
    position = Position(cards_of(game, hand), cards_of(game, top))
    if not position.pile:
        return preview_of("", remarks=["Tap the top discard too."])
    if pile.is_only_for_the_first_turn(game, position):
        return preview_of("Yes, but only on the round's first turn.")
    ruling = pile.rule_on_taking(game, position)
    return preview_of(working.taking_verdict(ruling), faults=[p.cause for p in ruling.problems])


def _whether_out(game: Game, entry: Entry) -> str:
    too_few = game.too_few_cards(entry)
    if too_few and _count_only_as_melds(game, entry):
        return f"{too_few.cause} So only the melds are counted."
    outcome = f"The player {game.score(entry).outcome}"
    if not game.is_out(entry):
        return f"{outcome}. A player goes out by {game.goal}."
    return f"{outcome}, unless a card is missing. {too_few.cause}" if too_few else f"{outcome}."


def _count_only_as_melds(game: Game, entry: Entry) -> bool:
    """Cards are missing, and whether the player is out depends on them."""
    with_a_card_in_hand = entry._replace(hand=entry.cards[:1])
    return bool(game.too_few_cards(entry)) and not game.is_out(with_a_card_in_hand)


def _best_way(game: Game, entry: Entry) -> Iterator[str]:
    with suppress(Refusal):  # no player could hold these cards, and that has been said
        best = rulings.best_layout(game, entry.cards)
        discard = f", discarding the {best.discard}" if best.discard else ""
        if best.entry.melds:
            yield f"Best: {best.entry}{discard}, for {_points(game, best.entry)}."
        else:
            yield "No meld can be made from these cards."
        yield from working.prospects(game, best)


def _lines(game: Game, entry: Entry) -> list[tuple[str, int]]:
    if _count_only_as_melds(game, entry):
        worths = zip(entry.melds, game.worths(entry.melds), strict=True)
        return [(shown(meld.cards), worth) for meld, worth in worths]
    return score_lines(game, entry)


def _points(game: Game, entry: Entry) -> str:
    return counted(sum(points for _, points in _lines(game, entry)), "point")
