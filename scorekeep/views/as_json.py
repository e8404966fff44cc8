"""Results as JSON values. These keys are promised to programs: add to them, never change them."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from scorekeep.games.game import Game
from scorekeep.league.results import GameResult
from scorekeep.model.cards import written
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Problem
from scorekeep.model.scores import Layout, Score
from scorekeep.referee.cut import Cut
from scorekeep.referee.rounds import ScoredRound
from scorekeep.referee.rulings import Check, TurnRuling
from scorekeep.referee.standings import Standings
from scorekeep.views.remedies import on_the_command_line
from scorekeep.views.working import layout_reminders, prospects, reminders, round_reminders

Json = dict[str, Any]


def attributes(value: object, names: str) -> Json:
    """For keys that are named after the attributes that they hold."""
    return {name: getattr(value, name) for name in names.split()}


def problems_json(problems: Iterable[Problem]) -> list[Json]:
    return [
        {"code": each.code, "message": each.worded(on_the_command_line), "players": each.players}
        for each in problems
    ]


def check_json(game: Game, check: Check) -> Json:
    return {
        "legal": check.legal,
        "melds": [
            {"cards": written(meld.cards), **attributes(meld, "kind points worth")}
            for meld in check.melds
        ],
        "contract": check.contract,
        "notes": reminders(game, check.cards),
        "problems": problems_json(check.problems),
    }


def layout_json(game: Game, layout: Layout) -> Json:
    return {
        "legal": True,
        "score": layout.score.total,
        "melds": [written(meld.cards) for meld in layout.entry.melds],
        "hand": written(layout.entry.hand),
        "discard": layout.discard.ascii if layout.discard else None,
        "contract": layout.contract,
        "working": _working(layout.score),
        "notes": layout_reminders(game, layout),
        "problems": [],
    }


def best_json(game: Game, layout: Layout) -> Json:
    keys = layout_json(game, layout)
    return keys | {"notes": keys["notes"] + prospects(game, layout)}


def turn_json(turn: TurnRuling) -> Json:
    return {
        **attributes(turn, "legal finished to_do round_over"),
        "hand": written(turn.hand),
        "table": Entry(turn.table).ascii,
        "pile": written(turn.pile),
        "problems": [],
    }


def cut_json(cut: Cut) -> Json:
    return {"dealer": cut.dealer, "first": cut.first, "again": cut.again}


def rules_json(game: Game) -> Json:
    return {
        "game": game.name,
        "rules": game.rules.in_force,
        "house_rules": game.rules.house,
        "sections": [
            {"title": section.title, "text": section.points, "figures": dict(section.figures)}
            for section in game.guide()
        ],
    }


def round_json(game: Game, round_: ScoredRound) -> Json:
    return {
        **attributes(round_, "number dealer out away scores marks checked"),
        **attributes(round_.written, "stalled misdeal note"),
        "cards": {name: entry.ascii for name, entry in round_.cards.items()},
        "working": {name: _working(score) for name, score in round_.working.items()},
        "notes": {name: round_reminders(game, round_, name) for name in round_.working},
    }


def summary_json(standings: Standings) -> Json:
    ledger = standings.ledger
    return {
        "file": ledger.source,
        "game": ledger.game.name,
        "date": ledger.date.isoformat() if ledger.date else None,
        **attributes(ledger, "players seated"),
        "target": standings.target,
        "house_rules": ledger.game.rules.house,
        **attributes(standings, "totals places head_starts winner ended next_dealer"),
    }


def result_json(game: GameResult) -> Json:
    return {
        **attributes(game, "id game seated totals ended"),
        "date": game.date.isoformat() if game.date else None,
        "players": list(game.totals),
        "winner": game.leader if game.over else None,
    }


def standings_json(standings: Standings) -> Json:
    game = standings.ledger.game
    return summary_json(standings) | {
        "skunk": standings.skunked is not None,
        "settlement": _settlement(standings),
        "rounds": [round_json(game, round_) for round_ in standings.rounds],
        "not_counted": [round_json(game, round_) for round_ in standings.not_counted],
    }


def _settlement(standings: Standings) -> Json | None:
    paid = standings.settlement
    if not paid:
        return None
    return {
        **attributes(paid, "payer payee"),
        "amount": money(paid.amount),
        "items": [{"reason": reason, "amount": money(amount)} for reason, amount in paid.items],
        "unchecked_rounds": standings.unchecked_rounds,
    }


def _working(score: Score) -> list[Json]:
    return [
        {"cards": written(line.cards), "reason": line.reason, "points": line.points}
        for line in score.lines
    ]


def money(amount: Decimal) -> int | float:
    # A float prints back as the same digits, up to fifteen of them.
    return int(amount) if amount == int(amount) else float(amount)
