"""Militaire's sets and runs."""

from scorekeep.games.game import Game
from scorekeep.games.militaire.rulebook import LARGEST_SET
from scorekeep.model.cards import ACE, JOKER, RANKS, Card, Cards, shown
from scorekeep.model.english import listed
from scorekeep.model.melds import SMALLEST_MELD, Meld, jumble, no_meld, short_meld
from scorekeep.model.problems import NOT_UNDERSTOOD

_Ladder = tuple[int, ...]
_ACE_LOW = tuple(RANKS)
_ACE_HIGH = (*RANKS[1:], ACE)
# A ladder is the ranks in order. A run lies within one ladder, so K A 2 is never a run.
LADDERS = {"low": (_ACE_LOW,), "high": (_ACE_HIGH,), "both": (_ACE_LOW, _ACE_HIGH)}
_FROM_ANY_RANK = tuple(_ACE_LOW[start:] + _ACE_LOW[:start] for start in range(len(RANKS)))
_MOST_GAPS_WORTH_NAMING = 3


def judge(game: Game, cards: Cards) -> Meld:
    if len(cards) < SMALLEST_MELD:
        return short_meld(cards)
    naturals = [card for card in cards if card != JOKER]
    ranks = {card.rank for card in naturals}
    if len(ranks) <= 1:
        if len(cards) <= LARGEST_SET:
            return Meld(cards, "set")
        cause = f"{shown(cards)} is not a set: a set has 3 or 4 cards, even with the joker."
        return no_meld(cards, "long-set", cause, "Lay four of them at most.")
    if len(ranks) < len(naturals):
        return _neither(cards)

    suits = {card.suit for card in naturals if card.suit}
    ace = str(game.rules["ace"])
    stretch = _stretch(LADDERS[ace], ranks, len(cards))
    if len(suits) > 1:
        if not stretch:
            return _neither(cards)
        cause = f"{shown(cards)} is not a run: a run is all of one suit."
        return no_meld(cards, "mixed-suits", cause, "Check the suits.")
    suit = suits.pop() if suits else ""
    if not stretch:
        return _broken_run(cards, ranks, suit, ace)
    if not suit:
        remedy = f"Which suit is it? One is enough: {naturals[0].ascii}S for spades."
        cause = f"The run {shown(cards)} has no suit."
        return no_meld(cards, "no-suit", cause, remedy, NOT_UNDERSTOOD)
    return Meld(tuple(Card(rank, suit) if rank in ranks else JOKER for rank in stretch), "run")


def _stretch(ladders: tuple[_Ladder, ...], ranks: set[int], length: int) -> tuple[int, ...] | None:
    """The `length` steps that cover these ranks, on the first ladder that has any."""
    for ladder in ladders:
        start = min(*map(ladder.index, ranks), len(ladder) - length)
        steps = ladder[start : start + length]
        if start >= 0 and ranks.issubset(steps):
            return steps
    return None


def _broken_run(cards: Cards, ranks: set[int], suit: str, ace: str) -> Meld:
    suited = (card if card == JOKER else Card(card.rank, suit) for card in cards)
    not_a_run = f"{shown(suited)} is not a run"
    if _stretch(LADDERS["both"], ranks, len(cards)):
        cause = f"{not_a_run}: the ace is {ace}."
        return no_meld(cards, "ace", cause, "The house rule ace=both allows it at either end.")
    if _stretch(_FROM_ANY_RANK, ranks, len(cards)):
        cause = f"{not_a_run}: no run goes round the corner, K A 2."
        return no_meld(cards, "ace", cause, "Stop the run at the ace.")
    gaps = min((_gaps(ladder, ranks) for ladder in LADDERS[ace]), key=len)
    if not 0 < len(gaps) <= _MOST_GAPS_WORTH_NAMING:
        return _neither(cards)
    missing = listed(str(Card(rank, suit)) for rank in gaps)
    joker = ", and the joker fills one gap only" if JOKER in cards else ""
    verb = "is" if len(gaps) == 1 else "are"
    cause = f"{not_a_run}: the {missing} {verb} missing{joker}."
    return no_meld(cards, "gap-in-run", cause, "Check the cards.")


def _gaps(ladder: _Ladder, ranks: set[int]) -> list[int]:
    steps = [ladder.index(rank) for rank in ranks]
    return [rank for rank in ladder[min(steps) : max(steps)] if rank not in ranks]


def _neither(cards: Cards) -> Meld:
    cause = f"{shown(cards)} is neither a set (one rank) nor a run (one suit, in a row)."
    return jumble(cards, cause, "Check the cards, and put a comma between melds.")
