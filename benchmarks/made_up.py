"""Seeded archives of legal rounds, no two alike, and journals of the same size for the peers."""

import datetime
import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from scorekeep.games.game import Game
from scorekeep.model.cards import JOKER, RANKS, SUIT_SYMBOLS, Card, written
from scorekeep.model.problems import Refusal
from scorekeep.notation.house_rules import find_game
from scorekeep.notation.stored import read_stored_entry
from scorekeep.referee.changes import Draft, new_round
from scorekeep.referee.ledger import Ledger
from scorekeep.referee.rounds import ScoredRound
from scorekeep.referee.standings import add_up
from scorekeep.storage.writer import ledger_text

_PLAYERS = ("North", "East", "South", "West")
_FIRST_DAY = datetime.date(2000, 1, 1)


class Dealer:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._seen: set[str] = set()

    def write_archive(self, folder: Path, rounds: int) -> int:
        """Games of both kinds, of eight rounds or fewer. Gives the number of ledgers."""
        folder.mkdir()
        ledgers = 0
        while rounds:
            ledger = self.game(find_game("mille" if ledgers % 3 else "militaire"), min(rounds, 8))
            ledger = replace(ledger, date=_FIRST_DAY + datetime.timedelta(ledgers // 4))
            (folder / f"{ledgers}.toml").write_text(ledger_text(ledger), "utf-8")
            ledgers += 1
            rounds -= len(ledger.rounds)
        return ledgers

    def game(self, game: Game, most_rounds: int, *, to_the_end: bool = True) -> Ledger:
        players = tuple(self._random.sample(_PLAYERS, min(3, game.seats[-1])))
        ledger = Ledger(game, players, players[0])
        rounds: list[ScoredRound] = []
        while len(rounds) < most_rounds and not (to_the_end and add_up(ledger, rounds).winner):
            rounds.append(self._round(ledger, len(rounds)))
        return replace(ledger, rounds=tuple(round_.written for round_ in rounds))

    def _round(self, ledger: Ledger, index: int) -> ScoredRound:
        dealer = ledger.players[index % len(ledger.players)]
        while True:
            entries = list(self._mille() if ledger.game.name == "mille" else self._militaire())
            self._random.shuffle(entries)
            cards = {
                name: read_stored_entry(text, ledger.game)
                for name, text in zip(ledger.players, entries, strict=True)
            }
            try:
                scored = new_round(add_up(ledger, []), Draft(cards, {}, {"dealer": dealer}))
            except Refusal:
                continue
            if (key := "|".join(sorted(e.ascii for e in scored.cards.values()))) not in self._seen:
                self._seen.add(key)
                return scored

    def _mille(self) -> Iterator[str]:
        """Every card has its suit, which is the slowest kind of ledger to read."""
        stock = self._random.sample(deck := find_game("mille").deck.cards, len(deck))

        def draw(rank: int) -> Card:
            card = next((card for card in stock if card.rank == rank), stock[0])
            stock.remove(card)
            return card

        ranks = self._random.sample([rank for rank in RANKS if rank != 2], 12)
        for least_laid in (15, self._random.randint(3, 11)):
            melds: list[list[Card]] = []
            while sum(map(len, melds)) < least_laid:
                meld = [draw(ranks[-1]) for _ in range(self._random.randint(3, 5))]
                melds.append([*meld[1:], draw(2)] if self._random.random() < 0.2 else meld)
                ranks.pop()
            held = 0 if least_laid == 15 else max(1, 15 - sum(map(len, melds)))
            hand = [draw(self._random.choice(RANKS)) for _ in range(held)]
            yield f"{', '.join(map(written, melds))} / {written(hand)}"

    def _militaire(self) -> Iterator[str]:
        spare = written([Card(self._random.choice(RANKS), self._random.choice("SHDC"))])
        yield self._random.choice(
            [
                f"{self._meld(3)}, {self._meld(3)} / {spare}",
                f"{self._meld(3)}, {self._meld(4)}",
                f"{self._run(6)} / {spare}",
            ]
        )
        for _ in range(2):
            yield self._meld(self._random.randint(3, 4)) if self._random.random() < 0.7 else ""

    def _meld(self, size: int) -> str:
        if self._random.random() < 0.5:
            return self._run(size)
        rank = self._random.choice(RANKS)
        return written(Card(rank, suit) for suit in self._random.sample(list(SUIT_SYMBOLS), size))

    def _run(self, size: int) -> str:
        low, suit = self._random.randint(1, 14 - size), self._random.choice("SHDC")
        cards = [Card(rank, suit) for rank in range(low, low + size)]
        if self._random.random() < 0.1:
            cards[self._random.randrange(size)] = JOKER
        return written(cards)


def write_journals(beancount: Path, hledger: Path, transactions: int) -> None:
    """The plainest books there are: two postings to a transaction, over twenty accounts."""
    dice = random.Random(1)
    accounts = [f"Expenses:Kind{number}" for number in range(20)]
    beans = [f"{_FIRST_DAY} open {account}\n" for account in ("Assets:Cash", *accounts)]
    journal = []
    for number in range(transactions):
        day, amount = _FIRST_DAY + datetime.timedelta(number // 3), dice.randint(100, 9999) / 100
        postings = f"  {dice.choice(accounts)}  {amount:.2f} USD\n  Assets:Cash\n\n"
        beans.append(f'{day} * "Purchase {number}"\n{postings}')
        journal.append(f"{day} Purchase {number}\n{postings}")
    beancount.write_text("".join(beans), "utf-8")
    hledger.write_text("".join(journal), "utf-8")
