"""One turn, move by move: draw, meld, discard. Each game adds its own rules to this."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from scorekeep.games.deck_check import Holding, deck_faults
from scorekeep.games.rules import Rules
from scorekeep.model.cards import Card, Cards, shown
from scorekeep.model.melds import Meld, Melds, cards_in
from scorekeep.model.moves import Move
from scorekeep.model.problems import Action, Faults, Problem, Refusal, illegal


class Position(NamedTuple):
    hand: Cards = ()
    pile: Cards = ()  # from bottom to top
    table: Melds = ()
    opponent: Melds = ()
    first: bool = False  # the round's first turn


class Judge(Protocol):
    """What a turn asks of its game."""

    rules: Rules

    def judge(self, cards: Cards) -> Meld: ...

    def contract(self, melds: Melds) -> str | None: ...

    def laying_fault(self, melds: Melds) -> Problem | None: ...


class Turn(ABC):
    def __init__(self, game: Judge, position: Position) -> None:
        self.game = game
        self.start = position
        self.hand = list(position.hand)
        self.pile = list(position.pile)
        self.table = position.table
        self.drawn = False
        self.discarded = False
        self._named_later: set[Card] = set()

    @property
    @abstractmethod
    def round_over(self) -> bool: ...

    @abstractmethod
    def take(self, card: Card | None) -> None:
        """Draw from the discard pile, which is not empty."""

    @abstractmethod
    def add(self, cards: Cards, onto: Cards) -> None: ...

    @property
    def finished(self) -> bool:
        return self.discarded or self.round_over

    @property
    def still_to_do(self) -> str | None:
        return None if self.finished else "lay any melds, then discard one card"

    def play(self, moves: Sequence[Move]) -> None:
        """Make the moves, or refuse the first that breaks a rule."""
        self._check_position()
        for number, move in enumerate(moves, start=1):
            self._named_later = {card for later in moves[number:] for card in later.cards}
            try:
                self._check_order(move)
                self.make(move)
                self._check_deck()
            except Refusal as refusal:
                raise refusal.at(move=number, part=str(move)) from None

    def make(self, move: Move) -> None:
        if move.verb == "draw":
            self.hand += move.cards
        elif move.verb == "take":
            if not self.pile:
                action = Action("option", "pile", "CARDS", "If there is a pile")
                raise illegal("empty-pile", "The discard pile is empty.", "Draw instead.", action)
            self.take(move.cards[0] if move.cards else None)
        elif move.verb == "meld":
            self.meld(move.cards)
        elif move.verb == "add":
            self.add(move.cards, move.onto)
        else:
            self.pile += self.give_up(move.cards)
            self.discarded = True
        self.drawn = True

    def meld(self, cards: Cards) -> None:
        self.table = (*self.table, self.legal_meld(self.give_up(cards)))
        if fault := self.game.laying_fault(self.table):
            raise Refusal(fault)

    def legal_meld(self, cards: Cards) -> Meld:
        meld = self.game.judge(cards)
        if meld.fault:
            raise Refusal(meld.fault._replace(remedy="Meld other cards, or discard."))
        return meld

    def give_up(self, cards: Cards) -> Cards:
        """Take these cards out of the hand, as fully known as the move or the hand gave them."""
        before = shown(self.hand) if self.hand else "empty"
        found, missing = self.pick(cards, self.hand)
        if missing:
            hints = [
                f"{named} is typed {named.ascii}."
                for named in self.game.rules.named_cards
                if named in self.hand and Card(named.rank) in missing
            ]
            cause = f"You are short of {shown(missing)}: your hand is {before}."
            remedy = " ".join(["Play only cards that you hold.", *hints])
            raise illegal("not-in-hand", cause, remedy)
        return found

    def pick(self, wanted: Cards, held: list[Card]) -> tuple[Cards, Cards]:
        """Remove from `held` what it has of `wanted`. Gives the cards found, and those missing."""
        found, missing = {}, []
        # Cards with suits choose first, as a plain card can make do with what they leave.
        for at in sorted(range(len(wanted)), key=lambda at: not wanted[at].suit):
            card = wanted[at]
            if fits := [other for other in held if self.could_be(card, other)]:
                match = min(fits, key=lambda other: (other != card, other in self._named_later))
                held.remove(match)
                found[at] = card if card.suit else match
            else:
                missing.append(card)
        return tuple(found[at] for at in sorted(found)), tuple(missing)

    def could_be(self, card: Card, other: Card) -> bool:
        if card.rank != other.rank or (card.suit and other.suit):
            return card == other
        return card not in self.game.rules.named_cards and other not in self.game.rules.named_cards

    def _check_position(self) -> None:
        start = self.start
        laid = start.table + start.opponent
        faults = Faults(meld.fault.at(part="On the table") for meld in laid if meld.fault)
        if fault := self.game.laying_fault(start.table):
            faults.append(fault)
        faults.refuse()
        self._check_deck()
        if start.first and (start.table or start.opponent or len(start.pile) > 1):
            cause = "On a round's first turn nothing is laid yet, and the pile is one card."
            raise illegal("not-first-turn", cause, action=Action("option", "first", False))

    def _check_order(self, move: Move) -> None:
        drawing = move.verb in ("draw", "take")
        if self.round_over and not self.drawn and not self.hand:
            cause = "With no card in your hand, the round is over already."
            action = Action("option", "hand", "CARDS", "If you hold cards")
            raise illegal("round-over", cause, action=action)
        if self.round_over:
            raise illegal("round-over", "The round is over.", "Leave out the moves after its end.")
        if self.discarded:
            remedy = "Meld before you discard, and discard once."
            raise illegal("turn-over", "The discard ended the turn.", remedy)
        if drawing and self.drawn:
            remedy = "Draw from the stock or take from the pile, not both."
            raise illegal("second-draw", "A turn has one draw.", remedy)
        if not drawing and not self.drawn:
            remedy = "Begin with draw CARD or take."
            raise illegal("draw-first", "A turn starts with the draw.", remedy)

    def _check_deck(self) -> None:
        own = self.game.rules.with_suits_inferred((*self.hand, *cards_in(self.table)))
        holdings = [
            Holding("hand", own[: len(self.hand)]),
            Holding("pile", tuple(self.pile)),
            Holding("melds", own[len(self.hand) :]),
            Holding("opponent's melds", cards_in(self.start.opponent)),
        ]
        Faults(deck_faults(self.game.rules, holdings)).refuse()
