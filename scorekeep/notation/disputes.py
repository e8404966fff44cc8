"""Typed questions to rulings, each with the warnings about how its cards were read."""

from collections.abc import Sequence

from scorekeep.games.game import Game
from scorekeep.games.turn import Position
from scorekeep.model.scores import Layout
from scorekeep.notation.card_reader import CardReader
from scorekeep.notation.moves import read_moves
from scorekeep.referee import rulings
from scorekeep.referee.rulings import Check, TurnRuling


def check(game: Game, melds: str) -> Check:
    reader = CardReader(game, cutting=False)
    ruling = rulings.check_melds(game, reader.melds(melds))
    return ruling._replace(warnings=tuple(reader.warnings))


def score(game: Game, entry: str) -> Layout:
    reader = CardReader(game)
    layout = rulings.score_entry(game, reader.entry(entry))
    return layout._replace(warnings=tuple(reader.warnings))


def best(game: Game, cards: str, *, discard: bool = False) -> Layout:
    reader = CardReader(game)
    layout = rulings.best_layout(game, reader.cards(cards), discard=discard)
    return layout._replace(warnings=tuple(reader.warnings)) if reader.warnings else layout


def turn(
    game: Game, moves: Sequence[str], hand: str, pile: str, table: str, opponent: str, first: bool
) -> TurnRuling:
    reader = CardReader(game)
    own_melds = reader.melds(table)
    other_melds = reader.melds(opponent)
    position = Position(
        hand=reader.cards(hand),
        pile=reader.cards(pile),
        table=own_melds,
        opponent=other_melds,
        first=first,
    )
    ruling = rulings.rule_on_turn(game, position, read_moves(moves, reader))
    return ruling._replace(warnings=tuple(reader.warnings))
